"""Pours paragraphs and figures into a card, each line as long as the card is wide there."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import polar
from deckmaker.drawing.graphics import Graphic
from deckmaker.handouts.rule_text import Paragraph
from deckmaker.typeset.boxes import Box
from deckmaker.typeset.prose import Type

_FEW_WORDS = 5
_STEPS = 400
"""A room's width is tabulated at this many levels between its middle and its top."""


@dataclass(frozen=True)
class Block:
    """Words that may break into lines anywhere. A figure is a single word."""

    sizes: tuple[tuple[float, float], ...]
    """The width and height of each word."""
    space: float
    line: Callable[[int, int], Box]
    """Sets the words from one index up to another."""
    gap: float = 0
    """The room above it, unless it comes first."""


class Lines(Type):
    """Type whose lines are broken later, when their widths are known."""

    def block(self, paragraph: Paragraph, gap: float) -> Block:
        words = list(self.words_of(paragraph.wording, paragraph.blanks))
        if len(words) > _FEW_WORDS:  # The last word is never left on a line of its own.
            words[-2:] = [words[-2] + words[-1]]
        sizes = tuple((box.width, box.height) for box in map(self.line_of, words))
        space = self.box_of((" ", "bold" if self.bold else "regular")).width

        def line(start: int, end: int) -> Box:
            return self.line_of([piece for word in words[start:end] for piece in word])

        return Block(sizes, space, line, gap)


def figure_block(box: Box, gap: float) -> Block:
    return Block(((box.width, box.height),), 0, lambda start, end: box, gap)


@dataclass(frozen=True)
class Room:
    """The inside of a shape, down to the level `floor`."""

    shape: CardShape
    floor: float

    @cached_property
    def top(self) -> float:
        return -self.shape.height / 2

    def width(self, upper: float, lower: float) -> float:
        """The least width between two levels."""
        step = math.ceil(max(abs(upper), abs(lower)) / -self.top * _STEPS - 1e-6)
        return self._widths[step] if step <= _STEPS else 0

    @cached_property
    def _widths(self) -> list[float]:
        tangents = [(*polar(1, degrees), self.shape.reach(degrees)) for degrees in range(0, 90, 2)]
        levels = (-self.top * step / _STEPS for step in range(_STEPS + 1))
        return [2 * min((reach - y * dy) / dx for dx, dy, reach in tangents) for y in levels]


@dataclass(frozen=True)
class Line:
    box: Callable[[], Box]
    top: float
    bottom: float
    width: float
    """The room that it has."""


def pour(blocks: Sequence[Block], room: Room, top: float, zoom: float) -> list[Line] | None:
    """The blocks' lines from that level down, `zoom` times enlarged; None if they do not fit."""
    lines: list[Line] = []
    y = top
    for block in blocks:
        y += zoom * block.gap * bool(lines)
        start = 0
        while start < len(block.sizes):
            end, height = _line_end(block, start, room, y, zoom)
            if end == start or y + height > room.floor:
                return None
            lines.append(
                Line(partial(block.line, start, end), y, y + height, room.width(y, y + height))
            )
            start, y = end, y + height
    return lines


def _line_end(block: Block, start: int, room: Room, y: float, zoom: float) -> tuple[int, float]:
    """The first word that a line has no room for, and the line's height."""
    used, height = -block.space, 0.0
    for end in range(start, len(block.sizes)):
        word_width, word_height = block.sizes[end]
        used += block.space + word_width
        taller = max(height, zoom * word_height)
        if zoom * used > room.width(y, y + taller):
            return end, height
        height = taller
    return len(block.sizes), height


def settle(blocks: Sequence[Block], room: Room, zoom: float) -> list[Line] | None:
    """The blocks poured from the top of a box, or about the middle of any other shape."""
    tops = [room.top * (1 - n / 24) for n in range(24)]
    pourings = (lines for top in tops if (lines := pour(blocks, room, top, zoom)))
    if room.shape.is_box:
        return next(pourings, None)
    return min(pourings, key=lambda lines: abs(lines[0].top + lines[-1].bottom), default=None)


def drawn(lines: Sequence[Line], zoom: float, align: float) -> tuple[Graphic, ...]:
    """`align` is 0 to set lines flush left, and 0.5 to centre them."""
    boxes = [line.box().scaled(zoom) for line in lines]
    return tuple(
        box.at(align * (line.width - box.width) - line.width / 2, line.top)
        for line, box in zip(lines, boxes, strict=True)
    )
