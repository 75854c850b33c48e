"""Tells a flag or a diagram, whose white is part of it, from clip art that stands on white."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from deckmaker.drawing.pixels import on_white
from deckmaker.items.pictures import content
from deckmaker.items.pictures.picture import Picture

Flags = NDArray[np.bool_]

_WHITE = 240
_INK = 215
"""Darker than JPEG's ripples on white."""
_DEPTH = 0.025
"""How far in from a side to look again, as a share of the picture's size."""


def is_flag_shaped(width: float, height: float) -> bool:
    return 1.15 <= width / height <= 2.7


def owns_its_white(image: Image.Image) -> bool:
    """Whether an opaque drawing has white at its edge, and a design that runs off that edge."""
    edge = content.rim_colours(image).min(axis=1)
    inked_rim = np.mean(edge < _INK)
    if not inked_rim or np.mean(edge >= _WHITE) < 0.02:
        return False
    level = content.darkest_channel(on_white(image))
    ink = level < _INK
    if np.mean(level >= _WHITE) < 0.04 or not content.is_clip_art(image):
        return False
    fills_a_corner = ink[[0, 0, -1, -1], [0, -1, 0, -1]].any()
    if _is_striped(ink) or (fills_a_corner and not content.stands_on_white(image)):
        return True
    # Clip art that was cropped to fit only grazes some side.
    sides = [
        side for side in (ink, ink[::-1], ink.T, ink.T[::-1]) if _between_corners(side[0]).any()
    ]
    if len(sides) < 2 or not all(map(_runs_off, sides)):
        return False
    is_square = abs(image.width / image.height - 1) < 0.02
    return is_flag_shaped(*image.size) or (is_square and bool(fills_a_corner or inked_rim < 0.1))


def among_flags(pictures: Sequence[Picture]) -> list[int]:
    """The positions of the pictures that their neighbours show to be flags, as Japan's is."""
    flags = [p.art.width / p.art.height for p in pictures if p.is_flag]
    doubtful = {index: p.may_be_flag for index, p in enumerate(pictures) if p.may_be_flag}
    if len(flags) < max(2, len(doubtful)):
        return []
    is_flag_deck = len(flags) >= 0.7 * len(pictures)
    return [
        index
        for index, aspect in doubtful.items()
        if is_flag_deck or any(abs(aspect / other - 1) < 0.02 for other in flags)
    ]


def _is_striped(ink: Flags) -> bool:
    return bool(min((ink != ink[:1]).mean(), (ink != ink[:, :1]).mean()) < 0.005)


def _between_corners(edge: Flags) -> Flags:
    corner = len(edge) // 50
    return edge[corner : len(edge) - corner]


def _runs_off(ink: Flags) -> bool:
    """Whether the ink in the first row is cut off there, and does not taper or curve away."""
    edge, inner = ink[0], ink[min(len(ink) - 1, max(2, round(_DEPTH * len(ink))))]
    is_steady = abs(edge.mean() - inner.mean()) <= min(0.04, 0.25 * edge.mean())
    return bool(is_steady or edge[0] or edge[-1])
