"""Clip art becomes black lines on white, for photocopiers and for colouring in."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter, ImageOps

from deckmaker.drawing.pixels import on_white
from deckmaker.items.pictures.scaling import scaled_down

Flags = NDArray[np.bool_]

_WORKING_SIDE = 700
_LINE = 0.018
"""The width of a line, as a share of the picture's longer side."""
_WIDEST_STROKE = 0.05
"""Black that is narrower is a line already. Anything wider is an area, and is hollowed out."""
_BLACK = 80
_LEAST_STEP = 14
"""The change of colour over two pixels that makes an edge."""


def line_art(image: Image.Image) -> Image.Image:
    """Lines along the picture's edges and between its colours, in mode LA."""
    from deckmaker.items.pictures import regions  # Large, and most decks do without.

    image = scaled_down(image.convert("RGBA"), _WORKING_SIDE)
    side = max(image.size)
    radius = max(0.5, _LINE * side / 2)
    image = ImageOps.expand(image, round(radius) + 2)
    colours = on_white(image)
    black = np.asarray(colours).max(axis=2) < _BLACK
    reach = max(2, round(_WIDEST_STROKE * side / 2))
    areas = regions.grown(regions.shrunk(black, reach), 2 * reach)
    strokes = black & ~areas
    # A blurred rim changes too slowly to count as an edge, so it is sharpened into one.
    rim = image.getchannel("A").filter(ImageFilter.GaussianBlur(1))
    colours.putalpha(rim.point(lambda alpha: 255 * (alpha >= 128)))
    edges = _edges(colours) & ~regions.grown(strokes, 3)
    pieces = regions.numbered(edges, diagonal=True)
    edges &= (np.bincount(pieces.ravel()) > 2 * radius)[pieces]
    lines = strokes.astype(np.float32)
    if edges.any():
        lines = np.maximum(lines, (radius + 0.5 - regions.distance_to(edges)).clip(0, 1))
    ink = Image.fromarray((255 * lines).astype(np.uint8)).filter(ImageFilter.GaussianBlur(0.6))
    alpha = np.maximum(np.asarray(ink), np.asarray(image.getchannel("A")))
    return Image.merge("LA", [ImageOps.invert(ink), Image.fromarray(alpha)])


def _edges(image: Image.Image) -> Flags:
    """The pixels at which some channel changes fastest, across or down."""
    smooth = [np.asarray(band.filter(ImageFilter.GaussianBlur(0.8))) for band in image.split()]
    levels = np.array(smooth, np.int16)
    across, down = _steps(levels), _steps(levels.transpose(0, 2, 1)).T
    return (_peaks(across) & (across >= down)) | (_peaks(down.T).T & (down >= across))


def _steps(levels: NDArray[np.int16]) -> NDArray[np.int16]:
    change = np.abs(levels[..., 2:] - levels[..., :-2]).max(axis=0)
    return np.pad(change, ((0, 0), (1, 1)))


def _peaks(steps: NDArray[np.int16]) -> Flags:
    neighbours = np.maximum(np.roll(steps, 1, axis=1), np.roll(steps, -1, axis=1))
    peaks: Flags = (steps >= _LEAST_STEP) & (steps >= neighbours)
    return peaks
