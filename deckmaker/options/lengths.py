"""The kinds of option that take lengths, in any unit."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from deckmaker.errors import DeckmakerError
from deckmaker.options.kinds import Kind, Number
from deckmaker.units import MM_PER_INCH, Size, parse_length, parse_lengths, parse_size


class Length(Number):
    metavar = "LENGTH"
    _noun = "a length"

    def _parse(self, text: str) -> float:
        return round(parse_length(text), 6)

    def show(self, value: Any) -> str:
        return f"{super().show(value)}mm"


@dataclass(frozen=True)
class Measurements(Kind):
    """A size, by name or in lengths. It is stored as typed, since its name goes on the sheets."""

    names: Mapping[str, Size]
    least: float
    most: float
    aliases: Mapping[str, str] = field(default_factory=dict)
    """Further spellings of the names, in lower case and without spaces or hyphens."""
    metavar: ClassVar[str] = "SIZE"

    def read(self, value: Any) -> str:
        spelling = re.sub(r"[\s_-]", "", str(value).lower()).replace("×", "x")
        if name := self.aliases.get(spelling):
            return name
        size = parse_size(str(value), self.names)
        if min(size) < self.least or max(size) > self.most:
            hint = f" For inches, write {spelling}in." if self._suits_inches(spelling, size) else ""
            raise DeckmakerError(
                f"{size} is not valid. Each side must be from {self.least:g} to {self.most:g} mm; "
                f"a number without a unit is taken as millimetres.{hint}"
            )
        return str(value).strip().lower()

    def _suits_inches(self, spelling: str, size: Size) -> bool:
        has_no_unit = set(spelling) <= set("0123456789.,x")
        return has_no_unit and all(self.least <= side * MM_PER_INCH <= self.most for side in size)


@dataclass(frozen=True)
class Offset(Kind):
    """Two lengths, each at most `most` either way."""

    most: float
    metavar: ClassVar[str] = "X,Y"

    def read(self, value: Any) -> tuple[float, float]:
        parts = (
            value if isinstance(value, tuple | list) else str(value).replace("−", "-").split(",")
        )
        lengths = parse_lengths([str(part) for part in parts]) if len(parts) == 2 else None
        if lengths is None or max(map(abs, lengths)) > self.most:
            raise DeckmakerError(
                f"{value!r} is not valid. Give two lengths of at most {self.most:g} mm, "
                "such as 1.5,-0.5, with points for decimals."
            )
        return lengths[0], lengths[1]

    def show(self, value: Any) -> str:
        return "{:g},{:g}".format(*value)
