"""Reads OpenDocument spreadsheets, which store the text that each cell shows."""

from collections.abc import Iterable, Iterator
from itertools import islice, product
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from deckmaker.lists.table import MOST_CELLS
from deckmaker.lists.workbook import Cell, Sheet, date_fault, error_fault


def ods_sheets(content: bytes, settings: bytes) -> list[Sheet]:
    """The sheets in the file's content.xml. Its settings.xml says which is in front."""
    root = fromstring(content)
    styles = root.findall(".//{*}style")
    bold = {_get(s, "name") for s in styles if any(_get(p, "font-weight") == "bold" for p in s)}
    unseen = {_get(s, "name") for s in styles if any(_get(p, "display") == "false" for p in s)}
    items = fromstring(settings).iterfind(".//{*}config-item") if settings else ()
    front = [item.text for item in items if _get(item, "name") == "ActiveTable"]
    return [
        Sheet(name, list(islice(_cells(table, bold), MOST_CELLS + 1)), name in front)
        for table in root.iterfind(".//{*}spreadsheet/{*}table")
        if (name := _get(table, "name")) and _get(table, "style-name") not in unseen
    ]


def _cells(table: Element, bold: set[str]) -> Iterator[Cell]:
    columns = list(_spans(table.iterfind(".//{*}table-column"), "columns"))
    for rows, row in _spans(table.iterfind(".//{*}table-row"), "rows"):
        for span, cell in _spans(row, "columns"):
            text = "\n".join(map(_text, cell.iterfind("{*}p")))
            if not text or cell.tag.endswith("covered-table-cell"):
                continue
            for y, x in product(rows, span):
                column = next((column for within, column in columns if x in within), row)
                style = _get(cell, "style-name") or _get(column, "default-cell-style-name")
                hidden = any(_get(e, "visibility") in ("collapse", "filter") for e in (row, column))
                yield Cell(y, x, text, _fault(cell, text), style in bold, hidden)


def _spans(elements: Iterable[Element], unit: str) -> Iterator[tuple[range, Element]]:
    """Each element with the rows or columns that it stands for, as equal ones are stored once."""
    span = range(1)
    for element in elements:
        repeats = int(_get(element, f"number-{unit}-repeated") or 1)
        span = range(span.stop, span.stop + min(repeats, MOST_CELLS))
        yield span, element


def _fault(cell: Element, text: str) -> str:
    kinds = {value for name, value in cell.items() if name.endswith("}value-type")}
    if kinds & {"date", "time"}:
        return date_fault(text)
    return error_fault(text) if "error" in kinds else ""


def _text(element: Element) -> str:
    if element.tag.endswith(("}s", "}tab", "}line-break")):
        return "\n" if element.tag.endswith("}line-break") else " "
    return (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)


def _get(element: Element, attribute: str) -> str:
    return next((value for name, value in element.items() if name.endswith("}" + attribute)), "")
