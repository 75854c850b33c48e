"""Sets paragraphs from wording in templates/, with *italic*, **bold** and {blanks} to fill.

Only the wording is read as markup. What fills a blank is plain text, or a box set in the line.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from deckmaker.drawing.glyphs import Font
from deckmaker.drawing.graphics import Style
from deckmaker.typeset.boxes import INK, LINE_HEIGHT, Box, column, label, row
from deckmaker.typeset.direction import base_level, isolated, levels_of, visual_order
from deckmaker.typeset.lettering import lettered_width
from deckmaker.typeset.wrapping import Word, measured_words, wrap
from deckmaker.units import POINT

MOST_SQUEEZE = 1.25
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
_NO_BREAK, _OBJECT = "\u00a0", "\ufffc"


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

    def __call__(self, wording: str, width: float = float("inf"), /, **blanks: object) -> Box:
        """The wording as a paragraph no wider than `width`. A newline starts a new line."""
        parts = [Prose(self, part, blanks) for part in wording.strip().split("\n")]
        lines = [line for part in parts for line in part.lines(width, MOST_SQUEEZE)]
        return column(*lines, align=parts[0].align)


class _Run(NamedTuple):
    """A stretch of text in one style and direction, or a box that stands for one character."""

    start: int
    end: int
    look: Style | Box
    level: int


class Prose:
    """One paragraph with its blanks filled, ready to be broken into lines."""

    def __init__(self, type_: Type, wording: str, blanks: Mapping[str, object]) -> None:
        self._type = type_
        pieces = list(_pieces(wording, blanks, type_.bold))
        self._text = "".join(piece.text for piece in pieces)
        self._printed = self._text.replace(_NO_BREAK, " ")
        # The wording has the first say, so that a name in another script cannot turn it round.
        base = base_level("".join(p.text for p in pieces if not p.is_blank) + self._text)
        self._runs = list(_runs(pieces, base))
        self.align = 1 - type_.align if base else type_.align
        """0 is flush left and 1 is flush right."""

    def words(self, widest: float) -> list[Word]:
        words = measured_words(self._text, self._measure, widest)
        return words or [Word(0, 0, *self._measure(0, 0, ""))]

    def lines(self, width: float, squeeze: float) -> list[Box]:
        words = self.words(squeeze * width)
        return [self.line(line).within(width) for line in wrap(words, width)]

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


class _Piece(NamedTuple):
    text: str
    look: Style | Box
    is_blank: bool


def styled_text(wording: str, blanks: Mapping[str, object]) -> list[tuple[str, Style]]:
    """Wording with its blanks filled, for a screen to set. No blank may hold a box."""
    pieces = _pieces(wording, blanks, bold=False)
    return [(text, look) for text, look, _ in pieces if text and not isinstance(look, Box)]


def _pieces(wording: str, blanks: Mapping[str, object], bold: bool) -> Iterator[_Piece]:
    italic = False
    for token in _MARKUP.split(_SPACED_SIGN.sub(rf"{_NO_BREAK}\1{_NO_BREAK}", wording)):
        if token in ("**", "*"):
            bold, italic = bold ^ (token == "**"), italic ^ (token == "*")
            continue
        is_blank = bool(_MARKUP.fullmatch(token))
        content = blanks[token[1:-1]] if is_blank else token
        if isinstance(content, Box):
            yield _Piece(_OBJECT, content, is_blank)
        else:
            yield _Piece(
                isolated(str(content)) if is_blank else token, _STYLES[bold, italic], is_blank
            )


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


BODY = Type()
SMALL = Type(8.5 * POINT)
HEADING = Type(13 * POINT, bold=True)
TITLE = Type(22 * POINT, bold=True, leading=1.2)
