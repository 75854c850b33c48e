"""Finds pictures that players could not tell apart.

Each is sampled around the middle of its ink, in steps that follow the ink's spread. That takes
out its size and its borders, so that two pictures can be compared spot by spot.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from deckmaker.drawing.graphics import Art, Placed, Raster, cached_with_art, placements
from deckmaker.drawing.pixels import on_white, rasterise, thumbnail
from deckmaker.parallel import in_parallel
from deckmaker.pictures import Finding, Likeness

Levels = NDArray[np.float32]
"""Ink in each of three channels, from 0 for paper to 255."""

_SPOKES = 120
_RINGS = 18
_COARSE = 64
_REACH = 2.2
"""How far a drawing is sampled, in units of its ink's root-mean-square distance from its middle."""
_FAINT = 75
_PHOTO_BLUR = 2
"""In steps. Enough for the shots of a burst to overlap."""

# Differences are in levels of 255: the root mean square, and the most at any one spot.
_SAME_RMS, _SAME_MOST = 6, 22
_ALIKE_RMS, _ALIKE_MOST = 17, 25
_BURST = 0.45
"""Photos are alike if they differ by less than this share of their own contrast."""
_STRENGTHS = (0, 15, 40, 150), (0.01, 0.25, 0.3, 1)
"""The strongest ink, and the share of those differences that it is allowed. A thin line looks
faint, but its weight also varies from copy to copy."""
_THIN_LEEWAY = 1.7
_CLOSE_UP = 192
_TURNS = 3 * _SPOKES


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


def alike_pictures(pictures: Sequence[Art], rotation: float) -> Iterator[Finding]:
    """Finds the pairs that look alike when each may turn `rotation` degrees either way."""
    photos = [n for n, art in enumerate(pictures) if _photo_in(art)]
    for one, other, likeness in _compare_all(
        [pictures[n] for n in photos], rotation, as_photos=True
    ):
        yield photos[one], photos[other], likeness
    if len(photos) < len(pictures):
        # The photos take part again, because a drawing's copy may have been taken for one.
        found = _compare_all(pictures, rotation, as_photos=False)
        yield from (finding for finding in found if not {*finding[:2]} <= {*photos})


def _photo_in(art: Art) -> Raster | None:
    pieces = (piece.art for piece in placements([Placed(art)]))
    return next((p for p in pieces if isinstance(p, Raster) and p.kind == "jpeg"), None)


def _compare_all(pictures: Sequence[Art], rotation: float, *, as_photos: bool) -> Iterator[Finding]:
    with in_parallel(lambda art: _rings_of(art, as_photos), pictures) as sampled:
        samples = list(sampled)
    closely = lru_cache(maxsize=64)(_close_up)
    for one, other, turn in _close_pairs(samples, 2 * rotation):
        gains = _line_weight_gains(samples[one], samples[other])
        first, second = (
            replace(rings, levels=rings.levels * gain)
            for rings, gain in zip((samples[one], samples[other]), gains, strict=True)
        )
        leeway = _THIN_LEEWAY if first.is_thin and second.is_thin else 1
        if _rms(first.levels - second.levels) < _SAME_RMS * leeway * _strength(first, second):
            pair = pictures[one], pictures[other]
            steps = min(map(_usable_steps, pair))
            near, far = (closely(art, as_photos, steps) for art in pair)
            if _coincide(near * gains[0], far * gains[1], leeway):
                yield one, other, Likeness.SAME
                continue
        if _are_alike(first, second, 0):
            yield one, other, Likeness.NEARLY
        elif turn and _are_alike(first, second, turn):
            yield one, other, Likeness.TURNED


@cached_with_art
def _rings_of(art: Art, as_photo: bool) -> Rings:
    ink = _ink(thumbnail(_photo_in(art) or art))
    if as_photo:
        # Every photo has much the same frame, so only what is inside it counts.
        grid = _blurred_grid(
            ink, _middle_of_box(ink), 0.46 * min(ink.shape[1:]), _COARSE, _PHOTO_BLUR
        )
    else:
        middle, spread = _middle_and_spread(ink)
        grid = _blurred_grid(ink, middle, _REACH * spread, _COARSE, 1)
    radii = np.linspace(0.05, 0.999, _RINGS)[:, None]
    spots = (1 + 1j + radii * np.exp(2j * np.pi * np.arange(_SPOKES) / _SPOKES)) * (_COARSE - 1) / 2
    levels = _bilinear(grid, spots.real, spots.imag)
    contrast = float(np.sqrt(levels.var(axis=(0, 1)).mean()))
    strongest = float(levels.max())
    is_thin = not as_photo and strongest < min(_FAINT, ink.max() / 2)
    return Rings(levels, as_photo, contrast, strongest, is_thin)


def _ink(image: Image.Image) -> Levels:
    """How dark each pixel is, by channel, row and column."""
    levels = 255 - np.asarray(image, np.float32)
    return np.ascontiguousarray(levels.transpose(2, 0, 1), np.float32)


