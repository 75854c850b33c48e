"""Fills a place on a card with text or any form of an item, and draws cards as figures."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from statistics import median
from typing import NamedTuple

from deckmaker.cards.markup import read_markup
from deckmaker.cards.shapes import CardShape, Face
from deckmaker.drawing.geometry import IDENTITY, Matrix, Point, at, rectangle
from deckmaker.drawing.glyphs import Font
from deckmaker.drawing.graphics import WHITE, Art, Graphic, Group, Placed, Shape
from deckmaker.items.item import Word
from deckmaker.items.lettering import EM, formula_art
from deckmaker.items.symbols import Symbol
from deckmaker.typeset.boxes import INK, QUIET, Box, art_box
from deckmaker.typeset.kept_fonts import lettering_cache
from deckmaker.typeset.prose import RichText, Span, Type, shrunk_text, widest_word
from deckmaker.units import POINT, Size

LEGIBLE = 6 * POINT
"""Type shrinks no further."""
LEADING = 1.2
_ICON, _ICON_MARGIN = Size(4, 1.05), 0.05
"""In ems, the most room that a picture takes in a line, and the space at each side of it."""
_SHARED_SIZES = 2 / 3
"""A text that needs less than this share of the usual size shrinks alone."""


class Filled(NamedTuple):
    graphic: Graphic
    fits: bool = True
    """If not, its type would have to be smaller than is legible."""


@dataclass(frozen=True)
class Slot:
    """A box of that size, whose middle `matrix` puts in its place."""

    size: Size
    matrix: Matrix = IDENTITY
    colour: str = INK
    type_size: float | None = None
    """The largest type to use. Without it, a short word is as high as the slot."""
    bold: bool = True
    across: float = 0.5
    """0 is flush with the side where reading starts, and 1 with the other."""
    down: float = 0.5
    font: Font | None = None
    italic: bool = False
    inserts: Mapping[str, Symbol] | None = field(default=None, compare=False)
    """The pictures and formulas that may stand in a line. Without it, text has no markup."""
    leading: float = LEADING

    def fill(self, symbol: Symbol) -> Filled:
        content = symbol.form.content
        if isinstance(content, Word):
            return self.fill_with_text(content.text)
        if (expression := symbol.form.expression) is None:
            return Filled(self._placed(self._box(symbol.art, symbol.name)))
        art = formula_art(expression, self.colour, self.font).bare
        box = self._box(art, symbol.name).within(art.width * self._largest / EM)
        return Filled(self._placed(box), EM * box.width / art.width >= self._least)

    def cover_with(self, symbol: Symbol) -> Filled:
        """A picture that fills the slot, and is cut off at its edges."""
        (width, height), art = self.size, symbol.art
        scale = max(width / art.width, height / art.height)
        corner = self._top_left(scale * art.width, scale * art.height)
        placed = Placed(art, at(*corner, scale=scale), symbol.name)
        edge = rectangle(-width / 2, -height / 2, width, height)
        return Filled(Group((placed,), self.matrix, edge))

    def fill_with_text(self, text: str) -> Filled:
        """Wraps the text, and makes it smaller before any word is broken."""
        box, _ = self._set(text)
        return Filled(self._placed(box), box.height <= self.size.height)

    def shared_by(self, texts: Iterable[str]) -> "Slot":
        """The slot with one type size, in whole points, that all but unusually long texts fit."""
        if self.type_size or not (sizes := [self._set(text)[1] for text in texts]):
            return self
        least = _SHARED_SIZES * median(sizes)
        points = math.floor(min(size for size in sizes if size >= least) / POINT)
        return replace(self, type_size=max(LEGIBLE, points * POINT))

    def _set(self, cell: str) -> tuple[Box, float]:
        type_ = Type(
            self._largest, self.colour, self.bold, self.leading, self.across, self.font, self.italic
        )
        return _fitted(cell, self._rich_text(cell), self.size, type_, self._least)

    def _rich_text(self, cell: str) -> RichText:
        if self.inserts is None:
            return cell
        spans, before = list[Span](), ""
        for text, bold, italic, is_insert in read_markup(cell.strip()):
            symbol = self.inserts.get(text) if is_insert else None
            if symbol and re.search(r"\w \Z", before):
                # An amount or a keyword stays on the line of its icon.
                spans[-1] = spans[-1]._replace(content=f"{str(spans[-1].content)[:-1]}\u00a0")
            spans.append(Span(self._in_line(symbol) if symbol else text, bold, italic))
            before += text
        return tuple(spans)

    def _in_line(self, symbol: Symbol) -> Box:
        """A picture or a formula, in ems."""
        art = symbol.art
        scale = min(_ICON.width / art.width, _ICON.height / art.height)
        if (expression := symbol.form.expression) is not None:
            art, scale = formula_art(expression, self.colour, self.font).bare, 1 / EM
        placed = Placed(art, at(_ICON_MARGIN, 0, scale=scale), symbol.name)
        return Box(scale * art.width + 2 * _ICON_MARGIN, scale * art.height, (placed,))

    @property
    def _largest(self) -> float:
        return min(self.type_size or self.size.height, self.size.height / self.leading / 1.001)

    @property
    def _least(self) -> float:
        """A design may ask for small print."""
        return min(LEGIBLE, self.type_size or LEGIBLE)

    def _box(self, art: Art, name: str) -> Box:
        scale = min(self.size.width / art.width, self.size.height / art.height)
        return art_box(art, scale, name)

    def _placed(self, box: Box) -> Group:
        return Group(box.graphics, self.matrix @ at(*self._top_left(box.width, box.height)))

    def _top_left(self, width: float, height: float) -> Point:
        """Where something of that size begins once it is aligned, from the slot's middle."""
        x, y = self.size
        return self.across * (x - width) - x / 2, self.down * (y - height) - y / 2


@lettering_cache(maxsize=2048)  # Most cells are the same when a deck is built again.
def _fitted(_cell: str, text: RichText, room: Size, type_: Type, least: float) -> tuple[Box, float]:
    """The cache tells from `_cell` whether the deck's Han script matters."""
    unbroken = room.width / max(room.width, 1.001 * widest_word(text, type_))
    return shrunk_text(text, room, replace(type_, size=type_.size * unbroken), least)


def card_box(face: Face, shape: CardShape, longer_side: float) -> Box:
    """A card in miniature, with its edge."""
    scale = longer_side / max(shape.width, shape.height)
    edge = Shape(shape.outline, WHITE, QUIET, 0.2 / scale)
    width, height = scale * shape.width, scale * shape.height
    return Box(width, height, (Group((edge, *face), at(width / 2, height / 2, scale=scale)),))
