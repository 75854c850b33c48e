"""Options are declared once, as dataclass fields; the front ends follow from the declarations."""

from __future__ import annotations

import dataclasses
import os
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

from deckmaker.errors import DeckmakerError, listed
from deckmaker.units import Size, parse_length, parse_size

T = TypeVar("T")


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
            number = self._parse(str(value) if not isinstance(value, float) else f"{value:f}")
        except ValueError:
            number = None
        if number is None or not self.least <= number <= self.most:
            limits = f"from {self.show(self.least)} to {self.show(self.most)}"
            raise DeckmakerError(f"{value!r} will not do. Give {self._noun} {limits}.")
        return number

    def _parse(self, text: str) -> float:
        return float(text)

    def show(self, value: Any) -> str:
        return f"{value:.12g}"


class Whole(Number):
    _noun = "a whole number"

    def _parse(self, text: str) -> float:
        return int(text)


class Length(Number):
    metavar = "LENGTH"
    _noun = "a length"

    def _parse(self, text: str) -> float:
        return round(parse_length(text), 6)

    def show(self, value: Any) -> str:
        return f"{super().show(value)}mm"


@dataclass(frozen=True)
class Measurements(Kind):
    """A size, by name or in lengths. It is stored as typed, since its name goes on the sheets."""

    names: Mapping[str, Size]
    least: float
    most: float
    metavar: ClassVar[str] = "SIZE"

    def read(self, value: Any) -> str:
        size = parse_size(str(value), self.names)
        if min(size) < self.least or max(size) > self.most:
            raise DeckmakerError(
                f"{size} will not do. Each side must be from {self.least:g} to {self.most:g} mm; "
                "a number without a unit is taken as millimetres."
            )
        return str(value).strip().lower()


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
        return str(os.fspath(value))


class FilePaths(Kind):
    """One place on this computer, or several."""

    metavar = "PATH"
    repeats = True

    def read(self, value: Any) -> tuple[str, ...]:
        return tuple(map(FilePath().read, value if isinstance(value, list | tuple) else [value]))


@dataclass(frozen=True)
class Option:
    """One declared option. `unset` says what happens when the default is None."""

    name: str
    default: Any
    kind: Kind
    help: str
    group: str
    unset: str = ""
    environment: str | None = None
    """The variable from which the command line takes a standing value."""

    @property
    def flag(self) -> str:
        return flag(self.name)

    def read(self, value: Any) -> Any:
        if value is None and self.default is None:
            return None
        try:
            return self.kind.read(value)
        except DeckmakerError as error:
            raise refusal(self.name, str(error)) from None


def option(
    default: T, kind: Kind, help: str, group: str, unset: str = "", environment: str | None = None
) -> T:
    """Declare a field of an `Options` dataclass."""
    declaration = (kind, help, group, unset, environment)
    return dataclasses.field(default=default, metadata={"option": declaration})


@dataclass(frozen=True, kw_only=True)
class Options:
    """A frozen set of options, each checked on creation. Any may be given as typed text."""

    def __post_init__(self) -> None:
        for declared in declared_options(type(self)):
            object.__setattr__(self, declared.name, declared.read(getattr(self, declared.name)))


OptionsT = TypeVar("OptionsT", bound=Options)


def options_from(options: type[OptionsT], values: Mapping[str, Any]) -> OptionsT:
    """Options of that class, from those of the values that belong to it."""
    names = [declared.name for declared in declared_options(options)]
    return options(**{name: values[name] for name in names if name in values})


def chosen(options: Options) -> dict[str, Any]:
    """The values that differ from their defaults."""
    values = ((o, getattr(options, o.name)) for o in declared_options(type(options)))
    return {declared.name: value for declared, value in values if value != declared.default}


def refuse(options: Options, names: Iterable[str], reason: str) -> None:
    """Stop if any of the named options was chosen."""
    for name in names:
        if name in chosen(options):
            raise refusal(name, reason)


def declared_options(options: type[Options]) -> list[Option]:
    return [
        Option(field.name, field.default, *field.metadata["option"])
        for field in dataclasses.fields(options)
    ]


def flag(name: str) -> str:
    """An option's name as the command line spells it."""
    return "--" + name.replace("_", "-")


def refusal(name: str, reason: str) -> DeckmakerError:
    return DeckmakerError(f"{flag(name)}: {reason}", option=name)
