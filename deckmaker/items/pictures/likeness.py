"""Finds pictures that players could not tell apart."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from deckmaker.drawing.graphics import Art, Placed, Raster, placements
from deckmaker.items.likeness import Finding, Likeness
from deckmaker.items.pictures.sampling import SPOKES, Levels, Rings, close_up, photo_in, rings_of
from deckmaker.parallel import in_parallel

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
_TURNS = 3 * SPOKES


def alike_pictures(pictures: Sequence[Art], rotation: float) -> Iterator[Finding]:
    """Each picture may turn by `rotation` degrees either way, so two by twice that."""
    photos = [n for n, art in enumerate(pictures) if photo_in(art)]
    for one, other, likeness in _findings([pictures[n] for n in photos], rotation, as_photos=True):
        yield photos[one], photos[other], likeness
    if len(photos) < len(pictures):
        # The photos take part again, because a drawing's copy may have been taken for one.
        found = _findings(pictures, rotation, as_photos=False)
        yield from (finding for finding in found if not {*finding[:2]} <= {*photos})


def _findings(pictures: Sequence[Art], rotation: float, *, as_photos: bool) -> Iterator[Finding]:
    with in_parallel(lambda art: rings_of(art, as_photos), pictures) as sampled:
        samples = list(sampled)
    closely = lru_cache(maxsize=64)(close_up)
    for one, other, turn in _close_pairs(samples, 2 * rotation):
        gains = _gains(samples[one], samples[other])
        first, second = (
            replace(rings, levels=rings.levels * gain)
            for rings, gain in zip((samples[one], samples[other]), gains, strict=True)
        )
        leeway = _THIN_LEEWAY if first.is_thin and second.is_thin else 1
        if _rms(first.levels - second.levels) < _SAME_RMS * leeway * _strength(first, second):
            pair = pictures[one], pictures[other]
            steps = min(map(_steps_resolved, pair))
            near, far = (closely(art, as_photos, steps) for art in pair)
            if _coincide(near * gains[0], far * gains[1], leeway):
                yield one, other, Likeness.SAME
                continue
        if _are_alike(first, second, 0):
            yield one, other, Likeness.NEARLY
        elif turn and _are_alike(first, second, turn):
            yield one, other, Likeness.TURNED


def _close_pairs(samples: Sequence[Rings], reach: float) -> Iterator[tuple[int, int, float]]:
    """Pairs worth a closer look, with the degrees within reach at which they differ least."""
    if not samples:
        return
    turns = np.fft.fftfreq(_TURNS, 1 / 360)
    within = np.abs(turns) <= reach
    levels = np.array([sample.levels for sample in samples])
    rows = levels.transpose(2, 0, 1, 3).reshape(SPOKES, len(samples), -1)
    spectra, energy = np.fft.rfft(rows, axis=0), np.square(rows).sum(axis=(0, 2), dtype=float)
    for other in range(1, len(samples)):
        products = (spectra[:, :other] @ spectra[:, other, :, None].conj())[..., 0]
        overlap = np.fft.irfft(products, _TURNS, axis=0)[within] * (_TURNS / SPOKES)
        squares = (energy[:other] + energy[other] - 2 * overlap.max(axis=0)) / levels[0].size
        for one, rms in enumerate(np.sqrt(squares.clip(0)).tolist()):
            if rms < max(_ALIKE_RMS, _burst_limit(samples[one], samples[other])):
                yield one, other, float(turns[within][overlap[:, one].argmax()])


def _gains(first: Rings, second: Rings) -> tuple[float, float]:
    """Evens out the weight of fine lines, which depends on the size that a copy was saved at."""
    if not (first.is_thin and second.is_thin):
        return 1, 1
    one, other = (float(rings.levels.mean()) + 1e-6 for rings in (first, second))
    return max(1, other / one), max(1, one / other)


def _are_alike(first: Rings, second: Rings, turn: float) -> bool:
    shift = np.exp(-1j * np.radians(turn) * np.arange(SPOKES // 2 + 1))[:, None]
    turned = np.fft.irfft(np.fft.rfft(second.levels, axis=1) * shift, axis=1)
    difference, strength = (first.levels - turned).astype(np.float32), _strength(first, second)
    if first.is_photo:
        return _rms(difference) < max(_SAME_RMS * strength, _burst_limit(first, second))
    most = np.sqrt(np.square(difference).mean(axis=2).max())
    return bool(_rms(difference) < _ALIKE_RMS * strength and most < _ALIKE_MOST * strength)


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


def _steps_resolved(art: Art) -> int:
    """A small copy lacks its original's detail, so both are seen no closer than it allows."""
    pieces = (piece.art for piece in placements([Placed(art)]))
    sides = (max(p.width, p.height, 32) for p in pieces if isinstance(p, Raster))
    return min([_CLOSE_UP, *sides])


def _rms(difference: Levels) -> float:
    return float(np.sqrt(np.square(difference).mean()))


def _strength(first: Rings, second: Rings) -> float:
    return float(np.interp(max(first.strongest, second.strongest), *_STRENGTHS))


def _burst_limit(first: Rings, second: Rings) -> float:
    return _BURST * min(first.contrast, second.contrast) * first.is_photo
