"""Reads SVG's path data and transforms."""

# ruff: noqa: N802 (fontTools names the methods of a pen)

import cmath
import math
import re

from fontTools.misc.transform import Identity, Transform
from fontTools.pens.basePen import AbstractPen, BasePen
from fontTools.svgLib.path import parse_path

from deckmaker.drawing.geometry import Matrix, Path, Point, Step, arc, at

NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_LEADING_ZEROS = re.compile(r"0(?<![\d.]0)0*(?=\d)")
_ARC_COMMAND = re.compile(r"[aA][^a-df-zA-DF-Z]*")
_NUMBER, _FLAG = rf"({NUMBER.pattern})[\s,]*", r"([01])[\s,]*"
_ARC = re.compile(3 * _NUMBER + 2 * _FLAG + 2 * _NUMBER)


def read_path(data: str) -> Path:
    """Reads path data as moves, lines and cubic curves. Raises ValueError if it is malformed.

    >>> read_path("m1 2 3 4h-04").steps
    (('M', ((1.0, 2.0),)), ('L', ((4.0, 6.0),)), ('L', ((0.0, 6.0),)))
    """
    draw_path(data, pen := _PathPen())
    return Path(tuple(pen.steps))


def draw_path(data: str, pen: AbstractPen) -> None:
    """Draws path data with a fontTools pen."""
    # fontTools reads 05 as two numbers. An arc's flags may look like that, so they are spaced out.
    data = _ARC_COMMAND.sub(lambda arcs: _ARC.sub(r"\1 \2 \3 \4 \5 \6 \7 ", arcs[0]), data)
    parse_path(_LEADING_ZEROS.sub("", " ".join(data.split())), pen)


def numbers(text: str) -> list[float]:
    return list(map(float, NUMBER.findall(text)))


def read_transform(text: str) -> Transform:
    """Reads a transform attribute. As in a browser, one that is invalid does nothing."""
    matrix = Identity
    for name, arguments in re.findall(r"\b(\w+)\s*\(([^()]*)\)", text):
        try:
            matrix = matrix.transform(transform_function(name.lower(), numbers(arguments)))
        except ValueError:
            return Identity
    return matrix


def transform_function(name: str, values: list[float]) -> Transform:
    """The matrix of one function of SVG or CSS, with any angle in degrees."""
    match name, *values:
        case "matrix", *six if len(six) == 6:
            return Transform(*values)
        case ("translate" | "translatex", _) | ("translate", _, _) | ("translate3d", _, _, _):
            return Identity.translate(*values[:2])
        case "translatey", _:
            return Identity.translate(0, values[0])
        case ("scale", _) | ("scale", _, _) | ("scale3d", _, _, _):
            return Identity.scale(*values[:2])
        case "scalex" | "scaley" | "rotatey" | "rotatex", _:
            factor = math.cos(math.radians(values[0])) if "rotate" in name else values[0]
            return Identity.scale(*((factor, 1) if name in ("scalex", "rotatey") else (1, factor)))
        case ("rotate" | "rotatez", _) | ("rotate", _, _, _):
            return about(Identity.rotate(math.radians(values[0])), *(values[1:] or (0, 0)))
        case ("skew" | "skewx", _) | ("skew", _, _):
            return Identity.skew(*map(math.radians, values))
        case "skewy", _:
            return Identity.skew(0, math.radians(values[0]))
        case "translatez" | "scalez", _:
            return Identity
    raise ValueError("not a transform")


def about(matrix: Transform, x: float, y: float) -> Transform:
    """The same transform, with (x, y) as its origin."""
    return Identity.translate(x, y).transform(matrix).translate(-x, -y)


class _PathPen(BasePen):  # type: ignore[misc]
    """Collects the steps of a Path. Its arcs follow the ellipse closer than fontTools' own."""

    def __init__(self) -> None:
        super().__init__()
        self.steps: list[Step] = []

    def _moveTo(self, point: Point) -> None:
        self.steps.append(("M", (point,)))

    def _lineTo(self, point: Point) -> None:
        self.steps.append(("L", (point,)))

    def _curveToOne(self, *points: Point) -> None:
        self.steps.append(("C", points))

    def _closePath(self) -> None:
        self.steps.append(("Z", ()))

    def arcTo(self, rx: float, ry: float, turn: float, large: bool, cw: bool, end: Point) -> None:
        start = self._getCurrentPoint()
        if math.dist(start, end) < 1e-9:
            return
        if not (rx and ry):
            self.lineTo(end)
            return
        # Worked out where the ellipse is the unit circle, and the chord's middle is the origin.
        frame = at((start[0] + end[0]) / 2, (start[1] + end[1]) / 2, turn=turn) @ Matrix(a=rx, d=ry)
        half = complex(*frame.inverse.apply(end))
        radius = max(1, abs(half))  # An ellipse that is too small grows to span the chord.
        rise = math.sqrt(radius**2 - abs(half) ** 2) * (-1 if large == cw else 1)
        centre = 1j * rise * half / abs(half)
        first, last = (math.degrees(cmath.phase(point - centre)) for point in (-half, half))
        sweep = (last - first) % 360 - (0 if cw else 360)
        curves = arc((centre.real, centre.imag), radius, first, first + sweep).transformed(frame)
        *before, (_, (*handles, _)) = curves.steps[1:]
        for _, points in before:
            self.curveTo(*points)
        self.curveTo(*handles, end)  # The given end, without rounding errors.
