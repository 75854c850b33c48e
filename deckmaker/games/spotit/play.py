"""A game of Spot It: race to match your own card with the one in the middle, and win that card."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import ClassVar

from deckmaker.deck import Card, Deck
from deckmaker.games.spotit.rules import PILES, match
from deckmaker.games.turns import (
    IllegalMoveError,
    after_wrong_call,
    changed,
    check_caller,
    leaders,
    shuffled,
)
from deckmaker.messages import DeckmakerError


@dataclass(frozen=True)
class SpotItPlay:
    """One moment of a game. Players are numbered from 0, and each move returns the next moment.

    A card that is won becomes the winner's own. In a pairs deck, the middle shows questions and
    the players hold answers, so the winner draws a new answer card instead.
    """

    PENALTY_SECONDS: ClassVar[int] = 3
    """What a wrong call adds to the time of someone playing alone."""

    deck: Deck
    pile: tuple[Card, ...]
    """The cards still to be won. The first lies face up."""
    hands: tuple[Card, ...]
    spare: tuple[Card, ...]
    """A pairs deck's answer cards that nobody holds."""
    won: tuple[tuple[Card, ...], ...]
    misses: tuple[int, ...]
    waiting: frozenset[int] = frozenset()

    @classmethod
    def start(cls, deck: Deck, *, players: int = 1, seed: int = 0) -> SpotItPlay:
        cards = shuffled(deck.cards, seed)
        held = [card for card in cards if card.pile != PILES[0]]
        hands, spare = held[:players], [card for card in held[players:] if card.pile]
        pile = tuple(card for card in cards if card not in hands and card not in spare)
        if not pile or not 0 < players == len(hands):
            raise DeckmakerError(f"A deck of {len(cards)} cannot be dealt to {players} players.")
        return cls(deck, pile, tuple(hands), tuple(spare), ((),) * players, (0,) * players)

    @property
    def is_over(self) -> bool:
        return not self.pile

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(map(len, self.won))

    @property
    def winners(self) -> tuple[int, ...]:
        return leaders(self.scores) if self.is_over else ()

    def answer(self, player: int) -> str:
        """The symbol on the player's own card that matches the middle one."""
        return match(self.deck, self.hands[player], self.pile[0])[0]

    def call(self, player: int, symbol: str) -> SpotItPlay:
        """The player names a symbol on their own card, rightly or wrongly."""
        players = len(self.hands)
        check_caller(player, players, self.waiting, over=self.is_over)
        if symbol not in self.hands[player].symbols:
            raise IllegalMoveError(f"{symbol} is not on the player's card.")
        if symbol != self.answer(player):
            misses = changed(self.misses, player, self.misses[player] + 1)
            return replace(self, misses=misses, waiting=after_wrong_call(player, players))
        prize = self.pile[0]
        hand, *spare = (*self.spare, self.hands[player]) if prize.pile else (prize,)
        return replace(
            self,
            pile=self.pile[1:],
            hands=changed(self.hands, player, hand),
            spare=tuple(spare),
            won=changed(self.won, player, (*self.won[player], prize)),
            waiting=frozenset(),
        )
