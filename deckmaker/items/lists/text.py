"""Tells the kinds of text list apart, and has each split into cells."""

import re

from deckmaker.errors import DeckmakerError
from deckmaker.items.lists.anki import read_anki
from deckmaker.items.lists.delimited import read_delimited
from deckmaker.items.lists.pasted import unquoted
from deckmaker.items.lists.table import MOST_ROWS, TOO_MANY_ROWS, Table
from deckmaker.items.lists.typed import read_run_on, read_typed

# Code fences and a table's rule come along with a list copied from a chat or web page.
_MARKDOWN = re.compile(r"```\w* *|\|(?: *:?-+:? *\|)+ *")
_FIXED_SPACES = re.compile("[\u00a0\u2002-\u200a\u202f]")


def read_text(text: str, suffix: str, wide: bool) -> Table:
    """The table in a file with that suffix. `wide` says that several columns are expected."""
    # Ctrl-Z ends the files of some old programs.
    text = _FIXED_SPACES.sub(" ", text.lstrip("\ufeff").removesuffix("\x1a"))
    lines = re.split("\r\n|[\r\n\u2028\u2029]", text)
    lines = ["" if _MARKDOWN.fullmatch(line) else line for line in lines]
    if stated := re.fullmatch(r'"?sep=([^"])"?[\s,;]*', lines[0], re.IGNORECASE):
        return read_delimited(["", *lines[1:]], stated[1])
    if table := read_anki(lines):
        return table
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    if wide and len(filled) == 1 and "\v" not in text and (table := read_run_on(*filled[0])):
        return table
    if suffix != ".txt":
        return read_delimited(lines, "\t" if suffix == ".tsv" and not wide else None)
    if len(filled) + text.count("\v") > 2 * MOST_ROWS:
        raise DeckmakerError(TOO_MANY_ROWS)
    lines, notes = unquoted(lines)
    return read_typed(lines, wide).noting(*notes)
