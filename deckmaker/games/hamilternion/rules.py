"""Playing cards, and how two of them multiply to give a third."""

from __future__ import annotations

from dataclasses import dataclass

from deckmaker.games.hamilternion.names import variation_name, worked_sum
from deckmaker.maths.groups import GROUPS
from deckmaker.messages import DeckmakerError
from deckmaker.options import Options, option
from deckmaker.options.kinds import Choice
from deckmaker.wording import ENGLISH, in_language, times_sign

SUITS = "CHSD"
SUIT_NAMES = {"C": "Clubs", "H": "Hearts", "S": "Spades", "D": "Diamonds"}
SUIT_SIGNS = dict(zip(SUITS, "♣♥♠♦", strict=True))
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
COURT_RANKS = {"J": "jack", "Q": "queen", "K": "king"}
MODULUS = len(RANKS)
TRICK_LENGTH = 4

_SIGNS_AS_LETTERS = str.maketrans("♣♥♠♦♧♡♤♢", SUITS * 2, "\ufe0e\ufe0f")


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

    left: PlayingCard
    right: PlayingCard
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
        return Working(left, right, negative, whole, PlayingCard.of_value(value, suit))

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
        return worked_sum(left.value, self.operator, right.value, whole, MODULUS)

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
            return variation_name(choices(self))


def choices(product: Product) -> tuple[str, ...]:
    return product.values, product.sign, product.group
