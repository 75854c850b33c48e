"""Lengths are millimetres everywhere inside; this is where typed ones are read."""

import math
import re
from collections.abc import Mapping
from typing import NamedTuple

from deckmaker.messages import DeckmakerError, listed

MM_PER_INCH = 25.4
POINT = MM_PER_INCH / 72
PHOTO_DPI = 300
"""The resolution at which pictures are read, and stored in a PDF."""

_UNITS = {"mm": 1.0, "cm": 10.0, "pt": POINT} | dict.fromkeys(
    ("in", "inch", "inches", '"'), MM_PER_INCH
)
# A comma before exactly three digits could be a thousands separator, so it is not accepted.
_LENGTH = re.compile(
    rf"\s*([+-]?(?:\d{{1,6}}(?:\.\d*|,\d\d?)?|\.\d+))\s*({'|'.join(_UNITS)})?\s*",
    re.IGNORECASE | re.ASCII,
)


class Size(NamedTuple):
    width: float
    height: float

    def __str__(self) -> str:
        return f"{round(self.width, 1):g} × {round(self.height, 1):g} mm"


def photo_pixels(length: float) -> int:
    """How many pixels a picture needs to print that long."""
    return math.ceil(length / MM_PER_INCH * PHOTO_DPI)


def parse_length(text: str) -> float:
    """Millimetres, from a number with or without a unit.

    >>> parse_length("85"), parse_length("8,5 cm"), parse_length("2in")
    (85.0, 85.0, 50.8)
    """
    lengths = parse_lengths([text])
    if lengths is None:
        raise DeckmakerError(f"{text!r} is not a length. Write it like 2mm, 0.5cm or 0.125in.")
    return lengths[0]


def parse_size(text: str, names: Mapping[str, Size]) -> Size:
    """A name, a width and a height, or one length that stands for both.

    >>> parse_size("2 x 4in", {})
    Size(width=50.8, height=101.6)
    """
    if named := names.get(text.strip().lower()):
        return named
    lengths = parse_lengths(re.split("[xX×]", text))
    if lengths is None or len(lengths) > 2 or min(lengths) <= 0:
        example = next(iter(names.values()), Size(63, 88))
        raise DeckmakerError(
            f"{text!r} is not a size. Give {listed(names, 'or')}, "
            f"or measurements such as {example.width:g}x{example.height:g}mm."
        )
    return Size(lengths[0], lengths[-1])


def parse_span(text: str, digits: int = 4) -> range:
    """The whole numbers that 12 or 30-33 stands for. It is empty if that is malformed, or has 0."""
    number = f" *([0-9]{{1,{digits}}}) *"
    match = re.fullmatch(f"{number}(?:[-–]{number})?", text)
    first, last = map(int, match.groups(match[1])) if match else (0, 0)
    return range(first, last + 1) if first else range(0)


def parse_lengths(parts: list[str]) -> list[float] | None:
    """Lengths that take the last one's unit where they have none; None if any is malformed."""
    matches = [match for part in parts if (match := _LENGTH.fullmatch(part))]
    if len(matches) < len(parts):
        return None
    last_unit = matches[-1][2] or "mm"
    return [float(m[1].replace(",", ".")) * _UNITS[(m[2] or last_unit).lower()] for m in matches]
