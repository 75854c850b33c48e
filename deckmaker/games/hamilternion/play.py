"""A game of Hamilternion for two, with its variations of play."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from deckmaker.games.hamilternion.rules import PACK, TRICK_LENGTH, PlayingCard, Product
from deckmaker.games.turns import IllegalMoveError, changed, leaders, shuffled
from deckmaker.options import option
from deckmaker.options.kinds import Flag

_GROUP = "Ways to play"
Cards = tuple[PlayingCard, ...]
Source = Literal["other", "leader", "discards", "trick", "dead end"]


@dataclass(frozen=True, kw_only=True)
class HamilternionRules(Product):
    """A product, and the variations of play."""

    leaders_choice: bool = option(
        False, Flag(), "For each further card, the leader says whether to add or multiply.", _GROUP
    )
    show_first: bool = option(
        False, Flag(), "The other player shows a card, and the leader then picks one.", _GROUP
    )
    two_piles: bool = option(
        False,
        Flag(),
        "A trick joins its leader's own pile. Going out and the larger pile score a point each.",
        _GROUP,
    )
    dead_ends: bool = option(
        False, Flag(), "Discards are never reused: a trick stops if it calls for one.", _GROUP
    )


@dataclass(frozen=True)
class Move:
    """One of the leader's decisions.

    "lead" opens a trick; "pick" plays `card` from the hand; "first" puts `card` before the other;
    "multiply" and "add" call for the next card.
    """

    action: Literal["lead", "pick", "first", "multiply", "add"]
    card: PlayingCard | None = None


@dataclass(frozen=True)
class Call:
    """A card that the trick called for: the product of `left` and `right`, and where it was."""

    product: Product
    left: PlayingCard
    right: PlayingCard
    card: PlayingCard
    source: Source


@dataclass(frozen=True)
class HamilternionPlay:
    """One moment of a game between players 0 and 1. Every decision is the leader's.

    Hands are kept shuffled, and a "random" card is the first in the hand.
    """

    rules: HamilternionRules
    hands: tuple[Cards, ...]
    piles: tuple[Cards, ...] = ((), ())
    """The discards, by who led the trick."""
    leader: int = 0
    trick: Cards = ()
    ordered: bool = False
    last_trick: Cards = ()
    calls: tuple[Call, ...] = ()
    """Those of the trick in play, or else of the last one."""

    @classmethod
    def start(cls, rules: HamilternionRules | None = None, *, seed: int = 0) -> HamilternionPlay:
        cards = shuffled(PACK, seed)
        return cls(rules or HamilternionRules(), (cards[::2], cards[1::2]))

    @property
    def is_over(self) -> bool:
        return not self.trick and not all(self.hands)

    @property
    def scores(self) -> tuple[int, ...]:
        """A point for going out, and with two piles one for the larger. Both out is a draw."""
        larger = leaders([len(pile) for pile in self.piles]) if self.rules.two_piles else ()
        return tuple(int(not self.hands[p] and any(self.hands)) + (larger == (p,)) for p in (0, 1))

    @property
    def winners(self) -> tuple[int, ...]:
        """One player, or both for a draw."""
        return leaders(self.scores) if self.is_over else ()

    def moves(self) -> tuple[Move, ...]:
        """The legal moves, in an order that does not give the shuffle away."""
        if self.is_over:
            return ()
        if not self.trick:
            return (Move("lead"),)
        if len(self.trick) == 1:
            return tuple(Move("pick", c) for c in sorted(self.hands[self.leader], key=PACK.index))
        if not self.ordered:
            return tuple(Move("first", card) for card in self.trick)
        both = Move("multiply"), Move("add")
        return tuple(m for m in both if self.rules.leaders_choice or m.action == self.rules.values)

    def play(self, move: Move) -> HamilternionPlay:
        if move not in self.moves():
            raise IllegalMoveError("That move is not open to the leader now.")
        if move.action in ("multiply", "add"):
            return self._call(_product(move.action, self.rules.sign, self.rules.group))
        if move.action == "first":
            trick = self.trick if move.card == self.trick[0] else self.trick[::-1]
            return replace(self, trick=trick, ordered=True)
        opened = self
        if not self.trick:
            opened = replace(self, calls=())._laid(self.hands[1 - self.leader][0])
            if self.rules.show_first:
                return opened
        opened = opened._laid(move.card or self.hands[self.leader][0])
        return opened if all(opened.hands) else opened._gathered()

    def _call(self, product: Product) -> HamilternionPlay:
        left, right = self.trick[-2:]
        card = product.working(left, right).result
        call = Call(product, left, right, card, self._source_of(card))
        called = replace(self, calls=(*self.calls, call))
        if call.source in ("trick", "dead end"):
            return called._gathered()
        called = called._laid(card)
        goes_on = len(called.trick) < TRICK_LENGTH and all(called.hands)
        return called if goes_on else called._gathered()

    def _source_of(self, card: PlayingCard) -> Source:
        if card in self.trick:
            return "trick"
        if card in self.hands[1 - self.leader]:
            return "other"
        if card in self.hands[self.leader]:
            return "leader"
        return "dead end" if self.rules.dead_ends else "discards"

    def _laid(self, card: PlayingCard) -> HamilternionPlay:
        def without(places: tuple[Cards, ...]) -> tuple[Cards, ...]:
            return tuple(tuple(c for c in cards if c != card) for cards in places)

        hands, piles = without(self.hands), without(self.piles)
        return replace(self, hands=hands, piles=piles, trick=(*self.trick, card))

    def _gathered(self) -> HamilternionPlay:
        piles = changed(self.piles, self.leader, self.piles[self.leader] + self.trick)
        return replace(
            self,
            piles=piles,
            leader=1 - self.leader,
            trick=(),
            ordered=False,
            last_trick=self.trick,
        )


@cache
def _product(values: str, sign: str, group: str) -> Product:
    return Product(values=values, sign=sign, group=group)


def computer_move(play: HamilternionPlay) -> Move:
    """The move that leaves the leader best placed once this trick is over.

    It uses only what any player knows: their own hand, the discards and the trick, and so which
    cards the other holds. It stops at the end of the trick, where the next cards come up by chance.
    """
    player = play.leader

    def outlook(position: HamilternionPlay) -> float:
        if position.trick:
            return max(outlook(position.play(move)) for move in position.moves())
        if position.is_over:
            return len(PACK) * (position.scores[player] - position.scores[1 - player])
        lead = len(position.hands[1 - player]) - len(position.hands[player])
        pile = len(position.piles[player]) - len(position.piles[1 - player])
        return lead + (pile / 2 if play.rules.two_piles else 0)

    moves = play.moves()
    if not moves:
        raise IllegalMoveError("The game is over.")
    return max(moves, key=lambda move: outlook(play.play(move))) if moves[1:] else moves[0]
