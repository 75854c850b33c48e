"""Artwork becomes a mask: the pixels that a symbol claims for itself."""

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from deckmaker.drawing.geometry import Matrix, Point, at
from deckmaker.drawing.items import Art, Placed, Sketch
from deckmaker.drawing.pixels import rasterise
from deckmaker.layout.packing.fields import Flags, Floats

_PIXELS = 256
"""The mask's longer side. A partly inked pixel counts whole, which wastes about 0.05 mm."""

_FAINTEST_INK = 8
"""Alpha below this, 3%, does not show in print."""

_ZOOM_BELOW = 0.7
"""Ink that spans less than this share of its box is rendered again, without the border."""


def claimed_pixels(art: Art) -> tuple[Flags, Matrix]:
    """The mask, in one piece without holes, and the map from the art's box to its pixels."""
    ink, to_pixels = _ink(art)
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    left, top = int(columns[0]) - 2, int(rows[0]) - 2
    width, height = int(columns[-1]) + 3 - left, int(rows[-1]) + 3 - top
    if max(width, height) < _ZOOM_BELOW * _PIXELS:
        to_window = at(-left, -top) @ to_pixels
        ink, zoom = _ink(Sketch((Placed(art, to_window),), width, height))
        to_pixels = zoom @ to_window
    return _solid(np.pad(ink, 1)), at(1, 1) @ to_pixels


def outline_of(mask: Flags) -> Floats:
    """The x and the y of every pixel corner on the edge of a mask that has a blank border."""
    around = mask[:-1, :-1], mask[:-1, 1:], mask[1:, :-1], mask[1:, 1:]
    on_edge = np.logical_or.reduce(around) & ~np.logical_and.reduce(around)
    return np.array(np.nonzero(on_edge)[::-1], np.float32) + 1


def _ink(art: Art) -> tuple[Flags, Matrix]:
    alpha = np.asarray(rasterise(art, _PIXELS).getchannel("A"))
    ink = alpha >= _FAINTEST_INK
    height, width = ink.shape
    to_pixels = Matrix(a=width / art.width, d=height / art.height)
    # Artwork that shows nothing keeps its whole box.
    return ink if ink.any() else ~ink, to_pixels


def _solid(ink: Flags) -> Flags:
    """Fill holes and wrap up loose parts, such as letters, so that nothing nests among them."""
    filled = _without_holes(ink)
    if ndimage.label(filled, np.ones((3, 3)))[1] == 1:
        return filled
    wrapped = Image.fromarray(filled)
    ImageDraw.Draw(wrapped).polygon(_convex_hull(filled), fill=1)
    return _without_holes(np.asarray(wrapped))


def _without_holes(mask: Flags) -> Flags:
    blanks, _ = ndimage.label(~mask)
    filled: Flags = blanks != blanks[0, 0]
    return filled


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
