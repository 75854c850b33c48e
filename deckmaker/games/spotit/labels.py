"""Labels on a card: its pile, its D + j, and each symbol's point number."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from deckmaker.cards.faces import Face
from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.caching import cached_with_art
from deckmaker.drawing.geometry import Point, circle, rectangle
from deckmaker.drawing.glyphs import CAP_HEIGHT
from deckmaker.drawing.graphics import BLACK, WHITE, Art, Graphic, Placed, Shape, Text
from deckmaker.drawing.pixels import rasterise
from deckmaker.games.spotit.rules import PILES
from deckmaker.typeset.lettering import lettered, lettered_width
from deckmaker.wording import in_alphabet

_HALF_WIDTH = 2.3
"""Of the widest footer label, in ems."""
_SAMPLES = 24
"""How finely a picture is searched for a place to pin its number."""


def footer_height(shape: CardShape, margin: float) -> float:
    """The strip at the foot of the card that the symbols leave to its label."""
    return shape.height / 2 - _footer_middle(shape, margin) + 0.6 * _type_size(shape) + 1.2


def footer(pile: str | None, shift: int | None, shape: CardShape, margin: float) -> Face:
    """The card's pile and its D + j. The first pile's label is dark, and the second's light."""
    text = " · ".join(
        filter(None, [in_alphabet(pile or ""), "" if shift is None else f"D + {shift}"])
    )
    if not text:
        return ()
    size, middle, dark = _type_size(shape), _footer_middle(shape, margin), pile == PILES[0]
    width = min(lettered_width(text, size, "bold") + 2 * size, 2 * _HALF_WIDTH * size)
    pill = rectangle(-width / 2, middle - 0.57 * size, width, 1.14 * size, 0.57 * size)
    size = min(size, (width - 0.8 * size) / lettered_width(text, 1, "bold"))
    baseline = middle + CAP_HEIGHT * size / 2
    words = lettered(Text(text, 0, baseline, size, "bold", WHITE if dark else BLACK, "middle"))
    return (Shape(pill, BLACK if dark else WHITE, BLACK, 0.2), words) if pile else (words,)


def point_numbers(
    symbols: Sequence[Placed], points: Iterable[int | None], shape: CardShape, margin: float
) -> Face:
    """An upright number for each symbol. A decoy is no point of the plane, so it gets a dash."""
    radius = _type_size(shape) * 0.72
    floor = shape.height / 2 - footer_height(shape, margin)
    graphics: list[Graphic] = []
    for symbol, point in zip(symbols, points, strict=True):
        x, y = _pin(symbol, shape, margin + radius, floor - radius)
        text = "–" if point is None else str(point)
        size = radius * (1.3 if len(text) < 3 else 1)
        graphics.append(Shape(circle(x, y, radius), WHITE, BLACK, 0.08 * radius))
        graphics.append(Text(text, x, y + CAP_HEIGHT * size / 2, size, "bold", anchor="middle"))
    return tuple(graphics)


def _type_size(shape: CardShape) -> float:
    return max(2.2, 0.085 * shape.inradius)


@lru_cache(maxsize=32)
def _footer_middle(shape: CardShape, margin: float) -> float:
    size, y = _type_size(shape), shape.height / 2
    while y > 0 and shape.depth(((_HALF_WIDTH - 0.6) * size, y)) < margin + 0.6 * size:
        y -= 0.1
    return y


def _pin(symbol: Placed, shape: CardShape, clearance: float, floor: float) -> Point:
    """A point of the symbol's own ink, low and to the right, where a label hides little."""
    inked = [symbol.matrix.apply(point) for point in _inked_points(symbol.art)]
    inked.sort(key=lambda point: -point[0] - 2 * point[1])
    inner = inked[len(inked) // 20 :]
    return next((p for p in inner if p[1] <= floor and shape.depth(p) >= clearance), inked[-1])


@cached_with_art
def _inked_points(art: Art) -> list[Point]:
    alpha = rasterise(art, _SAMPLES).getchannel("A")
    cell, opacities = max(art.width, art.height) / _SAMPLES, alpha.tobytes()
    solid = max(opacities) / 2
    return [
        ((n % alpha.width + 0.5) * cell, (n // alpha.width + 0.5) * cell)
        for n, opacity in enumerate(opacities)
        if opacity >= solid
    ]
