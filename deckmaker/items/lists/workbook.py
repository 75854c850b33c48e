"""Reads an xlsx file as it looks on the screen."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from itertools import groupby

from openpyxl import Workbook, load_workbook
from openpyxl.cell import Cell
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.worksheet import Worksheet

from deckmaker.errors import DeckmakerError, counted, listed
from deckmaker.items.lists.number_formats import shown
from deckmaker.items.lists.table import Line, Table, gather, quoted, tidy
from deckmaker.items.quiet import without_warnings

MOST_EXPANDED_MB = 5
_SMALLEST_DECK = 7
_AS_TEXT = "Format the column as Text and type it again."
_PICTURES_UNREAD = (
    "pictures placed in the workbook are not read. To use one, save it as a file beside the list "
    "and type its name, such as cat.png, in the cell."
)


def read_workbook(data: bytes) -> Table:
    """The visible cells of the sheet saved in front, passing over one too short for a deck."""
    values, formulas, parts = _load(data)
    # openpyxl sees pictures that float over a sheet, but not those that Excel places in a cell.
    unread = _PICTURES_UNREAD if any(part.startswith("xl/media/") for part in parts) else ""
    sheets = [s for s in formulas.worksheets if s.sheet_state == "visible" and _used(s)]
    if not sheets:
        return Table((), "row", unread=unread)
    sheet = max(sheets, key=lambda s: (len(_used(s)) >= _SMALLEST_DECK, s is formulas.active))
    used = _used(sheet)
    cells = _visible(sheet, used)
    notes = []
    if len(sheets) > 1:
        others = listed(quoted(other.title) for other in sheets if other is not sheet)
        notes.append(
            f"the sheet {quoted(sheet.title)} was read, not {others}. "
            "To use another, save the file with that sheet in front."
        )
    if hidden := len(used) - len(cells):
        notes.append(
            f"hidden rows and columns were left out ({counted(hidden, 'cell')}). "
            "To use them, unhide them and clear any filter."
        )
    return Table(gather(_lines(cells, values[sheet.title])), "row", tuple(notes), unread)


def _load(data: bytes) -> tuple[Workbook, Workbook, list[str]]:
    """The saved results and the formulas, which openpyxl gives apart, and the parts' names."""
    file = io.BytesIO(data)
    try:
        with zipfile.ZipFile(file) as archive:
            parts, size = archive.namelist(), sum(part.file_size for part in archive.infolist())
        if size - len(data) <= MOST_EXPANDED_MB * 1e6:
            with without_warnings("openpyxl"):  # about features that no list needs
                return load_workbook(file, data_only=True), load_workbook(file), parts
    except Exception as error:  # openpyxl lets through whatever a damaged part causes
        raise DeckmakerError(
            "it is damaged, or is not an Excel workbook. Open it and save it as .xlsx or .csv."
        ) from error
    raise DeckmakerError(
        f"it grows by more than {MOST_EXPANDED_MB} MB when unpacked. "
        "Copy the list alone into a new workbook."
    )


def _used(sheet: Worksheet) -> list[Cell]:
    # iter_rows would create every empty cell up to the farthest one that was ever formatted.
    return [cell for _, cell in sorted(sheet._cells.items()) if cell.value is not None]


def _visible(sheet: Worksheet, cells: Sequence[Cell]) -> list[Cell]:
    spans = [(span.min, span.max) for span in sheet.column_dimensions.values() if span.hidden]
    return [
        cell
        for cell in cells
        if not sheet.row_dimensions[cell.row].hidden
        and not any(first <= cell.column <= last for first, last in spans)
    ]


def _lines(cells: Sequence[Cell], results: Worksheet) -> Iterator[Line]:
    columns = sorted({cell.column for cell in cells})
    for number, group in groupby(cells, lambda cell: cell.row):
        row = [results.cell(number, cell.column) for cell in group]
        texts, fault = {}, ""
        for cell in row:
            try:
                texts[cell.column] = tidy(_text(cell))
            except DeckmakerError as error:
                texts[cell.column] = cell.coordinate
                fault = fault or f"cell {cell.coordinate} {error}"
        bold = all(cell.font.bold for cell in row)
        yield Line(number, tuple(texts.get(column, "") for column in columns), bold, fault)


def _text(cell: Cell) -> str:
    value = cell.value
    if value is None and cell.data_type == "n":
        raise DeckmakerError(
            "is a formula with no saved result. Open the file in a spreadsheet and save it again."
        )
    if cell.data_type == "e":
        raise DeckmakerError(f"shows the error {value}. Correct it, or type what it should say.")
    if cell.data_type == "d":
        raise DeckmakerError(
            f"holds a date or time ({value}), as a spreadsheet makes of 3/4 or 1:30. {_AS_TEXT}"
        )
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        if text := shown(value, cell.number_format):
            return text
        raise DeckmakerError(
            f"holds {value} in a format that cannot be printed ({cell.number_format}). {_AS_TEXT}"
        )
    return str(unescape(value or ""))
