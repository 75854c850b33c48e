"""Removes the numbers or bullets in front of a list's items."""

import re
from collections.abc import Sequence
from dataclasses import replace

from deckmaker.errors import mention
from deckmaker.items.lists.table import Line, Table, quoted

# "1. cat", "1)cat" and "• cat", but not "1.5" or "-ing".
_MARK = re.compile(r"\(?(\d{1,4})[.)](?: |(?=[^\W\d]))|[-*–] (?!\d)|[•·◦▪] ?(?=.)")
_MARK_ALONE = re.compile(r"(\d{1,4})[.)]?|[-*–•·◦▪]")


def is_numbered(lines: Sequence[Line]) -> bool:
    """Whether every line starts with a bullet, or with the next number."""
    return _in_sequence([_MARK.match(line.filled[0]) for line in lines])


def without_numbering(table: Table, columns: int, as_typed: bool) -> Table:
    """The table without a spare column of marks or, unless `as_typed`, the marks in its items."""
    lines, first = table.lines, table.lines[0]
    if len(first.cells) > columns and _has_column_of_marks(table):
        bare = [replace(line, cells=line.cells[1:]) for line in lines]
        override = ""
    elif not as_typed and all(line.cells[0] for line in lines) and is_numbered(lines):
        bare = [replace(x, cells=(_MARK.sub("", x.cells[0], 1), *x.cells[1:])) for x in lines]
        override = f" To keep every item exactly as typed, give {mention('header', 'no')}."
    else:
        return table if as_typed else _with_note_on_kept_marks(table)
    change = f"{quoted(*first.filled)} became {quoted(*bare[0].filled)}"
    note = f"the numbers or bullets in front of the items were left out: {change}.{override}"
    return replace(table, lines=tuple(x for x in bare if x.filled), notes=(*table.notes, note))


def _has_column_of_marks(table: Table) -> bool:
    # In a text file, "1,5" above "2,25" may as well be two decimals.
    if table.unit == "line" and all("".join(line.cells).isdigit() for line in table.lines):
        return False
    return _in_sequence([_MARK_ALONE.fullmatch(line.cells[0]) for line in table.lines])


def _with_note_on_kept_marks(table: Table) -> Table:
    marked = [line for line in table.lines if _MARK.match(line.filled[0])]
    if len(marked) < max(3, len(table.lines) / 2):
        return table
    note = (
        f"numbers or bullets, as on {table.cite(marked[:1])}, will be printed, because some are "
        "missing or out of order. To leave them out, mark every item in turn, or none."
    )
    return replace(table, notes=(*table.notes, note))


def _in_sequence(marks: Sequence[re.Match[str] | None]) -> bool:
    found = [mark for mark in marks if mark]
    if len(found) < max(len(marks), 3):
        return False
    numbers = [int(mark[1]) for mark in found if mark[1]]
    return not numbers or numbers == list(range(numbers[0], numbers[0] + len(found)))
