"""Items and their forms: the user's material, before any picture is read or any word is set."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from deckmaker.drawing.graphics import Vector
from deckmaker.formulas.tree import Diagram, Expression
from deckmaker.items.photo_names import printed_name
from deckmaker.messages import DeckmakerError, Message
from deckmaker.pictures.adjustment import Adjustment
from deckmaker.pictures.finding import PictureFile
from deckmaker.resources import asset
from deckmaker.typeset.twemoji import emoji_picture, letters

Key = tuple[int, str]
"""A form's side and its name, which no other form in a deck shares."""
ROW_ID = re.compile(r"[\w-]{1,40}")
_DRAWING = re.compile(r"(drawings|shapes)/[a-z-]{1,40}\.svg")
_DRAWING_SIDE = 36


@dataclass(frozen=True)
class Word:
    text: str


@dataclass(frozen=True)
class Formula:
    """Maths to typeset, or to draw."""

    shown: Expression | Diagram


@dataclass(frozen=True)
class Icon:
    """Twemoji's picture, or one of our own."""

    art: Vector
    is_twemoji: bool = True


@dataclass(frozen=True)
class Form:
    """One way to show an item."""

    name: str
    """As in JSON and messages: a word's text, an emoji, a file's stem or a built-in name."""
    label: str
    """What people call it, in captions and legends. A photo that a camera named has none."""
    content: Word | Formula | Icon | PictureFile
    place: str
    """Where the user can find it."""
    icon_set: str | None = None
    """The built-in set that it comes from."""
    side: int = 0
    """1 for an answer, which only ever meets questions; 0 for a question or any other form."""
    has_own_label: bool = field(default=False, compare=False)
    """The user chose the label, so it stays whatever becomes of the name."""
    row: str = ""
    """The identity of its row in a table of items, to which messages about it can lead."""
    picture: str = ""
    """The emoji or built-in drawing that it shows or names. Its label follows the language."""

    @property
    def key(self) -> Key:
        return self.side, self.name

    @property
    def title(self) -> str:
        """The user's label for it, or else its name."""
        return (self.has_own_label and self.label) or self.name

    @property
    def text(self) -> str:
        """What a word prints. Any other form has only its name."""
        return self.content.text if isinstance(self.content, Word) else self.name

    @property
    def file(self) -> PictureFile | None:
        return self.content if isinstance(self.content, PictureFile) else None

    @property
    def is_picture(self) -> bool:
        return isinstance(self.content, Icon | PictureFile)

    @property
    def is_illustration(self) -> bool:
        """Whether it is a built-in picture for one of the user's words, which is its label."""
        return self.has_own_label and isinstance(self.content, Icon)

    @property
    def expression(self) -> Expression | None:
        """The maths that it typesets, if it is a formula and no drawing."""
        shown = self.content.shown if isinstance(self.content, Formula) else None
        return shown if isinstance(shown, tuple) else None

    @property
    def is_type(self) -> bool:
        """Whether it prints as type: a word, or a formula that is no drawing."""
        return isinstance(self.content, Word) or self.expression is not None


Row = tuple[Form, ...]
"""The forms that one line of a list, or of the studio's table, gives."""


@dataclass(frozen=True)
class Item:
    """One thing to be matched. A picture has one form; a half may have 1/2, 0.5 and 50%."""

    id: str
    """Tells it from the deck's other items, whatever becomes of its label."""
    forms: tuple[Form, ...]

    @classmethod
    def of(cls, *forms: Form) -> "Item":
        return cls(forms[0].name, forms)

    @property
    def label(self) -> str:
        return self.forms[0].label

    def on_side(self, side: int) -> tuple[Form, ...]:
        return tuple(form for form in self.forms if form.side == side)


@dataclass(frozen=True)
class Material:
    """Items, with what there is to say about their sources, and the files that they came from."""

    items: tuple[Item, ...]
    notes: tuple[str, ...] = ()
    inputs: tuple[Path, ...] = ()
    causes: tuple[str, ...] = ()
    """Those of the notes that may explain an error."""
    warnings: tuple[str, ...] = ()


def word_form(text: str, place: str, picture: str = "") -> Form:
    return Form(text, text, Word(text), place, picture=picture)


def built_in_icon(picture: str) -> Icon | None:
    """What an emoji, or the path of one of our drawings, shows. None for any other text."""
    if _DRAWING.fullmatch(picture) and asset(picture).is_file():
        svg = asset(picture).read_text(encoding="utf-8")
        return Icon(Vector(svg, _DRAWING_SIDE, _DRAWING_SIDE), is_twemoji=False)
    art = emoji_picture(picture) if len(letters(picture)) == 1 else None
    return Icon(art) if art else None


def illustration(picture: str, word: str, place: str) -> Form:
    icon = built_in_icon(picture)
    assert icon
    return Form(picture, word, icon, place, has_own_label=True, picture=picture)


def picture_form(file: PictureFile, place: str, name: str | None = None) -> Form:
    name = name or file.name
    return Form(name, printed_name(name), file, place)


def adjusted(form: Form, label: str | None, adjustment: Adjustment) -> Form:
    """A picture's form with the user's choices. Its name, and so its place in a deal, stays."""
    assert form.file
    form = replace(form, content=replace(form.file, adjustment=adjustment))
    return form if label is None else replace(form, label=label, has_own_label=True)


def message_name(form: Form) -> str:
    """What messages call a form. A picture goes by its file, unless the user has labelled it."""
    return form.file.label if form.file and not (form.has_own_label and form.label) else form.title


@contextmanager
def explained_by(notes: Sequence[str]) -> Iterator[None]:
    """Adds the notes to any error, after which there is no summary to show them."""
    try:
        yield
    except DeckmakerError as error:
        message = Message("\n").join([error.message, *notes])
        raise DeckmakerError(message, option=error.option) from None


def bad_formula(text: str, place: str, cause: DeckmakerError) -> DeckmakerError:
    quoted = text if len(text) <= 60 else f"{text[:60]}…"
    reason = cause.message + ("" if cause.message.endswith(".") else ".")
    return DeckmakerError(f'In {place}: cannot typeset "{quoted}": ' + reason, option=cause.option)
