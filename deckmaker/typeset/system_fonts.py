"""Describes the computer's fonts from their own tables, since names like arialbd.ttf say little."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_USUAL_WIDTH = 5
_MONOSPACED = 9
_SANS_SERIF = range(11, 16)
_HAN_CODE_PAGES = (18, 20, 17, 19, 21)
"""The OS/2 table's bits for simplified and traditional Chinese, Japanese, and Korean twice.

All of these fonts claim Chinese characters, but the later ones lack many, and a word that is set
in two fonts looks patched.
"""


@dataclass(frozen=True)
class SystemFont:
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


@cache
def system_fonts() -> list[SystemFont]:
    import find_system_fonts_filename as finder

    try:
        paths = finder.get_system_fonts_filename()
    except finder.FindSystemFontsFilenameException:
        return []
    # Apple's LastResort font has a placeholder box for every character.
    return [described(path) for path in sorted(paths) if "lastresort" not in path.lower()]


def described(path: str) -> SystemFont:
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
