"""Hamilternion's card faces: corner indices, pips, and court cards with figures or photos."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from pathlib import Path
from typing import cast

from deckmaker.cards.shapes import CardShape, Face
from deckmaker.drawing.geometry import (
    IDENTITY,
    Matrix,
    Point,
    at,
    circle,
    rectangle,
    rounded_polygon,
)
from deckmaker.drawing.geometry import Path as Outline
from deckmaker.drawing.graphics import (
    WHITE,
    Art,
    Graphic,
    Group,
    Placed,
    Shape,
    Text,
    Vector,
    centred,
)
from deckmaker.games.game import Sources
from deckmaker.games.hamilternion.notation import BLUE, GREEN, RED, SUIT_INK, Palette, pip
from deckmaker.games.hamilternion.rules import (
    COURT_RANKS,
    PACK,
    SUIT_NAMES,
    PlayingCard,
    Product,
    rank_name,
    variation_name,
)
from deckmaker.items.item import Form
from deckmaker.items.options import Photo
from deckmaker.items.sources import photo_forms
from deckmaker.messages import counted, listed, mention, routine
from deckmaker.options import refusal
from deckmaker.pictures import Picture, Remark, Treatment, remark_lines
from deckmaker.pictures.finding import PictureFile
from deckmaker.progress import Progress
from deckmaker.resources import fill_template
from deckmaker.typeset.lettering import lettered, lettered_width
from deckmaker.units import Size

# The frame's least and greatest size in the templates' units. Robes and sky fill what is spare.
_SMALLEST_FRAME, _LARGEST_FRAME = Size(200, 330), Size(330, 450)
_OVERLAP = 30
"""How far a figure's box runs past the card's centre, to reach the low end of the sash."""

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

# A photo's frame and costume, in the templates' units.
_RADIUS, _MOULDING, _SIDE_MARGIN = 84, 9, 16
_HEADWEAR = Size(160, 140)
_RISE = 4
_WAIST = 260
"""Below the foot of any frame, so that the clothes run out of the picture."""

_INDEX_WIDTH, _INDEX_HEIGHT = 7.0, 26.5
"""The corner index's size on a poker card."""

_BADGE_RADIUS = 2.8
_UNIT_Y, _VALUE_Y = 17.9, 23.3
_BASELINE_BELOW_MIDDLE = {"1": 1.5, "i": 1.6, "j": 1.15, "k": 1.6}
_X_HEIGHT_BELOW_MIDDLE = 1.15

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

_Photos = dict[PlayingCard, PictureFile]
_COURTS = [card for card in PACK if card.rank in COURT_RANKS]
_BY_FILE_NAME = {
    name.lower(): card
    for card in _COURTS
    for name in (str(card), f"{COURT_RANKS[card.rank]}of{SUIT_NAMES[card.suit]}")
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
) -> Face:
    """Everything printed on a card, about its centre. With no product, it is an ordinary card."""
    plan = _plan(shape)
    column, corner = _index(card, product, palette), at(*plan.index_top, scale=plan.scale)
    graphics = (Group(column, corner), Group(column, _HALF_TURN @ corner))
    law = _HAMILTONS_LAW if card.rank == "A" else ""
    footnote = (variation_name(product) or law) if product else ""
    small_print = (_small_print(footnote, plan, palette.colour(card.suit)),) if footnote else ()
    middle = _middle(card, photo, plan.field, palette)
    return (*middle, *graphics, *small_print)


@lru_cache(maxsize=32)
def _plan(shape: CardShape) -> _Plan:
    printable = shape.grown(-_MARGIN)
    # The indices sit in this box's corners, which on a hexagon are two of its own.
    corners = printable.largest_box(printable.width / printable.height if shape.is_box else 3**0.5)
    scale = min(corners.width / 56.8, printable.height / 66, corners.height / _INDEX_HEIGHT)
    between = corners.width - 2 * (_INDEX_WIDTH + 0.8) * scale
    if shape.is_box:
        field = Size(between, corners.height - 9 * scale)
    else:
        width, height = printable.grown(-1.5 * scale).largest_box(0.66)
        field = Size(min(width, between), height)
    index_top = (_INDEX_WIDTH * scale - corners.width) / 2, -corners.height / 2
    return _Plan(printable, scale, index_top, field)


def _middle(card: PlayingCard, photo: Picture | None, field: Size, palette: Palette) -> Face:
    if photo:
        return _portrait(card, photo, field, palette)
    if card.rank == "A":
        rosette = _from_template("ace", Size(200, 200), card.suit, palette)
        return (centred(rosette, IDENTITY, min(field)),)
    if card.rank in COURT_RANKS:
        return _court(card, field, palette)
    return _pips(card, field, palette)


def _pips(card: PlayingCard, field: Size, palette: Palette) -> Face:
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


