"""Finds a font for each character: the user's, then the bundled ones, then the system's."""

import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path

import regex

from deckmaker.drawing.glyphs import Font, house_font
from deckmaker.drawing.graphics import Style
from deckmaker.errors import DeckmakerError, mention
from deckmaker.options import refusal
from deckmaker.typeset.kept_fonts import KeptFont, kept, lettering_cache, usage
from deckmaker.typeset.system_fonts import system_fonts

_BUNDLED = ("Noto Sans", "Noto Sans Arabic", "Noto Sans Devanagari", "Noto Sans Thai")
_HOUSE_FAMILIES = regex.compile(r"(?i)source ?sans.*|sans|(sans-)?serif|system-ui")
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")


def font_for(letter: str, style: Style, preferred: Font | None) -> Font:
    """The first font that has a letter and all of its accents."""
    weight = 400 if style in ("regular", "italic") else 700
    for font in _own(style, weight, preferred):
        if draws(font, letter):
            return font
    spare = [font.path for font in kept() if not font.family and font.weight == weight]
    for path in chain(spare, _installed(weight)):
        if draws(font := _opened(path, weight), letter):
            usage().note_font(KeptFont(path, weight))
            return font
    missing = next((c for c in letter if not draws(house_font(style), c)), letter[0])
    raise DeckmakerError(
        f"No font here has the character {letter!r} (U+{ord(missing):04X} "
        f"{unicodedata.name(missing, 'unnamed')}). Install one that does, or give it with "
        f"{mention('font')}.",
        option="font",
    )


def draws(font: Font, letter: str) -> bool:
    return all(map(font.has, _INVISIBLE.sub("", letter)))


def users_font(path: str) -> Font:
    file = Path(path).expanduser()
    if not file.is_file():
        raise refusal("font", f"there is no file {path}. Give the path of a .ttf or .otf font.")
    font = Font(str(file), weight=700)
    if not font.is_usable:
        raise refusal("font", f"{path} is not a TrueType or OpenType font.")
    return font


@lettering_cache(maxsize=64)
def font_of_family(families: str, weight: int, is_italic: bool) -> tuple[Font | None, list[str]]:
    """The first installed font of a CSS list, with None for the house font; and any it lacks."""
    names = [name.strip(" '\"") for name in families.split(",")]
    for name in names:
        if _HOUSE_FAMILIES.fullmatch(name):
            return None, [] if name == names[0] or "source" in name.lower() else names[:1]
        own = [(f.italic, f.weight, f.path) for f in kept() if f.family == name.casefold()]
        if faces := own or _families().get(name.casefold()):
            *_, path = min((slant != is_italic, abs(w - weight), p) for slant, w, p in faces)
            usage().note_font(KeptFont(path, weight, name.casefold(), is_italic))
            return _opened(path, weight), []
    return None, names[:1]


@cache
def _families() -> dict[str, list[tuple[bool, int, str]]]:
    """The system's fonts by their names: whether each is italic, its weight and its path."""
    found: dict[str, list[tuple[bool, int, str]]] = {}
    for font in system_fonts():
        for name in font.names:
            found.setdefault(name, []).append((font.is_italic, font.weight, font.path))
    return found


def _own(style: Style, weight: int, preferred: Font | None) -> Iterator[Font]:
    if preferred:
        yield preferred
    yield house_font(style)
    yield from (_bundled(family, weight) for family in _BUNDLED)


@cache
def _bundled(family: str, weight: int) -> Font:
    import fontpkg

    return Font(str(fontpkg.path(family, weight)), weight)


@lru_cache(maxsize=256)
def _opened(path: str, weight: int) -> Font:
    return Font(path, weight, is_mapped=all(font.path != path for font in kept()))


@cache
def _installed(weight: int) -> list[str]:
    """The system's fonts, upright sans-serif ones of the right weight first."""
    return [font.path for font in sorted(system_fonts(), key=lambda f: f.unsuitability(weight))]
