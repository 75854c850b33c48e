"""Points, matrices and paths. As in SVG, y points down and positive angles turn clockwise."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

Point = tuple[float, float]
Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom."""


class Matrix(NamedTuple):
    """An affine map, (x, y) to (ax + cy + e, bx + dy + f). In `m @ n`, n acts first."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    def __matmul__(self, first: Matrix) -> Matrix:
        (a, b, c, d, e, f), (g, h, i, j, x, y) = self, first
        return Matrix(
            a * g + c * h,
            b * g + d * h,
            a * i + c * j,
            b * i + d * j,
            a * x + c * y + e,
            b * x + d * y + f,
        )

    def apply(self, point: Point) -> Point:
        x, y = point
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    @property
    def inverse(self) -> Matrix:
        a, b, c, d, e, f = self
        area = a * d - b * c
        return Matrix(d / area, -b / area, -c / area, a / area) @ Matrix(e=-e, f=-f)

    @property
    def scale(self) -> float:
        """The factor by which lengths grow."""
        return math.sqrt(abs(self.a * self.d - self.b * self.c))


IDENTITY = Matrix()


def at(x: float, y: float, *, turn: float = 0, scale: float = 1) -> Matrix:
    """Scale, turn by `turn` degrees, then move the origin to (x, y)."""
    cos, sin = polar(scale, turn)
    return Matrix(cos, sin, -sin, cos, x, y)


def polar(radius: float, degrees: float) -> Point:
    """The point at that distance from the origin, that far clockwise from the x axis."""
    angle = math.radians(degrees)
    return radius * math.cos(angle), radius * math.sin(angle)


Step = tuple[Literal["M", "L", "C", "Z"], tuple[Point, ...]]


@dataclass(frozen=True)
class Path:
    """Moves, lines, cubic curves and closes, lettered as in SVG. Paths join with `+`."""

    steps: tuple[Step, ...] = ()

    def __add__(self, other: Path) -> Path:
        return Path(self.steps + other.steps)

    def transformed(self, matrix: Matrix) -> Path:
        if matrix == IDENTITY:
            return self
        a, b, c, d, e, f = matrix  # Calling `apply` would take twice as long.
        steps = [
            (verb, tuple([(a * x + c * y + e, b * x + d * y + f) for x, y in points]))
            for verb, points in self.steps
        ]
        return Path(tuple(steps))

    @property
    def parts(self) -> tuple[Path, ...]:
        """The pieces that are drawn without lifting the pen."""
        starts = [n for n, (verb, _) in enumerate(self.steps) if verb == "M"]
        return tuple(Path(self.steps[a:b]) for a, b in pairwise([*starts, len(self.steps)]))

    @property
    def bounds(self) -> Bounds:
        """Those of the control points, which enclose the path."""
        xs, ys = zip(*(point for _, points in self.steps for point in points), strict=True)
        return min(xs), min(ys), max(xs), max(ys)


def joined(paths: Iterable[Path]) -> Path:
    return Path(tuple(step for path in paths for step in path.steps))


def line(start: Point, *rest: Point) -> Path:
    return Path((("M", (start,)), *(("L", (point,)) for point in rest)))


def polygon(*corners: Point) -> Path:
    return Path((*line(*corners).steps, ("Z", ())))


def arc(centre: Point, radius: float, start: float, end: float) -> Path:
    """The part of a circle between two angles, in degrees."""
    # A cubic follows 45° of a circle to within five millionths of its radius.
    pieces = max(1, math.ceil(abs(end - start) / 45 - 1e-9))
    sweep = (end - start) / pieces
    handle = 4 / 3 * math.tan(math.radians(sweep) / 4)
    frames = [at(*centre, turn=start + n * sweep, scale=radius) for n in range(pieces + 1)]
    steps: list[Step] = [("M", (frames[0].apply((1, 0)),))]
    for before, after in pairwise(frames):
        controls = before.apply((1, handle)), after.apply((1, -handle)), after.apply((1, 0))
        steps.append(("C", controls))
    return Path(tuple(steps))


def circle(x: float, y: float, radius: float) -> Path:
    return Path((*arc((x, y), radius, 0, 360).steps, ("Z", ())))


def rectangle(left: float, top: float, width: float, height: float, corner: float = 0) -> Path:
    x0, y0, x1, y1 = left + corner, top + corner, left + width - corner, top + height - corner
    return rounded_polygon([(x0, y0), (x1, y0), (x1, y1), (x0, y1)], corner)


def rounded_polygon(core: Sequence[Point], radius: float) -> Path:
    """The edge of everything within `radius` of a convex polygon, given clockwise."""
    corners = [p for n, p in enumerate(core) if math.dist(p, core[n - 1]) > 1e-9]
    if not corners:
        return circle(*core[0], radius)
    if radius <= 0:
        return polygon(*corners)
    steps: list[Step] = []
    for n, corner in enumerate(corners):
        arriving = _heading(corners[n - 1], corner)
        bend = (_heading(corner, corners[(n + 1) % len(corners)]) - arriving) % 360
        (_, start), *curves = arc(corner, radius, arriving - 90, arriving - 90 + bend).steps
        steps += [("L" if steps else "M", start), *curves]
    return Path((*steps, ("Z", ())))


def _heading(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
