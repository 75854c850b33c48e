"""Sets paragraphs from wording in templates/, with *italic*, **bold** and {blanks} to fill.

Only the wording is read as markup. What fills a blank is plain text, or a box set in the line.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

from deckmaker.drawing.graphics import Style
from deckmaker.typeset.boxes import INK, Box, column, label, row
from deckmaker.units import POINT

_MARKUP = re.compile(r"(\*\*|\*|\{\w+\})")
_STYLES: dict[tuple[bool, bool], Style] = {
    (False, False): "regular",
    (True, False): "bold",
    (False, True): "italic",
    (True, True): "bold-italic",
}
# A formula reads badly when a line breaks beside one of its signs.
_SPACED_SIGN = re.compile(r" ([=+−×·÷≠<>]|mod) ")
_NO_BREAK = "\u00a0"

_Piece = Box | tuple[str, Style]


@dataclass(frozen=True)
class Type:
    """A size and colour of type."""

    size: float = 10.5 * POINT
    colour: str = INK
    bold: bool = False
    leading: float = 1.36
    align: float = 0
    """0 sets lines flush left, and 0.5 centres them."""

    def __call__(self, wording: str, width: float = float("inf"), /, **blanks: object) -> Box:
        """The wording as a paragraph no wider than `width`. A newline starts a new line."""
        lines = [
            self.line_of(pieces).within(width)
            for part in wording.strip().split("\n")
            for pieces in self._wrapped(list(self.words_of(part, blanks)), width)
        ]
        return column(*lines, align=self.align)

    def words_of(self, wording: str, blanks: Mapping[str, object]) -> Iterator[list[_Piece]]:
        bold, italic = self.bold, False
        word: list[_Piece] = []
        for token in _MARKUP.split(_SPACED_SIGN.sub(rf"{_NO_BREAK}\1{_NO_BREAK}", wording)):
            if token in ("**", "*"):
                bold, italic = bold ^ (token == "**"), italic ^ (token == "*")
                continue
            content = blanks[token[1:-1]] if _MARKUP.fullmatch(token) else token
            if isinstance(content, Box):
                word.append(content)
                continue
            for n, letters in enumerate(str(content).split(" ")):
                if n:
                    yield [*word, (" ", _STYLES[bold, italic])]
                    word = []
                word.append((letters.replace(_NO_BREAK, " "), _STYLES[bold, italic]))
        yield word

    def _wrapped(self, words: list[list[_Piece]], width: float) -> Iterator[list[_Piece]]:
        pieces: list[_Piece] = []
        used = 0.0
        for word in words:
            if pieces and used + self.line_of(word).width > width:
                yield pieces
                pieces, used = [], 0
            pieces += word
            used += sum(self.box_of(piece).width for piece in word)
        yield pieces

    def line_of(self, pieces: list[_Piece]) -> Box:
        """Neighbouring text of one style is set in one go, so that it can be selected as such."""
        if pieces and not isinstance(pieces[-1], Box) and pieces[-1][0] == " ":
            pieces = pieces[:-1]
        boxes = [Box(0, self.leading * self.size)]
        for style, run in groupby(pieces, key=lambda p: None if isinstance(p, Box) else p[1]):
            if style is None:
                boxes += map(self.box_of, run)
            else:
                boxes.append(
                    self.box_of(("".join(p[0] for p in run if isinstance(p, tuple)), style))
                )
        return row(*boxes)

    def box_of(self, piece: _Piece) -> Box:
        return (
            piece if isinstance(piece, Box) else label(piece[0], self.size, piece[1], self.colour)
        )


BODY = Type()
SMALL = Type(8.5 * POINT)
HEADING = Type(13 * POINT, bold=True)
TITLE = Type(22 * POINT, bold=True, leading=1.2)
