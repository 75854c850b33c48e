"""What the table of items shows on its tiles, and which tiles each message is about."""

from collections.abc import Iterable

from deckmaker.messages import Message


def marks_in(messages: Iterable[str]) -> dict[str, list[str]]:
    """By row, what is amiss with it."""
    marks: dict[str, list[str]] = {}
    for row, kind in dict.fromkeys(tag for text in messages for tag in Message(text).rows):
        if kind:
            marks.setdefault(row, []).append(kind.replace("_", " "))
    return marks


def rows_in(message: str) -> list[str]:
    return list(dict.fromkeys(row for row, _ in Message(message).rows))
