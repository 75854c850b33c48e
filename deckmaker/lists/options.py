"""The options that say how a list is read."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from deckmaker.options import Options, option
from deckmaker.options.kinds import Choice, Kind, Words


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


@dataclass(frozen=True, kw_only=True)
class TableOptions(Options):
    """The options that any table needs to be read, a list or not."""

    encoding: str | None = option(
        None, Words(40), "A list's encoding, such as cp1252.", "Your files", unset="detected"
    )
    sheet: str | int | None = option(
        None, Words(100), "A workbook's sheet, by name or number.", "Your files", "the one in front"
    )


@dataclass(frozen=True, kw_only=True)
class ListOptions(TableOptions):
    header: str = option(
        "auto", Choice("auto", "yes", "no"), "Whether a list starts with a header.", "Your files"
    )
    columns: str | int | Sequence[str | int] | None = option(
        None, Columns(), "A list's columns to use, by name or number: Word,Meaning.", "Your files"
    )

    @property
    def chosen_columns(self) -> tuple[str, ...]:
        return Columns().read(self.columns or ())
