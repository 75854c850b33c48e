"""Draws words and formulas as symbols and captions: bold, and wrapped into a compact block.

As a symbol, type lies on a plate: a rounded ground that sets it off from its neighbours.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import regex

from deckmaker.drawing.geometry import Bounds, Matrix, at, rectangle
from deckmaker.drawing.glyphs import Font
from deckmaker.drawing.graphics import BLACK, WHITE, Art, Graphic, Group, Placed, Shape, Sketch
from deckmaker.drawing.ink import mixed
from deckmaker.formulas.layout import Setting, overlaid, set_row
from deckmaker.formulas.tree import Expression, Sign, spelled
from deckmaker.items.likeness import NEARLY_UPRIGHT, is_ambiguous
from deckmaker.messages import DeckmakerError
from deckmaker.typeset.kept_fonts import lettering_cache
from deckmaker.typeset.lettering import Levels, Line, levels_of, shaped
from deckmaker.typeset.wrapping import Word, line_width, measured_words, wrap

EM = 100
"""Artwork units to the em: files keep three decimals, which is too coarse for ems."""

# In ems.
_SIDE_ROOM, _HEAD_ROOM = 0.23, 0.16
_CORNER = 0.36
_PEN = 0.035
_STEP = 0.125
"""Plates come in stock sizes, so that the packer traces few of them."""

_TINT = 0.11
"""How much of its type's colour a plate has."""

COLOURS = (
    "#d7191c",
    "#1456c8",
    "#13823b",
    "#e36a00",
    "#7b2fbf",
    "#00838f",
    "#d41884",
    "#7a4a1e",
    "#22222a",
)
"""Each has a contrast of at least 3 to 1 on white."""

_LEADING = 1.08
_HALO = 0.07
"""White room around a caption, so that its neighbours stay further off than its letters."""
_SPACED_SIGN = regex.compile(r"(?<=\d) ([-+−×÷·x*/:=]) (?=\d)")
_LONGEST_UNBROKEN = 5.5
"""In ems. Shorter phrases, such as sums, read best on one line."""
_LONGEST_WORD = 11
"""In ems, about 21 letters. A longer word would print too small in one piece."""
_HYPHEN_COST = 1.15
"""How many times larger a word must print to be worth one more hyphen."""

_LONGEST_UNBROKEN_FORMULA = 7
"""In ems."""
_BETWEEN_LINES = 0.25
_THICKENING = 0.03
_TURNS_INTO_ANOTHER = regex.compile(r"(?=.*[69])[01689xnuz+−×÷=(){}^_]+")
_TURNS_INTO_A_FRACTION = regex.compile(r"[0-9]?\{(?:[01689]+⁄[01689]+|[69]⁄\d+|\d+⁄[69])\}")


class Plated(Sketch):
    """Type of `EM` units on a plate that fills the box."""

    @property
    def plate(self) -> Sketch:
        """The same silhouette, much quicker to trace."""
        return _blank_plate(self.width, self.height, BLACK)

    @property
    def bare(self) -> Sketch:
        """The type without its plate."""
        return Sketch(self.graphics[-1:], self.width, self.height)

    @property
    def type_bounds(self) -> Bounds:
        left, top = EM * _SIDE_ROOM, EM * _HEAD_ROOM
        return left, top, self.width - left, self.height - top


class Captioned(Sketch):
    """A picture over its name, whose type is `EM` units."""

    @property
    def type_bounds(self) -> Bounds:
        name = self.graphics[-1]
        assert isinstance(name, Placed)
        return *name.matrix.apply((0, 0)), *name.matrix.apply((name.art.width, name.art.height))


def plated_word(text: str, colour: str, font: Font | None, underline: bool) -> Plated:
    """The text as a symbol."""
    return _plated(*_text_block(text, colour, font), colour, underline)


