"""The face of a playing card, arranged to suit the card's shape."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from pathlib import Path
from typing import cast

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
    choices,
    rank_name,
    variation_name,
)
from deckmaker.items.options import Photo
from deckmaker.items.sources import photo_forms
from deckmaker.messages import counted, listed, mention
from deckmaker.options import refusal
from deckmaker.pictures import Picture, Remark, Treatment, remark_lines
from deckmaker.pictures.finding import PictureFile
from deckmaker.pictures.reading import read_pictures
from deckmaker.progress import Progress
from deckmaker.resources import fill_template
from deckmaker.typeset.lettering import lettered, lettered_width
from deckmaker.units import Size

# The picture cards: each ace's ornament, and the double-headed Jacks, Queens and Kings.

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


# The face of a playing card, arranged to suit the card's shape.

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


# The user's photos for the court cards, and which card each goes on.

_COURTS = [card for card in PACK if card.rank in COURT_RANKS]
_BY_FILE_NAME = {
    name.lower(): card
    for card in _COURTS
    for name in (str(card), f"{COURT_RANKS[card.rank]}of{SUIT_NAMES[card.suit]}")
}


def portraits(
    sources: Sequence[str | Photo], treatment: Treatment, progress: Progress
) -> tuple[dict[PlayingCard, Picture], Sources]:
    """The framed photo for each court card that has one, and what the user should know."""
    files, skipped = _found(sources)
    seats, spare = _seated(files)
    used = list(seats.values())
    pictures = dict(zip(seats, read_pictures(used, treatment, progress), strict=True))
    read = [(seats[card].label, picture) for card, picture in pictures.items()]
    notes = [
        *_seating_notes(seats, skipped),
        *remark_lines((label, map(_without_legend, picture.notes)) for label, picture in read),
    ]
    warnings = remark_lines(
        (label, map(_without_legend, picture.warnings)) for label, picture in read
    )
    if spare:
        warnings.append(
            f"There are {len(_COURTS)} court cards, so {counted(len(spare), 'picture')} found no "
            f"place: {listed([file.label for file in spare])}."
        )
    inputs = {*(_path(source) for source in sources), *(file.path for file in files)}
    return pictures, Sources(tuple(notes), tuple(warnings), tuple(sorted(inputs)))


def _path(source: str | Photo) -> Path:
    return Path(source.path if isinstance(source, Photo) else source).expanduser()


def _found(sources: Sequence[str | Photo]) -> tuple[list[PictureFile], list[str]]:
    """The pictures in order, each named by its label, and the labels of the other files."""
    forms, skipped = photo_forms(sources, "courts")
    return [replace(cast(PictureFile, form.content), name=form.label) for form in forms], skipped


def _seated(
    files: Sequence[PictureFile],
) -> tuple[dict[PlayingCard, PictureFile], list[PictureFile]]:
    """Those named for a card take it, the others fill the rest, and some may be left over."""
    seats: dict[PlayingCard, PictureFile] = {}
    others = []
    for file in files:
        card = _BY_FILE_NAME.get(re.sub(r"[\s_-]", "", file.name.lower()))
        if card is None:
            others.append(file)
        elif card in seats:
            both = f"{seats[card].label} and {file.label}"
            raise refusal("courts", f"{both} are both named for {card}. Rename one.")
        else:
            seats[card] = file
    free = [card for card in _COURTS if card not in seats]
    seats.update(zip(free, others, strict=False))
    return {card: seats[card] for card in _COURTS if card in seats}, others[len(free) :]


def _seating_notes(seats: Mapping[PlayingCard, PictureFile], skipped: Sequence[str]) -> list[str]:
    placed = ", ".join(f"{card} is {Path(file.label).name}" for card, file in seats.items())
    notes = [f"Court cards: {placed}."]
    if drawn := [str(card) for card in _COURTS if card not in seats]:
        notes.append(f"Left as drawn, for want of photos: {', '.join(drawn)}.")
    if skipped:
        notes.append(f"Skipped {counted(len(skipped), 'file')} of other kinds: {listed(skipped)}.")
    return notes


def _without_legend(remark: Remark) -> Remark:
    """This deck has no legend to send the user to."""
    is_about_legend = mention("legend") in remark.advice
    return (
        replace(remark, advice="Check the cards before you print.") if is_about_legend else remark
    )
