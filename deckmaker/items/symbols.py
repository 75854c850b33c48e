"""Draws forms as symbols, the things to spot on a card.

A photo may get a ring, and a cut-out a sticker's edge, with its name on a ribbon.
"""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache, partial
from itertools import product
from typing import TYPE_CHECKING

from deckmaker.drawing.geometry import Bounds, Path, Point, arc, at, joined, polygon, rectangle
from deckmaker.drawing.glyphs import CAP_HEIGHT, Font
from deckmaker.drawing.graphics import (
    BLACK,
    WHITE,
    Art,
    Backed,
    Graphic,
    Group,
    Placed,
    Shape,
    Sketch,
    Sticker,
    Vector,
    cached_with_art,
)
from deckmaker.drawing.ink import art_in_ink, channels, from_hls, ink_on, lightness, line_art
from deckmaker.drawing.pixels import rasterise
from deckmaker.formulas.diagrams import diagram_art
from deckmaker.items.illustrating import named_in, unlisted_names
from deckmaker.items.item import Form, Formula, Icon, Item, Word, bad_formula, message_name
from deckmaker.items.lettering import (
    COLOURS,
    EM,
    Captioned,
    captioned,
    formula_art,
    lettering,
    needs_underline,
    plated_word,
)
from deckmaker.items.likeness import Printed, compare, is_ambiguous
from deckmaker.messages import DeckmakerError, Message, advice, counted, routine
from deckmaker.options import declared_options, refuse
from deckmaker.pictures import Picture, PictureOptions, Treatment, remark_lines
from deckmaker.pictures.finding import PictureFile
from deckmaker.progress import Progress, unreported
from deckmaker.typeset.lettering import shaped
from deckmaker.typeset.twemoji import looks_like_emoji
from deckmaker.wording import ENGLISH, phrase

if TYPE_CHECKING:
    from deckmaker.pictures.decoding import Window

# Rings, in ems of the name.
_PICTURE = 5.0
"""The side of a square as large as the picture."""
_RING, _KEYLINE = 0.4, 0.07
_STICKER_WHITE, _STICKER_RING = 0.24, 0.2
_PLAIN_EDGE, _EDGE_COLOUR = (0.2, 0.06), "#6b7078"
"""Without a ring: the widths of the white and of the line round it."""
_RIBBON = 1.25
_WIDEST_STRAIGHT_NAME = 1.15
"""As a share of the ring's width. A wider name has the picture grow with it."""
_LONGEST_ARC = 165
_PALE = 0.62
"""In edition 1, a name is white on any darker ribbon."""
_TRACING_PIXELS = 240

_FIRST_RING_COLOURS = (
    *("#e3262d", "#1663d6", "#ffc20e", "#1d9e45", "#8e35c9", "#ff7a12"),
    *("#00b3c7", "#f5479f", "#8ccb1e", "#1b2a72", "#8a4a1c", "#00796b"),
)
_MOST_RING_COLOURS = 200


@dataclass(frozen=True)
class Symbol:
    """A form, drawn."""

    form: Form
    art: Art
    caption: str = ""
    """What to call the symbol in print; empty if its artwork already says."""
    shows_twemoji: bool = False
    em: float | None = None
    """The size of the artwork's type, a caption's included, in its own units. None without type."""
    picture: Picture | None = field(default=None, compare=False)
    """What was read from the user's own file."""

    @property
    def name(self) -> str:
        return self.form.name

    @property
    def is_word(self) -> bool:
        return self.form.is_type


@dataclass(frozen=True)
class Look:
    """How symbols are drawn."""

    treatment: Treatment = field(default_factory=Treatment)
    captions: bool = False
    ring: bool = False
    font: Font | None = None
    rotation: float = 0
    """Degrees that the cards may turn a symbol either way."""
    allow_alike: bool = False
    compares: bool = True
    """Whether it matters if two symbols print alike."""
    language: str = ENGLISH
    """Of the names of built-in pictures and emoji."""
    edition: int = 2

    @property
    def ink(self) -> str:
        return self.treatment.ink


@dataclass(frozen=True)
class Symbols:
    by_item: tuple[tuple[Symbol, ...], ...]
    """For each item, a symbol for each of its forms."""
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    admission: str = ""
    """Names the symbols that print the same, if any were let through."""
    crossed: tuple[str, ...] = ()
    """The warnings of each question that prints as another item's answer does."""


