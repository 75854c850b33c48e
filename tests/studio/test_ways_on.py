"""A refusal offers what it mentions as buttons."""

import pytest
from playwright.sync_api import expect

from tests.studio.pages import press, put, put_items, shows


@pytest.mark.parametrize(
    ("game", "options", "first", "way", "cards"),
    [
        ("spotit", {"symbols": 4, "effort": "draft"}, "a", "Use “Symbols on each card: 3”", 7),
        ("spotit", {"symbols": 4, "effort": "draft"}, "a", "Tick “Fill up with pictures”", 13),
        ("memory", {"size": "900mm"}, "a", "Reset “Size”", 14),
        ("memory", {"maths": True}, "$\\frac{", "Use “Maths: No”", 14),
    ],
)
def test_one_press_makes_the_deck(page, game, options, first, way, cards):
    put(page, game, options=options)
    put_items(page, [[word] for word in (first, *"bcdefg")])
    press(page, way)
    shows(page, f"{cards} cards")


def test_a_list_is_read_again_as_its_refusal_says(page):
    press(page, "Words")
    press(page, "Pairs")
    page.get_by_label("Words to add").fill("sun\nmoon")
    press(page, "Read as “Single items”")
    expect(page.locator(".as-read td")).to_have_text(["sun", "moon"])
