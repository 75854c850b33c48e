"""Finds the parts of a photo's subject that no crop may lose."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from deckmaker.drawing.pixels import on_white
from deckmaker.pictures.content import rim
from deckmaker.pictures.decoding import WHOLE, Window

_SIDE = 128
_FAINT, _FIRM = 26, 230
_MOST_DOUBT = 0.45
"""The share of the subject that may lie between faint and firm."""
_LEAST_SUBJECT, _LEAST_PART = 0.01, 0.002
"""As shares of the photo."""
_RIM = 0.06
"""A subject that leaves the photo is cut already, so a frame may take this share more."""

# In widths of a face.
_SHOULDER = 2.0
_HEAD_HEIGHT = 1.5
_BUMP = 0.2
"""An outline that rises by this much from both sides may be a head."""

_GUESSING_SIDE = 160
_LEFT_OUT = 0.03
"""The share of the interest that may lie beyond each side of a guessed subject."""


def vital_points(mask: Image.Image, faces: Sequence[Window]) -> NDArray[np.float64]:
    """Points to keep, as shares of the photo. There are none if the mask leaves a doubt.

    Faces give the size of a head, and so the top of every part is enough. Without them a head may
    be anywhere, as a grazing horse's is, and the whole subject is kept.
    """
    size = [max(1, round(side * _SIDE / max(mask.size))) for side in mask.size]
    alpha = np.asarray(mask.resize((size[0], size[1]), Image.Resampling.NEAREST))
    seen, firm = alpha > _FAINT, alpha > _FIRM
    boxes = np.reshape(faces, (-1, 4)) * (size * 2)
    middles = ((boxes[:, :2] + boxes[:, 2:]) / 2).astype(int)
    if firm.mean() < _LEAST_SUBJECT or firm.sum() < (1 - _MOST_DOUBT) * seen.sum():
        return np.empty((0, 2))
    if not seen[middles[:, 1], middles[:, 0]].all():  # It missed one person, so perhaps more.
        return np.empty((0, 2))
    kept = np.zeros_like(seen)
    for part in _parts(seen):
        has_face = part[middles[:, 1], middles[:, 0]]
        kept |= _top_of(part, boxes[has_face]) if has_face.any() else part
    if not kept.any():
        return np.empty((0, 2))
    hull = cv2.convexHull(np.argwhere(kept)[:, ::-1].astype(np.float32))[:, 0]
    return np.asarray(((hull + 0.5) / size).clip(_RIM, 1 - _RIM), np.float64)


def _parts(subject: NDArray[np.bool_]) -> Iterator[NDArray[np.bool_]]:
    count, labels = cv2.connectedComponents(subject.astype(np.uint8))
    return (part for n in range(1, count) if (part := labels == n).mean() >= _LEAST_PART)


def _top_of(part: NDArray[np.bool_], faces: NDArray[np.float64]) -> NDArray[np.bool_]:
    """A head's height of the part under its skyline, except at the shoulders of those faces."""
    height, width = part.shape
    skyline = np.where(part.any(axis=0), part.argmax(axis=0), height)
    widths, columns = faces[:, 2] - faces[:, 0], np.arange(width)
    lowest = skyline + _HEAD_HEIGHT * widths.max()
    for (left, brow, right, chin), face in zip(faces, widths, strict=True):
        middle = int((left + right) / 2)
        for side in columns[middle:], columns[middle::-1]:
            # Shoulders only fall away from a head. Whatever rises again may be somebody else.
            rise = np.maximum.accumulate(skyline[side]) - skyline[side]
            if (rise[skyline[side] < height] > _BUMP * face).any():
                continue
            own = side[abs(side - middle) < _SHOULDER * face]
            lowest[own] = np.minimum(lowest[own], (brow + chin) / 2)
    return np.asarray(part & (np.arange(height)[:, None] <= lowest))


def guess_subject(image: Image.Image) -> Window:
    """Guesses the subject of a photo: the part that is sharp and unlike its surroundings.

    Projects of format 1 were framed so and did not store every frame. They alone use this.
    """
    small = on_white(image.reduce(max(1, min(max(image.size) // _GUESSING_SIDE, *image.size))))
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
