"""Puts a plain sheet in the place of a custom deck's workbook, which may hold much else."""

import csv
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count, groupby
from pathlib import Path, PureWindowsPath
from tempfile import mkdtemp

from deckmaker.games.cards import Cards
from deckmaker.games.cards.template import name_key
from deckmaker.items.sources import names_a_picture
from deckmaker.lists.options import TableOptions
from deckmaker.lists.reading import errors_of, read_table
from deckmaker.project.tables import Table


def with_printed_cells(game: Cards, made: Cards, folder: Path) -> Cards:
    """The game with a sheet, written in that folder, of the cells that `made` prints."""
    contents, pictures = made.contents(), game.stored.pictures or {}
    rows, printed = contents.rows, sorted(contents.binding.printed_columns)
    names, chosen = _without_folders(list(pictures)), made.row_templates
    header = [rows.columns[column] for column in printed]
    # A printed Count may hold words, while another column does the counting.
    is_taken = "count" in map(name_key, header)
    is_counted = is_taken and rows.counted_by in header
    lines = [header + ["Copies" if is_taken else "Count"] * (not is_counted)]
    for _, copies in groupby(rows.cards, lambda card: rows.places[card.number]):
        first, *others = copies
        # A row may name its template without the suffix.
        whole = {n: chosen.choice(first, side)[1] for side, n in chosen.columns.items()}
        cells = (whole.get(column, first.symbols[column]) for column in printed)
        copies_cell = [] if is_counted else [str(1 + len(others))]
        lines.append([*(names.get(cell, cell) for cell in cells), *copies_cell])
    is_narrower = len(printed) < len(rows.columns)
    return replace(
        game,
        data=_written(lines, Path(str(game.data)), folder),
        sheet=None,
        encoding=None,
        rows=None,
        # With fewer columns, another built-in template might seem to suit.
        template=game.template or (made.built_in_name if is_narrower else None),
        stored=replace(game.stored, pictures={names[c]: file for c, file in pictures.items()}),
    )


def visible_sheet(options: Table, folder: Path) -> Table:
    """The options of a custom deck that is not printed, with only its sheet's visible cells."""
    if not options.get("data"):
        return options
    path = Path(options["data"]).expanduser()
    reading = TableOptions(sheet=options.get("sheet"), encoding=options.get("encoding"))
    with errors_of(path.name):
        table = read_table(path, reading)
    lines = [table.names] if table.names else []
    lines += [tuple(map(line.with_breaks, range(len(line.cells)))) for line in table.lines]
    plain = _written((tuple(map(_bare_path, line)) for line in lines), path, folder)
    return options | {"data": plain, "sheet": None, "encoding": None}


def _written(lines: Iterable[Sequence[str]], original: Path, folder: Path) -> Path:
    path = Path(mkdtemp(dir=folder), f"{original.stem}.csv")
    # The mark tells Excel the encoding, and the quotes leave no doubt about the separator.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, quoting=csv.QUOTE_ALL, lineterminator="\n").writerows(lines)
    return path


def _bare_path(cell: str) -> str:
    path = PureWindowsPath(cell)
    return path.name if path.anchor and names_a_picture(cell) else cell


def _without_folders(cells: Sequence[str]) -> dict[str, str]:
    """A different name for each picture's cell, with no absolute path."""
    names = {cell: cell for cell in cells if _bare_path(cell) == cell}
    for cell in (cell for cell in cells if cell not in names):
        name = _bare_path(cell)
        choices = (f"{number}/{name}" if number > 1 else name for number in count(1))
        names[cell] = next(choice for choice in choices if choice not in names.values())
    return names
