"""Reads Excel 97-2003 workbooks, with their number formats and hidden rows."""

import io
from collections.abc import Iterator

import xlrd

from deckmaker.lists.workbook import Cell, Sheet, date_fault, error_fault, number_and_fault


def xls_sheets(data: bytes) -> list[Sheet]:
    book = xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=io.StringIO())
    return [
        # xlrd's "visible" sheet is the one in front, and a "visibility" means hidden.
        Sheet(sheet.name, list(_cells(sheet)), bool(sheet.sheet_visible))
        for sheet in book.sheets()
        if not sheet.visibility
    ]


def _cells(sheet: xlrd.sheet.Sheet) -> Iterator[Cell]:
    book = sheet.book
    for y, row in enumerate(sheet.get_rows()):
        for x, cell in enumerate(row):
            if cell.value != "":
                style = book.xf_list[cell.xf_index]
                form = book.format_map[style.format_key].format_str or ""
                bold = book.font_list[style.font_index].weight >= 700
                spans = sheet.rowinfo_map.get(y), sheet.colinfo_map.get(x)
                hidden = any(span and span.hidden for span in spans)
                yield Cell(y + 1, x + 1, *_text_and_fault(cell, form, book.datemode), bold, hidden)


def _text_and_fault(cell: xlrd.sheet.Cell, form: str, epoch: int) -> tuple[str, str]:
    match cell.ctype:
        case xlrd.XL_CELL_NUMBER:
            return number_and_fault(cell.value, form)
        case xlrd.XL_CELL_DATE:
            return "", date_fault(xlrd.xldate_as_datetime(cell.value, epoch))
        case xlrd.XL_CELL_ERROR:
            return "", error_fault(xlrd.error_text_from_code[cell.value])
        case xlrd.XL_CELL_BOOLEAN:
            return str(bool(cell.value)).upper(), ""
    return cell.value, ""
