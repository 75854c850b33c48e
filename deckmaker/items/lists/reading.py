"""A list file becomes rows of clean cells, with a note on every guess that was made."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from deckmaker.errors import DeckmakerError, Message, mention
from deckmaker.items.lists.damage import check_items
from deckmaker.items.lists.decoding import decode
from deckmaker.items.lists.headers import without_headings
from deckmaker.items.lists.numbering import without_numbering
from deckmaker.items.lists.table import Table
from deckmaker.items.lists.text import read_text

MOST_FILE_MB = 10
_SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx")
_SAVE_AS = "Save the list as .xlsx, .csv or plain .txt"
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


def read_list(
    path: Path, *, columns: int, encoding: str | None = None, header: str = "auto", name: str = ""
) -> Listing:
    """Read a list of items (one column) or pairs (two). Notes and errors start with its name.

    That is its file's name, unless the user knows it by another `name`.
    """
    name, unread = name or path.name or str(path), ""
    try:
        table = _read_table(path, columns, encoding)
        unread = table.unread
        table = check_items(_fitted(without_headings(table, header), columns, header == "no"))
    except DeckmakerError as error:
        also = f" Also, {unread}" if unread else ""
        raise DeckmakerError(
            f"{name}: {error.message.template}{also}", option=error.option
        ) from None
    rows = tuple(Row(table.place(line), line.cells) for line in table.lines)
    return Listing(
        rows, tuple(Message(f"{name}: {note}") for note in (*table.notes, unread) if note)
    )


def _read_table(path: Path, columns: int, encoding: str | None) -> Table:
    data, suffix = _read_bytes(path), path.suffix.lower()
    if suffix == ".xlsx" and data.startswith(b"PK"):
        # openpyxl is slow to import, and most decks never need it.
        from deckmaker.items.lists.workbook import read_workbook

        return read_workbook(data)
    for signature, kind in _OTHER_KINDS.items():
        if re.match(signature, data):
            raise DeckmakerError(f"it is {kind}. {_SAVE_AS}; renaming it is not enough.")
    if suffix == ".xlsx":
        raise DeckmakerError(f"it is not an Excel workbook. {_SAVE_AS}; renaming it is not enough.")
    text, notes = decode(data, encoding)
    table = read_text(text, suffix, columns)
    return replace(table, notes=(*notes, *table.notes))


def _read_bytes(path: Path) -> bytes:
    try:
        if not path.exists():
            raise DeckmakerError(f"there is no such file in {path.absolute().parent}.")
        if not path.is_file() or path.suffix.lower() not in _SUFFIXES:
            raise DeckmakerError(f"it is not a txt, csv, tsv or xlsx file. {_SAVE_AS}.")
        if path.stat().st_size > MOST_FILE_MB * 1e6:
            raise DeckmakerError(
                f"it is over {MOST_FILE_MB} MB. Copy the list alone to a new file."
            )
        return path.read_bytes()
    except OSError as error:
        raise DeckmakerError(
            f"it cannot be read ({error.strerror}). If it is open in another program, close it."
        ) from None


def _fitted(table: Table, columns: int, as_typed: bool) -> Table:
    """The table with exactly that many cells on each line, all filled."""
    if not table.lines:
        raise DeckmakerError("it has no items. Put one on each row.")
    for line in table.lines:
        if line.fault:
            raise DeckmakerError(line.fault)
    table = without_numbering(_without_empty_columns(table), columns, as_typed)
    if columns == 1:
        return _as_items(table)
    _check_pairs(table)
    return replace(table, lines=tuple(replace(line, cells=line.filled) for line in table.lines))


def _without_empty_columns(table: Table) -> Table:
    used = sorted({i for line in table.lines for i, cell in enumerate(line.cells) if cell})
    lines = (
        replace(line, cells=tuple(line.cells[i] if i < len(line.cells) else "" for i in used))
        for line in table.lines
    )
    return replace(table, lines=tuple(lines))


def _as_items(table: Table) -> Table:
    wide = [line for line in table.lines if len(line.filled) > 1]
    if len(table.lines) == 1 and len(table.lines[0].filled) > 2:
        note = f"everything is on one {table.unit}, read as {len(wide[0].filled)} items."
        table = replace(table, notes=(*table.notes, note))
    elif wide:
        commas = " If a comma is part of an item, save the list as .txt."
        raise DeckmakerError(
            f"there is more than one column on {table.cite(wide[:1])}. Use "
            f"{mention('pairs')} for two "
            f"columns that go together, or keep one item on each {table.unit}."
            + (commas if table.unit == "line" else "")
        )
    lines = (replace(line, cells=(cell,)) for line in table.lines for cell in line.filled)
    return replace(table, lines=tuple(lines))


def _check_pairs(table: Table) -> None:
    short = [line for line in table.lines if len(line.filled) < 2]
    wide = [line for line in table.lines if len(line.filled) > 2]
    typed = table.unit == "line"
    if len(short) == len(table.lines):
        raise DeckmakerError(
            f"it has one column, and pairs need two. Use {mention('words')} for single items, "
            "or put each "
            + ('answer after a tab, ";" or "=".' if typed else "answer in the next column.")
        )
    if wide:
        raise DeckmakerError(
            f"there are more than two columns on {table.cite(wide)}. Delete the others"
            + (", or separate the halves of every pair with a tab." if typed else ".")
        )
    if short:
        raise DeckmakerError(
            f"half of the pair is missing on {table.cite(short)}. Complete or delete it."
            + (
                f" If it is a title, give {mention('header', 'yes')}."
                if short[0] is table.lines[0]
                else ""
            )
        )
