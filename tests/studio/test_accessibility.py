"""Every screen and dialog, as axe-core sees it, and as a keyboard reaches it."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from PIL import Image

from .pages import button, press, put_items, settled, shows, stop_previews, tab_to

PHONE = {"width": 390, "height": 800}
WORDS = ["cat", "dog", "sun", "moon", "apple", "fish", "tree"]


def faults(page):
    settled(page)
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    found = page.evaluate("async () => (await axe.run({resultTypes: ['violations']})).violations")
    return [f"{rule['id']}: {node['html'][:150]}" for rule in found for node in rule["nodes"][:3]]


def by_keyboard(page, name):
    tab_to(page, name)
    page.keyboard.press("Enter")


def test_the_first_screen_and_my_decks(page):
    stop_previews(page)
    put_items(page, [[word] for word in WORDS])
    by_keyboard(page, "My decks")
    found = faults(page)
    by_keyboard(page, "New deck")
    found += faults(page)
    page.set_viewport_size(PHONE)
    assert found + faults(page) == []


def test_each_way_of_adding_items(page):
    put_items(page, [[word] for word in WORDS])
    shows(page, "7 cards")
    found = []
    for pane in "Emoji", "Theme", "Words":
        by_keyboard(page, pane)
        found += faults(page)
    page.get_by_label("Words to add").fill("a = b\nc = d")
    assert found + faults(page) == []


@pytest.mark.parametrize("game", ["Spot It", "ProSet", "Hamilternion"])
def test_exploring_and_playing(page, game):
    press(page, game)
    found = faults(page)
    for step in "Check and explore", "Play", "Start":
        by_keyboard(page, step)
        found += faults(page)
    assert found == []


def test_a_refusal_with_its_ways_on(page):
    put_items(page, [["cat"], ["cat"], ["dog"]])
    press(page, "Dominoes")
    shows(page, "No deck yet")
    assert faults(page) == []


@pytest.mark.parametrize("game", ["Bingo", "Custom cards"])
def test_games_with_controls_of_their_own(page, game):
    press(page, game)
    assert faults(page) == []


@pytest.mark.parametrize(
    "opener", ["Edit a card", "Reprint lost cards…", "Edit the picture cat", "More for cat"]
)
def test_a_dialog_opens_and_closes_by_keyboard(page, tmp_path, opener):
    if "cat" in opener:
        stop_previews(page)
        Image.new("RGB", (300, 200), "teal").save(tmp_path / "cat.png")
        page.get_by_label("Choose photos…").set_input_files(tmp_path / "cat.png")
    page.get_by_text("Worksheets, rules and other formats").click()
    by_keyboard(page, opener)
    page.locator("dialog[open]").wait_for()
    found = faults(page)
    if opener == "Edit a card":
        by_keyboard(page, "Card 1")
        found += faults(page)
    page.set_viewport_size(PHONE)
    found += faults(page)
    page.keyboard.press("Escape")
    settled(page)
    assert found == []
    assert button(page, opener).evaluate("opener => opener === document.activeElement")
