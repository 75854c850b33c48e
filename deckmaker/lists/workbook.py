"""Reads one sheet of a workbook as it looks on the screen: xlsx, xls, xlsb or ods."""

import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from itertools import groupby, islice, pairwise, product
from typing import NamedTuple
from xml.etree.ElementTree import Element

import openpyxl
import xlrd
from defusedxml.ElementTree import fromstring
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.utils import get_column_letter
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.worksheet import Worksheet
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from deckmaker.library_warnings import without_warnings
from deckmaker.lists.table import (
    MOST_CELLS,
    MOST_COLUMNS,
    FormattedCell,
    Line,
    Table,
    gather,
    quoted,
    subscript,
    superscript,
    tidy,
)
from deckmaker.messages import DeckmakerError, advice, counted, listed

_MOST_EXPANDED_MB = 5
_SMALLEST_DECK = 7
_PICTURES_UNREAD = (
    "pictures placed in the workbook are not read. To use one, save it as a file beside the list "
    "and type its name, such as cat.png, in the cell."
)
_AS_TEXT = "Format the column as Text and type it again."
_NO_RESULT = "is a formula with no saved result. Open the file in a spreadsheet and save it again."
_XLSB_CAVEAT = (
    "in this format, hidden rows are read too, errors count as empty cells, and numbers lose "
    "their formatting (100% is read as 1, and 007 as 7). If that matters, save it as .xlsx."
)

_STRICT_NAMESPACE = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_Script = Callable[[str], str]
_Looks = Mapping[str, dict[str, bool]]
_XLSX_SCRIPTS: dict[str | None, _Script] = {"superscript": superscript, "subscript": subscript}
_XLS_SCRIPTS: dict[int, _Script] = {1: superscript, 2: subscript}