def formula_art(
    row: Expression, colour: str, font: Font | None = None, underline: bool = False
) -> Plated:
    block, width, height = _formula_block(spelled(row), row, font)
    graphics: list[Graphic] = [*block.emoji]
    if not block.ink.is_empty:
        graphics.append(Shape(block.ink, colour))
    if not block.thin_ink.is_empty:
        graphics.append(Shape(block.thin_ink, colour, colour, _THICKENING, rounded=True))
    return _plated(graphics, width, height, colour, underline)


def word_art(text: str, colour: str, font: Font | None = None) -> Sketch:
    """The text as a caption or a title, in a box that fits its ink."""
    return lettering(text, colour, font, _HALO if len(text) > 1 else 0)


def lettering(text: str, colour: str, font: Font | None = None, halo: float = 0) -> Sketch:
    """The text on a white ground that reaches `halo` ems beyond its ink, or on none."""
    graphics, width, height = _text_block(text, colour, font)
    if halo:
        paper = rectangle(-halo, -halo, width + 2 * halo, height + 2 * halo, 2 * halo)
        graphics.insert(0, Shape(paper, WHITE))
    block = Group(tuple(graphics), at(EM * halo, EM * halo, scale=EM))
    return Sketch((block,), EM * (width + 2 * halo), EM * (height + 2 * halo))


def captioned(art: Art, caption: str, colour: str, font: Font | None = None) -> Captioned:
    words = word_art(caption, colour, font)
    side = max(4 * EM, words.width / 1.35)
    unit = side / max(art.width, art.height)
    width = max(art.width * unit, words.width)
    top = art.height * unit + 0.02 * side
    graphics = (
        Placed(art, at((width - art.width * unit) / 2, 0, scale=unit)),
        Placed(words, at((width - words.width) / 2, top)),
    )
    return Captioned(graphics, width, top + words.height)


def needs_underline(row: Expression, others: Collection[str], rotation: float = 180) -> bool:
    """Whether the formula reads as something else when turned, as 1/6 reads as 9/1."""
    text = spelled(row)
    turns = _TURNS_INTO_ANOTHER.fullmatch(text) or _TURNS_INTO_A_FRACTION.fullmatch(text)
    return rotation >= NEARLY_UPRIGHT and (bool(turns) or is_ambiguous(text, others))


def _plated(
    graphics: Sequence[Graphic], width: float, height: float, colour: str, underline: bool = False
) -> Plated:
    """Type, whose ink fills a box of that many ems from the origin, on a plate of its own.

    Black type gets an outline, and any other a tint of its colour.
    """
    if underline:
        graphics = (*graphics, Shape(rectangle(0, height + 0.07, width, 0.09, 0.045), colour))
        height += 0.16
    blank = _blank_plate(
        _stock_size(width + 2 * _SIDE_ROOM), _stock_size(height + 2 * _HEAD_ROOM), colour
    )
    centred = at((blank.width - EM * width) / 2, (blank.height - EM * height) / 2, scale=EM)
    return Plated((*blank.graphics, Group(tuple(graphics), centred)), blank.width, blank.height)


def _stock_size(ems: float) -> float:
    return EM * _STEP * math.ceil(ems / _STEP)


@lru_cache(maxsize=512)
def _blank_plate(width: float, height: float, colour: str) -> Sketch:
    pen, corner = EM * _PEN, min(EM * _CORNER, 0.45 * min(width, height))
    edge = rectangle(pen / 2, pen / 2, width - pen, height - pen, corner)
    tint = mixed(WHITE, colour, _TINT)
    plate = Shape(edge, WHITE, BLACK, pen) if colour == BLACK else Shape(edge, tint)
    return Sketch((plate,), width, height)


def _text_block(text: str, colour: str, font: Font | None) -> tuple[list[Graphic], float, float]:
    lines, width, height = _stacked_lines(text, font)
    return [Group(line.graphics(colour), place) for line, place in lines], width, height


