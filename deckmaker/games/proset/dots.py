"""The seven dots: a colour each, and a mark that survives a grey photocopy and any turn."""

from functools import lru_cache

from deckmaker.drawing.geometry import Path, arc, at, circle, joined, polar, polygon, rectangle
from deckmaker.drawing.graphics import BLACK, WHITE, Graphic, Group, Shape, Sketch
from deckmaker.drawing.ink import lightness

_DARK = "#1d1d24"
_PALE = 0.52
"""A dot lighter than this takes a dark mark."""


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


@lru_cache(maxsize=64)
def dot(bit: int, colour: str, *, hollow: bool = False) -> Sketch:
    mark, mark_colour = _MARKS[bit], _DARK if lightness(colour) > _PALE else WHITE
    if hollow:
        colour, mark_colour = WHITE, BLACK
    graphics: tuple[Graphic, ...] = (
        Shape(circle(0, 0, 0.97), colour, BLACK if hollow else _DARK, 0.05),
        Shape(mark, mark_colour, mark_colour, 0.08, rounded=True),
    )
    return Sketch((Group(graphics, at(1, 1)),), 2, 2)
