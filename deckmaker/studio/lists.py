"""The route that reads a typed list or a list file into rows for the table of items."""

import re
from pathlib import Path
from typing import Any

from flask import Blueprint

from deckmaker.items.item import word_form
from deckmaker.items.maths import maths_left_as_typed
from deckmaker.items.options import LISTS
from deckmaker.items.sources import names_a_picture
from deckmaker.lists.columns import column_titles
from deckmaker.lists.options import ListOptions
from deckmaker.lists.reading import Row, errors_of, read_list, read_table
from deckmaker.messages import DeckmakerError, Message, listed
from deckmaker.options import options_from
from deckmaker.options.kinds import Choice
from deckmaker.studio.illustrating import with_pictures
from deckmaker.studio.messages import for_the_page
from deckmaker.studio.sent import sent
from deckmaker.studio.uploads import Uploads

routes = Blueprint("lists", __name__)

_TYPED = "Your list"
# One equals sign, and nothing that parts a pair more plainly.
_PAIR = re.compile(r"^(?!.*(?:[\t|→]|->|=>|[<>]=))([^=\n]+)=([^=\n]+)$", re.MULTILINE)
# What parts the forms of an item, and is seldom inside one. A minus is, and so is a comma
# with a space after it or within a number.
_PARTING = re.compile(r"[;|→]|->|(?<![<>])=|(?<=[^\W\d]{2}) [—–-] |,[^\s\d]|(\D|/\d+),\d")


@routes.post("/rows")
def read_rows() -> dict[str, Any]:
    """A list as it is read, or the `problem` with it, and what there is to choose from."""
    given = {name: sent(name, str) for name in ("header", "columns", "sheet", "encoding")}
    options = options_from(ListOptions, {name: text for name, text in given.items() if text})
    kind = sent("kind", str) and Choice(*LISTS).read(sent("kind", str))
    kind = kind or _likely_kind(options)
    path, name = _source(kind, options)
    answer: dict[str, Any] = {"kind": kind, "sheets": [], "columns": []}
    try:
        with errors_of(name):
            table = read_table(path, options, wide=kind != "words" or bool(options.columns))
        columns = list(column_titles(table).items())
        answer |= {"sheets": table.sheets, "sheet": table.sheet, "columns": columns}
        listing = read_list(path, LISTS[kind], options, name)
    except DeckmakerError as error:
        return answer | {"rows": [], "notes": [], "problem": _worded(error.message)}
    rows = [row.cells for row in listing.rows]
    if sent("illustrate", str):
        answer |= with_pictures(rows, paired=kind == "pairs")
    answer["hasMaths"] = bool(maths_left_as_typed(word_form(c, "") for row in rows for c in row))
    notes = [*listing.notes, *_pictures_named(rows)]
    return answer | {"rows": rows, "notes": list(map(_worded, notes)), "problem": ""}


def _worded(message: str) -> str:
    return for_the_page(message, words="Single items")


def _source(kind: str, options: ListOptions) -> tuple[Path, str]:
    """The list's file, and what messages call it."""
    uploads = Uploads.of_app()
    if token := sent("token", str):
        return (path := uploads.path(token)), path.name
    text = sent("text", str)
    if kind == "pairs" or (kind == "words" and options.columns):
        # The page asks for "=", so it outranks the semicolon of "go = went; gone".
        text = _PAIR.sub(r"\1\t\2", text)
    return uploads.add_text("list.txt", text), _TYPED


def _likely_kind(options: ListOptions) -> str:
    """The first that fits. A second column may hold nothing but numbers or bullets."""
    words = _rows("words", options)
    are_parted = 2 * sum(bool(_PARTING.search(row.cells[0])) for row in words) > len(words)
    if words and (options.columns or not are_parted) and (len(words) > 1 or _width(options) == 1):
        return "words"
    if _rows("pairs", options):
        return "pairs"
    return "forms" if _width(options) > 1 or (are_parted and _rows("forms", options)) else "words"


def _rows(kind: str, options: ListOptions) -> tuple[Row, ...]:
    try:
        return read_list(_source(kind, options)[0], LISTS[kind], options).rows
    except DeckmakerError:
        return ()


def _width(options: ListOptions) -> int:
    try:
        table = read_table(_source("words", options)[0], options, wide=False)
    except DeckmakerError:
        return 1
    return len(options.chosen_columns or column_titles(table))


def _pictures_named(rows: list[tuple[str, ...]]) -> list[str]:
    names = [cell for row in rows for cell in row if names_a_picture(cell)]
    note = f"The names of files will be printed as words: {listed(names, most=3)}. "
    return [Message(note + "For the pictures themselves, use “Photos”.")] if names else []