_FORMAT_TOKEN = re.compile(
    r"""
      "(?P<quoted>[^"]*)" | \\(?P<escaped>.) | \[\$(?P<currency>[^]-]*)[^]]*]
    | (?P<plain>[-+()$£€¥°% ])
    | (?P<digits>General | @ | (?:[#0]\\?\ )?[?#]+/(?:[?#]+|[1-9]\d*)
        | 0(?:\.0+)?E\+0+ | [#,]*(?:0+|\#)(?:\.0*\#*)?)
    | [_*]. | \[(?:Red|Blue|Green|Black)]  # padding and colours print nothing
    """,
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class _Cell:
    """Rows and columns count from 1. `fault` says why the cell cannot be printed."""

    row: int
    column: int
    text: str
    fault: str = ""
    bold: bool = False
    hidden: bool = False
    merged_to: int = 0
    """The last row that it covers, if it is merged."""


class _Run(NamedTuple):
    """A stretch of a cell in one style."""

    text: str
    bold: bool = False
    italic: bool = False


@dataclass(frozen=True)
class _Sheet:
    """The filled cells in reading order. `caveat` is a note on what the format cannot tell."""

    name: str
    cells: Sequence[_Cell]
    in_front: bool = False
    caveat: str = ""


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
    sheet = _named_sheet(sheets, wanted) if wanted else usual
    if len(filled) > 1 and not wanted:
        others = listed(quoted(other.name) for other in filled if other is not sheet)
        notes.append(
            f"the sheet {quoted(sheet.name)} was read, not {others}. "
            + advice("To use another, give --sheet.")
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


def _load(data: bytes) -> tuple[list[_Sheet], list[str]]:
    """The visible sheets and the names of the file's parts. The content tells the format."""
    parts: list[str] = []
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts, size = archive.namelist(), sum(part.file_size for part in archive.infolist())
            if size - len(data) > _MOST_EXPANDED_MB * 1e6:
                raise DeckmakerError(
                    f"it grows by more than {_MOST_EXPANDED_MB} MB when unpacked. "
                    "Copy the list alone into a new workbook."
                )
            if "content.xml" in parts:
                settings = archive.read("settings.xml") if "settings.xml" in parts else b""
                return _ods_sheets(archive.read("content.xml"), settings), parts
        return (_xlsb_sheets if "xl/workbook.bin" in parts else _xlsx_sheets)(data), parts
    return _xls_sheets(data), parts


def _named_sheet(sheets: Sequence[_Sheet], wanted: str) -> _Sheet:
    known = {str(number): sheet for number, sheet in enumerate(sheets, 1)}
    known |= {tidy(sheet.name).casefold(): sheet for sheet in sheets}
    if sheet := known.get(wanted.casefold()):
        return sheet
    names = listed((quoted(sheet.name) for sheet in sheets), most=30)
    raise DeckmakerError(f"it has no sheet {quoted(wanted)}, only {names}.", option="sheet")


def _lines(cells: Sequence[_Cell]) -> Iterator[Line]:
    for number, group in groupby(cells, lambda cell: cell.row):
        row = list(group)
        texts, faults = [""] * row[-1].column, {}
        typed = list(texts)
        for cell in row:
            typed[cell.column - 1] = cell.text
            texts[cell.column - 1] = tidy(cell.text)
            if cell.fault:
                texts[cell.column - 1] = address = f"{get_column_letter(cell.column)}{number}"
                faults[cell.column - 1] = f"cell {address} {cell.fault}"
        merged = {cell.column - 1: cell.merged_to for cell in row if cell.merged_to > number}
        is_bold = all(cell.bold for cell in row)
        yield Line(number, tuple(texts), is_bold, faults, typed=tuple(typed), merged_to=merged)


def _formatted(runs: Sequence[_Run]) -> str:
    """A cell's text with its styles. A lone number is left as it is, to be known for one."""
    text, parts = "".join(run.text for run in runs), []
    for (bold, italic), same in groupby(runs, lambda run: run[1:]):
        part = "".join(run.text for run in same)
        if words := part.strip():
            tagged = f"{'<b>' * bold}{'<i>' * italic}{words}{'</i>' * italic}{'</b>' * bold}"
            part = part.replace(words, tagged, 1)
        parts.append(part)
    return FormattedCell.of(text, "".join(parts)) if any(map(str.isalpha, text)) else text


def _xlsx_sheets(data: bytes) -> list[_Sheet]:
    data = _transitional(data)
    # openpyxl gives the formulas and their saved results apart.
    with without_warnings("openpyxl"):  # about features that no list needs
        results = openpyxl.load_workbook(io.BytesIO(data), data_only=True, rich_text=True)
        book = openpyxl.load_workbook(io.BytesIO(data))
    return [
        _Sheet(sheet.title, list(_xlsx_cells(sheet, results[sheet.title])), sheet is book.active)
        for sheet in book.worksheets
        if sheet.sheet_state == "visible"
    ]


def _transitional(data: bytes) -> bytes:
    """The workbook in the usual namespaces, which are all that sets a Strict one apart."""
    usual = rb"http://schemas.openxmlformats.org/\1/2006/"
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out := io.BytesIO(), "w") as new:
        for name in dict.fromkeys(old.namelist()):
            new.writestr(name, _STRICT_NAMESPACE.sub(usual, old.read(name)))
    return out.getvalue()


def _xlsx_cells(sheet: Worksheet, results: Worksheet) -> Iterator[_Cell]:
    spans = [(span.min, span.max) for span in sheet.column_dimensions.values() if span.hidden]
    merged = {(area.min_row, area.min_col): area.max_row for area in sheet.merged_cells.ranges}
    # iter_rows would create every empty cell up to the farthest one that was ever formatted.
    for (row, column), typed in sorted(sheet._cells.items()):
        if typed.value is not None:
            cell = results.cell(row, column)
            hidden = sheet.row_dimensions[row].hidden or any(a <= column <= b for a, b in spans)
            last = merged.get((row, column), 0)
            yield _Cell(row, column, *_xlsx_text(cell), bool(cell.font.bold), hidden, last)


def _xlsx_text(cell: openpyxl.cell.Cell) -> tuple[str, str]:
    value = cell.value
    if value is None and cell.data_type == "n":
        return "", _NO_RESULT
    if cell.data_type == "e":
        return "", _error_fault(value)
    if isinstance(value, CellRichText | str | None):
        runs = value if isinstance(value, CellRichText) else [value or ""]
        return _formatted([_xlsx_run(run, cell) for run in runs]), ""
    return _text_and_fault(value, cell.number_format)


def _xlsx_run(run: TextBlock | str, cell: openpyxl.cell.Cell) -> _Run:
    if not isinstance(run, TextBlock):
        return _Run(unescape(run), bool(cell.font.b), bool(cell.font.i))
    text = _XLSX_SCRIPTS.get(run.font.vertAlign, str)(unescape(run.text))
    return _Run(text, bool(run.font.b), bool(run.font.i))


def _xls_sheets(data: bytes) -> list[_Sheet]:
    book = xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=io.StringIO())
    return [
        # xlrd's "visible" sheet is the one in front, and a "visibility" means hidden.
        _Sheet(sheet.name, list(_xls_cells(sheet)), bool(sheet.sheet_visible))
        for sheet in book.sheets()
        if not sheet.visibility
    ]