def draw_symbols(items: Sequence[Item], look: Look, progress: Progress = unreported) -> Symbols:
    unlisted, items = [*unlisted_names(look.language, items)], named_in(look.language, items)
    forms = [form for item in items for form in item.forms]
    own = _own_pictures(forms, look.treatment, progress)
    pictures = _icons(forms, look.ink) | {form: picture.art for form, picture in own.items()}
    words = {form.text for form in forms if isinstance(form.content, Word)}
    places = {form: place for place, form in enumerate(own)}
    has_stickers = any(picture.is_sticker for picture in own.values())
    by_item = tuple(
        tuple(
            replace(
                own_symbol(form, own[form], places[form], look, has_stickers), picture=own[form]
            )
            if form in own
            else _picture_symbol(form, pictures[form], look)
            if form in pictures
            else _word_symbol(form, _word_colour(index, column), words, look)
            for column, form in enumerate(item.forms)
        )
        for index, item in enumerate(items)
    )
    notes = remark_lines((_label(form), picture.notes) for form, picture in own.items())
    warnings = remark_lines((_label(form), picture.warnings) for form, picture in own.items())
    photos = sum(picture.is_photo for picture in own.values())
    if photos and look.ink == "outline":
        notes.append(f"{counted(photos, 'photo')} turned grey: a photo has no outline.")
    if look.treatment.crop not in (None, "auto") and own and not photos:
        warnings.append(advice("--crop changed nothing: these are drawings, not photos."))
    notes += _about_stickers(own.values(), look.treatment)
    unframed = sum(picture.is_whole_photo for picture in own.values())
    if look.compares and not look.treatment.crop and 2 * unframed > len(forms):
        ring = "" if look.ring else advice(" --ring")
        notes.append(routine(advice("Photos are easier to spot with --crop=auto") + ring + "."))
    in_colour = pictures | _drawings_in_colour(forms, own, look.treatment)
    printed = []
    for index, item in enumerate(items):
        for form, symbol in zip(item.forms, by_item[index], strict=True):
            art = art_in_ink(pictures[form], look.ink) if form in pictures else symbol.art
            is_captioned = look.captions and form in pictures and bool(form.label)
            printed.append(Printed(index, form, art, in_colour.get(form, art), is_captioned))
    found = compare(printed if look.compares else [], look.rotation)
    if found.same and not look.allow_alike:
        raise found.refusal(look.ink)
    admission = found.admission() if found.same else ""
    return Symbols(
        by_item, (*notes, *unlisted), (*warnings, *found.warnings), admission, found.crossed
    )


def refuse_for_pictures(options: PictureOptions, forms: Iterable[Form], look: Look) -> None:
    """Refuses more pixels than memory holds, and options for photos where there are none."""
    if files := [form.content for form in forms if isinstance(form.content, PictureFile)]:
        from deckmaker.pictures.reading import refuse_too_many_pixels

        refuse_too_many_pixels(files, look.treatment.longest_side)
    else:
        treatments = [*(option.name for option in declared_options(PictureOptions)), "ring"]
        refuse(options, treatments, "it applies to your own photos, and this deck has none.")


def own_symbol(
    form: Form, picture: Picture, place: int, look: Look, has_stickers: bool = False
) -> Symbol:
    """A user's picture. Its place among the deck's own pictures gives its ring a colour."""
    crop = look.treatment.crop
    is_among_stickers = crop == "auto" or (crop == "face" and has_stickers)
    if not look.ring:
        has_edge = is_among_stickers and look.treatment.background != "keep"
        return _picture_symbol(form, _with_edge(picture, has_edge), look)
    colour = BLACK if look.ink == "outline" else ring_colour(place)
    # Beside stickers, a whole photo is ringed as they are.
    frame = None if is_among_stickers and picture.is_whole_photo else picture.frame
    if look.captions and form.label:
        art = _ringed_with_name(picture.art, frame, colour, form.label, look)
        return Symbol(form, art, em=EM)
    return Symbol(form, _ring(picture.art, frame, colour, _PICTURE * EM).art, form.label)


def credits(symbols: Iterable[Symbol]) -> str:
    """The line that a sheet of these symbols must carry."""
    shown = any(symbol.shows_twemoji for symbol in symbols)
    return phrase("credits", "twemoji") if shown else ""


