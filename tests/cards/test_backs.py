"""Card backs, judged by their pixels."""

import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw
from scipy import ndimage
from scipy.spatial import ConvexHull

from deckmaker.cards.backs import Back, back_art
from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import at
from deckmaker.drawing.graphics import Group, Page, Raster, Sketch
from deckmaker.drawing.pixels import rasterise
from deckmaker.units import Size
from deckmaker.writers.pdf import to_pdf
from tests.reading import as_array, pixels, texts
from tests.rendering import rendered

GAMES = ("spotit", "proset", "hamilternion")
POKER = CardShape("rectangle", Size(63, 88), 3)
SHAPES = (
    POKER,
    CardShape("circle", Size(85, 85)),
    CardShape("hexagon", Size(70, 70)),
    CardShape("square", Size(25, 25)),
    CardShape("rectangle", Size(120, 40)),
)
BLUE = "#204090"
PER_MM = 4


def drawn(back, shape=POKER, bleed=0):
    """RGBA pixels of the card's bounding box and its bleed."""
    width, height = shape.width + 2 * bleed, shape.height + 2 * bleed
    art = Sketch((Group(back_art(back, shape, bleed), at(width / 2, height / 2)),), width, height)
    return as_array(rasterise(art, round(PER_MM * max(width, height))), int)


def as_raster(image):
    image.save(data := io.BytesIO(), "png")
    return Raster(data.getvalue(), "png", *image.size)


def red_disc(size, background):
    image = Image.new("RGBA", size, background)
    ImageDraw.Draw(image).circle((size[0] / 2, size[1] / 2), 40, "red")
    return as_raster(image)


def red_extent(image):
    ys, xs = np.nonzero((image[..., 0] > 200) & (image[..., 1:3].max(axis=2) < 80))
    return np.array([[xs.min(), ys.min()], [xs.max() + 1, ys.max() + 1]]) / PER_MM


def luminance(rgb):
    share = np.asarray(rgb) / 255
    linear = np.where(share <= 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


@pytest.mark.parametrize(
    ("game", "colour"),
    list(
        zip(GAMES * 2, ["#000000", "#ffffff", "#ffe680", BLUE, "#000000", "#ffffff"], strict=True)
    ),
)
def test_a_busy_pattern_covers_the_bleed_in_any_colour(game, colour):
    image = drawn(Back(game, colour), bleed=10)
    assert image[..., 3].min() == 255
    grey, window = image[..., :3].mean(axis=2), 5 * PER_MM
    variety = ndimage.maximum_filter(grey, window) - ndimage.minimum_filter(grey, window)
    for strip in variety[:60], variety[-60:], variety[:, :60], variety[:, -60:]:
        assert strip.min() > 20


@pytest.mark.parametrize("game", GAMES)
def test_the_bleed_is_what_an_abutting_card_shows(game):
    image, band = drawn(Back(game, BLUE), bleed=5), 10 * PER_MM
    assert abs(image[:, :band] - image[:, -band:]).mean() < 0.5
    assert abs(image[:band] - image[-band:]).mean() < 0.5


def test_hamilternion_looks_the_same_after_a_half_turn():
    image = drawn(Back("hamilternion", BLUE))[..., :3].mean(axis=2)
    assert abs(ndimage.uniform_filter(image - image[::-1, ::-1], 3)).max() < 25


@pytest.mark.parametrize("shape", SHAPES, ids=str)
@pytest.mark.parametrize("title", ["", "Zoo", "Привет 🎉 <b>&", "wide words " * 7, "W" * 80])
def test_lettering_keeps_six_millimetres_inside_the_cut(shape, title):
    black = as_raster(Image.new("RGB", (8, 8)))
    art = back_art(Back("spotit", BLUE, title, black, "A 12", cover=True), shape, 0)
    image = rendered(art, shape.width, shape.height, PER_MM)
    marked = image[..., :3].min(axis=2) > 128
    ys, xs = np.nonzero(marked)
    points = (np.c_[xs, ys] + 0.5 - np.array(marked.shape[::-1]) / 2) / PER_MM
    assert min(shape.depth(point) for point in points[ConvexHull(points).vertices].tolist()) > 5.8


@pytest.mark.parametrize("colour", ["#ffff00", "#ffffff", "#00ff00", "#ff0000", BLUE])
def test_lettering_has_strong_contrast_with_its_white_ground(colour):
    white = as_raster(Image.new("RGB", (8, 8), "white"))
    image = drawn(Back("spotit", colour, "Zoo", white, cover=True))
    assert 1.05 / (luminance(image[..., :3]).min() + 0.05) > 6


@pytest.mark.parametrize("size", [(600, 200), (200, 600)])
def test_a_photo_covers_the_bleed_centred_and_unstretched(size):
    image = drawn(Back("proset", BLUE, picture=red_disc(size, "yellow"), cover=True), bleed=3)
    assert image[..., 0].min() > 240
    extent = red_extent(image)
    assert extent.mean(axis=0) == pytest.approx([34.5, 47], abs=0.3)
    diameter = 81 * max(69 / size[0], 94 / size[1])
    assert np.ptp(extent, axis=0) == pytest.approx([diameter] * 2, abs=0.8)


def test_a_drawing_takes_the_place_of_the_emblem_alone():
    plain = Back("proset", BLUE)
    image = drawn(replace(plain, picture=red_disc((90, 90), (0, 0, 0, 0))))
    assert red_extent(image).mean(axis=0) == pytest.approx([31.5, 44], abs=0.3)
    assert (image[:80] == drawn(plain)[:80]).all()


@pytest.mark.parametrize("game", GAMES)
def test_light_backs_are_mostly_bare_paper_with_no_colour(game):
    image = drawn(Back(game, "#ff0000", "Zoo", badge="B", light=True))[..., :3]
    assert np.ptp(image, axis=2).max() == 0
    assert 0.08 < 1 - image.mean() / 255 < 0.3


@pytest.mark.parametrize("game", GAMES)
def test_a_pdf_stores_a_back_once_and_draws_it_as_the_pictures_do(game):
    back = Back(game, BLUE, badge="A 12")

    def pdf(copies):
        pages = [Page(63, 88, (Group(back_art(back, POKER, 0), at(31.5, 44)),))] * copies
        return to_pdf(pages, "")

    one = pdf(1)
    assert texts(one) == ["A 12"]
    assert len(pdf(101)) - len(one) < 100 * 700
    difference = pixels(one, per_mm=PER_MM)[:352, :252] - drawn(back)[..., :3]
    assert abs(ndimage.uniform_filter(difference.mean(axis=2), 5)).max() < 45
