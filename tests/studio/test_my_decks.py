"""My decks, in a browser."""

import re
import shutil
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from deckmaker.studio.app import create_app
from tests.studio.pages import button, hold, new_deck, press, put, settled, shows, stop_previews

COLOURS = ["red", "green", "blue", "yellow", "purple", "orange", "cyan"]


def new_tab(page, address):
    """It starts as a user's does, and not with the quick deck."""
    tab = page.context.new_page()
    tab.goto(address)
    tab.evaluate("probe.started()")
    return tab


@pytest.fixture
def photos(tmp_path):
    (folder := tmp_path / "photos").mkdir()
    for colour in COLOURS:
        Image.new("RGB", (300, 300), colour).save(folder / f"{colour}.png")
    return sorted(folder.iterdir())


def name_field(page):
    return page.get_by_label("This deck is called")


def is_saved(page):
    settled(page)
    expect(page.locator("#saved")).to_have_text("Saved")


def start_deck(page, name):
    press(page, "ProSet")
    name_field(page).fill(name)
    is_saved(page)


def lists(page, *names):
    settled(page)
    expect(page.locator(".open-deck b")).to_have_text(list(names))


def has_loaded(images):
    expect(images.first).to_be_visible()
    assert images.evaluate_all("all => Promise.all(all.map((image) => image.decode()))")


def test_another_tab_lists_a_decks_thumbnail_and_starts_with_its_last_preview(page, address):
    put(page, game="proset", options={"dots": 3}, name="<b>Class 4</b>")
    shows(page, "7 cards")
    with page.expect_response("**/thumbnail?*"):
        page.get_by_label("Title").fill("Dots")
    settled(page)
    sheet = page.locator(".sheet img").get_attribute("src")
    assert "token" not in page.url

    other = new_tab(page, address)
    lists(other, "<b>Class 4</b>")
    has_loaded(other.locator(".open-deck img:not(.blank)"))
    release = hold(other, "/api/preview")
    press(other, "Open <b>Class 4</b>")
    expect(other.locator(".preview[aria-busy=true] .sheet img")).to_have_attribute("src", sheet)
    release()
    shows(other, "Dots, 7 cards")


def test_looking_through_the_games_saves_nothing(paused_page):
    page = paused_page
    page.evaluate("sessionStorage.clear()")
    page.reload()
    press(page, "Start with an empty deck")
    press(page, "ProSet")
    press(page, "My decks")
    expect(page.locator(".saved-decks")).to_have_text("Decks that you make appear here.")


def test_photos_and_their_names_outlast_the_studio(page, listener, address, photos, tmp_path):
    stop_previews(page)
    page.get_by_label("Choose photos").set_input_files(photos)
    expect(page.get_by_label("Name of item 7")).to_have_value("yellow")
    page.get_by_label("Name of item 1").fill("Uncle Bob")
    is_saved(page)

    # Nothing warns the studio, and nothing but its library is left.
    page.route("**/api/**", lambda route: route.abort())
    for folder in "photos", "studio":
        shutil.rmtree(tmp_path / folder)
    name_field(page).fill("Family")
    expect(page.locator("#saved")).to_have_text("Not saved")
    expect(page.locator("#notices")).to_contain_text("The studio has stopped")

    listener.app = create_app(tmp_path / "next studio", tmp_path / "library")
    page.unroute("**/api/**")
    other = new_tab(page, f"{address}?token={listener.app.config['LIBRARY_SECRET']}")
    is_saved(page)
    other.reload()
    press(other, "Open Family")
    expect(other.get_by_label("Name of item 1")).to_have_value("Uncle Bob")
    shows(other, "7 cards")
    expect(other.locator(".form img")).to_have_count(7)
    has_loaded(other.locator(".form img"))


def test_a_deck_is_duplicated_renamed_deleted_and_brought_back(paused_page):
    page = paused_page
    start_deck(page, "Dots")
    press(page, "My decks")
    press(page, "Duplicate Dots")
    press(page, "Rename Dots (copy)")
    page.get_by_label("New name").fill("Spots")
    press(page, "OK")
    lists(page, "Spots", "Dots")
    press(page, "Delete Dots")
    lists(page, "Spots")
    press(page, "Bring it back")
    lists(page, "Dots", "Spots")
    press(page, "Delete Spots")
    lists(page, "Dots")
    page.reload()
    expect(page.locator(".deleted-decks b")).to_have_text(["Spots"])
    press(page, "Restore Spots")
    expect(page.locator(".deleted-decks")).to_be_empty()
    press(page, "Open Spots")
    expect(name_field(page)).to_have_value("Spots")
    expect(button(page, "ProSet")).to_have_attribute("aria-pressed", "true")


