"""The Cayley sheet: every product at a glance, and a page on how to work one out."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product as pairs

from deckmaker.drawing.geometry import Path, joined, line, rectangle
from deckmaker.drawing.graphics import WHITE, Graphic, Group, Page, Shape
from deckmaker.games.hamilternion.names import suit_name, variation_name
from deckmaker.games.hamilternion.notation import Notation
from deckmaker.games.hamilternion.rules import MODULUS, PACK, PlayingCard, choices
from deckmaker.typeset.boxes import INK, QUIET, RULE, TINT, Box, column, label, spread
from deckmaker.typeset.prose import BODY, HEADING, SMALL, TITLE
from deckmaker.units import POINT, Size
from deckmaker.wording import enumerated, phrase, wording

_CATALOGUE = "hamilternion/cayley"
_EXAMPLE = PlayingCard("3", "S"), PlayingCard("7", "D")
_MARGIN = 6.0
_HEAD, _FOOT = 11.0, 4.0
_HEADER_TINT = "#dcdce4"
_KEY_WIDTH = 176.0


def table_pages(notation: Notation, paper: Size, title: str | None, *, large: bool) -> list[Page]:
    page = Size(paper.height, paper.width)
    parts = [PACK[:26], PACK[26:]] if large else [PACK]
    words, pages = wording(_CATALOGUE), []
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
    return enumerated(map(suit_name, dict.fromkeys(card.suit for card in cards)))


def _example(
    rows: Sequence[PlayingCard], columns: Sequence[PlayingCard]
) -> tuple[PlayingCard, PlayingCard]:
    """The usual example, or the cards in the same places on another part of the table."""
    left, right = (PACK.index(card) for card in _EXAMPLE)
    return rows[left % len(rows)], columns[right % len(columns)]


def _head(
    notation: Notation,
    rows: Sequence[PlayingCard],
    columns: Sequence[PlayingCard],
    width: float,
    title: str | None,
    part: str,
) -> Box:
    words = wording(_CATALOGUE)
    subtitle = " · ".join(filter(None, [part, variation_name(choices(notation.product))]))
    style = replace(HEADING, size=15 * POINT, leading=1.1)
    heading = style("{text}", text=title) if title else style(words["title"])
    steps = replace(notation, size=SMALL.size).steps(*_example(rows, columns))
    left = column(heading, SMALL("{text}", text=subtitle))
    right = column(SMALL(words["reading"]), SMALL(words["example"], **steps), align=1)
    return spread(left, right, width=max(width, left.width + right.width + 8)).within(width)


def _grid(
    notation: Notation, rows: Sequence[PlayingCard], columns: Sequence[PlayingCard], room: Size
) -> Box:
    """Cells are numbered from the headers, which run along all four sides."""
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
    laws = wording(_CATALOGUE)
    words, product, width = laws["key"], notation.product, _KEY_WIDTH
    suit_table = replace(notation, size=13 * POINT).suit_table(8.4)
    suits_text = BODY(laws["group"][product.group], width - suit_table.width - 8)
    sign_headers = SMALL(words["value"]), SMALL(words["becomes"])
    column_width = (width - sign_headers[1].width - 3.3) / MODULUS
    left, right = _EXAMPLE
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
        label(variation_name(choices(product)), SMALL.size, colour=QUIET),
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
    negative = notation.product.working(left, right).negative
    text = wording(_CATALOGUE)["key"]["with_minus" if negative else "without_minus"]
    return replace(BODY, size=notation.size)(text, width, **notation.steps(left, right))
