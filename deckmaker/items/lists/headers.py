"""Finds the title and header rows above a list."""

import re
from collections.abc import Sequence
from dataclasses import replace

from deckmaker.errors import mention
from deckmaker.items.lists.numbering import is_numbered
from deckmaker.items.lists.table import Line, Table

_MOST_HEADINGS = 5
_COLUMN_NAMES = """
    word term item phrase vocabulary vocab spelling list name text label symbol emoji picture image
    question answer problem solution result prompt clue definition meaning translation front back
    english spanish french german italian portuguese dutch russian greek latin arabic chinese
    japanese español inglés français anglais deutsch englisch italiano
    palabra pregunta respuesta mot réponse wort wörter begriff vokabel vokabeln frage antwort
    parola parole domanda risposta palavra pergunta resposta woord woorden vraag antwoord
    слово слова вопрос ответ перевод column no nr id
"""
_TITLE_WORDS = "week unit lesson chapter grade year class topic"
_TOPICS = """
    food fruit weather family transport furniture clothing school home nature body time money
    animales animaux tiere animali comida nourriture essen farben obst familia famille familie
"""
_NAMES = frozenset(_COLUMN_NAMES.split())
_HEADING_WORDS = _NAMES - {"no"} | frozenset(_TITLE_WORDS.split())
_DOUBTFUL, _CERTAIN = 1, 2


def without_headings(table: Table, header: str) -> Table:
    """The table from its first item on, with a note on what was dropped or is in doubt."""
    if header == "no":
        return table
    count, doubtful = _headings(table.lines)
    if header == "yes" and (doubtful or not count):
        count, doubtful = count + 1, False
    notes = list(table.notes)
    if dropped := table.lines[:count]:
        override = f" To use every row, give {mention('header', 'no')}." if header == "auto" else ""
        notes.append(f"left out {table.cite(dropped)} as a title or header.{override}")
    if doubtful:
        notes.append(
            f"{table.cite([table.lines[count]])} was kept. "
            f"If it is a title or header, give {mention('header', 'yes')}."
        )
    return replace(table, lines=table.lines[count:], notes=tuple(notes))


def _headings(lines: Sequence[Line]) -> tuple[int, bool]:
    """How many of the first lines are headings, and whether the next may be one too."""
    if len(lines) == 1:
        return int(_names_columns(lines[0])), False
    count = 0
    for index, line in enumerate(lines[:-1][:_MOST_HEADINGS]):
        below = lines[index + 1 :]
        # A title is compared with the items, not with the header that stands between them.
        above_header = len(below) > 1 and _is_header(below[0], lines)
        if _is_header(line, lines):
            return index + 1, False
        signs = _signs(line, below[above_header:], below[0])
        if signs + (above_header and _looks_typed_as_title(line)) < _CERTAIN:
            return count, signs > 0 or above_header or _may_name_the_rest(line, below)
        count += 1
    return count, False


def _is_header(line: Line, lines: Sequence[Line]) -> bool:
    """Column names, unless the list is of such words: languages, say, or opposites."""
    if not _names_columns(line) or len(line.filled) < _usual_width(lines):
        return False
    others = [other for other in lines[:20] if other.cells != line.cells]
    return sum(map(_names_columns, others)) < 2


def _names_columns(line: Line) -> bool:
    words = _words(line)
    return bool(words) and all(word in _NAMES or word.removesuffix("s") in _NAMES for word in words)


def _signs(line: Line, items: Sequence[Line], following: Line) -> int:
    """How strongly a line stands apart from the items."""
    text = " ".join(line.filled)
    certain = (
        len(line.filled) < _usual_width(items) and _looks_typed_as_title(line),
        line.bold and not items[-1].bold,
        text.endswith(":") and not items[-1].filled[-1].endswith(":"),
        text.startswith("# ") and not items[-1].filled[0].startswith("#"),
        is_numbered(items) and not is_numbered([line, *items]) and bool(_words(line)),
    )
    doubtful = (
        any(word.removesuffix("s") in _HEADING_WORDS for word in _words(line)),
        following.number > line.number + 1 and _unbroken(items) and _looks_typed_as_title(line),
        any(_stands_out(cell, items, column) for column, cell in enumerate(line.cells)),
    )
    return _CERTAIN * any(certain) + _DOUBTFUL * sum(doubtful)


def _may_name_the_rest(line: Line, items: Sequence[Line]) -> bool:
    """As "Animals" does above "Cat" and "Dog". So does "Paris", so it never costs a row."""
    if not (words := _words(line)):
        return False
    if words[-1] in _TOPICS.split():
        return True
    text, others = line.filled[0], [item.filled[0] for item in items]
    return any(
        trait(text) and 4 * sum(map(trait, others)) < len(others)
        for trait in (_looks_plural, str.isupper)
    )


def _looks_plural(text: str) -> bool:
    return bool(re.search(r"[^\W\d_]{2}[^\W\disu]s\b", text))


def _stands_out(cell: str, items: Sequence[Line], column: int) -> bool:
    """A capital above a column with few, or a word above numbers or emoji."""
    others = [item.cells[column] for item in items if any(item.cells[column : column + 1])]
    if cell[:1].isupper():
        return 4 * sum(other[0].isupper() for other in others) < len(others)
    return cell.isalpha() and len(others) > 2 and not any(other[0].isalpha() for other in others)


def _looks_typed_as_title(line: Line) -> bool:
    """Unlike "dog" or "7 × 8", which are more likely items that have lost their answers."""
    return bool(_words(line)) and not " ".join(line.filled).islower()


def _unbroken(lines: Sequence[Line]) -> bool:
    return lines[-1].number - lines[0].number < len(lines)


def _usual_width(lines: Sequence[Line]) -> int:
    return sorted(len(line.filled) for line in lines)[len(lines) // 2]


def _words(line: Line) -> list[str]:
    return re.findall(r"[^\W\d_]{2,}", " ".join(line.filled).lower())
