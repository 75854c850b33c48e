"""A bingo board, and the caller's sheet."""

import math
from dataclasses import replace
from random import Random

from deckmaker.cards.shapes import Face
from deckmaker.cards.slots import LEADING, Slot
from deckmaker.deck import Card
from deckmaker.drawing.geometry import at, joined, line, rectangle
from deckmaker.drawing.graphics import WHITE, Graphic, Page, Shape
from deckmaker.games.bingo.rules import COLUMNS, FREE, LETTERS, is_in_columns
from deckmaker.games.list_game import ListGame
from deckmaker.games.list_game.faces import Painter
from deckmaker.games.list_game.pairs import pairs_of
from deckmaker.handouts.gallery import gallery_pages
from deckmaker.items.item import Form, Formula, Word
from deckmaker.items.lettering import EM, formula_art
from deckmaker.items.symbols import Symbol, credits
from deckmaker.typeset.boxes import INK, QUIET, RULE, Box, label
from deckmaker.typeset.prose import Type, fit_text, widest_word
from deckmaker.units import POINT, Size
from deckmaker.wording import phrase

_HEAD_SHARE = 0.14
_PADDING = 0.16
_TILE = Size(38, 32)
_CLEAR_TYPE = 8 * POINT
_CLEAR_DIAGRAM = 17
"""The least side of a clock, or of a picture with its caption."""


def is_crowded(game: ListGame, size: Size) -> bool:
    """Whether boards of that size would be hard to read."""
    deck, material = game.undrawn
    grid = math.isqrt(len(deck.cards[0].symbols))
    side = (1 - _PADDING) * (size.width - 2 * (game.clear_edge + 2)) / grid
    font = game.own_font()
    type_ = Type(_CLEAR_TYPE, bold=True, leading=LEADING, font=font)

    def is_clear(form: Form) -> bool:
        match form.content:
            case Word(text=text):
                _, fits = fit_text(text, Size(side, side), type_, _CLEAR_TYPE)
                return fits and widest_word(text, type_) <= side
            case Formula(shown=tuple(row)):
                art = formula_art(row, INK, font).bare
                return max(art.width, art.height) * _CLEAR_TYPE / EM <= side
        return side >= _CLEAR_DIAGRAM or (form.is_picture and not game.captions)

    on_boards = {name for card in deck.cards for name in card.symbols}
    forms = (form for item in material.items for form in item.forms if form.name in on_boards)
    with game.language_and_fonts():
        return not all(map(is_clear, forms))


def board(card: Card, painter: Painter) -> Face:
    shape, colour = painter.shape, painter.colour
    room = shape.grown(-painter.game.clear_edge - 2).largest_box(shape.size[0] / shape.size[1])
    grid, head = math.isqrt(len(card.symbols)), _HEAD_SHARE * room.height
    left, top = -room.width / 2, head - room.height / 2
    cell = Size(room.width / grid, (room.height - head) / grid)
    edge = rectangle(left, top - head, *room, head / 6)
    rules = [line((left, y), (-left, y)) for y in (top + n * cell.height for n in range(grid))]
    xs = (left + n * cell.width for n in range(1, grid))
    rules += [line((x, top), (x, room.height / 2)) for x in xs]
    graphics = [
        *_heading(card, painter, Size(room.width, head), top - head / 2),
        Shape(joined(rules), None, colour, 0.4),
        Shape(edge, None, colour, 0.9),
    ]
    inside = Size(*(side - _PADDING * min(cell) for side in cell))
    for square, name in enumerate(card.symbols):
        x, y = left + (square % grid + 0.5) * cell.width, top + (square // grid + 0.5) * cell.height
        if name == FREE:
            free = label(phrase("bingo", "free"), 0.3 * min(inside), "black", colour)
            graphics.append(free.within(inside.width).centred_at(x, y))
        else:
            graphics.append(painter.form(name, 1, inside, (x, y)))
    return tuple(graphics)


def _heading(card: Card, painter: Painter, size: Size, middle: float) -> list[Graphic]:
    width, height = size
    is_solid = painter.game.ink != "outline"
    ink = WHITE if is_solid else painter.colour
    band = rectangle(-width / 2, middle - height / 2, width, height, height / 6)
    band += rectangle(-width / 2, middle, width, height / 2)
    title = label(phrase("bingo", "board"), 0.72 * height, "black", ink).within(0.6 * width)
    number = label(str(card.number), 0.26 * height, "bold", ink)
    ground = Shape(band, painter.colour if is_solid else None)
    if is_in_columns(card.symbols):
        letters = (label(letter, 0.72 * height, "black", ink) for letter in COLUMNS)
        return [
            ground,
            *(box.centred_at((n - 2) * width / 5, middle) for n, box in enumerate(letters)),
            number.scaled(0.6).centred_at(width / 2 - 0.19 * height, middle - 0.36 * height),
        ]
    return [
        ground,
        title.centred_at(0, middle),
        number.centred_at(width / 2 - 0.4 * height, middle),
    ]


def callers_pages(game: ListGame, paper: Size, seed: int | None) -> list[Page]:
    """A tile for each row, to tick off or to cut out and draw from a bag. `seed` shuffles them."""
    selection, painter = game.selection(), Painter(game, game.card_shape())
    pairs = (pair for item in selection.sources.items for pair in pairs_of(item))
    calls = ([selection.symbol(form.name, form.side) for form in pair] for pair in pairs)
    letters = LETTERS if is_in_columns(selection.deck.cards[0].symbols) else {}
    tiles = [(_tile(call, answer, letters.get(answer.name), painter), "") for call, answer in calls]
    if seed is not None:
        Random(f"calls {seed}").shuffle(tiles)
    credit = credits(symbol for symbols in selection.by_item for symbol in symbols)
    return gallery_pages(phrase("bingo", "caller"), tiles, paper, credit)


def _tile(call: Symbol, answer: Symbol, column: str | None, painter: Painter) -> Box:
    """What to call, above what the boards show for it or, for a picture, its name or column."""
    width, height = _TILE
    foot = Slot(Size(width - 14, 8), at(width / 2, height - 5.5), QUIET, 3.2, bold=False)
    if column and answer is call:
        below, fits = replace(foot, type_size=6, bold=True).fill_with_text(column)
    else:
        below, fits = foot.fill_with_text(call.caption) if answer is call else foot.fill(answer)
    graphics = (
        Shape(rectangle(0, 0, width, height, 2), None, RULE, 0.25),
        Shape(rectangle(2, height - 6, 4, 4, 0.6), None, QUIET, 0.25),
        painter.symbol(call, Size(width - 4, height - 13), (width / 2, height / 2 - 4.5)),
    )
    return Box(width, height, (*graphics, below) if fits else graphics)