def _xls_cells(sheet: xlrd.sheet.Sheet) -> Iterator[_Cell]:
    book = sheet.book
    merged = {(top, left): end for top, end, left, _ in sheet.merged_cells}
    for y, row in enumerate(sheet.get_rows()):
        for x, cell in enumerate(row):
            if cell.value != "":
                style = book.xf_list[cell.xf_index]
                form = book.format_map[style.format_key].format_str or ""
                bold = book.font_list[style.font_index].weight >= 700
                spans = sheet.rowinfo_map.get(y), sheet.colinfo_map.get(x)
                hidden = any(span and span.hidden for span in spans)
                text, fault = _xls_text(cell, form, book.datemode)
                changes = [(0, style.font_index), *sheet.rich_text_runlist_map.get((y, x), ())]
                runs = [
                    _xls_run(text[start:end], book.font_list[font], len(changes) > 1)
                    for (start, font), (end, _) in pairwise([*changes, (len(text), 0)])
                ]
                last = merged.get((y, x), 0)
                yield _Cell(y + 1, x + 1, _formatted(runs), fault, bold, hidden, last)


def _xls_run(text: str, font: xlrd.formatting.Font, is_part: bool) -> _Run:
    script = _XLS_SCRIPTS.get(font.escapement * is_part, str)
    return _Run(script(text), font.weight >= 700, bool(font.italic))


def _xls_text(cell: xlrd.sheet.Cell, form: str, epoch: int) -> tuple[str, str]:
    match cell.ctype:
        case xlrd.XL_CELL_DATE:
            return "", _date_fault(xlrd.xldate_as_datetime(cell.value, epoch))
        case xlrd.XL_CELL_ERROR:
            return "", _error_fault(xlrd.error_text_from_code[cell.value])
        case xlrd.XL_CELL_BOOLEAN:
            return _text_and_fault(bool(cell.value), form)
    return _text_and_fault(cell.value, form)


def _xlsb_sheets(data: bytes) -> list[_Sheet]:
    """Of this format, calamine gives the values alone."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return [
        _Sheet(sheet.name, _xlsb_cells(book, sheet.name), caveat=_XLSB_CAVEAT)
        for sheet in book.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    ]


def _xlsb_cells(book: CalamineWorkbook, name: str) -> list[_Cell]:
    rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
    return [
        _Cell(row, column, *_xlsb_text(value))
        for row, values in enumerate(rows, 1)
        for column, value in enumerate(values, 1)
        if value != ""
    ]


def _xlsb_text(value: object) -> tuple[str, str]:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return _text_and_fault(value, "")
    if value % 1 == 0:
        return str(int(value)), ""
    return "", (
        f"holds {value:.10g}, which may be shown as a decimal, a fraction or a percentage. "
        "Save the file as .xlsx or .ods, where that can be read."
    )


def _ods_sheets(content: bytes, settings: bytes) -> list[_Sheet]:
    """The sheets in the file's content.xml. Its settings.xml says which is in front."""
    root = fromstring(content)
    styles = root.findall(".//{*}style")
    looks = {_attr(style, "name"): _ods_look(style) for style in styles}
    unseen = {_attr(s, "name") for s in styles if any(_attr(p, "display") == "false" for p in s)}
    scripts = {
        _attr(style, "name"): subscript if position.startswith(("sub", "-")) else superscript
        for style in styles
        for properties in style
        if (position := _attr(properties, "text-position")) and not position.startswith("0%")
    }
    items = fromstring(settings).iterfind(".//{*}config-item") if settings else ()
    front = [item.text for item in items if _attr(item, "name") == "ActiveTable"]
    return [
        _Sheet(name, list(islice(_ods_cells(table, looks, scripts), MOST_CELLS + 1)), name in front)
        for table in root.iterfind(".//{*}spreadsheet/{*}table")
        if (name := _attr(table, "name")) and _attr(table, "style-name") not in unseen
    ]


