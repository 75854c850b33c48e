"""Rings round photos and stickers' edges round cut-outs, with the name on a ribbon."""

import math
from dataclasses import dataclass
from functools import cache
from itertools import product

from deckmaker.drawing.geometry import Bounds, Path, Point, arc, at, joined, polygon, rectangle
from deckmaker.drawing.glyphs import CAP_HEIGHT, Font
from deckmaker.drawing.graphics import BLACK, WHITE, Art, Graphic, Group, Placed, Shape, Sketch
from deckmaker.drawing.ink import channels, from_hls, lightness
from deckmaker.drawing.pixels import rasterise
from deckmaker.items.lettering import EM, Captioned, lettering
from deckmaker.typeset.lettering import shaped

# Rings round photos and stickers' edges round cut-outs, with the name on a ribbon.

# In ems of the name.
_PICTURE = 5.0
"""The side of a square as large as the picture."""
_RING, _KEYLINE = 0.4, 0.07
_STICKER_WHITE, _STICKER_RING = 0.24, 0.2
_RIBBON = 1.25
_WIDEST_STRAIGHT_NAME = 1.15
"""As a share of the ring's width. A wider name has the picture grow with it."""
_LONGEST_ARC = 165
_PALE = 0.62
_TRACING_PIXELS = 240


@dataclass(frozen=True)
class _Ringed:
    """A picture in its ring, about the origin, in artwork units."""

    graphics: tuple[Graphic, ...]
    bounds: Bounds
    radius: float | None
    """Of the photo, if it is a circle."""


def ringed(art: Art, frame: Path | None, colour: str) -> Sketch:
    """A photo's `frame` is its outline. A picture without one is edged along its own."""
    ring = _ring(art, frame, colour, _PICTURE * EM)
    return Sketch(*_boxed(ring.graphics, ring.bounds))


def ringed_with_name(
    art: Art, frame: Path | None, colour: str, name: str, font: Font | None
) -> Captioned:
    """The name's type is `EM` units. Its ribbon lies outside the picture, and so hides nothing."""
    ink = BLACK if lightness(colour) > _PALE else WHITE
    ring, line = _ring(art, frame, colour, _PICTURE * EM), shaped(name, "bold", font)
    if ring.radius and line.letters.steps and not line.emoji:
        middle = ring.radius + EM * (_KEYLINE + _RIBBON / 2)
        if (sweep := math.degrees(EM * line.width / middle)) <= _LONGEST_ARC:
            letters = _bent(line.letters, line.width, middle)
            path = arc((0, 0), middle, 90 - sweep / 2, 90 + sweep / 2)
            return _with_curved_name(
                ring, Shape(path, None, colour, EM * _RIBBON, rounded=True), Shape(letters, ink)
            )
    words = lettering(name, ink, font)
    width = ring.bounds[2] - ring.bounds[0]
    if words.width > _WIDEST_STRAIGHT_NAME * width:
        ring = _ring(
            art, frame, colour, _PICTURE * EM * words.width / _WIDEST_STRAIGHT_NAME / width
        )
    return _with_straight_name(ring, words, colour)


def _ring(art: Art, frame: Path | None, colour: str, side: float) -> _Ringed:
    scale, unit = side / math.sqrt(art.width * art.height), side / _PICTURE
    place = at(-scale * art.width / 2, -scale * art.height / 2, scale=scale)
    edge = (frame or _contour(art)).transformed(place)
    white, band = (_KEYLINE, _RING) if frame else (_STICKER_WHITE, _STICKER_RING)
    reach = unit * (white + band)
    graphics = (
        Shape(edge, colour, colour, 2 * reach, rounded=True),
        Shape(edge, WHITE, WHITE, 2 * unit * white, rounded=True),
        Placed(art, place),
    )
    left, top, right, bottom = edge.bounds
    only_curves = all(verb != "L" for verb, _ in edge.steps)
    radius = right if only_curves and math.isclose(right, bottom, rel_tol=0.01) else None
    return _Ringed(graphics, (left - reach, top - reach, right + reach, bottom + reach), radius)


