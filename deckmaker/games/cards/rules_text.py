"""Prepares a sheet's rules text: the pictures in its lines, and a workbook's bold and italic."""

from collections.abc import Container, Iterator
from pathlib import PureWindowsPath

from deckmaker.cards.markup import has_markup, read_markup
from deckmaker.games.cards.column_mapping import Binding, SlotPlace
from deckmaker.games.cards.row_templates import Finder
from deckmaker.games.cards.rows import Fault, Rows
from deckmaker.games.cards.template import name_key
from deckmaker.items.item import Form, picture_form
from deckmaker.items.sources import names_a_picture, text_form
from deckmaker.lists.table import FormattedCell, quoted
from deckmaker.messages import DeckmakerError, listed
from deckmaker.pictures.finding import SUFFIXES

LIKELY_SUFFIXES = [
    case(suffix)
    for case in (str.lower, str.upper)
    for suffix in dict.fromkeys([".png", *sorted(SUFFIXES)])
]
"""In the order in which they are tried for a picture that is named without one."""


class RulesText:
    """The cells that are read as markup, which in the first edition are none."""

    def __init__(self, rows: Rows, binding: Binding, edition: int) -> None:
        slots = [p for side in binding.pieces for p in side if isinstance(p, SlotPlace)]
        self._rows = rows
        self._columns = {n for s in slots if edition > 1 and not s.style.plain for n in s.columns}
        blanks = (name_key(name) for text in binding.texts for name in text.blanks)
        self._as_typed = {n for slot in slots if slot.style.plain for n in slot.columns}
        self._as_typed |= {binding.index[name] for name in blanks if name in binding.index}
        self.inserts: dict[str, Form] = {}
        """The pictures and formulas in lines, by how they are typed, as in {coin}."""
        self.cells: set[str] = set()
        """Those that have markup, and so are no formula."""
        self.faults: list[Fault] = []
        self._unfound: dict[str, None] = {}

    def read(self, find: Finder, maths: bool | None) -> None:
        """Fills in `inserts`, `cells` and `faults`."""
        looked_for = set()
        for number, column, cell in self._places():
            place = f"{self._rows.places[number]}, {self._rows.columns[column]}"
            typed = [run.text for run in read_markup(cell) if run.is_insert]
            try:
                for name in (name for name in typed if name[0] == "{" and name not in looked_for):
                    looked_for.add(name)
                    if file := next(filter(None, map(find, _file_names(name))), None):
                        self.inserts[name] = picture_form(file, place)
                    elif names_a_picture(name[1:-1]):
                        self._unfound[name] = None
                if has_markup(cell) or any(n[0] == "{" and n in self.inserts for n in typed):
                    self.cells.add(cell)
                    for latex in (name for name in typed if name[0] != "{"):
                        self.inserts[latex] = text_form(latex, place, maths is not False)
            except DeckmakerError as error:
                self.faults.append((number, self._rows.columns[column], error.message))

    def warnings(self) -> Iterator[str]:
        if self._unfound:
            yield (
                f"{self._rows.name}: there is no picture for "
                f"{listed(map(quoted, self._unfound), 'or')}, so it is printed as typed."
            )

    def formatted_rows(self, not_words: Container[str]) -> Rows:
        """The rows with a workbook's bold and italic as markup, where no tag would be printed."""
        columns = self._columns - self._as_typed

        def marked(column: int, cell: str) -> str:
            is_words = column in columns and cell not in not_words
            return cell.markup if is_words and isinstance(cell, FormattedCell) else cell

        return self._rows.edited(marked)

    def _places(self) -> Iterator[tuple[int, int, str]]:
        for card in self._rows.cards:
            for column in sorted(self._columns):
                if not names_a_picture(cell := card.symbols[column]):
                    yield card.number, column, cell


def _file_names(typed: str) -> list[str]:
    """A project keeps the picture under the name in its braces, which is so never a full path."""
    if PureWindowsPath(name := typed[1:-1].strip()).anchor:
        return []
    return [typed, *([name] if names_a_picture(name) else (name + s for s in LIKELY_SUFFIXES))]
