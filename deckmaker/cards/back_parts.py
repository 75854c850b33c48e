"""The parts of a card back: its tones, its words, and the stack of them in its middle."""

import colorsys
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import Bounds, at, circle, rectangle
from deckmaker.drawing.glyphs import CAP_HEIGHT
from deckmaker.drawing.graphics import (
    BLACK,
    WHITE,
    Art,
    Graphic,
    Group,
    Placed,
    Shape,
    Sketch,
    Style,
    Text,
    centred,
    placements,
)
from deckmaker.drawing.ink import channels, from_hls, lightness, mixed
from deckmaker.items.lettering import EM, word_art
from deckmaker.messages import DeckmakerError
from deckmaker.typeset.boxes import Box, column, label, row
from deckmaker.typeset.lettering import lettered, lettered_width
from deckmaker.typeset.prose import Type, fit_text
from deckmaker.units import Size

_PALE = 0.62
_NEARLY_BLACK = 0.14
_LIGHTEST_INK = 0.22
_GOLDEN_TURN = 0.381966
"""Steps of this share of the colour wheel keep any number of hues well apart."""

_TITLE_EM, _DEDICATION_EM, _SUBTITLE_EM, _BADGE_EM = 11, 5.4, 4, 12

_CLEAR_OF_CUT = 6.0
_SMALLEST_BADGE = 7.0
_GAP = 2.5


@dataclass(frozen=True)
class Tones:
    """The few colours that a back's templates paint with."""

    ground: str
    faint: str
    """This and the next two stand out from the ground more and more."""
    clear: str
    strong: str
    line: str
    """For strokes on the ground."""
    ink: str
    """For lettering and strokes on white."""
    solid: str
    """For areas on white."""
    pen: str = "none"
    """The line round every area, where lines are all that is printed."""

    @property
    def quiet(self) -> "Tones":
        """For a pattern that must not compete with pictures."""
        names = "faint", "clear", "strong", "line"
        faded = {name: mixed(self.ground, getattr(self, name), 0.22) for name in names}
        pen = self.pen if self.pen == "none" else faded["line"]
        return replace(self, **faded, pen=pen)


LINE_ART = Tones(WHITE, WHITE, WHITE, WHITE, line=BLACK, ink=BLACK, solid=WHITE, pen=BLACK)


class Inscription(NamedTuple):
    """The words on a back, from top to bottom. Any may be empty."""

    title: str = ""
    dedication: str = ""
    subtitle: str = ""
    badge: str = ""


@dataclass(frozen=True)
class Piece:
    """Graphics centred on the origin that fill a rectangle with rounded corners.

    Pieces are measured in hundredths of the card's shorter side.
    """

    graphics: tuple[Graphic, ...]
    width: float
    height: float
    corner: float
    y: float = 0

    def depth(self, shape: CardShape, scale: float) -> float:
        """How far the piece stays inside the cut. Shapes are alike on the left and the right."""
        x, y = self.width / 2 - self.corner, abs(self.y) + self.height / 2 - self.corner
        return shape.depth((scale * x, scale * y)) - scale * self.corner


@dataclass(frozen=True)
class Centrepiece:
    """Pieces one under another on a card."""

    shape: CardShape
    pieces: tuple[Piece, ...]
    scale: float

    @classmethod
    def of(cls, shape: CardShape, pieces: Sequence[Piece], size: float = 1) -> "Centrepiece":
        """Stacks the pieces in the middle, at `size` times the usual scale or less to fit."""
        stack = cls(shape, _stacked(pieces), size * shape.inradius / 50)
        while not stack.fits:
            stack = replace(stack, scale=stack.scale * 0.98)
        return stack

    @property
    def fits(self) -> bool:
        inradius = self.shape.inradius
        clear = min(max(_CLEAR_OF_CUT, 0.14 * inradius), 0.6 * inradius)
        return all(piece.depth(self.shape, self.scale) >= clear for piece in self.pieces)

    @property
    def graphics(self) -> tuple[Graphic, ...]:
        scale = self.scale
        return tuple(Group(p.graphics, at(0, scale * p.y, scale=scale)) for p in self.pieces)

    @property
    def bounds(self) -> list[Bounds]:
        """Of each piece, in millimetres."""
        half = self.scale / 2
        sizes = [(half * p.width, half * p.height, self.scale * p.y) for p in self.pieces]
        return [(-across, y - down, across, y + down) for across, down, y in sizes]

    def pushed(self, way: int) -> "Centrepiece":
        """The stack moved as far down (1) or up (-1) as it can go."""
        stack = self
        while stack.pieces:
            moved = replace(stack, pieces=tuple(replace(p, y=p.y + way) for p in stack.pieces))
            if not moved.fits:
                break
            stack = moved
        return stack


