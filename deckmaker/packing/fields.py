"""Distance fields: tables that say, in one look-up, how far a point is from a shape.

A field covers a square around a shape of radius 1. Each cell holds the plane that touches the
signed distance at the cell's centre, so a coarse table gives both a fine distance and the
direction in which it grows. Beyond the table, the plane of the nearest cell carries on.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]

CELLS = 80
"""Cells along each side. One is half a millimetre wide on a symbol of middling size."""

SPAN = 1.4
"""Half the side of the square: room for the usual gap around the smallest symbol."""

CELL = 2 * SPAN / CELLS
CENTRES = ((np.arange(CELLS) + 0.5) * CELL - SPAN).astype(np.float32)


def tabulate(distance: Floats) -> Floats:
    """The field for distances sampled at `CENTRES`, row after row.

    A cell is (slope in x, slope in y, the plane's height at the origin, distance at its centre).
    The kernel loads all four at once, and uses the first three.
    """
    slope_y, slope_x = np.gradient(distance, CELL)
    height = distance - slope_x * CENTRES - slope_y * CENTRES[:, None]
    cells = np.stack([slope_x, slope_y, height, distance], axis=-1)
    return cells.reshape(-1, 4).astype(np.float32)


def length(x: Floats, y: Floats) -> Floats:
    """Like hypot, but faster, and rounded alike by every processor."""
    return np.sqrt(x * x + y * y)


def portable(function: np.ufunc, values: Floats) -> Floats:
    """A function such as sin or exp, without the last digits on which processors disagree.

    The search is chaotic, so one different bit would give a different card.
    """
    result: Floats = function(values, dtype=np.float64).astype(np.float32)
    return result
