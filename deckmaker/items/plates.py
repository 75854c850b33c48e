"""Plates: the rounded ground under a word or a formula, which sets it off from its neighbours."""

from collections.abc import Sequence

from deckmaker.drawing.geometry import at, rectangle
from deckmaker.drawing.graphics import BLACK, WHITE, Graphic, Group, Shape, Sketch

EM = 100
"""Artwork units to the em: files keep three decimals, which is too coarse for ems."""

# In ems.
_SIDE_ROOM, _HEAD_ROOM = 0.26, 0.19
_CORNER = 0.36
_PEN = 0.035

_TINT = 0.11
"""How much of its type's colour a plate has."""


class Plated(Sketch):
    """Type of `EM` units on a plate that fills the box."""

    @property
    def plate(self) -> Sketch:
        """The same silhouette, much quicker to trace."""
        return Sketch(self.graphics[:1], self.width, self.height)

    @property
    def type_bounds(self) -> tuple[float, float, float, float]:
        left, top = EM * _SIDE_ROOM, EM * _HEAD_ROOM
        return left, top, self.width - left, self.height - top


def plated(
    graphics: Sequence[Graphic], width: float, height: float, colour: str, underline: bool = False
) -> Plated:
    """Type, whose ink fills a box of that many ems from the origin, on a plate of its own.

    Black type gets an outline, and any other a tint of its colour.
    """
    if underline:
        graphics = (*graphics, Shape(rectangle(0, height + 0.07, width, 0.09, 0.045), colour))
        height += 0.16
    width, height, pen = EM * (width + 2 * _SIDE_ROOM), EM * (height + 2 * _HEAD_ROOM), EM * _PEN
    corner = min(EM * _CORNER, 0.45 * min(width, height))
    edge = rectangle(pen / 2, pen / 2, width - pen, height - pen, corner)
    plate = Shape(edge, WHITE, BLACK, pen) if colour == BLACK else Shape(edge, _tint(colour))
    block = Group(tuple(graphics), at(EM * _SIDE_ROOM, EM * _HEAD_ROOM, scale=EM))
    return Plated((plate, block), width, height)


def _tint(colour: str) -> str:
    return "#" + bytes(round(255 - _TINT * (255 - c)) for c in bytes.fromhex(colour[1:])).hex()
