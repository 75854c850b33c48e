"""The teaching labels: each symbol's point number, and each card's D + j."""

from collections.abc import Sequence
from functools import lru_cache

from deckmaker.drawing.geometry import Point, circle
from deckmaker.drawing.items import BLACK, WHITE, Art, Item, Placed, Shape, Text
from deckmaker.drawing.pixels import rasterise
from deckmaker.drawing.text import CAP_HEIGHT
from deckmaker.games.spotit.rules import Plan
from deckmaker.layout.faces import Face
from deckmaker.layout.shapes import CardShape

_SAMPLES = 24
"""How finely a picture is searched for a place to pin its number."""


def footer_height(shape: CardShape, margin: float) -> float:
    """The strip at the foot of the card that the symbols leave to D + j."""
    label = _label(0, shape, margin)
    return shape.height / 2 - label.y + CAP_HEIGHT * label.size + 1.2


def numbered(
    symbols: Sequence[Placed], shift: int, plan: Plan, shape: CardShape, margin: float
) -> Face:
    """The symbols with upright labels. A decoy is no point of the plane, so it gets a dash."""
    radius = _type_size(shape) * 0.72
    floor = shape.height / 2 - footer_height(shape, margin)
    items: list[Item] = [*symbols, _label(shift, shape, margin)]
    for symbol, point in zip(symbols, plan.points(shift), strict=True):
        x, y = _pin(symbol, shape, margin + radius, floor - radius)
        text = str(point) if point < plan.cards else "–"
        size = radius * (1.3 if len(text) < 3 else 1)
        items.append(Shape(circle(x, y, radius), WHITE, BLACK, 0.08 * radius))
        items.append(Text(text, x, y + CAP_HEIGHT * size / 2, size, "bold", anchor="middle"))
    return tuple(items)


def _type_size(shape: CardShape) -> float:
    return max(2.2, 0.085 * shape.inradius)


@lru_cache(maxsize=256)
def _label(shift: int, shape: CardShape, margin: float) -> Text:
    size, baseline = _type_size(shape), shape.height / 2
    while baseline > 0 and shape.depth((1.7 * size, baseline)) < margin:
        baseline -= 0.1
    return Text(f"D + {shift}", 0, baseline, size, "bold", anchor="middle")


def _pin(symbol: Placed, shape: CardShape, clearance: float, floor: float) -> Point:
    """A point of the symbol's own ink, low and to the right, where a label hides little."""
    inked = [symbol.matrix.apply(point) for point in _inked_points(symbol.art)]
    inked.sort(key=lambda point: -point[0] - 2 * point[1])
    inner = inked[len(inked) // 20 :]
    return next((p for p in inner if p[1] <= floor and shape.depth(p) >= clearance), inked[-1])


@lru_cache(maxsize=256)
def _inked_points(art: Art) -> list[Point]:
    alpha = rasterise(art, _SAMPLES).getchannel("A")
    cell, opacities = max(art.width, art.height) / _SAMPLES, alpha.tobytes()
    solid = max(opacities) / 2
    return [
        ((n % alpha.width + 0.5) * cell, (n // alpha.width + 0.5) * cell)
        for n, opacity in enumerate(opacities)
        if opacity >= solid
    ]
