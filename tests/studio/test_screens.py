"""The first screen, what is in sight without scrolling, and the controls that messages name."""

import ast
import re
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

import deckmaker
from deckmaker.games import GAMES
from deckmaker.messages import advice, mention
from deckmaker.studio.messages import for_the_page

from .pages import button, press, put, put_items, record, settled, shows, stop_previews, tab_to

LAPTOP = {"width": 1366, "height": 680}
MATERIALS = ["Photos", "Words", "Sums", "A spreadsheet", "Nothing yet"]
WORDS = ["cat", "dog", "sun", "moon", "apple", "fish", "tree", "house", "car", "book"]


@pytest.fixture
def start(page):
    page.set_viewport_size(LAPTOP)
    press(page, "My decks")
    press(page, "New deck")
    return page


@pytest.fixture
def photos(tmp_path):
    paths = [tmp_path / f"{name}.png" for name in WORDS[:7]]
    for number, path in enumerate(paths):
        Image.new("RGB", (300, 300), f"hsl({50 * number}, 90%, 50%)").save(path)
    return paths


def in_sight(control):
    expect(control).to_be_in_viewport(ratio=1, timeout=2000)


def test_a_first_visit_asks_what_you_have_and_pictures_every_outcome(tab, launch_address):
    with tab.context.new_page() as page:
        page.set_viewport_size(LAPTOP)
        page.goto(launch_address)
        for material in MATERIALS:
            press(page, material)
            page.evaluate("Promise.all([...document.images].map((image) => image.decode()))")
            outcomes = page.locator(".outcomes button").all()
            assert len(outcomes) >= 4
            for outcome in outcomes:
                in_sight(outcome)


def test_sums_become_a_deck_in_three_presses_of_the_keyboard(start):
    for name in "Sums", "Times-table jigsaw":
        tab_to(start, name)
        start.keyboard.press("Enter")
    expect(button(start, "Add 12 items")).to_be_enabled()
    tab_to(start, "Add 12 items")
    start.keyboard.press("Enter")
    shows(start, "Jigsaw")
    assert len(record(start)["items"]) == 12


def test_a_gift_is_wrapped_once_its_photos_are_in(start, photos):
    stop_previews(start)
    press(start, "A gift")
    expect(picker := start.get_by_label("Choose photos…")).to_be_focused()
    picker.set_input_files(photos)
    for part in "Box", "Rules", "Ring", "Captions":
        expect(start.get_by_label(part, exact=True)).to_be_checked()
    in_sight(start.get_by_label("Captions"))


def test_a_lesson_has_its_add_and_its_download_in_sight(start):
    press(start, "Words")
    press(start, "A whole lesson")
    start.keyboard.insert_text("\n".join(f"{word} = {word.upper()}s" for word in WORDS))
    in_sight(button(start, "Add 10 items"))
    in_sight(button(start, "Download the lesson"))


def test_a_game_starts_and_opens_without_scrolling(page):
    page.set_viewport_size(LAPTOP)
    press(page, "Hamilternion")
    press(page, "Play")
    settled(page)
    in_sight(button(page, "Start"))
    page.get_by_text("Other rules").click()
    press(page, "Start")
    expect(button(page, "New game")).to_be_visible()
    assert page.evaluate("scrollY") == 0


def test_the_letter_of_a_pile_is_explained(page):
    put_items(page, [(word, word.upper() + "S") for word in WORDS[:7]], piles=True)
    for name in "Play", "Two players", "Start":
        press(page, name)
    captions = page.locator(".spotit-table figcaption")
    expect(captions).to_have_text([re.compile(r"\(pile [AB]\)$")] * 3)


ONLY_IN_A_TERMINAL = {"changed_since", "force", "gift", "port", "save", "starter", "without"}
"""Their messages are about output files, or answer an option that the studio never sends."""


def mentioned(node):
    """The options in the messages of this code, but for advice that the studio leaves out."""
    called = getattr(getattr(node, "func", None), "id", None)
    if called in ("advice", "mention", "refusal"):
        text = getattr(node.args[0], "value", None)
        if isinstance(text, str):
            yield from advice(text).options if called == "advice" else [text]
    if called != "terminal_advice":
        for child in ast.iter_child_nodes(node):
            yield from mentioned(child)


def test_every_option_that_a_message_names_has_a_control(page, client, photos):
    stop_previews(page)
    page.get_by_label("Choose photos…").set_input_files(photos[0])
    press(page, "Words")
    page.get_by_label("Words to add").fill("a;b;c\nd;e;f")
    names = set()
    for game in GAMES:
        put(page, game)
        settled(page)
        controls = page.locator("main :is(label, legend, button, button b, h2, h3)")
        names |= {*controls.evaluate_all("all => all.map((it) => it.firstChild?.textContent)")}
    # These are offered only for a number of items that makes no full deck.
    put(page, "spotit", options={})
    put_items(page, [[word] for word in WORDS])
    expect(page.locator(".capacity")).to_contain_text("10 items")
    names |= {*page.locator(".ways b").all_inner_texts()}

    files = [f for f in Path(deckmaker.__file__).parent.rglob("*.py") if "cli" not in f.parts]
    options = {o for file in files for o in mentioned(ast.parse(file.read_text("utf-8")))}
    assert len(options) > 40
    with client.application.app_context():
        said = [for_the_page(mention(option)) for option in options - ONLY_IN_A_TERMINAL]
    assert {*re.findall("“([^:”]+)", " ".join(said))} - names == set()


def test_a_message_names_a_language_as_its_menu_does(client):
    with client.application.app_context():
        assert for_the_page(mention("word_language", "de")) == "“Word language: Deutsch”"
