"""Hamilternion in print: suit signs, cards' names, the small tables and the Cayley sheet."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product as pairs
from typing import Any

from deckmaker.drawing.geometry import Path, joined, line, rectangle
from deckmaker.drawing.graphics import BLACK, WHITE, Art, Graphic, Group, Page, Shape, Style, Vector
from deckmaker.games.hamilternion import Cayley, Hamilternion
from deckmaker.games.hamilternion.rules import (
    MODULUS,
    PACK,
    RANKS,
    SUITS,
    PlayingCard,
    Product,
    rank_name,
    variation_name,
)
from deckmaker.resources import fill_template
from deckmaker.typeset.boxes import (
    INK,
    QUIET,
    RULE,
    TINT,
    Box,
    column,
    label,
    picture,
    row,
    spread,
    table,
)
from deckmaker.typeset.prose import BODY, HEADING, SMALL, TITLE
from deckmaker.units import POINT, Size
from deckmaker.wording import enumerated, phrase, wording

SUIT_INK, RED, GREEN, BLUE = "#16161d", "#d3261c", "#009a80", "#1c48c4"
_TWO_COLOURS = {"C": SUIT_INK, "H": RED, "S": SUIT_INK, "D": RED}
# The green is light and bluish and the blue is deep, so neither passes for the red or for the
# other with a colour-blind player.
_FOUR_COLOURS = _TWO_COLOURS | {"C": GREEN, "D": BLUE}

VALUES = (*range(1, MODULUS), 0)
"""In the order of the ranks, Ace to King."""

_CATALOGUE = "hamilternion/cayley"
EXAMPLE = PlayingCard("3", "S"), PlayingCard("7", "D")
_MARGIN = 6.0
_HEAD, _FOOT = 11.0, 4.0
_HEADER_TINT = "#dcdce4"
_KEY_WIDTH = 176.0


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


@dataclass(frozen=True)
class Notation:
    """Writes a product's cards and tables in a palette, at a size of type."""

    product: Product
    palette: Palette
    size: float = BODY.size

    @classmethod
    def of(cls, game: Hamilternion | Cayley, size: float = BODY.size) -> Notation:
        return cls(game, Palette(game.four_colour, game.ink), size)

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
        return table(self.value_cells(VALUES, VALUES), width, height, _banded)

    def value_cells(self, rows: Sequence[int], columns: Sequence[int]) -> list[list[Box]]:
        """The table of values, or a part of it, with its headers."""
        corner = label(self.product.operator, self.size, colour=QUIET)
        cells = [[corner, *(self._rank(right, "bold") for right in columns)]]
        for left in rows:
            results = (self._rank(self.product.of_values(left, right)) for right in columns)
            cells.append([self._rank(left, "bold"), *results])
        return cells

    def sign_table(self, width: float, height: float, headers: tuple[Box, Box]) -> Box:
        widths = [max(header.width for header in headers) + height / 2] + [width] * MODULUS
        return table(self.sign_cells(VALUES, headers), widths, height)

    def sign_cells(self, values: Sequence[int], headers: tuple[Box, Box]) -> list[list[Box]]:
        """A row of values, over a row of what a minus sign makes of them."""
        before = (self._rank(value, "bold") for value in values)
        after = (self._rank(self.product.under_minus(value)) for value in values)
        return [[headers[0], *before], [headers[1], *after]]

    def steps_key(self, left: PlayingCard, right: PlayingCard) -> str:
        """The key of the wording that explains this product."""
        return "with_minus" if self.product.working(left, right).negative else "without_minus"

    def steps(self, left: PlayingCard, right: PlayingCard) -> dict[str, object]:
        """What fills the blanks in the wording of a worked product."""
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

    def _rank(self, value: int, style: Style = "regular") -> Box:
        return label(rank_name(RANKS[(value - 1) % MODULUS]), self.size, style)


def cayley_words() -> dict[str, Any]:
    """The Cayley sheet's wording, which the rules and the lessons quote."""
    return wording(_CATALOGUE)


def _banded(row: int, column: int) -> str | None:
    if row == 0 or column == 0:
        return TINT
    return "#f8f8fa" if row % 2 == 0 else None


# The Cayley sheet: every product at a glance, and a page on how to work one out.


def table_pages(notation: Notation, paper: Size, title: str | None, *, large: bool) -> list[Page]:
    page = Size(paper.height, paper.width)
    parts = [PACK[:26], PACK[26:]] if large else [PACK]
    words, pages = cayley_words(), []
    for number, (rows, columns) in enumerate(pairs(parts, repeat=2), 1):
        part = phrase(_CATALOGUE, "part", number=number, rows=_suits(rows), columns=_suits(columns))
        size = type_size(paper, large=large)
        grid = _grid(replace(notation, size=size), rows, columns, _room(page))
        credit = replace(SMALL, size=6 * POINT, colour=QUIET)(words["credit"]).within(grid.width)
        head = _head(notation, rows, columns, grid.width, title, part if large else "")
        graphics = (
            head.at(_MARGIN, _MARGIN),
            grid.at(_MARGIN, _MARGIN + _HEAD),
            credit.at(_MARGIN, page.height - _MARGIN - credit.height),
        )
        pages.append(Page(*page, graphics))
    return pages


def type_size(paper: Size, *, large: bool) -> float:
    """The largest type at which the widest entry, such as 10♥, clears its neighbours."""
    room = _room(Size(paper.height, paper.width))
    return min(room.width / 2.15, room.height / 1.25) / ((26 if large else 52) + 2)


def _room(page: Size) -> Size:
    return Size(page.width - 2 * _MARGIN, page.height - 2 * _MARGIN - _HEAD - _FOOT)


