"""How large a symbol is on each rung: pictures go by their bulk, and words by their type."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from deckmaker.packing.fields import Floats, portable
from deckmaker.packing.silhouette import Silhouette

_ROOM_TAKEN = (0.36, 1.15, 0.11)
"""The card that a symbol uses up: shares of its area and of its hull, and a fixed part.

They were fitted to packed cards of eight, whose coverage they foretell to about 1.4 points.
"""

_FULL_ENOUGH = 0.52
"""On a card that promises less coverage, thin symbols give way to solid ones."""

_LEAST_GAIN = 0.002
"""In coverage, for which two symbols change rungs."""

_THINNEST = 0.2
"""A symbol that fills less of its circle is sized as if it filled this, or sticks would rule."""

_TYPE_PER_SIZE = (0.75, 1.0)
"""The em of a long phrase, and of a lone digit, beside a picture of size 1."""

_MOST_CLIMB = 0.7
"""The share of the ladder that short words climb. Long ones climb less, and leave more room."""

_SHORT_WORD = 1.2
"""The size, in ems, of a word of about four letters."""


class Sizing(NamedTuple):
    """Each part is indexed like the silhouettes that it describes."""

    radius: Floats
    """Of the enclosing circle, on the lowest rung at scale 1."""
    climb: Floats
    """The share of each step up the ladder that the symbol takes."""
    em: Floats
    """The size of a word's type at radius 1, if it is to be limited, and otherwise 0."""


def sizing(silhouettes: Sequence[Silhouette], ems: Sequence[float], evenness: float = 0) -> Sizing:
    """`ems` are in the artwork's units, and 0 for pictures. At evenness 1 all circles are equal.

    Size is the geometric mean of two radii: the enclosing circle's and that of a disc as large as
    the hull. By the first alone thin things would look lost, and by the second take over.
    """
    areas = np.array([silhouette.bulk for silhouette in silhouettes], np.float32)
    radius = 1 / np.sqrt(np.sqrt(np.maximum(areas / math.pi, _THINNEST)))
    em = np.array([s.from_art.a * em for s, em in zip(silhouettes, ems, strict=True)], np.float32)
    climb, words = np.ones_like(radius), em > 0
    shortness = _SHORT_WORD * em[words] * radius[words]
    radius[words] = (_TYPE_PER_SIZE[0] * shortness).clip(*_TYPE_PER_SIZE) / em[words]
    climb[words] = _MOST_CLIMB * shortness.clip(max=1)
    if not evenness:
        return Sizing(radius, climb, em)
    radius = portable(np.exp, (1 - evenness) * portable(np.log, radius))
    return Sizing(radius, (1 - evenness) * climb, np.zeros_like(em))


def expected_coverage(silhouettes: Sequence[Silhouette], size_ratio: float) -> float:
    """The share of a card that these would cover as pictures, on the rungs in this order."""
    ink = room = 0.0
    for rung, symbol in enumerate(silhouettes):
        # Rounded, so that no system's last digit can tip a choice.
        growth = round(size_ratio ** (2 * rung / max(len(silhouettes) - 1, 1)), 6)
        square = growth / math.sqrt(max(symbol.bulk / math.pi, _THINNEST))
        of_area, of_hull, fixed = _ROOM_TAKEN
        ink += square * symbol.ink
        room += square * (of_area * symbol.area + of_hull * symbol.bulk + fixed)
    return ink / room


def rung_order(silhouettes: Sequence[Silhouette], size_ratio: float) -> list[int]:
    """The position of the symbol for each rung: as they are given, unless the card would be bare.

    No search can fill a card whose largest symbols are all thin. Neighbours on the ladder then
    change places, the most helpful first, and no more times than there are symbols.
    """

    def coverage(order: Sequence[int]) -> float:
        return expected_coverage([silhouettes[n] for n in order], size_ratio)

    order = list(range(len(silhouettes)))
    for _ in silhouettes:
        if (now := coverage(order)) >= _FULL_ENOUGH:
            break
        swaps = (
            [*order[:n], order[n + 1], order[n], *order[n + 2 :]] for n in range(len(order) - 1)
        )
        if coverage(best := max(swaps, key=coverage, default=order)) < now + _LEAST_GAIN:
            break
        order = best
    return order
