"""Bold colours for any number of rings, each as unlike the earlier ones as it can be."""

import math
from functools import cache
from itertools import product

from deckmaker.drawing.colours import channels, from_hls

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