def _contour(art: Art) -> Path:
    """A cut-out's edge, without the inlets that scissors would pass over."""
    import numpy as np

    from deckmaker.pictures.regions import outlines

    alpha = np.asarray(rasterise(art, _TRACING_PIXELS).getchannel("A"))
    pixel = max(art.width, art.height) / _TRACING_PIXELS
    edges = outlines(alpha >= min(64, alpha.max()), closing=_TRACING_PIXELS // 14)
    return joined(polygon(*edge) for edge in edges).transformed(at(0, 0, scale=pixel))


def _bent(letters: Path, width: float, radius: float) -> Path:
    """A line of type, upright along the foot of a circle about the origin."""

    def bend(point: Point) -> Point:
        angle = EM * (point[0] - width / 2) / radius
        distance = radius + EM * (point[1] + 0.45 * CAP_HEIGHT)
        return distance * math.sin(angle), distance * math.cos(angle)

    return Path(tuple((verb, tuple(map(bend, points))) for verb, points in letters.steps))


def _with_curved_name(ring: _Ringed, ribbon: Shape, letters: Shape) -> Captioned:
    left, top, right, bottom = letters.path.bounds
    name = Sketch((Group((letters,), at(-left, -top)),), right - left, bottom - top)
    _, _, end, foot = ribbon.path.bounds
    half = ribbon.weight / 2
    reach = max(ring.bounds[2], end + half)
    bounds = -reach, ring.bounds[1], reach, foot + half
    return _captioned((ribbon, *ring.graphics), name, (left, top), bounds)


def _with_straight_name(ring: _Ringed, words: Sketch, colour: str) -> Captioned:
    left, top, right, bottom = ring.bounds
    width = words.width + 0.9 * EM
    height = max(words.height + 0.45 * EM, _RIBBON * EM)
    start = bottom - _RING * EM
    ribbon = Shape(rectangle(-width / 2, start, width, height, 0.45 * EM), colour)
    bounds = min(left, -width / 2), top, max(right, width / 2), start + height
    corner = -words.width / 2, start + (height - words.height) / 2
    return _captioned((*ring.graphics, ribbon), words, corner, bounds)


def _captioned(
    graphics: tuple[Graphic, ...], name: Sketch, corner: Point, bounds: tuple[float, ...]
) -> Captioned:
    picture, width, height = _boxed(graphics, bounds)
    placed = Placed(name, at(corner[0] - bounds[0], corner[1] - bounds[1]))
    return Captioned((*picture, placed), width, height)


def _boxed(
    graphics: tuple[Graphic, ...], bounds: tuple[float, ...]
) -> tuple[tuple[Graphic, ...], float, float]:
    left, top, right, bottom = bounds
    return (Group(graphics, at(-left, -top)),), right - left, bottom - top


# Bold colours for any number of rings, each as unlike the earlier ones as it can be.

_FIRST = (
    *("#e3262d", "#1663d6", "#ffc20e", "#1d9e45", "#8e35c9", "#ff7a12"),
    *("#00b3c7", "#f5479f", "#8ccb1e", "#1b2a72", "#8a4a1c", "#00796b"),
)
_MOST = 200


def ring_colour(number: int) -> str:
    """
    >>> len({ring_colour(number) for number in range(133)})
    133
    """
    return _FIRST[number] if number < len(_FIRST) else _colours()[number % _MOST]


@cache
def _colours() -> list[str]:
    # Paler colours fade into the card, and more vivid ones are beyond a printer's inks.
    shades = product(range(0, 360, 8), (0.27, 0.36, 0.45, 0.55, 0.66), (0.5, 0.72))
    offered = [from_hls(hue / 360, light, vivid) for hue, light, vivid in shades]
    places = {colour: _place(colour) for colour in (*_FIRST, *offered)}
    apart = dict.fromkeys(offered, math.inf)
    chosen: list[str] = []
    while len(chosen) < _MOST:
        is_given = len(chosen) < len(_FIRST)
        chosen.append(_FIRST[len(chosen)] if is_given else max(apart, key=apart.__getitem__))
        latest = places[chosen[-1]]
        apart = {
            colour: min(far, math.dist(places[colour], latest)) for colour, far in apart.items()
        }
    return chosen


def _place(colour: str) -> tuple[int, int, int]:
    """Lightness and two opposing hues, in which distance is roughly how unlike colours look."""
    red, green, blue = channels(colour)
    return 3 * red + 6 * green + blue, 6 * (red - green), 2 * (red + green) - 4 * blue
