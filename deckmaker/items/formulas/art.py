"""Set formulas become artwork, on the same plate as words."""

import math
from collections.abc import Collection, Iterator

import regex

from deckmaker.drawing.glyphs import Font
from deckmaker.drawing.graphics import Graphic, Shape
from deckmaker.errors import DeckmakerError
from deckmaker.items.formulas.layout import Setting, overlaid, set_row
from deckmaker.items.formulas.tree import Row, Sign, spelled
from deckmaker.items.likeness.turning import NEARLY_UPRIGHT, is_ambiguous
from deckmaker.items.plates import Plated, plated
from deckmaker.typeset.kept_fonts import lettering_cache

_LONGEST_UNBROKEN = 7
"""In ems."""
_BETWEEN_LINES = 0.25
_THICKENING = 0.03
_TURNS_INTO_ANOTHER = regex.compile(r"(?=.*[69])[01689xnuz+−×÷=(){}^_]+")
_TURNS_INTO_A_FRACTION = regex.compile(r"[0-9]?\{(?:[01689]+⁄[01689]+|[69]⁄\d+|\d+⁄[69])\}")


@lettering_cache(maxsize=192)
def formula_art(row: Row, colour: str, font: Font | None = None, underline: bool = False) -> Plated:
    block, bottom = Setting(), 0.0
    for line in _lines(row, font):
        top, foot = line.extent
        block = overlaid(block, line.moved(-line.width / 2, bottom - top))
        bottom += foot - top + _BETWEEN_LINES
    if not block.outline.steps:
        raise DeckmakerError("it has nothing to print")
    left, top, right, bottom = block.outline.bounds
    block = block.moved(-left, -top)
    graphics: list[Graphic] = [*block.emoji]
    if block.ink.steps:
        graphics.append(Shape(block.ink, colour))
    if block.thin_ink.steps:
        graphics.append(Shape(block.thin_ink, colour, colour, _THICKENING, rounded=True))
    return plated(graphics, right - left, bottom - top, colour, underline)


def needs_underline(row: Row, others: Collection[str], rotation: float = 180) -> bool:
    """Whether the formula reads as something else when turned, as 1/6 reads as 9/1."""
    text = spelled(row)
    turns = _TURNS_INTO_ANOTHER.fullmatch(text) or _TURNS_INTO_A_FRACTION.fullmatch(text)
    return rotation >= NEARLY_UPRIGHT and (bool(turns) or is_ambiguous(text, others))


def _lines(row: Row, font: Font | None) -> Iterator[Setting]:
    """Long formulas break between words, and before an equals sign."""
    whole = set_row(row, font)
    if whole.width <= _LONGEST_UNBROKEN:
        yield whole
        return
    limit = max(_LONGEST_UNBROKEN - 1, math.sqrt(3 * whole.width))
    breaks = [n for n, part in enumerate(row) if n and part in (" ", Sign("="))]
    start = 0
    for here, following in zip(breaks, [*breaks[1:], len(row)], strict=False):
        if set_row(row[start:following], font).width > limit:
            yield set_row(row[start:here], font)
            start = here + (row[here] == " ")
    yield set_row(row[start:], font)
