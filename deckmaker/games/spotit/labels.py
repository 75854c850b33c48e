"""Labels on Spot It cards: the pile and D + j at the foot, and each symbol's point number."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from deckmaker.cards.shapes import CardShape, Face
from deckmaker.drawing.geometry import Bounds, Matrix, Point, circle, rectangle
from deckmaker.drawing.glyphs import CAP_HEIGHT
from deckmaker.drawing.graphics import (
    BLACK,
    WHITE,
    Art,
    Graphic,
    Placed,
    Shape,
    Sketch,
    Text,
    cached_with_art,
)
from deckmaker.drawing.pixels import rasterise, without_photos
from deckmaker.games.spotit.rules import PILES
from deckmaker.items.lettering import Captioned, Plated
from deckmaker.typeset.lettering import lettered, lettered_width
from deckmaker.wording import in_alphabet

_HALF_WIDTH = 2.3
"""Half the width of the widest footer label, in ems."""

_SAMPLES = 24
"""How finely a symbol is searched for a place to pin its number."""


def footer(pile: str | None, shift: int | None, shape: CardShape, margin: float) -> Face:
    """The card's pile and its D + j. The first pile's label is dark, and the second's light."""
    parts = in_alphabet(pile or ""), "" if shift is None else f"D + {shift}"
    if not (text := " · ".join(filter(None, parts))):
        return ()
    size, middle, dark = _type_size(shape), _footer_middle(shape, margin), pile == PILES[0]
    width = min(lettered_width(text, size, "bold") + 2 * size, 2 * _HALF_WIDTH * size)
    pill = rectangle(-width / 2, middle - 0.57 * size, width, 1.14 * size, 0.57 * size)
    size = min(size, (width - 0.8 * size) / lettered_width(text, 1, "bold"))
    baseline = middle + CAP_HEIGHT * size / 2
    words = lettered(Text(text, 0, baseline, size, "bold", WHITE if dark else BLACK, "middle"))
    return (Shape(pill, BLACK if dark else WHITE, BLACK, 0.2), words) if pile else (words,)


def footer_height(shape: CardShape, margin: float) -> float:
    """The strip at the foot of the card that the symbols leave to its label."""
    return shape.height / 2 - _footer_middle(shape, margin) + 0.6 * _type_size(shape) + 1.2


def point_numbers(
    symbols: Sequence[Placed], points: Iterable[int | None], shape: CardShape, margin: float
) -> Face:
    """An upright number for each symbol. A decoy is no point of the plane, so it gets a dash."""
    radius = _type_size(shape) * 0.72
    graphics: list[Graphic] = []
    for (x, y), point in zip(_pins(symbols, shape, margin, radius), points, strict=True):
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


class _Block(NamedTuple):
    """The rectangle that some type fills, in its artwork's units."""

    bounds: Bounds
    matrix: Matrix

    def distance(self, point: Point) -> float:
        (left, top, right, bottom), (a, b, _, _, e, f) = self
        scale, dx, dy = self.matrix.scale, point[0] - e, point[1] - f
        x, y = (a * dx + b * dy) / scale**2, (a * dy - b * dx) / scale**2
        return scale * math.hypot(max(left - x, 0, x - right), max(top - y, 0, y - bottom))

    def around(self, distance: float) -> Iterator[Point]:
        """Points that far from its sides."""
        (left, top, right, bottom), out = self.bounds, distance / self.matrix.scale
        for step in range(_SAMPLES + 1):
            x, y = left + (right - left) * step / _SAMPLES, top + (bottom - top) * step / _SAMPLES
            beside = (x, bottom + out), (right + out, y), (x, top - out), (left - out, y)
            yield from map(self.matrix.apply, beside)


def _pins(symbols: Sequence[Placed], shape: CardShape, margin: float, radius: float) -> list[Point]:
    """Finds a place for each symbol's number, where it hides little ink and no type."""
    floor = shape.height / 2 - footer_height(shape, margin) - radius
    blocks = {
        symbol: _Block(symbol.art.type_bounds, symbol.matrix)
        for symbol in symbols
        if isinstance(symbol.art, Plated | Captioned)
    }
    pins: dict[Placed, Point] = {}

    def is_on_card(spot: Point) -> bool:
        return spot[1] <= floor and shape.depth(spot) >= margin + radius

    def room(spot: Point, owner: Placed | None = None) -> float:
        """The distance to the nearest type that is not the owner's."""
        distances = (block.distance(spot) for s, block in blocks.items() if s is not owner)
        return min(distances, default=math.inf)

    pictures = [symbol for symbol in symbols if not isinstance(symbol.art, Plated)]
    ink = {picture: _ink_from_lower_right(picture) for picture in pictures}
    for picture, inked in ink.items():
        spots = sorted(inked[len(inked) // 20 :], key=lambda spot: -min(room(spot), 1.1 * radius))
        pins[picture] = next(filter(is_on_card, spots), inked[-1])
    others = [point for inked in ink.values() for point in inked[::7]]
    for word in (symbol for symbol in symbols if symbol not in ink):
        # On the plate's edge, and far from all else, so that it is plain whose number it is.
        beside = list(blocks[word].around(1.1 * radius))
        pins[word] = max(
            [*filter(is_on_card, beside)] or [max(beside, key=shape.depth)],
            key=lambda spot: min(
                [room(spot, word)]
                + [math.dist(spot, pin) - radius for pin in pins.values()]
                + [math.dist(spot, point) + radius for point in others]
            ),
        )
    return [pins[symbol] for symbol in symbols]


def _ink_from_lower_right(picture: Placed) -> list[Point]:
    inked = map(picture.matrix.apply, _inked_points(picture.art))
    return sorted(inked, key=lambda point: -point[0] - 2 * point[1])


@cached_with_art
def _inked_points(art: Art) -> list[Point]:
    outline = without_photos(art) if isinstance(art, Sketch) else art
    alpha = rasterise(outline, _SAMPLES).getchannel("A")
    cell, opacities = max(art.width, art.height) / _SAMPLES, alpha.tobytes()
    solid = max(opacities) / 2
    return [
        ((n % alpha.width + 0.5) * cell, (n // alpha.width + 0.5) * cell)
        for n, opacity in enumerate(opacities)
        if opacity >= solid
    ]
