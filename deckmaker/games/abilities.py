"""What a game may have besides its cards. Each base class brings its commands with it."""

from abc import ABC, abstractmethod
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from deckmaker.cards.faces import Face
from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.graphics import Page
from deckmaker.options.kinds import PathLike
from deckmaker.units import Size

if TYPE_CHECKING:
    from deckmaker.handouts.lesson import Lesson


class HasRules(ABC):
    """A game with rules to print."""

    @abstractmethod
    def rule_cards(self, shape: CardShape) -> list[Face]: ...

    @abstractmethod
    def rule_sheet(self, paper: Size, title: str | None = None) -> Page: ...


class HasLessons(ABC):
    """A game with worksheets."""

    @abstractmethod
    def lesson(self, level: str, rng: Random) -> "Lesson": ...


class HasStarter(ABC):
    """A game with example files for the user to edit."""

    @abstractmethod
    def write_starter(self, folder: PathLike) -> tuple[Path, ...]:
        """Write them, unless that would replace any file."""

    @abstractmethod
    def starter_arguments(self, folder: PathLike) -> list[str]:
        """What the game's command takes to print them."""
