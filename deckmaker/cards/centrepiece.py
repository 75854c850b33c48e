"""Stacks an emblem, a title and a badge in the middle of a back, clear of the cut."""

from dataclasses import dataclass, replace

from deckmaker.cards.back_colours import Tones
from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import at, rectangle
from deckmaker.drawing.glyphs import CAP_HEIGHT
from deckmaker.drawing.graphics import WHITE, Art, Graphic, Group, Placed, Shape, Text, centred
from deckmaker.items.plates import EM
from deckmaker.items.words import word_art
from deckmaker.typeset.lettering import lettered, lettered_width

_CLEAR_OF_CUT = 6.0
_SMALLEST_BADGE = 7.0


@dataclass(frozen=True)
class _Piece:
    """Graphics centred on the origin that fill a rectangle with rounded corners."""

    graphics: tuple[Graphic, ...]
    width: float
    height: float
    corner: float
    y: float = 0

    def depth(self, shape: CardShape, scale: float) -> float:
        """How far the piece stays inside the cut. Shapes are alike on the left and the right."""
        x, y = self.width / 2 - self.corner, abs(self.y) + self.height / 2 - self.corner
        return shape.depth((scale * x, scale * y)) - scale * self.corner


def centrepiece(
    shape: CardShape, tones: Tones, emblem: Art | None, title: str, subtitle: str, badge: str
) -> tuple[Graphic, ...]:
    """Whichever pieces are given, one under another. Without an emblem they keep to the foot."""
    # Pieces are measured in hundredths of the card's shorter side.
    unit = shape.inradius / 50
    title, subtitle, badge = title.strip(), subtitle.strip(), badge.strip()
    pieces = []
    if emblem:
        side = 46 if title else 54 if badge else 62
        pieces.append(_Piece((centred(emblem, at(0, 0), side),), side, side, side / 2))
    if title:
        pieces.append(_plaque(title, tones, em=11, widest=70, tallest=36))
    if subtitle:
        pieces.append(_pill(subtitle, tones, em=4.6, widest=66))
    if badge:
        pieces.append(_pill(badge, tones, em=max(14, _SMALLEST_BADGE / unit), widest=60))
    if not pieces:
        return ()
    pieces, scale = _stacked(pieces), unit
    while not _fits(pieces, shape, scale):
        scale *= 0.98
    # A photo's subject is usually in its middle, so lettering sinks as far as it can.
    while not emblem and _fits(lower := [replace(p, y=p.y + 1) for p in pieces], shape, scale):
        pieces = lower
    return tuple(Group(piece.graphics, at(0, scale * piece.y, scale=scale)) for piece in pieces)


def _fits(pieces: list[_Piece], shape: CardShape, scale: float) -> bool:
    clear = min(max(_CLEAR_OF_CUT, 0.14 * shape.inradius), 0.6 * shape.inradius)
    return all(piece.depth(shape, scale) >= clear for piece in pieces)


def _stacked(pieces: list[_Piece], gap: float = 2.5) -> list[_Piece]:
    top = -(sum(piece.height + gap for piece in pieces) - gap) / 2
    stack = []
    for piece in pieces:
        stack.append(replace(piece, y=top + piece.height / 2))
        top += piece.height + gap
    return stack


def _plaque(title: str, tones: Tones, em: float, widest: float, tallest: float) -> _Piece:
    words = word_art(title, tones.ink)
    scale = min(em / EM, widest / words.width, tallest / words.height)
    width, height = scale * words.width, scale * words.height
    lettering = Placed(words, at(-width / 2, -height / 2, scale=scale))
    return _framed(lettering, width + 8, height + 6, 3.5, tones)


def _pill(text: str, tones: Tones, em: float, widest: float) -> _Piece:
    em = min(em, widest / max(1, lettered_width(text, 1, "bold")))
    lettering = lettered(Text(text, 0, CAP_HEIGHT * em / 2, em, "bold", tones.ink, "middle"))
    height = 1.25 * em + 1.5
    width = max(height, lettered_width(text, em, "bold") + 0.55 * height)
    return _framed(lettering, width, height, height / 2, tones)


def _framed(lettering: Graphic, width: float, height: float, corner: float, tones: Tones) -> _Piece:
    rim = 0.7
    corner = min(corner, height / 2)
    frame = Shape(rectangle(-width / 2, -height / 2, width, height, corner), WHITE, tones.ink, rim)
    return _Piece((frame, lettering), width + rim, height + rim, corner + rim / 2)
