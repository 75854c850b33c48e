"""The route that reads a typed list or a list file into rows for the table of items."""

from pathlib import Path
from typing import Any

from flask import Blueprint

from deckmaker.formulas.reading import looks_like_maths
from deckmaker.items.options import LISTS
from deckmaker.items.sources import names_a_picture
from deckmaker.lists.columns import column_titles
from deckmaker.lists.options import ListOptions
from deckmaker.lists.reading import errors_of, likely_width, list_table, read_list
from deckmaker.messages import DeckmakerError, listed
from deckmaker.options import options_from
from deckmaker.options.kinds import Choice
from deckmaker.studio.illustrating import with_pictures
from deckmaker.studio.messages import for_the_page
from deckmaker.studio.sent import sent
from deckmaker.studio.uploads import Uploads

routes = Blueprint("lists", __name__)

_KINDS = {width: kind for kind, width in LISTS.items()}


@routes.post("/rows")
def read_rows() -> dict[str, Any]:
    """A list as it is read, or the `problem` with it, and what there is to choose from."""
    given = {name: sent(name, str) for name in ("header", "columns", "sheet", "encoding")}
    options = options_from(ListOptions, {name: text for name, text in given.items() if text})
    kind = sent("kind", str) and Choice(*LISTS).read(sent("kind", str))
    path, name = _source()
    kind = kind or _KINDS[likely_width(path, options)]
    answer: dict[str, Any] = {"kind": kind, "sheets": [], "columns": []}
    try:
        with errors_of(name):
            table = list_table(path, LISTS[kind], options)
        columns = list(column_titles(table).items())
        answer |= {"sheets": table.sheets, "sheet": table.sheet, "columns": columns}
        listing = read_list(path, LISTS[kind], options, name)
    except DeckmakerError as error:
        return answer | {"rows": [], "notes": [], "problem": _worded(error.message)}
    rows = [row.cells for row in listing.rows]
    if sent("illustrate", str):
        answer |= with_pictures(rows, paired=kind == "pairs")
    answer["hasMaths"] = any(looks_like_maths(cell) for row in rows for cell in row)
    notes = [*listing.notes, *_pictures_named(rows)]
    return answer | {"rows": rows, "notes": list(map(_worded, notes)), "problem": ""}


def _worded(message: str) -> str:
    return for_the_page(message, words="Single items")


def _source() -> tuple[Path, str]:
    """The list's file, and what messages call it."""
    uploads = Uploads.of_app()
    if token := sent("token", str):
        return (path := uploads.path(token)), path.name
    return uploads.add_text("list.txt", sent("text", str)), "Your list"


def _pictures_named(rows: list[tuple[str, ...]]) -> list[str]:
    names = [cell for row in rows for cell in row if names_a_picture(cell)]
    note = f"The names of files will be printed as words: {listed(names, most=3)}. "
    return [note + "For the pictures themselves, use “Photos”."] if names else []
