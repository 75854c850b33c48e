"""Spot It's one rule, and the plans that meet it: any two cards share exactly one symbol."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations

from deckmaker.deck import Deck, Verdict
from deckmaker.errors import counted, listed
from deckmaker.maths.difference_sets import plane_size, translate
from deckmaker.maths.fields import prime_power

SYMBOLS_A_CARD = range(3, 13)


@dataclass(frozen=True)
class Plan:
    """How cards of so many symbols are dealt, with symbols numbered from 0.

    Where no plane has lines that long, the plane one size down serves, and each card takes a
    decoy as well: a symbol that is on no other card.
    """

    symbols: int

    @property
    def has_decoys(self) -> bool:
        return prime_power(self.symbols - 1) is None

    @property
    def order(self) -> int:
        return self.symbols - 1 - self.has_decoys

    @property
    def cards(self) -> int:
        return plane_size(self.order)

    @property
    def pictures(self) -> int:
        return self.cards * (1 + self.has_decoys)

    def points(self, shift: int) -> tuple[int, ...]:
        """The symbols on card D + shift, from the one printed smallest to the largest.

        A point is on one card for each member of D, so D's order gives every symbol every size
        once. A decoy moves through the sizes from card to card, or its size would give it away.
        """
        points = list(translate(self.order, shift))
        if self.has_decoys:
            points.insert(shift % self.symbols, self.cards + shift)
        return tuple(points)


FULL_PLANS = tuple(plan for plan in map(Plan, SYMBOLS_A_CARD) if not plan.has_decoys)


def check(deck: Deck) -> Verdict:
    cards = [(card.number, frozenset(card.symbols)) for card in deck.cards]
    problems, pairs = [], 0
    for (first, left), (second, right) in combinations(cards, 2):
        pairs += 1
        if len(shared := left & right) != 1:
            what = listed(sorted(shared)) or "no symbol"
            problems.append(f"Cards {first} and {second} share {what}.")
    checked = f"each of the {counted(pairs, 'pair')} of cards shares exactly one symbol"
    return Verdict(checked, tuple(problems), tuple(_remarks([symbols for _, symbols in cards])))


def _remarks(cards: list[frozenset[str]]) -> list[str]:
    remarks = [
        f"Every card shows {symbol}, so it is always the answer: a dull game."
        for symbol, count in Counter(symbol for card in cards for symbol in card).items()
        if count == len(cards) > 2
    ]
    if len(sizes := {len(card) for card in cards}) > 1:
        remarks.append(f"The cards are uneven, with {min(sizes)} to {max(sizes)} symbols.")
    return remarks