def test_two_tabs_that_work_on_one_deck_lose_nothing(paused_page, address):
    first = paused_page
    start_deck(first, "Dots")
    second = new_tab(first, address)
    expect(name_field(second)).to_have_value("")
    press(second, "Open Dots")
    settled(second)
    first.get_by_label("Dots", exact=True).fill("4")
    is_saved(first)
    second.get_by_label("Dots", exact=True).fill("5")
    expect(second.locator("#notices")).to_contain_text("both versions are kept")
    copy = name_field(second).input_value()
    assert re.fullmatch(r"Dots \(\d+ Jan 1970, \d+:\d\d\)", copy)
    for name, dots in (copy, "5"), ("Dots", "4"):
        press(second, "My decks")
        press(second, f"Open {name}")
        expect(second.get_by_label("Dots", exact=True)).to_have_value(dots)

    name_field(second).fill("Spots")
    is_saved(second)
    # A headless browser hides no tab.
    first.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(name_field(first)).to_have_value("Spots")
    expect(first.locator("#notices")).to_contain_text("latest version")

    press(second, "My decks")
    press(second, "Delete Spots")
    lists(second, copy)
    name_field(first).fill("Still here")
    is_saved(first)
    second.reload()
    lists(second, "Still here", copy)
    expect(second.locator(".deleted-decks")).to_be_empty()


def test_a_tab_that_finds_the_studio_stopped_does_not_also_say_saved(page):
    start_deck(page, "Dots")
    with page.expect_download() as download:
        press(page, "Download PDF")
    assert download.value.suggested_filename == "Dots - ProSet - A4.pdf"
    is_saved(page)
    page.route("**/api/**", lambda route: route.abort())
    press(page, "Play")
    expect(page.locator("#notices")).to_contain_text("Changes cannot be saved")
    expect(page.locator("#saved")).to_be_empty()
    page.unroute("**/api/**")
    is_saved(page)
    expect(page.locator("#notices")).to_be_empty()


def test_a_library_that_cannot_be_written_is_named_until_it_can(paused_page, tmp_path):
    page = paused_page
    (library := tmp_path / "library").write_text("a file in the way")
    name_field(page).fill("Dots")
    expect(page.locator("#notices")).to_contain_text(f"Cannot write to {library}")
    library.unlink()
    page.clock.fast_forward(2000)
    is_saved(page)
    expect(page.locator("#notices")).to_be_empty()


def test_the_header_fits_a_laptop_a_tablet_and_a_phone(paused_page):
    page = paused_page
    start_deck(page, "A long name, for Grandma's ninetieth birthday party")
    for width in 1366, 1024, 820, 360:
        page.set_viewport_size({"width": width, "height": 700})
        boxes = page.locator(".top :is(button, input, select, #saved):visible").evaluate_all(
            "all => all.map((each) => each.getBoundingClientRect().toJSON())"
        )
        assert len(boxes) >= 9
        assert all(box["left"] >= 0 and box["right"] <= width for box in boxes), width
        assert all(box["bottom"] < 130 and box["width"] > 24 for box in boxes), width
    page.get_by_role("combobox", name="Game").select_option(label="Hamilternion")
    expect(page.locator(".about")).to_contain_text("Hamilternion")


def test_a_deck_is_exported_from_the_list_and_opens_when_dropped(page):
    put(page, game="proset", options={"dots": 4}, name="Dots 4.0")
    press(page, "My decks")
    stop_previews(page)
    new_deck(page)
    press(page, "My decks")
    with page.expect_download() as download:
        press(page, "Export Dots 4.0")
    assert download.value.suggested_filename == "Dots 4.0.deck"
    press(page, "Delete Dots 4.0")
    lists(page)
    page.evaluate(
        """(bytes) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File(["no zip"], "broken.deck"));
            dataTransfer.items.add(new File([new Uint8Array(bytes)], "sent.deck"));
            dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }""",
        list(download.value.path().read_bytes()),
    )
    shows(page, "15 cards")
    expect(name_field(page)).to_have_value("Dots 4.0")
    expect(page.locator("#notices")).to_contain_text("Cannot open broken.deck")
    page.get_by_label("Dots", exact=True).fill("3")
    shows(page, "7 cards")


def test_a_deck_from_far_down_the_list_opens_at_its_top(paused_page):
    page = paused_page
    start_deck(page, "Dots")
    page.set_viewport_size({"width": 1024, "height": 200})
    press(page, "My decks")
    press(page, "Duplicate Dots")
    settled(page)
    button(page, "Open Dots (copy)").focus()
    page.evaluate("scrollTo(0, 150)")
    assert page.evaluate("scrollY") == 150
    page.keyboard.press("Enter")
    expect(name_field(page)).to_have_value("Dots (copy)")
    expect(page.locator(".view.make")).to_be_visible()
    assert page.evaluate("scrollY") == 0


def test_a_deck_of_an_earlier_release_can_take_todays_look(page):
    page.get_by_role("button", name="My decks").click()
    stored = Path(__file__).parents[1] / "release/stored/projects/bingo.deck"
    page.get_by_label("Import a .deck file").set_input_files(stored)
    shows(page, "boards")
    before = page.locator(".preview h2").inner_text()
    press(page, "Use today’s look")
    expect(page.get_by_text("prints as it did")).to_be_hidden()
    expect(page.locator(".preview h2")).not_to_have_text(before)
