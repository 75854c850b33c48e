"""Draws a list game's cards, and its rules from the catalogue that has the game's name."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from deckmaker.cards.shapes import Artwork, CardShape
from deckmaker.cards.slots import LEGIBLE, Slot, card_box
from deckmaker.deck import Card
from deckmaker.drawing.geometry import Point, at, rectangle
from deckmaker.drawing.glyphs import Font
from deckmaker.drawing.graphics import BLACK, Graphic, Group, Shape
from deckmaker.games.list_game import ListGame
from deckmaker.handouts.rule_sheet import Band, Paragraph, RuleSheet, Section, section
from deckmaker.items.item import Word
from deckmaker.items.likeness import is_ambiguous
from deckmaker.items.symbols import Symbol, credits, showpieces
from deckmaker.messages import DeckmakerError, Message, advice, listed
from deckmaker.progress import Progress, unreported
from deckmaker.typeset.boxes import INK, QUIET, row
from deckmaker.units import POINT, Size

_FRAME_PEN, _FRAME_CORNER = 0.7, 2.5
_TYPE_SHARE = 0.24
"""The largest type, as a share of a slot's shorter side."""
_SHORT = 3
_SHORT_TYPE_SHARE = 0.42
"""For up to `_SHORT` letters."""
_LONE_TYPE_SHARE = 0.75
"""For a lone letter or digit, whose shape is what a child is learning."""

_EXAMPLE_SIDE = 78.0


@dataclass(eq=False)
class Painter:
    """Draws frames and symbols on cards of one shape, and notes the symbols that do not fit."""

    game: ListGame
    shape: CardShape
    overflowing: list[Symbol] = field(default_factory=list)

    @property
    def colour(self) -> str:
        return BLACK if self.game.ink == "outline" else self.game.colour

    @cached_property
    def room(self) -> Size:
        """The largest box inside the frame."""
        inner = self.shape.grown(-self.game.clear_edge - 0.09 * self.shape.inradius - _FRAME_PEN)
        return inner.largest_box(self.shape.size.width / self.shape.size.height)

    @cached_property
    def frame(self) -> Shape:
        inner = self.shape.grown(-self.game.clear_edge - _FRAME_PEN / 2)
        rounded = CardShape(inner.name, inner.size, max(inner.corner_radius, _FRAME_CORNER))
        return Shape(rounded.outline, None, self.colour, _FRAME_PEN)

    def form(self, name: str, side: int, size: Size, middle: Point = (0, 0)) -> Graphic:
        return self.symbol(self.game.selection().symbol(name, side), size, middle)

    def slot(
        self, card: Card, index: int, side: int, size: Size, middle: Point = (0, 0)
    ) -> Graphic:
        """One of the card's forms, or the frame that it shows in its place."""
        name = card.symbols[index]
        if card.printed[index]:
            return self.form(name, side, size, middle)
        (width, height), (x, y) = size, middle
        edge = rectangle(x - width / 2, y - height / 2, width, height, _FRAME_CORNER)
        frame = Shape(edge, None, QUIET, 0.25, (1.2, 1.2))
        if self.game.has_own_backs:  # The back says what to draw.
            return frame
        foot = Size(width - 2, 1.6 * LEGIBLE)
        cue = Slot(foot, at(x, y + height / 2 - foot.height), QUIET, LEGIBLE, bold=False)
        word, _ = cue.fill(self.game.selection().symbol(name, side))
        return Group((frame, word))

    def symbol(
        self, symbol: Symbol, size: Size, middle: Point = (0, 0), largest: float | None = None
    ) -> Graphic:
        """`largest` is the size of type to use if there is room, in place of the usual."""
        letters = len(symbol.form.text)
        share = max(_TYPE_SHARE, _SHORT_TYPE_SHARE * min(1, _SHORT / letters))
        if letters == 1 and self._enlarges_lone_letters:
            share = _LONE_TYPE_SHARE
        largest = largest or max(share * min(size), 1.5 * LEGIBLE)
        slot = Slot(size, at(*middle), INK, largest, font=self.font)
        graphic, fits = slot.fill(symbol)
        if not fits:
            self.overflowing.append(symbol)
        is_plain = isinstance(symbol.form.content, Word) and self._underlines
        if is_plain and letters <= _SHORT and is_ambiguous(symbol.form.text, ()):
            width, (x, y) = 0.55 * largest * letters, middle
            bar = rectangle(x - width / 2, y + 0.46 * largest, width, 0.07 * largest)
            return Group((graphic, Shape(bar, INK)))
        return graphic

    @cached_property
    def _enlarges_lone_letters(self) -> bool:
        """Not among longer numbers: beside 56, a larger 8 would look odd."""
        forms = (form for item in self.game.undrawn[1].items for form in item.forms)
        return self.game.edition > 1 and not any(f.text[1:].isdigit() for f in forms if f.is_type)

    @cached_property
    def _underlines(self) -> bool:
        return self.game.underlines

    @cached_property
    def font(self) -> Font | None:
        return self.game.own_font()


def draw(game: ListGame, cards: Sequence[Card], shape: CardShape, progress: Progress) -> Artwork:
    selection, painter = game.selection(progress), Painter(game, shape)
    faces = {card.number: game.front(card, painter) for card in cards}
    backs = {card.number: game.back(card, painter) for card in cards} if game.has_own_backs else {}
    if names := list(dict.fromkeys(symbol.form.text for symbol in painter.overflowing)):
        starts = (f'"{name}"' if len(name) < 30 else f'"{name[:28]}…"' for name in names)
        message = (
            f"There is no room for {listed(starts, most=4)}, even at {LEGIBLE / POINT:g} pt. "
            + advice("Shorten the text, or choose a larger --size.")
        )
        rows = (symbol.form.row for symbol in painter.overflowing)
        raise DeckmakerError(Message(message, rows=rows, mark="faulty"), option="size")
    symbols = [symbol for symbols in selection.by_item for symbol in symbols]
    return Artwork(shape, faces, credits(symbols), pictures=showpieces(symbols), backs=backs)


def card_sections(game: ListGame, shape: CardShape) -> list[Section]:
    return [section(game.rule_words()["idea"]), _usual_way(game)]


def rule_sheet(game: ListGame) -> RuleSheet:
    words, shape, cards = game.rule_words(), game.card_shape(), game.example_cards()
    artwork = game.draw(cards, shape, unreported)
    faces = [artwork.faces[card.number] for card in cards]
    if artwork.backs:
        faces = [faces[0], artwork.backs[cards[0].number]]
    figure = row(*(card_box(face, shape, _EXAMPLE_SIDE) for face in faces), gap=4)
    idea = Section(None, (*section(words["idea"]).blocks, figure, Paragraph(words["example"])))
    others = [[section(way)] for way in words["ways"][1:]]
    bands = [Band([[idea]]), Band([[_usual_way(game)]]), Band(others, words["more"])]
    small_print = [Paragraph("{credit}", {"credit": artwork.credit})] if artwork.credit else []
    return RuleSheet(words["idea"]["heading"], words["tagline"], bands, small_print)


def _usual_way(game: ListGame) -> Section:
    words = game.rule_words()
    further = (Paragraph(words[key]) for key in game.further_rules())
    return section(words["ways"][0]).followed_by(*further)
