"""Reads values from the tables of a project's record, which may come from anyone."""

from collections.abc import Callable, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from deckmaker.messages import DeckmakerError, listed
from deckmaker.pictures.finding import PictureFile
from deckmaker.typeset.kept_fonts import KeptFont

T = TypeVar("T")
Table = dict[str, Any]
FindFile = Callable[[object], PictureFile]
"""Gives the file that a record names, and refuses any name that leads out of the project."""
KeepFile = Callable[[Path | PictureFile | KeptFont | bytes], str]
"""Puts a file, or a mask's PNG, among a project's own, and gives the name for its record."""

_WANTED = {
    str: "text in quotes",
    bool: "true or false",
    list: "a list in [square brackets]",
    dict: "a table",
}


def entry(table: Table, key: str, kind: type[T]) -> T:
    """The value, or an empty one of that kind if it is left out."""
    if not isinstance(value := table.get(key, kind()), kind):
        raise DeckmakerError(f"{key} must be {_WANTED[kind]}.")
    return value


def refuse_unknown(table: object, known: Sequence[str]) -> None:
    if not isinstance(table, dict):
        raise DeckmakerError(f"it must be a table, with {listed(known, 'or')}.")
    for key in (key for key in table if key not in known):
        near = get_close_matches(key[:40], known, 1)
        way_on = f"Did you mean {near[0]}?" if near else "Remove it, or upgrade deckmaker."
        raise DeckmakerError(f"{key[:40]!r} is not known. {way_on}")


def without_blanks(table: Table) -> Table:
    """A record leaves out what is empty or false."""
    return {key: value for key, value in table.items() if value}
