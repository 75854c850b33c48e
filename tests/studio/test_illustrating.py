"""Pictures for pasted words."""

import io
from zipfile import ZipFile

import pytest
from PIL import Image
from playwright.sync_api import expect

from deckmaker.items import illustrating
from deckmaker.pipeline.lesson_pack.parts import Planner
from deckmaker.project import Project
from tests.studio.pages import press, put, put_items, record, settled, shows
from tests.studio.records import checked_command, download
from tests.studio.records import record as new_record
from tests.studio.test_project_files import exported, imported

WORDS = ["der Apfel", "die Orange", "die Birne", "das Brot", "der Käse", "das Ei", "der Quark"]
PICTURES = ".tiles img:visible"


def paste(page, words):
    press(page, "Words")
    page.get_by_label("Words to add").fill("\n".join(words))
    press(page, f"Add {len(words)} items")


def test_words_get_their_pictures_at_any_time(page):
    paste(page, WORDS)
    page.get_by_label("Pictures for words").select_option("auto")
    shows(page, "7 cards")
    expect(page.locator(PICTURES)).to_have_count(6)
    expect(page.get_by_text("--illustrate mixed")).to_be_attached()
    press(page, "More for die Orange")
    press(page, "Remove the picture")
    expect(page.locator(PICTURES)).to_have_count(5)
    page.get_by_label("Name of item 7").fill("die Banane")
    expect(page.locator(PICTURES).last).to_have_attribute("src", "/api/emoji/%F0%9F%8D%8C.svg")
    page.get_by_label("Pictures for words").select_option("none")
    expect(page.locator(PICTURES)).to_have_count(0)


def test_lone_words_lead_on_to_dominoes_and_flash_cards(page):
    paste(page, WORDS[:6])
    put(page, "flashcards")
    expect(page.locator(PICTURES)).to_have_count(6)
    put(page, "dominoes")
    shows(page, "No deck yet")
    press(page, "Find pictures for the words")
    shows(page, "Dominoes")
    expect(page.get_by_label("Pictures for words")).to_have_value("auto")


def test_a_chosen_picture_is_that_words(page, tmp_path):
    Image.new("RGB", (300, 300), "teal").save(tmp_path / "curd.png")
    put_items(page, [[word] for word in (*WORDS[1:], "Marmelade")])
    press(page, "More for Marmelade")
    page.get_by_role("searchbox").fill("Honig")
    settled(page)
    page.locator(".item-menu .shelf button").first.click()
    press(page, "More for der Quark")
    page.get_by_label("A picture of my own").set_input_files(tmp_path / "curd.png")
    expect(page.locator(PICTURES)).to_have_count(2)
    pictures = [item["forms"][1] for item in record(page)["items"][-2:]]
    assert [(p["name"], p["label"]) for p in pictures] == [("curd", WORDS[-1]), ("🍯", "Marmelade")]


def test_ones_own_pictures_are_found_by_their_names(page, tmp_path):
    for name in "quark", "unused":
        Image.new("RGB", (300, 300), "teal").save(tmp_path / f"{name}.png")
    paste(page, WORDS)
    page.get_by_label("Pictures for words").select_option("auto")
    page.get_by_label("Look in my own pictures").set_input_files(list(tmp_path.glob("*.png")))
    expect(page.locator(PICTURES)).to_have_count(7)
    expect(page.locator(".notices")).to_contain_text("unused")
    assert record(page)["items"][-1]["forms"][1]["name"] == "quark"
    shows(page, "7 cards")


@pytest.mark.parametrize(("game", "mode"), [("flashcards", ""), ("dominoes", "auto")])
def test_the_command_finds_the_same_pictures(client, run, game, mode):
    project = new_record(game, WORDS) | ({"illustrate": mode} if mode else {})
    assert "--illustrate" in checked_command(client, run, project)


