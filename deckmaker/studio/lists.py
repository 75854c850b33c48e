"""Routes that read a typed list or a list file into rows, and find pictures for words."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from flask import Blueprint

from deckmaker.items.illustrating import from_collection
from deckmaker.items.options import LISTS
from deckmaker.items.sources import names_a_picture
from deckmaker.lists.built_in import built_in_pairs, is_built_in
from deckmaker.lists.columns import column_titles
from deckmaker.lists.guessing import AmbiguousTableError, plain_width
from deckmaker.lists.options import ListOptions
from deckmaker.lists.reading import errors_of, likely_width, list_table, read_list
from deckmaker.lists.table import MOST_ROWS, TOO_MANY_ROWS
from deckmaker.messages import DeckmakerError, listed
from deckmaker.options import options_from
from deckmaker.options.kinds import Choice
from deckmaker.project.items import read_form
from deckmaker.studio.messages import for_the_page
from deckmaker.studio.request_json import field, sent, sent_project
from deckmaker.studio.uploads import Uploads
from deckmaker.wording import ENGLISH, in_language, language

routes = Blueprint("lists", __name__)


_KINDS = {width: kind for kind, width in LISTS.items()}


class _ForTheTable(ListOptions):
    keeps_half_pairs = True


@routes.post("/rows")
def read_rows() -> dict[str, Any]:
    """A list as it is read, or the `problem` with it, and what there is to choose from."""
    given = {name: sent(name, str) for name in ("header", "columns", "sheet", "encoding")}
    options = options_from(_ForTheTable, {name: text for name, text in given.items() if text})
    kind = sent("kind", str) and Choice(*LISTS).read(sent("kind", str))
    with in_language(sent("deckLanguage", str) or ENGLISH):
        names = [line.strip() for line in sent("text", str).splitlines() if line.strip()]
        if names and all(map(is_built_in, names)) and not sent("file", str):
            return _built_in_rows(names, kind or "pairs")
        return _read_rows(kind, options)


def _built_in_rows(names: Sequence[str], kind: str) -> dict[str, Any]:
    with in_language(sent("language", str) or language()):
        pairs = (pair for name in dict.fromkeys(names) for pair in built_in_pairs(name))
        rows = [pair[: LISTS[kind] or 2] for pair in islice(pairs, MOST_ROWS + 1)]
    if len(rows) > MOST_ROWS:
        raise DeckmakerError(f"Your list: {TOO_MANY_ROWS}")
    return {"kind": kind, "sheets": [], "columns": [], "rows": rows, "notes": [], "problem": ""}


def _read_rows(kind: str, options: ListOptions) -> dict[str, Any]:
    path, name = _source()
    if not kind and not likely_width(path, options):
        options = _without_spare_columns(path, options)
    kind = kind or _KINDS[likely_width(path, options)]
    answer: dict[str, Any] = {"kind": kind, "sheets": [], "columns": []}
    answer["used"] = options.chosen_columns
    try:
        with errors_of(name):
            table = list_table(path, LISTS[kind], options)
        columns = list(column_titles(table).items())
        answer |= {"sheets": table.sheets, "sheet": table.sheet, "columns": columns}
        listing = read_list(path, LISTS[kind], options, name)
    except DeckmakerError as error:
        problem = {"problem": for_the_page(error.message), "mentions": error.message.mentions}
        return answer | {"rows": [], "notes": []} | problem
    rows = [row.cells for row in listing.rows]
    notes = [*listing.notes, *_pictures_named(rows)]
    return answer | {"rows": rows, "notes": list(map(for_the_page, notes)), "problem": ""}


def _without_spare_columns(path: Path, options: ListOptions) -> ListOptions:
    """A table's notes and examples are no forms. The page shows them unticked."""
    try:
        plain_width(path, options)
    except AmbiguousTableError as doubt:
        return replace(options, columns=doubt.numbers)
    except DeckmakerError:
        pass  # Reading the list will name the fault.
    return options


def _source() -> tuple[Path, str]:
    """The list's file, and what messages call it."""
    uploads = Uploads.of_app()
    if file := sent("file", str):
        return (path := uploads.path(file)), path.name
    return uploads.add_text("list.txt", sent("text", str)), "Your list"


def _pictures_named(rows: list[tuple[str, ...]]) -> list[str]:
    names = [cell for row in rows for cell in row if names_a_picture(cell)]
    note = f"The names of files will be printed as words: {listed(names, most=3)}. "
    return [note + "For the pictures themselves, use “Photos”."] if names else []


@routes.post("/illustrations")
def found_pictures() -> dict[str, Any]:
    """By item, the picture that its word is given."""
    found = sent_project().illustrations
    return {"mode": found.mode, "pictures": found.pictures}


@routes.post("/own-pictures")
def own_pictures() -> dict[str, Any]:
    """For each of the `files`, the word that it is called after, if any."""
    read = partial(read_form, place="the table", find=Uploads.of_app().file)
    files = list(map(read, sent("files", list)))
    rows = [tuple(map(read, field(item, "forms", list))) for item in sent("items", list)]
    found = from_collection(list(filter(None, rows)), files)
    words = {form.content: word for word, form in found.items()}
    return {"words": [words.get(file.content) for file in files]}
