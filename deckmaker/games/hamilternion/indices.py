"""The corner index: rank, suit, unit and value in one narrow column that shows in a fan."""

from deckmaker.drawing.geometry import Matrix, at, circle, rectangle, rounded_polygon
from deckmaker.drawing.graphics import WHITE, Graphic, Group, Shape, Text, centred
from deckmaker.games.hamilternion.names import rank_name
from deckmaker.games.hamilternion.rules import PlayingCard, Product
from deckmaker.games.hamilternion.suits import Palette, pip
from deckmaker.typeset.lettering import lettered, lettered_width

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