def _index(card: PlayingCard, product: Product | None, palette: Palette) -> Face:
    """The corner index, with its top at the origin: rank, suit, and a product's unit and value."""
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
    narrowing = min(1, _INDEX_WIDTH / lettered_width(rank, size, "bold"))
    return Group(_numeral(rank, 5.75, size, colour), Matrix(a=narrowing))


def _numeral(text: str, y: float, size: float, colour: str) -> Face:
    """Centred text. A 6 or a 9 is underlined, as the opposite corner shows it upside down."""
    figure = lettered(Text(text, 0, y, size, "bold", colour, "middle"))
    if text not in ("6", "9"):
        return (figure,)
    bar = rectangle(-0.21 * size, y + 0.06 * size, 0.42 * size, 0.055 * size)
    return figure, Shape(bar, fill=colour)


def _badge(unit: str, colour: str, *, hollow: bool) -> Face:
    """A capsule for the value, headed by the unit on a disc so that j and k pass for no rank."""
    capsule = rounded_polygon([(0, _UNIT_Y), (0, _VALUE_Y)], _BADGE_RADIUS)
    paper, ink = (WHITE, colour) if hollow else (colour, WHITE)
    baseline = _UNIT_Y + _BASELINE_BELOW_MIDDLE.get(unit, _X_HEIGHT_BELOW_MIDDLE)
    return (
        Shape(capsule, stroke=colour, weight=0.22),
        Shape(circle(0, _UNIT_Y, _BADGE_RADIUS), fill=paper, stroke=colour, weight=0.22),
        Text(unit, 0, baseline, 4.7, "bold-italic", ink, "middle"),
    )


# Aces and court cards.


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


def _court(card: PlayingCard, field: Size, palette: Palette) -> Face:
    """A framed picture about the origin: one figure placed twice, with a sash over the join."""
    (width, height), _ = _frame_in(field)
    rank, person, waist = COURT_RANKS[card.rank], _FIGURES[str(card)], height / 2
    box = Size(width, waist + _OVERLAP)
    figure = _from_template(rank, box, card.suit, palette, person, waist=waist, holds=person.holds)
    sash = _from_template("sash", Size(width, 100), card.suit, palette)
    top = at(-width / 2, -height / 2)
    picture = (
        Placed(figure, top),
        Placed(figure, _HALF_TURN @ top),
        Placed(sash, at(-sash.width / 2, -sash.height / 2)),
    )
    return _framed(picture, field, palette.colour(card.suit))


def _frame_in(field: Size) -> tuple[Size, float]:
    """The frame's size in the templates' units, and the millimetres in one of those."""
    scale = min(field.width / _SMALLEST_FRAME.width, field.height / _SMALLEST_FRAME.height)
    width = min(round(field.width / scale), _LARGEST_FRAME.width)
    height = min(round(field.height / scale), _LARGEST_FRAME.height)
    return Size(width, height), scale


def _framed(picture: Face, field: Size, colour: str) -> Face:
    (width, height), scale = _frame_in(field)
    frame = rectangle(-width / 2, -height / 2, width, height, corner=9)
    border = Shape(frame, stroke=colour, weight=1.6)
    return (Group((Group(picture, clip=frame), border), at(0, 0, scale=scale)),)


@lru_cache(maxsize=128)
def _from_template(
    name: str, box: Size, suit: str, palette: Palette, person: _Figure | None = None, **more: object
) -> Art:
    svg = fill_template(
        f"hamilternion/{name}.svg",
        box=box,
        suit=suit,
        colour=palette.colour(suit),
        outline=palette.outline,
        line=palette.line,
        paint=_paints(suit, palette, person),
        **more,
    )
    return Vector(svg, *box)


def _paints(suit: str, palette: Palette, person: _Figure | None = None) -> _Paints:
    if palette.outline:
        return _Paints(*(WHITE for _ in fields(_Paints)))
    looks = (*_SKIN_AND_CHEEK[person.complexion], _HAIR[person.hair]) if person else ()
    return _Paints(*_COSTUME_COLOURS[palette.colour(suit)], *looks)


