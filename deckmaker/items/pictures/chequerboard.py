"""Finds the grey squares that stand for transparency, where they were saved as pixels."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from deckmaker.drawing.pixels import on_white
from deckmaker.items.pictures import content

Levels = NDArray[np.float32]

_CONTRASTS = (7, 130)
"""Less is noise, and more is a real chessboard."""


@dataclass(frozen=True)
class Chequerboard:
    levels: Levels
    """Its grey at every pixel, even behind the subject."""
    squares: int
    """Along the longer side."""

    @property
    def is_unmistakable(self) -> bool:
        """No board game is as pale and has as many squares."""
        return self.squares > 11 and float(self.levels.mean()) > 200


def find_chequerboard(image: Image.Image) -> Chequerboard | None:
    rim = content.rim_colours(image)
    greys = rim[np.ptp(rim, axis=1) <= 14, 1]
    if len(greys) < 0.6 * len(rim):
        return None
    dark, light = np.percentile(greys, [20, 80])
    if not _CONTRASTS[0] <= light - dark <= _CONTRASTS[1]:
        return None
    middle, swing = float(dark + light) / 2, float(light - dark) / 2
    if (
        np.count_nonzero(np.diff(greys > middle)) < 6
        or np.mean(abs(greys - middle) < swing / 3) > 0.4
    ):
        return None
    red, green, blue = np.moveaxis(np.asarray(on_white(image), np.float32), 2, 0)
    wave = (green - middle) / swing
    known = (abs(wave) < 1.5 + 6 / swing) & (abs(red - green) + abs(blue - green) <= 20)
    # The middle counts for little, as the subject may have greys of its own.
    band = max(2, min(wave.shape) // 12)
    weights = known.astype(np.float32)
    weights[band:-band, band:-band] *= 0.01
    across, down = _factors(wave, weights)
    model = np.outer(down, across)
    if (weights * (wave - model) ** 2).sum() > 0.3 * (weights * wave**2).sum():
        return None
    wide, tall = _square_side(across), _square_side(down)
    if not wide or not tall or abs(wide - tall) > 1 + wide / 5:
        return None
    return Chequerboard(middle + swing * model, round(max(image.width / wide, image.height / tall)))


def _factors(wave: Levels, weights: Levels) -> tuple[Levels, Levels]:
    """A wave across and a wave down whose product fits best, whatever their size and phase."""
    weighted = weights * wave
    across = weighted[(weighted * wave).sum(axis=1).argmax()]
    for _ in range(4):
        down = weighted @ across / (weights @ across**2 + 1e-6)
        across = down @ weighted / (down**2 @ weights + 1e-6)
    return across, down


def _square_side(wave: Levels) -> float:
    """The distance between the wave's swings, or 0 if they are uneven, or gradual as shading is."""
    widths = np.diff(np.flatnonzero(np.diff(wave > 0)))
    if not len(widths):
        return 0
    usual, height = float(np.median(widths)), np.percentile(abs(wave), 90)
    if usual < 2 or (len(widths) + 2) * usual < 0.75 * len(wave):
        return 0
    if usual > 24 and np.mean(abs(wave) > 0.7 * height) < 0.8:
        return 0
    return usual if np.mean(abs(widths - usual) <= 1 + usual / 8) >= 0.8 else 0
