"""The cards, tricks and seeded deals that both lessons are made from."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from deckmaker.cards.miniature import card_box
from deckmaker.games.hamilternion import Hamilternion
from deckmaker.games.hamilternion.cayley import worked_example
from deckmaker.games.hamilternion.names import rank_name
from deckmaker.games.hamilternion.rules import PACK, TRICK_LENGTH, PlayingCard
from deckmaker.games.hamilternion.suits import Palette, pip
from deckmaker.games.hamilternion.tables import Notation
from deckmaker.handouts.answers import ANSWER, PEN, frame
from deckmaker.handouts.lesson import WIDTH
from deckmaker.typeset.boxes import Box, picture, row
from deckmaker.typeset.prose import BODY, HEADING

Cards = tuple[PlayingCard, ...]
_PLAIN = [card for card in PACK if card.value > 1]
"""Aces and Kings would make the arithmetic too easy."""


@dataclass(frozen=True)
class Kit:
    game: Hamilternion
    rng: Random

    @property
    def notation(self) -> Notation:
        return Notation(self.game, Palette(self.game.four_colour, self.game.ink))

    def standard(self) -> Kit:
        """With the standard product, whatever the deck's variation."""
        game = replace(self.game, values="multiply", sign="negate", group="quaternion")
        return replace(self, game=game)

    def deal(self, count: int, suitable: Callable[..., bool]) -> Cards:
        """Different cards that pass a test."""
        while not suitable(*(cards := self.rng.sample(_PLAIN, count))):
            pass
        return tuple(cards)

    def pair(self, *, commuting: bool) -> Cards:
        return self.deal(2, lambda x, y: (self.game(x, y) == self.game(y, x)) == commuting)

    def cards(self, *cards: PlayingCard) -> Box:
        shape = self.game.card_shape()
        faces = (self.game.face(card, shape) for card in cards)
        return row(*(card_box(f, shape, 26).within(20) for f in faces), gap=2)

    def making(self, x: PlayingCard, y: PlayingCard) -> Box:
        return row(self.cards(x, y), HEADING("→"), self.cards(self.game(x, y)), gap=3)

    def worked(self, x: PlayingCard, y: PlayingCard) -> Box:
        cards = self.making(x, y)
        return row(cards, worked_example(self.notation, x, y, WIDTH - cards.width - 8), gap=8)

    def answer(self, card: PlayingCard) -> Box:
        return frame(in_pen(card), 15, 10)

    def equation(self, x: PlayingCard, y: PlayingCard) -> Box:
        names = self.notation.card(x), BODY("·"), self.notation.card(y), BODY("=")
        return row(*names, self.answer(self.game(x, y)), gap=1.2)

    def trick(self, x: PlayingCard, y: PlayingCard) -> Box:
        called = [self.answer(card) for card in self.game.trick(x, y)[2:]]
        unplayed = [frame("×", 15, 10)] * (TRICK_LENGTH - 2 - len(called))
        return row(self.cards(x, y), *called, *unplayed, gap=3)


def in_pen(card: PlayingCard) -> Box:
    return row(ANSWER(rank_name(card.rank)), picture(pip(card.suit, PEN), 0.8 * ANSWER.size))
