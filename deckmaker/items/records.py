"""What a deck's JSON says of each symbol: that it is a word, maths, an emoji, a file or a set's."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import PurePosixPath
from typing import Any

from deckmaker.deck import Deck
from deckmaker.items.icon_sets import icon_set, icon_set_names
from deckmaker.items.item import (
    Form,
    Formula,
    Icon,
    Item,
    Key,
    Word,
    adjusted,
    picture_form,
    word_form,
)
from deckmaker.items.options import checked_label
from deckmaker.items.photo_names import printed_name, spelt_out
from deckmaker.items.sources import formula_form, text_form
from deckmaker.messages import DeckmakerError, listed, terminal_advice
from deckmaker.pictures.adjustment import UNADJUSTED, about, adjustment_from, adjustment_record
from deckmaker.pictures.finding import PictureFile, find_pictures, picture_file

Record = dict[str, Any]
"""A form's `name` and `kind`, with its `set` or its `file` if it is of that kind.

It may also have `"answer": true`, a file or an emoji a `label`, and a file `adjust`. A word with a
`picture` prints as that picture's name.
"""

_KIND_OF = {Word: "word", Formula: "maths", Icon: "emoji", PictureFile: "file"}
_KINDS = (*_KIND_OF.values(), "set")


def with_records(deck: Deck, items: Sequence[Item]) -> Deck:
    """The deck with the key "items", and "illustrations" if any of its words has a picture."""
    forms = [form for item in items for form in item.forms]
    pictures = {form.label: form.name for form in forms if form.is_illustration}
    details = dict(deck.details)
    _refuse_edited(details.pop("illustrations", {}), pictures, {form.name for form in forms})
    details["items"] = [{"id": i.id, "forms": list(map(form_record, i.forms))} for i in items]
    return replace(deck, details=details | ({"illustrations": pictures} if pictures else {}))


def _refuse_edited(stated: Any, pictures: Mapping[str, str], names: Collection[str]) -> None:
    """The cards decide, so an edit to "illustrations" alone would otherwise do nothing."""
    if not isinstance(stated, dict):
        raise DeckmakerError('The deck\'s "illustrations" must be an object of words and emoji.')
    for word, emoji in stated.items():
        if (word in pictures or word in names) and pictures.get(word) != emoji:
            raise DeckmakerError(
                f'The deck\'s "illustrations" give {word!r} the picture {str(emoji)[:40]}, but its '
                f'"items" give it {pictures.get(word, "none")}. To change a picture, replace its '
                "emoji throughout the file."
            )


def form_kind(form: Form) -> str:
    return "set" if form.icon_set else _KIND_OF[type(form.content)]


def form_record(form: Form) -> Record:
    record: Record = {"name": form.name, "kind": form_kind(form)}
    if form.icon_set:
        record["set"] = form.icon_set
    elif isinstance(form.content, Word) and form.picture:
        record["picture"] = form.picture
    elif form.is_illustration:
        record["label"] = form.label
    elif form.file:
        record["file"] = form.file.label
        if form.label != spelt_out(form.name):
            record["label"] = form.label
        if adjust := adjustment_record(form.file.adjustment):
            record["adjust"] = adjust
    return record | {"answer": True} if form.side else record


def records_in(deck: Deck) -> list[dict[Key, Record]]:
    """For each recorded item, its forms."""
    items = deck.details.get("items", [])
    if not isinstance(items, list) or not all(
        isinstance(item, dict) and isinstance(item.get("forms"), list) for item in items
    ):
        raise DeckmakerError('The deck\'s "items" must be a list of objects, each with "forms".')
    return [
        {
            (int(bool(form.get("answer"))), form["name"]): form
            for form in map(checked_record, item["forms"])
        }
        for item in items
    ]


def checked_record(record: Any) -> Record:
    match record:
        case {"name": str(name), "kind": "word" | "maths" | "emoji" | "set", "adjust": _}:
            raise DeckmakerError(
                f'The deck\'s {name!r} is no picture file, so it takes no "adjust".'
            )
        case {"name": str(name), "kind": "word" | "maths" | "set", "label": _}:
            raise DeckmakerError(
                f'The deck\'s {name!r} is no picture file, so it takes no "label". Remove that key.'
            )
        case {"name": str(name), "picture": picture} if not isinstance(picture, str):
            raise DeckmakerError(
                f'The "picture" of the deck\'s {name!r} must be an emoji in quotes.'
            )
        case {"name": str(), "kind": "word" | "maths" | "emoji"}:
            return dict(record)
        case {"name": str(), "kind": "file", "file": str()}:
            return dict(record)
        case {"name": str(), "kind": "set", "set": str(name)} if name in icon_set_names():
            return dict(record)
    raise DeckmakerError(
        f'Each form in the deck\'s "items" needs a "name" and a "kind" ({listed(_KINDS, "or")}), '
        f'and then a "file", or a "set" ({listed(icon_set_names(), "or")}), '
        f"unlike {str(record)[:100]}."
    )


def as_recorded(form: Form, record: Record) -> Form:
    """A picture with the deck's label and adjustment, unless it has been given its own."""
    if record.get("kind") == "emoji" and isinstance(form.content, Icon) and not form.has_own_label:
        with about(f"The deck's {form.name!r}"):
            word = checked_label(record.get("label"))
        return replace(form, label=word, has_own_label=True) if word else form
    if record.get("kind") != "file" or not form.file:
        return form
    with about(f"The deck's {form.name!r}"):
        label = checked_label(record.get("label"))
        adjustment = adjustment_from(record.get("adjust", {}))
    own = form.file.adjustment
    if not form.has_own_label and form.label == printed_name(form.name):
        # A record without a label prints its name, whatever that is.
        form = replace(form, label=spelt_out(form.name)) if label is None else form
        label = None if label == form.label else label
    return adjusted(
        form, None if form.has_own_label else label, adjustment if own == UNADJUSTED else own
    )


def form_from_record(record: Record, place: str, file: PictureFile | None = None) -> Form:
    """The inverse of `form_record`, but for the side. A record of a file comes with that `file`."""
    name, kind = record["name"], record["kind"]
    if file:
        return as_recorded(picture_form(file, place, name), record)
    if kind == "set":
        return set_form(record)
    if kind == "emoji":
        return as_recorded(text_form(name, place), record)
    word = word_form(name, place, record.get("picture", ""))
    return (kind == "maths" and formula_form(name, place)) or word


def set_form(record: Record) -> Form:
    name, items = record["name"], icon_set(record["set"]).items
    if form := next((item.forms[0] for item in items if item.id == name), None):
        return form
    raise DeckmakerError(
        f"The {record['set']} set has no {name!r}. To print it as a word, make its "
        '"kind" "word" in the deck\'s "items".'
        + terminal_advice(" `deckmaker icons NAME` shows what a set has.")
    )


class FileFinder:
    """Finds recorded files, inside the deck's own folder."""

    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self._pictures_in = cache(lambda source: find_pictures(source).files)

    def __call__(self, label: str) -> PictureFile | None:
        if (path := self._deck.own_path(label)) and path.is_file():
            return replace(picture_file(path), label=label)
        # The file may be in a zip, or have its accents spelt another way on this disk.
        top = PurePosixPath(label).parts[:1]
        source = self._deck.own_path(top[0]) if top else None
        files = self._pictures_in(source) if source else ()
        return next((f for f in files if f.label == label and self._deck.own_path(f.path)), None)
