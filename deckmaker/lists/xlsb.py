"""Reads Excel's binary format, xlsb, of which calamine gives the values alone."""

import io

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from deckmaker.lists.workbook import Cell, Sheet, date_fault

_CAVEAT = (
    "in this format, hidden rows are read too, errors count as empty cells, and numbers lose "
    "their formatting (100% is read as 1, and 007 as 7). If that matters, save it as .xlsx."
)


def xlsb_sheets(data: bytes) -> list[Sheet]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return [
        Sheet(sheet.name, _cells(book, sheet.name), caveat=_CAVEAT)
        for sheet in book.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    ]


def _cells(book: CalamineWorkbook, name: str) -> list[Cell]:
    rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
    return [
        Cell(row, column, *_text_and_fault(value))
        for row, values in enumerate(rows, 1)
        for column, value in enumerate(values, 1)
        if value != ""
    ]


def _text_and_fault(value: object) -> tuple[str, str]:
    if isinstance(value, str):
        return value, ""
    if isinstance(value, bool):
        return str(value).upper(), ""
    if not isinstance(value, int | float):
        return "", date_fault(value)
    if value % 1 == 0:
        return str(int(value)), ""
    return "", (
        f"holds {value:.10g}, which may be shown as a decimal, a fraction or a percentage. "
        "Save the file as .xlsx or .ods, where that can be read."
    )
