"""The face of a playing card, arranged to suit the card's shape."""

from dataclasses import dataclass, replace
from functools import lru_cache

from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import (
    IDENTITY,
    Matrix,
    Point,
    at,
    circle,
    rectangle,
    rounded_polygon,
)
from deckmaker.drawing.graphics import WHITE, Graphic, Group, Shape, Text, centred
from deckmaker.games.hamilternion.courts import ace, court, portrait
from deckmaker.games.hamilternion.names import rank_name, variation_name
from deckmaker.games.hamilternion.notation import Palette, pip
from deckmaker.games.hamilternion.rules import COURT_RANKS, PlayingCard, Product, choices
from deckmaker.pictures.options import Picture
from deckmaker.typeset.lettering import lettered, lettered_width
from deckmaker.units import Size

# The corner index: rank, suit, unit and value in one narrow column that shows in a fan.

INDEX_WIDTH, INDEX_HEIGHT = 7.0, 26.5
"""The column's size on a poker card."""

_BADGE_RADIUS = 2.8
_UNIT_Y, _VALUE_Y = 17.9, 23.3
_BASELINE_BELOW_MIDDLE = {"1": 1.5, "i": 1.6, "j": 1.15, "k": 1.6}
_X_HEIGHT_BELOW_MIDDLE = 1.15


def index(card: PlayingCard, product: Product | None, palette: Palette) -> tuple[Graphic, ...]:
    """The column, hanging from the origin at the middle of its top. A badge needs a product."""
    colour = palette.colour(card.suit)
    sign = pip(card.suit, colour, hollow=palette.outline)
    ordinary = _rank(rank_name(card.rank), colour), centred(sign, at(0, 11), 5.8)
    if product is None:
        return ordinary
    return (
        *ordinary,
        *_badge(product.unit(card.suit), colour, hollow=palette.outline),
        *_numeral(str(card.value), _VALUE_Y + 1.2, 4.0, colour),
    )


def _rank(rank: str, colour: str) -> Graphic:
    size = 8.6
    narrowing = min(1, INDEX_WIDTH / lettered_width(rank, size, "bold"))
    return Group(_numeral(rank, 5.75, size, colour), Matrix(a=narrowing))


def _numeral(text: str, y: float, size: float, colour: str) -> tuple[Graphic, ...]:
    """Centred text. A 6 or a 9 is underlined, as the opposite corner shows it upside down."""
    figure = lettered(Text(text, 0, y, size, "bold", colour, "middle"))
    if text not in ("6", "9"):
        return (figure,)
    bar = rectangle(-0.21 * size, y + 0.06 * size, 0.42 * size, 0.055 * size)
    return figure, Shape(bar, fill=colour)


def _badge(unit: str, colour: str, *, hollow: bool) -> tuple[Graphic, ...]:
    """A capsule for the value, headed by the unit on a disc so that j and k pass for no rank."""
    capsule = rounded_polygon([(0, _UNIT_Y), (0, _VALUE_Y)], _BADGE_RADIUS)
    paper, ink = (WHITE, colour) if hollow else (colour, WHITE)
    baseline = _UNIT_Y + _BASELINE_BELOW_MIDDLE.get(unit, _X_HEIGHT_BELOW_MIDDLE)
    return (
        Shape(capsule, stroke=colour, weight=0.22),
        Shape(circle(0, _UNIT_Y, _BADGE_RADIUS), fill=paper, stroke=colour, weight=0.22),
        Text(unit, 0, baseline, 4.7, "bold-italic", ink, "middle"),
    )


# The face of a playing card, arranged to suit the card's shape.

_MARGIN = 3.1
_HALF_TURN = at(0, 0, turn=180)
_HAMILTONS_LAW = "i² = j² = k² = ijk = −1"

# For each rank, the heights of the pips in each side column and in the middle one, from -1 to 1.
_THREE, _FOUR = (-1, 0, 1), (-1, -1 / 3, 1 / 3, 1)
_PIP_COLUMNS: dict[str, tuple[tuple[float, ...], tuple[float, ...]]] = {
    "2": ((), (-1, 1)),
    "3": ((), _THREE),
    "4": ((-1, 1), ()),
    "5": ((-1, 1), (0,)),
    "6": (_THREE, ()),
    "7": (_THREE, (-1 / 2,)),
    "8": (_THREE, (-1 / 2, 1 / 2)),
    "9": (_FOUR, (0,)),
    "10": (_FOUR, (-2 / 3, 2 / 3)),
}


