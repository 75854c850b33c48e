"""Distance fields: tables that say, in one look-up, how far a point is from a shape.

A field covers a square around a shape of radius 1. Each cell holds the plane that touches the
signed distance at the cell's centre, so a coarse table gives both a fine distance and the
direction in which it grows. Beyond the table, the plane of the nearest cell carries on.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from deckmaker.cards.shapes import CardShape
from deckmaker.messages import DeckmakerError, advice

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

    A cell is (slope in x, slope in y, the plane's height at the origin).
    """
    slope_y, slope_x = np.gradient(distance, CELL)
    height = distance - slope_x * CENTRES - slope_y * CENTRES[:, None]
    cells = np.stack([slope_x, slope_y, height], axis=-1)
    return cells.reshape(-1, 3).astype(np.float32)


def length(x: Floats, y: Floats) -> Floats:
    """Like hypot, but faster, and rounded alike by every processor."""
    return np.sqrt(x * x + y * y)


def portable(function: np.ufunc, values: Floats) -> Floats:
    """A function such as sin or exp, without the last digits on which processors disagree.

    The search is chaotic, so one different bit would give a different card.
    """
    result: Floats = function(values, dtype=np.float64).astype(np.float32)
    return result


_SPOTS, MOST_SPOTS = 400, 800
"""About how many spots sample the room: one every 3.5 mm on an 85 mm card."""

_STANDARD_AREA = 4900
"""The room on an 85 mm round card, for which the search's lengths were tuned."""

_SMALLEST_RADIUS = 0.5
"""If symbols cannot be even a millimetre wide, the card has no room."""


@dataclass(frozen=True)
class Room:
    shape: CardShape
    margin: float
    footer: float

    def depth(self, x: Floats, y: Floats) -> Floats:
        """Exactly how far inside the room points lie; negative outside."""
        inside_cut = self.shape.radius - _distance_to_polygon(self._core, x, y)
        above_footer = self._half_size[1] - self.footer - y
        depth: Floats = np.minimum(inside_cut - self.margin, above_footer)
        return depth

    @cached_property
    def radius(self) -> float:
        """The unit of the field, which reaches a little beyond the room."""
        return 1.05 * (max(self._half_size) - self.margin) / SPAN

    @cached_property
    def field(self) -> Floats:
        """The distance to the walls, which the search treats as one more neighbour."""
        x, y = np.meshgrid(CENTRES * self.radius, CENTRES * self.radius)
        return tabulate(self.depth(x, y) / self.radius)

    @cached_property
    def area(self) -> float:
        pitch = math.sqrt(math.prod(self._inner_size)) / 100
        return len(self.lattice(pitch).T) * pitch * pitch * math.sqrt(3) / 2

    @cached_property
    def unit(self) -> float:
        """What a millimetre on the standard card becomes on this one."""
        return math.sqrt(self.area / _STANDARD_AREA)

    @cached_property
    def spots(self) -> Floats:
        """The x, the y and the depth of points spread evenly over the room."""
        points = self.lattice(math.sqrt(self.area / _SPOTS * 2 / math.sqrt(3)))
        x, y = points[:, :: math.ceil(len(points.T) / MOST_SPOTS)]
        return np.array([x, y, self.depth(x, y)])

    def lattice(self, pitch: float, inset: float = 0, shift: float = 0) -> Floats:
        """The points of a honeycomb that lie `inset` inside the room, moved by `shift` rows."""
        rise = pitch * math.sqrt(3) / 2
        across, down = (math.ceil((half - self.margin) / rise) + 1 for half in self._half_size)
        row, column = np.mgrid[-down : down + 1, -across : across + 1]
        x, y = (column + row % 2 / 2) * pitch, (row + shift) * rise
        points = np.array([x.ravel(), y.ravel()], np.float32)
        return points[:, self.depth(*points) >= inset]

    @property
    def is_empty(self) -> bool:
        return min(self._inner_size) <= 0 or not self.area

    @property
    def _inner_size(self) -> tuple[float, float]:
        x, y = self._half_size
        return 2 * (x - self.margin), 2 * y - self.margin - max(self.margin, self.footer)

    @cached_property
    def _half_size(self) -> tuple[float, float]:
        # Rounded, like the core, to drop the last digits of sines, which vary between systems.
        return round(self.shape.width / 2, 9), round(self.shape.height / 2, 9)

    @cached_property
    def _core(self) -> Floats:
        return np.array(list(dict.fromkeys(self.shape.core))).round(9).astype(np.float32)


def _distance_to_polygon(corners: Floats, x: Floats, y: Floats) -> Floats:
    """The signed distance to a clockwise convex polygon, which may be just a line or a point."""
    nearest, inside = np.full_like(x, np.inf), np.ones(x.shape, bool)
    for n, (x1, y1) in enumerate(corners):
        x0, y0 = corners[n - 1]
        dx, dy, px, py = x1 - x0, y1 - y0, x - x0, y - y0
        along = ((px * dx + py * dy) / max(dx * dx + dy * dy, 1e-12)).clip(0, 1)
        nearest = np.minimum(nearest, length(px - along * dx, py - along * dy))
        inside &= dx * py > dy * px
    return np.where(inside, -nearest, nearest)


def honeycomb(room: Room, count: int, gap: float) -> tuple[Floats, float]:
    """The centres and the radius of `count` equal discs that keep the gap and the margin."""
    radius = room.shape.inradius
    while radius >= _SMALLEST_RADIUS and not room.is_empty:
        for shift in (0, 1 / 3, 1 / 2, 2 / 3):
            centres = room.lattice(2 * radius + gap, inset=radius, shift=shift)
            if centres.shape[1] >= count:
                # A hair smaller, so that rounding cannot close a gap.
                return centres[:, :count], 0.999 * radius
        radius *= 0.9
    raise DeckmakerError(
        f"A {room.shape} card has no room for {count} symbols with a gap of {gap:g} mm and a "
        f"margin of {room.margin:g} mm. "
        + advice("Use a smaller --gap or --margin, or a larger --size.")
    )
