"""All that the packer knows of a symbol. Lengths are in radii of its enclosing circle."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from threading import Lock
from weakref import ref

import numpy as np

from deckmaker.drawing.geometry import Matrix, at
from deckmaker.drawing.graphics import Art, Placed, Raster, placements
from deckmaker.packing.fields import CENTRES, Flags, Floats, length, tabulate
from deckmaker.packing.masks import claimed_pixels, outline_of
from deckmaker.parallel import in_parallel

PROBES = 128
"""How many outline points are kept to feel for neighbours."""

COARSENESS = 1 / 32
"""The field is measured to one outline point in each square of this side."""

_RASTER_FRINGE = 0.15
"""Millimetres by which a renderer can smear the edge of a turned bitmap.

The smear is mostly to one side of the page, so that of two neighbours does not add up.
"""

_NEIGHBOURHOOD = (0.05, 0.2)
"""The distances from the outline at which neighbours usually lie."""

_MOST_KEPT = 160
"""Silhouettes take about 150 kB each. This many serve a preview of a large deck."""


@dataclass(frozen=True, eq=False)
class Silhouette:
    from_art: Matrix
    """Maps the artwork's box to these coordinates, where the enclosing circle is the unit one."""
    to_pixels: Matrix
    mask: Flags
    area: float
    outline: Floats
    """The x and the y of points one pixel apart, around all of the ink."""
    probes: Floats
    """Outline points in such an order that the first few stand for it well."""
    field: Floats
    fringe: float
    """Extra millimetres to keep from the cut and from neighbours."""

    @property
    def pixel(self) -> float:
        return 1 / self.to_pixels.a

    def covers(self, x: Floats, y: Floats) -> Flags:
        return _covers(self.mask, self.to_pixels, x, y)


_recent: dict[tuple[ref[Art], int], Silhouette] = {}
"""The least recently used comes first."""
_rearranging = Lock()


def silhouettes_of(arts: Iterable[Art], pixels: int) -> dict[Art, Silhouette]:
    """A whole deck's silhouettes, which push those of earlier decks out of memory."""
    distinct = dict.fromkeys(arts)
    with in_parallel(lambda art: silhouette_of(art, pixels), distinct) as traced:
        silhouettes = dict(zip(distinct, traced, strict=True))
    with _rearranging:
        for key in list(_recent)[: -max(_MOST_KEPT, len(silhouettes))]:
            del _recent[key]
    return silhouettes


def silhouette_of(art: Art, pixels: int) -> Silhouette:
    """Traced from a mask of that resolution."""
    key = ref(art), pixels
    silhouette = _recent.get(key) or _trace(art, pixels)
    with _rearranging:
        _recent.pop(key, None)
        _recent[key] = silhouette
    return silhouette


def _trace(art: Art, pixels: int) -> Silhouette:
    mask, art_to_pixels = claimed_pixels(art, pixels)
    corners = outline_of(mask)
    x, y, radius = _enclosing_circle(corners)
    to_pixels = at(x, y, scale=radius)
    outline = (corners - np.array([[x], [y]], np.float32)) / radius
    coarse = outline[:, _one_per_square(outline)]
    distance = _distance_to(coarse)
    distance[_covers(mask, to_pixels, CENTRES, CENTRES[:, None])] *= -1
    return Silhouette(
        from_art=at(-x / radius, -y / radius, scale=1 / radius) @ art_to_pixels,
        to_pixels=to_pixels,
        mask=mask,
        area=int(mask.sum()) / (radius * radius),
        outline=outline,
        probes=_choose_probes(coarse, distance),
        field=tabulate(distance),
        fringe=_RASTER_FRINGE if _has_bitmap(art) else 0,
    )


def _has_bitmap(art: Art) -> bool:
    return any(isinstance(part.art, Raster) for part in placements([Placed(art, at(0, 0))]))


def _enclosing_circle(points: Floats) -> tuple[float, float, float]:
    """Close in on the centre with ever finer grids. The radius always encloses every point."""
    xs, ys = points
    x, y = (points.min(axis=1) + points.max(axis=1)) / 2
    offsets = np.arange(-3, 4, dtype=np.float32) * np.ptp(points, axis=1).max() / 12
    for _ in range(8):
        across, down = np.square(xs - x - offsets[:, None]), np.square(ys - y - offsets[:, None])
        farthest = (across + down[:, None]).max(axis=-1)
        row, column = np.unravel_index(farthest.argmin(), farthest.shape)
        x, y, offsets = x + offsets[column], y + offsets[row], offsets / 2
    return float(x), float(y), math.sqrt(farthest.min())


def _one_per_square(points: Floats) -> Flags:
    column, row = ((points + 1) / COARSENESS).astype(int)
    kept = np.zeros(len(row), bool)
    kept[np.unique(row * (column.max() + 1) + column, return_index=True)[1]] = True
    return kept


def _distance_to(points: Floats) -> Floats:
    """From the centre of each cell of a field to the nearest of the points."""
    across, down = np.square(points[:, :, None] - CENTRES)
    return np.sqrt([(across + row[:, None]).min(axis=0) for row in down.T])


def _covers(mask: Flags, to_pixels: Matrix, x: Floats, y: Floats) -> Flags:
    height, width = mask.shape
    columns = (x * to_pixels.a + to_pixels.e).clip(0, width - 1).astype(int)
    rows = (y * to_pixels.d + to_pixels.f).clip(0, height - 1).astype(int)
    covered: Flags = mask[rows, columns]
    return covered


def _choose_probes(points: Floats, distance: Floats) -> Floats:
    """Keep adding the point nearest to the spot whose distance the probes overestimate most.

    This finds tips and corners first, and spends nothing on crevices that no neighbour can enter.
    """
    near, far = _NEIGHBOURHOOD
    rows, columns = np.nonzero((near < distance) & (distance < far))
    rows, columns = rows[::2], columns[::2]  # Every other cell is plenty.
    apart = length(points[0, :, None] - CENTRES[columns], points[1, :, None] - CENTRES[rows])
    excess, nearest = apart - apart.min(axis=0), apart.argmin(axis=0)
    chosen = [length(*points).argmax()]
    overestimate = excess[chosen[0]]
    while len(chosen) < PROBES:
        chosen.append(nearest[overestimate.argmax()])
        overestimate = np.minimum(overestimate, excess[chosen[-1]])
    return points[:, chosen]
