"""Sets formulas in the bold type of words, leaving uncommon LaTeX to ziamath.

Lengths are in ems, from the baseline's left end.
"""

import math
import threading
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, pairwise
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple
from xml.etree import ElementTree

import regex

from deckmaker.drawing.geometry import Matrix, Path, at, joined, polygon, rectangle
from deckmaker.drawing.glyphs import Font
from deckmaker.drawing.graphics import Placed
from deckmaker.formulas.tree import (
    THIN_SPACE,
    Bracketed,
    Expression,
    Fraction,
    Latex,
    Part,
    Root,
    Scripts,
    Sign,
    check_depth,
)
from deckmaker.messages import DeckmakerError
from deckmaker.typeset.lettering import shaped

_AXIS = -0.33
"""The height of a minus sign, and so of a fraction's bar."""
_DIGIT_HEIGHT = 0.65
_RULE = 0.09
_GAP = 0.11
_SIGN_ROOM = 0.14
_FRACTION_SCALE, _SCRIPT_SCALE = 0.88, 0.68

_NO_INK = Path()

_ZIAMATH_SIZE = 100
_LARGEST = 30
"""In ems, either way."""
_GREAT_LENGTH = regex.compile(r"(?<![.\d])\d{3,}[.\d]*\s*[a-z]{2}$")
_WRAPPERS = 3
"""Levels of MathML around even a single letter."""
_LOOSE_STROKE = "\u29f8"
"""What latex2mathml leaves of a \\not that it has no sign for."""
_WITH_LIMITS = regex.compile(r"lim.*|max|min|sup|inf")
_NAME = regex.compile(r"[a-zA-Z]{2}[a-zA-Z\s]*")
_SCRIPTED = ("msub", "msup", "msubsup", "munder")
_BOLD_SANS = {
    ord(character): first + n
    for first, characters in ((0x1D5D4, ascii_uppercase + ascii_lowercase), (0x1D7EC, digits))
    for n, character in enumerate(characters)
}
_ONE_AT_A_TIME = threading.Lock()
"""ziamath's settings and font are shared by the whole process."""


class Setting(NamedTuple):
    """Typeset maths: its outlines and emoji, and the width that it takes on the line."""

    ink: Path = _NO_INK
    width: float = 0
    emoji: tuple[Placed, ...] = ()
    thin_ink: Path = _NO_INK
    """What comes from a lighter font, and has to be thickened."""

    @property
    def outline(self) -> Path:
        frames = (
            rectangle(0, 0, e.art.width, e.art.height).transformed(e.matrix) for e in self.emoji
        )
        return joined([self.ink, self.thin_ink, *frames])

    @property
    def extent(self) -> tuple[float, float]:
        """The top and the bottom, at least those of a small letter."""
        _, top, _, bottom = (0, 0, 0, 0) if (outline := self.outline).is_empty else outline.bounds
        return min(top, -0.5), max(bottom, 0)

    def moved(self, x: float, y: float = 0, scale: float = 1) -> "Setting":
        matrix = Matrix(scale, 0, 0, scale, x, y)
        emoji = tuple([Placed(each.art, matrix @ each.matrix) for each in self.emoji])
        ink, thin_ink = self.ink.transformed(matrix), self.thin_ink.transformed(matrix)
        return Setting(ink, x + scale * self.width, emoji, thin_ink)


def set_row(row: Expression, font: Font | None, scale: float = 1) -> Setting:
    whole = _side_by_side(_pieces(row, font, _SIGN_ROOM if scale > _SCRIPT_SCALE else 0.03))
    return whole if scale == 1 else whole.moved(0, 0, scale)


def overlaid(*settings: Setting) -> Setting:
    inks, widths, emoji, thin_inks = zip(*settings, strict=True)
    return Setting(joined(inks), max(widths), sum(emoji, ()), joined(thin_inks))


def _side_by_side(settings: Iterable[Setting]) -> Setting:
    placed: list[Setting] = []
    for setting in settings:
        placed.append(setting.moved(placed[-1].width) if placed else setting)
    return overlaid(*placed) if placed[1:] else placed[0] if placed else Setting()


