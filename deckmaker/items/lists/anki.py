"""Reads Anki's text exports, whose first lines say how they were written."""

import html
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from deckmaker.errors import DeckmakerError
from deckmaker.items.lists.delimited import read_delimited
from deckmaker.items.lists.table import Table, quoted, tidy

_SETTING = re.compile(
    r"#(separator|html|tags|columns|notetype|deck|if matches|(?:notetype|deck|tags|guid) column)"
    r":(.*)",
    re.IGNORECASE,
)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_UNSEEN = re.compile(r"<(style|script|rt)\b.*?</\1>|<!--.*?-->", re.IGNORECASE)
_BREAK = re.compile(r"</?(?:br|div|p|li|hr|td)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_SOUND = re.compile(r"\[(?:sound|anki:play):[^]]*]")


def read_anki(lines: Sequence[str]) -> Table | None:
    """The notes' fields as text, or None if the lines do not start as Anki's do."""
    top = list(takewhile(lambda line: line.startswith("#"), lines))
    settings = {match[1].lower(): match[2] for line in top if (match := _SETTING.match(line))}
    if not settings:
        return None
    stated = settings.get("separator", "")
    separator = _SEPARATORS.get(stated.strip("\t ,;").lower(), stated.strip(" ") or stated)
    if len(separator) > 1:
        raise DeckmakerError(f"its #separator, {quoted(stated)}, is not one that Anki writes.")
    table = read_delimited([""] * len(top) + list(lines[len(top) :]), separator)
    extras = {value.strip() for key, value in settings.items() if key.endswith(" column")}
    fields = (
        replace(line, cells=tuple(c * (str(n) not in extras) for n, c in enumerate(line.cells, 1)))
        for line in table.lines
    )
    names = settings["columns"].split(separator or "\t") if "columns" in settings else []
    table = replace(table, lines=tuple(fields), names=tuple(map(tidy, names)))
    if not settings.get("html", "").strip().lower().startswith("true"):
        return table
    if pictured := table.matching("<img"):
        table = table.noting(f"pictures were left out of {table.cite(pictured[:1])} and the like.")
    return table.edited(_plain)


def without_sounds(table: Table) -> Table:
    """Anki writes these even into an export that has no settings."""
    if not (lines := table.matching(_SOUND.pattern)):
        return table
    note = f"sounds were left out, as on {table.cite(lines[:1])}."
    return table.edited(lambda cell: _SOUND.sub(" ", cell)).noting(note)


def _plain(field: str) -> str:
    return html.unescape(_TAG.sub("", _BREAK.sub(" ", _UNSEEN.sub("", field))))
