"""Chooses a table's columns, and fits it to a list of items, of pairs or of forms."""

import re
from collections.abc import Sequence
from dataclasses import replace

from deckmaker.lists.headers_and_bullets import MOST_HEADINGS, without_markers
from deckmaker.lists.options import ListOptions
from deckmaker.lists.sums import with_answers
from deckmaker.lists.table import MOST_COLUMNS, Line, Table, quoted, usual_width
from deckmaker.messages import DeckmakerError, advice, counted, listed, mention, routine

_SEPARATOR = re.compile(r"[;|=→]|,(?!\d)| [-–—] ")
_IN_QUOTES = re.compile('[“„«‘"]([^“”„«»"]+)[”“»’"]')


def column_titles(table: Table) -> dict[int, str]:
    """The columns in use, counted from 1, each with its name or else its first cell."""
    if not table.lines:
        return {}
    width = usual_width(table.lines)
    top = next(line for line in table.lines if len(line.filled) >= width)
    names = Line(0, table.names or ())
    return {index + 1: names.cell(index) or top.cell(index) for index in table.used_columns()}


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


def fit_to_width(table: Table, width: int, options: ListOptions) -> Table:
    """The table with exactly that many cells on each line, or with 0 any number, all filled."""
    if width and len(options.chosen_columns) not in (0, width):
        raise DeckmakerError(
            f"{counted(len(options.chosen_columns), 'column')} chosen, but "
            + ("a word list has one." if width == 1 else "a pair list has two."),
            option="columns",
        )
    if not table.lines:
        raise DeckmakerError("it has no items. Put one on each row.")
    for line in table.lines:
        for fault in line.faults.values():
            raise DeckmakerError(fault)
    as_typed = options.header == "no"
    # Among forms, a column of bare numbers is one of them: 1, one, eins.
    numbers = sum(line.filled[0].isalnum() for line in table.lines)
    has_numbers = not width and 2 * numbers > len(table.lines)
    bare = without_markers(table, MOST_COLUMNS if has_numbers else width or 1, as_typed)
    if width == 1:
        bare = _as_items(bare, table)
    elif width == 2:
        bare = with_answers(bare)
        _check_pairs(bare, table, options)
    else:
        bare = _noting_unsplit(bare)
    lines = (replace(line, cells=_cells(line, bare, width)) for line in bare.lines)
    bare = replace(bare, lines=tuple(lines))
    if as_typed or not all(_IN_QUOTES.fullmatch(c) for line in bare.lines for c in line.cells):
        return bare
    return bare.edited(lambda cell: cell[1:-1]).noting(
        routine("quotation marks around items were left out.")
    )


def _cells(line: Line, table: Table, width: int) -> tuple[str, ...]:
    """Those that are filled, and a blank in the place of a pair's missing half."""
    if len(line.filled) >= width:
        return line.filled
    return (*line.filled, "") if line.cell(table.used_columns()[0]) else ("", *line.filled)


def listed_columns(table: Table) -> str:
    return listed(f"{number} ({quoted(title)})" for number, title in column_titles(table).items())


def _refusal(table: Table, reason: str) -> DeckmakerError:
    return DeckmakerError(f"{reason}. Its columns are {listed_columns(table)}.", option="columns")


def _as_items(table: Table, source: Table) -> Table:
    wide = [line for line in table.lines if len(line.filled) > 1]
    if len(table.lines) == 1 and len(table.lines[0].filled) > 2:
        note = f"everything is on one {table.unit}, read as {len(wide[0].filled)} items."
        table = table.noting(note)
    elif wide:
        commas = " If a comma is part of an item, save the list as .txt."
        raise DeckmakerError(
            f"there is more than one column on {table.cite(wide[:1])}. "
            + advice("Use --pairs for two that go together, or choose one of ")
            + listed_columns(source)
            + advice(" with --columns.")
            + (commas if table.unit == "line" else "")
        )
    lines = (replace(line, cells=(cell,)) for line in table.lines for cell in line.filled)
    return replace(table, lines=tuple(lines))


def _check_pairs(table: Table, source: Table, options: ListOptions) -> None:
    short = [line for line in table.lines if len(line.filled) < 2]
    wide = [line for line in table.lines if len(line.filled) > 2]
    typed = table.unit == "line"
    if len(short) == len(table.lines) or _has_bullet_column(table):
        raise DeckmakerError(
            advice("it has one column, and pairs need two. Use --words for single items, ")
            + "or put each "
            + ('answer after a tab, ";" or "=".' if typed else "answer in the next column.")
        )
    if wide:
        example = ",".join(str(index + 1) for index in source.used_columns()[:2])
        raise DeckmakerError(
            f"there are more than two columns on {table.cite(wide[:2])}. Choose two of "
            f"{listed_columns(source)} by name or number, as in "
            + mention("columns", example)
            + (", or separate the halves of every pair with a tab." if typed else ".")
            + advice(" If each row shows one thing in several ways, use --forms.")
        )
    if short and not (options.keeps_half_pairs and 2 * len(short) < len(table.lines)):
        may_be_title = short[0] is table.lines[0] and options.header == "auto"
        raise DeckmakerError(
            f"half of the pair is missing on {table.cite(short)}. Complete or delete it."
            + (advice(" If it is a title, give --header=yes.") if may_be_title else "")
        )


def _noting_unsplit(table: Table) -> Table:
    """Notes the rows of forms that were left in one piece, though they hold a separator."""
    unsplit = [x for x in table.lines if len(x.filled) == 1 and _SEPARATOR.search(x.text)]
    if not unsplit:
        return table
    return table.noting(
        f"there is a single form on {table.cite(unsplit)}. If you meant several, "
        "separate the forms of every row with tabs, or give each a cell."
    )


def _has_bullet_column(table: Table) -> bool:
    firsts = {line.filled[0] for line in table.lines}
    return len(table.lines) > 2 and len(firsts) == 1 and not firsts.pop().isalnum()