def _suits(cards: Sequence[PlayingCard]) -> str:
    names = wording("hamilternion/cards")["suits"]
    return enumerated(names[suit] for suit in dict.fromkeys(card.suit for card in cards))


def _example(
    rows: Sequence[PlayingCard], columns: Sequence[PlayingCard]
) -> tuple[PlayingCard, PlayingCard]:
    """The usual example, or the cards in the same places on another part of the table."""
    left, right = (PACK.index(card) for card in EXAMPLE)
    return rows[left % len(rows)], columns[right % len(columns)]


def _head(
    notation: Notation,
    rows: Sequence[PlayingCard],
    columns: Sequence[PlayingCard],
    width: float,
    title: str | None,
    part: str,
) -> Box:
    words = cayley_words()
    subtitle = " · ".join(filter(None, [part, variation_name(notation.product)]))
    style = replace(HEADING, size=15 * POINT, leading=1.1)
    heading = style.plain(title) if title else style(words["title"])
    steps = replace(notation, size=SMALL.size).steps(*_example(rows, columns))
    left = column(heading, SMALL.plain(subtitle))
    right = column(SMALL(words["reading"]), SMALL(words["example"], **steps), align=1)
    return spread(left, right, width=max(width, left.width + right.width + 8)).within(width)


def _grid(
    notation: Notation, rows: Sequence[PlayingCard], columns: Sequence[PlayingCard], room: Size
) -> Box:
    """The table of products, with headers along all four sides and the example ringed."""
    across, down = len(columns) + 2, len(rows) + 2
    cell = Size(room.width / across, room.height / down)
    entry = {card: notation.card(card, bold=False) for card in PACK}

    def put(box: Box, r: int, c: int) -> Group:
        return box.centred_at((c + 0.5) * cell.width, (r + 0.5) * cell.height)

    graphics: list[Graphic] = [*_backdrop(across, down, cell)]
    for r, left in enumerate(rows, 1):
        graphics.append(put(notation.card(left), r, 0))
        for c, right in enumerate(columns, 1):
            graphics.append(put(entry[notation.product.working(left, right).result], r, c))
        graphics.append(put(notation.card(left), r, across - 1))
    for r, (c, right) in pairs((0, down - 1), enumerate(columns, 1)):
        graphics.append(put(notation.card(right), r, c))

    left, right = _example(rows, columns)
    r, c = rows.index(left) + 1, columns.index(right) + 1
    for ringed_row, ringed_column in (r, c), (r, 0), (0, c):
        corner = ringed_column * cell.width, ringed_row * cell.height
        graphics.append(Shape(rectangle(*corner, *cell, cell.height / 3), None, INK, 0.3))
    return Box(*room, tuple(graphics))


def _backdrop(across: int, down: int, cell: Size) -> list[Shape]:
    """Tinted headers, a band on every other row, and a heavier rule between suits."""
    width, height = across * cell.width, down * cell.height

    def block(c: int, r: int, columns: int, rows: int) -> Path:
        return rectangle(c * cell.width, r * cell.height, columns * cell.width, rows * cell.height)

    bands = [block(1, r, across - 2, 1) for r in range(1, down - 1) if (r - 1) % MODULUS % 2]
    xs = [n * cell.width for n in range(1, across)]
    ys = [n * cell.height for n in range(1, down)]
    uprights = [line((x, 0), (x, height)) for x in xs]
    levels = [line((0, y), (width, y)) for y in ys]
    return [
        Shape(block(0, 0, across, down), _HEADER_TINT),
        Shape(block(1, 1, across - 2, down - 2), WHITE),
        Shape(joined(bands), TINT),
        Shape(joined(uprights), None, RULE, 0.06),
        Shape(joined(uprights[::MODULUS] + levels[::MODULUS]), None, INK, 0.25),
    ]


def key_page(notation: Notation, paper: Size) -> Page:
    """The two small tables and how to combine them. It is set once, and scaled to the paper."""
    laws = cayley_words()
    words, product, width = laws["key"], notation.product, _KEY_WIDTH
    suit_table = replace(notation, size=13 * POINT).suit_table(8.4)
    suits_text = BODY(laws["group"][product.group], width - suit_table.width - 8)
    sign_headers = SMALL(words["value"]), SMALL(words["becomes"])
    column_width = (width - sign_headers[1].width - 3.3) / MODULUS
    left, right = EXAMPLE
    examples = [(left, right), (right, left), (PlayingCard("Q", "H"), PlayingCard("9", "H"))]
    sections = {
        "suits": [spread(suits_text, suit_table, width=width, align=0)],
        "values": [
            BODY(laws["values"][product.values], width),
            notation.value_table(width / 14, 6.6),
        ],
        "sign": [
            BODY(laws["sign"][product.sign], width),
            notation.sign_table(column_width, 6.6, sign_headers),
        ],
        "examples": [worked_example(notation, *pair, width) for pair in examples],
    }
    title = spread(
        TITLE(words["title"]),
        label(variation_name(product), SMALL.size, colour=QUIET),
        width=width,
    )
    content = column(
        column(title, BODY(words["introduction"], width), gap=1),
        *(column(HEADING(words[name]), *boxes, gap=1.2) for name, boxes in sections.items()),
        gap=4,
    )
    scale = min((paper.width - 24) / content.width, (paper.height - 24) / content.height)
    return Page(*paper, (content.scaled(scale).centred_at(paper.width / 2, paper.height / 2),))


def worked_example(notation: Notation, left: PlayingCard, right: PlayingCard, width: float) -> Box:
    text = cayley_words()["key"][notation.steps_key(left, right)]
    return replace(BODY, size=notation.size)(text, width, **notation.steps(left, right))
