"""Turns rows into distinct items, so that no two cards have a second true match.

A row that is typed twice is used once, and rows that share an answer or a value are merged. Other
repeats are refused, and sums that seem wrong get a warning.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, combinations, count
from typing import NamedTuple

from deckmaker.grouping import grouped
from deckmaker.items.item import Form, Item, Row
from deckmaker.items.likeness import as_read
from deckmaker.items.photo_names import printed_name, spelt_out
from deckmaker.maths.algebra import Value, right_answer, row_values
from deckmaker.messages import DeckmakerError, Message, Objection, counted, listed

_RANGE = re.compile(r"\d+[-–]\d+|\d{3,4} [-–] \d{3,4}")
_DECIMAL = re.compile(r"[-−]?\d*(?:[.,](\d+))? ?(%?)")
OPERATION = re.compile(r"\d ?[+×x*·÷] ?\d|\d [-−:] \d")


class Merged(NamedTuple):
    rows: list[Row]
    notes: list[str]
    warnings: list[str]


@dataclass(frozen=True, eq=False)
class RowValues:
    """A row, with the values of its arithmetic."""

    forms: Row
    cells: tuple[tuple[Form, frozenset[Value]], ...]
    """The forms that are arithmetic, each with what it may be worth."""

    @classmethod
    def of(cls, forms: Row) -> "RowValues":
        texts = [form for form in forms if not form.is_picture]
        worth = row_values([form.name for form in texts])
        cells = [(form, found) for form, found in zip(texts, worth, strict=True) if found]
        if len(cells) == 1 and _RANGE.fullmatch(cells[0][0].name):
            cells = []  # Beside words, 1914-1918 is a span of years and 3-1 a score.
        return cls(forms, tuple(cells))

    @property
    def value(self) -> Value | None:
        """The one value that all its arithmetic can have."""
        readings = [found for _, found in self.cells] or [frozenset()]
        shared = frozenset.intersection(*readings)
        return min(shared) if len(shared) == 1 else None

    @property
    def is_equation(self) -> bool:
        return len(self.cells) > 1

    @property
    def asks_for_words(self) -> bool:
        return any(form.side for form in self.forms) and not any(f.side for f, _ in self.cells)

    @property
    def disagrees(self) -> bool:
        return not all(
            any(
                a == b or _rounds(a, b, other.name) or _rounds(b, a, one.name) for a in x for b in y
            )
            for (one, x), (other, y) in combinations(self.cells, 2)
        )

    @property
    def title(self) -> str:
        """Its answer, if it has one."""
        return max(self.forms, key=lambda form: form.side).name


def merged(rows: Sequence[Row]) -> Merged:
    """Merges rows of pairs or forms that mean the same, into the place of the first of them."""
    rows, notes = _each_once(rows)
    valued = list(map(RowValues.of, rows))
    groups = _groups(valued)
    items = [_joined([row.forms for row in group]) for group in groups]
    return Merged(items, [*notes, *_merge_notes(groups)], _sum_warnings(groups))


def distinct_items(
    rows: Sequence[Sequence[Form]], *, may_repeat: bool = False
) -> tuple[tuple[Item, ...], list[str]]:
    """An item for each row, and notes. Refuses repeats, and numbers pictures of one name."""
    # A word may be the same in two languages, and so twice in its row.
    rows = [_first_of_each(row, lambda form: (form.side, form.content)) for row in rows]
    notes: list[str] = []
    if not may_repeat:
        rows, notes = _each_once(rows)
        refuse_repeats(chain(*rows))
    taken = {form.key for form in chain(*rows) if not form.file}

    def named(form: Form, row: Sequence[Form]) -> Form:
        if form.file and form.key in taken:
            names = (f"{form.name} ({n})" for n in count(2))
            name = next(name for name in names if (form.side, name) not in taken)
            label = form.label
            # A picture beside its own name is no surprise, and that name still suits it.
            if sum(other.key == form.key for other in row) == 1:
                notes.append(f"{form.place} is called {name}, as {form.name} is taken.")
                if label and not form.has_own_label:
                    is_whole = printed_name(form.name) == spelt_out(form.name)
                    label = spelt_out(name) if is_whole else label + name.removeprefix(form.name)
            form = replace(form, name=name, label=label)
        taken.add(form.key)
        return form

    return tuple(Item.of(*(named(form, row) for form in row)) for row in rows), notes


def refuse_repeats(forms: Iterable[Form]) -> None:
    places = grouped(((form.side, form.content), form) for form in forms)
    if repeats := [group for group in places.values() if len(group) > 1]:
        raise DeckmakerError(
            f"Given more than once: {_with_places(repeats)}. Two cards would then match in two "
            "ways, so remove or change the repeats."
            + Message(rows=(form.row for group in repeats for form in group), mark="repeated")
        )


def _each_once(rows: Sequence[Sequence[Form]]) -> tuple[list[Row], list[str]]:
    """Drops each row of text that repeats an earlier one, with a note.

    A picture that is given twice may be a slip for another, and so is left to be refused.
    """
    copies: dict[Hashable, list[Row]] = {}
    for number, row in enumerate(rows):
        is_text = not all(form.is_picture for form in row)
        key = tuple((form.side, form.content) for form in row) if is_text else number
        copies.setdefault(key, []).append(tuple(row))
    notes: list[str] = []
    if repeats := [[row[0] for row in same] for same in copies.values() if same[1:]]:
        note = f"Used once, though given more than once: {_with_places(repeats)}."
        notes.append(Message(note, rows=(form.row for form in chain(*repeats)), mark="repeated"))
    return [same[0] for same in copies.values()], notes


def _with_places(repeats: Iterable[Sequence[Form]]) -> str:
    return listed(f"{same[0].name} ({listed(form.place for form in same)})" for same in repeats)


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
        for tie in ties(row):
            leaders[leader(number)] = leader(first.setdefault(tie, number))
    return list(grouped((leader(number), row) for number, row in enumerate(rows)).values())


def _as_printed(form: Form) -> Hashable:
    return form.side, form.content if form.is_picture else as_read(form.name)


def _joined(rows: Sequence[Row]) -> Row:
    return rows[0] if len(rows) == 1 else _first_of_each(chain(*rows), _as_printed)


def _first_of_each(forms: Iterable[Form], key: Callable[[Form], Hashable]) -> Row:
    return tuple(same[0] for same in grouped((key(form), form) for form in forms).values())


def _merge_notes(groups: Sequence[Sequence[RowValues]]) -> Iterator[str]:
    if several := [group for group in groups if len(group) > 1]:
        named = [f"{group[0].title} ({len(group)} rows)" for group in several]
        yield (
            f"Merged {sum(map(len, several))} rows that share an answer or a value into "
            f"{counted(len(several), 'item')}, so that equal ones match: "
            f"{listed(named, most=6)}. The list makes {counted(len(groups), 'item')} in all."
            + Message(rows=(row.forms[0].row for group in several for row in group))
        )


def _sum_warnings(items: Sequence[Sequence[RowValues]]) -> list[str]:
    """Warns of wrong sums, and of equal ones in different items. An item is a group of rows."""
    wrong = _wrong_rows([row for rows in items for row in rows])
    slips = list(map(_slip, wrong))
    warnings: list[str] = []
    if slips:
        warning = f"Check the arithmetic, which seems wrong: {listed(slips)}."
        warnings.append(Objection(warning, rows=(row.forms[0].row for row in wrong), mark="faulty"))
    if shared := list(_shared_values(items, set(wrong))):
        equal = dict.fromkeys(
            " = ".join(f"{f.name} ({f.place})" for f in forms) for forms in shared
        )
        warnings.append(
            "These are equal but belong to different items, so some cards may seem to match "
            f"twice: {listed(equal, most=6)}. If so, change or remove one of each."
            + Message(rows=(form.row for forms in shared for form in forms), mark="alike")
        )
    return warnings


def _slip(row: RowValues) -> str:
    """A wrong row, with its place and the right answer."""
    names = [form.name for form, _ in row.cells]
    # The answer may come first, as in 54 = 7 × 8.
    question, answer, *others = sorted(names, key=lambda name: not OPERATION.search(name))
    right = "" if others else right_answer(question, answer)
    shown = (" with " if "=" in "".join(names) else " = ").join(names)
    return f"{shown} ({row.forms[0].place}{right and f'; the answer is {right}'})"


def _wrong_rows(rows: Sequence[RowValues]) -> list[RowValues]:
    """The rows whose values disagree. If most do, the list has another rule, such as doubling."""
    telling = [row for row in rows if len({form.name for form, _ in row.cells}) > 1]
    wrong = [row for row in telling if row.disagrees]
    if 2 * len(wrong) <= len(telling):
        return wrong
    too_few_to_tell = len(telling) < 3
    return [row for row in wrong if too_few_to_tell and OPERATION.search(row.forms[0].name)]


def _shared_values(items: Sequence[Sequence[RowValues]], wrong: set[RowValues]) -> Iterator[Row]:
    holders: dict[tuple[Value, int], dict[int, Form]] = {}
    for item, row in ((item, row) for item, rows in enumerate(items) for row in rows):
        # In a list of doubles, it is no fault that one row's answer is another's question.
        follows_a_rule = row not in wrong and row.disagrees
        for form, found in row.cells:
            certain = found if row.value is None else {row.value}
            for side in (form.side,) if follows_a_rule else (0, 1):
                if len(certain) == 1:
                    holders.setdefault((min(certain), side), {}).setdefault(item, form)
    for forms in (by_item.values() for by_item in holders.values()):
        # Symbols that print the same are reported when they are compared.
        if len({as_read(form.name) for form in forms}) > 1:
            yield tuple(forms)


def _rounds(exact: Value, shown: Value, text: str) -> bool:
    """Whether the text is the exact value, rounded or cut short to a decimal or a percentage."""
    match = _DECIMAL.fullmatch(text)
    if not (match and isinstance(exact, Fraction) and isinstance(shown, Fraction)):
        return False
    places = len(match[1] or "") + 2 * len(match[2])
    # 0.3 may stand for 1/3, but 0.1 for 0.2 × 0.3 is a slip.
    never_ends = 10**20 % exact.denominator != 0
    return places >= (1 if never_ends else 2) and abs(exact - shown) * 10**places < 1
