"""The table of items, in a real browser."""

import json
import re
import zipfile

import pytest
from PIL import Image, ImageColor, ImageDraw
from playwright.sync_api import expect

from deckmaker.pictures.finding import find_pictures
from tests.benchmarks.pictures import synthetic_photo
from tests.lists.test_workbooks import SAVED
from tests.reading import cards_on, pixels
from tests.studio.pages import (
    button,
    drop,
    hold,
    press,
    put_items,
    settled,
    shows,
    stop_previews,
)

COLOURS = ["#ff0000", "#00a000", "#0000ff", "#ff00ff", "#00c0c0", "#ff8000", "#604020"]
WORDS = ["sol", "luna", "mar", "casa", "gato", "perro", "pez"]


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    folder = tmp_path_factory.mktemp("photos")
    paths = [folder / f"Kid_{n}.jpg" for n in range(1, 11)]
    for seed, path in enumerate(paths):
        synthetic_photo(seed, (90, 60)).save(path)
    return paths


def table(page):
    """What each tile's forms are called."""
    settled(page)
    return page.locator(".tiles li").evaluate_all(
        "all => all.map(t => [...t.querySelectorAll('.name')].map(n => n.value ?? n.textContent))"
    )


def names(page):
    return [forms[0] for forms in table(page)]


def has_tiles(page, count):
    expect(page.locator(".tiles li")).to_have_count(count)


def marked(page, mark, numbers):
    settled(page)
    expect(page.locator(f".tiles li:has([data-mark='{mark}']) .grip")).to_have_text(
        list(map(str, numbers))
    )


def choose(page, files):
    page.get_by_label("Choose photos").set_input_files(files)


def type_list(page, text, kind=None):
    press(page, "Words")
    if kind:
        press(page, kind)
    page.get_by_label("Words to add").fill(text)


def put_words(page, words):
    put_items(page, [[word] for word in words])


def any_size(page):
    page.get_by_role("button", name="Auto").click()


def dealt(page):
    """The names on each card of the deck that would be printed."""
    settled(page)
    deck = page.evaluate("""async () => {
        const [{ post }, { deck }] = await Promise.all(
            ["/studio/api.js", "/studio/store.js"].map((path) => import(path)));
        return post("deck", { project: deck });
    }""")
    return [card["symbols"] for card in deck["cards"]]


def test_a_photo_is_renamed_and_the_same_photos_stay_in_the_deck(page, photos):
    choose(page, photos)
    marked(page, "left out", [8, 9, 10])
    before = dealt(page)
    page.get_by_label("Name of item 1", exact=True).fill("Uncle Bob")
    (name := page.get_by_label("Name of item 8")).fill("")
    shows(page, "3 left out")
    expect(name).to_have_value("")
    name.press_sequentially("<b>")
    expect(page.locator(".remarks li", has_text="Left out")).to_contain_text("<b>")
    marked(page, "left out", [8, 9, 10])
    assert dealt(page) == before
    assert names(page)[:3] == ["Uncle Bob", "Kid 2", "Kid 3"]


def test_a_dropped_folders_photos_come_in_the_command_lines_order(paused_page, photos, tmp_path):
    page = paused_page
    (folder := tmp_path / "Family" / "cousins").mkdir(parents=True)
    files = ["b_x", "b10", "b2", "Éva", "Zoe", "b", "cousins/al", "cousins 2"]
    for name, photo in zip(files, photos, strict=False):
        (folder.parent / f"{name}.jpg").write_bytes(photo.read_bytes())
    for name in ".DS_Store", "Thumbs.db", "notes.txt":
        (folder.parent / name).write_text("no picture")
    press(page, "Play")
    drop(page, folder.parent)
    has_tiles(page, 8)
    assert names(page) == [f.name.replace("_", " ") for f in find_pictures(folder.parent).files]
    expect(page.locator(".notices p")).to_have_text([re.compile("notes.txt")])


def test_a_header_costs_one_row(page, tmp_path):
    (file := tmp_path / "words.csv").write_text("\n".join(["tema", *WORDS]))
    stop_previews(page)
    type_list(page, "uno\ndos")
    settled(page)
    page.get_by_label("Header").select_option("yes")
    page.get_by_label("Add a list file").set_input_files(file)
    press(page, "Add 7 items")
    assert {name for card in dealt(page) for name in card} == set(WORDS)
    expect(page.get_by_label("Words to add")).to_have_value("uno\ndos")


