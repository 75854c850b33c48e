"""What the arithmetic in a list's rows is worth, and the slips that this shows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from deckmaker.items.item import Form, Icon, Row
from deckmaker.items.likeness import as_read
from deckmaker.maths.arithmetic import values
from deckmaker.messages import listed, tag
from deckmaker.pictures.finding import PictureFile

_RANGE = re.compile(r"\d+[-–]\d+|\d{3,4} [-–] \d{3,4}")
_DECIMAL = re.compile(r"[-−]?\d*(?:[.,](\d+))? ?(%?)")
OPERATION = re.compile(r"\d ?[+×x*·÷] ?\d|\d [-−:] \d")


def is_text(form: Form) -> bool:
    return not isinstance(form.content, Icon | PictureFile)


@dataclass(frozen=True, eq=False)
class RowValues:
    forms: Row
    cells: tuple[tuple[Form, frozenset[Fraction]], ...]
    """The forms that are arithmetic, each with what it may be worth."""

    @classmethod
    def of(cls, forms: Row) -> "RowValues":
        cells = [(form, found) for form in filter(is_text, forms) if (found := values(form.name))]
        if len(cells) == 1 and _RANGE.fullmatch(cells[0][0].name):
            cells = []  # Beside words, 1914-1918 is a span of years and 3-1 a score.
        return cls(forms, tuple(cells))

    @property
    def value(self) -> Fraction | None:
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


def sum_warnings(items: Sequence[Sequence[RowValues]]) -> list[str]:
    """`items` holds the rows that make each item."""
    wrong = _wrong_rows([row for rows in items for row in rows])
    slips = [
        f"{' = '.join(form.name for form, _ in row.cells)} ({row.forms[0].place})" for row in wrong
    ]
    warnings = []
    if slips:
        tags = tag((row.forms[0].row for row in wrong), "faulty")
        warnings.append(f"Check the arithmetic, which seems wrong: {listed(slips)}.{tags}")
    if shared := list(_shared_values(items, set(wrong))):
        equal = dict.fromkeys(
            " = ".join(f"{f.name} ({f.place})" for f in forms) for forms in shared
        )
        warnings.append(
            "These are equal but belong to different items, so some cards may seem to match "
            f"twice: {listed(equal, most=6)}. If so, change or remove one of each."
            + tag((form.row for forms in shared for form in forms), "alike")
        )
    return warnings


def _wrong_rows(rows: Sequence[RowValues]) -> list[RowValues]:
    """Where most rows disagree, the list follows some other rule, such as doubling."""
    telling = [row for row in rows if len({form.name for form, _ in row.cells}) > 1]
    wrong = [row for row in telling if row.disagrees]
    if 2 * len(wrong) <= len(telling):
        return wrong
    too_few_to_tell = len(telling) < 3
    return [row for row in wrong if too_few_to_tell and OPERATION.search(row.forms[0].name)]


def _shared_values(items: Sequence[Sequence[RowValues]], wrong: set[RowValues]) -> Iterator[Row]:
    holders: dict[tuple[Fraction, int], dict[int, Form]] = {}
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


def _rounds(exact: Fraction, shown: Fraction, text: str) -> bool:
    """Whether the text is the exact value, rounded or cut short to a decimal or a percentage."""
    if not (match := _DECIMAL.fullmatch(text)):
        return False
    places = len(match[1] or "") + 2 * len(match[2])
    # 0.3 may stand for 1/3, but 0.1 for 0.2 × 0.3 is a slip.
    never_ends = 10**20 % exact.denominator != 0
    return places >= (1 if never_ends else 2) and abs(exact - shown) * 10**places < 1
