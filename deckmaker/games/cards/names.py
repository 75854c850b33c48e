"""What an element is called, whichever program saved it, and what its name asks for."""

import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element

from deckmaker.svg.parsing import LABEL
from deckmaker.units import POINT

_AUTOMATIC = re.compile(r"(rect(angle)?|path|polygon|vector|shape|xmlid|svgid|<\w+>)?[-\d ]*")
_COPY = re.compile(r"(_\d+_?|-\d+)$")
"""What Illustrator, Figma and Inkscape add to an id that is taken."""
_ACROSS = {"left": 0, "centre": 0.5, "center": 0.5, "right": 1}
_DOWN = {"top": 0, "middle": 0.5, "bottom": 1}


@dataclass(frozen=True)
class Setting:
    """How a slot is filled."""

    across: float = 0.5
    down: float = 0.5
    type_size: float | None = None
    bold: bool = False
    covers: bool = False


def key(name: str) -> str:
    """Names match whatever their case, and Illustrator writes a space as _."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().replace("_", " ").split())


def names_of(element: Element) -> tuple[str, ...]:
    """Its label, its id, and the id that it may be a copy of.

    >>> names_of(Element("rect", id="Rules_x20_left_1_"))
    ('Rules left_1_', 'Rules left')
    """
    name = re.sub(r"_x([0-9A-F]{2,4})_", lambda m: chr(int(m[1], 16)), element.get("id", ""))
    with suppress(UnicodeError):  # Figma writes each byte of UTF-8 as a character.
        name = name.encode("latin-1").decode()
    label = element.get(LABEL, "")
    # A duplicate that was given a label is no longer what its id says.
    return tuple(dict.fromkeys(filter(None, (label, name, "" if label else _COPY.sub("", name)))))


def is_automatic(name: str) -> bool:
    return bool(_AUTOMATIC.fullmatch(key(name)))


def read_name(name: str, columns: Collection[str] = ()) -> tuple[str, Setting | None]:
    """The key of the column that it names, and the setting if any words follow that.

    >>> read_name("Top left 9pt")[0], read_name("Top left 9pt", ["top left"])[0]
    ('top', 'top left')
    """
    words = re.sub(r"(?<=\d) pt\b", "pt", key(name)).split()
    setting = None
    while len(words) > 1 and " ".join(words) not in columns:
        if not (changed := _with_word(setting or Setting(), words[-1])):
            break
        setting, words = changed, words[:-1]
    return " ".join(words), setting


def _with_word(setting: Setting, word: str) -> Setting | None:
    if word in _ACROSS:
        return replace(setting, across=_ACROSS[word])
    if word in _DOWN:
        return replace(setting, down=_DOWN[word])
    if word in ("bold", "regular"):
        return replace(setting, bold=word == "bold")
    if word == "cover":
        return replace(setting, covers=True)
    if size := re.fullmatch(r"([1-9]\d{0,2}(?:[.,]\d+)?)pt", word):
        return replace(setting, type_size=float(size[1].replace(",", ".")) * POINT)
    return None
