"""Hamilternion's rules: the playing cards, how two multiply to give a third, and play."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from deckmaker.games.turns import IllegalMoveError, Play, changed, leaders, shuffled
from deckmaker.maths.groups import GROUPS
from deckmaker.messages import DeckmakerError
from deckmaker.options import Options, option
from deckmaker.options.kinds import Choice, Flag
from deckmaker.wording import ENGLISH, in_language, phrase, series, times_sign, wording

_CATALOGUE = "hamilternion/cards"

SUITS = "CHSD"
SUIT_NAMES = {"C": "Clubs", "H": "Hearts", "S": "Spades", "D": "Diamonds"}
SUIT_SIGNS = dict(zip(SUITS, "♣♥♠♦", strict=True))
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
COURT_RANKS = {"J": "jack", "Q": "queen", "K": "king"}
MODULUS = len(RANKS)
TRICK_LENGTH = 4

_SIGNS_AS_LETTERS = str.maketrans("♣♥♠♦♧♡♤♢", SUITS * 2, "\ufe0e\ufe0f")

_GROUP = "Ways to play"
Source = Literal["other", "leader", "discards", "trick", "dead end"]


@dataclass(frozen=True)
class PlayingCard:
    """One of the 52 cards: a rank from A to K, and a suit from C, H, S and D."""

    rank: str
    suit: str

    def __post_init__(self) -> None:
        if self.rank not in RANKS or self.suit not in SUIT_NAMES:
            raise _not_a_card(f"{self.rank}{self.suit}")

    @classmethod
    def parse(cls, name: str) -> PlayingCard:
        """Read a name such as "10h" or "Q♠", in any letter case."""
        letters = "".join(name.translate(_SIGNS_AS_LETTERS).split())
        letters = letters.upper() if letters.isascii() else ""
        try:
            return cls(letters[:-1], letters[-1:])
        except DeckmakerError:
            raise _not_a_card(name) from None

    @classmethod
    def of_value(cls, value: int, suit: str) -> PlayingCard:
        return cls(RANKS[(value - 1) % MODULUS], suit)

    @property
    def value(self) -> int:
        """The residue mod 13: Ace 1, Jack 11, Queen 12, King 0."""
        return (RANKS.index(self.rank) + 1) % MODULUS

    def __str__(self) -> str:
        return self.rank + self.suit


def _not_a_card(name: str) -> DeckmakerError:
    return DeckmakerError(
        f"{name!r} is not a card. Give a rank (A, 2 to 10, J, Q, K) and then a suit "
        "(C, H, S, D), such as 3S or 10H."
    )


PACK = tuple(PlayingCard(rank, suit) for suit in SUITS for rank in RANKS)


@dataclass(frozen=True)
class Working:
    """The steps from two cards to their product."""

    negative: bool
    """Whether the suits give a minus sign."""
    whole: int
    """The values' product or sum, before it is reduced mod 13."""
    result: PlayingCard

    @property
    def residue(self) -> int:
        return self.whole % MODULUS


@dataclass(frozen=True, kw_only=True)
class Product(Options):
    """Hamilternion's multiplication, or a variation of it. Call it with two cards.

    >>> print(Product()("3S", "7D"), Product()("7D", "3S"), Product(values="add")("3S", "7D"))
    8H 5H 10H
    """

    values: str = option(
        "multiply", Choice("multiply", "add"), "How the two values combine.", "Variations"
    )
    sign: str = option(
        "negate", Choice("negate", "invert"), "What a minus sign does to the value.", "Variations"
    )
    group: str = option("quaternion", Choice(*GROUPS), "What the suits stand for.", "Variations")

    def __call__(self, left: PlayingCard | str, right: PlayingCard | str) -> PlayingCard:
        return self.working(PlayingCard.parse(str(left)), PlayingCard.parse(str(right))).result

    def trick(self, first: PlayingCard, second: PlayingCard) -> tuple[PlayingCard, ...]:
        """The cards of a trick: X, Y, XY and Y·XY, cut short where one is already in it.

        >>> print(*Product().trick(PlayingCard("3", "S"), PlayingCard("7", "D")))
        3S 7D 8H 4S
        """
        cards = [first, second]
        while len(cards) < TRICK_LENGTH and (called := self(*cards[-2:])) not in cards:
            cards.append(called)
        return tuple(cards)

    def working(self, left: PlayingCard, right: PlayingCard) -> Working:
        negative, suit = self.of_suits(left.suit, right.suit)
        whole = self.of_values(left.value, right.value)
        value = self.under_minus(whole) if negative else whole
        return Working(negative, whole, PlayingCard.of_value(value, suit))

    def of_suits(self, left: str, right: str) -> tuple[bool, str]:
        """Whether two suits give a minus sign, and the suit that they give."""
        sign, unit = GROUPS[self.group].multiply(SUITS.index(left), SUITS.index(right))
        return sign < 0, SUITS[unit]

    def of_values(self, left: int, right: int) -> int:
        return left + right if self.values == "add" else left * right

    @property
    def operator(self) -> str:
        return "+" if self.values == "add" else times_sign()

    def arithmetic(self, left: PlayingCard, right: PlayingCard) -> str:
        """How the values combine, in words."""
        whole = self.of_values(left.value, right.value)
        equation = f"{left.value} {self.operator} {right.value} = {whole}"
        blanks = {"equation": equation, "residue": whole % MODULUS, "modulus": MODULUS}
        return equation if whole < MODULUS else phrase(_CATALOGUE, "reduced", **blanks)

    def under_minus(self, value: int) -> int:
        """What a minus sign makes of a value. A King stays a King either way."""
        if self.sign == "invert":
            return pow(value, MODULUS - 2, MODULUS)
        return -value % MODULUS

    def unit(self, suit: str) -> str:
        """The group element that a suit stands for."""
        return GROUPS[self.group].units[SUITS.index(suit)]

    @property
    def variation(self) -> str:
        """How this differs from the standard product, in a few words; empty if it does not."""
        with in_language(ENGLISH):
            return variation_name(self)


def choices(product: Product) -> tuple[str, ...]:
    return product.values, product.sign, product.group


def variation_name(product: Product) -> str:
    """Names the product's choices that are not standard, in the current language."""
    names = wording(_CATALOGUE)["variations"]
    return series(names[choice] for choice in choices(product) if choice in names)


def rank_name(rank: str) -> str:
    """The letter of an Ace or a court card, or any other card's number."""
    return str(wording(_CATALOGUE)["ranks"].get(rank, rank))


Cards = tuple[PlayingCard, ...]


# A game for two.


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
class HamilternionPlay(Play):
    """The state of a game between players 0 and 1. Every decision is the leader's.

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
    """The calls of the trick in play, or else of the last one."""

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
        cleared = replace(self, trick=(), ordered=False, last_trick=self.trick)
        return replace(cleared, piles=piles, leader=1 - self.leader)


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
