"""Draws a list game's cards: a frame, and slots filled with the items' forms."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from deckmaker.cards.faces import Artwork
from deckmaker.cards.shapes import CardShape
from deckmaker.cards.slots import LEGIBLE, Slot
from deckmaker.deck import Card
from deckmaker.drawing.geometry import Point, at, rectangle
from deckmaker.drawing.glyphs import Font
from deckmaker.drawing.graphics import BLACK, Graphic, Group, Shape
from deckmaker.errors import DeckmakerError, listed, mention, tag
from deckmaker.games.list_game import ListGame
from deckmaker.items.item import Word
from deckmaker.items.likeness.turning import is_ambiguous
from deckmaker.items.symbols import Symbol, credits, showpieces
from deckmaker.progress import Progress
from deckmaker.typeset.boxes import INK
from deckmaker.units import POINT, Size

_FRAME_PEN, _FRAME_CORNER = 0.7, 2.5
_TYPE_SHARE = 0.24
"""The largest type, as a share of a slot's shorter side. A lone digit is not to fill a card."""
_SHORT = 3
_SHORT_TYPE_SHARE = 0.42
"""For up to `_SHORT` letters."""


@dataclass
class Painter:
    """What a game draws one size of card with."""

    game: ListGame
    shape: CardShape
    overflowing: list[Symbol] = field(default_factory=list)

    @property
    def colour(self) -> str:
        return BLACK if self.game.ink == "outline" else self.game.colour

    @property
    def room(self) -> Size:
        """The largest box inside the frame."""
        inner = self.shape.grown(-self.game.clear_edge - 0.09 * self.shape.inradius - _FRAME_PEN)
        return inner.largest_box(self.shape.size.width / self.shape.size.height)

    def frame(self, colour: str | None = None) -> Shape:
        inner = self.shape.grown(-self.game.clear_edge - _FRAME_PEN / 2)
        rounded = CardShape(inner.name, inner.size, max(inner.corner_radius, _FRAME_CORNER))
        return Shape(rounded.outline, None, colour or self.colour, _FRAME_PEN)

    def form(self, name: str, side: int, size: Size, middle: Point = (0, 0)) -> Graphic:
        return self.symbol(self.game.selection().symbol(name, side), size, middle)

    def symbol(self, symbol: Symbol, size: Size, middle: Point = (0, 0)) -> Graphic:
        letters = len(symbol.form.text)
        share = max(_TYPE_SHARE, _SHORT_TYPE_SHARE * min(1, _SHORT / letters))
        largest = max(share * min(size), 1.5 * LEGIBLE)
        slot = Slot(size, at(*middle), INK, largest, font=self._font)
        graphic, fits = slot.fill(symbol)
        if not fits:
            self.overflowing.append(symbol)
        is_plain = isinstance(symbol.form.content, Word)
        if is_plain and letters <= _SHORT and is_ambiguous(symbol.form.text, (), 180):
            width, (x, y) = 0.55 * largest * letters, middle
            bar = rectangle(x - width / 2, y + 0.46 * largest, width, 0.07 * largest)
            return Group((graphic, Shape(bar, INK)))
        return graphic

    @cached_property
    def _font(self) -> Font | None:
        return self.game.look().font


def draw(game: ListGame, cards: Sequence[Card], shape: CardShape, progress: Progress) -> Artwork:
    selection, painter = game.selection(progress), Painter(game, shape)
    faces = {card.number: game.front(card, painter) for card in cards}
    backs = {card.number: game.back(card, painter) for card in cards if game.has_own_backs}
    if names := list(dict.fromkeys(symbol.form.text for symbol in painter.overflowing)):
        starts = (f'"{name}"' if len(name) < 30 else f'"{name[:28]}…"' for name in names)
        raise DeckmakerError(
            f"There is no room for {listed(starts, most=4)}, even at {LEGIBLE / POINT:g} pt. "
            f"Shorten the text, or choose a larger {mention('size')}."
            + tag((symbol.form.row for symbol in painter.overflowing), "faulty"),
            option="size",
        )
    symbols = [symbol for symbols in selection.by_item for symbol in symbols]
    return Artwork(shape, faces, credits(symbols), pictures=showpieces(symbols), backs=backs)