def showpieces(symbols: Sequence[Symbol]) -> tuple[Art, ...]:
    """The pictures that stand for a deck: the user's own, or else its icons."""
    own = [_showpiece(symbol) for symbol in symbols if isinstance(symbol.form.content, PictureFile)]
    return tuple(own or (symbol.art for symbol in symbols if isinstance(symbol.form.content, Icon)))


def _showpiece(symbol: Symbol) -> Art:
    art, file, picture = symbol.art, symbol.form.content, symbol.picture
    if not (picture and picture.is_sticker and picture.window and isinstance(file, PictureFile)):
        return art
    face_share = partial(_face_share, file, picture.window)
    return Sticker((Placed(art),), art.width, art.height, face_share)


def _face_share(file: PictureFile, window: "Window") -> float:
    """Of the faces that were found when the sticker was cut."""
    from deckmaker.pictures.framing import turned_window
    from deckmaker.pictures.masks import faces_in
    from deckmaker.pictures.reading import bitmap_of

    turns = file.adjustment.turns
    left, _, right, _ = turned_window(window, turns)
    faces = faces_in(bitmap_of(file), turns)
    return max((min(right, f[2]) - max(left, f[0]) for f in faces), default=0) / (right - left)


def _icons(forms: Sequence[Form], ink: str) -> dict[Form, Art]:
    return {
        form: line_art(form.content.art) if ink == "outline" else form.content.art
        for form in forms
        if isinstance(form.content, Icon)
    }


def _own_pictures(
    forms: Sequence[Form], treatment: Treatment, progress: Progress
) -> dict[Form, Picture]:
    files = {form: form.content for form in forms if isinstance(form.content, PictureFile)}
    if not files:
        return {}
    from deckmaker.pictures.reading import read_pictures

    return dict(zip(files, read_pictures(list(files.values()), treatment, progress), strict=True))


def _about_stickers(pictures: Collection[Picture], treatment: Treatment) -> list[str]:
    lines = []
    photos = [picture for picture in pictures if picture.is_sticker or picture.frame]
    stickers = sum(picture.is_sticker for picture in photos)
    if stickers or (treatment.crop == "auto" and any(picture.mask for picture in photos)):
        lines.append(f"Made stickers of {stickers} of {counted(len(photos), 'photo')}.")
    if any(picture.lacks_mask for picture in pictures):
        from deckmaker.pictures.reading import why_no_masks

        lines.append(why_no_masks("cut out", treatment))
    return lines


def _label(form: Form) -> str:
    return Message(message_name(form), rows=[form.row])


def _drawings_in_colour(
    forms: Sequence[Form], own: Mapping[Form, Picture], treatment: Treatment
) -> dict[Form, Art]:
    if treatment.ink == "colour":
        return {}
    drawings = [form for form, picture in own.items() if not picture.is_photo]
    read = _own_pictures(drawings, replace(treatment, ink="colour"), unreported)
    return _icons(forms, "colour") | {form: picture.art for form, picture in read.items()}


def _picture_symbol(form: Form, art: Art, look: Look) -> Symbol:
    is_twemoji = isinstance(form.content, Icon) and form.content.is_twemoji
    if look.captions and form.label:
        return Symbol(form, captioned(art, form.label, BLACK, look.font), "", is_twemoji, EM)
    return Symbol(form, art, form.label, is_twemoji)


def _word_symbol(form: Form, colour: str, all_words: Collection[str], look: Look) -> Symbol:
    text = form.text
    # Hollow letters are hard to read when small, so line art keeps its words solid.
    colour = BLACK if look.ink == "outline" else colour
    if isinstance(form.content, Formula):
        return _formula_symbol(form, form.content, colour, all_words, look)
    try:
        art = plated_word(text, colour, look.font, is_ambiguous(text, all_words, look.rotation))
    except DeckmakerError as error:
        message = Message(f"In {form.place}: ", rows=[form.row], mark="faulty") + error.message
        raise DeckmakerError(message, option=error.option) from None
    return Symbol(form, art, shows_twemoji=looks_like_emoji(text), em=EM)


