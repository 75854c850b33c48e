"""Makes one item of rows that mean the same, which would give two cards a second true match."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from deckmaker.items.item import Form, Item, Row, picture_form
from deckmaker.items.likeness import as_read
from deckmaker.items.sums import RowValues, is_text, sum_warnings
from deckmaker.messages import DeckmakerError, counted, listed, tag
from deckmaker.pictures.finding import PictureFile

# Makes one item of rows that mean the same, which would give two cards a second true match.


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


# Makes sure that a name on a card stands for one form of one item.


def distinct_items(
    rows: Sequence[Sequence[Form]], *, may_repeat: bool = False
) -> tuple[tuple[Item, ...], list[str]]:
    """An item a row, and notes. Repeats are refused, and pictures that share a name numbered."""
    rows = list(map(_without_repeats, rows))
    forms = [form for row in rows for form in row]
    if not may_repeat:
        refuse_repeats(forms)
    taken = {form.key for form in forms if not isinstance(form.content, PictureFile)}
    notes = []

    def named(form: Form, row: Sequence[Form]) -> Form:
        if isinstance(form.content, PictureFile) and form.key in taken:
            names = (f"{form.name} ({n})" for n in count(2))
            name = next(name for name in names if (form.side, name) not in taken)
            label = form.label
            # A picture beside its own name is no surprise, and that name still suits it.
            if sum(other.key == form.key for other in row) == 1:
                notes.append(f"{form.place} is called {name}, as {form.name} is taken.")
                if not form.has_own_label:
                    label = picture_form(form.content, form.place, name).label
            form = replace(form, name=name, label=label)
        taken.add(form.key)
        return form

    return tuple(Item.of(*(named(form, row) for form in row)) for row in rows), notes


def refuse_repeats(forms: Iterable[Form]) -> None:
    places: dict[object, list[Form]] = {}
    for form in forms:
        places.setdefault((form.side, form.content), []).append(form)
    if repeats := [group for group in places.values() if len(group) > 1]:
        named = (f"{group[0].name} ({listed(form.place for form in group)})" for group in repeats)
        raise DeckmakerError(
            f"Given more than once: {listed(named)}. Two cards would then match in two ways, "
            "so remove or change the repeats."
            + tag((form.row for group in repeats for form in group), "repeated")
        )


def _without_repeats(row: Sequence[Form]) -> list[Form]:
    """A word may be the same in two languages."""
    first: dict[object, Form] = {}
    for form in row:
        first.setdefault((form.side, form.content), form)
    return list(first.values())
