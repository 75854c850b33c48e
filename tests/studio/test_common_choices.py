"""The choices that are always in view, in a real browser."""

from base64 import b64decode

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.reading import pixels
from tests.studio.pages import new_deck, press, put_items, shows, stop_previews


def test_the_paper_follows_the_browsers_country(paused_page):
    page = paused_page
    for locale, paper in ("es-MX", "letter"), ("es-ES", "a4"):
        page.evaluate("value => void navigator.__defineGetter__('language', () => value)", locale)
        press(page, "My decks")
        new_deck(page)
        expect(page.get_by_label("Paper", exact=True)).to_have_value(paper)


def test_paper_language_and_black_and_white_stay_when_the_game_changes(page, tmp_path):
    show_previews = stop_previews(page)
    put_items(page, [[emoji] for emoji in "🍎🍋🐸🐳🍇🔥🌈"])
    page.get_by_label("Paper", exact=True).select_option("a5")
    page.get_by_label("Black and white").check()
    (upright := page.get_by_label("Keep symbols upright")).check()
    expect(page.locator("#field-rotation")).to_have_value("0")
    press(page, "Undo")
    expect(upright).not_to_be_checked()
    page.get_by_label("Language", exact=True).select_option(label="Français")
    show_previews()
    press(page, "Memory")
    shows(page, "Memory, 14 cards")
    expect(page.locator(".command code")).to_contain_text("--language fr")
    sheet = page.locator(".sheet img").get_attribute("src")
    assert "14 cartes" in b64decode(sheet.partition(",")[2]).decode()
    expect(page.get_by_label("Black and white")).to_be_checked()
    with page.expect_download() as download:
        press(page, "Download PDF")
    download.value.save_as(pdf := tmp_path / "deck.pdf")
    printed = pixels(pdf, per_mm=2).astype(int)
    assert sorted(printed.shape[:2]) == pytest.approx([2 * 148, 2 * 210], abs=1)
    assert printed.min() < 100
    assert (printed.max(axis=2) - printed.min(axis=2)).max() < 10

    assert "14 cartes" in PdfReader(pdf).pages[0].extract_text()
