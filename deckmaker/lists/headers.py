"""Finds the title and header rows above a list. Printed decks depend on which rows are dropped."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import replace

from deckmaker.lists.markers import has_marker, is_numbered, starts_at_two
from deckmaker.lists.table import Line, Table, usual_width
from deckmaker.messages import mention
from deckmaker.resources import asset

MOST_HEADINGS = 5
_VOCABULARY = tomllib.loads(asset("headings.toml").read_text("utf-8"))
_LISTS, _COLUMNS, _TITLES = (set(_VOCABULARY[k].split()) for k in ("lists", "columns", "titles"))
_NAMES, _HEADING_WORDS = _LISTS | _COLUMNS, (_LISTS | _COLUMNS | _TITLES) - {"no"}


def without_headings(table: Table, header: str) -> Table:
    """The table from its first item on, with a note on what was dropped."""
    if header == "no" or (header == "auto" and table.names is not None):
        return table
    if not (count := _count_headings(table.lines, header == "yes")):
        return table
    override = f" To use every row, give {mention('header', 'no')}." if header == "auto" else ""
    note = f"left out {table.cite(table.lines[:count])} as a title or header.{override}"
    last = table.lines[count - 1]
    names = last.cells if len(last.filled) >= usual_width(table.lines) else ()
    return replace(table, lines=table.lines[count:], names=names).noting(note)


def may_have_heading(table: Table) -> bool:
    """Whether the first line stands apart from the others, though too little to be left out."""
    first, *others = table.lines
    return bool(others) and not first.in_prose and _signs(first, others, others[0]) > 0


def has_heading_word(text: str) -> bool:
    return any(word.removesuffix("s") in _HEADING_WORDS for word in _words(text))


def _count_headings(lines: Sequence[Line], expected: bool) -> int:
    if len(lines) < 2:
        return sum(expected or _names_columns(line) for line in lines)
    for index, line in enumerate(lines[:-1][:MOST_HEADINGS]):
        below = lines[index + 1 :]
        if not expected and (line.in_prose or (has_marker(line) and has_marker(below[0]))):
            return index
        if _is_header(line, lines) and not _passes_for_item(line, below):
            return index + 1
        # A title is compared with the items, not with the header that stands between them.
        above_header = len(below) > 1 and _is_header(below[0], lines)
        above_header = above_header and not _passes_for_item(below[0], below[1:])
        signs = _signs(line, below[above_header:], below[0])
        if signs + (above_header and _is_typed_as_title(line)) < 2:
            return index + (expected and bool(signs or above_header or not index))
    return index + 1


def _is_header(line: Line, lines: Sequence[Line]) -> bool:
    """Column names, unless the list is of such words: languages, say, or opposites."""
    if not _names_columns(line) or len(line.filled) < usual_width(lines):
        return False
    others = [other for other in lines[:20] if other.cells != line.cells]
    return sum(map(_names_columns, others)) < 2


def _passes_for_item(line: Line, items: Sequence[Line]) -> bool:
    """As "back" does above "arm" and "leg"."""
    alike = sum(_look(item.text) == _look(line.text) for item in items)
    is_marked = len(line.filled) == 1 and not line.text[0].isalpha()
    is_plain = line.text.lower() in _COLUMNS and 4 * alike >= len(items)
    return is_plain or (is_marked and not items[0].text[0].isalpha())


def _names_columns(line: Line) -> bool:
    words = _words(line.text)
    if any(not _words(c) and (len(c) > 2 or c >= "\u2e80") for c in line.filled):
        return False  # "#" may head a column, but "7 × 8" and "猫" are items.
    return bool(words) and all(word in _NAMES or word.removesuffix("s") in _NAMES for word in words)


def _signs(line: Line, items: Sequence[Line], following: Line) -> int:
    """How strongly a line stands apart from the items. Two signs make a heading."""
    titled, is_item = _is_typed_as_title(line), starts_at_two(items)
    odd = [_stands_out(cell, items, column) for column, cell in enumerate(line.cells)]
    strong = (
        titled and len(line.filled) < usual_width(items) and not is_item,
        line.bold and not items[-1].bold,
        line.text.endswith(":") and not items[-1].text.endswith(":"),
        line.text.startswith("# ") and not items[-1].text.startswith("#"),
        is_numbered(items) and not (is_item or is_numbered([line, *items])) and _words(line.text),
        len(odd) > 2 and all(odd),  # "Fraction, Decimal, Percent"
    )
    unbroken = items[-1].number - items[0].number < len(items)
    weak = (
        any(has_heading_word(c) for c in line.filled if not (titled and c in _COLUMNS)),
        bool(_TITLES & set(_words(line.text))) and _has_digit([line]) and not _has_digit(items),
        titled and unbroken and following.number > line.number + 1,
        any(odd),
    )
    return 2 * any(strong) + sum(weak)


def _stands_out(cell: str, items: Sequence[Line], column: int) -> bool:
    """A capital above a column with few, or a word above numbers or emoji."""
    others = [item.cell(column) for item in items if item.cell(column)]
    if cell[:1].isupper():
        return 4 * sum(other[0].isupper() for other in others) < len(others)
    return cell.isalpha() and len(others) > 2 and not any(other[0].isalpha() for other in others)


def _has_digit(lines: Sequence[Line]) -> bool:
    return any(re.search(r"\d", line.text) for line in lines)


def _look(text: str) -> tuple[bool, ...]:
    is_latin = text[0] < "\u0250"
    return text[0].islower(), text[0].isupper(), text.isupper(), is_latin


def _is_typed_as_title(line: Line) -> bool:
    """Unlike "dog" or "7 × 8", which are more likely items that have lost their answers."""
    return bool(_words(line.text)) and not line.text.islower()


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]{2,}", text.lower())
