"""How large a symbol is on each rung: pictures go by their bulk, and words by their type."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from deckmaker.packing.fields import Floats, portable
from deckmaker.packing.silhouette import Silhouette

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
