"""Messages for the user, and the one exception that deckmaker raises on purpose."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from enum import IntEnum, auto
from typing import LiteralString, NamedTuple

_FLAG = re.compile(r"--([a-z]+(?:-[a-z]+)*)(?:=([\w-]+))?")


class Mention(NamedTuple):
    """An option in a message, which each front end names in its own way."""

    option: str
    value: str = ""


class RowMark(NamedTuple):
    """A row of the table of items that a message is about, and what is amiss with it, if any."""

    row: str
    mark: str = ""


class Level(IntEnum):
    """How much a note matters, in the order of the summary."""

    OUTPUT = auto()
    """What else was written, or how to print it."""
    NOTABLE = auto()
    """Something was left out or changed. A note has this level unless it is given another."""
    ROUTINE = auto()
    """What anyone would expect. Only --verbose shows it."""
    CHECK = auto()
    """The result of the deck's check."""


class _Part(NamedTuple):
    content: str | Mention
    is_for_terminal: bool = False
    level: Level | None = None


class Message(str):
    """Text for the user, with its level, and the options and the rows that it is about.

    As a string, it spells options as flags. `+`, `join` and `listed` keep its data, and an
    f-string does not.

    >>> message = "Too full. " + advice("Try a lower --size-ratio or --ink=grey.")
    >>> message, message.options
    ('Too full. Try a lower --size-ratio or --ink grey.', ('size_ratio', 'ink'))
    >>> message.worded(lambda option, value: option.upper())
    'Too full. Try a lower SIZE_RATIO or INK.'
    """

    _parts: tuple[_Part, ...]
    rows: tuple[RowMark, ...]

    def __new__(cls, text: str = "", *, rows: Iterable[str] = (), mark: str = "") -> Message:
        """`rows` are the identities of items, and `mark` says what is amiss with them."""
        marks = [RowMark(row, mark) for row in rows if row]
        if isinstance(text, Message):
            return cls._of(text._parts, [*text.rows, *marks])
        return cls._of([_Part(text)], marks)

    @classmethod
    def _of(cls, parts: Iterable[_Part], rows: Iterable[RowMark] = ()) -> Message:
        parts = tuple(parts)
        message = super().__new__(cls, _worded(parts, flag))
        message._parts, message.rows = parts, tuple(dict.fromkeys(rows))
        return message

    def __add__(self, other: str) -> Message:
        return Message().join([self, other])

    def __radd__(self, other: str) -> Message:
        return Message().join([other, self])

    def join(self, texts: Iterable[str], /) -> Message:
        pieces = [piece for text in texts for piece in (self, Message(text))][1:]
        parts = (part for piece in pieces for part in piece._parts)
        return self._of(parts, (row for piece in pieces for row in piece.rows))

    @property
    def mentions(self) -> tuple[Mention, ...]:
        contents = (part.content for part in self._parts)
        return tuple(dict.fromkeys(each for each in contents if isinstance(each, Mention)))

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(mention.option for mention in self.mentions))

    @property
    def level(self) -> Level:
        """Of those that its parts were given, the first in the summary."""
        given = (part.level for part in self._parts if part.level is not None)
        return min(given, default=Level.NOTABLE)

    def at_level(self, level: Level) -> Message:
        return self._of((part._replace(level=level) for part in self._parts), self.rows)

    def worded(self, name: Callable[[str, str], str]) -> str:
        """The text with each option named by `name`, which is given the option and its value."""
        return _worded(self._parts, name)

    def without_terminal_advice(self) -> Message:
        return self._of((part for part in self._parts if not part.is_for_terminal), self.rows)


class Objection(Message):
    """A warning that stops a new deck from being written, unless the user insists."""


def raise_objections(warnings: Iterable[str]) -> None:
    if objections := [warning for warning in warnings if isinstance(warning, Objection)]:
        way_on = terminal_advice(advice(" To print it as it is, add --force."))
        raise DeckmakerError(Message(" ").join(objections) + way_on, option="force")


def _worded(parts: Iterable[_Part], name: Callable[[str, str], str]) -> str:
    return "".join(name(*text) if isinstance(text, Mention) else text for text, *_ in parts)


def flag(option: str, value: str = "") -> str:
    """An option as the command line spells it."""
    return f"--{option.rstrip('_').replace('_', '-')} {value}".rstrip()


def mention(option: str, value: object = "") -> Message:
    """Names an option, or one value of it."""
    return Message._of([_Part(Mention(option, str(value)))])


def advice(text: LiteralString) -> Message:
    """Our own words, in which each --flag or --flag=value is an option. Never pass a user's."""
    words = iter(_FLAG.split(text))
    message = Message(next(words))
    for name, value, rest in zip(words, words, words, strict=True):
        message += mention(name.replace("-", "_"), value or "") + rest
    return message


def terminal_advice(text: str) -> Message:
    """The part of a message that names a command, which the studio leaves out."""
    return Message._of(part._replace(is_for_terminal=True) for part in Message(text)._parts)


def routine(text: str) -> Message:
    """Marks a note as one that only --verbose shows.

    >>> ("words.csv: " + routine("read as UTF-8.")).level.name
    'ROUTINE'
    """
    return Message(text).at_level(Level.ROUTINE)


def about_output(text: str) -> Message:
    """Marks a note that says what else was written, or how to print it."""
    return Message(text).at_level(Level.OUTPUT)


def by_level(notes: Iterable[str]) -> dict[Level, list[Message]]:
    messages = list(map(Message, notes))
    return {level: [note for note in messages if note.level is level] for level in Level}


class DeckmakerError(ValueError):
    """A request that cannot be met. The message gives the cause and the way out.

    `option` names the option at fault, as Python spells it, when there is one. `options` adds
    the others that the message mentions.
    """

    def __init__(self, message: str, *, option: str | None = None) -> None:
        self.message, self.option = Message(message), option
        super().__init__(self.message)

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, [self.option, *self.message.options])))


def listed(items: Iterable[object], last: str = "and", *, most: int = 12) -> Message:
    """Join items as a sentence would, counting those beyond the first `most`.

    >>> listed(["pdf", "svg", "png"], "or")
    'pdf, svg or png'
    >>> listed(range(1, 8), most=3)
    '1, 2, 3 and 4 more'
    """
    words = [item if isinstance(item, str) else str(item) for item in items]
    hidden = Message().join(words[most:]).rows
    if len(words) > most:
        words[most:] = [Message._of([_Part(f"{len(words) - most} more")], hidden)]
    return Message(f" {last} ").join(filter(None, [Message(", ").join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str) -> str:
    """A number with its noun.

    >>> counted(1, "card"), counted(1596, "pair")
    ('1 card', '1,596 pairs')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
