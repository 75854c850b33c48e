"""Words become artwork: bold, wrapped into a compact block, and underlined where need be."""

import math
from collections.abc import Collection, Sequence
from functools import lru_cache

import regex

from deckmaker.drawing.geometry import at, rectangle
from deckmaker.drawing.glyphs import Font
from deckmaker.drawing.graphics import WHITE, Art, Graphic, Group, Placed, Shape, Sketch
from deckmaker.errors import DeckmakerError
from deckmaker.typeset.direction import Levels, levels_of
from deckmaker.typeset.lettering import Line, shaped, shaped_width
from deckmaker.typeset.wrapping import Word, line_width, measured_words, wrap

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

EM = 100
"""Artwork units to the em: files keep three decimals, which is too coarse for ems."""
_LEADING = 1.08
_HALO = 0.07
"""White room that a word keeps around it, so its neighbours stay further off than its letters."""
_SPACED_SIGN = regex.compile(r"(?<=\d) ([-+−×÷·x*/:=]) (?=\d)")
_LONGEST_UNBROKEN = 5.5
"""In ems. Shorter phrases, such as sums, read best on one line."""
_LONGEST_WORD = 11
"""In ems, about 21 letters. A longer word would print too small in one piece."""
_HYPHEN_COST = 1.15
"""How many times larger a word must print to be worth one more hyphen."""

_UPSIDE_DOWN = dict(zip("69bqdpnumwMW<>", "96qbpdunwmWM><", strict=True)) | {
    same: same for same in "018lIoOsSxXzZHN+-−=×÷:/ "
}
_ON_THEIR_SIDES = ("NZ", "EMW3", "CU", "HI", "+×", "L7", "8∞", "<>V")


@lru_cache(maxsize=192)
def word_art(text: str, colour: str, font: Font | None = None, underline: bool = False) -> Sketch:
    """The text in a box that fits its ink."""
    lines = _compact_lines(_tightened(text), font)
    inked = [(line, _ink_bounds(line)) for line in lines if line.letters.steps or line.emoji]
    if not inked:
        raise DeckmakerError(f"{text!r} has nothing to print. Remove it.")
    width = max(right - left for _, (left, _, right, _) in inked)
    graphics: list[Graphic] = []
    baseline, bottom = -math.inf, -0.1
    for line, (left, top, right, foot) in inked:
        baseline = max(baseline + _LEADING, bottom + 0.1 - top)
        bottom = baseline + foot
        graphics.append(Group(line.graphics(colour), at((width - left - right) / 2, baseline)))
    return plated(graphics, width, bottom, colour, underline)


def plated(
    graphics: Sequence[Graphic], width: float, height: float, colour: str, underline: bool = False
) -> Sketch:
    """Type, whose ink fills a box of that many ems from the origin, on a plate of its own."""
    if underline:
        graphics = (*graphics, Shape(rectangle(0, height + 0.07, width, 0.09, 0.045), colour))
        height += 0.16
    paper = rectangle(-_HALO, -_HALO, width + 2 * _HALO, height + 2 * _HALO, 2 * _HALO)
    block = Group((Shape(paper, WHITE), *graphics), at(EM * _HALO, EM * _HALO, scale=EM))
    return Sketch((block,), EM * (width + 2 * _HALO), EM * (height + 2 * _HALO))


def captioned(art: Art, caption: str, colour: str, font: Font | None = None) -> Sketch:
    """A picture with its name under it. The name's type is `EM` units, like a word's."""
    words = word_art(caption, colour, font)
    side = max(4 * EM, words.width / 1.35)
    unit = side / max(art.width, art.height)
    width = max(art.width * unit, words.width)
    top = art.height * unit + 0.02 * side
    graphics = (
        Placed(art, at((width - art.width * unit) / 2, 0, scale=unit)),
        Placed(words, at((width - words.width) / 2, top)),
    )
    return Sketch(graphics, width, top + words.height)


def is_ambiguous(text: str, others: Collection[str]) -> bool:
    """Whether the text, turned, reads as one of the others.

    >>> [is_ambiguous(text, {"6", "9", "8", "pod", "dip"}) for text in ("6", "8", "pod")]
    [True, False, False]
    """
    readings = {c for group in _ON_THEIR_SIDES if len(text) == 1 and text in group for c in group}
    if all(c in _UPSIDE_DOWN for c in text):
        readings.add("".join(_UPSIDE_DOWN[c] for c in reversed(text)))
    return any(reading != text and reading in others for reading in readings)


def _tightened(text: str) -> str:
    """Close up a sum, whose parts would otherwise look like separate symbols."""
    return str(_SPACED_SIGN.sub(r"\1", text))


def _compact_lines(text: str, font: Font | None) -> list[Line]:
    """The lines that fit in the smallest circle, since that is what prints largest on a card."""
    if shaped_width(text.strip(), "bold", font) <= _LONGEST_UNBROKEN:
        return [shaped(text, "bold", font)]
    text = " ".join(regex.split(r"[ \p{Cc}]+", text)).strip()
    levels = levels_of(text)

    def stretch(start: int, end: int, ending: str) -> tuple[str, Levels]:
        return text[start:end] + ending, levels[start:end] + levels[end - 1 : end] * len(ending)

    def measure(start: int, end: int, ending: str) -> tuple[float, float]:
        part, its_levels = stretch(start, end, ending)
        return shaped_width(part, "bold", font, its_levels), _LEADING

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


def _ink_bounds(line: Line) -> tuple[float, float, float, float]:
    ink = line.letters
    for emoji in line.emoji:
        ink += rectangle(0, 0, emoji.art.width, emoji.art.height).transformed(emoji.matrix)
    return ink.bounds
