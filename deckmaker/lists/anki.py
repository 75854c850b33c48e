"""Turns the fields of an Anki export into plain cells: HTML, pictures, maths, clozes and sounds."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PureWindowsPath
from urllib.parse import unquote

from deckmaker.lists.table import Line, Table, gather, quoted, subscript, superscript, tidy
from deckmaker.pictures.finding import SUFFIXES

_UNSEEN = re.compile(r"<(style|script|rt)\b.*?</\1>|<!--.*?-->", re.IGNORECASE)
_ANSWER_RULE = re.compile(r"""<hr\b[^<>]*\bid=["']?answer\b[^<>]*>""", re.IGNORECASE)
_BREAK = re.compile(r"</?(?:br|div|p|li|hr|td)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?(?!su[bp]\b)[a-z][^<>]*>", re.IGNORECASE)
_SMALL = re.compile(r"<(su[bp])\b[^<>]*>([^<>]*)</\1>|</?su[bp]\b[^<>]*>", re.IGNORECASE)
_PICTURE = re.compile(r"""<img\b[^<>]*?\ssrc=("[^"]*"|'[^']*'|[^\s<>]+)""", re.IGNORECASE)
_MATHS_START = re.compile(r"\[\$\$?]|<anki-mathjax\b[^<>]*>")
_MATHS_END = re.compile(r"\[/\$\$?]|</anki-mathjax>")
_CLOZE = re.compile(r"\{\{c(?P<number>\d+)::(?P<word>.{1,300}?)(?:::(?P<hint>[^{}]*))?}}(?!})")
_SOUND = re.compile(r"\[(?:sound|anki:play):[^]]*]")


def plain_fields(table: Table, is_html: bool) -> Table:
    """The notes as text or the names of pictures, with a row for each gap of a cloze."""
    table = table.edited(lambda cell: _MATHS_END.sub(r"\\)", _MATHS_START.sub(r"\\(", cell)))
    if is_html:
        table = table.edited(lambda cell: _ANSWER_RULE.split(_UNSEEN.sub("", cell))[-1])
        if crowded := [line for line in table.lines if any(map(_loses_a_picture, line.cells))]:
            table = table.noting(
                f"pictures that share a field were left out, on {table.cite(crowded)}. "
                "To print one, give it a field of its own."
            )
        table = replace(table, lines=tuple(map(_without_html, table.lines)))
    return replace(table, lines=gather(row for line in table.lines for row in _clozes(line)))


def without_sounds(table: Table) -> Table:
    """Removes [sound:…] tags, which Anki writes even into an export with no settings."""
    if not (lines := table.matching(_SOUND.pattern)):
        return table
    note = f"sounds were left out, as on {table.cite(lines[:1])}."
    return table.edited(lambda cell: _SOUND.sub(" ", cell)).noting(note)


def _without_html(line: Line) -> Line:
    cells, faults = [], {}
    for column, field in enumerate(line.cells):
        pictures = [] if _has_words(field) else _pictures(field)
        cells.append(cell := pictures[0] if pictures else _text(field))
        # Decks are shared, and a stranger's must not reach for other files on this computer.
        path = PureWindowsPath(cell)
        is_picture = path.suffix.lower() in SUFFIXES
        if (is_picture and path.name != cell) or (pictures and not is_picture):
            faults[column] = (
                f"line {line.number} shows {quoted(cell)}, which is not a picture in the list's "
                "own folder. Save the picture there, and give its name alone."
            )
    return replace(line, cells=tuple(cells), faults=faults)


def _text(field: str) -> str:
    def small(match: re.Match[str]) -> str:
        write = superscript if (match[1] or "").lower() == "sup" else subscript
        return html.escape(write(html.unescape(match[2] or "")))

    return tidy(html.unescape(_SMALL.sub(small, _TAG.sub("", _BREAK.sub(" ", field)))))


def _pictures(field: str) -> list[str]:
    return [unquote(html.unescape(source.strip("\"'"))) for source in _PICTURE.findall(field)]


def _has_words(field: str) -> bool:
    return bool(tidy(_SOUND.sub("", _text(field))))


def _loses_a_picture(field: str) -> bool:
    return len(_pictures(field)) > (0 if _has_words(field) else 1)


def _clozes(line: Line) -> Iterator[Line]:
    """For each number, the text with those gaps, then their words and the next field's remark."""
    column = next((n for n, cell in enumerate(line.cells) if _CLOZE.search(cell)), None)
    if column is None:
        yield line
        return
    text, remark = line.cells[column], line.cell(column + 1)
    is_remark = remark and PureWindowsPath(remark).suffix.lower() not in SUFFIXES
    gaps = list(_CLOZE.finditer(text))
    for number in dict.fromkeys(gap["number"] for gap in gaps):
        words = ", ".join(gap["word"] for gap in gaps if gap["number"] == number)
        pair = _with_gaps(text, number), f"{words} ({remark})" if is_remark else words
        cells = (*line.cells[:column], *map(tidy, pair), *line.cells[column + 2 :])
        yield replace(line, cells=cells)


def _with_gaps(text: str, number: str) -> str:
    return _CLOZE.sub(
        lambda gap: f"[{gap['hint'] or '…'}]" if gap["number"] == number else gap["word"], text
    )
