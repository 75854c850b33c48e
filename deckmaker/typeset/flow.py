"""Pours paragraphs and figures into a shape, each line as long as the shape is wide there."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from deckmaker.drawing.graphics import Graphic
from deckmaker.typeset.boxes import Box
from deckmaker.typeset.prose import Prose, Type
from deckmaker.typeset.wrapping import Word, line_end

_FEW_WORDS = 5
_LONG_WORD = 12
"""In ems. No shorter word is broken, unless it is wider than the room."""


@dataclass(frozen=True)
class Room:
    """The inside of a shape whose middle is at level 0, from its `top` down to `floor`."""

    top: float
    floor: float
    widths: Sequence[float]
    """Its width at even steps from the middle to the top. It is the same below the middle."""
    is_box: bool

    def width(self, upper: float, lower: float) -> float:
        """The least width between two levels."""
        steps = len(self.widths) - 1
        step = math.ceil(max(abs(upper), abs(lower)) / -self.top * steps - 1e-6)
        return self.widths[step] if step <= steps else 0


@dataclass(frozen=True)
class Block:
    """Words that may break into lines anywhere. A figure is a single word."""

    words: Sequence[Word]
    line: Callable[[Sequence[Word]], Box]
    gap: float = 0
    """The room above it, unless it comes first."""
    align: float = 0
    """Where its lines go in a box: 0 is flush left, and 1 flush right."""


def text_block(
    type_: Type, wording: str, blanks: Mapping[str, object], room: Room, gap: float
) -> Block:
    prose, across = Prose(type_, wording, blanks), room.widths[0]
    words = prose.words(min(across, max(0.6 * across, _LONG_WORD * type_.size)))
    # The last word is not left on a line of its own.
    if len(words) > _FEW_WORDS and (last := words[-2].joined_to(words[-1])).width <= across:
        words[-2:] = [last]
    return Block(words, prose.line, gap, prose.align)


def figure_block(box: Box, gap: float) -> Block:
    return Block([Word(0, 1, box.width, box.height)], lambda words: box, gap)


@dataclass(frozen=True)
class Line:
    box: Callable[[], Box]
    top: float
    bottom: float
    width: float
    """The room that it has."""
    align: float


def pour(blocks: Sequence[Block], room: Room, top: float, zoom: float) -> list[Line] | None:
    """The blocks' lines from that level down, `zoom` times enlarged; None if they do not fit."""
    lines: list[Line] = []
    y = top
    for block in blocks:
        if lines:
            y += zoom * block.gap
        start = 0
        while start < len(block.words):
            end, height = line_end(block.words, start, partial(_width_for, room, y, zoom))
            bottom = y + zoom * height
            if end == start or bottom > room.floor:
                return None
            box = partial(block.line, block.words[start:end])
            align = block.align if room.is_box else 0.5
            lines.append(Line(box, y, bottom, room.width(y, bottom), align))
            start, y = end, bottom
    return lines


def _width_for(room: Room, top: float, zoom: float, height: float) -> float:
    return room.width(top, top + zoom * height) / zoom


def settle(blocks: Sequence[Block], room: Room, zoom: float) -> list[Line] | None:
    """The blocks poured from the top of a box, or about the middle of any other shape."""
    tops = [room.top * (1 - n / 24) for n in range(24)]
    pourings = (lines for top in tops if (lines := pour(blocks, room, top, zoom)))
    if room.is_box:
        return next(pourings, None)
    return min(pourings, key=lambda lines: abs(lines[0].top + lines[-1].bottom), default=None)


def drawn(lines: Sequence[Line], zoom: float) -> tuple[Graphic, ...]:
    boxes = [line.box().scaled(zoom) for line in lines]
    return tuple(
        box.at(line.align * (line.width - box.width) - line.width / 2, line.top)
        for line, box in zip(lines, boxes, strict=True)
    )
