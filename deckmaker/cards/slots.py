"""Fills a place on a card with text or any form of an item, and draws cards as figures."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from deckmaker.cards.shapes import CardShape, Face
from deckmaker.drawing.geometry import IDENTITY, Matrix, Point, at, rectangle
from deckmaker.drawing.glyphs import Font
from deckmaker.drawing.graphics import WHITE, Art, Graphic, Group, Placed, Shape
from deckmaker.items.item import Formula, Word
from deckmaker.items.lettering import EM, formula_art
from deckmaker.items.symbols import Symbol
from deckmaker.typeset.boxes import INK, QUIET, Box
from deckmaker.typeset.prose import Type, fit_text, widest_word
from deckmaker.units import POINT, Size

LEGIBLE = 6 * POINT
"""Type shrinks no further."""
_LEADING = 1.2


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

    def fill(self, symbol: Symbol) -> Filled:
        content = symbol.form.content
        if isinstance(content, Word):
            return self.fill_with_text(content.text)
        if not (isinstance(content, Formula) and isinstance(content.shown, tuple)):
            return Filled(self._placed(self._box(symbol.art, symbol.name)))
        art = formula_art(content.shown, self.colour, self.font).bare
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
        type_ = Type(self._largest, self.colour, self.bold, _LEADING, self.across, self.font)
        unbroken = self.size.width / max(self.size.width, 1.001 * widest_word(text, type_))
        type_ = replace(type_, size=type_.size * unbroken)
        box, fits = fit_text(text, self.size, type_, self._least)
        return Filled(self._placed(box), fits)

    @property
    def _largest(self) -> float:
        return min(self.type_size or self.size.height, self.size.height / _LEADING / 1.001)

    @property
    def _least(self) -> float:
        """A design may ask for small print."""
        return min(LEGIBLE, self.type_size or LEGIBLE)

    def _box(self, art: Art, name: str) -> Box:
        scale = min(self.size.width / art.width, self.size.height / art.height)
        placed = Placed(art, at(0, 0, scale=scale), name)
        return Box(scale * art.width, scale * art.height, (placed,))

    def _placed(self, box: Box) -> Group:
        return Group(box.graphics, self.matrix @ at(*self._top_left(box.width, box.height)))

    def _top_left(self, width: float, height: float) -> Point:
        """Where something of that size begins once it is aligned, from the slot's middle."""
        x, y = self.size
        return self.across * (x - width) - x / 2, self.down * (y - height) - y / 2


def card_box(face: Face, shape: CardShape, longer_side: float) -> Box:
    """A card in miniature, with its edge."""
    scale = longer_side / max(shape.width, shape.height)
    edge = Shape(shape.outline, WHITE, QUIET, 0.2 / scale)
    width, height = scale * shape.width, scale * shape.height
    return Box(width, height, (Group((edge, *face), at(width / 2, height / 2, scale=scale)),))