def centrepiece(
    shape: CardShape, tones: Tones, emblem: Art, words: Inscription
) -> tuple[Graphic, ...]:
    """The round emblem with the words under it."""
    side = 46 if words.title or words.dedication else 54 if words.badge else 62
    medallion = Piece((centred(emblem, at(0, 0), side),), side, side, side / 2)
    return Centrepiece.of(shape, [medallion, *plaques(shape, tones, words)]).graphics


def plaques(
    shape: CardShape, tones: Tones, words: Inscription, *, low: bool = False
) -> list[Piece]:
    """The words on white. With a dedication, or if `low`, all but the badge share one plaque."""
    pieces = []
    if words.dedication or (low and words.title):
        lines = inscription_box(words._replace(badge=""), tones.ink, 84).scaled(0.86)
        frame = lines.width + 9, lines.height + 5
        pieces.append(_framed(lines.centred_at(0, 0), *frame, 3.5, tones))
    else:
        if words.title:
            pieces.append(_plaque(words.title, tones, em=11, widest=70, tallest=36))
        if words.subtitle:
            pieces.append(_pill(words.subtitle, tones, em=4.6, widest=66))
    if words.badge:
        em = max(14, _SMALLEST_BADGE / (shape.inradius / 50))
        pieces.append(_pill(words.badge, tones, em, widest=60))
    return pieces


def tones_of(colour: str) -> Tones:
    """Derives all of a back's tones from one colour."""
    level = lightness(colour)
    ink = mixed(colour, BLACK, 1 - _LIGHTEST_INK / max(level, _LIGHTEST_INK))
    if level > _PALE:
        faint, clear, strong = (mixed(colour, BLACK, share) for share in (0.13, 0.32, 0.58))
    else:
        faint = mixed(colour, WHITE, 0.14) if level < _NEARLY_BLACK else mixed(colour, BLACK, 0.3)
        clear, strong = (mixed(colour, WHITE, share) for share in (0.42, 0.86))
    return Tones(colour, faint, clear, strong, line=strong, ink=ink, solid=colour)


def another_colour(colour: str, steps: int) -> str:
    """The colour that many steps round the colour wheel, for a further set or pile."""
    if not steps:
        return colour
    hue, level, saturation = colorsys.rgb_to_hls(*(n / 255 for n in channels(colour)))
    # Black, white and grey have no hue to turn, and a third way to differ helps a large class.
    level = min(max(level, 0.28), 0.4) + 0.05 * (steps % 3 - 1)
    return from_hls((hue + steps * _GOLDEN_TURN) % 1, level, max(saturation, 0.6))


def inscription_box(words: Inscription, ink: str, width: float) -> Box:
    """The words one under another, at most that wide, for a title of 11 units to the em."""
    parts = []
    if words.title:
        type_ = Type(_TITLE_EM, ink, bold=True, leading=1.2, align=0.5)
        parts.append(_even_lines(words.title, type_, Size(width, 42), _TITLE_EM / 2))
    if words.title and words.dedication:
        parts.append(_flourish(ink))
    if words.dedication:
        parts.append(_dedication(words.dedication, ink, width))
    if words.subtitle:
        parts.append(label(words.subtitle, _SUBTITLE_EM, "bold", ink).within(width))
    if words.badge:
        parts.append(label(words.badge, _BADGE_EM, "bold", ink))
    return column(*parts, gap=1.4, align=0.5)


