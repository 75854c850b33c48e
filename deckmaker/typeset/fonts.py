"""Finds a font for each character: the user's, then the bundled ones, then the system's."""

import os
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path

import regex
import uharfbuzz as hb

from deckmaker.drawing.glyphs import Font, house_font
from deckmaker.drawing.graphics import Style
from deckmaker.grouping import grouped
from deckmaker.messages import DeckmakerError, advice
from deckmaker.options import refusal
from deckmaker.options.common import SCHOOL_FONT
from deckmaker.typeset.han import deck_script, han_script
from deckmaker.typeset.kept_fonts import KeptFont, kept, lettering_cache, note_font

FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_USUAL_WIDTH = 5
_LEAST_BOLD = 600
_MONOSPACED = 9
_SANS_SERIF = range(11, 16)
_HAN_CODE_PAGES = {"sc": 18, "tc": 20, "jp": 17, "kr": 19}
"""The OS/2 table's bit for each Han script, in the order in which fonts stand in for each other.

All of these fonts claim Chinese characters, but the later ones lack many, and a word that is set
in two fonts looks patched.
"""
_HAN_NAME = regex.compile(r"\b(?:sc|tc|hk|jp|kr)\b")
"""The faces of Noto CJK claim each other's code pages, and only their names tell them apart."""

_BUNDLED = ("Noto Sans", "Noto Sans Arabic", "Noto Sans Devanagari", "Noto Sans Thai")
_HOUSE_FAMILIES = regex.compile(r"(?i)source ?sans.*|sans|(sans-)?serif|system-ui")
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")


@dataclass(frozen=True)
class SystemFont:
    """A face of a font file, described from its tables, as names like arialbd.ttf say little."""

    path: str
    face: int = 0
    names: frozenset[str] = frozenset()
    """What a template may call it."""
    weight: int = 400
    is_italic: bool = False
    is_plain: bool = False
    """Upright, proportional and of the usual width."""
    is_sans_serif: bool = False
    han_scripts: tuple[str, ...] | None = None
    """Those that it is made for, or None if it cannot be read."""
    has_every_weight: bool = False
    postscript_name: str = ""

    def unsuitability(self, weight: int, script: str) -> tuple[int, bool, int, bool, str, int]:
        """Sorts first the fonts that look most like the house font at this weight."""
        order = [script, *_HAN_CODE_PAGES]
        if self.han_scripts is None:
            rank = len(order)
        else:
            rank = min(map(order.index, self.han_scripts), default=0)
        return (
            rank,
            not self.is_plain,
            abs(self.weight - weight),
            not self.is_sans_serif,
            Path(self.path).name.lower(),
            self.face,
        )


class Family(Font):
    """A font that sets bold and italic in its family's other faces, or else imitates them."""

    def __init__(self, font: Font, ligatures: bool = True) -> None:
        super().__init__(font.path, face=font.face, ligatures=ligatures)

    def in_style(self, style: Style) -> Font:
        return _family_face(self, style, self._ligatures)


def font_for(letter: str, style: Style, preferred: Font | None) -> Font:
    """The first font that has a letter and all of its accents."""
    weight = 400 if style in ("regular", "italic") else 700
    for font in _first_choices(style, weight, preferred):
        if draws(font, letter):
            return font
    spare = [(f.path, f.face) for f in kept() if not f.family and f.weight == weight]
    for path, face in chain(spare, _installed(weight, han_script(letter))):
        if draws(font := _opened(path, face, weight), letter):
            note_font(KeptFont(path, weight, face=face))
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
    return [f for path in sorted(paths) if "lastresort" not in path.lower() for f in _faces(path)]


def draws(font: Font, letter: str) -> bool:
    return all(map(font.has, _INVISIBLE.sub("", letter)))


def users_font(path: str) -> Font:
    if path == SCHOOL_FONT:
        # A child who sounds out f-i-sh must see each letter.
        return _bundled("Lexend", 500, ligatures=False)
    file = Path(path).expanduser()
    if not file.is_file():
        raise refusal("font", f"there is no file {path}. Give school, or a .ttf or .otf font.")
    font = Font(str(file), weight=700, face=boldest_face(str(file)))
    if not font.is_usable:
        raise refusal("font", f"{path} is not a TrueType or OpenType font.")
    return font


def users_family(path: str) -> Font:
    return Family(users_font(path), ligatures=path != SCHOOL_FONT)


def named_family(name: str) -> tuple[Font | None, list[str]]:
    """As `font_of_family`, but in every style."""
    if name == SCHOOL_FONT:
        return users_family(name), []
    font, missing = font_of_family(name, 400, False)
    return font and Family(font), missing


def boldest_face(path: str) -> int:
    """The face of a collection that suits the deck's words, which are set in bold."""
    if len(faces := _faces(path)) == 1:
        return 0
    script = deck_script() if any(face.han_scripts for face in faces) else "sc"
    return min(faces, key=lambda face: face.unsuitability(700, script)).face


