"""Fits a user's plain text into a box of a given size."""

import math
from dataclasses import replace
from typing import NamedTuple

from deckmaker.typeset.boxes import Box, column
from deckmaker.typeset.prose import MOST_SQUEEZE, Prose, Type
from deckmaker.typeset.wrapping import line_width
from deckmaker.units import Size

_STEP = 0.95


class Fitted(NamedTuple):
    box: Box
    """As wide as the room, and as high as the lines."""
    fits: bool
    """If not, the box holds all of the text at the least size, and is higher than the room."""


def fit_text(text: str, room: Size, type_: Type, least_size: float) -> Fitted:
    """The text wrapped and aligned, in that type or as little smaller as it needs to be."""
    size = max(type_.size, least_size)
    box = _set(text, room.width, replace(type_, size=size), size / least_size)
    while box.height > room.height and size > least_size:
        # Height goes roughly with the square of the size, so a long text takes long strides.
        size = max(least_size, size * min(_STEP, (room.height / box.height) ** 0.25))
        box = _set(text, room.width, replace(type_, size=size), size / least_size)
    return Fitted(box, box.height <= room.height)


def widest_word(text: str, type_: Type) -> float:
    """The least width at which no word of the text is broken."""
    paragraphs = (Prose(type_, "{text}", {"text": part}) for part in text.splitlines())
    words = (word for prose in paragraphs for word in prose.words(math.inf))
    return max((line_width([word]) for word in words), default=0)


def _set(text: str, width: float, type_: Type, squeeze: float) -> Box:
    paragraphs = [Prose(type_, "{text}", {"text": part}) for part in text.strip().splitlines()]
    return column(
        *(
            column(
                Box(width, 0), *prose.lines(width, min(squeeze, MOST_SQUEEZE)), align=prose.align
            )
            for prose in paragraphs
        )
    )
