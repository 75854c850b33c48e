"""Suits a built-in template to any sheet, whatever its columns are called."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from deckmaker.games.cards.binding import PAINTS
from deckmaker.games.cards.names import key
from deckmaker.games.cards.rows import Rows, read_rows
from deckmaker.items.sources import names_a_picture
from deckmaker.lists.options import TableOptions
from deckmaker.lists.table import quoted
from deckmaker.messages import listed
from deckmaker.typeset.twemoji import emoji_picture, letters

_LONGEST_NUMBER, _LONGEST_NAME = 3, 24


@dataclass(frozen=True)
class _Column:
    index: int
    name: str
    cells: Sequence[str]
    """Those that are filled."""

    def mostly(self, holds: Callable[[str], object]) -> bool:
        return 2 * sum(map(bool, map(holds, self.cells))) > len(self.cells)


def _is_picture(cell: str) -> bool:
    return names_a_picture(cell) or (len(letters(cell)) == 1 and emoji_picture(cell) is not None)


def _is_number(cell: str) -> bool:
    return len(cell) <= _LONGEST_NUMBER and any(map(str.isdecimal, cell))


def _is_prose(cell: str) -> bool:
    return len(cell) > _LONGEST_NAME


def _numbers_rows(column: _Column) -> bool:
    cells = list(dict.fromkeys(column.cells))
    return column.index == 0 and cells == [str(n + 1) for n in range(len(cells))]


def _pictures(columns: Sequence[_Column]) -> list[_Column]:
    return [column for column in columns if column.mostly(_is_picture)]


def _numbers(columns: Sequence[_Column]) -> list[_Column]:
    return sorted((column for column in columns if column.mostly(_is_number)), key=_numbers_rows)


def _words(columns: Sequence[_Column]) -> list[_Column]:
    others = _pictures(columns) + _numbers(columns)
    return [column for column in columns if column not in others]


def _longest(columns: Sequence[_Column]) -> list[_Column]:
    return sorted(_words(columns), key=lambda column: -sum(map(len, column.cells)))


def _short(columns: Sequence[_Column]) -> list[_Column]:
    return [column for column in _words(columns) if not column.mostly(_is_prose)]


def _names(columns: Sequence[_Column]) -> list[_Column]:
    return [*_short(columns), *_words(columns)]


def _any(columns: Sequence[_Column]) -> list[_Column]:
    return [*_words(columns), *columns]


def _art(columns: Sequence[_Column]) -> list[_Column]:
    return [*_pictures(columns), *reversed(columns)]


_SLOTS: Mapping[str, Mapping[str, Callable[[Sequence[_Column]], list[_Column]]]] = {
    "picture": {"Picture": _art, "Title": _any},
    "game": {"Art": _pictures, "Cost": _numbers, "Name": _names, "Rules": _longest, "Type": _short},
    "quiz": {
        "Picture": _pictures,
        "Question": _longest,
        "Answer": _any,
        "Topic": _short,
        "Fact": _longest,
    },
}
"""Each template's slots, in the order in which they choose, with the columns that each prefers."""


def read_any_sheet(path: Path, options: TableOptions) -> Rows:
    """A lone slot's name makes no header, since a card may well say "Art" or "picture"."""
    wanted = {key(slot) for slots in _SLOTS.values() for slot in slots}
    return read_rows(path, options, wanted, fewest_wanted=2)


def suited_template(rows: Rows) -> str:
    columns = _printable(rows)
    if {"question", "answer"} <= {key(column.name) for column in columns}:
        return "quiz"
    has_prose = any(column.mostly(_is_prose) for column in columns)
    return "game" if len(columns) > len(_SLOTS["picture"]) or has_prose else "picture"


def stand_ins(template: str, rows: Rows) -> dict[str, int | None]:
    """For each slot that has no column of its name, the column that fills it, if one does."""
    slots = _SLOTS[template]
    free = [column for column in _printable(rows) if key(column.name) not in map(key, slots)]
    found: dict[str, int | None] = {}
    for slot, preferred in slots.items():
        if key(slot) not in map(key, rows.columns):
            column = next(iter(preferred(free)), None)
            found[slot] = column.index if column else None
            free = [other for other in free if other is not column]
    return found


def told(template: str, rows: Rows, found: Mapping[str, int | None]) -> Iterator[str]:
    filled = [f"{quoted(rows.columns[n])} as {slot}" for slot, n in found.items() if n is not None]
    if filled:
        yield (
            f"The {template} template prints {listed(filled)}. "
            "To choose otherwise, call a column by its slot's name."
        )
    if empty := [slot for slot, index in found.items() if index is None]:
        yield f"No column suits the {template} template's {listed(empty, 'or')}."


def _printable(rows: Rows) -> list[_Column]:
    columns = (
        _Column(index, name, [card.symbols[index] for card in rows.cards if card.symbols[index]])
        for index, name in enumerate(rows.columns)
        if not key(name).endswith(tuple(f".{paint}" for paint in PAINTS))
    )
    return [column for column in columns if column.cells]
