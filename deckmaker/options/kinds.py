"""The kinds of value that options take, and how each is read from typed text."""

import os
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

from deckmaker.errors import DeckmakerError, listed

PathLike = str | os.PathLike[str]


class Kind(ABC):
    """The values that an option takes."""

    metavar: ClassVar[str] = "TEXT"
    repeats: ClassVar[bool] = False

    @abstractmethod
    def read(self, value: Any) -> Any:
        """The value in its stored form, from that form or from typed text."""

    def show(self, value: Any) -> str:
        """Text that `read` takes back."""
        return str(value)


class Flag(Kind):
    def read(self, value: Any) -> bool:
        if not isinstance(value, bool):
            raise DeckmakerError(f"it is either True or False, not {value!r}.")
        return value


class Choice(Kind):
    def __init__(self, *choices: str) -> None:
        self.choices = choices

    def read(self, value: Any) -> str:
        choice = str(value).strip().lower().replace("color", "colour").replace("gray", "grey")
        if choice not in self.choices:
            raise DeckmakerError(f"{value!r} is not known. Choose {listed(self.choices, 'or')}.")
        return choice


@dataclass(frozen=True)
class Number(Kind):
    least: float
    most: float
    metavar: ClassVar[str] = "N"
    _noun: ClassVar[str] = "a number"

    def read(self, value: Any) -> float:
        try:
            number = self._parse(f"{value:f}" if isinstance(value, float) else str(value))
        except ValueError:
            number = None
        if number is None or not self.least <= number <= self.most:
            limits = f"from {self.show(self.least)} to {self.show(self.most)}"
            raise DeckmakerError(f"{value!r} is not valid. Give {self._noun} {limits}.")
        return number

    def _parse(self, text: str) -> float:
        return float(text)

    def show(self, value: Any) -> str:
        return f"{value:.12g}"


class Whole(Number):
    _noun = "a whole number"

    def _parse(self, text: str) -> float:
        return int(re.sub(r"\.0$|\.0{6}$", "", text))  # Some programs write 3 as 3.0.


@dataclass(frozen=True)
class Words(Kind):
    """Text of at most so many characters."""

    most: int

    def read(self, value: Any) -> str:
        text = unicodedata.normalize("NFC", " ".join(str(value).split()))
        if not 0 < len(text) <= self.most:
            raise DeckmakerError(f"give from 1 to {self.most} characters, not {len(text)}.")
        if any(unicodedata.category(character) == "Cs" for character in text):
            raise DeckmakerError("the terminal did not pass this on as Unicode. Set it to UTF-8.")
        return text


class FilePath(Kind):
    """A place on this computer."""

    metavar = "PATH"

    def read(self, value: Any) -> str:
        if not isinstance(value, str | os.PathLike) or not os.fspath(value):
            raise DeckmakerError(f"{value!r} is not a name or a path.")
        return os.fsdecode(value)


class FileOrName(FilePath):
    """A place on this computer, or the name of something built in."""

    metavar = "PATH|NAME"

    def __init__(self, *choices: str) -> None:
        self.choices = choices


class FilePaths(Kind):
    """One place on this computer, or several."""

    metavar = "PATH"
    repeats = True

    def __init__(self, *also: type, searched: bool = False) -> None:
        self._also = also
        """Classes that stand for a file in Python, and are stored as they are."""
        self.searched = searched

    def read(self, value: Any) -> tuple[Any, ...]:
        values = value if isinstance(value, list | tuple) else [value]
        return tuple(v if isinstance(v, self._also) else FilePath().read(v) for v in values)


class CardNumbers(Kind):
    metavar = "LIST"
    _RANGE = re.compile(r" *([0-9]{1,4}) *(?:[-–] *([0-9]{1,4}) *)?")

    def read(self, value: Any) -> tuple[int, ...]:
        """Numbers and ranges.

        >>> CardNumbers().read("12, 30-33")
        (12, 30, 31, 32, 33)
        """
        parts = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
        numbers: set[int] = set()
        for part in ",".join(map(str, parts)).strip(", ").split(","):
            match = self._RANGE.fullmatch(part)
            span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
            if not span or not span.start:
                raise DeckmakerError(f"{part!r} is not valid. Give card numbers like 12,30-33.")
            numbers.update(span)
        return tuple(sorted(numbers))

    def show(self, value: Any) -> str:
        return ",".join(map(str, value))
