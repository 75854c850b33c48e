"""The playing cards' faces, read back from pixels."""

import numpy as np
import pytest
from scipy import ndimage

from deckmaker.cards.shapes import CARD_SIZES, CardShape
from deckmaker.drawing.graphics import WHITE, Group, Shape, Text
from deckmaker.games.hamilternion.faces import face
from deckmaker.games.hamilternion.notation import Palette
from deckmaker.games.hamilternion.rules import PlayingCard, Product
from deckmaker.units import Size
from tests.reading import depths
from tests.rendering import rendered

POKER = CardShape("rectangle", CARD_SIZES["poker"])
SHAPES = [
    *(CardShape("rectangle", size) for size in CARD_SIZES.values()),
    CardShape("rectangle", Size(88, 63), corner_radius=4),
    CardShape("rectangle", Size(63, 88), corner_radius=30),
    CardShape("square", Size(70, 70), corner_radius=10),
    CardShape("circle", Size(85, 85)),
    CardShape("hexagon", Size(60, 60), corner_radius=5),
]
STANDARD, TWO_COLOURS = Product(), Palette()
EVERY_VARIATION = Product(values="add", sign="invert", group="dihedral")
PIXELS_PER_MM = 6


def drawn(name, shape=POKER, product=STANDARD, palette=TWO_COLOURS):
    return face(PlayingCard.parse(name), shape, product, palette)


def pixels(graphics, shape=POKER):
    """RGBA, with a clear border round the card."""
    width, height = round(shape.width) + 4, round(shape.height) + 4
    return rendered(graphics, width, height, PIXELS_PER_MM)


def words(graphics):
    for item in graphics:
        if isinstance(item, Text):
            yield item.text
        elif isinstance(item, Group):
            yield from words(item.graphics)


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_a_number_card_shows_that_many_separate_pips(shape):
    # Clubs are the widest sign, so they would be the first to touch.
    # The fullest cards are tried in every shape.
    for number in range(2, 11) if shape == POKER else (8, 9, 10):
        blots, _ = ndimage.label(pixels(drawn(f"{number}C", shape), shape)[..., 3] > 0)
        areas = np.bincount(blots.ravel())[1:]
        assert np.sum(areas > 0.9 * areas.max()) == number


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_ink_stays_three_millimetres_inside_the_cut(shape):
    card = pixels((Shape(shape.outline, fill=WHITE),), shape)[..., 3] > 127
    depth = depths(card) / PIXELS_PER_MM
    for name in "AS", "10H", "QD":
        ink = pixels(drawn(name, shape, EVERY_VARIATION), shape)[..., 3] > 127
        assert depth[ink].min() >= 3


def test_courts_all_differ_and_are_the_same_either_way_up():
    pictures = [pixels(drawn(rank + suit)) for rank in "JQK" for suit in "CHSD"]

    def share_changed(one, other):
        return np.mean(np.abs(one - other).max(axis=2) > 100)

    for n, picture in enumerate(pictures):
        assert share_changed(picture, picture[::-1, ::-1]) < 0.005
        assert all(share_changed(picture, other) > 0.04 for other in pictures[:n])


@pytest.mark.parametrize("name", ["AH", "7D", "JC", "QH", "KS"])
def test_outline_ink_is_black_lines_on_white(name):
    image = pixels(drawn(name, palette=Palette(four_colour=True, ink="outline")))
    assert np.ptp(image[..., :3], axis=2).max() == 0
    dark = (image[..., 3] > 127) & (image[..., 0] < 200)
    assert dark.any()
    assert depths(dark).max() < 1.2 * PIXELS_PER_MM


@pytest.mark.parametrize(
    ("name", "product", "expected"),
    [
        ("JS", STANDARD, ["J", "j", "11"] * 2),
        ("KD", STANDARD, ["K", "k", "0"] * 2),
        ("QH", Product(values="add"), ["Q", "i", "12"] * 2 + ["values add"]),
        ("AD", Product(group="dihedral"), ["A", "rs", "1"] * 2 + ["dihedral suits"]),
    ],
)
def test_both_corners_give_rank_unit_and_value_and_a_variation_is_named(name, product, expected):
    assert list(words(drawn(name, product=product))) == expected


def test_a_card_too_small_to_read_is_refused(refused):
    assert "from 25 to 600 mm" in refused("hamilternion --shape circle --size 12")
