"""Splits csv and tsv files into cells."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence

from deckmaker.errors import DeckmakerError
from deckmaker.items.lists.table import MOST_ROWS, Line, Table, gather, quoted, tidy

QUOTED = re.compile(r'"(?:[^"]|"")*+"')
_QUOTED_CELL = re.compile(rf"(?<![^\n\t;,|]){QUOTED.pattern}(?![^\n\t;,|])")
"""It may run over several lines, which then say nothing of the separator."""
_SEPARATORS = ("\t", ";", ",", "|")


def read_delimited(lines: Sequence[str], separator: str | None) -> Table:
    """The table in those lines. Without a separator, the one that most lines have is used."""
    rows = _QUOTED_CELL.sub("_", "\n".join(lines)).split("\n")
    sample = [QUOTED.sub("_", row) for row in rows if row.strip()][:MOST_ROWS]
    separator = separator or usual_separator(sample, _SEPARATORS)
    notes = () if separator else _unquoted_commas(sample)
    return Table(gather(_delimited(lines, separator or "\t")), "line", notes)


def usual_separator(sample: Sequence[str], candidates: Iterable[str]) -> str | None:
    """The first candidate that is on more than half of the lines."""
    common = (c for c in candidates if 2 * sum(c in line for line in sample) > len(sample))
    return next(common, None)


def _unquoted_commas(sample: Sequence[str]) -> tuple[str, ...]:
    found = [quoted(tidy(line)) for line in sample if "," in line or ";" in line]
    note = "it has one column, so {} was read as one item. If it is more, give each its own line."
    return tuple(map(note.format, found[:1]))


def _delimited(lines: Sequence[str], separator: str) -> Iterator[Line]:
    reader = csv.reader(
        (line.rstrip(" ") + "\n" for line in lines),
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
    )
    number = 1
    try:
        for cells in reader:
            yield Line(number, tuple(map(tidy, cells)), typed=tuple(cells))
            number = reader.line_num + 1
    except csv.Error:
        raise DeckmakerError(
            f"line {number} ({quoted(tidy(lines[number - 1]))}) has a quotation mark that does not "
            "enclose a whole cell, or is far too long. Correct it, or save the list as .txt."
        ) from None