def dedication_size(graphics: Iterable[Graphic]) -> float:
    """The em of the smallest dedication among the graphics; infinite if there is none."""
    found = (p.matrix.scale for p in placements(graphics) if isinstance(p.art, _Dedication))
    return EM * min(found, default=math.inf)


def bold_line(text: str, em: float, colour: str, y: float = 0) -> Graphic:
    """With the middle of its capitals at (0, y)."""
    return lettered(Text(text, 0, y + CAP_HEIGHT * em / 2, em, "bold", colour, "middle"))


def _framed(lettering: Graphic, width: float, height: float, corner: float, tones: Tones) -> Piece:
    rim = 0.7
    corner = min(corner, height / 2)
    frame = Shape(rectangle(-width / 2, -height / 2, width, height, corner), WHITE, tones.ink, rim)
    return Piece((frame, lettering), width + rim, height + rim, corner + rim / 2)


def _plaque(title: str, tones: Tones, em: float, widest: float, tallest: float) -> Piece:
    words = word_art(title, tones.ink)
    scale = min(em / EM, widest / words.width, tallest / words.height)
    width, height = scale * words.width, scale * words.height
    lettering = Placed(words, at(-width / 2, -height / 2, scale=scale))
    return _framed(lettering, width + 8, height + 6, 3.5, tones)


def _pill(text: str, tones: Tones, em: float, widest: float) -> Piece:
    em = min(em, widest / max(1, lettered_width(text, 1, "bold")))
    height = 1.25 * em + 1.5
    width = max(height, lettered_width(text, em, "bold") + 0.55 * height)
    return _framed(bold_line(text, em, tones.ink), width, height, height / 2, tones)


def _even_lines(text: str, type_: Type, room: Size, least_size: float) -> Box:
    """Lines of about equal length, in a box no wider than they need."""
    style: Style = "bold" if type_.bold else "regular"
    longest = max(lettered_width(word, type_.size, style) for word in text.split())
    if not longest:
        raise DeckmakerError(f"{text!r} has nothing to print. Remove it.")
    width = min(room.width, lettered_width(text, type_.size, style) + 0.1 * type_.size)
    box = fit_text(text, Size(width, room.height), type_, least_size).box
    while (width := 0.94 * width) > longest and box.height + type_.size < room.height:
        narrower = fit_text(text, Size(width, math.inf), type_, type_.size).box
        if narrower.height > box.height + 1e-6:
            break
        box = narrower
    return box


def _flourish(ink: str) -> Box:
    stroke = Box(8, 0.3, (Shape(rectangle(0, 0, 8, 0.3), ink),))
    dot = Box(1.4, 1.4, (Shape(circle(0.7, 0.7, 0.7), ink),))
    return row(stroke, dot, stroke, gap=1.2)


def _dedication(text: str, ink: str, width: float) -> Box:
    scale, type_ = _DEDICATION_EM / EM, Type(EM, ink, leading=1.2, align=0.5)
    lines = _even_lines(text, type_, Size(width / scale, math.inf), EM)
    # Artwork is cut off at its box, and some scripts reach well beyond their lines.
    art = _Dedication((lines.at(EM, EM),), lines.width + 2 * EM, lines.height + 2 * EM)
    return Box(lines.width, lines.height, (Placed(art, at(-EM, -EM)),)).scaled(scale)


class _Dedication(Sketch):
    """A dedication in type of `EM` units. The class lets `dedication_size` find it on a page."""


def _stacked(pieces: Sequence[Piece]) -> tuple[Piece, ...]:
    top = -(sum(piece.height + _GAP for piece in pieces) - _GAP) / 2
    stack = []
    for piece in pieces:
        stack.append(replace(piece, y=top + piece.height / 2))
        top += piece.height + _GAP
    return tuple(stack)
