"""The face of a playing card, arranged to suit the card's shape."""

from dataclasses import dataclass, replace
from functools import lru_cache

from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import IDENTITY, Point, at
from deckmaker.drawing.graphics import Graphic, Group, Text, centred
from deckmaker.games.hamilternion.courts import ace, court
from deckmaker.games.hamilternion.indices import INDEX_HEIGHT, INDEX_WIDTH, index
from deckmaker.games.hamilternion.names import variation_name
from deckmaker.games.hamilternion.portraits import portrait
from deckmaker.games.hamilternion.rules import COURT_RANKS, PlayingCard, Product, choices
from deckmaker.games.hamilternion.suits import Palette, pip
from deckmaker.items.pictures.picture import Picture
from deckmaker.typeset.lettering import lettered, lettered_width
from deckmaker.units import Size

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
