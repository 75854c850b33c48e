"""Draws a jigsaw's pieces, with a form along each edge, and the key that shows them assembled."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

from deckmaker.cards.shapes import Face
from deckmaker.cards.slots import LEGIBLE, Slot
from deckmaker.deck import Card
from deckmaker.drawing.geometry import at, joined, rectangle
from deckmaker.drawing.graphics import Graphic, Group, Page, Shape
from deckmaker.games.jigsaw.matching import answer_edges, solution
from deckmaker.games.jigsaw.rules import LATTICES
from deckmaker.games.list_game import ListGame
from deckmaker.games.list_game.faces import Painter
from deckmaker.handouts.gallery import gallery_pages
from deckmaker.items.item import Form, Word
from deckmaker.items.lettering import EM, needs_underline
from deckmaker.items.likeness import is_ambiguous
from deckmaker.items.symbols import Symbol
from deckmaker.progress import unreported
from deckmaker.typeset.boxes import INK, LINE_HEIGHT, Box
from deckmaker.typeset.prose import Type, fit_text, widest_word
from deckmaker.units import Size
from deckmaker.wording import phrase

_TYPE_SHARES = {3: 0.105, 4: 0.13}
"""The largest type, as a share of the side of a triangle or a square."""
_SHRINKING, _SLACK = 0.95, 1.002
_MOST_LINES = 6
_CLEAR_OF_NEIGHBOURS = 1.0
_KEY_SIDE = 150.0


@dataclass(frozen=True)
class _Wedge:
    """The part of a piece between its lowest edge and its middle."""

    depth: float
    """From the middle to the foot of what is printed."""
    spread: float
    """How much wider it gets for each millimetre from the middle."""

    @property
    def _height(self) -> float:
        return self.depth - _CLEAR_OF_NEIGHBOURS * math.hypot(1, 2 / self.spread)

    def room(self, height: float) -> Size:
        """The widest box of that height."""
        return Size(self.spread * (self._height - height), height)

    def room_like(self, aspect: float) -> Size:
        """The largest box that is `aspect` times as wide as high."""
        return self.room(self.spread * self._height / (self.spread + aspect))


def piece(card: Card, painter: Painter) -> Face:
    """The first edge is the lowest, and each form stands on its edge."""
    sides = len(card.symbols)
    wedge = _Wedge(painter.shape.inradius - painter.game.clear_edge, 2 * math.tan(math.pi / sides))
    answers, graphics = _answer_edges(painter), []
    for index, name in enumerate(card.symbols):
        if name:
            form = _form(card, index, int((card.number, index) in answers), wedge, painter)
            graphics.append(Group((form,), at(0, 0, turn=360 * index / sides)))
    return tuple(graphics)


@lru_cache(maxsize=1)
def _answer_edges(painter: Painter) -> set[tuple[int, int]]:
    return answer_edges(painter.game.selection().deck)


def _form(card: Card, index: int, side: int, wedge: _Wedge, painter: Painter) -> Graphic:
    if not card.printed[index]:
        room = wedge.room_like(1.4)
        return painter.slot(card, index, side, room, (0, wedge.depth - room.height / 2))
    symbol, font = painter.game.selection().symbol(card.symbols[index], side), painter.font
    largest = _TYPE_SHARES[len(card.symbols)] * painter.shape.width
    room, size = _room(symbol, wedge, Type(largest, INK, True, LINE_HEIGHT, 0.5, font))
    slot = Slot(room, at(0, wedge.depth - room.height / 2), INK, size, down=1, font=font)
    graphic, fits = slot.fill(symbol)
    if not fits:
        painter.overflowing.append(symbol)
    if not _turns_into_another(symbol.form):
        return graphic
    width = min(room.width, size * (symbol.art.width / EM - 0.4))
    bar = rectangle(-width / 2, wedge.depth - 0.07 * size, width, 0.07 * size)
    return Group((graphic, Shape(bar, INK)))


def _turns_into_another(form: Form) -> bool:
    if form.expression is not None:
        return needs_underline(form.expression, ())
    return form.is_type and is_ambiguous(form.text, ())


def _room(symbol: Symbol, wedge: _Wedge, type_: Type) -> tuple[Size, float]:
    """The box in which the symbol prints largest, and the size of its type."""
    art, text = symbol.art, symbol.form.text
    if not isinstance(symbol.form.content, Word):
        height = max(art.height, LINE_HEIGHT * EM) if symbol.form.is_type else art.height
        return wedge.room_like(art.width / height), type_.size
    while True:
        word = _SLACK * widest_word(text, type_)
        for lines in range(1, _MOST_LINES + 1):
            room = wedge.room(_SLACK * lines * LINE_HEIGHT * type_.size)
            if room.width >= word and fit_text(text, room, type_, type_.size).fits:
                return room, type_.size
        if type_.size <= LEGIBLE:
            return wedge.room_like(wedge.spread), LEGIBLE
        type_ = replace(type_, size=max(LEGIBLE, _SHRINKING * type_.size))


def key_pages(game: ListGame, paper: Size) -> list[Page]:
    deck, shape = game.selection().deck, game.card_shape()
    artwork = game.draw(deck.cards, shape, unreported)
    lattice = LATTICES[len(deck.cards[0].symbols)]
    frames = [
        at(*(2 * shape.inradius * n for n in lattice.middle(cell)), turn=lattice.degrees(heading))
        for cell, heading in solution(deck)
    ]
    edges = joined(map(shape.outline.transformed, frames))
    faces = (Group(artwork.faces[c.number], f) for c, f in zip(deck.cards, frames, strict=True))
    graphics: Face = (*faces, Shape(edges, None, INK, 0.006 * shape.width, rounded=True))

    def turned(degrees: int) -> Box:
        turn = at(0, 0, turn=degrees)
        left, top, right, bottom = edges.transformed(turn).bounds
        return Box(right - left, bottom - top, (Group(graphics, at(-left, -top) @ turn),))

    boxes = map(turned, range(0, 180, 30 if shape.is_triangle else 90))
    box = min(boxes, key=lambda box: max(box.width / paper.width, 1.1 * box.height / paper.height))
    entry = box.within(_KEY_SIDE, _KEY_SIDE), ""
    return gallery_pages(phrase(game.name, "key"), [entry], paper, artwork.credit)
