"""Judges whether the model's mask shows a clear subject, and smooths its edge.

This loads OpenCV, which is large, so import it on use.
"""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from deckmaker.pictures import regions
from deckmaker.pictures.adjustment import CutOut
from deckmaker.pictures.cut_outs import Marks, without_specks
from deckmaker.pictures.decoding import WHOLE, Levels, Mask, Window, in_pixels

_FAINT, _SOLID = 0.1, 0.9
"""The model is unsure of a pixel whose alpha lies between these."""
_MOST_UNSURE, _MOST_UNSURE_OF_PEOPLE = 0.33, 0.25
"""As shares of the pixels that are more than faint.

The model learnt from people and is surer of them, so its doubt there may be somebody left out.
"""
_LEAST_AREA, _MOST_AREA = 0.02, 0.85
"""As shares of the photo."""
_SPECK, _PINHOLE = 0.015, 0.01
"""As shares of the subject's area."""
_LEAST_OF_A_FACE = 0.8
_BESIDE_CHEEKS = 0.1
"""The share of a face's box, on either side, that may be background."""

_SMOOTHING, _INSET = 1.2, 0.5
"""In the mask's pixels. The edge is drawn a little inside, to leave the background's colour out."""
_CORNER = 0.14
"""The radius where the subject leaves the photo, as a share of the subject's shorter side."""
_SAG = 0.1
"""How far the ends of a cut along the foot curve up, as a share of its length."""


def clear_subject(mask: Image.Image) -> Image.Image | None:
    """The mask without specks and small holes, or None if it shows no clear subject."""
    if _doubt(mask) > _MOST_UNSURE:
        return None
    subject = _cleaned(mask)
    return _as_image(subject) if _LEAST_AREA <= subject.mean() <= _MOST_AREA else None


def corrected_subject(mask: Image.Image, cut_out: CutOut | None) -> Image.Image | None:
    """The cleaned mask, however unsure, with a user's strokes. None if nothing is left."""
    subject = _cleaned(mask)
    if cut_out:
        keep, remove = Marks(cut_out, WHOLE, mask.size).strokes()
        subject = (subject | (keep > 0.5)) & (remove <= 0.5)
    return _as_image(subject) if regions.shrunk(subject, 2).any() else None


def holds_everybody(mask: Image.Image, subject: Image.Image, faces: Sequence[Window]) -> bool:
    """Whether the subject's sticker would show all of these faces, with no hint of more."""
    if not faces:
        return True
    shown = _depth(np.asarray(subject) > 0) > 0
    for left, top, right, bottom in (in_pixels(face, subject.size) for face in faces):
        beside = int(_BESIDE_CHEEKS * (right - left))
        if shown[top:bottom, left + beside : right - beside].mean() < _LEAST_OF_A_FACE:
            return False
    return _doubt(mask) <= _MOST_UNSURE_OF_PEOPLE


def sticker_depth(subject: Image.Image, window: Window = WHOLE) -> Levels:
    """How deep each pixel lies in the part of the subject that is in the window."""
    left, top, right, bottom = box = in_pixels(window, subject.size)
    mask = np.asarray(subject.crop(box)) > 0
    if window != WHOLE:
        mask = without_specks(mask, np.zeros_like(mask), _SPECK * mask.sum())
    depth = np.full(subject.size[::-1], -np.inf, np.float32)
    depth[top:bottom, left:right] = _depth(mask)
    return depth


def _doubt(mask: Image.Image) -> float:
    seen, solid = (sum(mask.histogram()[int(255 * alpha) + 1 :]) for alpha in (_FAINT, _SOLID))
    return 1 - solid / max(1, seen)


def _cleaned(mask: Image.Image) -> Mask:
    subject = np.asarray(mask) > 127
    area, nothing = subject.sum(), np.zeros_like(subject)
    subject = without_specks(subject, nothing, _SPECK * area)
    return ~without_specks(~subject, nothing, _PINHOLE * area)


def _as_image(mask: Mask) -> Image.Image:
    return Image.fromarray(mask).convert("L")


def _depth(mask: Mask) -> Levels:
    """Distances can be smoothed and enlarged without the steps that a mask would show."""
    inward, outward = (regions.distance_to(part).clip(0.5, 999) for part in (~mask, mask))
    depth = _rounded_at_edges(regions.blurred(inward - outward, _SMOOTHING) - _INSET, mask)
    return depth if (depth > 0).any() else inward - outward


def _rounded_at_edges(depth: Levels, mask: Mask) -> Levels:
    """Rounds the corners where the subject leaves the photo, and curves its foot as a bust's."""
    height, width = mask.shape
    down, across = np.ogrid[0.5:height, 0.5:width]
    foot = height - down + 0 * across
    if len(cut := np.flatnonzero(mask[-3:].any(axis=0))):
        middle, length = (cut[0] + cut[-1] + 1) / 2, cut[-1] + 1 - cut[0]
        sag = _SAG * min(length, mask.any(axis=1).sum())
        foot = foot - sag * np.minimum(1.5, (2 * (across - middle) / length) ** 2)
    radius = _CORNER * min(mask.any(axis=0).sum(), mask.any(axis=1).sum())
    for is_cut, room in (
        (len(cut), foot),
        (mask[:3].any(), down),
        (mask[:, :3].any(), across),
        (mask[:, -3:].any(), width - across),
    ):
        if is_cut:
            corner = radius - np.hypot(radius - depth, radius - room)
            is_near = (depth < radius) & (room < radius)
            depth = np.where(is_near, corner, np.minimum(depth, room)).astype(np.float32)
    return depth
