"""ProSet's rules: what makes a set, the check of a deck, and play.

The cards are the nonzero vectors over GF(2), held as whole numbers with a bit for each dot.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import combinations
from operator import xor

from deckmaker.deck import Deck, Verdict
from deckmaker.games.turns import IllegalMoveError, Race, changed, shuffled
from deckmaker.messages import DeckmakerError, counted, listed

DOTS = ("red", "orange", "yellow", "green", "blue", "purple", "black")


def dots_of(vector: int) -> tuple[str, ...]:
    """The dots on a card. A card's number is its vector.

    >>> dots_of(0b101)
    ('red', 'yellow')
    """
    return tuple(dot for bit, dot in enumerate(DOTS) if vector >> bit & 1)


def vector_of(dots: Iterable[str]) -> int:
    return sum(1 << DOTS.index(dot) for dot in dots)


def table_size(dots: int, *, original: bool) -> int:
    """How many cards to lay out. One more than there are dots always holds a set of some size."""
    return 2 * dots if original else dots + 1


def leftover(vectors: Iterable[int]) -> int:
    """The dots that appear an odd number of times. Cards make a set when there are none."""
    return reduce(xor, vectors, 0)


def sets_among(vectors: Sequence[int], sizes: Iterable[int] = (3,)) -> Iterator[tuple[int, ...]]:
    """Every set of one of these sizes.

    >>> list(sets_among([1, 2, 3, 4]))
    [(1, 2, 3)]
    """
    return (cards for size in sizes for cards in combinations(vectors, size) if not leftover(cards))


def check(deck: Deck) -> Verdict:
    """Checks the deck: any two cards must have exactly one third that makes a set with them."""
    problems = []
    numbers: dict[frozenset[str], list[int]] = defaultdict(list)
    for card in deck.cards:
        if unknown := [name for name in card.symbols if name not in DOTS]:
            problems.append(
                f"Card {card.number} shows {listed(unknown)}; the dots are {listed(DOTS)}."
            )
        elif card.symbols:
            numbers[frozenset(card.symbols)].append(card.number)
    problems += [f"Cards {listed(n)} are the same." for n in numbers.values() if len(n) > 1]

    pairs = list(combinations(numbers, 2))
    thirds = {left ^ right: (numbers[left][0], numbers[right][0]) for left, right in pairs[::-1]}
    problems += [
        f"No card shows just {_named(third)}, which cards {listed(pair)} need for a set."
        for third, pair in thirds.items()
        if third not in numbers
    ]
    checked = f"each of the {counted(len(pairs), 'pair')} of cards has exactly one third"
    return Verdict(checked, tuple(problems))


def _named(dots: Iterable[str]) -> str:
    return listed(sorted(dots, key=DOTS.index))


@dataclass(frozen=True)
class ProSetPlay(Race):
    """The state of a game. Cards are whole numbers with a bit to a dot, as the deck numbers them.

    Under the original rules a set has three cards, and most sets wins. Under the seven-card rules
    it has three or more, and most cards wins.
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
    def set_sizes(self) -> range:
        return range(3, 4 if self.original else self.usual_table + 1)

    def hint(self) -> tuple[int, ...]:
        """One of the smallest sets on the table, or nothing if there is none."""
        return next(sets_among(self.table, self.set_sizes), ())

    def is_set(self, cards: Collection[int]) -> bool:
        return len(cards) in self.set_sizes and not leftover(cards)

    def call(self, player: int, cards: Collection[int]) -> ProSetPlay:
        """The player points to cards on the table, which may or may not make a set."""
        self._check_caller(player)
        if len(set(cards).intersection(self.table)) != len(cards):
            raise IllegalMoveError("Choose different cards that are on the table.")
        if not self.is_set(cards):
            return replace(self, waiting=self._waiting_after_wrong_call(player))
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
