"""All that the packer knows of a symbol. Lengths are in radii of its enclosing circle."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from threading import Lock
from weakref import ref

import cv2
import numpy as np
from cv2.typing import MatLike

from deckmaker.drawing.geometry import Matrix, at
from deckmaker.drawing.graphics import Art, Placed, Raster, placements
from deckmaker.packing.fields import CELL, CELLS, CENTRES, Floats, length, tabulate
from deckmaker.packing.kernel import Kernel
from deckmaker.packing.outlines import trace
from deckmaker.parallel import in_parallel

PROBES = 128
"""How many outline points are kept to feel for neighbours."""

_COARSENESS = 1 / 28
"""The field is measured to the outline's corners, and to points this far apart between them."""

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
    area: float
    bulk: float
    """The area of the convex hull. To the eye, a star is as large as its points make it."""
    outline: Floats
    """The x and the y of points in order around all of the ink."""
    spacing: float
    """The most that two neighbours among those points are apart."""
    hull: Floats
    """Those of them that are corners of the convex hull."""
    probes: Floats
    """Outline points in such an order that the first few stand for it well."""
    field: Floats
    fringe: float
    """Extra millimetres to keep from the cut and from neighbours."""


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
    silhouette = _recent.get(key) or _silhouette(art, pixels)
    with _rearranging:
        _recent.pop(key, None)
        _recent[key] = silhouette
    return silhouette


def _silhouette(art: Art, pixels: int) -> Silhouette:
    outline, to_pixels = trace(art, pixels)
    pixel = np.array([1 / to_pixels.a, 1 / to_pixels.d])
    origin = np.array(to_pixels.inverse.apply((0, 0)))
    hull = cv2.convexHull(outline)[:, 0]
    x, y, radius = _enclosing_circle((hull * pixel + origin).T)

    def scaled(points: MatLike) -> Floats:
        return np.array(((points * pixel + origin - (x, y)) / radius).T, np.float32, order="C")

    spacing, pixel_area = float(length(*pixel)) / radius, float(pixel.prod()) / radius**2
    corners = cv2.approxPolyDP(outline, 1.5, closed=True)[:, 0]
    coarse = scaled(np.concatenate([corners, outline[:: math.ceil(_COARSENESS / spacing)]]))
    distance = _distance_to(coarse) * _sides(scaled(outline))
    return Silhouette(
        from_art=at(-x / radius, -y / radius, scale=1 / radius),
        area=cv2.contourArea(outline) * pixel_area,
        bulk=cv2.contourArea(hull) * pixel_area,
        outline=scaled(outline),
        spacing=spacing,
        hull=scaled(hull),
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


def _distance_to(points: Floats) -> Floats:
    """From the centre of each cell of a field to the nearest of the points."""
    kernel, distances = Kernel(), np.zeros((CELLS, CELLS), np.float32)
    table = kernel.put_floats(distances)
    kernel.call("measure_field", *map(kernel.put_floats, points), len(points.T), table)
    return kernel.floats_at(table, distances.shape)


def _sides(outline: Floats) -> Floats:
    """For the centre of each cell of a field, -1 if the outline goes round it, and otherwise 1."""
    column, row = np.ceil((outline - CENTRES[0]) / CELL).astype(int)
    # A row is inside from one crossing to the next. Points are closer than rows are.
    crosses = row != np.roll(row, 1)
    crossings = np.zeros((CELLS, CELLS), np.float32)
    np.add.at(crossings, (np.minimum(row, np.roll(row, 1))[crosses], column[crosses]), 1)
    sides: Floats = 1 - 2 * (crossings.cumsum(axis=1) % 2)
    return sides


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
