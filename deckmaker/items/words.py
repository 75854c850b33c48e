"""Words become artwork: bold, wrapped into a compact block, and underlined where need be."""

import math
from collections.abc import Collection, Iterator
from functools import lru_cache

import regex

from deckmaker.drawing.geometry import at, rectangle
from deckmaker.drawing.glyphs import Font
from deckmaker.drawing.graphics import WHITE, Art, Graphic, Group, Placed, Shape, Sketch
from deckmaker.errors import DeckmakerError
from deckmaker.typeset.lettering import Line, shaped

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
_PIECE = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}]\p{P}* ?|[^ \p{Han}\p{Hiragana}\p{Katakana}]+ ?"
)

_UPSIDE_DOWN = dict(zip("69bqdpnumwMW<>", "96qbpdunwmWM><", strict=True)) | {
    same: same for same in "018lIoOsSxXzZHN+-−=×÷:/ "
}
_ON_THEIR_SIDES = ("NZ", "EMW3", "CU", "HI", "+×", "L7", "8∞", "<>V")


@lru_cache(maxsize=1024)
def word_art(text: str, colour: str, font: Font | None = None, underline: bool = False) -> Sketch:
    """The text in a box that fits its ink."""
    lines = [shaped(line, "bold", font) for line in _wrapped(_tightened(text), font)]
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
    if underline:
        graphics.append(Shape(rectangle(0, bottom + 0.07, width, 0.09, 0.045), colour))
        bottom += 0.16
    halo = _HALO * (len(text) > 1)
    if halo:
        paper = rectangle(-halo, -halo, width + 2 * halo, bottom + 2 * halo, 2 * halo)
        graphics.insert(0, Shape(paper, WHITE))
    block = Group(tuple(graphics), at(EM * halo, EM * halo, scale=EM))
    return Sketch((block,), EM * (width + 2 * halo), EM * (bottom + 2 * halo))


@lru_cache(maxsize=256)
def captioned(art: Art, caption: str, colour: str, font: Font | None = None) -> Sketch:
    """A picture with its name under it."""
    words, side = word_art(caption, colour, font), max(art.width, art.height)
    unit = EM / side
    scale = min(0.25, 1.35 * EM / words.width)
    width = max(art.width * unit, words.width * scale)
    top = art.height * unit + 0.02 * EM
    graphics = (
        Placed(art, at((width - art.width * unit) / 2, 0, scale=unit)),
        Placed(words, at((width - words.width * scale) / 2, top, scale=scale)),
    )
    return Sketch(graphics, width, top + words.height * scale)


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


def _wrapped(text: str, font: Font | None) -> list[str]:
    """The lines that fit in the smallest circle, since that is what prints largest on a card."""

    def width(line: str) -> float:
        return shaped(line.strip(), "bold", font).width

    if width(text) <= _LONGEST_UNBROKEN:
        return [text]
    pieces = _PIECE.findall(text)
    widths = [shaped(piece, "bold", font).width for piece in pieces]
    # Counting height half as much again keeps phrases from becoming towers of single words.
    return min(
        _ways_to_wrap(pieces, widths),
        key=lambda lines: math.hypot(max(map(width, lines)), 1.5 * _LEADING * len(lines)),
    )


def _ways_to_wrap(pieces: list[str], widths: list[float]) -> Iterator[list[str]]:
    limit = sum(widths) + 1
    while limit > _LONGEST_UNBROKEN / 2:
        lines, used = [""], 0.0
        for piece, width in zip(pieces, widths, strict=True):
            if used and used + width > limit:
                lines.append("")
                used = 0
            lines[-1] += piece
            used += width
        yield [line.strip() for line in lines]
        limit *= 0.9


def _ink_bounds(line: Line) -> tuple[float, float, float, float]:
    ink = line.letters
    for emoji in line.emoji:
        ink += rectangle(0, 0, emoji.art.width, emoji.art.height).transformed(emoji.matrix)
    return ink.bounds