def _pieces(row: Expression, font: Font | None, room: float) -> Iterator[Setting]:
    follows_operand = False
    for is_text, parts in groupby(row, lambda part: isinstance(part, str) and part != THIN_SPACE):
        for part in ["".join(map(str, parts))] if is_text else parts:
            setting = _set_part(part, font)
            # The minus of a negative number stays close to it.
            if isinstance(part, Sign) and (follows_operand or part.text not in "+−±"):
                setting = setting.moved(room)._replace(width=room + setting.width + room)
            follows_operand = not isinstance(part, Sign) and part != ","
            yield setting


def _set_part(part: Part, font: Font | None) -> Setting:
    match part:
        case Fraction():
            return _fraction(part, font)
        case Scripts():
            return _scripts(part, font)
        case Root():
            return _root(part, font)
        case Bracketed(left, body, right):
            inside = set_row(body, font)
            return _side_by_side(
                [_bracket(left, inside, font), inside, _bracket(right, inside, font)]
            )
        case Latex(source):
            ink, width = set_latex(source)
            return Setting(width=width, thin_ink=ink)
    if part == THIN_SPACE:
        return Setting(width=0.14)
    line = shaped(part.text if isinstance(part, Sign) else part, "bold", font)
    return Setting(line.letters, line.width, line.emoji)


def _fraction(fraction: Fraction, font: Font | None) -> Setting:
    top, bottom = (set_row(row, font, _FRACTION_SCALE) for row in (fraction.top, fraction.bottom))
    bar, margin, clear = max(top.width, bottom.width) + 0.14, 0.06, _RULE / 2 + _GAP
    middle, drop = margin + bar / 2, max(-bottom.extent[0], _DIGIT_HEIGHT * _FRACTION_SCALE)
    return overlaid(
        top.moved(middle - top.width / 2, _AXIS - clear - top.extent[1]),
        Setting(rectangle(margin, _AXIS - _RULE / 2, bar, _RULE), bar + 2 * margin),
        bottom.moved(middle - bottom.width / 2, _AXIS + clear + drop),
    )


def _scripts(scripts: Scripts, font: Font | None) -> Setting:
    base = _set_part(scripts.base, font)
    above, below = (set_row(row, font, _SCRIPT_SCALE) for row in (scripts.above, scripts.below))
    top, bottom = base.extent
    rise = min(-0.38, top + 0.27, -0.22 - above.extent[1])
    drop = max(0.27 if scripts.above else 0.19, bottom)
    return overlaid(
        base, above.moved(base.width + 0.02, rise), below.moved(base.width + 0.01, drop)
    )


def _root(root: Root, font: Font | None) -> Setting:
    body, index = set_row(root.body, font), set_row(root.index, font, 0.52)
    top = min(body.extent[0], -_DIGIT_HEIGHT) - _GAP - _RULE
    foot = body.extent[1] + 0.06
    hook, end = foot - min(0.52, 0.5 * (foot - top)), 0.66 + body.width
    slope = 0.27 / (foot - top)
    weight = _RULE * math.hypot(1, slope)
    sign = polygon(
        *((0, hook + 0.07), (0.17, hook), (0.52 - slope * (foot - 0.2 - top), foot - 0.2)),
        *((0.52, top), (end, top), (end, top + _RULE)),
        *((0.52 + weight - slope * _RULE, top + _RULE), (0.25 + weight, foot), (0.23, foot)),
        *((0.085, hook + 0.11), (0.025, hook + 0.135)),
    )
    indent = max(0.03, index.width - 0.33)
    return overlaid(
        index.moved(indent + 0.35 - index.width, hook - 0.09),
        Setting(sign, end + 0.05).moved(indent),
        body.moved(indent + 0.62),
    )


def _bracket(character: str, inside: Setting, font: Font | None) -> Setting:
    """A bracket, stretched if what it holds is taller than a line."""
    bracket, (top, bottom) = _set_part(character, font), inside.extent
    if bottom - top < 1.15 or bracket.ink.is_empty:
        return bracket
    own_top, own_bottom = bracket.extent
    stretch = (bottom - top + 0.16) / (own_bottom - own_top)
    matrix = Matrix(1.15, 0, 0, stretch, 0, top - 0.08 - stretch * own_top)
    return Setting(bracket.ink.transformed(matrix), 1.15 * bracket.width)


