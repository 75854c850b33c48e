"""The label at the foot of a card: its pile and its D + j."""

from functools import lru_cache

from deckmaker.cards.faces import Face
from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import rectangle
from deckmaker.drawing.glyphs import CAP_HEIGHT
from deckmaker.drawing.graphics import BLACK, WHITE, Shape, Text
from deckmaker.games.spotit.rules import PILES
from deckmaker.typeset.lettering import lettered, lettered_width
from deckmaker.wording import in_alphabet

_HALF_WIDTH = 2.3
"""Of the widest footer label, in ems."""


def footer_height(shape: CardShape, margin: float) -> float:
    """The strip at the foot of the card that the symbols leave to its label."""
    return shape.height / 2 - _footer_middle(shape, margin) + 0.6 * type_size(shape) + 1.2


def footer(pile: str | None, shift: int | None, shape: CardShape, margin: float) -> Face:
    """The card's pile and its D + j. The first pile's label is dark, and the second's light."""
    text = " · ".join(
        filter(None, [in_alphabet(pile or ""), "" if shift is None else f"D + {shift}"])
    )
    if not text:
        return ()
    size, middle, dark = type_size(shape), _footer_middle(shape, margin), pile == PILES[0]
    width = min(lettered_width(text, size, "bold") + 2 * size, 2 * _HALF_WIDTH * size)
    pill = rectangle(-width / 2, middle - 0.57 * size, width, 1.14 * size, 0.57 * size)
    size = min(size, (width - 0.8 * size) / lettered_width(text, 1, "bold"))
    baseline = middle + CAP_HEIGHT * size / 2
    words = lettered(Text(text, 0, baseline, size, "bold", WHITE if dark else BLACK, "middle"))
    return (Shape(pill, BLACK if dark else WHITE, BLACK, 0.2), words) if pile else (words,)


def type_size(shape: CardShape) -> float:
    return max(2.2, 0.085 * shape.inradius)


@lru_cache(maxsize=32)
def _footer_middle(shape: CardShape, margin: float) -> float:
    size, y = type_size(shape), shape.height / 2
    while y > 0 and shape.depth(((_HALF_WIDTH - 0.6) * size, y)) < margin + 0.6 * size:
        y -= 0.1
    return y
