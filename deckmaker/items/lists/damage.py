"""Recognises items that were spoilt when the list was typed or saved."""

from collections.abc import Mapping

from deckmaker.errors import DeckmakerError
from deckmaker.items.lists.table import CONTROL_CHARACTER, Table

MOST_CHARACTERS = 300
_RESAVE = 'Go back to the original and save it as .xlsx or as UTF-8 (in Excel, "CSV UTF-8").'
_LOST = "letters or emoji were lost when the file was saved, on {}. " + _RESAVE

_UNPRINTABLE = {
    CONTROL_CHARACTER.pattern: "there are control characters on {}. "
    "The file's encoding may be another, or else type the item again.",
    r"\ufffd": _LOST,
    r"^#(NAME\?|N/A|(REF|VALUE|NUM|NULL|DIV/0|SPILL|ERROR)!)$": "a spreadsheet left an error "
    "on {}. Type what it should say.",
}
_NO_ITEM = {
    rf"^.{{{MOST_CHARACTERS + 1}}}": f"an item is over {MOST_CHARACTERS} characters long on {{}}. "
    "Shorten it, or put each item on its own row.",
    r"^\?[? ]*\?$": _LOST,
}
_DOUBTED = {
    r"^\?$|\?[^\W_]|\?\?|^\d+ \? \d+$": 'a "?" may stand for a character lost in saving, on {}. '
    + _RESAVE,
    r"Ã[\xa1-\xbf]|â€|ðŸ": "accents or emoji look garbled on {}. " + _RESAVE,
    r"\w:$|^[-=_*]{4,}$": "what may be a heading or a rule will be printed, on {}. "
    "If it is one, delete it.",
    r"</\w+>|<(br|img)\b[^>]*>|&(\w{2,6}|#\w+);|\{\{c\d+::": "HTML or Anki's markup will be "
    'printed as typed, on {}. If the list is HTML, make "#html:true" its first line.',
    r"\w[,;]$": "a comma or semicolon will be printed after the item on {}.",
    r"^\d\d?-(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)$": "a spreadsheet may have turned "
    "a fraction into a date on {}. If so, format the column as Text and type it again.",
}


def check_cells(table: Table) -> None:
    """Refuse what no cell of any table can mean."""
    _refuse(table, _UNPRINTABLE)


def _refuse(table: Table, messages: Mapping[str, str]) -> None:
    for pattern, message in messages.items():
        if lines := table.matching(pattern):
            raise DeckmakerError(message.format(table.cite(lines)))


def check_items(table: Table) -> Table:
    """Refuse what is certainly spoilt, and add a note on what may be."""
    _refuse(table, _NO_ITEM | _UNPRINTABLE)
    notes = [
        message.format(table.cite(lines))
        for pattern, message in _DOUBTED.items()
        if (lines := table.matching(pattern))
    ]
    return table.noting(*notes)
