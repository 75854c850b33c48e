"""Reads a sheet's rows as cards: finds the header, and repeats each row by its count."""

import re
from collections.abc import Callable, Collection, Iterator, Set
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import starmap
from pathlib import Path

from deckmaker.cards.markup import without_markup
from deckmaker.deck import Card, repeated
from deckmaker.games.cards import Cards
from deckmaker.games.cards.column_names import meaning
from deckmaker.games.cards.template import name_key
from deckmaker.lists.options import TableOptions
from deckmaker.lists.reading import (
    SPREADSHEET_ERROR,
    check_cells,
    errors_of,
    list_bytes,
    read_table,
)
from deckmaker.lists.table import MOST_ROWS, Line, Table, quoted, usual_width
from deckmaker.messages import DeckmakerError, Message, listed, routine

_FIRST_COUNTS = ("count", "qty", "quantity", "copies")
"""In edition 1, any but the first is an ordinary column to a template that has a place for it."""
_RENAME = "To print that column instead, rename it."
_MOST_TITLES = 10
_UNITS_LABELS = {"", "unit", "units"}
_UNIT, _FIGURE = re.compile(r"\D{1,20}"), re.compile(r"[-−+\d.,\s]*")
_TOTALS = {"total", "totals", "sum"}

Fault = tuple[int, str, str]
"""A card's number, a column's name, and what is wrong there."""


@dataclass(frozen=True)
class Rows:
    name: str
    columns: tuple[str, ...]
    cards: tuple[Card, ...]
    places: dict[int, str]
    """Where the user finds each card, by its number."""
    notes: tuple[str, ...] = ()
    faults: tuple[Fault, ...] = ()
    """They wait, so as to be reported with those that only drawing finds."""
    counted_by: str | None = None
    """The column that gave the number of each card."""

    def edited(self, edit: Callable[[int, str], str]) -> "Rows":
        """The rows with each cell changed by `edit`, which is given its column and the cell."""
        cards = (replace(c, symbols=tuple(starmap(edit, enumerate(c.symbols)))) for c in self.cards)
        return replace(self, cards=tuple(cards))

    def as_read(self) -> "Rows":
        """The rows without markup, which has no say in what a column is for."""
        return self.edited(lambda _, cell: without_markup(cell))

    def without(self, columns: Collection[int | None]) -> "Rows":
        """The rows with the cells of those columns empty."""
        return self.edited(lambda column, cell: "" if column in columns else cell)

    def with_faults(self, faults: Collection[Fault]) -> "Rows":
        """The rows with these faults too, and with the cells that have them empty."""
        bad = {(number, column) for number, column, _ in faults}
        cards = []
        for card in self.cards:
            named = zip(self.columns, card.symbols, strict=True)
            cells = tuple("" if (card.number, name) in bad else cell for name, cell in named)
            cards.append(replace(card, symbols=cells))
        return replace(self, cards=tuple(cards), faults=(*self.faults, *faults))


def read_rows(path: Path, game: Cards, wanted: Collection[str], *, is_any: bool = False) -> Rows:
    """Reads a sheet. Its header is a row with the `wanted` keys, if any is.

    For a built-in design, which takes any sheet, it needs two of them, since a card may well say
    "Art". Columns such as id and notes are then left out.
    """
    with errors_of(path.name):
        content = list_bytes(path)
    options = TableOptions(encoding=game.encoding, sheet=game.sheet, rows=game.rows)
    return _read(path, content, options, game.edition, frozenset(wanted), is_any)


@lru_cache(maxsize=4)  # Several steps of a build ask, and so does each preview.
def _read(
    path: Path, _content: bytes, options: TableOptions, edition: int, wanted: Set[str], is_any: bool
) -> Rows:
    with errors_of(path.name):
        table = read_table(path, options)
    with errors_of(path.name, table):
        check_cells(table.edited(lambda cell: SPREADSHEET_ERROR.sub("", cell)))
        titles, header, lines = _header(table, wanted, 2 if is_any else 1)
        lines = list(_unmerged(lines)) if edition > 1 else lines
        notes = list(table.notes)
        if is_any and edition > 1 and _starts_with_units(lines):
            notes.append(f"{table.place(lines[0])} gives units, so it is not a card.")
            header = _with_units(header, lines.pop(0))
        used = [index for index, name in enumerate(header.cells) if name]
        by_key = {name_key(header.cells[index]): index for index in used}
        counts = _count_columns(by_key, lines, wanted, edition)[:1]
        placed = {by_key[key] for key in by_key if key in wanted and edition > 1}
        shown = [index for index in used if index not in counts or index in placed]
        if not shown:
            raise DeckmakerError("its only column counts the cards. Add one with what they show.")
        if titles:
            notes.append(f"the header is {table.cite([header])}, and what is above it is left out.")
        elif not table.names and not by_key.keys() & wanted:
            note = f"the header is {table.cite([header])}, so that is not a card."
            is_in_doubt = is_any and edition > 1 and not any(map(meaning, header.filled))
            if is_in_doubt and any(cell.isdecimal() for cell in header.filled):
                raise DeckmakerError(
                    f"{table.cite([header])} looks like a card. Add a header that names the "
                    "columns, in words."
                )
            notes.append(note if is_in_doubt else routine(note))
        for index in counts:
            way = "" if index in shown else f" {_RENAME}"
            note = f"{quoted(header.cell(index))} is taken for the number of each card.{way}"
            # Count is no guess: it is the name that starters and saved projects use.
            notes.append(routine(note) if index == by_key.get("count") else note)
        private = [index for index in shown if meaning(header.cell(index)) == "private"]
        if is_any and edition > 1 and 0 < len(private) < len(shown):
            shown = [index for index in shown if index not in private]
            names = listed((quoted(header.cell(index)) for index in private), "or")
            notes.append(f"no card or project holds {names}. To print such a column, rename it.")
        if counts and _ends_in_total(lines, counts[0], edition):
            notes.append(f"{table.place(lines.pop())} adds up the counts, so it is left out.")
        cards: list[Card] = []
        places, faults = {}, list[Fault]()
        for line in options.chosen_rows(lines):
            place, cells = table.place(line), tuple(map(line.with_breaks, shown))
            wrong = list(_faults(line, header, shown, counts))
            copies = _count(line, counts[0]) if counts else 1
            for _ in range(1 if copies is None else copies):
                cards.append(Card(len(cards) + 1, cells))
                places[len(cards)] = place
                faults += ((len(cards), *fault) for fault in wrong)
            if len(cards) > MOST_ROWS:
                raise DeckmakerError(f"by {place}, it makes more than {MOST_ROWS:,} cards.")
        if not cards:
            raise DeckmakerError("every count is 0, so there is no card to print.")
    named = tuple(f"{path.name}: " + Message(note) for note in notes)
    rows = Rows(path.name, tuple(map(header.cell, shown)), tuple(cards), places, named)
    return replace(rows, counted_by=next(map(header.cell, counts), None)).with_faults(faults)