@lru_cache(maxsize=128)
def set_latex(source: str) -> tuple[Path, float]:
    """Outlines in the bold sans-serif letters of ziamath's font, and their width."""
    with _ONE_AT_A_TIME:
        try:
            svg = _ziamath_svg(source)
        except DeckmakerError:
            raise
        except Exception:  # Neither library has an error of its own for bad input.
            raise DeckmakerError("its LaTeX is incomplete or out of order") from None
    ink = joined(map(_outline, svg.iter())).transformed(at(0, 0, scale=1 / _ZIAMATH_SIZE))
    if ink.is_empty:
        raise DeckmakerError("it has nothing to print")
    left, top, right, bottom = ink.bounds
    if max(right - left, bottom - top) > _LARGEST:
        raise DeckmakerError("it is too large for a card")
    return ink.transformed(at(0.05 - left, -0.07)), right - left + 0.1


def _ziamath_svg(source: str) -> ElementTree.Element:
    import ziamath
    from latex2mathml.converter import convert

    if macro := regex.search(r"\\(?:(?:re)?new[a-z]+|def|let)\b", source):
        raise DeckmakerError(f"{macro[0]} cannot be used in a cell")
    mathml = ElementTree.fromstring(regex.sub(r" xmlns=\S+", "", convert(source, display="block")))
    # ziamath's work doubles with each level, and it builds tall brackets piece by piece.
    check_depth(_depth(mathml) - _WRAPPERS)
    for row in list(mathml.iter("mrow")):
        _space_names(row)
    for element in mathml.iter():
        if any(_GREAT_LENGTH.search(value) for value in element.attrib.values()):
            raise DeckmakerError("it is too large for a card")
        text = element.text or ""
        if unknown := regex.search(r"\\[a-zA-Z]+|\\\S", text):
            raise DeckmakerError(f"{unknown[0]} is not a LaTeX command that deckmaker knows")
        if text == _LOOSE_STROKE:
            raise DeckmakerError(r"\not cannot strike out what follows it")
        if element.tag == "msub" and _WITH_LIMITS.fullmatch(element[0].text or ""):
            element.tag = "munder"
        if "mathvariant" not in element.attrib:
            element.text = element.text and text.translate(_BOLD_SANS)
    ziamath.config.svg2 = False
    formula = ziamath.Math(ElementTree.tostring(mathml, encoding="unicode"), size=_ZIAMATH_SIZE)
    for character in "".join(mathml.itertext()):
        if character.isprintable() and not formula.font.glyphindex(character):
            raise DeckmakerError(f"the font for such LaTeX has no {character!r}")
    return ElementTree.fromstring(formula.svg())


def _space_names(row: ElementTree.Element) -> None:
    """Parts names such as lim and mod from their neighbours, which ziamath runs them into."""

    def is_name(element: ElementTree.Element) -> bool:
        base = element[0] if element.tag in _SCRIPTED else element
        return base.tag == "mo" and bool(_NAME.fullmatch(base.text or ""))

    def is_term(element: ElementTree.Element) -> bool:
        return is_name(element) or element.tag not in ("mo", "mspace")

    for index, pair in reversed(list(enumerate(pairwise(row), 1))):
        if any(map(is_name, pair)) and all(map(is_term, pair)):
            row.insert(index, ElementTree.Element("mspace", width="0.2em"))


def _depth(element: ElementTree.Element) -> int:
    return 1 + max(map(_depth, element), default=0)


def _outline(element: ElementTree.Element) -> Path:
    from deckmaker.drawing.svg_paths import read_path

    if element.get("stroke", "none") != "none":
        raise DeckmakerError("boxes, strokes and ruled tables cannot be drawn")
    if element.tag.endswith("rect"):
        x, y, width, height = (float(element.get(n, 0)) for n in ("x", "y", "width", "height"))
        # A binomial has a bar of no height, which thickening would bring to light.
        return rectangle(x, y, width, height) if height else Path()
    return read_path(element.get("d", ""))
