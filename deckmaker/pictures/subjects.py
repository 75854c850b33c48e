"""Finds in the model's mask the parts of a photo's subject that no crop may lose."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from deckmaker.pictures.decoding import Window

_SIDE = 128
_FAINT, _FIRM = 26, 230
_MOST_DOUBT = 0.45
"""The share of the subject that may lie between faint and firm."""
_LEAST_SUBJECT, _LEAST_PART = 0.01, 0.002
"""As shares of the photo."""
_RIM = 0.04
"""A subject that leaves the photo is cut already, so a frame may take this share more."""

# In widths of a face.
_SHOULDER = 2.0
_HEAD_HEIGHT = 1.5
_BUMP = 0.2
"""An outline that rises by this much from both sides may be a head."""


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
    for (left, _, right, chin), face in zip(faces, widths, strict=True):
        middle = int((left + right) / 2)
        for side in columns[middle:], columns[middle::-1]:
            # Shoulders only fall away from a head. Whatever rises again may be somebody else.
            rise = np.maximum.accumulate(skyline[side]) - skyline[side]
            if (rise[skyline[side] < height] > _BUMP * face).any():
                continue
            own = side[abs(side - middle) < _SHOULDER * face]
            lowest[own] = np.minimum(lowest[own], chin)
    return np.asarray(part & (np.arange(height)[:, None] <= lowest))
