"""A bingo board, and the caller's sheet."""

import math

from deckmaker.cards.shapes import Face
from deckmaker.cards.slots import Slot
from deckmaker.deck import Card
from deckmaker.drawing.geometry import at, joined, line, rectangle
from deckmaker.drawing.graphics import WHITE, Graphic, Page, Shape
from deckmaker.games.bingo.rules import FREE
from deckmaker.games.list_game import ListGame
from deckmaker.games.list_game.faces import Painter
from deckmaker.games.list_game.pairs import pairs_of
from deckmaker.handouts.gallery import gallery_pages
from deckmaker.items.symbols import Symbol, credits
from deckmaker.typeset.boxes import QUIET, RULE, Box, label
from deckmaker.units import Size
from deckmaker.wording import phrase

_HEAD_SHARE = 0.14
_TILE = Size(38, 32)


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
    inside = Size(*(side - 0.16 * min(cell) for side in cell))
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
    return [
        Shape(band, painter.colour if is_solid else None),
        title.centred_at(0, middle),
        number.centred_at(width / 2 - 0.4 * height, middle),
    ]


def callers_pages(game: ListGame, paper: Size) -> list[Page]:
    """A tile for each row, to tick off or to cut out and draw from a bag."""
    selection, painter = game.selection(), Painter(game, game.card_shape())
    pairs = (pair for item in selection.sources.items for pair in pairs_of(item))
    calls = ([selection.symbol(form.name, form.side) for form in pair] for pair in pairs)
    tiles = [(_tile(call, answer, painter), "") for call, answer in calls]
    credit = credits(symbol for symbols in selection.by_item for symbol in symbols)
    return gallery_pages(phrase("bingo", "caller"), tiles, paper, credit)


def _tile(call: Symbol, answer: Symbol, painter: Painter) -> Box:
    """What to call, above what the boards show for it or, for a picture, its name."""
    width, height = _TILE
    foot = Slot(Size(width - 14, 8), at(width / 2, height - 5.5), QUIET, 3.2, bold=False)
    below, fits = foot.fill_with_text(call.caption) if answer is call else foot.fill(answer)
    graphics = (
        Shape(rectangle(0, 0, width, height, 2), None, RULE, 0.25),
        Shape(rectangle(2, height - 6, 4, 4, 0.6), None, QUIET, 0.25),
        painter.symbol(call, Size(width - 4, height - 13), (width / 2, height / 2 - 4.5)),
    )
    return Box(width, height, (*graphics, below) if fits else graphics)
