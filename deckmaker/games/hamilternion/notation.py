"""Cards, suits and the three small tables, as boxes for sheets and lessons."""

from dataclasses import dataclass
from functools import lru_cache

from deckmaker.drawing.graphics import BLACK, Art, Vector
from deckmaker.games.hamilternion.names import rank_name
from deckmaker.games.hamilternion.rules import MODULUS, RANKS, SUITS, PlayingCard, Product
from deckmaker.resources import fill_template
from deckmaker.typeset.boxes import INK, QUIET, TINT, Box, label, picture, row, table
from deckmaker.typeset.prose import BODY

# The suit signs and their colours.

SUIT_INK, RED, GREEN, BLUE = "#16161d", "#d3261c", "#009a80", "#1c48c4"
_TWO_COLOURS = {"C": SUIT_INK, "H": RED, "S": SUIT_INK, "D": RED}
# The green is light and bluish and the blue is deep, so neither passes for the red or for the
# other with a colour-blind player.
_FOUR_COLOURS = _TWO_COLOURS | {"C": GREEN, "D": BLUE}


@dataclass(frozen=True)
class Palette:
    """How the suits are coloured. `ink` is "colour", "grey" or "outline"."""

    four_colour: bool = False
    ink: str = "colour"

    @property
    def outline(self) -> bool:
        """Whether to draw black lines on white, for photocopying and colouring in."""
        return self.ink == "outline"

    @property
    def line(self) -> str:
        """The colour of the pictures' outlines."""
        return BLACK if self.outline else "#1f1b2b"

    def colour(self, suit: str) -> str:
        if self.outline:
            return BLACK
        return (_FOUR_COLOURS if self.four_colour else _TWO_COLOURS)[suit]


@lru_cache(maxsize=32)
def pip(suit: str, colour: str, *, hollow: bool = False) -> Art:
    """A suit's sign, in a square box."""
    svg = fill_template("hamilternion/pip.svg", suit=suit, colour=colour, hollow=hollow)
    return Vector(svg, 100, 100)


# Cards, suits and the three small tables, as boxes for sheets and lessons.

VALUES = (*range(1, MODULUS), 0)
"""In the order of the ranks, Ace to King."""


def rank_of(value: int) -> str:
    return rank_name(RANKS[(value - 1) % MODULUS])


@dataclass(frozen=True)
class Notation:
    """Writes a product's cards and tables in a palette, at a size of type."""

    product: Product
    palette: Palette
    size: float = BODY.size

    def suit(self, suit: str) -> Box:
        return picture(pip(suit, self.palette.colour(suit)), 0.8 * self.size)

    def card(self, card: PlayingCard, *, bold: bool = True) -> Box:
        colour = self.palette.colour(card.suit)
        rank = label(rank_name(card.rank), self.size, "bold" if bold else "regular", colour)
        return row(rank, self.suit(card.suit), gap=0.03 * self.size)

    def unit(self, suit: str) -> Box:
        unit = self.product.unit(suit)
        return label(unit, self.size, "regular" if unit == "1" else "italic")

    def signed_suit(self, left: str, right: str) -> Box:
        negative, suit = self.product.of_suits(left, right)
        return row(label("−" if negative else "", self.size, "bold"), self.suit(suit))

    def suit_table(self, cell: float) -> Box:
        headers = [row(self.suit(s), self.unit(s), gap=0.25 * self.size) for s in SUITS]
        rows = [
            [header, *(self.signed_suit(left, right) for right in SUITS)]
            for left, header in zip(SUITS, headers, strict=True)
        ]
        return table([[label("·", self.size), *headers], *rows], 1.25 * cell, cell)

    def value_table(self, width: float, height: float) -> Box:
        headers = [label(rank_name(rank), self.size, "bold") for rank in RANKS]
        rows = [
            [header, *(self._rank(self.product.of_values(left, right)) for right in VALUES)]
            for left, header in zip(VALUES, headers, strict=True)
        ]
        corner = label(self.product.operator, self.size, colour=QUIET)
        return table([[corner, *headers], *rows], width, height, _banded)

    def sign_table(self, width: float, height: float, headers: tuple[Box, Box]) -> Box:
        before = [label(rank_name(rank), self.size, "bold") for rank in RANKS]
        after = [self._rank(self.product.under_minus(value)) for value in VALUES]
        widths = [max(header.width for header in headers) + height / 2] + [width] * MODULUS
        return table([[headers[0], *before], [headers[1], *after]], widths, height)

    def steps(self, left: PlayingCard, right: PlayingCard) -> dict[str, object]:
        """The blanks of a worked product."""
        working = self.product.working(left, right)
        suits = [self.suit(left.suit), label("·", self.size), self.suit(right.suit)]
        return {
            "x": self.card(left),
            "y": self.card(right),
            "xy": self.card(working.result),
            "yx": self.card(self.product(right, left)),
            "suits": row(*suits, label(" = ", self.size), self.signed_suit(left.suit, right.suit)),
            "values": self.product.arithmetic(left, right),
            "before": working.residue,
            "after": working.result.value,
        }

    def _rank(self, value: int) -> Box:
        return label(rank_of(value), self.size, colour=INK)


def _banded(row: int, column: int) -> str | None:
    if row == 0 or column == 0:
        return TINT
    return "#f8f8fa" if row % 2 == 0 else None