def _ods_look(style: Element) -> dict[str, bool]:
    """Whether a style is bold and whether it is italic, so far as it says."""
    names = ("bold", "font-weight"), ("italic", "font-style")
    return {look: v == look for p in style for look, name in names if (v := _attr(p, name))}


def _ods_cells(table: Element, looks: _Looks, scripts: Mapping[str, _Script]) -> Iterator[_Cell]:
    columns = list(_ods_spans(table.iterfind(".//{*}table-column"), "columns"))
    for rows, row in _ods_spans(table.iterfind(".//{*}table-row"), "rows"):
        for span, cell in _ods_spans(row, "columns"):
            parts = [
                part
                for line in cell.iterfind("{*}p")
                for part in (("\n", {}), *_ods_parts(line, looks, scripts))
            ][1:]
            text = "".join(words for words, _ in parts)
            if not text or cell.tag.endswith("covered-table-cell"):
                continue
            for y, x in product(rows, span):
                column = next((column for within, column in columns if x in within), row)
                style = _attr(cell, "style-name") or _attr(column, "default-cell-style-name")
                hidden = any(
                    _attr(e, "visibility") in ("collapse", "filter") for e in (row, column)
                )
                look = looks.get(style, {})
                shown = _formatted([_Run(words, **look | own) for words, own in parts])
                last = y + int(_attr(cell, "number-rows-spanned") or 1) - 1
                is_bold = look.get("bold", False)
                yield _Cell(y, x, shown, _ods_fault(cell, text), is_bold, hidden, last)


def _ods_spans(elements: Iterable[Element], unit: str) -> Iterator[tuple[range, Element]]:
    """Each element with the rows or columns that it stands for, as equal ones are stored once."""
    span = range(1)
    for element in elements:
        repeats = int(_attr(element, f"number-{unit}-repeated") or 1)
        span = range(span.stop, span.stop + min(repeats, MOST_CELLS))
        yield span, element


def _ods_fault(cell: Element, text: str) -> str:
    kinds = {value for name, value in cell.items() if name.endswith("}value-type")}
    if kinds & {"date", "time"}:
        return _date_fault(text)
    return _error_fault(text) if "error" in kinds else ""


def _ods_parts(
    line: Element, looks: _Looks, scripts: Mapping[str, _Script]
) -> Iterator[tuple[str, dict[str, bool]]]:
    yield line.text or "", {}
    for span in line:
        yield _ods_text(span, scripts), looks.get(_attr(span, "style-name"), {})
        yield span.tail or "", {}


def _ods_text(element: Element, scripts: Mapping[str, _Script]) -> str:
    if element.tag.endswith(("}s", "}tab", "}line-break")):
        return "\n" if element.tag.endswith("}line-break") else " "
    inner = "".join(_ods_text(child, scripts) + (child.tail or "") for child in element)
    return scripts.get(_attr(element, "style-name"), str)((element.text or "") + inner)


def _attr(element: Element, attribute: str) -> str:
    return next((value for name, value in element.items() if name.endswith("}" + attribute)), "")


