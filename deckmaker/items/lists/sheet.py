"""A workbook's sheets as they look on the screen, whatever the file's format."""

from collections.abc import Sequence
from dataclasses import dataclass

from deckmaker.items.lists.number_formats import shown

AS_TEXT = "Format the column as Text and type it again."


@dataclass(frozen=True)
class Cell:
    """Rows and columns count from 1. `fault` says why the cell cannot be printed."""

    row: int
    column: int
    text: str
    fault: str = ""
    bold: bool = False
    hidden: bool = False


@dataclass(frozen=True)
class Sheet:
    """The filled cells in reading order. `caveat` tells what the format does not give away."""

    name: str
    cells: Sequence[Cell]
    in_front: bool = False
    caveat: str = ""


def number_and_fault(value: float, form: str) -> tuple[str, str]:
    if text := shown(value, form):
        return text, ""
    return "", f"holds {value} in a format that cannot be printed ({form}). {AS_TEXT}"


def date_fault(value: object) -> str:
    return f"holds a date or time ({value}), as a spreadsheet makes of 3/4 or 1:30. {AS_TEXT}"


def error_fault(value: object) -> str:
    return f"shows the error {value}. Correct it, or type what it should say."