def _unmerged(lines: list[Line]) -> Iterator[Line]:
    """Repeats a merged cell in each row that it covers."""
    sources: dict[int, Line] = {}
    for line in lines:
        sources = {n: above for n, above in sources.items() if above.merged_to[n] >= line.number}
        width = max([len(line.cells), *(n + 1 for n in sources)])
        owners = [(sources.get(n, line), n) for n in range(width)]
        cells = tuple(owner.cell(n) for owner, n in owners)
        yield replace(line, cells=cells, typed=tuple(owner.with_breaks(n) for owner, n in owners))
        sources |= dict.fromkeys(line.merged_to, line)


def _count_columns(
    by_key: dict[str, int], lines: list[Line], wanted: Collection[str], edition: int
) -> list[int]:
    """The columns that may count the cards, with the likeliest first."""
    if edition == 1:
        keys = [key for key in _FIRST_COUNTS if key == "count" or key not in wanted]
        return [by_key[key] for key in keys if key in by_key]
    return [
        by_key[key]
        for key in sorted(by_key, key=lambda key: key != "count")
        if meaning(key) == "count"
        # A template's Quantity may be "2 cups".
        and (key not in wanted or all(_count(line, by_key[key]) is not None for line in lines))
    ]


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
    check_cells(replace(table, lines=(header,)))
    if twice := repeated(map(name_key, header.filled)):
        raise DeckmakerError(f"more than one column is called {listed(map(quoted, twice))}.")
    return titles, header, rows


def _starts_with_units(lines: list[Line]) -> bool:
    """Whether the first row alone has no name, and has only words, over columns of numbers."""
    first, *rest = lines
    units = [n for n, cell in enumerate(first.cells) if n and cell]
    return (
        len(rest) > 1
        and first.cell(0).casefold() in _UNITS_LABELS
        and all(line.cell(0) for line in rest)
        and all(_UNIT.fullmatch(first.cell(n)) for n in units)
        and all(_FIGURE.fullmatch(line.cell(n)) for n in units for line in rest)
        and any(line.cell(n) for n in units for line in rest)
    )


def _with_units(header: Line, units: Line) -> Line:
    """Weight over kg becomes Weight (kg). A column such as Count keeps the name it is known by."""
    cells = list(header.cells)
    for n, name in enumerate(cells[1:], 1):
        if name and not meaning(name) and (unit := units.cell(n).strip("()[]")):
            cells[n] = f"{name} ({unit})"
    return replace(header, cells=tuple(cells))


def _ends_in_total(lines: list[Line], column: int, edition: int) -> bool:
    """Whether the last row has the sum of the counts, and no words but a label such as Total."""
    figure = r"\d+" if edition == 1 else r"[\W\d]+"
    words = {c.casefold().rstrip(":") for c in lines[-1].filled if not re.fullmatch(figure, c)}
    if len(lines) < 3 or not words <= _TOTALS:
        return False
    *counts, last = (_count(line, column) or 0 for line in lines)
    is_bare = len(lines[-1].filled) == 1
    return last == sum(counts) and (bool(words) or is_bare)


def _faults(
    line: Line, header: Line, shown: list[int], counts: list[int]
) -> Iterator[tuple[str, str]]:
    for index, cell in enumerate(line.cells):
        if cell and not header.cell(index):
            yield (
                f"column {index + 1}",
                f"{quoted(cell)} has no name in the header. Name it; or, in a csv file, put a "
                "cell with commas in quotation marks.",
            )
        elif index not in (*shown, *counts):
            continue
        elif index in line.faults:
            yield header.cell(index), line.faults[index]
        elif SPREADSHEET_ERROR.match(cell):
            yield (
                header.cell(index),
                f"a spreadsheet left an error, {cell}. Correct it.",
            )
        elif index in counts and _count(line, index) is None:
            yield header.cell(index), f"{quoted(cell)} is not a whole number of cards. {_RENAME}"


def _count(line: Line, column: int) -> int | None:
    match = re.fullmatch(r"(\d{1,4})(?:[.,]0{1,2})?", line.cell(column) or "1")
    return int(match[1]) if match and column not in line.faults else None
