"""Builds the pages that go with the decks."""

from collections.abc import Sequence
from pathlib import Path

from deckmaker.drawing.items import Page
from deckmaker.errors import counted
from deckmaker.games.hamilternion import Cayley
from deckmaker.games.hamilternion.cayley import key_page, table_pages, type_size
from deckmaker.games.hamilternion.rules import PACK
from deckmaker.games.hamilternion.suits import Palette
from deckmaker.games.hamilternion.tables import Notation
from deckmaker.games.spotit.legend import legend_pages
from deckmaker.handouts.calibration import calibration_pages
from deckmaker.kinds import Choice
from deckmaker.options import refuse
from deckmaker.printing import TwoSided
from deckmaker.progress import unreported
from deckmaker.saving import PathLike, Report, file_for, format_for, save
from deckmaker.sheets.paper import OnPaper, paper_name, paper_size
from deckmaker.symbols.icon_sets import icon_set, icon_set_names
from deckmaker.symbols.symbol import Look, Workshop, words_among
from deckmaker.units import POINT
from deckmaker.writers.pdf import to_pdf

_SMALLEST_LEGIBLE_TYPE = 6 * POINT


def build_cayley(sheet: Cayley | None = None, output: PathLike | None = None) -> Report:
    """Write Hamilternion's Cayley table to `output`, or else into out/."""
    sheet = sheet or Cayley()
    name = format_for(output, sheet.format, ("pdf", "csv"))
    path = file_for(output, f"cayley.{name}")
    if name == "csv":
        refuse(sheet, ["paper", "large", "four_colour"], "a CSV file has no pages or colours.")
        rows: list[list[object]] = [["", *PACK]]
        rows += [[left, *(sheet(left, right) for right in PACK)] for left in PACK]
        text = "".join(",".join(map(str, cells)) + "\r\n" for cells in rows)
        return Report(save([(path, text.encode())]), f"Wrote {path}: the Cayley table.")
    notation, paper = Notation(sheet, Palette(sheet.four_colour)), paper_size(sheet.paper)
    pages = [*table_pages(notation, paper, large=sheet.large), key_page(notation, paper)]
    size = type_size(paper, large=sheet.large)
    too_small = f"The table's type is only {size / POINT:.1f} pt. Try --large or a larger --paper."
    warnings = [too_small] if size < _SMALLEST_LEGIBLE_TYPE else []
    return _write_pages(pages, path, "Hamilternion's Cayley table", sheet.paper, warnings)


def build_icon_sheet(name: str, output: PathLike | None = None, *, paper: str = "a4") -> Report:
    """Write a labelled contact sheet of a built-in set."""
    name, paper = Choice(*icon_set_names()).read(name), OnPaper(paper=paper).paper
    format_for(output, None, ["pdf"])
    entries = icon_set(name).entries
    symbols = Workshop(Look(), unreported).make(entries, words_among(entries))
    title = f"The {name} set"
    pages = legend_pages(title, [symbols], paper_size(paper))
    return _write_pages(pages, file_for(output, f"icons-{name}.pdf"), title, paper, [])


def build_calibration(output: PathLike | None = None, printer: TwoSided | None = None) -> Report:
    """Write the two-sided sheet that measures a printer's scale and back offset."""
    printer = printer or TwoSided()
    format_for(output, None, ["pdf"])
    pages = calibration_pages(paper_size(printer.paper), printer.flip or "long", printer.offset)
    path = file_for(output, "calibration.pdf")
    return _write_pages(pages, path, "Printer calibration", printer.paper, [])


def _write_pages(
    pages: Sequence[Page], path: Path, title: str, paper: str, warnings: list[str]
) -> Report:
    files = save([(path, to_pdf(pages, title, warnings.append))])
    summary = f"Wrote {path}: {title}, on {counted(len(pages), 'page')} of {paper_name(paper)}."
    return Report(files, summary, (), tuple(dict.fromkeys(warnings)))
