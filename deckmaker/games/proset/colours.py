"""The dots' colours: the usual ones, and what to say about a user's own."""

import math
from collections.abc import Sequence
from itertools import combinations

from deckmaker.errors import mention
from deckmaker.games.proset.rules import DOTS
from deckmaker.options.colours import Colour

USUAL_COLOURS = ("#d55e00", "#e69f00", "#f0e442", "#009e73", "#0072b2", "#cc79a7", "#1d1d24")
"""Okabe and Ito's, which stay apart under the common kinds of colour blindness."""

_MARKS = ("triangle", "plus", "star", "square", "moon", "ring", "stripes")
_LEAST_DIFFERENCE = 25
"""In CIELAB. The closest two of the usual colours are 33 apart."""


def dot_names(colours: Sequence[str]) -> tuple[str, ...]:
    """What to call each dot: by its colour if all have names of their own, or else by its mark.

    >>> dot_names(["teal", "gold", "navy"]), dot_names(["teal", "gold", "#102030"])
    (('teal', 'gold', 'navy'), ('triangle', 'plus', 'star'))
    """
    if not colours:
        return DOTS
    are_names = all(map(str.isalpha, colours)) and len(set(colours)) == len(colours)
    return tuple(colours) if are_names else _MARKS[: len(colours)]


def confusions(colours: Sequence[str]) -> list[str]:
    """A warning for every two colours that look alike."""
    return [
        f"{mention('colours')}: {first} and {second} are hard to tell apart, so players must go "
        "by the dots' marks. Make one lighter or darker."
        for first, second in combinations(colours, 2)
        if math.dist(_cielab(first), _cielab(second)) < _LEAST_DIFFERENCE
    ]


def _cielab(colour: str) -> tuple[float, float, float]:
    from PIL import Image

    swatch = Image.new("RGB", (1, 1), Colour().read(colour)).convert("LAB")
    light, red, yellow = (band.tobytes()[0] for band in swatch.split())
    return light / 2.55, red - 128, yellow - 128
