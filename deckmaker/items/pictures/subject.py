"""Guesses what a photo without faces is of: the part that is sharp and unlike its surroundings."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from deckmaker.drawing.pixels import on_white
from deckmaker.items.pictures.content import rim
from deckmaker.items.pictures.decoding import WHOLE, Window

_SIDE = 160
_LEFT_OUT = 0.03
"""The share of the interest that may lie beyond each side of the subject."""


def find_subject(image: Image.Image) -> Window:
    small = on_white(image.reduce(max(1, min(max(image.size) // _SIDE, *image.size))))
    interest = _interest(small)
    # Whatever is no more striking than most of the picture is background.
    interest = (interest - max(np.median(interest), 0.25 * interest.max())).clip(0)
    if not interest.any():
        return WHOLE
    (left, right), (top, bottom) = _span(interest.sum(axis=0)), _span(interest.sum(axis=1))
    return left, top, right, bottom


def _interest(image: Image.Image) -> NDArray[np.float32]:
    grey = image.convert("L")
    fine = abs(np.asarray(grey, np.int16) - np.asarray(grey.filter(ImageFilter.BoxBlur(1))))
    detail = Image.fromarray((8 * fine).clip(0, 255).astype(np.uint8))
    sharpness = np.asarray(detail.filter(ImageFilter.GaussianBlur(4)), np.float32)
    colours = np.asarray(image.filter(ImageFilter.BoxBlur(2)).convert("YCbCr"), np.float32)
    oddness = np.linalg.norm((colours - np.median(rim(colours), axis=0)) * (0.4, 1, 1), axis=2)
    # People aim the camera at what they mean, so the middle wins a tie.
    down, across = (1 - 0.5 * np.linspace(-1, 1, side) ** 2 for side in sharpness.shape)
    return np.asarray(sharpness * (oddness + 10) * np.outer(down, across), np.float32)


def _span(interest: NDArray[np.float32]) -> tuple[float, float]:
    first, last = np.searchsorted(interest.cumsum() / interest.sum(), (_LEFT_OUT, 1 - _LEFT_OUT))
    return int(first) / len(interest), (int(last) + 1) / len(interest)
