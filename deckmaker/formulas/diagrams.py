"""Draws clocks, fraction pies and counting dots."""

import math
from collections.abc import Iterator

from deckmaker.drawing.geometry import (
    Path,
    arc,
    at,
    circle,
    joined,
    line,
    polar,
    polygon,
    rectangle,
)
from deckmaker.drawing.graphics import WHITE, Graphic, Group, Shape, Sketch
from deckmaker.drawing.ink import channels, from_channels
from deckmaker.formulas.tree import Clock, Diagram, Dots, Pie
from deckmaker.typeset.lettering import shaped

_RADIUS = 100
_PEN = 7
_NOON = -90
_CELL = 50
_PIPS = ("", "4", "26", "246", "0268", "02468", "023568")
"""A die's faces, as places in a grid of three by three."""


def diagram_art(diagram: Diagram, colour: str, *, is_blank: bool = False) -> Sketch:
    """A blank clock has no hands, and a blank pie no shading."""
    match diagram:
        case Clock():
            shapes = list(_clock(diagram, colour, is_blank))
        case Pie():
            shapes = list(_pies(diagram, colour, is_blank))
        case Dots(count):
            shapes = list(_die(count, colour) if 1 <= count <= 6 else _ten_frames(count, colour))
    left, top, right, bottom = joined(shape.path for shape in shapes).bounds
    whole: Graphic = Group(tuple(shapes), at(_PEN - left, _PEN - top))
    return Sketch((whole,), right - left + 2 * _PEN, bottom - top + 2 * _PEN)


def _clock(clock: Clock, colour: str, is_blank: bool) -> Iterator[Shape]:
    # The crown shows which way is up when a card turns the clock.
    yield Shape(polygon((-17, -_RADIUS), (0, -_RADIUS - 22), (17, -_RADIUS)), colour)
    yield Shape(circle(0, 0, _RADIUS), WHITE, colour, _PEN)
    ticks = (line(polar(90, angle), polar(_RADIUS, angle)) for angle in range(0, 360, 30))
    yield Shape(joined(ticks), None, colour, 3.5)
    yield Shape(joined(map(_numeral, range(1, 13))), colour)
    hour, minute = 30 * clock.hour + clock.minute / 2, 6 * clock.minute
    for angle, length, weight in () if is_blank else ((hour, 38, 11), (minute, 60, 6)):
        hand = line((0, 0), polar(length, _NOON + angle))
        yield Shape(hand, None, colour, weight, rounded=True)
    yield Shape(circle(0, 0, 8), colour)


def _numeral(hour: int) -> Path:
    letters = shaped(str(hour), "bold").letters.transformed(at(0, 0, scale=29))
    left, top, right, bottom = letters.bounds
    x, y = polar(73 if hour in (10, 11) else 76, _NOON + 30 * hour)
    return letters.transformed(at(x - (left + right) / 2, y - (top + bottom) / 2))


def _pies(pie: Pie, colour: str, is_blank: bool) -> Iterator[Shape]:
    # A tint leaves the lines between shaded slices plain to count.
    tint = WHITE if is_blank else from_channels((255 + part) // 2 for part in channels(colour))
    step, pitch = 360 / pie.slices, 2 * _RADIUS + 2 * _PEN
    for whole in range(max(1, math.ceil(pie.shaded / pie.slices))):
        place = at(whole % 2 * pitch, whole // 2 * pitch)
        shaded, rim = pie.shaded - whole * pie.slices, circle(0, 0, _RADIUS).transformed(place)
        yield Shape(rim, tint if shaded >= pie.slices else WHITE)
        if 0 < shaded < pie.slices:
            edge = arc((0, 0), _RADIUS, _NOON, _NOON + shaded * step)
            sector = edge + Path((("L", ((0, 0),)), ("Z", ())))
            yield Shape(sector.transformed(place), tint)
        if pie.slices > 1:
            cuts = (line((0, 0), polar(_RADIUS, _NOON + n * step)) for n in range(pie.slices))
            weight = _PEN if pie.slices <= 12 else _PEN / 2
            yield Shape(joined(cuts).transformed(place), None, colour, weight, rounded=True)
        yield Shape(rim, None, colour, _PEN)


def _die(count: int, colour: str) -> Iterator[Shape]:
    yield Shape(rectangle(-42, -42, 84 + 2 * _CELL, 84 + 2 * _CELL, 26), WHITE, colour, _PEN)
    for place in map(int, _PIPS[count]):
        yield Shape(circle(place % 3 * _CELL, place // 3 * _CELL, 19), colour)


def _ten_frames(count: int, colour: str) -> Iterator[Shape]:
    for frame in range(max(1, math.ceil(count / 10))):
        top = frame * (2 * _CELL + 2 * _PEN)
        yield Shape(rectangle(0, top, 5 * _CELL, 2 * _CELL, 4), WHITE, colour, _PEN)
        walls = [line((n * _CELL, top), (n * _CELL, top + 2 * _CELL)) for n in range(1, 5)]
        walls.append(line((0, top + _CELL), (5 * _CELL, top + _CELL)))
        yield Shape(joined(walls), None, colour, _PEN / 2)
        for n in range(min(10, count - 10 * frame)):
            yield Shape(circle((n % 5 + 0.5) * _CELL, top + (n // 5 + 0.5) * _CELL, 17), colour)