@lettering_cache(maxsize=64)
def font_of_family(families: str, weight: int, is_italic: bool) -> tuple[Font | None, list[str]]:
    """The first installed font of a CSS list, with None for the house font; and any it lacks."""
    names = [name.strip(" '\"") for name in families.split(",")]
    for name in names:
        if _HOUSE_FAMILIES.fullmatch(name):
            return None, [] if name == names[0] or "source" in name.lower() else names[:1]
        own = [(f.italic, f.weight, f.path, f.face) for f in kept() if f.family == name.casefold()]
        if faces := own or _families().get(name.casefold()):
            *_, path, face = min((i != is_italic, abs(w - weight), p, n) for i, w, p, n in faces)
            note_font(KeptFont(path, weight, name.casefold(), is_italic, face))
            return _opened(path, face, weight), []
    return None, names[:1]


@lettering_cache(maxsize=64)
def _family_face(font: Font, style: Style, ligatures: bool) -> Font:
    """Looks among a project's fonts, then in the font's folder, and then among the system's."""
    faces = _faces(font.path)
    given = faces[font.face]
    usual = 400 if given.has_every_weight or len(faces) > 1 else given.weight
    weight = usual if style in ("regular", "italic") else max(usual, 700)
    is_italic = given.is_italic or "italic" in style
    # A project's copy of a font keeps this name, and not every other.
    wanted = KeptFont("", weight, f"{given.postscript_name.casefold()} family", is_italic)

    def misfit(face: SystemFont) -> tuple[bool, int]:
        return face.is_italic != is_italic, 0 if face.has_every_weight else abs(
            face.weight - weight
        )

    def beside() -> list[SystemFont]:
        files = sorted(Path(font.path).parent.glob("*"))
        return [f for p in files if p.suffix.lower() in FONT_SUFFIXES for f in _faces(str(p))]

    if own := [f for f in kept() if f._replace(path="", face=0) == wanted]:
        best = _describe_font(own[0].path, own[0].face)
    else:
        best = given
        for search in beside, system_fonts:
            if any(misfit(best)):
                best = min([best, *(f for f in search() if f.names & given.names)], key=misfit)
    note_font(wanted._replace(path=best.path, face=best.face))
    return Font(
        best.path,
        weight,
        face=best.face,
        ligatures=ligatures,
        slanted=is_italic and not best.is_italic,
        thickened=best.weight < _LEAST_BOLD <= weight and not best.has_every_weight,
    )


def _first_choices(style: Style, weight: int, preferred: Font | None) -> Iterator[Font]:
    if preferred:
        yield preferred.in_style(style)
    yield house_font(style)
    yield from (_bundled(family, weight) for family in _BUNDLED)


@cache
def _bundled(family: str, weight: int, ligatures: bool = True) -> Font:
    import fontpkg

    return Font(str(fontpkg.path(family, weight)), weight, ligatures=ligatures)


@cache
def _installed(weight: int, script: str) -> list[tuple[str, int]]:
    """The system's fonts, upright sans-serif ones of the right weight first."""
    ranked = sorted(system_fonts(), key=lambda font: font.unsuitability(weight, script))
    return [(font.path, font.face) for font in ranked]


@lru_cache(maxsize=256)
def _opened(path: str, face: int, weight: int) -> Font:
    return Font(path, weight, face=face, is_mapped=all(font.path != path for font in kept()))


def _faces(path: str) -> list[SystemFont]:
    count = hb.Face(hb.Blob.from_file_path(path)).count if os.access(path, os.R_OK) else 1
    return [_describe_font(path, face) for face in range(max(count, 1))]


def _describe_font(path: str, face: int) -> SystemFont:
    from fontTools.ttLib import TTFont

    # A system has fonts of every age and state of repair.
    with suppress(Exception), TTFont(path, lazy=True, fontNumber=face) as font:
        metrics = font["OS/2"]
        is_italic, is_usual_width = metrics.fsSelection & 1, metrics.usWidthClass == _USUAL_WIDTH
        numbers = (1, 6, 16) if is_usual_width else (1, 6)
        names = {name.casefold() for name in filter(None, map(font["name"].getDebugName, numbers))}
        return SystemFont(
            path,
            face,
            frozenset(names),
            metrics.usWeightClass,
            bool(is_italic),
            is_usual_width and not is_italic and metrics.panose.bProportion != _MONOSPACED,
            metrics.panose.bSerifStyle in _SANS_SERIF or any("sans" in name for name in names),
            _han_scripts(names, getattr(metrics, "ulCodePageRange1", 0)),
            "fvar" in font and any(axis.axisTag == "wght" for axis in font["fvar"].axes),
            font["name"].getDebugName(6) or "",
        )
    return SystemFont(path, face)


def _han_scripts(names: set[str], code_pages: int) -> tuple[str, ...]:
    claimed = tuple(script for script, bit in _HAN_CODE_PAGES.items() if code_pages >> bit & 1)
    named = _HAN_NAME.search(" ".join(sorted(names)))
    return (named[0].replace("hk", "tc"),) if claimed and named else claimed


@cache
def _families() -> dict[str, list[tuple[bool, int, str, int]]]:
    """The system's fonts by their names: whether each is italic, its weight, path and face."""
    fonts = system_fonts()
    return grouped(
        (name, (f.is_italic, f.weight, f.path, f.face)) for f in fonts for name in f.names
    )
