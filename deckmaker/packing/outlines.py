"""Traces artwork: one closed line around all that a symbol claims for itself."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike
from PIL import Image

from deckmaker.drawing.geometry import Matrix, at
from deckmaker.drawing.graphics import (
    Art,
    Placed,
    Raster,
    Sketch,
)
from deckmaker.drawing.pdf_shapes import FAINTEST_INK, coverage
from deckmaker.drawing.pixels import alpha_of
from deckmaker.packing.fields import Flags

_MOST_PIXELS = 1024
"""A pixel is then under 0.1 mm on the largest symbol of a usual card."""

_LEAST_FOR_BITMAPS = 512
"""Their masks cost little, and in a coarser one a faint hairline would fade away."""

_ZOOM_BELOW = 0.7
"""Ink that spans less than this share of its box is rendered again, without the border."""

_LEAST_SOLID = 0.3
"""Ink that fills less of its convex hull is line work: an open outline, or spikes."""

_SMALL_NEIGHBOUR = 0.33
"""A disc that stands for the smallest neighbour, as a share of the symbol's enclosing circle."""

_Window = tuple[float, float, float, float]
"""Left, top, right and bottom, in the artwork's units."""


class Outline(NamedTuple):
    points: MatLike
    """A row of x and y for each pixel corner. They run in order, straight or diagonally."""
    from_art: Matrix
    ink: float
    """The pixels within the artwork's own outer edges, without what joins or wraps those."""


def trace(art: Art, pixels: int) -> Outline:
    pixels = max(pixels, _LEAST_FOR_BITMAPS) if isinstance(art, Raster) else pixels
    ink, to_pixels = _ink(art, (0, 0, art.width, art.height), pixels)
    left, right = _extent(ink.max(axis=0), art.width)
    top, bottom = _extent(ink.max(axis=1), art.height)
    if max(right - left, bottom - top) < _ZOOM_BELOW * max(art.width, art.height):
        ink, to_pixels = _ink(art, (left, top, right, bottom), pixels)
    ink = np.pad(ink, 1)
    corners = ink[:-1, :-1] | ink[:-1, 1:] | ink[1:, :-1] | ink[1:, 1:]
    parts = _outer_edges(mask := corners.view(np.uint8))
    return Outline(_around(mask, parts), to_pixels, sum(map(cv2.contourArea, parts)))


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
    ink = np.asarray(alpha) >= FAINTEST_INK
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


def _has_hairlines(alpha: Image.Image) -> bool:
    """Whether there is faint ink more than two pixels from any that is firm."""
    values = np.asarray(alpha)
    near_firm = np.pad(values >= 128, 2)
    for _ in range(2):
        near_firm = near_firm[:-2] | near_firm[1:-1] | near_firm[2:]
        near_firm = near_firm[:, :-2] | near_firm[:, 1:-1] | near_firm[:, 2:]
    return bool(np.any((values >= FAINTEST_INK) & ~near_firm))


def _around(mask: MatLike, parts: list[MatLike]) -> MatLike:
    """Wraps up loose parts and open outlines, so that nothing nests among them."""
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
    # At half the resolution, which is four times as quick. The web then gives a pixel back.
    radius, border, pair = disc / 2, math.ceil(disc / 2) + 1, np.ones((2, 2), np.uint8)
    halved = np.pad(cv2.dilate(mask, pair, anchor=(0, 0))[::2, ::2], border)
    closed = (_depth(_depth(halved == 0) < radius) > radius).repeat(2, 0).repeat(2, 1)
    web = cv2.erode(closed.view(np.uint8), pair, anchor=(0, 0))
    web = cv2.erode(web, pair, anchor=(1, 1))[2 * border :, 2 * border :]
    webbed: MatLike = np.maximum(mask, web[: mask.shape[0], : mask.shape[1]])
    return webbed


def _is_open(edge: MatLike, hull: MatLike, mask: MatLike, disc: float) -> bool:
    if cv2.contourArea(edge) >= _LEAST_SOLID * cv2.contourArea(hull):
        return False
    hollows = cv2.fillPoly(cv2.fillPoly(np.zeros_like(mask), [hull], 1), [edge], 0)
    return bool(_depth(np.pad(hollows, 1) > 0).max() > disc)


def _depth(region: Flags) -> MatLike:
    """How far each pixel is from the nearest one outside the region."""
    return cv2.distanceTransform(region.view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
