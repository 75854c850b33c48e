"""The real cards, the symbols and the small decks that both lessons are made from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from random import Random

from deckmaker.cards.faces import Face
from deckmaker.cards.miniature import card_box
from deckmaker.deck import Card
from deckmaker.drawing.geometry import circle, polar, rectangle
from deckmaker.drawing.graphics import WHITE, Shape
from deckmaker.games.spotit import SpotIt
from deckmaker.games.spotit.legend import symbol_box
from deckmaker.games.spotit.rules import PILES, Plan
from deckmaker.games.spotit.selection import Selection
from deckmaker.handouts.answers import frame
from deckmaker.maths.difference_sets import plane_size, translate
from deckmaker.progress import unreported
from deckmaker.typeset.boxes import QUIET, Box, column, label, row
from deckmaker.typeset.prose import BODY

_TRIES = 60


@dataclass(frozen=True)
class Kit:
    """Symbols go by their point numbers. A pairs deck lends its left column to the diagrams."""

    game: SpotIt
    rng: Random

    @property
    def selection(self) -> Selection:
        return self.game.selection()

    @property
    def plan(self) -> Plan:
        return self.selection.plan

    @cached_property
    def dealt(self) -> tuple[Card, ...]:
        return self.game.deal().cards

    def faces(self, cards: Sequence[Card]) -> dict[Card, Face]:
        drawn = self.game.draw(cards, self.game.card_shape(), unreported).faces
        return {card: drawn[card.number] for card in cards}

    @cached_property
    def six_cards(self) -> dict[Card, Face]:
        """Cards with as many different matches as can be found, from the two piles by turns."""

        def drawn() -> list[Card]:
            if not self.selection.has_piles:
                return self.rng.sample(self.dealt, 6)
            piles = ([card for card in self.dealt if card.pile == pile] for pile in PILES)
            turns = zip(*(self.rng.sample(pile, 3) for pile in piles), strict=True)
            return [card for turn in turns for card in turn]

        def variety(cards: list[Card]) -> int:
            return len({self.shared(*pair) for pair in combinations(cards, 2)})

        return self.faces(max((drawn() for _ in range(_TRIES)), key=variety))

    def shared(self, card: Card, other: Card) -> int:
        return self.selection.meeting(card, other)

    def card(self, face: Face, side: float) -> Box:
        return card_box(face, self.game.card_shape(), side)

    def symbol(self, point: int, height: float, width: float = 0, pile: str | None = None) -> Box:
        """In a box whose size does not give the symbol away."""
        width = width or height * (2.6 if self.has_words else 1.15)
        return symbol_box(self.selection.symbols(pile)[point], height, width).sized(width, height)

    def halves(self, point: int, height: float, width: float) -> Box:
        """The symbol, or in a pairs deck both halves of the pair."""
        boxes = [symbol_box(symbol, height, width) for symbol in self.selection.by_item[point]]
        boxes[1:1] = [label("=", BODY.size, colour=QUIET)] * (len(boxes) - 1)
        return row(*boxes, gap=1.5).within(width)

    @cached_property
    def has_words(self) -> bool:
        return any(symbol.is_word for symbol in self.selection.all_symbols)

    def some_points(self, count: int) -> list[int]:
        return self.rng.sample(range(self.plan.cards), count)

    def small_deck(self, order: int) -> list[list[int]]:
        """A shuffled plane of that order, on some of this deck's symbols."""
        size = plane_size(order)
        points = self.some_points(size)
        return [
            self.rng.sample([points[p] for p in translate(order, shift)], order + 1)
            for shift in self.rng.sample(range(size), size)
        ]

    def small_card(self, points: Sequence[int], side: float, hidden: int = 0) -> Box:
        """A card of a small deck, with frames to draw in for its last `hidden` symbols.

        Pictures stand in a ring. Words are listed, which lets them be larger.
        """
        count = len(points)
        width, height = (0.86 * side, 0.8 * side / count) if self.has_words else (0.31 * side,) * 2
        boxes = [self.symbol(point, height, width) for point in points]
        boxes[count - hidden :] = [frame(box, width, height) for box in boxes[count - hidden :]]
        middle = side / 2
        if self.has_words:
            edge = rectangle(0, 0, side, side, 2)
            graphics = [column(*boxes, gap=0.03 * side).centred_at(middle, middle)]
        else:
            edge = circle(middle, middle, middle)
            first = -90 if count == 3 else -135
            places = (polar(0.25 * side, first + 360 * n / count) for n in range(count))
            graphics = [
                box.centred_at(middle + x, middle + y)
                for box, (x, y) in zip(boxes, places, strict=True)
            ]
        return Box(side, side, (Shape(edge, WHITE, QUIET, 0.25), *graphics))
