"""Draws a list game's cards: a frame, and slots filled with the items' forms."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from deckmaker.cards.shapes import Artwork, CardShape, Face
from deckmaker.cards.slots import LEGIBLE, Slot, card_box
from deckmaker.deck import Card
from deckmaker.drawing.geometry import Point, at, rectangle
from deckmaker.drawing.glyphs import Font
from deckmaker.drawing.graphics import BLACK, Graphic, Group, Page, Shape
from deckmaker.games.list_game import ListGame
from deckmaker.handouts.rule_cards import lay_out_cards
from deckmaker.handouts.rule_sheet import (
    Band,
    Paragraph,
    RuleSheet,
    Section,
    lay_out_sheet,
    section,
)
from deckmaker.items.item import Word
from deckmaker.items.likeness import is_ambiguous
from deckmaker.items.symbols import Symbol, credits, showpieces
from deckmaker.messages import DeckmakerError, listed, mention, tag
from deckmaker.progress import Progress, unreported
from deckmaker.typeset.boxes import INK, row
from deckmaker.units import POINT, Size
from deckmaker.wording import wording

# Draws a list game's cards: a frame, and slots filled with the items' forms.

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


# A list game's rules, from the catalogue that has its name, as cards and as a sheet.

_EXAMPLE_SIDE = 78.0


def rule_cards(game: ListGame, shape: CardShape) -> list[Face]:
    return lay_out_cards([section(wording(game.name)["idea"]), _usual_way(game)], shape)


def rule_sheet(game: ListGame, paper: Size, title: str | None) -> Page:
    words, shape, cards = wording(game.name), game.card_shape(), game.example_cards()
    artwork = game.draw(cards, shape, unreported)
    faces = [artwork.faces[card.number] for card in cards]
    if artwork.backs:
        faces = [faces[0], artwork.backs[cards[0].number]]
    figure = row(*(card_box(face, shape, _EXAMPLE_SIDE) for face in faces), gap=4)
    idea = Section(None, (*section(words["idea"]).blocks, figure, Paragraph(words["example"])))
    others = [[section(way)] for way in words["ways"][1:]]
    bands = [Band([[idea]]), Band([[_usual_way(game)]]), Band(others, words["more"])]
    credit = credits(symbol for symbols in game.selection().by_item for symbol in symbols)
    small_print = [Paragraph("{credit}", {"credit": credit})] if credit else []
    title = title or words["idea"]["heading"]
    return lay_out_sheet(RuleSheet(title, words["tagline"], bands, small_print), paper)


def _usual_way(game: ListGame) -> Section:
    words = wording(game.name)
    further = (Paragraph(words[key]) for key in game.further_rules())
    return section(words["ways"][0]).followed_by(*further)
