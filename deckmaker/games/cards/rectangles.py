"""Finds where a rectangle lies, even if it was saved as a path."""

import math
from typing import NamedTuple
from xml.etree.ElementTree import Element

from fontTools.pens.areaPen import AreaPen
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path

from deckmaker.drawing.geometry import Matrix, Point, at
from deckmaker.items.pictures.svg.bounds import outline
from deckmaker.items.pictures.svg.values import Ruler
from deckmaker.units import Size

_LEAST_FILL = 0.85
"""The share of its box that a rectangle with round corners fills, and an ellipse does not."""


class Frame(NamedTuple):
    size: Size
    matrix: Matrix
    """Turns it and moves its middle into place, and never stretches or mirrors."""


def unit_square(element: Element) -> Matrix | None:
    """The map from the unit square to the element, if that is a rectangle."""
    if element.tag not in ("rect", "path", "polygon", "polyline"):
        return None
    drawn, box, area = RecordingPen(), BoundsPen(None), AreaPen()
    try:
        parse_path(outline(element, Ruler()).rstrip("zZ ") + "Z", drawn)
        drawn.replay(box)
        drawn.replay(area)
    except (ValueError, IndexError, AttributeError, TypeError, NotImplementedError):
        return None
    if not area.value:
        return None
    left, top, right, bottom = box.bounds
    corners = list(dict.fromkeys((round(x, 2), round(y, 2)) for _, p in drawn.value for x, y in p))
    if element.tag != "rect" and len(corners) == 4 and (turned := _through(corners)):
        return turned
    if abs(area.value) < _LEAST_FILL * (right - left) * (bottom - top):
        return None
    return Matrix(right - left, 0, 0, bottom - top, left, top)


def _through(corners: list[Point]) -> Matrix | None:
    """Such a path does not say which way is up, so its flattest side is taken to be the top."""
    a, b, c, d = (complex(*corner) for corner in corners)
    if abs(a + c - b - d) + abs(abs(a - c) - abs(b - d)) > 0.01 * abs(a - c):
        return None
    across, down = sorted((b - a, d - a), key=lambda side: abs(side.imag) / abs(side))
    across *= math.copysign(1, across.real)
    down *= math.copysign(1, down.imag)
    start = (a + c - across - down) / 2
    return Matrix(across.real, across.imag, down.real, down.imag, start.real, start.imag)


def frame(square: Matrix, turn: Matrix) -> Frame:
    """Where a map of the unit square lies, after the whole card's `turn`."""
    a, b, c, d, _, _ = square
    width, signed_area = math.hypot(a, b), a * d - b * c
    if signed_area < 0 and a < 0:
        a, b = -a, -b
    place = at(*square.apply((0.5, 0.5)), turn=math.degrees(math.atan2(b, a)))
    return Frame(Size(width, abs(signed_area) / width), turn @ place)
