"""A game of ProSet, under either set of rules."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace

from deckmaker.deck import Deck
from deckmaker.games.proset.rules import leftover, sets_among, table_size, vector_of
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
class ProSetPlay:
    """One moment of a game. Cards are whole numbers with a bit to a dot, as the deck numbers them.

    Under the original rules a set has three cards, and most sets wins. Under the seven-card rules
    it has three or more, and most cards wins. Each move returns the next moment.
    """

    original: bool
    usual_table: int
    table: tuple[int, ...]
    stock: tuple[int, ...]
    won: tuple[tuple[tuple[int, ...], ...], ...]
    """Each player's sets."""
    waiting: frozenset[int] = frozenset()

    @classmethod
    def start(
        cls, deck: Deck, *, original: bool = False, players: int = 1, seed: int = 0
    ) -> ProSetPlay:
        if players < 1:
            raise DeckmakerError("A game needs at least one player.")
        cards = shuffled((vector_of(card.symbols) for card in deck.cards), seed)
        size = table_size(max(cards).bit_length(), original=original)
        return cls(original, size, cards[:size], cards[size:], ((),) * players)

    @property
    def is_over(self) -> bool:
        return not self.stock and not self.hint()

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(len(sets) if self.original else sum(map(len, sets)) for sets in self.won)

    @property
    def winners(self) -> tuple[int, ...]:
        return leaders(self.scores) if self.is_over else ()

    @property
    def set_sizes(self) -> range:
        return range(3, 4 if self.original else self.usual_table + 1)

    def hint(self) -> tuple[int, ...]:
        """One of the smallest sets on the table, or nothing if there is none."""
        return next(sets_among(self.table, self.set_sizes), ())

    def is_set(self, cards: Collection[int]) -> bool:
        return len(cards) in self.set_sizes and not leftover(cards)

    def call(self, player: int, cards: Collection[int]) -> ProSetPlay:
        """The player points to cards on the table, which may or may not make a set."""
        check_caller(player, len(self.won), self.waiting, over=self.is_over)
        if len(set(cards).intersection(self.table)) != len(cards):
            raise IllegalMoveError("Choose different cards that are on the table.")
        if not self.is_set(cards):
            return replace(self, waiting=after_wrong_call(player, len(self.won)))
        table, stock = list(self.table), list(self.stock)
        for card in cards:
            # A new card takes the gap, so that the others stay where the players saw them.
            refill = stock and len(table) <= self.usual_table
            place = table.index(card)
            table[place : place + 1] = [stock.pop(0)] if refill else []
        won = changed(self.won, player, (*self.won[player], tuple(cards)))
        return replace(self, table=tuple(table), stock=tuple(stock), won=won, waiting=frozenset())

    def no_set(self) -> ProSetPlay:
        """The players agree, rightly or not, that there is no set, and deal three more cards."""
        if not self.original:
            raise IllegalMoveError("Under these rules there is always a set. Keep looking.")
        if not self.stock:
            left = "The game is over." if self.is_over else "A set is still on the table."
            raise IllegalMoveError(f"There are no more cards to deal. {left}")
        table, stock = self.table + self.stock[:3], self.stock[3:]
        return replace(self, table=table, stock=stock)