def _portrait(card: PlayingCard, picture: Picture, field: Size, palette: Palette) -> Face:
    """A photo in a gilt frame, between the rank's headwear and its clothes."""
    box, _ = _frame_in(field)
    photo, edge, reach = _fitted(picture, box.width - 2 * _SIDE_MARGIN)
    rank, suit = COURT_RANKS[card.rank], card.suit
    place = {"middle": box.height / 2 - _RISE, "reach": reach, "waist": _WAIST}
    behind = _from_template(rank, box, suit, palette, None, **place)
    headwear = _from_template("headwear", _HEADWEAR, suit, palette, rank=rank)
    middle, paint = at(0, -_RISE), _paints(suit, palette)
    edge = edge.transformed(middle)
    # Strokes of the edge, widest first, leave bands round a frame of any shape.
    bands = (palette.line, _MOULDING), (paint.gold, 7.8), (paint.robe, 3), (palette.line, 1.2)
    graphics: Face = (
        centred(behind, IDENTITY, max(box)),
        *(Shape(edge, stroke=colour, weight=2 * width, rounded=True) for colour, width in bands),
        Shape(edge, fill=WHITE),
        Placed(photo.art, middle @ photo.matrix),
        centred(headwear, at(0, -_RISE - reach - 2), _HEADWEAR.width),
    )
    return _framed(graphics, field, palette.colour(suit))


def _fitted(picture: Picture, widest: float) -> tuple[Placed, Outline, float]:
    """The picture about the origin, its edge, and half its height. A cut-out lies on a disc."""
    art = picture.art
    longer = max(art.width, art.height)
    if picture.frame is None:
        size = 1.95 * _RADIUS * longer / math.hypot(art.width, art.height)
        return centred(art, IDENTITY, size), circle(0, 0, _RADIUS), _RADIUS
    scale = min(widest / art.width, 2 * _RADIUS / art.height)
    photo = centred(art, IDENTITY, scale * longer)
    return photo, picture.frame.transformed(photo.matrix), scale * art.height / 2


# Reading the user's photos for the court cards.


def read_portraits(
    sources: Sequence[str | Photo], treatment: Treatment, progress: Progress
) -> tuple[dict[PlayingCard, Picture], Sources]:
    """The framed photo for each court card that has one, and what the user should know."""
    from deckmaker.pictures.reading import read_pictures, why_no_masks

    forms, skipped = photo_forms(sources, "courts")
    files = _files_of(forms)
    photos, spare = _assign_photos(files)
    used = list(photos.values())
    pictures = dict(zip(photos, read_pictures(used, treatment, progress), strict=True))
    read = [(photos[card].label, picture) for card, picture in pictures.items()]
    notes = _assignment_notes(photos, skipped)
    notes += remark_lines((label, map(_without_legend, p.notes)) for label, p in read)
    warnings = remark_lines((label, map(_without_legend, p.warnings)) for label, p in read)
    if any(picture.lacks_mask for _, picture in read):
        notes.append(why_no_masks("cropped", treatment))
    if spare:
        warnings.append(
            f"There are {len(_COURTS)} court cards, so {counted(len(spare), 'picture')} found no "
            f"place: {listed([file.label for file in spare])}."
        )
    given = (source.path if isinstance(source, Photo) else source for source in sources)
    inputs = {*(Path(path).expanduser() for path in given), *(file.path for file in files)}
    return pictures, Sources(tuple(notes), tuple(warnings), tuple(sorted(inputs)))


def printed_portraits(sources: Sequence[str | Photo]) -> list[PictureFile]:
    """Those that find a place, in an order that gives each the same one again."""
    return list(_assign_photos(_files_of(photo_forms(sources, "courts")[0]))[0].values())


def _files_of(forms: Sequence[Form]) -> list[PictureFile]:
    return [replace(cast(PictureFile, form.content), name=form.label) for form in forms]


def _assign_photos(files: Sequence[PictureFile]) -> tuple[_Photos, list[PictureFile]]:
    """Gives each photo the card that it is named for, or else a free one. Some may be spare."""
    photos: _Photos = {}
    others = []
    for file in files:
        card = _BY_FILE_NAME.get(re.sub(r"[\s_-]", "", file.name.lower()))
        if card is None:
            others.append(file)
        elif card in photos:
            both = f"{photos[card].label} and {file.label}"
            raise refusal("courts", f"{both} are both named for {card}. Rename one.")
        else:
            photos[card] = file
    free = [card for card in _COURTS if card not in photos]
    photos.update(zip(free, others, strict=False))
    return {card: photos[card] for card in _COURTS if card in photos}, others[len(free) :]


def _assignment_notes(photos: _Photos, skipped: Sequence[str]) -> list[str]:
    placed = ", ".join(f"{card} is {Path(file.label).name}" for card, file in photos.items())
    notes: list[str] = [routine(f"Court cards: {placed}.")]
    if drawn := [str(card) for card in _COURTS if card not in photos]:
        notes.append(f"Left as drawn, for want of photos: {', '.join(drawn)}.")
    if skipped:
        notes.append(f"Skipped {counted(len(skipped), 'file')} of other kinds: {listed(skipped)}.")
    return notes


def _without_legend(remark: Remark) -> Remark:
    """Rewords advice to check the legend, which this deck does not have."""
    if mention("legend") not in remark.advice:
        return remark
    return replace(remark, advice="Check the cards before you print.")
