"""Plates: the rounded ground under a word or a formula, which sets it off from its neighbours."""

import math
from collections.abc import Sequence
from functools import lru_cache

from deckmaker.drawing.colours import mixed
from deckmaker.drawing.geometry import Bounds, at, rectangle
from deckmaker.drawing.graphics import BLACK, WHITE, Graphic, Group, Shape, Sketch

EM = 100
"""Artwork units to the em: files keep three decimals, which is too coarse for ems."""

# In ems.
_SIDE_ROOM, _HEAD_ROOM = 0.23, 0.16
_CORNER = 0.36
_PEN = 0.035
_STEP = 0.125
"""Plates come in stock sizes, so that the packer traces few of them."""

_TINT = 0.11
"""How much of its type's colour a plate has."""


class Plated(Sketch):
    """Type of `EM` units on a plate that fills the box."""

    @property
    def plate(self) -> Sketch:
        """The same silhouette, much quicker to trace."""
        return _blank(self.width, self.height, BLACK)

    @property
    def bare(self) -> Sketch:
        """The type without its plate."""
        return Sketch(self.graphics[-1:], self.width, self.height)

    @property
    def type_bounds(self) -> Bounds:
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
    blank = _blank(_stock(width + 2 * _SIDE_ROOM), _stock(height + 2 * _HEAD_ROOM), colour)
    centred = at((blank.width - EM * width) / 2, (blank.height - EM * height) / 2, scale=EM)
    return Plated((*blank.graphics, Group(tuple(graphics), centred)), blank.width, blank.height)


def _stock(ems: float) -> float:
    return EM * _STEP * math.ceil(ems / _STEP)


@lru_cache(maxsize=512)
def _blank(width: float, height: float, colour: str) -> Sketch:
    pen, corner = EM * _PEN, min(EM * _CORNER, 0.45 * min(width, height))
    edge = rectangle(pen / 2, pen / 2, width - pen, height - pen, corner)
    tint = mixed(WHITE, colour, _TINT)
    plate = Shape(edge, WHITE, BLACK, pen) if colour == BLACK else Shape(edge, tint)
    return Sketch((plate,), width, height)
