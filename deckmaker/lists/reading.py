"""Reads a list file into rows of clean cells, with a note on every guess that was made."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from deckmaker.lists.anki import without_sounds
from deckmaker.lists.columns import column_titles, fit_to_width, with_columns
from deckmaker.lists.decoding import decode
from deckmaker.lists.headers_and_bullets import may_have_heading, without_headings
from deckmaker.lists.options import ListOptions, TableOptions
from deckmaker.lists.sums import are_sums, as_sums
from deckmaker.lists.table import CONTROL_CHARACTER, SAVE_AS_UTF8, Table, quoted
from deckmaker.lists.text import read_text
from deckmaker.messages import DeckmakerError, Message, advice, counted, routine

MOST_CHARACTERS = 300
_MOST_FILE_MB = 10
_RESAVE = f"Go back to the original and save it as .xlsx or as {SAVE_AS_UTF8}."
_LOST = "letters or emoji were lost when the file was saved, on {}. " + _RESAVE

SPREADSHEET_ERROR = re.compile(r"^#(NAME\?|N/A|(REF|VALUE|NUM|NULL|DIV/0|SPILL|ERROR)!)$")
_UNPRINTABLE = {
    CONTROL_CHARACTER.pattern: "there are control characters on {}. "
    "The file's encoding may be another, or else type the item again.",
    r"\ufffd": _LOST,
    SPREADSHEET_ERROR.pattern: "a spreadsheet left an error on {}. Type what it should say.",
}
_NEVER_AN_ITEM = {
    rf"^.{{{MOST_CHARACTERS + 1}}}": f"an item is over {MOST_CHARACTERS} characters long on {{}}. "
    "Shorten it, or put each item on its own row.",
    r"^\?[? ]*\?$": _LOST,
}
_DOUBTFUL = {
    r"^\?$|\?[^\W_]|\?\?|^\d+ \? \d+$": 'a "?" may stand for a character lost in saving, on {}. '
    + _RESAVE,
    r"Ã[\xa1-\xbf]|â€|ðŸ": "accents or emoji look garbled on {}. " + _RESAVE,
    r"\w:$|^[-=_*]{4,}$": "what may be a heading or a rule will be printed, on {}. "
    "If it is one, delete it.",
    r"</\w+>|<(br|img)\b[^>]*>|&(\w{2,6}|#\w+);|\{\{c\d+::": "HTML or Anki's markup will be "
    'printed as typed, on {}. If the list is HTML, make "#html:true" its first line.',
    r"\w[,;]$": "a comma or semicolon will be printed after the item on {}.",
    r"^\d\d?-(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)$": "a spreadsheet may have turned "
    "a fraction into a date on {}. If so, format the column as Text and type it again.",
}

_TEXTS = (".txt", ".csv", ".tsv")
_WORKBOOKS = (".xlsx", ".xlsm", ".xltx", ".xltm", ".xlsb", ".xls", ".xlt", ".ods", ".ots")
_SAVE_AS = "Save the list as .xlsx, .csv or plain .txt"
# What parts the cells of a row, and is seldom inside an item. A minus is, and so is a comma
# with a space after it or within a number.
_SEPARATOR = re.compile(r"[;|→]|->|(?<![<>])=|(?<=[^\W\d]{2}) [—–-] |,[^\s\d]|(\D|/\d+),\d")
_TWO_PHRASES = re.compile(r"[^,:]+[,:] (?!(?:der|die|das|the|nen)$)[^\W\d][^,:.!?]{2,}")
"""As "cat, gato" is, unlike a noun with its article or ending, or a sentence."""
_OTHER_KINDS = {
    rb"PK\x03\x04": "a workbook or document under another name",
    rb"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    rb"\{\\rtf": "rich text (in TextEdit, choose Format > Make Plain Text)",
    rb"%PDF-": "a PDF",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|\?xml)": "a web page or XML",
}


@dataclass(frozen=True)
class Row:
    """An item or a pair. `place` is where the user finds it, such as "line 4"."""

    place: str
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Listing:
    rows: tuple[Row, ...]
    notes: tuple[str, ...]
    """What was guessed or left out, which may explain a later error too."""
    openings: tuple[str, ...]
    """Notes that show the first item as read, since no rule can tell every header from an item."""


def read_list(path: Path, width: int, options: ListOptions, name: str = "") -> Listing:
    """Reads a list of items (width 1), pairs (2), or rows of any length (0).

    Notes and errors start with its file's name, unless the user knows it by another `name`.
    """
    name = name or path.name or str(path)
    is_of_sums = _pairs_are_sums(path, width, options)
    width = 1 if is_of_sums else width
    with errors_of(name):
        table = list_table(path, width, options)
    with errors_of(name, table):
        whole = with_columns(table, options.chosen_columns) if options.columns else table
    header_is_gone = whole.names is not None and table.names is None
    body = whole if header_is_gone else without_headings(whole, options.header)
    with errors_of(name, body):
        table = fit_to_width(body, width, options)
        table = _checked_items(as_sums(table) if is_of_sums else table)
    may_keep_header = options.header == "auto" and whole.names is None and not is_of_sums
    noun = "pair" if width == 2 else "item"
    openings = _first_item_notes(table, whole, body, noun) if may_keep_header else ()
    return Listing(
        tuple(Row(table.place(line), line.cells) for line in table.lines),
        tuple(name + ": " + note for note in table.notes),
        tuple(name + ": " + opening for opening in openings),
    )


def likely_width(path: Path, options: ListOptions) -> int:
    """Guesses whether a list is of items (1), pairs (2) or rows of any length (0)."""
    try:
        columns = len(options.chosen_columns or column_titles(read_table(path, options, 1)))
    except DeckmakerError:
        columns = 1
    # A second column may hold nothing but numbers or bullets, so only reading it tells.
    items, pairs = _rows(path, 1, options), _rows(path, 2, options)
    if _are_sums(items) and not options.columns:
        return 2
    # Pairs that are lined up with spaces read as the same words either way.
    if {" ".join(pair.cells) for pair in pairs} & {item.cells[0] for item in items}:
        return 2
    have_separators = 2 * sum(bool(_SEPARATOR.search(row.cells[0])) for row in items) > len(items)
    have_separators |= len(items) > 2 and all(_TWO_PHRASES.fullmatch(r.cells[0]) for r in items)
    if items and (options.columns or not have_separators) and (len(items) > 1 or columns == 1):
        return 1
    if pairs:
        return 2
    return 0 if columns > 1 or (have_separators and _rows(path, 0, options)) else 1


def _rows(path: Path, width: int, options: ListOptions) -> tuple[Row, ...]:
    try:
        return read_list(path, width, options).rows
    except DeckmakerError:
        return ()


def _pairs_are_sums(path: Path, width: int, options: ListOptions) -> bool:
    """Sums are read whole, since splitting lines into pairs would break up 9 - 4 and 2,5 + 1."""
    return width == 2 and not options.columns and _are_sums(_rows(path, 1, options))


def _are_sums(items: Sequence[Row]) -> bool:
    return are_sums([item.cells[0] for item in items])


def list_table(path: Path, width: int, options: ListOptions) -> Table:
    """The table that `read_list` starts from, with its headers and all of its columns."""
    if _pairs_are_sums(path, width, options):
        return read_table(path, options, 1)
    return read_table(path, options, 2 if width == 1 and options.columns else width)


def read_table(path: Path, options: TableOptions, width: int = 0) -> Table:
    """Every row and column of the file or its sheet. Typed lines are split to suit `width`."""
    data, suffix = list_bytes(path), path.suffix.lower()
    if suffix in _WORKBOOKS and data.startswith((b"PK", b"\xd0\xcf\x11\xe0")):
        from deckmaker.lists.workbook import read_workbook

        return without_sounds(read_workbook(data, str(options.sheet or "")))
    for signature, kind in _OTHER_KINDS.items():
        if re.match(signature, data):
            raise DeckmakerError(f"it is {kind}. {_SAVE_AS}; renaming it is not enough.")
    if suffix in _WORKBOOKS:
        raise DeckmakerError(f"it is not a workbook. {_SAVE_AS}; renaming it is not enough.")
    if options.sheet:
        raise DeckmakerError(advice("only a workbook has sheets, so --sheet cannot apply."))
    text, notes = decode(data, options.encoding)
    return without_sounds(read_text(text, suffix, width).noting(*notes))


def check_cells(table: Table) -> None:
    """Refuses cells that were spoilt when the file was saved."""
    _refuse(table, _UNPRINTABLE)


@contextmanager
def errors_of(name: str, table: Table | None = None) -> Iterator[None]:
    """Adds the list's name, and the table's notes so far, to any error."""
    try:
        yield
    except DeckmakerError as error:
        message = Message(" Also, ").join([error.message, *(table.notes if table else ())])
        raise DeckmakerError(name + ": " + message, option=error.option) from None


def list_bytes(path: Path) -> bytes:
    try:
        if not path.exists():
            raise DeckmakerError(f"there is no such file in {path.absolute().parent}.")
        if not path.is_file() or path.suffix.lower() not in _TEXTS + _WORKBOOKS:
            raise DeckmakerError(f"it is not a txt, csv or tsv file, or a workbook. {_SAVE_AS}.")
        if path.stat().st_size > _MOST_FILE_MB * 1e6:
            raise DeckmakerError(
                f"it is over {_MOST_FILE_MB} MB. Copy the list alone to a new file."
            )
        return path.read_bytes()
    except OSError as error:
        raise DeckmakerError(
            f"it cannot be read ({error.strerror}). If it is open in another program, close it."
        ) from None


def _checked_items(table: Table) -> Table:
    """Refuses items that are certainly spoilt, and adds a note on those that may be."""
    _refuse(table, _NEVER_AN_ITEM | _UNPRINTABLE)
    notes = [
        message.format(table.cite(lines))
        for pattern, message in _DOUBTFUL.items()
        if (lines := table.matching(pattern))
    ]
    return table.noting(*notes)


def _refuse(table: Table, messages: Mapping[str, str]) -> None:
    for pattern, message in messages.items():
        if lines := table.matching(pattern):
            raise DeckmakerError(message.format(table.cite(lines)))


def _first_item_notes(table: Table, whole: Table, body: Table, noun: str) -> Iterator[str]:
    first, last = (quoted(*table.lines[n].cells) for n in (0, -1))
    if may_have_heading(body):
        would_go = len(without_headings(whole, "yes").lines) < len(body.lines)
        way = advice("give --header=yes.") if would_go else "delete it."
        yield f"the first {noun} is {first}. If that is a title or header, " + way
    elif len(table.lines) > 1:
        yield routine(f"read {counted(len(table.lines), noun)}, from {first} to {last}.")
