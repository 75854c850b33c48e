"""Reads a sheet's rows as cards: finds the header, and repeats each row by its count."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from deckmaker.deck import Card, repeated
from deckmaker.games.cards.template import name_key
from deckmaker.lists.options import TableOptions
from deckmaker.lists.reading import check_cells, errors_of, read_table
from deckmaker.lists.table import MOST_ROWS, Line, Table, quoted, usual_width
from deckmaker.messages import DeckmakerError, Message, listed, routine

_COUNTS = ("count", "qty", "quantity", "copies")
"""Any but the first is an ordinary column to a template that has a place for it."""
_RENAME = "To print that column instead, rename it."
_MOST_TITLES = 10
_TOTALS = {"total", "totals", "sum"}


@dataclass(frozen=True)
class Rows:
    name: str
    columns: tuple[str, ...]
    cards: tuple[Card, ...]
    places: dict[int, str]
    """Where the user finds each card, by its number."""
    notes: tuple[str, ...] = ()


def read_rows(
    path: Path, options: TableOptions, wanted: Collection[str] = (), fewest_wanted: int = 1
) -> Rows:
    """Reads a sheet. Its header is a row with `fewest_wanted` of the `wanted` keys, if any is."""
    with errors_of(path.name):
        table = read_table(path, options)
    with errors_of(path.name, table):
        check_cells(table)
        titles, header, lines = _header(table, wanted, fewest_wanted)
        used = [index for index, name in enumerate(header.cells) if name]
        by_key = {name_key(header.cells[index]): index for index in used}
        names = (name for name in _COUNTS if name == _COUNTS[0] or name not in wanted)
        counts = [by_key[name] for name in names if name in by_key][:1]
        shown = [index for index in used if index not in counts]
        if not shown:
            raise DeckmakerError("its only column counts the cards. Add one with what they show.")
        notes = list(table.notes)
        if titles:
            notes.append(f"the header is {table.cite([header])}, and what is above it is left out.")
        elif not table.names and not by_key.keys() & wanted:
            notes.append(routine(f"the header is {table.cite([header])}, so that is not a card."))
        if counts and name_key(name := header.cells[counts[0]]) != _COUNTS[0]:
            notes.append(f"{quoted(name)} is taken for the number of each card. {_RENAME}")
        if counts and _ends_in_total(table, header, lines, counts[0]):
            notes.append(f"{table.place(lines.pop())} adds up the counts, so it is left out.")
        cards: list[Card] = []
        places = {}
        for line in options.chosen_rows(lines):
            place = table.place(line)
            _check_line(line, used, place)
            cells = tuple(map(line.with_breaks, shown))
            for _ in range(_count(line, header, counts[0], place) if counts else 1):
                cards.append(Card(len(cards) + 1, cells))
                places[len(cards)] = place
            if len(cards) > MOST_ROWS:
                raise DeckmakerError(f"by {place}, it makes more than {MOST_ROWS:,} cards.")
        if not cards:
            raise DeckmakerError("every count is 0, so there is no card to print.")
    named = tuple(f"{path.name}: " + Message(note) for note in notes)
    return Rows(path.name, tuple(map(header.cell, shown)), tuple(cards), places, named)


def _header(
    table: Table, wanted: Collection[str], fewest_wanted: int
) -> tuple[list[Line], Line, list[Line]]:
    """Splits a table into what lies above the header, the header, and what lies below."""
    lines = [Line(0, table.names), *table.lines] if table.names else list(table.lines)
    found = (set(map(name_key, line.filled)).intersection(wanted) for line in lines[:_MOST_TITLES])
    matches = [len(keys) if len(keys) >= fewest_wanted else 0 for keys in found]
    start = matches.index(max(matches)) if matches and not matches[0] else 0
    if lines and not any(matches):
        widths = [len(line.filled) for line in lines[:_MOST_TITLES]]
        start = next(
            (n for n, width in enumerate(widths) if width >= min(2, usual_width(lines))), 0
        )
    titles, lines = lines[:start], lines[start:]
    if len(lines) < 2:
        raise DeckmakerError("it needs a header that names the columns, and a row for each card.")
    header, *rows = lines
    for fault in header.faults.values():
        raise DeckmakerError(fault)
    if twice := repeated(map(name_key, header.filled)):
        raise DeckmakerError(f"more than one column is called {listed(map(quoted, twice))}.")
    return titles, header, rows


def _ends_in_total(table: Table, header: Line, lines: list[Line], column: int) -> bool:
    """Whether the last row has the sum of the counts, and no words but a label such as Total."""
    words = {cell.casefold().rstrip(":") for cell in lines[-1].filled if not cell.isdecimal()}
    if len(lines) < 3 or not words <= _TOTALS:
        return False
    *counts, last = (_count(line, header, column, table.place(line)) for line in lines)
    is_bare = len(lines[-1].filled) == 1
    return last == sum(counts) and (bool(words) or is_bare)


def _check_line(line: Line, columns: list[int], place: str) -> None:
    for fault in line.faults.values():
        raise DeckmakerError(fault)
    for index, cell in enumerate(line.cells):
        if cell and index not in columns:
            raise DeckmakerError(
                f"{place} has {quoted(cell)} in column {index + 1}, which has no name in the "
                "header. Name it; or, in a csv file, put a cell with commas in quotation marks."
            )


def _count(line: Line, header: Line, column: int, place: str) -> int:
    name, cell = header.cell(column), line.cell(column)
    if match := re.fullmatch(r"(\d{1,4})(?:[.,]0{1,2})?", cell or "1"):
        return int(match[1])
    raise DeckmakerError(
        f"{place}, {name}: {quoted(cell)} is not a whole number of cards. {_RENAME}"
    )
