"""The library's messages as the page shows them: their words, and the tiles that they mark."""

import re
from collections.abc import Iterable

from deckmaker.games import GAMES
from deckmaker.messages import Message
from deckmaker.options.kinds import Flag
from deckmaker.studio.forms import form_options, label
from deckmaker.studio.uploads import Uploads
from deckmaker.wording import languages, own_name

_TICK_BOXES = {
    option.name
    for game in GAMES.values()
    for option in form_options(game)
    if type(option.kind) is Flag
}
_TICKED = "|".join(re.escape(label(name)) for name in sorted(_TICK_BOXES))
_REWORDINGS = {
    "^(“[^”]*”): it ": r"\1 ",
    f"\\bAdd (?=“({_TICKED})”)": "Tick ",
    f"\\badd (?=“({_TICKED})”)": "tick ",
}
"""From a line of flags to a form of fields."""


def for_the_page(message: str) -> str:
    """With options called as the form calls them, and uploads by their plain names."""
    worded = Message(message).without_terminal_advice().worded(_control)
    for pattern, replacement in _REWORDINGS.items():
        worded = re.sub(pattern, replacement, worded)
    return Uploads.of_app().without_paths(worded)


def _control(option: str, value: str) -> str:
    if option == "icons":
        return f"“Theme: {value}”" if value else "“Photos” or “Theme”"
    if option.endswith("language") and value in languages():
        value = own_name(value)
    name = label(option)
    return f"“{name}: {value}”" if value else f"“{name}”"


def marks_in(messages: Iterable[str]) -> dict[str, list[str]]:
    """By row, what is amiss with it."""
    marks: dict[str, list[str]] = {}
    for row, kind in dict.fromkeys(tag for text in messages for tag in Message(text).rows):
        if kind:
            marks.setdefault(row, []).append(kind.replace("_", " "))
    return marks


def rows_in(message: str) -> list[str]:
    return list(dict.fromkeys(row for row, _ in Message(message).rows))