@dataclass(frozen=True)
class _Plan:
    """Where things go on cards of one shape."""

    printable: CardShape
    scale: float
    """The size of the lettering, where a poker card's is 1."""
    index_top: Point
    field: Size
    """The centred box between the indices, for the pips or the picture."""


def face(
    card: PlayingCard,
    shape: CardShape,
    product: Product | None,
    palette: Palette,
    photo: Picture | None = None,
) -> tuple[Graphic, ...]:
    """Everything printed on a card, about its centre. With no product, it is an ordinary card."""
    plan = _plan(shape)
    column, corner = index(card, product, palette), at(*plan.index_top, scale=plan.scale)
    graphics = (Group(column, corner), Group(column, _HALF_TURN @ corner))
    law = _HAMILTONS_LAW if card.rank == "A" else ""
    footnote = (variation_name(choices(product)) or law) if product else ""
    small_print = (_small_print(footnote, plan, palette.colour(card.suit)),) if footnote else ()
    middle = (
        portrait(card, photo, plan.field, palette) if photo else _middle(card, plan.field, palette)
    )
    return (*middle, *graphics, *small_print)


@lru_cache(maxsize=32)
def _plan(shape: CardShape) -> _Plan:
    printable = shape.grown(-_MARGIN)
    # The indices sit in this box's corners, which on a hexagon are two of its own.
    corners = printable.largest_box(printable.width / printable.height if shape.is_box else 3**0.5)
    scale = min(corners.width / 56.8, printable.height / 66, corners.height / INDEX_HEIGHT)
    between = corners.width - 2 * (INDEX_WIDTH + 0.8) * scale
    if shape.is_box:
        field = Size(between, corners.height - 9 * scale)
    else:
        width, height = printable.grown(-1.5 * scale).largest_box(0.66)
        field = Size(min(width, between), height)
    index_top = (INDEX_WIDTH * scale - corners.width) / 2, -corners.height / 2
    return _Plan(printable, scale, index_top, field)


def _middle(card: PlayingCard, field: Size, palette: Palette) -> tuple[Graphic, ...]:
    if card.rank == "A":
        return (centred(ace(card.suit, palette), IDENTITY, min(field)),)
    if card.rank in COURT_RANKS:
        return court(card, field, palette)
    return _pips(card, field, palette)


def _pips(card: PlayingCard, field: Size, palette: Palette) -> tuple[Graphic, ...]:
    """The usual arrangement, lying on its side if the card does."""
    short, long = sorted(field)
    size = min(short / 3.15, long / 5.1)
    across = min((short - 1.25 * size) / 2, 1.15 * size)
    along = min((long - 1.25 * size) / 2, 2.7 * size)
    sides, middle = _PIP_COLUMNS[card.rank]
    columns = (-across, sides), (0, middle), (across, sides)
    spots = [(x, along * height) for x, heights in columns for height in heights]
    if field.width > field.height:
        spots = [(y, x) for x, y in spots]
    sign = pip(card.suit, palette.colour(card.suit), hollow=palette.outline)
    return tuple(centred(sign, at(x, y, turn=180 if y > 0 else 0), size) for x, y in spots)


def _small_print(words: str, plan: _Plan, colour: str) -> Graphic:
    """A line under the field, as large as fits there."""
    baseline = plan.field.height / 2 + 2.7 * plan.scale
    text = Text(words, 0, baseline, 2.7 * plan.scale, "italic", colour, "middle")
    while not _fits(text, plan):
        text = replace(text, size=0.95 * text.size)
    return lettered(text)


def _fits(text: Text, plan: _Plan) -> bool:
    width = lettered_width(text.text, text.size, text.style)
    lowest_corner = width / 2, text.y + text.size / 4
    return width <= plan.field.width and plan.printable.depth(lowest_corner) >= 0
