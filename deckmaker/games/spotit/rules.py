"""Spot It's rules: the plans of full decks, the check that two cards match once, and play."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import ClassVar

from deckmaker.deck import Card, Deck, Verdict
from deckmaker.games.turns import IllegalMoveError, Race, changed, shuffled
from deckmaker.maths.projective_planes import mixed_half, plane_size, prime_power, translate
from deckmaker.messages import DeckmakerError, counted, listed

SYMBOLS_A_CARD = range(3, 13)
PILES = ("A", "B")

_Card = tuple[int, frozenset[str]]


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

    def meeting(self, shift: int, other: int) -> int:
        """The one symbol that two cards share."""
        (point,) = set(self.points(shift)) & set(self.points(other))
        return point


FULL_PLANS = tuple(plan for plan in map(Plan, SYMBOLS_A_CARD) if not plan.has_decoys)


def largest_plan(pictures: int) -> Plan | None:
    """The largest full deck that so many pictures make."""
    return next((plan for plan in reversed(FULL_PLANS) if plan.pictures <= pictures), None)


def next_plan(pictures: int) -> Plan | None:
    """The smallest full deck that needs more pictures than these."""
    return next((plan for plan in FULL_PLANS if plan.pictures > pictures), None)


def piles(order: int, shifts: tuple[int, ...]) -> dict[int, str]:
    """The pile of each card of a pairs deck."""
    first = mixed_half(order, shifts)
    return {shift: PILES[shift not in first] for shift in shifts}


def match(deck: Deck, card: Card, other: Card) -> tuple[str, str]:
    """The symbol on each of two cards that matches the other's."""
    pairs = deck.details.get("pairs")
    if not pairs:
        pairs = [(symbol, symbol) for symbol in card.symbols]
    elif card.pile == PILES[1] != other.pile:
        pairs = [(answer, question) for question, answer in pairs]
    elif card.pile == other.pile:
        raise DeckmakerError(f"Both cards are from pile {card.pile}. Take one from each pile.")
    return next((a, b) for a, b in pairs if a in card.symbols and b in other.symbols)


def check(deck: Deck) -> Verdict:
    """Checks that any two cards, or any two from different piles, match exactly once."""
    has_piles = "pairs" in deck.details or any(card.pile for card in deck.cards)
    verdict = _check_pairs(deck) if has_piles else _check_single(deck)
    return replace(verdict, problems=(*verdict.problems, *_shared_forms(deck)))


def _shared_forms(deck: Deck) -> Iterator[str]:
    """Reports each form that stands for two items, since it would be a second match."""
    items: dict[tuple[str | None, str], set[str]] = defaultdict(set)
    for card in deck.cards:
        for name, form in zip(card.symbols, card.printed, strict=False):
            items[card.pile, form].add(name)
            items[card.pile, name].add(name)
    for (_, form), names in items.items():
        if len(names) > 1:
            yield f"{form} stands for {listed(sorted(names))}, so it would match in two ways."


def _check_single(deck: Deck) -> Verdict:
    cards = [(card.number, frozenset(card.symbols)) for card in deck.cards]
    meetings = list(combinations(cards, 2))
    checked = f"each of the {counted(len(meetings), 'pair')} of cards shares exactly one symbol"
    remarks = _remarks([symbols for _, symbols in cards])
    return Verdict(checked, _mismatches(meetings, "symbol"), tuple(remarks))


def _check_pairs(deck: Deck) -> Verdict:
    """Any card of one pile and any of the other must show the two halves of exactly one pair."""
    pairs = deck.details.get("pairs")
    if not isinstance(pairs, list) or not all(isinstance(p, list) and len(p) == 2 for p in pairs):
        return Verdict("", ('A deck with piles needs "pairs", a list of [question, answer].',))
    problems = [f"Card {c.number} is in neither pile." for c in deck.cards if c.pile not in PILES]
    halves: list[list[_Card]] = [[], []]
    for side, pile in enumerate(PILES):
        known = [pair[side] for pair in pairs]
        for card in (card for card in deck.cards if card.pile == pile):
            if unknown := [name for name in card.symbols if name not in known]:
                problems.append(f"Card {card.number} shows {listed(unknown)}, in no pair.")
            shown = frozenset(_written(pair) for pair in pairs if pair[side] in card.symbols)
            halves[side].append((card.number, shown))
        if not halves[side]:
            problems.append(f"Pile {pile} has no cards.")

    meetings = list(product(*halves))
    possible = {pair for (_, left), (_, right) in meetings for pair in left & right}
    decoys = deck.details.get("decoys")
    meant = [pair for pair in pairs if not isinstance(decoys, list) or pair[0] not in decoys]
    never = [pair for pair in meant if _written(pair) not in possible]
    written = listed(map(_written, never))
    remark = f"This deck is too small for every pair to come up: {written} never will."
    checked = f"all {counted(len(meetings), 'meeting')} of the two piles show exactly one pair"
    problems += _mismatches(meetings, "pair")
    questions = tuple(pair[0] for pair in never)
    remarks = (remark,) if never else ()
    return Verdict(checked, tuple(problems), remarks, questions)


def _written(pair: list[str]) -> str:
    return f"{pair[0]} = {pair[1]}"


def _mismatches(meetings: Sequence[tuple[_Card, ...]], noun: str) -> tuple[str, ...]:
    return tuple(
        f"Cards {first} and {second} share {listed(sorted(left & right)) or f'no {noun}'}."
        for (first, left), (second, right) in meetings
        if len(left & right) != 1
    )


def _remarks(cards: list[frozenset[str]]) -> list[str]:
    remarks = [
        f"Every card shows {symbol}, so it is always the answer: a dull game."
        for symbol, count in Counter(symbol for card in cards for symbol in card).items()
        if count == len(cards) > 2
    ]
    sizes = {len(card) for card in cards}
    if sizes and max(sizes) - min(sizes) > 1:
        remarks.append(f"The cards are uneven, with {min(sizes)} to {max(sizes)} symbols.")
    return remarks


@dataclass(frozen=True)
class SpotItPlay(Race):
    """The state of a game, in which players race to match their own card with the middle one.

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

    def answer(self, player: int) -> str:
        """The symbol on the player's own card that matches the middle one."""
        return match(self.deck, self.hands[player], self.pile[0])[0]

    def call(self, player: int, symbol: str) -> SpotItPlay:
        """The player names a symbol on their own card, rightly or wrongly."""
        self._check_caller(player)
        if symbol not in self.hands[player].symbols:
            raise IllegalMoveError(f"{symbol} is not on the player's card.")
        if symbol != self.answer(player):
            misses = changed(self.misses, player, self.misses[player] + 1)
            return replace(self, misses=misses, waiting=self._waiting_after_wrong_call(player))
        prize = self.pile[0]
        hand, *spare = (*self.spare, self.hands[player]) if prize.pile else (prize,)
        hands = changed(self.hands, player, hand)
        won = changed(self.won, player, (*self.won[player], prize))
        return SpotItPlay(self.deck, self.pile[1:], hands, tuple(spare), won, self.misses)
