"""The picture cards: each ace's ornament, and the double-headed Jacks, Queens and Kings."""

import math
from dataclasses import dataclass, fields
from functools import lru_cache

from deckmaker.drawing.geometry import IDENTITY, Path, at, circle, rectangle
from deckmaker.drawing.graphics import WHITE, Art, Graphic, Group, Placed, Shape, Vector, centred
from deckmaker.games.hamilternion.notation import BLUE, GREEN, RED, SUIT_INK, Palette
from deckmaker.games.hamilternion.rules import COURT_RANKS, PlayingCard
from deckmaker.pictures.options import Picture
from deckmaker.resources import fill_template
from deckmaker.units import Size

# The picture cards: each ace's ornament, and the double-headed Jacks, Queens and Kings.

# The frame's least and greatest size in the templates' units. Robes and sky fill what is spare.
_SMALLEST_FRAME, _LARGEST_FRAME = Size(200, 330), Size(330, 450)
_OVERLAP = 30
"""How far a figure's box runs past the card's centre, to reach the low end of the sash."""


@dataclass(frozen=True)
class _Paints:
    """The fills of one picture."""

    robe: str
    trim: str
    sky: str
    skin: str = WHITE
    cheek: str = WHITE
    hair: str = WHITE
    gold: str = "#f2b632"
    lip: str = "#b8322c"


@dataclass(frozen=True)
class _Figure:
    holds: str
    complexion: str
    hair: str


_COSTUME_COLOURS = {
    SUIT_INK: ("#363c52", "#62a8bd", "#e3edf2"),
    RED: (RED, "#2b4c80", "#fdebdc"),
    GREEN: (GREEN, "#2b4c80", "#e2f3ea"),
    BLUE: (BLUE, "#8cc4ec", "#e6ecfb"),
}
_SKIN_AND_CHEEK = {
    "fair": ("#fde0c8", "#f8b5a0"),
    "olive": ("#eec398", "#e8a07f"),
    "tan": ("#d59d6c", "#cc7f58"),
    "dark": ("#ad7249", "#a25a3c"),
}
_HAIR = {
    "black": "#453a44",
    "brown": "#80502f",
    "red": "#d4702e",
    "blond": "#f3d488",
    "grey": "#c9ccd4",
    "white": "#f4f1ec",
}
_FIGURES = {
    "JC": _Figure("key", "fair", "red"),
    "QC": _Figure("sunflower", "tan", "black"),
    "KC": _Figure("sceptre", "dark", "grey"),
    "JH": _Figure("quill", "dark", "black"),
    "QH": _Figure("tulip", "fair", "red"),
    "KH": _Figure("sword", "olive", "white"),
    "JS": _Figure("pennant", "tan", "black"),
    "QS": _Figure("star", "olive", "blond"),
    "KS": _Figure("armillary", "fair", "brown"),
    "JD": _Figure("torch", "olive", "brown"),
    "QD": _Figure("fan", "dark", "black"),
    "KD": _Figure("axe", "tan", "black"),
}


def court(card: PlayingCard, field: Size, palette: Palette) -> tuple[Graphic, ...]:
    """A framed picture about the origin: one figure placed twice, with a sash over the join."""
    (width, height), _ = frame_in(field)
    figure = _figure(card, Size(width, height), palette)
    sash = _sash(card.suit, width, palette)
    top = at(-width / 2, -height / 2)
    picture = (
        Placed(figure, top),
        Placed(figure, at(0, 0, turn=180) @ top),
        Placed(sash, at(-sash.width / 2, -sash.height / 2)),
    )
    return framed(picture, field, palette.colour(card.suit))


def frame_in(field: Size) -> tuple[Size, float]:
    """The frame's size in the templates' units, and the millimetres in one of those."""
    scale = min(field.width / _SMALLEST_FRAME.width, field.height / _SMALLEST_FRAME.height)
    width = min(round(field.width / scale), _LARGEST_FRAME.width)
    height = min(round(field.height / scale), _LARGEST_FRAME.height)
    return Size(width, height), scale


def framed(picture: tuple[Graphic, ...], field: Size, colour: str) -> tuple[Graphic, ...]:
    (width, height), scale = frame_in(field)
    frame = rectangle(-width / 2, -height / 2, width, height, corner=9)
    border = Shape(frame, stroke=colour, weight=1.6)
    return (Group((Group(picture, clip=frame), border), at(0, 0, scale=scale)),)


@lru_cache(maxsize=32)
def ace(suit: str, palette: Palette) -> Art:
    """A large suit sign in a rosette, in a square box."""
    return drawn("ace", Size(200, 200), suit, palette)


@lru_cache(maxsize=32)
def _figure(card: PlayingCard, frame: Size, palette: Palette) -> Art:
    box = Size(frame.width, frame.height / 2 + _OVERLAP)
    person = _FIGURES[str(card)]
    rank = COURT_RANKS[card.rank]
    return drawn(rank, box, card.suit, palette, person, waist=frame.height / 2, holds=person.holds)


@lru_cache(maxsize=32)
def _sash(suit: str, width: float, palette: Palette) -> Art:
    return drawn("sash", Size(width, 100), suit, palette)


def drawn(
    name: str, box: Size, suit: str, palette: Palette, person: _Figure | None = None, **more: object
) -> Art:
    svg = fill_template(
        f"hamilternion/{name}.svg",
        box=box,
        suit=suit,
        colour=palette.colour(suit),
        outline=palette.outline,
        line=palette.line,
        paint=paints(suit, palette, person),
        **more,
    )
    return Vector(svg, *box)


def paints(suit: str, palette: Palette, person: _Figure | None = None) -> _Paints:
    if palette.outline:
        return _Paints(*(WHITE for _ in fields(_Paints)))
    looks = (*_SKIN_AND_CHEEK[person.complexion], _HAIR[person.hair]) if person else ()
    return _Paints(*_COSTUME_COLOURS[palette.colour(suit)], *looks)


# A court card with a photo: a gilt frame, between the rank's headwear and its clothes.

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
