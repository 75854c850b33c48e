"""Reads the design that the browser sends."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from deckmaker.games import GAMES
from deckmaker.games.game import default_language
from deckmaker.games.item_game import ItemGame
from deckmaker.items.icon_sets import DEFAULT, icon_set_names
from deckmaker.items.options import LISTS
from deckmaker.items.sources import names_a_picture
from deckmaker.lists.options import ListOptions
from deckmaker.lists.reading import read_list
from deckmaker.messages import DeckmakerError, mention
from deckmaker.options import Option, options_from, refusal
from deckmaker.options.kinds import Choice, FileOrName, FilePath, FilePaths
from deckmaker.pictures.finding import PictureFile
from deckmaker.printing import Printing, unused_in_format
from deckmaker.studio.design import (
    FOR_PHOTOS,
    Design,
    form_options,
    in_dealing_order,
    printing_defaults,
    uploaded_deck,
)
from deckmaker.studio.edits import layouts_from_edits
from deckmaker.studio.sent import field, sent
from deckmaker.studio.table import left_out_rows, table_rows
from deckmaker.studio.uploads import Uploads

_TYPED_SEPARATORS = {"pairs": r"=(?!.*=)", "forms": r";|,\s"}


def sent_design() -> Design:
    form = sent("design", dict)
    token = field(form, "project", str)
    return replace(_design(form), project=Uploads.of_app().path(token) if token else None)


def with_unprinted_parts(design: Design) -> Design:
    """With the name and the left-out items that were sent, which only a project keeps."""
    form = sent("design", dict)
    items = field(form, "items", list) if issubclass(design.kind, ItemGame) else []
    piles, maths = field(form, "piles", bool), design.values.get("maths") is True
    left_out = left_out_rows(items, piles=piles, maths=maths)
    return replace(design, name=field(form, "name", str).strip(), left_out=left_out)


def _design(form: dict[str, Any]) -> Design:
    kind = GAMES[Choice(*GAMES).read(field(form, "game", str))]
    typed = {k: v for k, v in field(form, "values", dict).items() if v not in ("", None, [])}
    used_now = typed.keys() - waiting_for_backs(typed)
    values = {o.name: _value(o, typed[o.name]) for o in form_options(kind) if o.name in used_now}
    token = field(form, "deck", str)
    deck_file = Uploads.of_app().path(token) if token else None
    if values.get("icons") == DEFAULT and not deck_file:
        del values["icons"]
    for name in LISTS.keys() & values.keys():
        list_rows(values[name], name, values)
    defaults = printing_defaults()
    sheets = "cricut" if values.get("cutter") == "cricut" else "pdf"
    unused = unused_in_format(options_from(Printing, defaults | values), sheets) if defaults else {}
    used = {name: defaults[name] for name in defaults if name not in unused}
    used |= default_language(uploaded_deck(deck_file) if deck_file else None)
    # Edits wait in the page's deck while another game is made of its items.
    layouts = layouts_from_edits(field(form, "edits", dict)) if kind.is_packed else ()
    if "items" not in form or not issubclass(kind, ItemGame):
        return Design(kind, used | values, deck_file, layouts=layouts)
    items, piles = field(form, "items", list), field(form, "piles", bool)
    rows = table_rows(items, piles=piles, maths=values.get("maths") is True)
    if items and not rows:
        raise DeckmakerError("Every item is blank or left out.")
    if not rows:
        # Its control has gone with the last item.
        values.pop("use_all", None)
    if not any(isinstance(form.content, PictureFile) for row in rows for form in row):
        # These wait for the first photo, so that a new deck can frame faces from the start.
        values = {name: value for name, value in values.items() if name not in FOR_PHOTOS}
    return Design(kind, used | values, deck_file, rows, layouts)


def waiting_for_backs(values: dict[str, Any]) -> list[str]:
    """The options that would bring backs with them, although Backs has been unticked."""
    if values.get("backs") is not False:
        return []
    designs = [] if values.get("box") else ["back_colour", "back_image", "back_style"]
    layout = [] if values.get("layout") == "single" else ["layout"]
    return [name for name in designs + layout if values.get(name)]


def _value(option: Option, typed: Any) -> Any:
    """No path is taken from the browser: such an option is text, tokens or a built-in name."""
    uploads = Uploads.of_app()
    if option.name in LISTS:
        text = _with_one_separator(str(typed), _TYPED_SEPARATORS.get(option.name))
        return uploads.add_text(f"{option.name}.txt", text)
    if option.name == "icons" and typed in icon_set_names():
        return typed
    if isinstance(option.kind, FileOrName) and typed in option.kind.choices:
        return typed
    try:
        if isinstance(option.kind, FilePaths):
            tokens = typed if isinstance(typed, list) else [typed]
            return in_dealing_order(map(uploads.path, tokens))
        return uploads.path(typed) if isinstance(option.kind, FilePath) else typed
    except DeckmakerError as error:
        raise refusal(option.name, str(error)) from None


def _with_one_separator(text: str, separator: str | None) -> str:
    """Rows from a spreadsheet have tabs, which the lines typed among them cannot have."""
    if not separator or "\t" not in text:
        return text
    lines = text.split("\n")
    return "\n".join(line if "\t" in line else re.sub(separator, "\t", line) for line in lines)


def list_rows(path: Path, option: str, values: dict[str, Any]) -> list[tuple[str, ...]]:
    """A list's rows, read just as the deck will read them, and refused if any names a file."""
    reading = options_from(ListOptions, values)
    try:
        listing = read_list(path, LISTS[option], reading, mention(option))
    except DeckmakerError as error:
        raise DeckmakerError(error.message, option=option) from None
    for row in listing.rows:
        if any(map(names_a_picture, row.cells)):
            raise DeckmakerError(
                f"{row.place.capitalize()} names a picture file. The studio opens no file on this "
                "computer: add pictures with “Photos”.",
                option=option,
            )
    return [row.cells for row in listing.rows]
