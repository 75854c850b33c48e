"""Rings and stickers' edges, judged from printed pixels."""

import colorsys
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageDraw, ImageOps

from deckmaker.drawing.ink import from_channels
from deckmaker.drawing.pixels import encoded, rasterise
from deckmaker.items.item import word_form
from deckmaker.items.symbols import Look, own_symbol, ring_colour
from deckmaker.pictures.photos import in_frame
from deckmaker.project.migration import in_todays_format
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


def contrast(one, other):
    def luminance(colour):
        levels = np.divide(ImageColor.getrgb(colour), 255)
        linear = np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
        return linear @ (0.2126, 0.7152, 0.0722) + 0.05

    darker, lighter = sorted(map(luminance, (one, other)))
    return lighter / darker


def name_colour(place, look):
    photo = in_frame(encoded(sample("coffee").reduce(8), "jpeg"), "whole", has_edge=False)
    name = own_symbol(word_form("Rex", ""), photo, place, look).art.graphics[-1].art
    pixels = np.asarray(rasterise(name, 60))
    return from_channels(pixels[pixels[..., 3] == 255][0, :3].tolist())


def test_every_name_stands_out_from_its_ribbon():
    look = Look(captions=True, ring=True)
    assert min(contrast(name_colour(n, look), ring_colour(n)) for n in range(133)) >= 4.5


def test_an_earlier_project_keeps_its_white_names():
    old = {"format": 1, "game": "spotit", "options": {"ring": True, "captions": True}}
    edition = in_todays_format(old, {})["options"]["edition"]
    assert name_colour(3, Look(captions=True, ring=True, edition=edition)) == "#ffffff"
    assert name_colour(3, Look(captions=True, ring=True)) == "#000000"


def test_a_name_that_prints_too_small_is_given_as_it_prints(run, photos):
    Path("names.csv").write_text("2 coffee.jpg,The first cup of the morning", encoding="utf-8")
    summary = run("spotit pics names.csv --captions --crop none --size 30 -o deck.pdf")
    assert "as on a card with 'The first cup of the morning'" in summary
