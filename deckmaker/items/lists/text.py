"""Splits txt, csv and tsv files into cells."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence

from deckmaker.errors import DeckmakerError, mention
from deckmaker.items.lists.table import MOST_ROWS, Line, Table, gather, quoted, tidy

# In order of preference, so that "1/2;0,5" splits at the semicolon and "7 - 3 = 4" at the "=".
_CSV_SEPARATORS = ("\t", ";", ",", "|")
_TXT_SEPARATORS = ("\t", ";", "|", "→", "->", "=>", "=", " — ", " – ", " - ", ": ", ",")
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')
# Code fences and a table's rule come along with a list copied from a chat or web page.
_MARKDOWN = re.compile(r"```\w* *|\|(?: *:?-+:? *\|)+ *")


def read_text(text: str, suffix: str, columns: int) -> Table:
    """The table in the text of a file with that suffix."""
    # Ctrl-Z ends the files of some old programs.
    lines = re.split("\r\n|[\r\n\u2028\u2029]", text.lstrip("\ufeff").removesuffix("\x1a"))
    lines = ["" if _MARKDOWN.fullmatch(line) else line for line in lines]
    if stated := re.fullmatch(r'"?sep=([^"])"?[\s,;]*', lines[0], re.IGNORECASE):
        return Table(gather(_delimited(["", *lines[1:]], stated[1])), "line")
    sample = [_QUOTED.sub("_", line) for line in lines if line.strip()][:MOST_ROWS]
    if suffix == ".txt":
        return _typed(lines, sample, columns)
    commas_are_text = suffix == ".tsv" and columns == 1
    separator = "\t" if commas_are_text else _separator(sample, _CSV_SEPARATORS)
    notes = () if separator else _unquoted_commas(sample)
    return Table(gather(_delimited(lines, separator or "\t")), "line", notes)


def _separator(sample: Sequence[str], candidates: Iterable[str]) -> str | None:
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
            yield Line(number, tuple(map(tidy, cells)))
            number = reader.line_num + 1
    except csv.Error:
        raise DeckmakerError(
            f"line {number} ({quoted(tidy(lines[number - 1]))}) has a quotation mark that does not "
            "enclose a whole cell, or is far too long. Correct it, or save the list as .txt."
        ) from None


def _typed(lines: Sequence[str], sample: Sequence[str], columns: int) -> Table:
    """A txt file, where punctuation is part of the phrase unless a separator is needed."""
    found = _separator(sample, _TXT_SEPARATORS)
    one_long_line = len(sample) == 1 and sample[0].count(found or "\t") >= 3
    separator = found if found and (columns > 1 or one_long_line) else "\t"
    all_quoted = all(set(line.replace(separator, "").strip()) == {"_"} for line in sample)
    rows = gather(
        Line(number, tuple(_unwrapped(cell, all_quoted) for cell in line.split(separator)))
        for number, line in enumerate(lines, 1)
        if line
    )
    if not rows or found in (None, "\t") or one_long_line:
        return Table(rows, "line")
    example = quoted(*rows[-1].filled)
    if columns == 1:
        note = (
            f"each line is one item, such as {example}. If they are pairs, use {mention('pairs')}."
        )
    else:
        note = f'lines were split at "{found}", as in {example}. To split elsewhere, use tabs.'
    return Table(rows, "line", (note,))


def _unwrapped(cell: str, all_quoted: bool) -> str:
    """Excel's text export wraps a cell in quotation marks if it holds one, or a comma."""
    cell = tidy(cell)
    if _QUOTED.fullmatch(cell) and (all_quoted or re.search('[,;"]', cell[1:-1])):
        return tidy(cell[1:-1].replace('""', '"'))
    return cell
