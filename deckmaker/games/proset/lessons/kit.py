"""The cards, dots and seeded deals that both lessons are made from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from deckmaker.cards.faces import Face
from deckmaker.cards.miniature import card_box
from deckmaker.drawing.geometry import circle
from deckmaker.drawing.graphics import WHITE, Shape
from deckmaker.games.proset import ProSet
from deckmaker.games.proset.faces import face, places
from deckmaker.games.proset.rules import leftover
from deckmaker.handouts.answers import PEN, key_only
from deckmaker.typeset.boxes import RULE, Box, picture, row


@dataclass(frozen=True)
class Kit:
    game: ProSet
    rng: Random

    @property
    def bits(self) -> range:
        return range(self.game.dots)

    @property
    def deck(self) -> range:
        return range(1, 2**self.game.dots)

    def deal(self, count: int, suitable: Callable[[list[int]], bool]) -> list[int]:
        """Different cards that pass a test."""
        while not suitable(cards := self.rng.sample(self.deck, count)):
            pass
        return cards

    def deal_set(self, count: int) -> list[int]:
        cards = self.deal(count - 1, lambda cards: leftover(cards) not in (0, *cards))
        return [*cards, leftover(cards)]

    def dot(self, bit: int, side: float = 5) -> Box:
        return picture(self.game.dot(bit), side)

    def card(self, vector: int, side: float = 28) -> Box:
        return card_box(self._face(vector), self.game.card_shape(), side)

    def cards(self, vectors: Sequence[int], side: float = 28) -> Box:
        return row(*(self.card(vector, side) for vector in vectors), gap=2)

    def card_to_fill(self, answer: int, side: float = 28) -> Box:
        """A card with an empty ring in each place. The key draws the answer's dots in them."""
        shape = self.game.card_shape()
        found = places(self.game.dots, shape)
        rings = [circle(*centre, found.radius) for centre in found.centres]
        empty = [Shape(ring, WHITE, RULE, 0.06 * found.radius) for ring in rings]
        inked = [
            Shape(ring, None, PEN, 0.24 * found.radius)
            for bit, ring in enumerate(rings)
            if answer >> bit & 1
        ]
        return card_box(
            (*self._face(0), *empty, key_only(*self._face(answer), *inked)), shape, side
        )

    def _face(self, vector: int) -> Face:
        return face(vector, self.game, self.game.card_shape())
