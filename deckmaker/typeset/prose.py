"""Sets paragraphs, and fits them into a box or a card's shape.

Wording from templates/ has *italic*, **bold** and {blanks} to fill. Only the wording is read as
markup. What fills a blank is plain text, or a box set in the line. A user's styled text comes as
spans.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import groupby
from typing import NamedTuple

from deckmaker.drawing.glyphs import Font
from deckmaker.drawing.graphics import Graphic, Style
from deckmaker.typeset.boxes import INK, LINE_HEIGHT, Box, column, label, row
from deckmaker.typeset.kept_fonts import lettering_cache
from deckmaker.typeset.lettering import (
    base_level,
    isolated,
    lettered_width,
    levels_of,
    visual_order,
)
from deckmaker.typeset.wrapping import Word, line_end, line_width, measured_words, wrap, wrap_evenly
from deckmaker.units import POINT, Size

_MOST_SQUEEZE = 1.25
"""A word up to this many times as wide as its line is made smaller. A wider one is broken."""

_MARKUP = re.compile(r"(\*\*|\*|\{\w+\})")
_STYLES: dict[tuple[bool, bool], Style] = {
    (False, False): "regular",
    (True, False): "bold",
    (False, True): "italic",
    (True, True): "bold-italic",
}
# A formula reads badly when a line breaks beside one of its signs.
_SPACED_SIGN = re.compile(r" ([=+−×·÷≠<>]|mod) ")
_NO_BREAK, _BOX_PLACEHOLDER = "\u00a0", "\ufffc"

_SHRINK_STEP = 0.95

_FEW_WORDS = 5
_LONG_WORD = 12
"""In ems. No shorter word is broken, unless it is wider than the room."""


@dataclass(frozen=True)
class Type:
    """A size and colour of type."""

    size: float = 10.5 * POINT
    colour: str = INK
    bold: bool = False
    leading: float = 1.36
    align: float = 0
    """0 sets lines flush with the side where reading starts, and 0.5 centres them."""
    font: Font | None = None
    """In place of the house font."""
    italic: bool = False

    def __call__(self, wording: str, width: float = float("inf"), /, **blanks: object) -> Box:
        """The wording as a paragraph no wider than `width`. A newline starts a new line."""
        parts = [_worded(self, part, blanks) for part in wording.strip().split("\n")]
        lines = [line for part in parts for line in part.lines(width, _MOST_SQUEEZE)]
        return column(*lines, align=parts[0].align)

    def plain(self, text: str, width: float = float("inf")) -> Box:
        """Text that is no wording, and so has no markup."""
        return self("{text}", width, text=text)


class Span(NamedTuple):
    """Text in one style, or a box that is measured in ems and stands in the line."""

    content: str | Box
    bold: bool = False
    italic: bool = False


RichText = str | tuple[Span, ...]


class _Piece(NamedTuple):
    text: str
    look: Style | Box
    is_blank: bool


class Prose:
    """One paragraph with its blanks filled, ready to be broken into lines."""

    def __init__(self, type_: Type, pieces: Sequence[_Piece]) -> None:
        self._type = type_
        self._text = "".join(piece.text for piece in pieces)
        self._printed = self._text.replace(_NO_BREAK, " ")
        # The wording has the first say, so that a name in another script cannot turn it round.
        base = base_level("".join(p.text for p in pieces if not p.is_blank) + self._text)
        self._runs = list(_runs(pieces, base))
        self.align = 1 - type_.align if base else type_.align
        """0 is flush left and 1 is flush right."""

    def words(self, widest: float) -> list[Word]:
        if max(word.width for word in self._whole_words) <= widest:
            return list(self._whole_words)
        return measured_words(self._text, self._measure, widest) or list(self._whole_words)

    @cached_property
    def _whole_words(self) -> list[Word]:
        words = measured_words(self._text, self._measure, math.inf)
        return words or [Word(0, 0, *self._measure(0, 0, ""))]

    def lines(self, width: float, squeeze: float, *, even: bool = False) -> list[Box]:
        lines = (wrap_evenly if even else wrap)(self.words(squeeze * width), width)
        return [self.line(line).within(width) for line in lines]

    def line(self, words: Sequence[Word]) -> Box:
        size, colour, font = self._type.size, self._type.colour, self._type.font
        parts = list(self._parts(words[0].start, words[-1].end, words[-1].ending))
        boxes = [
            look if isinstance(look, Box) else label(text, size, look, colour, level, font)
            for text, look, level in parts
        ]
        order = visual_order([level for *_, level in parts])
        return row(Box(0, self._type.leading * size), *(boxes[index] for index in order))

    def _measure(self, start: int, end: int, ending: str) -> tuple[float, float]:
        size = self._type.size
        width, height = 0.0, max(self._type.leading, LINE_HEIGHT) * size
        for text, look, level in self._parts(start, end, ending):
            if isinstance(look, Box):
                width, height = width + look.width, max(height, look.height)
            else:
                width += lettered_width(text, size, look, level, self._type.font)
        return width, height

    def _parts(self, start: int, end: int, ending: str) -> Iterator[tuple[str, Style | Box, int]]:
        for run in self._runs:
            if run.start < end and start < run.end:
                text = self._printed[max(start, run.start) : min(end, run.end)]
                yield text + ending if end <= run.end else text, run.look, run.level


BODY = Type()
SMALL = Type(8.5 * POINT)
HEADING = Type(13 * POINT, bold=True)
TITLE = Type(22 * POINT, bold=True, leading=1.2)


class Fitted(NamedTuple):
    box: Box
    """As wide as the room, and as high as the lines."""
    fits: bool
    """If not, the box holds all of the text at the least size, and is higher than the room."""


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


@dataclass(frozen=True)
class Line:
    box: Callable[[], Box]
    top: float
    bottom: float
    width: float
    """The room that it has."""
    align: float


def styled_text(wording: str, blanks: Mapping[str, object]) -> list[tuple[str, Style]]:
    """Wording with its blanks filled, for a screen to set. No blank may hold a box."""
    pieces = _pieces(wording, blanks, bold=False)
    return [(text, look) for text, look, _ in pieces if text and not isinstance(look, Box)]


def fit_text(text: RichText, room: Size, type_: Type, least_size: float) -> Fitted:
    """Wraps a user's text into a box, shrinking the type as little as it must."""
    box, _ = shrunk_text(text, room, type_, least_size)
    return Fitted(box, box.height <= room.height)