def _blurred_grid(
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


def _middle_of_box(ink: Levels) -> tuple[float, float]:
    return (ink.shape[1] - 1) / 2, (ink.shape[2] - 1) / 2


def _middle_and_spread(ink: Levels) -> tuple[tuple[float, float], float]:
    weights = ink.sum(axis=0, dtype=float) + 1e-6
    weights /= weights.sum()
    ys, xs = np.indices(weights.shape)
    y, x = (weights * ys).sum(), (weights * xs).sum()
    return (y, x), max(1, np.sqrt((weights * ((xs - x) ** 2 + (ys - y) ** 2)).sum()))


def _bilinear(ink: Levels, x: NDArray[np.float64], y: NDArray[np.float64]) -> Levels:
    # As OpenCV's remap, whose import would add 17 MB to every deck of pictures.
    column, row, across, down = x.astype(int), y.astype(int), x[..., None] % 1, y[..., None] % 1
    upper, lower = (
        ink[r, column] * (1 - across) + ink[r, column + 1] * across for r in (row, row + 1)
    )
    return np.asarray(upper * (1 - down) + lower * down, np.float32)


def _close_up(art: Art, as_photo: bool, steps: int) -> Levels:
    """Samples all of the picture finely and upright, by row, column and channel."""
    ink = _ink(on_white(rasterise(_photo_in(art) or art, 320)))
    if as_photo:
        return _blurred_grid(ink, _middle_of_box(ink), max(ink.shape) / 2, steps // 2, 0.8)
    middle, spread = _middle_and_spread(ink)
    return _blurred_grid(ink, middle, 1.2 * _REACH * spread, steps, 0.8)


def _close_pairs(samples: Sequence[Rings], reach: float) -> Iterator[tuple[int, int, float]]:
    """Pairs worth a closer look, with the degrees within reach at which they differ least."""
    if not samples:
        return
    turns = np.fft.fftfreq(_TURNS, 1 / 360)
    within = np.abs(turns) <= reach
    levels = np.array([sample.levels for sample in samples])
    rows = levels.transpose(2, 0, 1, 3).reshape(_SPOKES, len(samples), -1)
    spectra, energy = np.fft.rfft(rows, axis=0), np.square(rows).sum(axis=(0, 2), dtype=float)
    for other in range(1, len(samples)):
        products = (spectra[:, :other] @ spectra[:, other, :, None].conj())[..., 0]
        overlap = np.fft.irfft(products, _TURNS, axis=0)[within] * (_TURNS / _SPOKES)
        squares = (energy[:other] + energy[other] - 2 * overlap.max(axis=0)) / levels[0].size
        for one, rms in enumerate(np.sqrt(squares.clip(0)).tolist()):
            if rms < max(_ALIKE_RMS, _burst_limit(samples[one], samples[other])):
                yield one, other, float(turns[within][overlap[:, one].argmax()])


def _burst_limit(first: Rings, second: Rings) -> float:
    return _BURST * min(first.contrast, second.contrast) * first.is_photo


def _line_weight_gains(first: Rings, second: Rings) -> tuple[float, float]:
    """Evens out the weight of fine lines, which depends on the size that a copy was saved at."""
    if not (first.is_thin and second.is_thin):
        return 1, 1
    one, other = (float(rings.levels.mean()) + 1e-6 for rings in (first, second))
    return max(1, other / one), max(1, one / other)


def _rms(difference: Levels) -> float:
    return float(np.sqrt(np.square(difference).mean()))


def _strength(first: Rings, second: Rings) -> float:
    return float(np.interp(max(first.strongest, second.strongest), *_STRENGTHS))


def _usable_steps(art: Art) -> int:
    """How finely the artwork can be compared: a small bitmap lacks its original's detail."""
    pieces = (piece.art for piece in placements([Placed(art)]))
    sides = (max(p.width, p.height, 32) for p in pieces if isinstance(p, Raster))
    return min([_CLOSE_UP, *sides])


def _coincide(first: Levels, second: Levels, leeway: float) -> bool:
    """Whether each spot of either has its match in the other, give or take a step."""
    allowed = _SAME_MOST * leeway * np.interp(max(first.max(), second.max()), *_STRENGTHS)
    return all(
        (sign * one - _highest_nearby(sign * other)).max() < allowed
        for one, other in ((first, second), (second, first))
        for sign in (np.float32(1), np.float32(-1))
    )


def _highest_nearby(levels: Levels) -> Levels:
    for axis in 0, 1:
        levels = np.maximum(levels, np.maximum(np.roll(levels, 1, axis), np.roll(levels, -1, axis)))
    return levels


def _are_alike(first: Rings, second: Rings, turn: float) -> bool:
    shift = np.exp(-1j * np.radians(turn) * np.arange(_SPOKES // 2 + 1))[:, None]
    turned = np.fft.irfft(np.fft.rfft(second.levels, axis=1) * shift, axis=1)
    difference, strength = (first.levels - turned).astype(np.float32), _strength(first, second)
    if first.is_photo:
        return _rms(difference) < max(_SAME_RMS * strength, _burst_limit(first, second))
    most = np.sqrt(np.square(difference).mean(axis=2).max())
    return bool(_rms(difference) < _ALIKE_RMS * strength and most < _ALIKE_MOST * strength)
