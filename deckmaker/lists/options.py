"""The options that say how a list is read."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

from deckmaker.messages import DeckmakerError, counted
from deckmaker.options import Options, option, refusal
from deckmaker.options.kinds import Choice, Kind, Words
from deckmaker.units import parse_span

T = TypeVar("T")


class Columns(Kind):
    metavar = "LIST"

    def read(self, value: Any) -> tuple[str, ...]:
        """Names or numbers. A name with a comma goes in quotation marks.

        >>> Columns().read('2, "Town, state"'), Columns().read(["Word", 3])
        (('2', 'Town, state'), ('Word', '3'))
        """
        if not isinstance(value, list | tuple):
            value = next(csv.reader([Words(1000).read(value)], skipinitialspace=True))
        return tuple(map(Words(300).read, value))

    def show(self, value: Any) -> str:
        return ",".join('"{}"'.format(n.replace('"', '""')) if "," in n else n for n in value)


class RowRanges(Kind):
    metavar = "LIST"

    def read(self, value: Any) -> str:
        """Numbers and ranges, kept as text.

        >>> RowRanges().read("1 – 40, 45"), RowRanges().read(range(3, 5))
        ('1-40,45', '3,4')
        """
        typed = ",".join(map(str, value)) if isinstance(value, list | tuple | range) else str(value)
        text = re.sub(r" *([-,]) *", r"\1", typed.replace("–", "-")).strip(", ")
        if not all(self.spans(text)):
            raise DeckmakerError(f"{value!r} is not valid. Give rows like 1-40 or 1-10,25.")
        return text

    def spans(self, text: str) -> list[range]:
        return [parse_span(part, digits=5) for part in text.split(",")]


@dataclass(frozen=True, kw_only=True)
class TableOptions(Options):
    """The options that any table needs to be read, a list or not."""

    encoding: str | None = option(
        None, Words(40), "A list's encoding, such as cp1252.", "Your files", unset="detected"
    )
    sheet: str | int | None = option(
        None, Words(100), "A workbook's sheet, by name or number.", "Your files", "the one in front"
    )
    rows: str | int | Sequence[int] | None = option(
        None,
        RowRanges(),
        "Part of a list or sheet, such as 1-40. A header is not counted.",
        "Your files",
        unset="all",
    )

    def chosen_rows(self, rows: Sequence[T]) -> list[T]:
        """Those that `rows` asks for. A range may run past the end, as a last batch does."""
        if not self.rows:
            return list(rows)
        spans = RowRanges().spans(str(self.rows))
        if beyond := [span.start for span in spans if span.start > len(rows)]:
            count = counted(len(rows), "row")
            raise refusal("rows", f"there is no row {beyond[0]} among {count}, headers aside.")
        return [row for number, row in enumerate(rows, 1) if any(number in s for s in spans)]


@dataclass(frozen=True, kw_only=True)
class ListOptions(TableOptions):
    keeps_half_pairs: ClassVar[bool] = False
    """Whether a few pairs may lack a half, which the user can fill in afterwards."""

    header: str = option(
        "auto", Choice("auto", "yes", "no"), "Whether a list starts with a header.", "Your files"
    )
    columns: str | int | Sequence[str | int] | None = option(
        None, Columns(), "A list's columns to use, by name or number: Word,Meaning.", "Your files"
    )

    @property
    def chosen_columns(self) -> tuple[str, ...]:
        return Columns().read(self.columns or ())
