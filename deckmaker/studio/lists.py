"""Routes that read a typed list or a list file into rows, and find pictures for its words."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from flask import Blueprint, request

from deckmaker.games import GAMES
from deckmaker.items.dictionary import dictionary_languages, senses_of
from deckmaker.items.illustrating import illustrated
from deckmaker.items.item import Form
from deckmaker.items.options import LISTS, ItemOptions
from deckmaker.items.sources import as_pair, names_a_picture, text_form
from deckmaker.lists.built_in import built_in_pairs, is_built_in
from deckmaker.lists.columns import column_titles
from deckmaker.lists.options import ListOptions
from deckmaker.lists.reading import errors_of, likely_width, list_table, read_list
from deckmaker.lists.table import MOST_ROWS, TOO_MANY_ROWS
from deckmaker.messages import DeckmakerError, listed
from deckmaker.options import options_from
from deckmaker.options.kinds import Choice
from deckmaker.project.items import read_form
from deckmaker.studio.messages import for_the_page
from deckmaker.studio.request_json import sent
from deckmaker.studio.uploads import Uploads
from deckmaker.wording import ENGLISH, in_language, language

routes = Blueprint("lists", __name__)


_KINDS = {width: kind for kind, width in LISTS.items()}


@routes.post("/rows")
def read_rows() -> dict[str, Any]:
    """A list as it is read, or the `problem` with it, and what there is to choose from."""
    given = {name: sent(name, str) for name in ("header", "columns", "sheet", "encoding")}
    options = options_from(ListOptions, {name: text for name, text in given.items() if text})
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
        answer |= _with_pictures(rows, paired=kind == "pairs")
    notes = [*listing.notes, *_pictures_named(rows)]
    return answer | {"rows": rows, "notes": list(map(_worded, notes)), "problem": ""}


def _worded(message: str) -> str:
    return for_the_page(message, words="Single items")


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


def _with_pictures(cells: Sequence[Sequence[str]], *, paired: bool) -> dict[str, Any]:
    """The rows as forms for the table."""
    games = {name: game for name, game in GAMES.items() if issubclass(game, ItemOptions)}
    game = games.get(sent("game", str), ItemOptions)
    options = game(
        words="Your list",
        illustrate=sent("illustrate", str),
        language=sent("deckLanguage", str) or ENGLISH,
        word_language=sent("language", str) or None,
    )
    rows = [tuple(text_form(cell, "Your list") for cell in row) for row in cells]
    read = partial(read_form, place="the table", find=Uploads.of_app().file)
    others, records = list(map(read, sent("pictures", list))), sent("collection", list)
    collection = list(map(read, records))
    result = illustrated(list(map(as_pair, rows)) if paired else rows, options, others, collection)
    files = {form.content: record for form, record in zip(collection, records, strict=True)}
    piles = any(form.side for row in result.rows for form in row)

    def record(at: int, form: Form) -> dict[str, Any]:
        is_second_question = piles and at and not form.side
        return _typed_record(form, files) | ({"answer": False} if is_second_question else {})

    return {
        "piles": piles,
        "forms": [[record(*pair) for pair in enumerate(row)] for row in result.rows],
        "remarks": list(map(for_the_page, (*result.warnings, *result.notes))),
    }


def _typed_record(form: Form, files: Mapping[Any, dict[str, Any]]) -> dict[str, Any]:
    if record := files.get(form.content):
        return record | {"name": form.name, "label": form.label}
    if form.is_illustration:
        return {"kind": "emoji", "name": form.name, "label": form.label}
    return {"kind": "text", "name": form.name}


@routes.get("/senses")
def word_senses() -> dict[str, Any]:
    """In the given language or, if that does not know the word, in any."""
    word, language = request.args.get("word", ""), request.args.get("language") or ENGLISH
    senses = senses_of(word, language) or [
        sense for other in dictionary_languages() for sense in senses_of(word, other)
    ]
    names = {sense.picture: sense.name for sense in senses}
    return {"found": [{"emoji": emoji, "name": name} for emoji, name in names.items()]}
