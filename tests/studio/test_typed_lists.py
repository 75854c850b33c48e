"""What the studio takes a list for, until the user says."""

import pytest
from playwright.sync_api import expect

from tests.studio.pages import button, press, put, put_items, shows


@pytest.mark.parametrize(
    ("text", "columns", "kind", "first"),
    [
        ("go = went; gone\nsee = saw; seen", "", "pairs", ["go", "went; gone"]),
        ("go = went; gone\nsee = saw; seen", "2,1", "pairs", ["went; gone", "go"]),
        ("go = went; gone\nsee = saw; seen", "2", "words", ["went; gone"]),
        ("•\tcat – gato\n•\tdog – perro\n•\then – gallina", "", "pairs", ["cat", "gato"]),
        ("cat\tgato;dog\tperro;hen\tgallina;cow\tvaca;pig\tcerdo", "", "pairs", ["cat", "gato"]),
        ("1/2; 0.5; 50%\n1/4; 0.25; 25%", "", "forms", ["1/2", "0.5", "50%"]),
        ("1/2,[pie 1/2],50%\n1/3,[pie 1/3],2/6", "", "forms", ["1/2", "[pie 1/2]", "50%"]),
        ("cat,gato\ndog,perro\nhen,gallina", "", "pairs", ["cat", "gato"]),
        ("1,000\n2,500\n0,5", "", "words", ["1,000"]),
        ("17 - 3\n19 - 2", "", "pairs", ["17 - 3", "14"]),
        ("Yes, please\nNo, thanks", "", "words", ["Yes, please"]),
        ("E = mc²\ngravity\nmass", "", "words", ["E = mc²"]),
        ("cat; dog; hen; cow", "", "words", ["cat"]),
    ],
)
def test_the_kind_of_a_list_is_guessed(client, text, columns, kind, first):
    answer = client.post("/api/rows", json={"text": text, "columns": columns}).json
    assert (answer["kind"], answer["rows"][0]) == (kind, first)


def test_a_chosen_kind_outranks_the_guess(client):
    answer = client.post("/api/rows", json={"text": "x = 1\ny = 2", "kind": "words"}).json
    assert answer["rows"] == [["x = 1"], ["y = 2"]]


@pytest.mark.parametrize("text", ["Hund,dog\nKatze,\nKuh,cow", "Hund\tdog\nKatze\nKuh\tcow"])
def test_a_row_with_an_empty_cell_is_added_and_marked(page, text):
    put(page, "memory", options={})
    press(page, "Words")
    page.get_by_label("Words to add").fill(text)
    press(page, "Add 3 items")
    expect(page.locator(".tiles li").nth(1)).to_have_attribute("data-marks", "incomplete")
    press(page, "Leave it out")
    shows(page, "4 cards")


def test_a_repeat_is_marked_though_it_is_left_out(page):
    put_items(page, [["sun"], ["moon"], ["sun"]])
    page.get_by_label("More for sun").last.click()
    press(page, "Leave it out")
    expect(page.locator(".tiles li").last).to_have_attribute("data-marks", "left out,repeated")


def test_a_tables_examples_are_no_forms(page):
    rows = ["Hund\tdog\tEr bellt.", "Katze\tcat\tSie schläft.", "Kuh\tcow\tSie frisst."]
    press(page, "Words")
    page.get_by_label("Words to add").fill("\n".join(["Word\tTranslation\tExample", *rows]))
    expect(page.locator(".as-read td")).to_have_text(["Hund", "dog", "Katze", "cat", "Kuh", "cow"])
    expect(button(page, "Pairs")).to_have_attribute("aria-pressed", "true")
    page.get_by_label("3: Example").check()
    expect(page.locator(".as-read td")).to_have_count(9)