@lettering_cache(maxsize=2048)
def _stacked_lines(text: str, font: Font | None) -> tuple[list[tuple[Line, Matrix]], float, float]:
    """Centred lines, with the width and the height of their ink in ems."""
    lines = _compact_lines(_tightened(text), font)
    outlines = [(line, Setting(line.letters, emoji=line.emoji).outline) for line in lines]
    inked = [(line, outline.bounds) for line, outline in outlines if not outline.is_empty]
    if not inked:
        raise DeckmakerError(f"{text!r} has nothing to print. Remove it.")
    width = max(right - left for _, (left, _, right, _) in inked)
    placed, baseline, bottom = [], -math.inf, -0.1
    for line, (left, top, right, foot) in inked:
        baseline = max(baseline + _LEADING, bottom + 0.1 - top)
        bottom = baseline + foot
        placed.append((line, at((width - left - right) / 2, baseline)))
    return placed, width, bottom


def _tightened(text: str) -> str:
    """Closes up a sum, whose parts would otherwise look like separate symbols."""
    return str(_SPACED_SIGN.sub(r"\1", text))


def _compact_lines(text: str, font: Font | None) -> list[Line]:
    """The lines that fit in the smallest circle, since that is what prints largest on a card."""
    if shaped(text.strip(), "bold", font).width <= _LONGEST_UNBROKEN:
        return [shaped(text, "bold", font)]
    text = " ".join(regex.split(r"[ \p{Cc}]+", text)).strip()
    levels = levels_of(text)

    def stretch(start: int, end: int, ending: str) -> tuple[str, Levels]:
        return text[start:end] + ending, levels[start:end] + levels[end - 1 : end] * len(ending)

    def measure(start: int, end: int, ending: str) -> tuple[float, float]:
        part, its_levels = stretch(start, end, ending)
        return shaped(part, "bold", font, its_levels).width, _LEADING

    words = measured_words(text, measure, _LONGEST_WORD)
    limits = [line_width(words) + 1]
    while 0.9 * limits[-1] > _LONGEST_UNBROKEN / 2:
        limits.append(0.9 * limits[-1])
    best = min((list(wrap(words, limit)) for limit in limits), key=_bulk)
    parts = (stretch(line[0].start, line[-1].end, line[-1].ending) for line in best)
    return [shaped(part, "bold", font, its_levels) for part, its_levels in parts]


def _bulk(lines: Sequence[Sequence[Word]]) -> float:
    # Counting height half as much again keeps phrases from becoming towers of single words.
    diagonal = math.hypot(max(map(line_width, lines)), 1.5 * _LEADING * len(lines))
    hyphens = sum(bool(line[-1].ending) for line in lines)
    return diagonal * _HYPHEN_COST ** min(hyphens, 3)


@lettering_cache(maxsize=2048)
def _formula_block(_text: str, row: Expression, font: Font | None) -> tuple[Setting, float, float]:
    """As `_stacked_lines`. The cache tells from `_text` whether the deck's Han script matters."""
    block, bottom = Setting(), 0.0
    for line in _formula_lines(row, font):
        top, foot = line.extent
        block = overlaid(block, line.moved(-line.width / 2, bottom - top))
        bottom += foot - top + _BETWEEN_LINES
    if block.outline.is_empty:
        raise DeckmakerError("it has nothing to print")
    left, top, right, bottom = block.outline.bounds
    return block.moved(-left, -top), right - left, bottom - top


def _formula_lines(row: Expression, font: Font | None) -> Iterator[Setting]:
    """Long formulas break between words. An equation that is too long alone breaks before =."""
    whole = set_row(row, font)
    if whole.width <= _LONGEST_UNBROKEN_FORMULA:
        yield whole
        return
    limit = max(_LONGEST_UNBROKEN_FORMULA - 1, math.sqrt(3 * whole.width))
    breaks = []
    for space, end in pairwise([-1, *(n for n, part in enumerate(row) if part == " "), len(row)]):
        if set_row(row[space + 1 : end], font).width > _LONGEST_UNBROKEN_FORMULA:
            breaks += [n for n in range(space + 2, end) if row[n] == Sign("=")]
        breaks.append(end)
    start = 0
    for here, following in pairwise(breaks):
        if set_row(row[start:following], font).width > limit:
            yield set_row(row[start:here], font)
            start = here + (row[here] == " ")
    yield set_row(row[start:], font)
