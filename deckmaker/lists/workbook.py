"""Reads one sheet of a workbook as a table. Each format's library loads when it is needed."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from deckmaker.lists.number_formats import shown
from deckmaker.lists.table import MOST_CELLS, MOST_COLUMNS, Line, Table, gather, quoted, tidy
from deckmaker.messages import DeckmakerError, counted, listed, mention

# A workbook's sheets as they look on the screen, whatever the file's format.

AS_TEXT = "Format the column as Text and type it again."


@dataclass(frozen=True)
class Cell:
    """Rows and columns count from 1. `fault` says why the cell cannot be printed."""

    row: int
    column: int
    text: str
    fault: str = ""
    bold: bool = False
    hidden: bool = False


@dataclass(frozen=True)
class Sheet:
    """The filled cells in reading order. `caveat` tells what the format does not give away."""

    name: str
    cells: Sequence[Cell]
    in_front: bool = False
    caveat: str = ""


def number_and_fault(value: float, form: str) -> tuple[str, str]:
    if text := shown(value, form):
        return text, ""
    return "", f"holds {value} in a format that cannot be printed ({form}). {AS_TEXT}"


def date_fault(value: object) -> str:
    return f"holds a date or time ({value}), as a spreadsheet makes of 3/4 or 1:30. {AS_TEXT}"


def error_fault(value: object) -> str:
    return f"shows the error {value}. Correct it, or type what it should say."


# Reads one sheet of a workbook as a table. Each format's library loads when it is needed.

MOST_EXPANDED_MB = 5
_SMALLEST_DECK = 7
_PICTURES_UNREAD = (
    "pictures placed in the workbook are not read. To use one, save it as a file beside the list "
    "and type its name, such as cat.png, in the cell."
)


def read_workbook(data: bytes, wanted: str | None) -> Table:
    """The visible cells of the wanted sheet, or else of the one saved in front."""
    try:
        sheets, parts = _load(data)
    except DeckmakerError:
        raise
    except Exception as error:  # the libraries let through whatever a damaged part causes
        raise DeckmakerError(
            "it is damaged, has a password, or is not a workbook. "
            "Open it and save it as .xlsx or .csv."
        ) from error
    notes = [_PICTURES_UNREAD] * any(part.startswith(("xl/media/", "Pictures/")) for part in parts)
    filled = [sheet for sheet in sheets if sheet.cells]
    if not filled:
        return Table((), "row", tuple(notes))
    usual = max(filled, key=lambda sheet: (len(sheet.cells) >= _SMALLEST_DECK, sheet.in_front))
    sheet = _named(sheets, wanted) if wanted else usual
    if len(filled) > 1 and not wanted:
        others = listed(quoted(other.name) for other in filled if other is not sheet)
        notes.append(
            f"the sheet {quoted(sheet.name)} was read, not {others}. "
            f"To use another, give {mention('sheet')}."
        )
    cells = [cell for cell in sheet.cells if not cell.hidden]
    if hidden := len(sheet.cells) - len(cells):
        notes.append(
            f"hidden rows and columns were left out ({counted(hidden, 'cell')}). "
            "To use them, unhide them and clear any filter."
        )
    if len(sheet.cells) > MOST_CELLS or any(cell.column > MOST_COLUMNS for cell in cells):
        raise DeckmakerError("the sheet is too large. Copy the list alone into a new workbook.")
    notes += filter(None, [sheet.caveat])
    names = tuple(sheet.name for sheet in filled)
    return Table(gather(_lines(cells)), "row", tuple(notes), sheets=names, sheet=sheet.name)


def _load(data: bytes) -> tuple[list[Sheet], list[str]]:
    """The visible sheets and the names of the file's parts. The content tells the format."""
    parts: list[str] = []
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts, size = archive.namelist(), sum(part.file_size for part in archive.infolist())
            if size - len(data) > MOST_EXPANDED_MB * 1e6:
                raise DeckmakerError(
                    f"it grows by more than {MOST_EXPANDED_MB} MB when unpacked. "
                    "Copy the list alone into a new workbook."
                )
            if "content.xml" in parts:
                from deckmaker.lists.ods import ods_sheets

                settings = archive.read("settings.xml") if "settings.xml" in parts else b""
                return ods_sheets(archive.read("content.xml"), settings), parts
    if parts and "xl/workbook.bin" not in parts:
        from deckmaker.lists.xlsx import xlsx_sheets

        return xlsx_sheets(data), parts
    if parts:
        from deckmaker.lists.xlsb import xlsb_sheets

        return xlsb_sheets(data), parts
    from deckmaker.lists.xls import xls_sheets

    return xls_sheets(data), parts


def _named(sheets: Sequence[Sheet], wanted: str) -> Sheet:
    known = {str(number): sheet for number, sheet in enumerate(sheets, 1)}
    known |= {tidy(sheet.name).casefold(): sheet for sheet in sheets}
    if sheet := known.get(wanted.casefold()):
        return sheet
    names = listed((quoted(sheet.name) for sheet in sheets), most=30)
    raise DeckmakerError(f"it has no sheet {quoted(wanted)}, only {names}.", option="sheet")


def _lines(cells: Sequence[Cell]) -> Iterator[Line]:
    for number, group in groupby(cells, lambda cell: cell.row):
        row = list(group)
        texts, faults = [""] * row[-1].column, {}
        typed = list(texts)
        for cell in row:
            typed[cell.column - 1] = cell.text
            texts[cell.column - 1] = tidy(cell.text)
            if cell.fault:
                texts[cell.column - 1] = address = f"{_letters(cell.column)}{number}"
                faults[cell.column - 1] = f"cell {address} {cell.fault}"
        yield Line(number, tuple(texts), all(cell.bold for cell in row), faults, typed=tuple(typed))


def _letters(column: int) -> str:
    """A column's name in a spreadsheet.

    >>> _letters(1), _letters(26), _letters(28)
    ('A', 'Z', 'AB')
    """
    return _letters((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column else ""
