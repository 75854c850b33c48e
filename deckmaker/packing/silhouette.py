"""All that the packer knows of a symbol. Lengths are in radii of its enclosing circle."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from threading import Lock
from typing import NamedTuple
from weakref import ref

import cv2
import numpy as np
from cv2.typing import MatLike
from PIL import Image

from deckmaker.drawing.geometry import Matrix, at, rectangle
from deckmaker.drawing.graphics import (
    BLACK,
    Art,
    Graphic,
    Group,
    Placed,
    Raster,
    Shape,
    Sketch,
    placements,
)
from deckmaker.drawing.pdf_shapes import coverage
from deckmaker.drawing.pixels import alpha_of
from deckmaker.packing.fields import CELL, CELLS, CENTRES, Flags, Floats, length, portable, tabulate
from deckmaker.packing.kernel import Kernel
from deckmaker.parallel import in_parallel

# Artwork becomes an outline: one closed line around all that a symbol claims for itself.

_MOST_PIXELS = 1024
"""A pixel is then under 0.1 mm on the largest symbol of a usual card."""

_LEAST_FOR_BITMAPS = 512
"""Their masks cost little, and in a coarser one a faint hairline would fade away."""

_FAINTEST_INK = 8
"""Alpha below this, 3%, does not show in print."""

_ZOOM_BELOW = 0.7
"""Ink that spans less than this share of its box is rendered again, without the border."""

_LEAST_SOLID = 0.3
"""Ink that fills less of its convex hull is line work: an open outline, or spikes."""

_SMALL_NEIGHBOUR = 0.33
"""A disc that stands for the smallest neighbour, as a share of the symbol's enclosing circle."""

_Window = tuple[float, float, float, float]
"""Left, top, right and bottom, in the artwork's units."""


def trace(art: Art, pixels: int) -> tuple[MatLike, Matrix]:
    """The outline as a row of x and y for each pixel corner on it, and the map from the art's box.

    It runs in order, straight or diagonally from each corner to the next.
    """
    if isinstance(art, Sketch) and (frame := _without_photos(art)) != art:
        return _trace_frame(frame, pixels)
    return _trace(art, max(pixels, _LEAST_FOR_BITMAPS) if isinstance(art, Raster) else pixels)


@lru_cache(maxsize=8)
def _trace_frame(frame: Sketch, pixels: int) -> tuple[MatLike, Matrix]:
    """Photos of one size in one kind of frame all claim the same."""
    return _trace(frame, pixels)


def _trace(art: Art, pixels: int) -> tuple[MatLike, Matrix]:
    ink, to_pixels = _ink(art, (0, 0, art.width, art.height), pixels)
    left, right = _extent(ink.max(axis=0), art.width)
    top, bottom = _extent(ink.max(axis=1), art.height)
    if max(right - left, bottom - top) < _ZOOM_BELOW * max(art.width, art.height):
        ink, to_pixels = _ink(art, (left, top, right, bottom), pixels)
    ink = np.pad(ink, 1)
    corners = ink[:-1, :-1] | ink[:-1, 1:] | ink[1:, :-1] | ink[1:, 1:]
    return _around(corners.view(np.uint8)), to_pixels


def _extent(inked: Flags, side: float) -> tuple[float, float]:
    """Where ink begins and ends along one side of the box, with two pixels to spare."""
    first, last = np.flatnonzero(inked)[[0, -1]].tolist()
    return max(0, (first - 2) / len(inked)) * side, min(1, (last + 3) / len(inked)) * side


def _ink(art: Art, window: _Window, pixels: int) -> tuple[Flags, Matrix]:
    left, top, right, bottom = window
    width, height = right - left, bottom - top
    # A strip gets as many pixels in all as a square does.
    elongation = max(width, height) / min(width, height)
    longer_side = min(round(pixels * math.sqrt(elongation)), _MOST_PIXELS)
    if isinstance(art, Raster):
        alpha = _resampled_alpha(art, window, longer_side)
    else:
        alpha = _rendered_alpha(art, window, longer_side)
    ink = np.asarray(alpha) >= _FAINTEST_INK
    to_pixels = Matrix(a=alpha.width / width, d=alpha.height / height) @ at(-left, -top)
    # Artwork that shows nothing keeps its whole box.
    return ink if ink.any() else ~ink, to_pixels


