"""What a file holds, before anything is known of its headers and columns."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from deckmaker.errors import DeckmakerError, listed

MOST_ROWS = 5_000
MOST_COLUMNS = 1_000

# Joiners shape emoji and Persian words, so they go only where they join nothing.
_INVISIBLE = " \u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u2060"
_NEVER_SHOWN = re.compile("[\u00ad\ufeff]")


@dataclass(frozen=True)
class Line:
    """A row with something in it. `fault` says why it cannot be used, should it be needed."""

    number: int
    cells: tuple[str, ...]
    bold: bool = False
    fault: str = ""

    @property
    def filled(self) -> tuple[str, ...]:
        return tuple(filter(None, self.cells))


@dataclass(frozen=True)
class Table:
    """`unit` is what the user's editor counts: "line" or "row".

    `unread` tells of content that was passed over, and so may explain a refusal too.
    """

    lines: tuple[Line, ...]
    unit: str
    notes: tuple[str, ...] = ()
    unread: str = ""

    def place(self, line: Line) -> str:
        return f"{self.unit} {line.number}"

    def cite(self, lines: Iterable[Line]) -> str:
        return listed((f"{self.place(line)} ({quoted(*line.filled)})" for line in lines), most=5)


def tidy(text: str) -> str:
    r"""Text without the differences that nobody can see.

    >>> tidy("\u200b ice\u00a0 cream\n")
    'ice cream'
    """
    spaced = " ".join(_NEVER_SHOWN.sub("", text).split())
    return unicodedata.normalize("NFC", spaced.strip(_INVISIBLE))


def quoted(*cells: str) -> str:
    """Cells for a message, cut short if they are long."""
    text = re.sub(r"[\x00-\x1f\x7f-\x9f]", "\ufffd", " | ".join(cells))
    return f'"{text}"' if len(text) <= 60 else f'"{text[:59]}…"'


def gather(lines: Iterable[Line]) -> tuple[Line, ...]:
    """The lines that are not empty, within the limits."""
    kept = tuple(islice((line for line in lines if any(line.cells)), MOST_ROWS + 1))
    if len(kept) > MOST_ROWS:
        raise DeckmakerError(f"it has more than {MOST_ROWS:,} rows. Keep only those for this deck.")
    if any(any(line.cells[MOST_COLUMNS:]) for line in kept):
        raise DeckmakerError(f"it has more than {MOST_COLUMNS:,} columns. Put one item on a row.")
    return kept