def _text_and_fault(value: object, form: str) -> tuple[str, str]:
    """What a cell with that value and number format shows, or else why it cannot be printed."""
    if isinstance(value, str):
        return value, ""
    if isinstance(value, bool):
        return str(value).upper(), ""
    if not isinstance(value, int | float):
        return "", _date_fault(value)
    if text := _formatted_number(value, form):
        return text, ""
    return "", f"holds {value} in a format that cannot be printed ({form}). {_AS_TEXT}"


def _date_fault(value: object) -> str:
    return f"holds a date or time ({value}), as a spreadsheet makes of 3/4 or 1:30. {_AS_TEXT}"


def _error_fault(value: object) -> str:
    return f"shows the error {value}. Correct it, or type what it should say."


def _formatted_number(value: float, number_format: str) -> str | None:
    """The number in that format, or None if the format is not one that can be followed.

    >>> [_formatted_number(1.5, form) for form in ("0%", "# ?/?", "000", '"£"#,##0.00')]
    ['150%', '1 1/2', '002', '£1.50']
    """
    sections = number_format.split(";")  # positive; negative; zero
    index = 1 if value < 0 else 2 if value == 0 else 0
    own_section = index < len(sections) and sections[index] != "@"
    section = sections[index if own_section else 0]
    tokens = list(_FORMAT_TOKEN.finditer(section))
    understood = "".join(token[0] for token in tokens) == section
    if not understood or sum(bool(token["digits"]) for token in tokens) != 1:
        return None
    number = abs(Decimal(f"{value:.15g}")) * 100 ** sum(token[0] == "%" for token in tokens)
    sign = "-" if value < 0 and not own_section else ""
    return sign + "".join(_format_piece(token, number) for token in tokens).strip()


def _format_piece(token: re.Match[str], number: Decimal) -> str:
    pattern = token["digits"]
    if not pattern:
        return token[token.lastgroup] if token.lastgroup else ""
    if pattern.lower() in ("general", "@"):
        return _general(number)
    if "E" in pattern.upper():
        return _scientific(number, *pattern.upper().split("E+"))
    return _fraction(number, pattern) if "/" in pattern else _decimal(number, pattern)


def _general(number: Decimal) -> str:
    """Ten digits or so, with an exponent where those would not show the number."""
    if number >= 10**15 or (number < Decimal("0.0001") and round(number, 9) != number):
        return _scientific(number, "0.#####", "00")
    return _decimal(number, "0." + "#" * (10 - len(str(int(number)))))


def _scientific(number: Decimal, pattern: str, exponent_pattern: str) -> str:
    # Rounding comes first, since it may carry: 9.999 is 1.00E+01.
    rounded = Context(len(pattern.replace(".", "")), ROUND_HALF_UP).plus(number)
    exponent = rounded.adjusted() if rounded else 0
    digits = _decimal(rounded.scaleb(-exponent), pattern)
    return f"{digits}E{exponent:+0{len(exponent_pattern) + 1}d}"


def _decimal(number: Decimal, pattern: str) -> str:
    before, _, after = pattern.partition(".")
    steps = int(number.scaleb(len(after)).to_integral_value(ROUND_HALF_UP))
    whole, part = divmod(steps, 10 ** len(after))
    decimals = str(part).zfill(len(after)).rstrip("0").ljust(after.count("0"), "0")
    digits = format(whole, f"0{before.count('0')}{',' if ',' in before else ''}d")
    digits = digits if whole or "0" in before else ""
    return f"{digits}.{decimals}" if decimals else digits


def _fraction(number: Decimal, pattern: str) -> str:
    below = pattern.partition("/")[2]
    if below.isdigit():
        denominator = int(below)
        numerator = int((number * denominator).to_integral_value(ROUND_HALF_UP))
    else:
        nearest = Fraction(number).limit_denominator(10 ** len(below) - 1)
        numerator, denominator = nearest.as_integer_ratio()
    whole, rest = divmod(numerator, denominator)
    if " " not in pattern:
        return f"{numerator}/{denominator}"
    if not rest:
        return str(whole)
    part = f"{rest}/{denominator}"
    return f"{whole} {part}" if whole or pattern[0] == "0" else part
