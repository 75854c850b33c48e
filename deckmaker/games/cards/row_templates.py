"""Finds the templates that a sheet's rows choose, in its `template` and `back` columns."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from deckmaker.deck import Card
from deckmaker.games.cards import SIDES
from deckmaker.games.cards.rows import Fault, Rows
from deckmaker.games.cards.template import name_key
from deckmaker.lists.table import quoted
from deckmaker.messages import DeckmakerError, flag
from deckmaker.pictures.finding import PictureFile

_COLUMN_NAMES = dict(zip(SIDES, ("template", "back"), strict=True))
Finder = Callable[[str], PictureFile | None]


@dataclass(frozen=True)
class RowTemplates:
    columns: Mapping[str, int] = field(default_factory=dict)
    """For each side that rows choose, by the option that gives its usual template."""
    files: Mapping[tuple[str, str], PictureFile] = field(default_factory=dict)
    """Those that were found, by side and file name."""

    def choice(self, card: Card, side: str) -> tuple[str, str]:
        """The side and the name of the card's template there, which is empty for the usual one."""
        return side, _file_name(card.symbols[self.columns[side]]) if side in self.columns else ""

    def faults(self, rows: Rows, given: Collection[str], find: Finder) -> Iterator[Fault]:
        """The cells that lead to no template. `given` are the sides that have a usual one."""
        for card in rows.cards:
            for side, column in self.columns.items():
                _, name = self.choice(card, side)
                try:
                    if name and (side, name) not in self.files and not find(name):
                        raise DeckmakerError(f"there is no template {quoted(name)}.")
                    if not name and side not in given:
                        raise DeckmakerError("it is empty. Fill it, or give " + flag(side) + ".")
                except DeckmakerError as error:
                    yield card.number, rows.columns[column], error.message


def row_templates(rows: Rows, printed: Collection[str], find: Finder) -> RowTemplates:
    """A column is an ordinary one if its key is among the `printed`, or if it names no SVG file."""
    columns, files = {}, dict[tuple[str, str], PictureFile]()
    keys = list(map(name_key, rows.columns))
    for side, key in _COLUMN_NAMES.items():
        if key not in keys or key in printed:
            continue
        cells = dict.fromkeys(filter(None, (card.symbols[keys.index(key)] for card in rows.cards)))
        found = {}
        for name in map(_file_name, cells):
            with suppress(DeckmakerError):  # It is reported with the other faults.
                if file := find(name):
                    found[side, name] = file
        is_named = any(cell == _file_name(cell) for cell in cells)
        # The back of a word card may well say "cat", beside a cat.svg for its front.
        others = {cell for card in rows.cards for cell in card.symbols} - cells.keys()
        if is_named or (found and (key != "back" or others.isdisjoint(n for _, n in found))):
            columns[side] = keys.index(key)
            files |= found
    return RowTemplates(columns, files)


def _file_name(cell: str) -> str:
    return cell if not cell or cell.lower().endswith(".svg") else f"{cell}.svg"
