"""Stacks an emblem and a back's words in the middle of the back, clear of the cut."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from deckmaker.cards.back_colours import Tones
from deckmaker.cards.inscription import Inscription, block
from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import Bounds, at, rectangle
from deckmaker.drawing.glyphs import CAP_HEIGHT
from deckmaker.drawing.graphics import WHITE, Art, Graphic, Group, Placed, Shape, Text, centred
from deckmaker.items.plates import EM
from deckmaker.items.words import word_art
from deckmaker.typeset.lettering import lettered, lettered_width

_CLEAR_OF_CUT = 6.0
_SMALLEST_BADGE = 7.0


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
        """In the middle, at that share of the usual size or as little smaller as fits."""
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
        """As far down (1) or up (-1) as it can go."""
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
        lines = block(words._replace(badge=""), tones.ink, 84).scaled(0.86)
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


def _stacked(pieces: Sequence[Piece], gap: float = 2.5) -> tuple[Piece, ...]:
    top = -(sum(piece.height + gap for piece in pieces) - gap) / 2
    stack = []
    for piece in pieces:
        stack.append(replace(piece, y=top + piece.height / 2))
        top += piece.height + gap
    return tuple(stack)


def _plaque(title: str, tones: Tones, em: float, widest: float, tallest: float) -> Piece:
    words = word_art(title, tones.ink)
    scale = min(em / EM, widest / words.width, tallest / words.height)
    width, height = scale * words.width, scale * words.height
    lettering = Placed(words, at(-width / 2, -height / 2, scale=scale))
    return _framed(lettering, width + 8, height + 6, 3.5, tones)


def _pill(text: str, tones: Tones, em: float, widest: float) -> Piece:
    em = min(em, widest / max(1, lettered_width(text, 1, "bold")))
    lettering = lettered(Text(text, 0, CAP_HEIGHT * em / 2, em, "bold", tones.ink, "middle"))
    height = 1.25 * em + 1.5
    width = max(height, lettered_width(text, em, "bold") + 0.55 * height)
    return _framed(lettering, width, height, height / 2, tones)


def _framed(lettering: Graphic, width: float, height: float, corner: float, tones: Tones) -> Piece:
    rim = 0.7
    corner = min(corner, height / 2)
    frame = Shape(rectangle(-width / 2, -height / 2, width, height, corner), WHITE, tones.ink, rim)
    return Piece((frame, lettering), width + rim, height + rim, corner + rim / 2)
