"""Artwork becomes a mask: the pixels that a symbol claims for itself."""

import io
import math
from dataclasses import replace
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw

from deckmaker.drawing.geometry import Matrix, Point, at, rectangle
from deckmaker.drawing.graphics import BLACK, Art, Graphic, Group, Placed, Raster, Shape, Sketch
from deckmaker.drawing.pixels import rasterise
from deckmaker.packing.fields import Flags, Floats, Indices

_MOST_PIXELS = 1024
"""A pixel is then under 0.1 mm on the largest symbol of a usual card."""

_FAINTEST_INK = 8
"""Alpha below this, 3%, does not show in print."""

_ZOOM_BELOW = 0.7
"""Ink that spans less than this share of its box is rendered again, without the border."""


_LEAST_SOLID = 0.3
"""Ink that fills less of its convex hull is an open outline, with space for a symbol inside."""

_Window = tuple[float, float, float, float]
"""Left, top, right and bottom, in the artwork's units."""


def claimed_pixels(art: Art, pixels: int) -> tuple[Flags, Matrix]:
    """The mask, in one piece without holes, and the map from the art's box to its pixels."""
    if isinstance(art, Sketch) and (frame := _without_photos(art)) != art:
        return _claimed_by_frame(frame, pixels)
    return _claimed(art, pixels)


@lru_cache(maxsize=8)
def _claimed_by_frame(frame: Sketch, pixels: int) -> tuple[Flags, Matrix]:
    """Photos of one size in one kind of frame all claim the same."""
    return _claimed(frame, pixels)


def _claimed(art: Art, pixels: int) -> tuple[Flags, Matrix]:
    ink, to_pixels = _ink(art, (0, 0, art.width, art.height), pixels)
    left, right = _extent(ink.max(axis=0), art.width)
    top, bottom = _extent(ink.max(axis=1), art.height)
    if max(right - left, bottom - top) < _ZOOM_BELOW * max(art.width, art.height):
        ink, to_pixels = _ink(art, (left, top, right, bottom), pixels)
    return _solid(np.pad(ink, 1)), at(1, 1) @ to_pixels


def outline_of(mask: Flags) -> Floats:
    """The x and the y of every pixel corner on the mask's edge, those that stick out first."""
    inked = mask[:-1, :-1].astype(np.uint8) + mask[:-1, 1:] + mask[1:, :-1] + mask[1:, 1:]
    rows, columns = np.nonzero((inked > 0) & (inked < 4))
    order = inked[rows, columns].argsort(kind="stable")
    return np.array([columns[order], rows[order]], np.float32) + 1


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
    alpha = Image.open(io.BytesIO(art.data)).convert("RGBA").getchannel("A")
    return alpha.resize(size, Image.Resampling.BILINEAR, window)


def _rendered_alpha(art: Art, window: _Window, longer_side: int) -> Image.Image:
    left, top, right, bottom = window
    if window != (0, 0, art.width, art.height):
        art = Sketch((Placed(art, at(-left, -top)),), right - left, bottom - top)
    alpha = rasterise(art, longer_side).getchannel("A")
    # The renderer drops slivers under a quarter of a pixel wide, so fine work gets a closer look.
    if _has_hairlines(alpha):
        alpha = rasterise(art, _MOST_PIXELS).getchannel("A")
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


def _solid(ink: Flags) -> Flags:
    """Fill holes, and wrap up loose parts such as letters, so that nothing nests among them."""
    filled = ~_first_region(~ink)
    canvas = Image.fromarray(filled)
    ImageDraw.Draw(canvas).polygon(_convex_hull(filled), fill=1)
    wrapped = np.asarray(canvas)
    is_solid = np.count_nonzero(filled) >= _LEAST_SOLID * np.count_nonzero(wrapped)
    if is_solid and np.array_equal(_first_region(filled), filled):
        return filled
    return ~_first_region(~wrapped)


def _first_region(mask: Flags) -> Flags:
    """Flood from the mask's first pixel, along whole runs of rows and of columns in turn."""
    runs = _numbered_runs(mask), _numbered_runs(mask.T).T
    region = np.zeros_like(mask)
    region.flat[mask.argmax()] = True
    while True:
        before = np.count_nonzero(region)
        for run in runs:
            reached = np.zeros(run.max() + 1, bool)
            reached[run[region]] = True
            region = reached.take(run)
        if np.count_nonzero(region) == before:
            return region


def _numbered_runs(mask: Flags) -> Indices:
    """Each unbroken run within a row gets its own number. Pixels off the mask get 0."""
    starts = np.diff(mask, prepend=False) & mask
    numbers: Indices = starts.cumsum().reshape(mask.shape) * mask
    return numbers


def _convex_hull(mask: Flags) -> list[Point]:
    """Andrew's monotone chain: down the rows' right ends, then up their left ends."""
    rows = np.flatnonzero(mask.any(axis=1))
    lefts = mask[rows].argmax(axis=1)
    rights = mask.shape[1] - 1 - mask[rows, ::-1].argmax(axis=1)
    down, up = np.column_stack([rights, rows]), np.column_stack([lefts, rows])[::-1]
    return _convex_chain(down.tolist()) + _convex_chain(up.tolist())


def _convex_chain(points: list[Point]) -> list[Point]:
    chain: list[Point] = []
    for x, y in points:
        while len(chain) > 1:
            (x0, y0), (x1, y1) = chain[-2:]
            if (x1 - x0) * (y - y1) > (y1 - y0) * (x - x1):
                break
            chain.pop()
        chain.append((x, y))
    return chain
