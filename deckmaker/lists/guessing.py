"""Tells whether a list is of words, pairs or forms, and refuses a table that leaves it in doubt."""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from statistics import median

from deckmaker.lists.columns import column_titles, listed_columns
from deckmaker.lists.headers_and_bullets import without_headings
from deckmaker.lists.options import Columns, ListOptions
from deckmaker.lists.reading import likely_width, list_table, read_list
from deckmaker.lists.table import Table, usual_width
from deckmaker.messages import DeckmakerError, listed, mention

_ABOUT_THE_ROW = re.compile(
    r"#|n[or°º]\.?|(\w+[ _])?id|index|(note|comment|remark|example|tag|hint|source)s?|category"
    r"|level|topic|unit|lesson|chapter|week|page|pos|part of speech|gender"
    r"|notas|notizen|remarques?",
    re.IGNORECASE,
)
"""Titles of columns that are seldom meant for the cards."""
_SERIAL = re.compile(r"([A-Za-z]*[-_]?)([0-9]{1,9})")
_FEWEST_ROWS = 3
_WORDS_IN_A_SENTENCE = 5


class AmbiguousTableError(DeckmakerError):
    """`columns` is the likeliest choice, as it is typed, and `numbers` are theirs."""

    def __init__(self, message: str, columns: str, numbers: Sequence[int]) -> None:
        super().__init__(message, option="columns")
        self.columns, self.numbers = columns, numbers


def plain_width(path: Path, options: ListOptions) -> int:
    """As `likely_width`, for a user who sees no preview in which to correct the guess."""
    if count := len(options.chosen_columns):
        return count if count <= 2 else 0
    width = likely_width(path, options)
    try:
        table = list_table(path, width, options)
    except DeckmakerError:
        return width  # Reading the list will name the fault.
    _refuse_spare_columns(path.name, table, options)
    if width:
        return width
    # A pair that has lost a half is a slip to report, and does not make the others forms.
    sizes = [len(row.cells) for row in read_list(path, 0, options).rows]
    return 0 if median(sizes) > 2 else 2 if median(sizes) > 1 else 1


def _refuse_spare_columns(name: str, table: Table, options: ListOptions) -> None:
    body = without_headings(table, options.header)
    titles = column_titles(body)
    if len(titles) < 2 or len(body.lines) < _FEWEST_ROWS:
        return
    by_title = [n for n, title in titles.items() if _ABOUT_THE_ROW.fullmatch(title)]
    by_title *= options.header != "no"
    cells = {n: [cell for line in body.lines if (cell := line.cell(n - 1))] for n in titles}
    spare = {*by_title, *(n for n in [min(titles)] if _counts_up(cells[n]))}
    if len(titles) > 2:
        spare |= {n for n in titles if _is_annotation(cells[n], len(body.lines))}
    if not spare or (usual_width(body.lines) == 1 and len(titles) > 2 and not by_title):
        return
    kept = [n for n in titles if n not in spare] or [*titles][:1]
    # Choosing by name leaves out a header that was not recognised.
    names = [titles[n] for n in kept]
    are_named = (body.names or by_title) and all(names) and len({*names}) == len(names)
    columns = Columns().show(names if are_named else list(map(str, kept)))
    raise AmbiguousTableError(
        f"{name}: column {listed(sorted(spare), 'or')} may not be meant for the cards. "
        f"Its columns are {listed_columns(body)}. To print them all, give the list with "
        + mention("pairs" if len(titles) == 2 else "forms")
        + ". To choose, add "
        + mention("columns", columns)
        + ".",
        columns,
        kept,
    )


def _counts_up(cells: Sequence[str]) -> bool:
    """Whether they run 1, 2, 3 or W07, W08, W09, below what may be a header."""
    serials = [_SERIAL.fullmatch(cell) for cell in cells]
    serials = serials if serials[0] else serials[1:]
    return len(serials) >= _FEWEST_ROWS and all(
        a and b and a[1] == b[1] and int(a[2]) + 1 == int(b[2]) for a, b in pairwise(serials)
    )


def _is_annotation(cells: Sequence[str], rows: int) -> bool:
    """Whether the column is mostly empty, repeats a few categories, or holds sentences."""
    words = median(sum(word.isalpha() for word in re.findall(r"\w\w+", cell)) for cell in cells)
    return 2 * len(set(cells)) <= rows or words >= _WORDS_IN_A_SENTENCE
