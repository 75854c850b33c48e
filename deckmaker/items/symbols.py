"""Forms become symbols: things to spot, each with its artwork."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from deckmaker.drawing.glyphs import Font
from deckmaker.drawing.graphics import BLACK, Art
from deckmaker.drawing.ink import art_in_ink, line_art
from deckmaker.formulas.diagrams import diagram_art
from deckmaker.items.illustrating import named_in, unlisted_names
from deckmaker.items.item import Form, Formula, Icon, Item, Word, message_name
from deckmaker.items.lettering import (
    COLOURS,
    EM,
    captioned,
    formula_art,
    needs_underline,
    plated_word,
)
from deckmaker.items.likeness import Printed, compare, is_ambiguous
from deckmaker.items.maths import bad_formula
from deckmaker.items.rings import ring_colour, ringed, ringed_with_name
from deckmaker.messages import DeckmakerError, counted, mention, tag
from deckmaker.options import declared_options, refuse
from deckmaker.pictures import Picture, PictureOptions, Treatment, remark_lines
from deckmaker.pictures.finding import PictureFile
from deckmaker.progress import Progress, unreported
from deckmaker.typeset.twemoji import looks_like_emoji
from deckmaker.wording import ENGLISH, phrase

# Forms become symbols: things to spot, each with its artwork.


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


def draw_symbols(items: Sequence[Item], look: Look, progress: Progress = unreported) -> Symbols:
    unlisted, items = [*unlisted_names(look.language, items)], named_in(look.language, items)
    forms = [form for item in items for form in item.forms]
    own = _own_pictures(forms, look.treatment, progress)
    pictures = _icons(forms, look.ink) | {form: picture.art for form, picture in own.items()}
    words = {form.text for form in forms if isinstance(form.content, Word)}
    places = {form: place for place, form in enumerate(own)}
    by_item = tuple(
        tuple(
            own_symbol(form, own[form], places[form], look)
            if form in own
            else _picture_symbol(form, pictures[form], look)
            if form in pictures
            else _word_symbol(form, _colour(index, column), words, look)
            for column, form in enumerate(item.forms)
        )
        for index, item in enumerate(items)
    )
    notes = remark_lines((_label(form), picture.notes) for form, picture in own.items())
    warnings = remark_lines((_label(form), picture.warnings) for form, picture in own.items())
    photos = sum(picture.is_photo for picture in own.values())
    if photos and look.ink == "outline":
        notes.append(f"{counted(photos, 'photo')} turned grey: a photo has no outline.")
    if look.treatment.crop and own and not photos:
        warnings.append(f"{mention('crop')} changed nothing: these are drawings, not photos.")
    unframed = sum(picture.is_whole_photo for picture in own.values())
    if look.compares and not look.treatment.crop and 2 * unframed > len(forms):
        advice = mention("crop", "face") + ("" if look.ring else f" {mention('ring')}")
        notes.append(f"Photos are easier to spot with {advice}.")
    in_colour = pictures | _drawings_in_colour(forms, own, look.treatment)
    printed = []
    for index, item in enumerate(items):
        for form, symbol in zip(item.forms, by_item[index], strict=True):
            art = art_in_ink(pictures[form], look.ink) if form in pictures else symbol.art
            is_captioned = look.captions and form in pictures
            printed.append(Printed(index, form, art, in_colour.get(form, art), is_captioned))
    found = compare(printed if look.compares else [], look.rotation)
    if found.same and not look.allow_alike:
        raise found.refusal(look.ink)
    admission = found.admission() if found.same else ""
    return Symbols(by_item, (*notes, *unlisted), (*warnings, *found.warnings), admission)


def credits(symbols: Iterable[Symbol]) -> str:
    """The line that a sheet of these symbols must carry."""
    shown = any(symbol.shows_twemoji for symbol in symbols)
    return phrase("credits", "twemoji") if shown else ""


def showpieces(symbols: Sequence[Symbol]) -> tuple[Art, ...]:
    """The pictures that stand for a deck: the user's own, or else its icons."""
    own = [symbol.art for symbol in symbols if isinstance(symbol.form.content, PictureFile)]
    return tuple(own or (symbol.art for symbol in symbols if isinstance(symbol.form.content, Icon)))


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


def _label(form: Form) -> str:
    return message_name(form) + tag([form.row])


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


def own_symbol(form: Form, picture: Picture, place: int, look: Look) -> Symbol:
    """A user's picture. Its place among the deck's own pictures gives its ring a colour."""
    if not look.ring:
        return _picture_symbol(form, picture.art, look)
    colour = BLACK if look.ink == "outline" else ring_colour(place)
    if look.captions and form.label:
        art = ringed_with_name(picture.art, picture.frame, colour, form.label, look.font)
        return Symbol(form, art, em=EM)
    return Symbol(form, ringed(picture.art, picture.frame, colour), form.label)


def _word_symbol(form: Form, colour: str, all_words: Collection[str], look: Look) -> Symbol:
    text = form.text
    # Hollow letters are hard to read when small, so line art keeps its words solid.
    colour = BLACK if look.ink == "outline" else colour
    if isinstance(form.content, Formula):
        return _formula_symbol(form, form.content, colour, all_words, look)
    try:
        art = plated_word(text, colour, look.font, is_ambiguous(text, all_words, look.rotation))
    except DeckmakerError as error:
        message = f"In {form.place}: {error.message}" + tag([form.row], "faulty")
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


def _colour(index: int, column: int) -> str:
    """An item's forms take their colours in different orders, so colour gives no match away."""
    shift = column * (1 + 3 * index % (len(COLOURS) - 1))
    return COLOURS[(index + shift) % len(COLOURS)]


# What is refused before any of the user's pictures is read.


def refuse_for_pictures(options: PictureOptions, forms: Iterable[Form], look: Look) -> None:
    """More pixels than memory holds, or the options for photos where there are none."""
    if files := [form.content for form in forms if isinstance(form.content, PictureFile)]:
        from deckmaker.pictures.reading import refuse_too_many_pixels

        refuse_too_many_pixels(files, look.treatment.longest_side)
    else:
        treatments = [*(option.name for option in declared_options(PictureOptions)), "ring"]
        refuse(options, treatments, "it applies to your own photos, and this deck has none.")
