"""Finds a font for each character: the user's, then the bundled ones, then the system's."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path

import regex

from deckmaker.drawing.glyphs import Font, house_font
from deckmaker.drawing.graphics import Style
from deckmaker.messages import DeckmakerError, advice
from deckmaker.options import refusal
from deckmaker.typeset.kept_fonts import KeptFont, kept, lettering_cache, usage

_USUAL_WIDTH = 5
_MONOSPACED = 9
_SANS_SERIF = range(11, 16)
_HAN_CODE_PAGES = (18, 20, 17, 19, 21)
"""The OS/2 table's bits for simplified and traditional Chinese, Japanese, and Korean twice.

All of these fonts claim Chinese characters, but the later ones lack many, and a word that is set
in two fonts looks patched.
"""

_BUNDLED = ("Noto Sans", "Noto Sans Arabic", "Noto Sans Devanagari", "Noto Sans Thai")
_HOUSE_FAMILIES = regex.compile(r"(?i)source ?sans.*|sans|(sans-)?serif|system-ui")
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")


@dataclass(frozen=True)
class SystemFont:
    """An installed font, described from its own tables since names like arialbd.ttf say little."""

    path: str
    names: frozenset[str] = frozenset()
    """What a template may call it."""
    weight: int = 400
    is_italic: bool = False
    is_plain: bool = False
    """Upright, proportional and of the usual width."""
    is_sans_serif: bool = False
    han_rank: int = len(_HAN_CODE_PAGES)

    def unsuitability(self, weight: int) -> tuple[int, bool, int, bool, str]:
        """Sorts first the fonts that look most like the house font at this weight."""
        return (
            self.han_rank,
            not self.is_plain,
            abs(self.weight - weight),
            not self.is_sans_serif,
            Path(self.path).name.lower(),
        )


def font_for(letter: str, style: Style, preferred: Font | None) -> Font:
    """The first font that has a letter and all of its accents."""
    weight = 400 if style in ("regular", "italic") else 700
    for font in _first_choices(style, weight, preferred):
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
        f"{unicodedata.name(missing, 'unnamed')}). "
        + advice("Install one that does, or give it with --font."),
        option="font",
    )


@cache
def system_fonts() -> list[SystemFont]:
    import find_system_fonts_filename as finder

    try:
        paths = finder.get_system_fonts_filename()
    except finder.FindSystemFontsFilenameException:
        return []
    # Apple's LastResort font has a placeholder box for every character.
    return [_describe_font(path) for path in sorted(paths) if "lastresort" not in path.lower()]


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


def _first_choices(style: Style, weight: int, preferred: Font | None) -> Iterator[Font]:
    if preferred:
        yield preferred
    yield house_font(style)
    yield from (_bundled(family, weight) for family in _BUNDLED)


@cache
def _bundled(family: str, weight: int) -> Font:
    import fontpkg

    return Font(str(fontpkg.path(family, weight)), weight)


@cache
def _installed(weight: int) -> list[str]:
    """The system's fonts, upright sans-serif ones of the right weight first."""
    return [font.path for font in sorted(system_fonts(), key=lambda f: f.unsuitability(weight))]


@lru_cache(maxsize=256)
def _opened(path: str, weight: int) -> Font:
    return Font(path, weight, is_mapped=all(font.path != path for font in kept()))


def _describe_font(path: str) -> SystemFont:
    from fontTools.ttLib import TTFont

    # A system has fonts of every age and state of repair.
    with suppress(Exception), TTFont(path, lazy=True, fontNumber=0) as font:
        metrics = font["OS/2"]
        is_italic, is_usual_width = metrics.fsSelection & 1, metrics.usWidthClass == _USUAL_WIDTH
        numbers = (1, 6, 16) if is_usual_width else (1, 6)
        names = {name.casefold() for name in filter(None, map(font["name"].getDebugName, numbers))}
        return SystemFont(
            path,
            frozenset(names),
            metrics.usWeightClass,
            bool(is_italic),
            is_usual_width and not is_italic and metrics.panose.bProportion != _MONOSPACED,
            metrics.panose.bSerifStyle in _SANS_SERIF or any("sans" in name for name in names),
            min(_han_ranks(getattr(metrics, "ulCodePageRange1", 0)), default=0),
        )
    return SystemFont(path)


def _han_ranks(code_pages: int) -> Iterator[int]:
    return (rank for rank, bit in enumerate(_HAN_CODE_PAGES) if code_pages >> bit & 1)


@cache
def _families() -> dict[str, list[tuple[bool, int, str]]]:
    """The system's fonts by their names: whether each is italic, its weight and its path."""
    found: dict[str, list[tuple[bool, int, str]]] = {}
    for font in system_fonts():
        for name in font.names:
            found.setdefault(name, []).append((font.is_italic, font.weight, font.path))
    return found
