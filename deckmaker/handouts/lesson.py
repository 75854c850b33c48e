"""What a game's lesson consists of."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from deckmaker.handouts.boxes import Box

WIDTH = 172.0
"""Of a problem. A lesson is set once at this width, and scaled to paper unlike A4 or Letter."""


@dataclass(frozen=True)
class Problem:
    """A numbered problem, or a worked example. It is never split across pages."""

    title: str
    body: Box
    facts: Mapping[str, Any] = field(default_factory=dict)
    """What is given and what the key says, as data, so that a program can solve it afresh."""
    is_example: bool = False


@dataclass(frozen=True)
class Lesson:
    title: str
    problems: tuple[Problem, ...]
    notes: Mapping[str, Any]
    """For the teacher, as wording: goal, materials, a plan of [minutes, activity], mistakes."""
    blanks: Mapping[str, object] = field(default_factory=dict)
    """What fills the blanks in the notes."""
    credit: str = ""
