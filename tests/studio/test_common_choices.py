"""The choices that are always in view, in a real browser."""

from base64 import b64decode

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.reading import pixels
from tests.studio.pages import press, put_items, shows


@pytest.mark.parametrize(("locale", "paper"), [("es-MX", "letter"), ("es-ES", "a4")])
def test_the_paper_follows_the_browsers_country(browser, address, locale, paper):
    with browser.new_context(locale=locale) as context:
        page = context.new_page()
        page.route("**/api/preview", lambda route: route.abort())
        page.goto(address)
        expect(page.get_by_label("Paper", exact=True)).to_have_value(paper)


def test_paper_and_black_and_white_stay_when_the_game_changes(page, tmp_path):
    put_items(page, [[emoji] for emoji in "🍎🍋🐸🐳🍇🔥🌈"])
    page.get_by_label("Paper", exact=True).select_option("a5")
    page.get_by_label("Black and white").check()
    (upright := page.get_by_label("Keep symbols upright")).check()
    expect(page.locator("#field-rotation")).to_have_value("0")
    press(page, "Undo")
    expect(upright).not_to_be_checked()
    press(page, "Memory")
    shows(page, "Memory, 14 cards")
    expect(page.get_by_label("Black and white")).to_be_checked()
    with page.expect_download() as download:
        press(page, "Download PDF")
    download.value.save_as(pdf := tmp_path / "deck.pdf")
    printed = pixels(pdf, per_mm=2).astype(int)
    assert sorted(printed.shape[:2]) == pytest.approx([2 * 148, 2 * 210], abs=1)
    assert printed.min() < 100
    assert (printed.max(axis=2) - printed.min(axis=2)).max() < 10


def test_the_language_stays_with_the_deck_and_reaches_preview_and_download(page, tmp_path):
    put_items(page, [[emoji] for emoji in "🍎🍋🐸🐳🍇🔥🌈"])
    with page.expect_response(
        lambda r: r.url.endswith("/api/preview") and '"fr"' in r.request.post_data
    ) as got:
        page.get_by_label("Language", exact=True).select_option(label="Français")
    preview = got.value.json()
    assert "--language fr" in preview["command"]
    assert "7 cards" in preview["summary"]
    assert "7 cartes" in b64decode(preview["sheet"].partition(",")[2]).decode()
    press(page, "Memory")
    shows(page, "Memory, 14 cards")
    with page.expect_download() as download:
        press(page, "Download PDF")
    download.value.save_as(pdf := tmp_path / "deck.pdf")
    assert "14 cartes" in PdfReader(pdf).pages[0].extract_text()