def shrunk_text(text: RichText, room: Size, type_: Type, least_size: float) -> tuple[Box, float]:
    """The box of `fit_text`, and the size of its type."""
    size = max(type_.size, least_size)
    box = _wrapped(text, room.width, replace(type_, size=size), size / least_size)
    while box.height > room.height and size > least_size:
        # Height goes roughly with the square of the size, so a long text takes long strides.
        size = max(least_size, size * min(_SHRINK_STEP, (room.height / box.height) ** 0.25))
        box = _wrapped(text, room.width, replace(type_, size=size), size / least_size)
    return box, size


def widest_word(text: RichText, type_: Type) -> float:
    """The least width at which no word of the text is broken."""
    words = (word for prose in _paragraphs(text, type_) for word in prose.words(math.inf))
    return max((line_width([word]) for word in words), default=0)


def text_block(
    type_: Type, wording: str, blanks: Mapping[str, object], room: Room, gap: float
) -> Block:
    prose, across = _worded(type_, wording, blanks), room.widths[0]
    words = prose.words(min(across, max(0.6 * across, _LONG_WORD * type_.size)))
    # The last word is not left on a line of its own.
    if len(words) > _FEW_WORDS and (last := words[-2].joined_to(words[-1])).width <= across:
        words[-2:] = [last]
    return Block(words, prose.line, gap, prose.align)


def figure_block(box: Box, gap: float) -> Block:
    return Block([Word(0, 1, box.width, box.height)], lambda words: box, gap)


def fit_lines(passages: Iterable[Sequence[Block]], room: Room, zoom: float) -> Iterator[list[Line]]:
    """The lines of the first passage, of the first two, and so on for as long as they fit.

    They flow from the top of a box, or about the middle of any other shape.
    """
    tops = [room.top * (1 - n / 24) for n in range(24)]
    if room.is_box:  # Starting lower helps only to pass its round corners.
        tops = tops[: 1 + sum(room.width(top, 0) < room.width(0, 0) for top in tops)]
    flows: dict[float, list[Line]] = {top: [] for top in tops}
    for blocks in passages:
        flows = {
            top: lines
            for top, above in flows.items()
            if (lines := _flow_lines(above, blocks, room, top, zoom))
        }
        if not flows:
            return
        off_centre = {top: abs(top + lines[-1].bottom) for top, lines in flows.items()}
        yield flows[min(flows) if room.is_box else min(flows, key=off_centre.__getitem__)]