def _formula_symbol(
    form: Form, formula: Formula, colour: str, all_words: Collection[str], look: Look
) -> Symbol:
    shown = formula.shown
    if not isinstance(shown, tuple):
        return Symbol(form, diagram_art(shown, colour))
    underline = needs_underline(shown, all_words, look.rotation)
    try:
        art = formula_art(shown, colour, look.font, underline)
    except DeckmakerError as error:
        raise bad_formula(form.name, form.place, error) from None
    return Symbol(form, art, shows_twemoji=looks_like_emoji(form.name), em=EM)


def _word_colour(index: int, column: int) -> str:
    """A form's colour. Each column has its own order, so that colour gives no match away."""
    shift = column * (1 + 3 * index % (len(COLOURS) - 1))
    return COLOURS[(index + shift) % len(COLOURS)]


# Rings and ribbons


@dataclass(frozen=True)
class _Ring:
    """A picture in its ring, about the origin, in artwork units."""

    art: Backed
    bounds: Bounds
    radius: float | None
    """Of the photo, if it is a circle."""

    @property
    def placed(self) -> Placed:
        return Placed(self.art, at(*self.bounds[:2]))


def _with_edge(picture: Picture, is_among_stickers: bool) -> Art:
    """A sticker gets a white border with a grey line round it, as do the photos beside it."""
    if not picture.is_sticker and not (picture.frame and is_among_stickers):
        return picture.art
    return _ring(picture.art, picture.frame, _EDGE_COLOUR, _PICTURE * EM, _PLAIN_EDGE).art


def _ringed_with_name(
    art: Art, frame: Path | None, colour: str, name: str, look: Look
) -> Captioned:
    """Adds the name, in type of `EM` units, on a ribbon that hides none of the picture."""
    ink = ink_on(colour) if look.edition > 1 or lightness(colour) > _PALE else WHITE
    ring, line = _ring(art, frame, colour, _PICTURE * EM), shaped(name, "bold", look.font)
    if ring.radius and line.letters.steps and not line.emoji:
        middle = ring.radius + EM * (_KEYLINE + _RIBBON / 2)
        if (sweep := math.degrees(EM * line.width / middle)) <= _LONGEST_ARC:
            letters = _bent(line.letters, line.width, middle)
            path = arc((0, 0), middle, 90 - sweep / 2, 90 + sweep / 2)
            return _with_curved_name(
                ring, Shape(path, None, colour, EM * _RIBBON, rounded=True), Shape(letters, ink)
            )
    words = lettering(name, ink, look.font)
    width = ring.bounds[2] - ring.bounds[0]
    if words.width > _WIDEST_STRAIGHT_NAME * width:
        ring = _ring(
            art, frame, colour, _PICTURE * EM * words.width / _WIDEST_STRAIGHT_NAME / width
        )
    return _with_straight_name(ring, words, colour)


def _ring(
    art: Art,
    frame: Path | None,
    colour: str,
    side: float,
    widths: tuple[float, float] | None = None,
) -> _Ring:
    """The picture in a ring that follows its `frame` or, without one, its own edge."""
    scale, unit = side / math.sqrt(art.width * art.height), side / _PICTURE
    place = at(-scale * art.width / 2, -scale * art.height / 2, scale=scale)
    edge = (frame or _contour(art)).transformed(place)
    white, band = widths or ((_KEYLINE, _RING) if frame else (_STICKER_WHITE, _STICKER_RING))
    reach = unit * (white + band)
    graphics = (
        Shape(edge, colour, colour, 2 * reach, rounded=True),
        Shape(edge, WHITE, WHITE, 2 * unit * white, rounded=True),
        Placed(art, place),
    )
    left, top, right, bottom = edge.bounds
    only_curves = all(verb != "L" for verb, _ in edge.steps)
    radius = right if only_curves and math.isclose(right, bottom, rel_tol=0.01) else None
    bounds = left - reach, top - reach, right + reach, bottom + reach
    backing = Sketch(*_boxed(graphics[:1], bounds))
    return _Ring(Backed(*_boxed(graphics, bounds), backing), bounds, radius)


@cached_with_art
def _contour(art: Art) -> Path:
    """A cut-out's edge, without the inlets that scissors would pass over."""
    from deckmaker.drawing.pdf_shapes import coverage

    if isinstance(art, Vector):  # Saved layouts fit the edge that this renderer gives.
        alpha = rasterise(art, _TRACING_PIXELS).getchannel("A")
    else:
        alpha = coverage(art, _TRACING_PIXELS)
    pixel = max(art.width, art.height) / _TRACING_PIXELS
    return _traced(alpha.tobytes(), alpha.width).transformed(at(0, 0, scale=pixel))


