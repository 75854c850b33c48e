"""A court card with a photo: a gilt frame, between the rank's headwear and its clothes."""

import math

from deckmaker.drawing.geometry import IDENTITY, Path, at, circle
from deckmaker.drawing.graphics import WHITE, Graphic, Placed, Shape, centred
from deckmaker.games.hamilternion.courts import drawn, frame_in, framed, paints
from deckmaker.games.hamilternion.rules import COURT_RANKS, PlayingCard
from deckmaker.games.hamilternion.suits import Palette
from deckmaker.items.pictures.picture import Picture
from deckmaker.units import Size

# In the templates' units.
_RADIUS, _MOULDING, _SIDE_MARGIN = 84, 9, 16
_HEADWEAR = Size(160, 140)
_RISE = 4
_WAIST = 260
"""Below the foot of any frame, so that the clothes run out of the picture."""


def portrait(
    card: PlayingCard, picture: Picture, field: Size, palette: Palette
) -> tuple[Graphic, ...]:
    box, _ = frame_in(field)
    photo, edge, reach = _fitted(picture, box.width - 2 * _SIDE_MARGIN)
    rank, suit = COURT_RANKS[card.rank], card.suit
    place = {"middle": box.height / 2 - _RISE, "reach": reach, "waist": _WAIST}
    behind = drawn(rank, box, suit, palette, None, **place)
    headwear = drawn("headwear", _HEADWEAR, suit, palette, rank=rank)
    middle, paint = at(0, -_RISE), paints(suit, palette)
    edge = edge.transformed(middle)
    # Strokes of the edge, widest first, leave bands round a frame of any shape.
    bands = (palette.line, _MOULDING), (paint.gold, 7.8), (paint.robe, 3), (palette.line, 1.2)
    graphics: tuple[Graphic, ...] = (
        centred(behind, IDENTITY, max(box)),
        *(Shape(edge, stroke=colour, weight=2 * width, rounded=True) for colour, width in bands),
        Shape(edge, fill=WHITE),
        Placed(photo.art, middle @ photo.matrix),
        centred(headwear, at(0, -_RISE - reach - 2), _HEADWEAR.width),
    )
    return framed(graphics, field, palette.colour(suit))


def _fitted(picture: Picture, widest: float) -> tuple[Placed, Path, float]:
    """The picture about the origin, its edge, and half its height. A cut-out lies on a disc."""
    art = picture.art
    longer = max(art.width, art.height)
    if picture.frame is None:
        size = 1.95 * _RADIUS * longer / math.hypot(art.width, art.height)
        return centred(art, IDENTITY, size), circle(0, 0, _RADIUS), _RADIUS
    scale = min(widest / art.width, 2 * _RADIUS / art.height)
    photo = centred(art, IDENTITY, scale * longer)
    return photo, picture.frame.transformed(photo.matrix), scale * art.height / 2
