"""A deck stays whole in the browser, through export, import, printing and a reload."""

from pathlib import Path

import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from tests.reading import pixels
from tests.studio.pages import button, hold, new_deck, press, put_items, record, settled, shows
from tests.studio.test_card_editor import WORDS, downloaded, edit, svg_cards

PROJECTS = Path(__file__).parents[1] / "release" / "stored" / "projects"
COLOURS = ["red", "green", "blue", "yellow", "purple", "orange", "cyan"]


def import_deck(page, path):
    with page.expect_response(lambda response: "/api/library?" in response.url):
        page.get_by_label("Open a deck").set_input_files(path)
    settled(page)
    expect(page.locator("#notices")).to_be_empty()


def export_and_import(page, path):
    settled(page)
    page.locator(".more-downloads").evaluate("details => details.open = true")
    path.write_bytes(downloaded(page, "Back up everything, for another computer").read_bytes())
    press(page, "My decks")
    new_deck(page)
    import_deck(page, path)


def marked_cards(page):
    press(page, "Edit a card")
    settled(page)
    expect(page.locator(".card-list button")).to_have_count(7)
    marked = page.locator(".card-list span:has(b)").all_text_contents()
    press(page, "Done")
    return marked


def set_gap(page, gap):
    page.locator("#field-gap").evaluate("field => field.closest('details').open = true")
    page.locator("#field-gap").fill(gap)


def test_a_shuffled_card_outlasts_export_import_and_a_new_gap_until_it_is_reset(page, tmp_path):
    put_items(page, WORDS)
    set_gap(page, "1")
    narrow = svg_cards(page)
    set_gap(page, "3")
    edit(page, 2)
    press(page, "Shuffle")
    press(page, "Done")
    wide = svg_cards(page)

    export_and_import(page, tmp_path / "words.deck")
    assert marked_cards(page) == ["Card 2 Edited"]
    assert svg_cards(page) == wide
    set_gap(page, "1")
    assert wide[0] != narrow[0]
    assert wide[1] != narrow[1]
    assert svg_cards(page) == [narrow[0], wide[1], *narrow[2:]]

    edit(page, 2)
    press(page, "Reset")
    expect(button(page, "Reset")).to_be_disabled()
    press(page, "Done")
    assert marked_cards(page) == []
    assert svg_cards(page) == narrow


def test_an_older_deck_that_nobody_edited_has_no_marks(page):
    import_deck(page, PROJECTS / "spotit-maths.deck")
    assert len(record(page)["layouts"]) == 7
    assert marked_cards(page) == []


def test_a_deck_exported_from_the_proset_tab_keeps_its_photos(page, tmp_path):
    photos = [tmp_path / f"{colour}.png" for colour in COLOURS]
    for photo in photos:
        Image.new("RGB", (300, 300), photo.stem).save(photo)
    page.get_by_label("Choose photos").set_input_files(photos)
    expect(page.locator(".tiles li")).to_have_count(7)
    before = pixels(downloaded(page, "Download PDF"), per_mm=2)
    for colour in COLOURS:
        assert (abs(before.astype(int) - ImageColor.getrgb(colour)).max(axis=2) < 9).sum() > 100
    press(page, "ProSet")
    page.get_by_label("Dots", exact=True).fill("3")

    export_and_import(page, tmp_path / "photos.deck")
    shows(page, "ProSet, 7 cards")
    press(page, "Spot It")
    expect(page.locator(".tiles img")).to_have_count(7)
    assert (pixels(downloaded(page, "Download PDF"), per_mm=2) == before).all()


@pytest.mark.parametrize("is_new_tab", [False, True])
def test_a_printed_deck_keeps_its_deal_and_layouts(page, is_new_tab):
    put_items(page, WORDS)
    page.get_by_label("This deck is called").fill("Pets")
    shows(page, "7 cards")
    sheet = page.locator(".sheet img").get_attribute("src")
    downloaded(page, "Download PDF")
    printed = record(page)
    assert len(printed["deal"]["cards"]) == len(printed["layouts"]) == 7

    if is_new_tab:
        page.evaluate("sessionStorage.clear()")
    page.reload()
    if is_new_tab:
        press(page, "Open Pets")
    shows(page, "7 cards")
    assert (record(page)["deal"], record(page)["layouts"]) == (printed["deal"], printed["layouts"])
    assert page.locator(".sheet img").get_attribute("src") == sheet


def test_a_slow_download_leaves_a_deal_that_was_opened_meanwhile(page, tmp_path, typed_deck):
    put_items(page, WORDS)
    release = hold(page, "/api/downloads/")
    press(page, "Download PDF")
    (file := tmp_path / "pets.json").write_text(typed_deck)
    page.locator("input[type=file][multiple]").first.set_input_files(file)
    expect(page.locator(".opened")).to_be_visible()
    with page.expect_download():
        release()
    assert [card["number"] for card in record(page)["deal"]["cards"]] == [10, 20, 30]
