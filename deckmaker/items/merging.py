"""Makes one item of rows that mean the same, which would give two cards a second true match."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from deckmaker.errors import counted, listed, tag
from deckmaker.items.item import Form
from deckmaker.items.likeness.words import as_read
from deckmaker.items.material import Row
from deckmaker.items.sums import RowValues, is_text, sum_warnings


class Merged(NamedTuple):
    rows: list[Row]
    notes: list[str]
    warnings: list[str]


def merged(rows: Sequence[Row]) -> Merged:
    """Rows of pairs or of forms. Each item stands where its first row stood, and begins with it."""
    valued = list(map(RowValues.of, rows))
    groups = _groups(valued)
    items = [_joined([row.forms for row in group]) for group in groups]
    return Merged(items, list(_notes(groups)), sum_warnings(groups))


def _groups(rows: Sequence[RowValues]) -> list[list[RowValues]]:
    stated = {row.value for row in rows if row.is_equation} - {None}
    leaders = list(range(len(rows)))

    def leader(number: int) -> int:
        while leaders[number] != number:
            leaders[number] = leaders[leaders[number]]
            number = leaders[number]
        return number

    def ties(row: RowValues) -> Iterator[Hashable]:
        yield from (_as_printed(form) for form in row.forms if form.side)
        # Beside words, a number may be no amount: 3/4 and 6/8 are different time signatures. It
        # counts as one if another row calculates it, unless it is a question about that number.
        if row.value in stated and (row.is_equation or not row.asks_for_words):
            yield row.value

    first: dict[Hashable, int] = {}
    for number, row in enumerate(rows):
        # A row that is typed twice is probably a slip, and is left apart to be refused.
        if first.setdefault(tuple((f.side, f.content) for f in row.forms), number) == number:
            for tie in ties(row):
                leaders[leader(number)] = leader(first.setdefault(tie, number))
    groups: dict[int, list[RowValues]] = {}
    for number, row in enumerate(rows):
        groups.setdefault(leader(number), []).append(row)
    return list(groups.values())


def _as_printed(form: Form) -> Hashable:
    return form.side, as_read(form.name) if is_text(form) else form.content


def _joined(rows: Sequence[Row]) -> Row:
    if len(rows) == 1:
        return rows[0]
    first: dict[Hashable, Form] = {}
    for form in (form for row in rows for form in row):
        first.setdefault(_as_printed(form), form)
    return tuple(first.values())


def _notes(groups: Sequence[Sequence[RowValues]]) -> Iterator[str]:
    if several := [group for group in groups if len(group) > 1]:
        named = [f"{group[0].title} ({len(group)} rows)" for group in several]
        yield (
            f"Merged {sum(map(len, several))} rows that share an answer or a value into "
            f"{counted(len(several), 'item')}, whose forms take turns, so that no cards match "
            f"twice: {listed(named, most=6)}. The list makes {counted(len(groups), 'item')} in all."
            + tag(row.forms[0].row for group in several for row in group)
        )