def test_a_repeat_is_found_and_removed_from_a_numbered_list(page):
    words = [*WORDS[:4], "sol", *WORDS[4:]]
    type_list(page, "\n".join(f"{n}. {word}" for n, word in enumerate(words, 1)))
    press(page, "Add 8 items")
    marked(page, "repeated", [1, 5])
    press(page, "Show them")
    expect(page.get_by_label("Name of item 1")).to_be_focused()
    page.get_by_role("button", name="Remove sol").last.click()
    shows(page, "7 cards")
    assert {name for card in dealt(page) for name in card} == set(WORDS)


def test_typing_and_changing_view_during_an_upload_disturb_nothing(paused_page, photos):
    page = paused_page
    third, sixth = hold(page, "name=Kid_3"), hold(page, "name=Kid_6")
    choose(page, photos[:7])
    has_tiles(page, 2)
    page.get_by_label("Name of item 1").fill("Uncle")
    page.keyboard.press("Home")
    page.keyboard.type("Gre")
    third()
    has_tiles(page, 5)
    page.keyboard.type("at ")
    press(page, "ProSet")
    press(page, "Spot It")
    sixth()
    has_tiles(page, 7)
    assert names(page) == ["Great Uncle", *(f"Kid {n}" for n in range(2, 8))]


def test_a_slow_upload_is_one_step_to_undo_and_a_reload_names_what_it_cut_off(paused_page, photos):
    page = paused_page
    third = hold(page, "name=Kid_3")
    hold(page, "name=Kid_4")
    choose(page, photos[:5])
    has_tiles(page, 2)
    page.clock.fast_forward(60_000)
    third()
    has_tiles(page, 3)
    page.keyboard.press("Control+z")
    assert names(page) == []
    page.keyboard.press("Control+Shift+z")
    page.reload()
    expect(page.locator(".notices")).to_contain_text("add 2 files again: Kid_4.jpg, Kid_5.jpg.")
    assert names(page) == ["Kid 1", "Kid 2", "Kid 3"]


def test_a_dropped_zip_becomes_a_downloaded_deck_without_what_is_left_out(page, tmp_path):
    with zipfile.ZipFile(archive := tmp_path / "shapes.zip", "w") as packed:
        for n, colour in enumerate(["black", *COLOURS]):
            picture = Image.new("RGBA", (300, 300))
            ImageDraw.Draw(picture).regular_polygon((150, 150, 140), 3 + n, fill=colour)
            with packed.open(f"shape {n}.png", "w") as file:
                picture.save(file, "png")
    settled(page)
    stop_previews(page)
    drop(page, archive)
    press(page, "More for shape 0")
    press(page, "Leave it out")
    page.get_by_label("Ring", exact=True).uncheck()
    page.get_by_label("Crop", exact=True).select_option("")
    page.reload()
    marked(page, "left out", [1])
    expect(page.locator(".capacity")).to_have_text("7 items make 7 cards of 3 symbols.")
    with page.expect_download() as download:
        press(page, "Download PDF")
    download.value.save_as(pdf := tmp_path / "deck.pdf")
    printed = pixels(pdf, per_mm=3).astype(int)
    areas = [
        (abs(printed - ImageColor.getrgb(c)).max(axis=2) < 6).sum() for c in [*COLOURS, "black"]
    ]
    assert [area > 1500 for area in areas] == [True] * 7 + [False]
    assert len(cards_on(pdf, per_mm=8)) == 6


def test_photos_words_emoji_and_a_theme_make_one_deck(page, photos):
    show_previews = stop_previews(page)
    choose(page, photos[:2])
    has_tiles(page, 2)
    type_list(page, "sol\n<b>pez</b>")
    press(page, "Add 2 items")
    press(page, "Emoji")
    page.get_by_label("Search the emoji").fill("octo")
    settled(page)
    page.get_by_role("button", name="octopus").dblclick()
    press(page, "Theme")
    page.get_by_role("button", name="Letters").click()
    press(page, "A")
    press(page, "B")
    show_previews()
    shows(page, "7 cards")
    mixed = {"Kid_1", "Kid_2", "sol", "<b>pez</b>", "🐙", "A", "B"}
    assert {name for card in dealt(page) for name in card} == mixed
    for image in page.locator(".tiles img:visible").all():
        image.scroll_into_view_if_needed()
        assert image.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
    expect(page.locator(".tiles img:visible")).to_have_count(5)


def test_a_workbooks_sheet_and_columns_are_chosen(page):
    drop(page, SAVED / "saved.xls")
    expect(page.locator(".reading .error")).to_contain_text("B2 holds a date")
    page.get_by_label("2: Added").uncheck()
    press(page, "Swap")
    expect(page.locator(".as-read td:first-child")).to_have_text(["perro", "niño", "56"])
    page.get_by_label("Sheet", exact=True).select_option("Shown")
    expect(page.locator(".as-read td:first-child")).to_have_text(["50%", "3/4", "007"])


