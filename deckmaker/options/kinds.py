"""The kinds of value that options take, and how each is read from typed text."""

import os
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from deckmaker.messages import DeckmakerError, listed
from deckmaker.units import MM_PER_INCH, Size, parse_length, parse_lengths, parse_size, parse_span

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


class Switch(Flag):
    """A flag with a --no- form, for what is decided from the material unless either is given."""

    def read(self, value: Any) -> bool:
        return value == "yes" if value in ("yes", "no") else super().read(value)

    def show(self, value: Any) -> str:
        return "yes" if value else "no"


class Choice(Kind):
    def __init__(self, *choices: str) -> None:
        self.choices = choices

    def read(self, value: Any) -> str:
        choice = str(value).strip().lower().replace("color", "colour").replace("gray", "grey")
        if choice not in self.choices:
            raise DeckmakerError(f"{value!r} is not known. Choose {listed(self.choices, 'or')}.")
        return choice


class Choices(Kind):
    """Any number of the choices, in a list or with commas between them."""

    metavar = "LIST"
    repeats = True

    def __init__(self, *choices: str) -> None:
        self._each = Choice(*choices)

    def read(self, value: Any) -> tuple[str, ...]:
        text = self.show(value) if isinstance(value, list | tuple) else str(value)
        return tuple(dict.fromkeys(map(self._each.read, text.replace(",", " ").split())))

    def show(self, value: Any) -> str:
        return ",".join(map(str, value))


class OptionalChoice(Choice):
    """A choice that needs no value: the bare flag, or True, stands for the first."""

    def read(self, value: Any) -> Any:
        if isinstance(value, bool):
            return self.choices[0] if value else None
        return super().read(value)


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

    def read(self, value: Any) -> tuple[int, ...]:
        """Numbers and ranges.

        >>> CardNumbers().read("12, 30-33")
        (12, 30, 31, 32, 33)
        """
        parts = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
        numbers: set[int] = set()
        for part in ",".join(map(str, parts)).strip(", ").split(","):
            if not (span := parse_span(part)):
                raise DeckmakerError(f"{part!r} is not valid. Give card numbers like 12,30-33.")
            numbers.update(span)
        return tuple(sorted(numbers))

    def show(self, value: Any) -> str:
        return ",".join(map(str, value))


class Colour(Kind):
    metavar = "COLOUR"

    def read(self, value: Any) -> str:
        from PIL import ImageColor

        text = str(value).replace(" ", "")
        try:
            channels = ImageColor.getrgb("#" * bool(re.fullmatch("[0-9a-fA-F]{6}", text)) + text)
            return "#" + bytes(channels[:3]).hex()
        except ValueError:
            raise DeckmakerError(
                f"{value!r} is not a colour. Give a name such as teal, or a code such as '#1f4e8c'."
            ) from None


class Colours(Kind):
    """Several colours. Those given by name keep it, so that messages can use it."""

    metavar = "LIST"

    def read(self, value: Any) -> tuple[str, ...]:
        """
        >>> Colours().read("Teal, light blue, rgb(255, 0, 0); 1F4E8C #abc")
        ('teal', 'lightblue', '#ff0000', '#1f4e8c', '#aabbcc')
        """
        is_list = isinstance(value, list | tuple)
        parts = value if is_list else re.split(r"[,;](?![^(]*\))|(?<=\w) +(?=#)", str(value))
        names = ["".join(str(part).lower().split()) for part in parts]
        codes = [Colour().read(str(part).strip()) for part in parts]
        return tuple(
            name if name.isalpha() and f"#{name}" != code else code
            for name, code in zip(names, codes, strict=True)
        )

    def show(self, value: Any) -> str:
        return ",".join(value)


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
    aliases: Mapping[str, str] = field(default_factory=dict)
    """Further spellings of the names, in lower case and without spaces or hyphens."""
    metavar: ClassVar[str] = "SIZE"

    def read(self, value: Any) -> str:
        spelling = re.sub(r"[\s_-]", "", str(value).lower()).replace("×", "x")
        if name := self.aliases.get(spelling):
            return name
        size = parse_size(str(value), self.names)
        if min(size) < self.least or max(size) > self.most:
            hint = f" For inches, write {spelling}in." if self._suits_inches(spelling, size) else ""
            raise DeckmakerError(
                f"{size} is not valid. Each side must be from {self.least:g} to {self.most:g} mm; "
                f"a number without a unit is taken as millimetres.{hint}"
            )
        return str(value).strip().lower()

    def _suits_inches(self, spelling: str, size: Size) -> bool:
        has_no_unit = set(spelling) <= set("0123456789.,x")
        return has_no_unit and all(self.least <= side * MM_PER_INCH <= self.most for side in size)


@dataclass(frozen=True)
class Offset(Kind):
    """Two lengths, each at most `most` either way."""

    most: float
    metavar: ClassVar[str] = "X,Y"

    def read(self, value: Any) -> tuple[float, float]:
        parts = (
            value if isinstance(value, tuple | list) else str(value).replace("−", "-").split(",")
        )
        lengths = parse_lengths([str(part) for part in parts]) if len(parts) == 2 else None
        if lengths is None or max(map(abs, lengths)) > self.most:
            raise DeckmakerError(
                f"{value!r} is not valid. Give two lengths of at most {self.most:g} mm, "
                "such as 1.5,-0.5, with points for decimals."
            )
        return lengths[0], lengths[1]

    def show(self, value: Any) -> str:
        return "{:g},{:g}".format(*value)