@lru_cache(maxsize=133)
def _traced(levels: bytes, width: int) -> Path:
    """Remembered, as a picture has the same edge in any ink."""
    import numpy as np

    from deckmaker.pictures.regions import outlines

    alpha = np.frombuffer(levels, np.uint8).reshape(-1, width)
    edges = outlines(alpha >= min(64, alpha.max()), closing=_TRACING_PIXELS // 14)
    return joined(polygon(*edge) for edge in edges)


def _bent(letters: Path, width: float, radius: float) -> Path:
    """A line of type, upright along the foot of a circle about the origin."""

    def bend(point: Point) -> Point:
        angle = EM * (point[0] - width / 2) / radius
        distance = radius + EM * (point[1] + 0.45 * CAP_HEIGHT)
        return distance * math.sin(angle), distance * math.cos(angle)

    return Path(tuple((verb, tuple(map(bend, points))) for verb, points in letters.steps))


def _with_curved_name(ring: _Ring, ribbon: Shape, letters: Shape) -> Captioned:
    left, top, right, bottom = letters.path.bounds
    name = Sketch((Group((letters,), at(-left, -top)),), right - left, bottom - top)
    _, _, end, foot = ribbon.path.bounds
    half = ribbon.weight / 2
    reach = max(ring.bounds[2], end + half)
    bounds = -reach, ring.bounds[1], reach, foot + half
    return _captioned((ribbon, ring.placed), name, (left, top), bounds)


def _with_straight_name(ring: _Ring, words: Sketch, colour: str) -> Captioned:
    left, top, right, bottom = ring.bounds
    width = words.width + 0.9 * EM
    height = max(words.height + 0.45 * EM, _RIBBON * EM)
    start = bottom - _RING * EM
    ribbon = Shape(rectangle(-width / 2, start, width, height, 0.45 * EM), colour)
    bounds = min(left, -width / 2), top, max(right, width / 2), start + height
    corner = -words.width / 2, start + (height - words.height) / 2
    return _captioned((ring.placed, ribbon), words, corner, bounds)


def _captioned(
    graphics: tuple[Graphic, ...], name: Sketch, corner: Point, bounds: tuple[float, ...]
) -> Captioned:
    picture, width, height = _boxed(graphics, bounds)
    placed = Placed(name, at(corner[0] - bounds[0], corner[1] - bounds[1]))
    return Captioned((*picture, placed), width, height)


def _boxed(
    graphics: tuple[Graphic, ...], bounds: tuple[float, ...]
) -> tuple[tuple[Graphic, ...], float, float]:
    left, top, right, bottom = bounds
    return (Group(graphics, at(-left, -top)),), right - left, bottom - top


def ring_colour(number: int) -> str:
    """A bold colour, as unlike those of the earlier numbers as it can be.

    >>> len({ring_colour(number) for number in range(133)})
    133
    """
    return (
        _FIRST_RING_COLOURS[number]
        if number < len(_FIRST_RING_COLOURS)
        else _ring_colours()[number % _MOST_RING_COLOURS]
    )


@cache
def _ring_colours() -> list[str]:
    import numpy as np

    # Paler colours fade into the card, and more vivid ones are beyond a printer's inks.
    shades = product(range(0, 360, 8), (0.27, 0.36, 0.45, 0.55, 0.66), (0.5, 0.72))
    offered = [from_hls(hue / 360, light, vivid) for hue, light, vivid in shades]
    places = np.array(list(map(_colour_coordinates, offered)))
    chosen, apart = list(_FIRST_RING_COLOURS), np.full(len(offered), np.inf)
    for number in range(_MOST_RING_COLOURS):
        if number == len(chosen):
            chosen.append(offered[apart.argmax()])
        apart = np.minimum(apart, np.square(places - _colour_coordinates(chosen[number])).sum(1))
    return chosen


def _colour_coordinates(colour: str) -> tuple[int, int, int]:
    """Lightness and two opposing hues, in which distance is roughly how unlike colours look."""
    red, green, blue = channels(colour)
    return 3 * red + 6 * green + blue, 6 * (red - green), 2 * (red + green) - 4 * blue