def test_cells_are_pasted_anywhere_and_pairs_are_split_at_the_equals_sign(page):
    stop_previews(page)
    page.evaluate(
        """(text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            const paste = new ClipboardEvent("paste", { clipboardData, bubbles: true });
            document.body.dispatchEvent(paste);
        }""",
        "1/2\t0,5\t50%\r\n1/4\t0,25\t25%\r\n",
    )
    press(page, "Add 2 items")
    assert table(page) == [["1/2", "0,5", "50%"], ["1/4", "0,25", "25%"]]
    expect(page.get_by_label("Two piles")).not_to_be_checked()

    press(page, "Remove all")
    type_list(page, "go = went; gone\nsee = saw; seen\neat = ate; eaten", "Pairs")
    press(page, "Add 3 items")
    assert table(page) == [["go", "went; gone"], ["see", "saw; seen"], ["eat", "ate; eaten"]]
    expect(page.get_by_label("Two piles")).to_be_checked()


def test_items_are_removed_by_a_double_click_and_moved_by_pointer_and_keyboard(page):
    show_previews = stop_previews(page)
    put_words(page, [*WORDS, "río"])
    settled(page)
    button(page, "Remove luna").dblclick(delay=30)
    assert names(page) == ["sol", *WORDS[2:], "río"]
    press(page, "Undo")
    button(page, "Move río").drag_to(page.get_by_label("Name of item 2"))
    assert names(page) == ["sol", "río", *WORDS[1:]]
    for key in "ArrowRight", "ArrowDown":
        page.keyboard.press(key)
    assert names(page) == [*WORDS[:6], "río", "pez"]
    show_previews()
    expect(page.locator(".remarks li", has_text="Left out")).to_contain_text("pez")


def test_second_forms_complete_two_piles(page, photos):
    choose(page, photos[:6])
    has_tiles(page, 6)
    type_list(page, "sol")
    press(page, "Add 1 item")
    page.get_by_label("Two piles").check()
    marked(page, "incomplete", range(1, 8))
    press(page, "Pair pictures with names")
    marked(page, "incomplete", [7])
    press(page, "More for sol")
    press(page, "A word")
    page.keyboard.type("sun")
    shows(page, "7 cards")
    assert table(page)[5:] == [["Kid 6", "Kid 6"], ["sol", "sun"]]


def test_each_way_with_an_odd_count_makes_the_cards_that_it_shows(page):
    stop_previews(page)
    any_size(page)
    put_words(page, [*WORDS, "río"])
    ways = {"Use them all": (5, 8), "Fill up": (13, 13), "Leave some out": (7, 7)}
    for label, (cards, items) in ways.items():
        settled(page)
        page.get_by_role("button", name=re.compile(f"{label}.* {cards} cards")).click()
        expect(page.locator(".capacity")).to_contain_text(f"8 items make {cards} cards")
        deck = dealt(page)
        assert (len(deck), len({name for card in deck for name in card})) == (cards, items)
    page.get_by_role("button", name="Use them all").click()
    press(page, "Remove all")
    assert len(dealt(page)) == 57


def test_a_small_theme_is_topped_up_as_its_message_advises(page):
    press(page, "Theme")
    page.get_by_role("button", name="Shapes").click()
    press(page, "Add all 31")
    page.get_by_role("button", name="57 cards").click()
    expect(page.locator("#field-symbols-error")).to_contain_text("with “Fill up with pictures”")
    stop_previews(page)
    page.get_by_role("button", name="Fill up with pictures").first.click()
    expect(page.locator(".capacity")).to_contain_text("57 cards of 8 symbols, with 26 built-in")


def test_a_photo_added_twice_and_a_tiny_one_are_marked(page, photos):
    choose(page, photos[:6])
    has_tiles(page, 6)
    choose(page, photos[1])
    marked(page, "repeated", [2, 7])
    page.get_by_role("button", name="Remove Kid 2").last.click()
    choose(page, photos[6])
    marked(page, "blurred", range(1, 8))


def test_a_dropped_deck_json_takes_its_pictures_from_the_table(page, photos, tmp_path, typed_deck):
    (picture := tmp_path / "cat.jpg").write_bytes(photos[0].read_bytes())
    (file := tmp_path / "pets.json").write_text(typed_deck)
    press(page, "ProSet")
    drop(page, file, picture)
    expect(page.locator(".remarks")).to_contain_text("what they are: dog and sun.")
    expect(page.get_by_text("Photos were not cut out.")).to_be_visible()
    assert dealt(page) == [card["symbols"] for card in json.loads(typed_deck)["cards"]]
