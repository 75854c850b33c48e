"""The seven dots: a colour each, and a mark that survives a grey photocopy and any turn."""

from functools import cache

from deckmaker.drawing.geometry import Path, arc, at, circle, joined, polar, polygon, rectangle
from deckmaker.drawing.graphics import BLACK, WHITE, Graphic, Group, Shape, Sketch

_DARK = "#1d1d24"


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


# The colours are Okabe and Ito's, which stay apart under the common kinds of colour blindness.
_LOOKS: dict[str, tuple[str, str, Path]] = {
    "red": ("#d55e00", WHITE, _star(3, 0.54, 0.27)),
    "orange": ("#e69f00", _DARK, _plus(0.48, 0.11)),
    "yellow": ("#f0e442", _DARK, _star(5, 0.56, 0.24)),
    "green": ("#009e73", WHITE, rectangle(-0.34, -0.34, 0.68, 0.68)),
    "blue": ("#0072b2", WHITE, _crescent()),
    "purple": ("#cc79a7", _DARK, _ring()),
    "black": (_DARK, WHITE, joined(rectangle(-0.4, y, 0.8, 0.1) for y in (-0.35, -0.05, 0.25))),
}


@cache
def dot(name: str, *, hollow: bool = False) -> Sketch:
    colour, mark_colour, mark = _LOOKS[name]
    if hollow:
        colour, mark_colour = WHITE, BLACK
    graphics: tuple[Graphic, ...] = (
        Shape(circle(0, 0, 0.97), colour, BLACK if hollow else _DARK, 0.05),
        Shape(mark, mark_colour, mark_colour, 0.08, rounded=True),
    )
    return Sketch((Group(graphics, at(1, 1)),), 2, 2)
