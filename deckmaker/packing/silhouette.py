"""All that the packer knows of a symbol. Lengths are in radii of its enclosing circle."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from threading import Lock
from weakref import ref

import cv2
import numpy as np
from cv2.typing import MatLike

from deckmaker.drawing.geometry import Matrix, at
from deckmaker.drawing.graphics import (
    Art,
    Placed,
    Raster,
    Sketch,
    cached_with_art,
    placements,
)
from deckmaker.drawing.pixels import without_photos
from deckmaker.packing.fields import Floats, length
from deckmaker.packing.outlines import trace
from deckmaker.parallel import in_parallel

STRETCH = 28
"""Outlines are compared in stretches of this many points, most of which are plainly far apart."""

_COARSENESS = 1 / 28
"""The field is measured to the outline's corners, and to points this far apart between them."""

_RASTER_FRINGE = 0.15
"""Millimetres by which a renderer can smear the edge of a turned bitmap.

The smear is mostly to one side of the page, so that of two neighbours does not add up.
"""

_MOST_KEPT = 160
"""Silhouettes take about 150 kB each. This many serve a preview of a large deck."""


@dataclass(frozen=True, eq=False)
class Silhouette:
    from_art: Matrix
    """Maps the artwork's box to these coordinates, where the enclosing circle is the unit one."""
    ink: float
    """The part of its `area` that is artwork, and neither a web nor an open outline's inside."""
    area: float
    bulk: float
    """The area of the convex hull. To the eye, a star is as large as its points make it."""
    outline: Floats
    """The x and the y of points in order around all of the ink."""
    coarse: Floats
    """Those of them that its field is measured to."""
    spacing: float
    """The most that two neighbours among those points are apart."""
    hull: Floats
    """Those of them that are corners of the convex hull."""
    fringe: float
    """Extra millimetres to keep from the cut and from neighbours."""

    @cached_property
    def stretches(self) -> Floats:
        """The outline's x and y, in columns of `STRETCH` points. The last one wraps round."""
        points = np.pad(self.outline, [(0, 0), (0, -len(self.outline.T) % STRETCH)], "wrap")
        return np.ascontiguousarray(points.reshape(2, -1, STRETCH).swapaxes(1, 2))


_recent: dict[tuple[ref[Art], int, bool], Silhouette] = {}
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
    frame, has_bitmap = _frame_of(art)
    key = ref(frame or art), pixels, has_bitmap
    silhouette = _recent.get(key) or _silhouette(frame or art, pixels, has_bitmap)
    with _rearranging:
        _recent.pop(key, None)
        _recent[key] = silhouette
    return silhouette


def _silhouette(art: Art, pixels: int, has_bitmap: bool) -> Silhouette:
    outline, to_pixels, ink = trace(art, pixels)
    pixel = np.array([1 / to_pixels.a, 1 / to_pixels.d])
    origin = np.array(to_pixels.inverse.apply((0, 0)))
    hull = cv2.convexHull(outline)[:, 0]
    x, y, radius = _enclosing_circle((hull * pixel + origin).T)

    def scaled(points: MatLike) -> Floats:
        return np.array(((points * pixel + origin - (x, y)) / radius).T, np.float32, order="C")

    spacing, pixel_area = float(length(*pixel)) / radius, float(pixel.prod()) / radius**2
    corners = cv2.approxPolyDP(outline, 1.5, closed=True)[:, 0]
    coarse = scaled(np.concatenate([corners, outline[:: math.ceil(_COARSENESS / spacing)]]))
    return Silhouette(
        from_art=at(-x / radius, -y / radius, scale=1 / radius),
        ink=ink * pixel_area,
        area=cv2.contourArea(outline) * pixel_area,
        bulk=cv2.contourArea(hull) * pixel_area,
        outline=scaled(outline),
        spacing=spacing,
        hull=scaled(hull),
        coarse=coarse,
        fringe=_RASTER_FRINGE if has_bitmap else 0,
    )


@cached_with_art
def _frame_of(art: Art) -> tuple[Sketch | None, bool]:
    """A photo's frame, which other photos and inks may share, and whether there is a bitmap."""
    has_bitmap = any(isinstance(part.art, Raster) for part in placements([Placed(art)]))
    frame = without_photos(art) if has_bitmap and isinstance(art, Sketch) else None
    return frame if frame != art else None, has_bitmap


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
