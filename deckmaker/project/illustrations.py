"""Finds pictures for the words of a project's table, as its record asks."""

from collections.abc import Sequence
from dataclasses import replace

from deckmaker.games.flashcards import Flashcards
from deckmaker.games.game import fingerprint
from deckmaker.games.item_game import ItemGame
from deckmaker.items.illustrating import illustrated
from deckmaker.items.item import Form, Word, built_in_icon, word_form
from deckmaker.items.options import ILLUSTRATING
from deckmaker.messages import DeckmakerError
from deckmaker.options.kinds import Choice
from deckmaker.project import Illustrations, TableRow
from deckmaker.project.tables import Table, entry

_LANGUAGES = ("language", "word_language")


def stored_illustrations(record: Table) -> Illustrations:
    """What the record says of them. No picture is looked for."""
    setting, kept = entry(record, "illustrate", str), entry(record, "illustrations", dict)
    pictures = entry(kept, "pictures", dict)
    for row in pictures:
        if (picture := entry(pictures, row, str)) and not built_in_icon(picture):
            raise DeckmakerError(f"{picture[:40]!r} is no built-in picture.")
    setting = setting and Choice("none", *ILLUSTRATING).read(setting)
    return Illustrations(setting, made_from=entry(kept, "made_from", str), pictures=pictures)


def illustrations_record(found: Illustrations) -> Table:
    return {"made_from": found.made_from, "pictures": found.pictures} if found.pictures else {}


def illustrated_table(
    items: tuple[TableRow, ...], kind: type[ItemGame], options: Table, stored: Illustrations
) -> tuple[tuple[TableRow, ...], Table, Illustrations]:
    """The items and the game's options, once the words in use have their pictures."""
    stated, mode = stored.setting, stored.setting or "auto"
    as_it_is = items, options, Illustrations(stated)
    rows = [row.forms for row in items if not row.is_left_out]
    has_words = any(isinstance(row[0].content, Word) for row in rows)
    # As on the command line, lone words on flash cards may get pictures unasked.
    is_trial = not stated and kind is Flashcards and not options.get("one_sided")
    is_trial = is_trial and all(len(row) == 1 or row[1].label == row[0].name for row in rows)
    if mode == "none" or not (has_words and (stated or is_trial)):
        return as_it_is
    languages = {name: options[name] for name in _LANGUAGES if name in options}
    keys = [(form.row, form.key) for row in rows for form in row]
    made_from = fingerprint(kind.matches_items, languages, keys)
    # A deck keeps the pictures that it was printed with, whatever the dictionary comes to say.
    settled = dict(stored.pictures) if stored.made_from == made_from else {}
    settled |= {row.forms[0].row: "" for row in items if row.wants_no_picture}
    result = illustrated(rows, kind(words="table", illustrate=mode, **languages), settled=settled)
    if is_trial and not Flashcards.keeps_pictures([row[0].is_picture for row in result.rows]):
        return as_it_is
    in_use = iter(result.rows)
    items = tuple(row if row.is_left_out else _in_place_of(row, next(in_use)) for row in items)
    found = Illustrations(mode, mode, made_from, result.pictures, result.notes, result.warnings)
    return items, options | ({"one_sided": True} if is_trial else {}), found


def _in_place_of(row: TableRow, arranged: Sequence[Form]) -> TableRow:
    """The arranged forms, as that row of the table."""
    first = row.forms[0]
    # In two piles, a picture's name answers it.
    if len(row.forms) == 1 and first.is_picture and arranged[1:]:
        arranged = first, replace(word_form(first.label or first.name, first.place), side=1)
    forms = tuple(replace(form, row=first.row) for form in arranged)
    return row._replace(forms=forms, typed=() if forms == row.forms else row.forms)
