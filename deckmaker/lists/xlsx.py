"""Reads xlsx and its kin (xlsm, xltx, xltm), with their number formats and hidden rows."""

import io
from collections.abc import Iterator

import openpyxl
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.worksheet import Worksheet

from deckmaker.library_warnings import without_warnings
from deckmaker.lists.workbook import Cell, Sheet, date_fault, error_fault, number_and_fault

_NO_RESULT = "is a formula with no saved result. Open the file in a spreadsheet and save it again."


def xlsx_sheets(data: bytes) -> list[Sheet]:
    # openpyxl gives the formulas and their saved results apart.
    with without_warnings("openpyxl"):  # about features that no list needs
        results = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
        book = openpyxl.load_workbook(io.BytesIO(data))
    return [
        Sheet(sheet.title, list(_cells(sheet, results[sheet.title])), sheet is book.active)
        for sheet in book.worksheets
        if sheet.sheet_state == "visible"
    ]


def _cells(sheet: Worksheet, results: Worksheet) -> Iterator[Cell]:
    spans = [(span.min, span.max) for span in sheet.column_dimensions.values() if span.hidden]
    # iter_rows would create every empty cell up to the farthest one that was ever formatted.
    for (row, column), typed in sorted(sheet._cells.items()):
        if typed.value is not None:
            cell = results.cell(row, column)
            hidden = sheet.row_dimensions[row].hidden or any(a <= column <= b for a, b in spans)
            yield Cell(row, column, *_text_and_fault(cell), bool(cell.font.bold), hidden)


def _text_and_fault(cell: openpyxl.cell.Cell) -> tuple[str, str]:
    value = cell.value
    if value is None and cell.data_type == "n":
        return "", _NO_RESULT
    if cell.data_type == "e":
        return "", error_fault(value)
    if cell.data_type == "d":
        return "", date_fault(value)
    if isinstance(value, bool):
        return str(value).upper(), ""
    if isinstance(value, int | float):
        return number_and_fault(value, cell.number_format)
    return str(unescape(value or "")), ""
