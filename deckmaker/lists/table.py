"""The lines and cells of a list file, before anything is known of its headers and columns."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from deckmaker.messages import DeckmakerError, listed

MOST_ROWS = 5_000
MOST_COLUMNS = 1_000
MOST_CELLS = 2_000_000
TOO_MANY_ROWS = f"it has more than {MOST_ROWS:,} rows. Keep only those for this deck."
SAVE_AS_UTF8 = 'UTF-8 (in Excel, "CSV UTF-8")'
CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f]")

# Joiners shape emoji and Persian words, so they go only where they join nothing.
_INVISIBLE = " \u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u2060"
_NEVER_SHOWN = re.compile("[\u00ad\ufeff]")
_RAISED = dict(
    zip(
        "0123456789+-−=() abcdefghijklmnoprstuvwxyz",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ",
        strict=True,
    )
)
_LOWERED = dict(zip("0123456789+-−=() aehklmnopstx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ ₐₑₕₖₗₘₙₒₚₛₜₓ", strict=True))
_SAME_ON_THE_LINE = re.compile(r"st|nd|rd|th|er|re|ère|[eè]?me|lle|TM|[®™°*]?")


class FormattedCell(str):
    """A cell's text, which as `markup` has its workbook's bold and italic too, in tags."""

    markup: str

    @classmethod
    def of(cls, text: str, markup: str) -> str:
        if markup == text:
            return text
        cell = cls(text)
        cell.markup = markup
        return cell


@dataclass(frozen=True)
class Line:
    """A row that is not empty. `faults` says, by column, why a cell cannot be used."""

    number: int
    cells: tuple[str, ...]
    bold: bool = False
    faults: Mapping[int, str] = field(default_factory=dict)
    in_prose: bool = False
    """It is one of several items that run along a line, and so no heading."""
    typed: tuple[str, ...] = field(default=(), compare=False)
    """The cells as the file has them."""
    merged_to: Mapping[int, int] = field(default_factory=dict, compare=False)
    """By column, the number of the last row that a merged cell covers."""

    @property
    def filled(self) -> tuple[str, ...]:
        return tuple(filter(None, self.cells))

    @property
    def text(self) -> str:
        return " ".join(self.filled)

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    def with_breaks(self, index: int) -> str:
        """A cell with the line breaks that were typed in it."""
        typed = self.typed[index] if index < len(self.typed) else ""
        is_as_typed = typed == self.cell(index) and not isinstance(typed, FormattedCell)
        if is_as_typed or tidy(typed) != self.cell(index):
            return self.cell(index)
        texts = typed, typed.markup if isinstance(typed, FormattedCell) else typed
        return FormattedCell.of(*("\n".join(map(tidy, t.splitlines())).strip() for t in texts))


@dataclass(frozen=True)
class Table:
    """A file's lines, with notes on how they were read.

    `unit` is what the user's editor counts: "line" or "row". `names` are those of the columns, and
    None until it is known that no line is a header. A workbook's table is one `sheet` of its
    `sheets`.
    """

    lines: tuple[Line, ...]
    unit: str
    notes: tuple[str, ...] = ()
    names: tuple[str, ...] | None = None
    sheets: tuple[str, ...] = ()
    sheet: str = ""

    def noting(self, *notes: str) -> "Table":
        return replace(self, notes=(*self.notes, *notes))

    def edited(self, edit: Callable[[str], str]) -> "Table":
        lines = (replace(x, cells=tuple(tidy(edit(cell)) for cell in x.cells)) for x in self.lines)
        return replace(self, lines=gather(lines))

    def narrowed(self, columns: Sequence[int]) -> "Table":
        lines = (
            replace(
                line,
                cells=tuple(map(line.cell, columns)),
                faults={new: line.faults[i] for new, i in enumerate(columns) if i in line.faults},
            )
            for line in self.lines
        )
        names = self.names and tuple(map(Line(0, self.names).cell, columns))
        return replace(self, lines=gather(lines), names=names)

    def used_columns(self) -> list[int]:
        return sorted({i for line in self.lines for i, cell in enumerate(line.cells) if cell})

    def matching(self, pattern: str) -> list[Line]:
        return [line for line in self.lines if any(re.search(pattern, c) for c in line.cells)]

    def place(self, line: Line) -> str:
        return f"{self.unit} {line.number}"

    def cite(self, lines: Iterable[Line]) -> str:
        """Names those lines in a message, by place and content."""
        return listed((f"{self.place(line)} ({quoted(*line.filled)})" for line in lines), most=5)


def usual_width(lines: Sequence[Line]) -> int:
    return sorted(len(line.filled) for line in lines)[len(lines) // 2]


def tidy(text: str) -> str:
    r"""Text without the differences that nobody can see.

    >>> tidy("\u200b ice\u00a0 cream\n")
    'ice cream'
    """
    spaced = " ".join(_NEVER_SHOWN.sub("", text).split())
    return unicodedata.normalize("NFC", spaced.strip(_INVISIBLE))


def superscript(text: str) -> str:
    """Raised text in Unicode's small characters or, where it has none, as maths is typed.

    >>> superscript("-3"), superscript("1/2"), superscript("th")
    ('⁻³', '^(1/2)', 'th')
    """
    return text if _SAME_ON_THE_LINE.fullmatch(text.strip()) else _small(text, _RAISED, "^")


def subscript(text: str) -> str:
    return _small(text, _LOWERED, "_")


def _small(text: str, characters: Mapping[str, str], sign: str) -> str:
    if set(text) <= characters.keys():
        return "".join(characters[character] for character in text)
    return sign + (text if len(text) == 1 else f"({text})")


def quoted(*cells: str) -> str:
    """Cells for a message, cut short if they are long."""
    text = CONTROL_CHARACTER.sub("\ufffd", " | ".join(cells))
    return f'"{text}"' if len(text) <= 60 else f'"{text[:59]}…"'


def gather(lines: Iterable[Line]) -> tuple[Line, ...]:
    """The lines that are not empty, within the limits."""
    kept = tuple(islice((line for line in lines if any(line.cells)), MOST_ROWS + 1))
    if len(kept) > MOST_ROWS:
        raise DeckmakerError(TOO_MANY_ROWS)
    if any(any(line.cells[MOST_COLUMNS:]) for line in kept):
        raise DeckmakerError(f"it has more than {MOST_COLUMNS:,} columns. Put one item on a row.")
    return kept
