"""Rings and stickers' edges, judged from printed pixels."""

import colorsys
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageDraw, ImageOps

from deckmaker.items.symbols import ring_colour
from tests.photos import sample
from tests.reading import as_array, depths, filled, near

PHOTOS = ("astronaut", "chelsea", "coffee", "rocket", "china", "flower", "brick")
DECK = "spotit --icons pics --symbols 3 --effort draft --format png --dpi 100 -o cards"


@pytest.fixture
def photos(run):
    Path("pics").mkdir()
    for number, name in enumerate(PHOTOS):
        ImageOps.contain(sample(name), (240, 240)).save(f"pics/{number} {name}.jpg")


def cards():
    return [
        as_array(Image.open(file).convert("RGBA")) for file in sorted(Path("cards").glob("*.png"))
    ]


def in_colour(card, number):
    return near(card, ImageColor.getrgb(ring_colour(number)), 4)


def closed_rings(card):
    """The numbers of the colours that enclose something far larger than a speck."""
    masks = {number: in_colour(card, number) for number in range(7)}
    return {n for n, mask in masks.items() if (filled(mask) & ~mask).sum() > 800}


@pytest.mark.parametrize("options", ["--crop circle", "", "--crop square --captions"])
def test_any_two_cards_share_the_ring_of_one_colour(run, photos, options):
    run(f"{DECK} --ring {options}")
    rings = list(map(closed_rings, cards()))
    assert [len(found) for found in rings] == [3] * 7
    assert {len(one & other) for one, other in combinations(rings, 2)} == {1}


def test_a_cut_out_has_an_edge_that_follows_it(run):
    Path("pics").mkdir()
    for number in range(7):
        picture = Image.new("RGBA", (400, 400))
        colour = tuple(round(255 * c) for c in colorsys.hsv_to_rgb(number / 7, 0.4, 0.5))
        ImageDraw.Draw(picture).regular_polygon((200, 200, 190), 3 + number, fill=colour)
        picture.save(f"pics/{number}.png")
    run(f"{DECK} --ring")
    card = next(card for card in cards() if 0 in closed_rings(card))
    sticker = filled(in_colour(card, 0))
    reach = depths(sticker).max()
    # A triangle has 1.65 times the area of the circle inside it, and a square 1.27.
    assert 1.45 < sticker.sum() / (np.pi * reach**2) < 1.7


def test_a_deck_without_photos_has_nothing_to_ring(refused):
    assert "--ring" in refused("spotit --ring")
