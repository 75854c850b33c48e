"""Rules on cards of the deck's own shape: few cards, evenly filled, in the largest type."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from deckmaker.cards.shapes import CardShape, Face
from deckmaker.drawing.geometry import polar
from deckmaker.handouts.rule_sheet import Paragraph, Section
from deckmaker.messages import DeckmakerError, advice, terminal_advice
from deckmaker.typeset.boxes import QUIET, Box, label
from deckmaker.typeset.prose import (
    Block,
    Line,
    Room,
    Type,
    draw_lines,
    figure_block,
    fit_lines,
    text_block,
)
from deckmaker.units import POINT

SIZE = 6.5 * POINT
"""The smallest type. Rules and their figures are made at this size, and enlarged to fill cards."""

_MARGIN, _MARGIN_SHARE = 3.6, 0.125
_MOST_CARDS = 16
_FEW_CARDS = 4
_COMFORTABLE_ZOOM = 1.2
_TITLE = Type(1.75 * SIZE, bold=True, leading=1.2)
_HEADING = Type(1.2 * SIZE, bold=True, leading=1.2)
_BODY = Type(SIZE, leading=1.22)
_SMALL_PRINT = replace(_BODY, colour=QUIET)
_ABOVE_FIGURE = 1.9 * SIZE
"""The height kept free for a figure's heading."""
_BREAK_IN_SECTION = 0.25
"""What it costs to carry a section over, where a card's cost is its empty share squared."""
_STEPS = 400
"""A card's width is tabulated at this many levels between its middle and its top."""


@dataclass(frozen=True)
class _CardRoom(Room):
    shape: CardShape


@dataclass(frozen=True)
class _Passage:
    """Blocks that stay on one card: a paragraph or figure, with any heading above it."""

    blocks: tuple[Block, ...]
    opens_section: bool


def lay_out_cards(sections: Sequence[Section], shape: CardShape) -> list[Face]:
    """Sets the sections on cards, with the first one's heading as the title."""
    room = _room(shape)

    @cache
    def cards_at(zoom: float) -> list[list[Line]]:
        return _split_into_cards(list(_passages(sections, room, zoom)), room, zoom)

    fewest = len(cards_at(1))
    if not 0 < fewest <= _MOST_CARDS:
        raise DeckmakerError(
            f"a {shape} is too small for rules that can be read. "
            + advice("Use a larger --size, or print the rules on a sheet")
            + terminal_advice(" with deckmaker rules")
            + ".",
            option="rules",
        )
    # Larger type is worth another card or two, while the cards are few.
    comfortable = len(cards_at(_COMFORTABLE_ZOOM))
    count = max(fewest, min(comfortable, _FEW_CARDS))
    zoom, too_large = 1.0, max(1.5, shape.inradius / 24)
    while too_large > 1.02 * zoom:
        middle = (zoom + too_large) / 2
        has_room = 0 < len(cards_at(middle)) <= count
        zoom, too_large = (middle, too_large) if has_room else (zoom, middle)
    cards = cards_at(zoom)
    return [
        (*draw_lines(lines, zoom), *_number(number, len(cards), room))
        for number, lines in enumerate(cards, 1)
    ]


def fits(figure: Box, shape: CardShape) -> bool:
    """Whether a card has room for the figure under a heading."""
    return _largest_zoom(figure, _room(shape)) >= 1


@lru_cache(maxsize=8)
def _room(shape: CardShape) -> _CardRoom:
    """The card inside its margin, with the card's number below the floor."""
    inner = shape.grown(-max(_MARGIN, _MARGIN_SHARE * shape.inradius))
    floor = inner.height / 2
    whole = _CardRoom(-floor, floor, _widths(inner), inner.is_box, inner)
    number = _number_box(_MOST_CARDS, _MOST_CARDS, inner)
    while floor > 0 and whole.width(floor, floor) < number.width:
        floor -= 0.1
    return replace(whole, floor=floor - 1.1 * number.height)


def _widths(shape: CardShape) -> list[float]:
    tangents = [(*polar(1, degrees), shape.reach(degrees)) for degrees in range(0, 90, 2)]
    levels = (shape.height / 2 * step / _STEPS for step in range(_STEPS + 1))
    return [2 * min((reach - y * dy) / dx for dx, dy, reach in tangents) for y in levels]


def _number_box(number: int, count: int, inner: CardShape) -> Box:
    return label(f"{number} / {count}", max(SIZE, inner.inradius / 16), "bold", QUIET)


def _number(number: int, count: int, room: _CardRoom) -> Face:
    box = _number_box(number, count, room.shape)
    return (box.at(-box.width / 2, room.floor + 0.1 * box.height),) if count > 1 else ()


def _largest_zoom(figure: Box, room: _CardRoom) -> float:
    height = figure.height + _ABOVE_FIGURE
    widest = room.shape.largest_box(figure.width / height).width
    # Where the sides slope, the figure cannot be put exactly in the best place.
    slack = 0.999 if room.shape.is_box else 0.94
    return slack * min(widest / figure.width, (room.floor - room.top) / height)


def _passages(sections: Sequence[Section], room: _CardRoom, zoom: float) -> Iterator[_Passage]:
    for index, section in enumerate(sections):
        blocks = [_block(content, room, zoom) for content in section.blocks]
        if section.heading:
            heading = _text(_HEADING if index else _TITLE, section.heading, room, 0.8 * SIZE)
            yield _Passage((heading, replace(blocks.pop(0), gap=0.2 * SIZE)), opens_section=True)
        yield from (_Passage((block,), opens_section=False) for block in blocks)


def _block(content: Paragraph | Box, room: _CardRoom, zoom: float) -> Block:
    if isinstance(content, Box):
        # A large figure stops growing before the text does.
        most = max(1, _largest_zoom(content, room))
        return figure_block(content.scaled(min(1, most / zoom)), 0.5 * SIZE)
    if content.small_print:
        return _text(replace(_SMALL_PRINT, size=SIZE / math.sqrt(zoom)), content, room, 0.8 * SIZE)
    return _text(_BODY, content, room, 0.4 * SIZE)


def _text(type_: Type, paragraph: Paragraph, room: Room, gap: float) -> Block:
    return text_block(type_, paragraph.wording, paragraph.blanks, room, gap)


def _split_into_cards(
    passages: Sequence[_Passage], room: _CardRoom, zoom: float
) -> list[list[Line]]:
    """Splits the passages evenly over the fewest cards. Gives no cards if one cannot fit."""
    best: dict[int, tuple[float, list[list[Line]]]] = {0: (0, [])}
    for start, first in enumerate(passages):
        if start not in best:
            break
        cost_before, cards = best[start]
        fitting = fit_lines((passage.blocks for passage in passages[start:]), room, zoom)
        for end, lines in enumerate(fitting, start + 1):
            empty = 1 - (lines[-1].bottom - lines[0].top) / (room.floor - room.top)
            cost = cost_before + empty**2 + (0 if first.opens_section else _BREAK_IN_SECTION)
            if end not in best or (len(cards) + 1, cost) < (len(best[end][1]), best[end][0]):
                best[end] = cost, [*cards, lines]
    return best[len(passages)][1] if len(passages) in best else []
