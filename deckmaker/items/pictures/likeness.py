"""Finds pictures that players could not tell apart.

Each picture is sampled on rings around the middle of its ink, spaced by the ink's spread. That
takes out size and borders, and makes turning the picture a shift along the rings.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import ImageFilter, ImageOps

from deckmaker.drawing.caching import cached_with_art
from deckmaker.drawing.graphics import Art, Placed, Raster, placements
from deckmaker.drawing.pixels import on_white, rasterise
from deckmaker.errors import DeckmakerError

_SIDE = 64
_SPOKES = 120
_RADII = np.linspace(0.1, 1.9, 16)
"""In units of the ink's root-mean-square distance from its middle."""

# Differences are in levels of 255: the root mean square, and the most at any one spot.
_SAME_RMS, _SAME_MOST = 4, 18
_ALIKE_RMS, _ALIKE_MOST = 6, 28
_BURST = 0.45
"""Photos are alike if they differ by less than this share of their own contrast."""


@dataclass(frozen=True)
class _Rings:
    levels: NDArray[np.float32]
    """By ring, spoke and channel."""
    is_photo: bool
    contrast: float


def compare(pictures: Mapping[str, Art]) -> list[str]:
    """Refuses identical pictures, and returns a warning for each pair that is nearly so."""
    labels, samples = list(pictures), [_rings_of(art) for art in pictures.values()]
    same, warnings = [], []
    for one, other, turn, rms in _close_pairs(samples):
        first, second = samples[one], samples[other]
        pair = f"{labels[one]} and {labels[other]}"
        if _within(first.levels - second.levels, _SAME_RMS, _SAME_MOST):
            same.append(pair)
        elif rms < _burst_limit(first, second) or _within(
            first.levels - np.roll(second.levels, turn, axis=1), _ALIKE_RMS, _ALIKE_MOST
        ):
            turned = " when turned, as cards turn them" if 3 < turn < _SPOKES - 3 else ""
            warnings.append(f"{pair} look nearly the same{turned}. Consider replacing one.")
    if same:
        heading = "These pictures would print the same, which breaks the game. Replace one of each:"
        raise DeckmakerError("\n  ".join([heading, *same]))
    return warnings


def _within(difference: NDArray[np.float32], rms: float, most: float) -> bool:
    return bool(np.square(difference).mean() < rms**2 and np.abs(difference).max() < most)


def _burst_limit(first: _Rings, second: _Rings) -> float:
    return _BURST * min(first.contrast, second.contrast) * (first.is_photo and second.is_photo)


def _close_pairs(samples: list[_Rings]) -> Iterator[tuple[int, int, int, float]]:
    """Pairs worth a closer look, with the turn at which they differ least, and by how much."""
    if not samples:
        return
    levels = np.array([sample.levels for sample in samples])
    rows = levels.transpose(2, 0, 1, 3).reshape(_SPOKES, len(samples), -1)
    spectra, energy = np.fft.rfft(rows, axis=0), np.square(rows).sum(axis=(0, 2), dtype=float)
    for other in range(1, len(samples)):
        products = np.einsum("fpc,fc->fp", spectra[:, :other], spectra[:, other].conj())
        overlap = np.fft.irfft(products, _SPOKES, axis=0)
        squares = (energy[:other] + energy[other] - 2 * overlap.max(axis=0)) / levels[0].size
        for one, rms in enumerate(np.sqrt(squares.clip(0)).tolist()):
            if rms < max(_ALIKE_RMS, _burst_limit(samples[one], samples[other])):
                yield one, other, int(overlap[:, one].argmax()), rms


@cached_with_art
def _rings_of(art: Art) -> _Rings:
    pieces = (piece.art for piece in placements([Placed(art)]))
    photo = next((p for p in pieces if isinstance(p, Raster) and p.kind == "jpeg"), None)
    image = ImageOps.expand(on_white(rasterise(photo or art, _SIDE)), 6, "white")
    ink = 255 - np.asarray(image.filter(ImageFilter.GaussianBlur(1.3)), np.float32)
    weights = ink.sum(axis=2) + 1e-6
    weights /= weights.sum()
    ys, xs = np.indices(weights.shape)
    x, y = (weights * xs).sum(), (weights * ys).sum()
    spread = np.sqrt((weights * ((xs - x) ** 2 + (ys - y) ** 2)).sum())
    if photo:
        # Every photo has much the same frame, so only what is inside it counts.
        x, y, spread = xs.mean(), ys.mean(), (min(weights.shape) / 2 - 7) / _RADII[-1]
    spots = spread * _RADII[:, None] * np.exp(2j * np.pi * np.arange(_SPOKES) / _SPOKES)
    levels = _between_pixels(ink, x + spots.real, y + spots.imag)
    return _Rings(levels, photo is not None, float(np.sqrt(levels.var(axis=(0, 1)).mean())))


def _between_pixels(
    ink: NDArray[np.float32], x: NDArray[np.float64], y: NDArray[np.float64]
) -> NDArray[np.float32]:
    # As OpenCV's remap, whose import would add 17 MB to every deck of pictures.
    x, y = x.clip(0, ink.shape[1] - 1.001), y.clip(0, ink.shape[0] - 1.001)
    column, row, across, down = x.astype(int), y.astype(int), x[..., None] % 1, y[..., None] % 1
    upper, lower = (
        ink[r, column] * (1 - across) + ink[r, column + 1] * across for r in (row, row + 1)
    )
    return np.asarray(upper * (1 - down) + lower * down, np.float32)
