"""Decides which cells of a list are maths, and which only resemble it, as 24/7 and dates do."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

import regex

from deckmaker.formulas.reading import LATEX, can_be_typeset, read_formula
from deckmaker.messages import DeckmakerError

_DRAWING = regex.compile(r"\[\s*(?:clock|pie|dots)\s+[0-9]", regex.IGNORECASE)
_LATEX = regex.compile(rf"(?<!\p{{L}})(?=\\|\$+[^$]*\w)(?:{LATEX})(?!\p{{L}})")
"""The dollar signs of Ke$ha and US$ touch a letter."""
_DATE = regex.compile(
    r"\b(?:[0-9]{1,4}-[0-9]{1,2}-[0-9]{2,4}|(?:1[0-9]|20)[0-9]{2}[-–/][0-9]{2,4}"
    r"|0[0-9]/[0-9]+|[0-9]+/0[0-9]|[0-9]:[0-9]{2} ?[-–] ?[0-9]+)\b"
)
_LATE_DAY, _MONTH = "(?:1[3-9]|2[0-9]|3[01])", "(?:1[0-2]|[1-9])"
_EVERYDAY = regex.compile(rf"\b(?:{_LATE_DAY}/{_MONTH}|{_MONTH}/{_LATE_DAY})\b|\b[-–]\b")
"""Beside words, these are more likely 24/7, a day of the year, a score or a range."""
_WORD = regex.compile(r"\b(?!sqrt|cbrt|sin\b|cos\b|tan\b|log\b)\p{L}{3}|\p{Lo}")
_E_NOTATION = regex.compile(r"-?[0-9.]+E[-+][0-9]+")
"""A spreadsheet's 6.674E-11 is one number, and no subtraction."""
_NUMERIC = regex.compile(r"[\p{N}^√]|sqrt")
"""Without one of these, a-e and a_e are spelling."""


def maths_cells(rows: Iterable[Sequence[str]], maths: bool | None = None) -> set[str]:
    """The cells to read as maths: all, none or, if `maths` is None, those that are recognised.

    Drawings and LaTeX always are. Typed maths is, if more rows are maths than are words.

    >>> sorted(maths_cells([["3/4"], ["7 x 8"], ["half"]]))
    ['3/4', '7 x 8', 'half']
    >>> maths_cells([["24/7"], ["[clock 3:00]"], ["late"], ["early"]])
    {'[clock 3:00]'}
    >>> maths_cells([["6.674E-11"], ["10³"]])
    {'10³'}
    """
    distinct = set(map(tuple, rows))
    cells = {cell for row in distinct for cell in row if not _E_NOTATION.fullmatch(cell)}
    if maths is not None:
        return cells if maths else set()
    marked = set(filter(_is_marked, cells))
    if sum(map(_vote, distinct)) <= 0:
        return marked
    return marked | {cell for cell in cells if can_be_typeset(cell) and not _DATE.search(cell)}


def _is_marked(cell: str) -> bool:
    return bool(_DRAWING.search(cell) or _LATEX.search(cell))


def _vote(row: Sequence[str]) -> int:
    """1 for maths, -1 for words, and 0 for plain numbers and emoji, which go with either."""
    has_words = any(map(_WORD.search, row))
    plain = (_EVERYDAY.sub(" ", cell) if has_words else cell for cell in row)
    if any(map(_is_marked, row)) or any(map(_is_typed_maths, plain)):
        return 1
    return -any(character.isalpha() for cell in row for character in cell)


def _is_typed_maths(cell: str) -> bool:
    with suppress(DeckmakerError):
        return bool(_NUMERIC.search(cell) and not _DATE.search(cell) and read_formula(cell))
    return False
