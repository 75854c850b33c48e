"""What a game's lesson consists of, and how its wording becomes problems."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from deckmaker.handouts.answers import writing_lines
from deckmaker.typeset.boxes import Box, column
from deckmaker.typeset.prose import BODY
from deckmaker.wording import inflected, with_numerals, wording

WIDTH = 172.0
"""Of a problem. A lesson is set once at this width, and scaled to paper unlike A4 or Letter."""

_Kit = TypeVar("_Kit")


@dataclass(frozen=True)
class Problem:
    """A numbered problem, or the worked example. It is never split across pages."""

    name: str
    title: str
    body: Box


@dataclass(frozen=True)
class Lesson:
    title: str
    problems: tuple[Problem, ...]
    notes: Mapping[str, Any]
    """For the teacher, as wording: goal, materials, a plan of [minutes, activity], mistakes."""
    blanks: Mapping[str, object]
    """What fills the blanks in the notes."""
    credit: str
    has_example: bool = True
    """Whether the first problem is a worked example."""


@dataclass(frozen=True)
class Script:
    """One problem's wording, with what fills the blanks that the whole lesson shares."""

    name: str
    words: Mapping[str, Any]
    blanks: Mapping[str, object]

    def say(self, key: str = "text", width: float = WIDTH, /, **blanks: object) -> Box:
        blanks = {**self.blanks, **blanks}
        return BODY(inflected(self.words[key], blanks), width, **with_numerals(blanks))

    def ask(
        self, key: str = "why", lines: int = 2, width: float = WIDTH, /, **blanks: object
    ) -> Box:
        """A question, over lines on which the key gives the reason."""
        blanks = {**self.blanks, **blanks}
        question, reason = (inflected(entry, blanks) for entry in self.words[key])
        blanks = with_numerals(blanks)
        return column(
            BODY(question, width, **blanks), writing_lines(lines, width, reason, **blanks)
        )

    def problem(self, *parts: Box) -> Problem:
        return Problem(self.name, self.words["title"], column(*parts, gap=3))


def compose(
    template: str,
    makers: Sequence[Callable[[Script, _Kit], Problem]],
    kit: _Kit,
    credit: str = "",
    variants: Sequence[str] = (),
    **blanks: object,
) -> Lesson:
    """Each maker gets the game's kit, and the section of the template that bears its name.

    A variant is a table of the template, whose sections replace some entries of the usual ones.
    """
    words = wording(template)

    def section(name: str) -> dict[str, Any]:
        tables = (words, *(words[variant] for variant in variants))
        return {key: entry for table in tables for key, entry in table.get(name, {}).items()}

    problems = (make(Script(make.__name__, section(make.__name__), blanks), kit) for make in makers)
    return Lesson(words["title"], tuple(problems), section("notes"), blanks, credit)