def draw_lines(lines: Sequence[Line], zoom: float) -> tuple[Graphic, ...]:
    boxes = [line.box().scaled(zoom) for line in lines]
    return tuple(
        box.at(line.align * (line.width - box.width) - line.width / 2, line.top)
        for line, box in zip(lines, boxes, strict=True)
    )


def _worded(type_: Type, wording: str, blanks: Mapping[str, object]) -> Prose:
    pieces = tuple(_pieces(wording, blanks, type_.bold, type_.italic))
    if any(isinstance(piece.look, Box) for piece in pieces):
        return Prose(type_, pieces)
    return _plain_prose("".join(piece.text for piece in pieces), type_, pieces)


@lettering_cache(maxsize=512)  # Rules are tried at many sizes, and a lesson's sheets repeat.
def _plain_prose(_words: str, type_: Type, pieces: tuple[_Piece, ...]) -> Prose:
    return Prose(type_, pieces)


def _pieces(
    wording: str, blanks: Mapping[str, object], bold: bool, italic: bool = False
) -> Iterator[_Piece]:
    for token in _MARKUP.split(_SPACED_SIGN.sub(rf"{_NO_BREAK}\1{_NO_BREAK}", wording)):
        if token in ("**", "*"):
            bold, italic = bold ^ (token == "**"), italic ^ (token == "*")
            continue
        is_blank = bool(_MARKUP.fullmatch(token))
        content = blanks[token[1:-1]] if is_blank else token
        if isinstance(content, Box):
            yield _Piece(_BOX_PLACEHOLDER, content, is_blank)
        else:
            yield _Piece(
                isolated(str(content)) if is_blank else token, _STYLES[bold, italic], is_blank
            )


class _Run(NamedTuple):
    """A stretch of text in one style and direction, or a box that stands for one character."""

    start: int
    end: int
    look: Style | Box
    level: int


def _runs(pieces: Sequence[_Piece], base: int) -> Iterator[_Run]:
    """Neighbouring text of one style is set in one go, so that it can be selected as such."""
    levels = levels_of("".join(piece.text for piece in pieces), base)
    run, end = _Run(0, 0, "regular", 0), 0
    for text, look, _ in pieces:
        for level, same in groupby(levels[end : end + len(text)]):
            start, end = end, end + len(list(same))
            if isinstance(look, Box) or (look, level) != (run.look, run.level):
                yield run
                run = _Run(start, end, look, level)
            run = run._replace(end=end)
    yield run


def _wrapped(text: RichText, width: float, type_: Type, squeeze: float) -> Box:
    paragraphs = _paragraphs(text.strip() if isinstance(text, str) else text, type_)
    squeeze = min(squeeze, _MOST_SQUEEZE)
    # Plain text is in saved decks, whose lines must break where they did.
    even = type_.align == 0.5 and not isinstance(text, str)
    boxes = (
        column(Box(width, 0), *p.lines(width, squeeze, even=even), align=p.align)
        for p in paragraphs
    )
    return column(*boxes)


def _paragraphs(text: RichText, type_: Type) -> list[Prose]:
    words = text if isinstance(text, str) else "".join(s for s, *_ in text if isinstance(s, str))
    return _measured_once(words, text, type_)


@lettering_cache(maxsize=8)  # A text is measured for its widest word, and then wrapped.
def _measured_once(_words: str, text: RichText, type_: Type) -> list[Prose]:
    """The cache tells from `_words` whether the deck's Han script matters."""
    if isinstance(text, str):
        return [_worded(type_, "{text}", {"text": part}) for part in text.splitlines()]
    paragraphs: list[list[_Piece]] = [[]]
    for content, bold, italic in text:
        if isinstance(content, Box):
            paragraphs[-1].append(_Piece(_BOX_PLACEHOLDER, content.scaled(type_.size), True))
            continue
        style = _STYLES[bold or type_.bold, italic or type_.italic]
        first, *others = (_Piece(part, style, True) for part in content.split("\n"))
        paragraphs[-1].append(first)
        paragraphs += ([piece] for piece in others)
    return [Prose(type_, pieces) for pieces in paragraphs]


def _flow_lines(
    above: Sequence[Line], blocks: Sequence[Block], room: Room, top: float, zoom: float
) -> list[Line] | None:
    """Adds the blocks' lines to those from `top` down, enlarged; None if they do not fit."""
    lines, y = [*above], above[-1].bottom if above else top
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