def _resampled_alpha(art: Raster, window: _Window, longer_side: int) -> Image.Image:
    """Several times faster than rendering, and no thin line slips between the samples."""
    left, top, right, bottom = window
    scale = longer_side / max(right - left, bottom - top)
    size = math.ceil(scale * (right - left)), math.ceil(scale * (bottom - top))
    return alpha_of(art).resize(size, Image.Resampling.BILINEAR, window)


def _rendered_alpha(art: Art, window: _Window, longer_side: int) -> Image.Image:
    left, top, right, bottom = window
    if window != (0, 0, art.width, art.height):
        art = Sketch((Placed(art, at(-left, -top)),), right - left, bottom - top)
    alpha = coverage(art, longer_side)
    # The renderer drops slivers under a quarter of a pixel wide, so fine work gets a closer look.
    if _has_hairlines(alpha):
        alpha = coverage(art, _MOST_PIXELS)
    return alpha


def _without_photos(sketch: Sketch) -> Sketch:
    """A JPEG fills its rectangle, which is far quicker to draw than its pixels."""

    def plain(graphic: Graphic) -> Graphic:
        match graphic:
            case Placed(Raster(kind="jpeg") as photo, matrix):
                return Shape(rectangle(0, 0, photo.width, photo.height).transformed(matrix), BLACK)
            case Placed(Sketch() as inner):
                return replace(graphic, art=_without_photos(inner))
            case Group():
                return replace(graphic, graphics=tuple(map(plain, graphic.graphics)))
        return graphic

    return replace(sketch, graphics=tuple(map(plain, sketch.graphics)))


def _has_hairlines(alpha: Image.Image) -> bool:
    """Whether there is faint ink more than two pixels from any that is firm."""
    values = np.asarray(alpha)
    near_firm = np.pad(values >= 128, 2)
    for _ in range(2):
        near_firm = near_firm[:-2] | near_firm[1:-1] | near_firm[2:]
        near_firm = near_firm[:, :-2] | near_firm[:, 1:-1] | near_firm[:, 2:]
    return bool(np.any((values >= _FAINTEST_INK) & ~near_firm))


def _around(mask: MatLike) -> MatLike:
    """Wraps up loose parts and open outlines, so that nothing nests among them."""
    parts = _outer_edges(mask)
    hull = cv2.convexHull(np.concatenate(parts))
    # No two pixels are exactly this far apart, so rounding decides nothing.
    disc = round(_SMALL_NEIGHBOUR * cv2.minEnclosingCircle(hull)[1]) + 0.25
    if len(parts) > 1:
        parts = _outer_edges(_webbed(mask, disc))
    if len(parts) == 1 and not _is_open(parts[0], hull, mask, disc):
        return parts[0]
    return _outer_edges(cv2.fillPoly(mask.copy(), [hull], 1))[0]


def _outer_edges(mask: MatLike) -> list[MatLike]:
    edges, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    return [edge[:, 0] for edge in edges]


def _webbed(mask: MatLike, disc: float) -> MatLike:
    """With every place filled that a disc of this radius cannot cover without touching ink."""
    border = math.ceil(disc) + 1
    too_near = _depth(np.pad(mask, border) == 0) < disc
    webbed: MatLike = np.maximum(mask, (_depth(too_near) > disc)[border:-border, border:-border])
    return webbed


def _is_open(edge: MatLike, hull: MatLike, mask: MatLike, disc: float) -> bool:
    if cv2.contourArea(edge) >= _LEAST_SOLID * cv2.contourArea(hull):
        return False
    hollows = cv2.fillPoly(cv2.fillPoly(np.zeros_like(mask), [hull], 1), [edge], 0)
    return bool(_depth(np.pad(hollows, 1) > 0).max() > disc)


def _depth(region: Flags) -> MatLike:
    """How far each pixel is from the nearest one outside the region."""
    return cv2.distanceTransform(region.view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)


# All that the packer knows of a symbol. Lengths are in radii of its enclosing circle.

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


# How large a symbol is on each rung: pictures go by their bulk, and words by their type.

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
