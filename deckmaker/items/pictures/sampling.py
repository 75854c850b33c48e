"""Samples a picture around the middle of its ink, in steps that follow the ink's spread.

That takes out its size and its borders, so that two pictures can be compared spot by spot.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from deckmaker.drawing.caching import cached_with_art
from deckmaker.drawing.digests import thumbnail
from deckmaker.drawing.graphics import Art, Placed, Raster, placements
from deckmaker.drawing.pixels import on_white, rasterise

Levels = NDArray[np.float32]
"""Ink in each of three channels, from 0 for paper to 255."""

SPOKES = 120
_RINGS = 18
_COARSE = 64
_REACH = 2.2
"""How far a drawing is sampled, in units of its ink's root-mean-square distance from its middle."""
_FAINT = 75
_PHOTO_BLUR = 2
"""In steps. Enough for the shots of a burst to overlap."""


@dataclass(frozen=True)
class Rings:
    """A rough view, in which turning the picture is a shift along the rings."""

    levels: Levels
    """By ring, spoke and channel."""
    is_photo: bool
    contrast: float
    strongest: float
    is_thin: bool
    """Whether it is all fine lines, which the blur makes much fainter."""


@cached_with_art
def rings_of(art: Art, as_photo: bool) -> Rings:
    ink = _ink(thumbnail(photo_in(art) or art))
    if as_photo:
        # Every photo has much the same frame, so only what is inside it counts.
        grid = _grid(ink, _middle_of_box(ink), 0.46 * min(ink.shape[1:]), _COARSE, _PHOTO_BLUR)
    else:
        middle, spread = _middle_and_spread(ink)
        grid = _grid(ink, middle, _REACH * spread, _COARSE, 1)
    radii = np.linspace(0.05, 0.999, _RINGS)[:, None]
    spots = (1 + 1j + radii * np.exp(2j * np.pi * np.arange(SPOKES) / SPOKES)) * (_COARSE - 1) / 2
    levels = _between_pixels(grid, spots.real, spots.imag)
    contrast = float(np.sqrt(levels.var(axis=(0, 1)).mean()))
    strongest = float(levels.max())
    is_thin = not as_photo and strongest < min(_FAINT, ink.max() / 2)
    return Rings(levels, as_photo, contrast, strongest, is_thin)


def close_up(art: Art, as_photo: bool, steps: int) -> Levels:
    """All of the picture, upright, by row, column and channel."""
    ink = _ink(on_white(rasterise(photo_in(art) or art, 320)))
    if as_photo:
        return _grid(ink, _middle_of_box(ink), max(ink.shape) / 2, steps // 2, 0.8)
    middle, spread = _middle_and_spread(ink)
    return _grid(ink, middle, 1.2 * _REACH * spread, steps, 0.8)


def photo_in(art: Art) -> Raster | None:
    pieces = (piece.art for piece in placements([Placed(art)]))
    return next((p for p in pieces if isinstance(p, Raster) and p.kind == "jpeg"), None)


def _ink(image: Image.Image) -> Levels:
    """By channel, row and column."""
    levels = 255 - np.asarray(image, np.float32)
    return np.ascontiguousarray(levels.transpose(2, 0, 1), np.float32)


def _middle_of_box(ink: Levels) -> tuple[float, float]:
    return (ink.shape[1] - 1) / 2, (ink.shape[2] - 1) / 2


def _middle_and_spread(ink: Levels) -> tuple[tuple[float, float], float]:
    weights = ink.sum(axis=0, dtype=float) + 1e-6
    weights /= weights.sum()
    ys, xs = np.indices(weights.shape)
    y, x = (weights * ys).sum(), (weights * xs).sum()
    return (y, x), max(1, np.sqrt((weights * ((xs - x) ** 2 + (ys - y) ** 2)).sum()))


def _grid(
    ink: Levels, middle: tuple[float, float], reach: float, steps: int, blur: float
) -> Levels:
    """A square about the middle, blurred by that many steps, by row, column and channel."""
    offsets = np.linspace(-reach, reach, steps)[:, None]
    sigma = max(0.5, blur * 2 * reach / steps)

    def weights(centre: float, pixels: int) -> Levels:
        # Cut off, because arithmetic on the far tail's tiny numbers is very slow.
        distances = np.abs((centre + offsets - np.arange(pixels)) / sigma).clip(max=8)
        return np.asarray(np.exp(-(distances**2) / 2) / (sigma * np.sqrt(2 * np.pi)), np.float32)

    down, across = map(weights, middle, ink.shape[1:])
    return np.asarray(down @ ink @ across.T, np.float32).transpose(1, 2, 0)


def _between_pixels(ink: Levels, x: NDArray[np.float64], y: NDArray[np.float64]) -> Levels:
    # As OpenCV's remap, whose import would add 17 MB to every deck of pictures.
    column, row, across, down = x.astype(int), y.astype(int), x[..., None] % 1, y[..., None] % 1
    upper, lower = (
        ink[r, column] * (1 - across) + ink[r, column + 1] * across for r in (row, row + 1)
    )
    return np.asarray(upper * (1 - down) + lower * down, np.float32)
