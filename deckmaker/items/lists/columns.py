"""Chooses a table's columns by name or number."""

from collections.abc import Sequence
from dataclasses import replace

from deckmaker.errors import DeckmakerError, listed
from deckmaker.items.lists.headers import MOST_HEADINGS
from deckmaker.items.lists.table import Line, Table, quoted, usual_width


def column_titles(table: Table) -> dict[int, str]:
    """The columns in use, counted from 1, each with its name or else its first cell."""
    if not table.lines:
        return {}
    width = usual_width(table.lines)
    top = next(line for line in table.lines if len(line.filled) >= width)
    names = Line(0, table.names or ())
    return {index + 1: names.cell(index) or top.cell(index) for index in table.used_columns()}


def list_columns(table: Table) -> str:
    return listed(f"{number} ({quoted(title)})" for number, title in column_titles(table).items())


def with_columns(table: Table, wanted: Sequence[str]) -> Table:
    """Those columns alone, in that order. A row that names them is the header, and goes."""
    used = table.used_columns()
    numbers = {str(index + 1): index for index in used}
    keys = [name.casefold() for name in wanted]
    # The first candidate is the names that the file states, if any, which cost no row.
    for count, top in enumerate([Line(0, table.names or ()), *table.lines[: MOST_HEADINGS + 1]]):
        titles = [cell.casefold() for cell in top.cells]
        known = {title: index for index, title in enumerate(titles)} | numbers
        if not all(key in known for key in keys):
            continue
        if twice := [key for key in keys if key not in numbers and titles.count(key) > 1]:
            raise _refusal(table, f"two columns are called {quoted(twice[0])}")
        indices = [known[key] for key in keys]
        if len(set(indices)) < len(indices):
            raise _refusal(table, "the same column was chosen twice")
        below = replace(table, lines=table.lines[count:], names=top.cells if count else table.names)
        return below.narrowed(indices)
    titles = [*numbers, *(title.casefold() for title in column_titles(table).values())]
    missing = (quoted(name) for name in wanted if name.casefold() not in titles)
    raise _refusal(table, f"it has no column {listed(missing, 'or')}")


def _refusal(table: Table, reason: str) -> DeckmakerError:
    return DeckmakerError(f"{reason}. Its columns are {list_columns(table)}.", option="columns")
