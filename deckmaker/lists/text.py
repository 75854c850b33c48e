"""Splits a text file into cells: csv, tsv, Anki's exports, or a typed list."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from deckmaker.lists.anki import plain_fields
from deckmaker.lists.table import MOST_ROWS, TOO_MANY_ROWS, Line, Table, gather, quoted, tidy
from deckmaker.lists.typed import QUOTED, read_one_line_pairs, read_typed, usual_separator
from deckmaker.messages import DeckmakerError

_ANKI_SETTING = re.compile(
    r"#(separator|html|tags|columns|notetype|deck|if matches|(?:notetype|deck|tags|guid) column)"
    r":(.*)",
    re.IGNORECASE,
)
_ANKI_SEPARATORS = {
    "tab": "\t",
    "comma": ",",
    "semicolon": ";",
    "space": " ",
    "pipe": "|",
    "colon": ":",
}

# Code fences and a table's rule come along with a list copied from a chat or web page.
_MARKDOWN = re.compile(r"```\w* *|\|(?: *:?-+:? *\|)+ *")
_FIXED_SPACES = re.compile("[\u00a0\u2002-\u200a\u202f]")

_QUOTED_CELL = re.compile(rf"(?<![^\n\t;,|]){QUOTED.pattern}(?![^\n\t;,|])")
"""It may run over several lines, which then say nothing of the separator."""
_CSV_SEPARATORS = ("\t", ";", ",", "|")


def read_text(text: str, suffix: str, width: int) -> Table:
    """The table in a file with that suffix. `width` is as for `read_table`."""
    # Ctrl-Z ends the files of some old programs.
    text = _FIXED_SPACES.sub(" ", text.lstrip("\ufeff").removesuffix("\x1a"))
    lines = re.split("\r\n|[\r\n\u2028\u2029]", text)
    lines = ["" if _MARKDOWN.fullmatch(line) else line for line in lines]
    if stated := re.fullmatch(r'"?sep=([^"])"?[\s,;]*', lines[0], re.IGNORECASE):
        return _read_delimited(["", *lines[1:]], stated[1])
    if table := _read_anki(lines):
        return table
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    is_one_line = len(filled) == 1 and "\v" not in text
    if width != 1 and is_one_line and (table := read_one_line_pairs(*filled[0])):
        return table
    if suffix != ".txt":
        return _read_delimited(lines, "\t" if suffix == ".tsv" and width == 1 else None)
    if len(filled) + text.count("\v") > 2 * MOST_ROWS:
        raise DeckmakerError(TOO_MANY_ROWS)
    return read_typed(lines, width)


def _read_delimited(lines: Sequence[str], separator: str | None) -> Table:
    """The table in those lines. Without a separator, the one that most lines have is used."""
    rows = _QUOTED_CELL.sub("_", "\n".join(lines)).split("\n")
    sample = [QUOTED.sub("_", row) for row in rows if row.strip()][:MOST_ROWS]
    separator = separator or usual_separator(sample, _CSV_SEPARATORS)
    notes = () if separator else _unquoted_commas(sample)
    return Table(gather(_csv_lines(lines, separator or "\t")), "line", notes)


def _csv_lines(lines: Sequence[str], separator: str) -> Iterator[Line]:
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


def _unquoted_commas(sample: Sequence[str]) -> tuple[str, ...]:
    found = [quoted(tidy(line)) for line in sample if "," in line or ";" in line]
    note = "it has one column, so {} was read as one item. If it is more, give each its own line."
    return tuple(map(note.format, found[:1]))


def _read_anki(lines: Sequence[str]) -> Table | None:
    """The notes' fields as text, or None if the lines do not start as Anki's do."""
    top = list(takewhile(lambda line: line.startswith("#"), lines))
    settings = {match[1].lower(): match[2] for line in top if (match := _ANKI_SETTING.match(line))}
    if not settings:
        return None
    stated = settings.get("separator", "")
    separator = _ANKI_SEPARATORS.get(stated.strip("\t ,;").lower(), stated.strip(" ") or stated)
    if len(separator) > 1:
        raise DeckmakerError(f"its #separator, {quoted(stated)}, is not one that Anki writes.")
    table = _read_delimited([""] * len(top) + list(lines[len(top) :]), separator)
    extras = {value.strip() for key, value in settings.items() if key.endswith(" column")}
    fields = (
        replace(line, cells=tuple(c * (str(n) not in extras) for n, c in enumerate(line.cells, 1)))
        for line in table.lines
    )
    names = settings["columns"].split(separator or "\t") if "columns" in settings else []
    table = replace(table, lines=tuple(fields), names=tuple(map(tidy, names)))
    return plain_fields(table, settings.get("html", "").strip().lower().startswith("true"))
