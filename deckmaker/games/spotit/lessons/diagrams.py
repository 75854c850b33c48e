"""The Fano plane, and the clock on which a difference set turns."""

from collections.abc import Sequence

from deckmaker.drawing.geometry import Point, circle, joined, line, polar, polygon, rectangle
from deckmaker.drawing.graphics import WHITE, Graphic, Shape
from deckmaker.handouts.answers import PEN, key_only
from deckmaker.typeset.boxes import INK, RULE, TINT, Box, label

FANO_LINES = ((0, 3, 1), (1, 4, 2), (2, 5, 0), (0, 6, 4), (1, 6, 5), (2, 6, 3), (3, 4, 5))
"""By place: three corners, the middles of three sides, and the centre. The circle is last."""


def fano_plane(symbols: Sequence[Box], radius: float) -> Box:
    """Seven symbols, in the places that `FANO_LINES` numbers. `radius` reaches to a corner."""
    corners = [polar(radius, 120 * n - 90) for n in range(3)]
    places = [*corners, *(polar(radius / 2, 120 * n - 30) for n in range(3)), (0, 0)]
    straight = joined(line(places[start], places[end]) for start, _, end in FANO_LINES[:-1])
    graphics: list[Graphic] = [Shape(straight + circle(0, 0, radius / 2), None, INK, 0.5)]
    width, height = symbols[0].width + 2, symbols[0].height + 3
    for symbol, (x, y) in zip(symbols, places, strict=True):
        plate = rectangle(x - width / 2, y - height / 2, width, height, height / 3)
        graphics += [Shape(plate, WHITE, RULE, 0.25), symbol.centred_at(x, y)]
    across = 2 * corners[1][0] + width
    placed = Box(0, 0, tuple(graphics)).at(across / 2, radius + height / 2)
    return Box(across, 1.5 * radius + height, (placed,))


def clock(size: int, marked: Sequence[int], radius: float, *, is_answer: bool = False) -> Box:
    """So many numbered points in a ring, with the marked ones joined up."""

    def place(point: int, distance: float = radius - 5) -> Point:
        return polar(distance, 360 * point / size - 90)

    figure = polygon(*map(place, sorted(marked)))
    shape = Shape(figure, TINT, PEN if is_answer else INK, 0.5, rounded=True)
    graphics: list[Graphic] = [
        Shape(circle(0, 0, radius - 5), None, RULE, 0.25),
        key_only(shape) if is_answer else shape,
    ]
    for point in range(size):
        number = label(str(point), 3.2).centred_at(*place(point, radius - 1.6))
        graphics += [Shape(circle(*place(point), 0.7), INK), number]
    return Box(2 * radius, 2 * radius, (Box(0, 0, tuple(graphics)).at(radius, radius),))