def test_a_printed_or_exported_deck_keeps_its_pictures(client, tmp_path, monkeypatch):
    project = new_record("memory", WORDS[:3]) | {"illustrate": "auto"}
    printed, status = download(client, project)
    (tmp_path / "a.deck").write_bytes(download(client, project, "project")[0])
    monkeypatch.setattr(illustrating, "_agreed_senses", lambda *_: {})
    assert download(client, project)[0] != printed
    assert download(client, project | status["cards"])[0] == printed
    rows = Project.load(tmp_path / "a.deck").items
    assert [row.forms[1].name for row in rows] == ["🍎", "🍊", "🍐"]


@pytest.mark.parametrize(
    ("game", "mode"), [("memory", "auto"), ("flashcards", "piles"), ("flashcards", "none")]
)
def test_a_backup_keeps_the_words_and_a_shared_deck_what_prints(client, tmp_path, game, mode):
    pairs = [["Hund", "dog"], ["Katze", "cat"], ["Pferd", "horse"], ["Kuh", "cow"]]
    project = new_record(game, pairs, piles=True) | {"illustrate": mode}
    project["items"][2]["no_picture"] = True
    back = imported(client, exported(client, project, tmp_path / "a.deck"))
    assert (back["items"], back["piles"], back["illustrate"]) == (project["items"], True, mode)
    assert download(client, back)[0] == download(client, project)[0]
    shared = ZipFile(io.BytesIO(download(client, project, "shared")[0])).read("deck.toml")
    assert b"typed" not in shared


def test_a_chosen_picture_replaces_the_same_half_as_the_found_ones(client, tmp_path):
    honey = {"kind": "emoji", "name": "🍯", "label": "Marmelade", "answer": False}
    rows = [["Hund", "dog"], ["Katze", "cat"], ["Pferd", "horse"], ["Marmelade", honey, "jam"]]
    project = new_record("memory", rows, piles=True) | {"illustrate": "auto"}
    (tmp_path / "a.deck").write_bytes(download(client, project, "project")[0])
    words = [row.forms[1].name for row in Project.load(tmp_path / "a.deck").items]
    assert words == ["Hund", "Katze", "Pferd", "Marmelade"]


@pytest.mark.parametrize(
    ("query", "picture"),
    [
        ("cookies", "🍪"),
        ("sausage", "drawings/sausage.svg"),
        ("saus", "drawings/sausage.svg"),
        ("happy", "😀"),
        ("football", "⚽"),
        ("Apfel", "🍎"),
        ("les pommes", "🍎"),
        ("manzanas", "🍎"),
        ("mele", "🍎"),
        ("maçãs", "🍎"),
    ],
)
def test_the_search_knows_the_dictionary(client, query, picture):
    assert client.get("/api/emoji", query_string={"q": query}).json["found"][0]["emoji"] == picture


def test_a_lesson_keeps_the_column_that_pictures_replace(client):
    pairs = zip(WORDS, ["apple", "orange", "pear", "bread", "cheese", "egg", "curd"], strict=True)
    project = new_record("memory", list(map(list, pairs)), piles=True)
    plain, _ = download(client, project, "lesson", pupils=2)
    assert download(client, project | {"illustrate": "only"}, "lesson", pupils=2)[0] == plain


@pytest.mark.parametrize("mode", ["", "auto"])
def test_a_lesson_lacks_a_picture_that_was_removed(client, monkeypatch, mode):
    found, real = set(), Planner._game
    project = new_record("memory", WORDS[:4]) | {"illustrate": mode}
    project["items"][0]["no_picture"] = True

    def game(planner, name, kind, rows, is_frugal):
        found.update(form.name for row in rows for form in row if form.is_picture)
        return real(planner, name, kind, rows, is_frugal)

    monkeypatch.setattr(Planner, "_game", game)
    download(client, project, "lesson", pupils=2, without="groups,bingo,easier,harder")
    assert found == {"🍊", "🍐", "🍞"}
