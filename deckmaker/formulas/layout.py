"""Sets formulas in the bold type of words. Lengths are in ems, from the baseline's left end."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from deckmaker.drawing.geometry import Matrix, Path, at, joined, polygon, rectangle
from deckmaker.drawing.glyphs import Font
from deckmaker.drawing.graphics import Placed
from deckmaker.formulas.latex import THIN_SPACE
from deckmaker.formulas.tree import (
    Bracketed,
    Expression,
    Fraction,
    Latex,
    Part,
    Root,
    Scripts,
    Sign,
)
from deckmaker.typeset.lettering import shaped

_AXIS = -0.33
"""The height of a minus sign, and so of a fraction's bar."""
_DIGIT_HEIGHT = 0.65
_RULE = 0.09
_GAP = 0.11
_SIGN_ROOM = 0.14
_FRACTION_SCALE, _SCRIPT_SCALE = 0.88, 0.68


@dataclass(frozen=True)
class Setting:
    """Some maths, set."""

    ink: Path = field(default_factory=Path)
    width: float = 0
    emoji: tuple[Placed, ...] = ()
    thin_ink: Path = field(default_factory=Path)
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
        _, top, _, bottom = (self.outline + rectangle(0, -0.5, 0.1, 0.5)).bounds
        return top, bottom

    def moved(self, x: float, y: float = 0, scale: float = 1) -> "Setting":
        matrix = at(x, y, scale=scale)
        emoji = tuple(Placed(each.art, matrix @ each.matrix) for each in self.emoji)
        ink, thin_ink = self.ink.transformed(matrix), self.thin_ink.transformed(matrix)
        return Setting(ink, x + scale * self.width, emoji, thin_ink)


def overlaid(*settings: Setting) -> Setting:
    return Setting(
        joined(each.ink for each in settings),
        max((each.width for each in settings), default=0),
        tuple(emoji for each in settings for emoji in each.emoji),
        joined(each.thin_ink for each in settings),
    )


def side_by_side(settings: Iterable[Setting]) -> Setting:
    placed = [Setting()]
    for setting in settings:
        placed.append(setting.moved(placed[-1].width))
    return overlaid(*placed)


def set_row(row: Expression, font: Font | None, scale: float = 1) -> Setting:
    whole = side_by_side(_pieces(row, font, _SIGN_ROOM if scale > _SCRIPT_SCALE else 0.03))
    return whole if scale == 1 else whole.moved(0, 0, scale)


def _pieces(row: Expression, font: Font | None, room: float) -> Iterator[Setting]:
    follows_operand = False
    for is_text, parts in groupby(row, lambda part: isinstance(part, str) and part != THIN_SPACE):
        for part in ["".join(map(str, parts))] if is_text else parts:
            setting = _set(part, font)
            # The minus of a negative number stays close to it.
            if isinstance(part, Sign) and (follows_operand or part.text not in "+−±"):
                setting = side_by_side([Setting(width=room), setting, Setting(width=room)])
            follows_operand = not isinstance(part, Sign) and part != ","
            yield setting


def _set(part: Part, font: Font | None) -> Setting:
    match part:
        case Fraction():
            return _fraction(part, font)
        case Scripts():
            return _scripts(part, font)
        case Root():
            return _root(part, font)
        case Bracketed(left, body, right):
            inside = set_row(body, font)
            return side_by_side(
                [_bracket(left, inside, font), inside, _bracket(right, inside, font)]
            )
        case Latex(source):
            from deckmaker.formulas.ziamath_layout import set_latex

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
    base = _set(scripts.base, font)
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
    """Stretched, if what it holds is taller than a line."""
    bracket, (top, bottom) = _set(character, font), inside.extent
    if bottom - top < 1.15 or not bracket.ink.steps:
        return bracket
    own_top, own_bottom = bracket.extent
    stretch = (bottom - top + 0.16) / (own_bottom - own_top)
    matrix = Matrix(1.15, 0, 0, stretch, 0, top - 0.08 - stretch * own_top)
    return Setting(bracket.ink.transformed(matrix), 1.15 * bracket.width)
