"""ProSet faces: every dot has its own place, under an arrow that shows which way is up."""

import math
from dataclasses import dataclass
from functools import lru_cache

from deckmaker.cards.shapes import CardShape, Face
from deckmaker.drawing.geometry import (
    Path,
    Point,
    arc,
    at,
    circle,
    joined,
    polar,
    polygon,
    rectangle,
)
from deckmaker.drawing.graphics import BLACK, WHITE, Graphic, Group, Shape, Sketch, centred
from deckmaker.drawing.ink import lightness
from deckmaker.games.proset import ProSet
from deckmaker.games.proset.rules import DOTS

_MARGIN = 3.2
_DOT_RADIUS = 0.43
"""A dot's radius, as a share of the distance between neighbouring places."""
_ROWS = {3: (1, 2), 4: (2, 2), 5: (2, 1, 2), 6: (2, 2, 2), 7: (2, 3, 2)}

_DARK = "#1d1d24"
_PALE = 0.52
"""A dot lighter than this takes a dark mark."""


@dataclass(frozen=True)
class Places:
    """Where the dots go on a card, in the order of `DOTS`."""

    centres: tuple[Point, ...]
    radius: float


def face(vector: int, game: ProSet, shape: CardShape) -> Face:
    """The card for a vector. An absent dot leaves a faint ring, so places are easy to compare."""
    found, hollow = places(game.dots, shape), game.ink == "outline"
    graphics: list[Graphic] = [_arrow(shape, BLACK if hollow else _DARK)]
    for bit, (x, y) in enumerate(found.centres):
        if vector >> bit & 1:
            graphics.append(centred(game.dot(bit), at(x, y), 2 * found.radius, DOTS[bit]))
        else:
            ring = circle(x, y, 0.16 * found.radius)
            graphics.append(
                Shape(ring, stroke=BLACK if hollow else "#b4b4bc", weight=0.03 * found.radius)
            )
    return tuple(graphics)


@lru_cache(maxsize=64)
def dot(bit: int, colour: str, *, hollow: bool = False) -> Sketch:
    """A coloured dot, with a mark that survives a grey photocopy and any turn."""
    mark, mark_colour = _MARKS[bit], _DARK if lightness(colour) > _PALE else WHITE
    if hollow:
        colour, mark_colour = WHITE, BLACK
    graphics: tuple[Graphic, ...] = (
        Shape(circle(0, 0, 0.97), colour, BLACK if hollow else _DARK, 0.05),
        Shape(mark, mark_colour, mark_colour, 0.08, rounded=True),
    )
    return Sketch((Group(graphics, at(1, 1)),), 2, 2)


@lru_cache(maxsize=32)
def places(dots: int, shape: CardShape) -> Places:
    """The arrangement that gives the largest dots: rows, columns or a ring."""
    rows = _in_rows(_ROWS[dots])
    columns = [(y, x) for x, y in rows]
    fitted = (_fitted(pattern, shape) for pattern in (rows, _in_a_ring(dots), columns))
    return max(fitted, key=lambda found: round(found.radius, 1))


def _in_rows(lengths: tuple[int, ...]) -> list[Point]:
    pitch = 1 if len(set(lengths)) == 1 else math.sqrt(3) / 2
    return [
        (n - (length - 1) / 2, pitch * (row - (len(lengths) - 1) / 2))
        for row, length in enumerate(lengths)
        for n in range(length)
    ]


def _in_a_ring(dots: int) -> list[Point]:
    """The ring leaves a gap at the top for the arrow; a seventh dot takes the middle."""
    around = min(dots, 6)
    radius = 0.5 / math.sin(math.pi / around)
    ring = [polar(radius, 360 * (n - 0.5) / around - 90) for n in range(around)]
    return ring + [(0, 0)] * (dots - around)


def _fitted(pattern: list[Point], shape: CardShape) -> Places:
    """The pattern at the largest spacing that clears the edge and the arrow."""
    arrow, arrow_size = _arrow_place(shape)
    drop = arrow_size if shape.is_box else 0
    edge = max(_MARGIN, (0.2 if shape.is_box else 0.13) * shape.inradius)
    spacing = shape.inradius
    while True:
        found = Places(
            tuple((spacing * x, spacing * y + drop) for x, y in pattern), _DOT_RADIUS * spacing
        )
        if all(
            shape.depth(centre) >= found.radius + edge
            and math.dist(centre, arrow) >= found.radius + 2 * arrow_size
            for centre in found.centres
        ):
            return found
        spacing *= 0.995


def _arrow_place(shape: CardShape) -> tuple[Point, float]:
    size = 0.06 * shape.inradius
    y = -shape.height / 2
    while shape.depth((0, y)) < _MARGIN + 1.3 * size:
        y += 0.1
    return (0, y), size


@lru_cache(maxsize=32)
def _arrow(shape: CardShape, colour: str) -> Shape:
    centre, size = _arrow_place(shape)
    head = polygon((0, -1), (1.5, 0.8), (0, 0.25), (-1.5, 0.8)).transformed(at(*centre, scale=size))
    return Shape(head, colour, colour, 0.2 * size, rounded=True)


# The dots' marks.


def _star(points: int, outer: float, inner: float) -> Path:
    radii = [outer, inner] * points
    return polygon(*(polar(radius, 180 * n / points - 90) for n, radius in enumerate(radii)))


def _plus(reach: float, half_width: float) -> Path:
    arm = [(half_width, -half_width), (reach, -half_width), (reach, half_width)]
    return polygon(*(at(0, 0, turn=90 * n).apply(corner) for n in range(4) for corner in arm))


def _crescent() -> Path:
    outer, inner = arc((0, 0), 0.5, 60, 300), arc((0.426, 0), 0.467, 248, 112)
    return Path((*outer.steps, *inner.steps[1:], ("Z", ()))).transformed(at(0.05, 0, turn=-30))


def _ring() -> Path:
    # The inner circle runs the other way round, which leaves a hole.
    return circle(0, 0, 0.48) + arc((0, 0), 0.3, 360, 0)


_MARKS = (
    _star(3, 0.54, 0.27),
    _plus(0.48, 0.11),
    _star(5, 0.56, 0.24),
    rectangle(-0.34, -0.34, 0.68, 0.68),
    _crescent(),
    _ring(),
    joined(rectangle(-0.4, y, 0.8, 0.1) for y in (-0.35, -0.05, 0.25)),
)
