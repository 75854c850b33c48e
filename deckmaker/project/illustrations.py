"""Finds pictures for the words of a project's table, as its record asks."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from deckmaker.games.flashcards import Flashcards
from deckmaker.games.game import fingerprint
from deckmaker.games.item_game import ItemGame
from deckmaker.items.illustrating import illustrated
from deckmaker.items.item import Form, Row, Word, built_in_icon, word_form
from deckmaker.items.options import ILLUSTRATING
from deckmaker.messages import DeckmakerError
from deckmaker.options.kinds import Choice
from deckmaker.project import Illustrations, TableRow
from deckmaker.project.tables import Table, entry

_LANGUAGES = ("language", "word_language")


class IllustratedTable(NamedTuple):
    items: tuple[TableRow, ...]
    options: Table
    illustrations: Illustrations = Illustrations()


def illustrated_table(
    items: tuple[TableRow, ...], kind: type[ItemGame], options: Table, record: Table
) -> IllustratedTable:
    """The items and the game's options, once the words in use have their pictures."""
    stated = entry(record, "illustrate", str)
    mode = Choice("none", *ILLUSTRATING).read(stated or "auto")
    rows = [row.forms for row in items if not row.is_left_out]
    has_words = any(isinstance(row[0].content, Word) for row in rows)
    # As on the command line, lone words on flash cards get pictures unasked, if half have one.
    is_trial = not stated and kind is Flashcards and not options.get("one_sided")
    is_trial = is_trial and all(len(row) == 1 or row[1].label == row[0].name for row in rows)
    if mode == "none" or not (has_words and (stated or is_trial)):
        return IllustratedTable(items, options)
    languages = {name: options[name] for name in _LANGUAGES if name in options}
    made_from = fingerprint(
        kind.matches_items, languages, [(f.row, f.key) for r in rows for f in r]
    )
    settled = _kept_pictures(entry(record, "illustrations", dict), made_from)
    settled |= {item.get("id"): "" for item in record["items"] if entry(item, "no_picture", bool)}
    result = illustrated(rows, kind(words="table", illustrate=mode, **languages), settled=settled)
    if is_trial and 2 * sum(row[0].is_picture for row in result.rows) < len(rows):
        return IllustratedTable(items, options)
    in_use = map(_in_place_of, rows, result.rows)
    return IllustratedTable(
        tuple(row if row.is_left_out else TableRow(next(in_use)) for row in items),
        options | ({"one_sided": True} if is_trial else {}),
        Illustrations(
            mode, made_from, result.pictures, (*result.notes,), (*result.warnings,), (*rows,)
        ),
    )


def _kept_pictures(record: Table, made_from: str) -> dict[str, str]:
    """Those that the deck was printed with, whatever the dictionary has come to say."""
    pictures = entry(record, "pictures", dict) if record.get("made_from") == made_from else {}
    for row in pictures:
        if (picture := entry(pictures, row, str)) and not built_in_icon(picture):
            raise DeckmakerError(f"{picture[:40]!r} is no built-in picture.")
    return dict(pictures)


def _in_place_of(row: Row, arranged: Sequence[Form]) -> Row:
    """The arranged forms, as that row of the table."""
    first = row[0]
    if len(row) == 1 and first.is_picture and arranged[1:]:  # In two piles, its name answers it.
        arranged = first, replace(word_form(first.label or first.name, first.place), side=1)
    return tuple(replace(form, row=first.row) for form in arranged)
