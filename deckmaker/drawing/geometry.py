"""Points, matrices and paths. As in SVG, y points down and positive angles turn clockwise."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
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
    """Moves, lines, cubic curves and closes, lettered as in SVG. Paths join with `+`.

    Joining and transforming copy no points, since most text is measured and never drawn. So paths
    are equal only if they were put together alike.

    >>> path = (line((0, 0), (1, 2)).transformed(at(5, 0)) + Path()).transformed(Matrix(a=-2))
    >>> path.bounds, path.written({"M": "%g %g m ", "L": "%g %g l"})
    ((-12.0, 0.0, -10.0, 2.0), '-10 0 m -12 2 l')
    """

    _own: tuple[Step, ...] = ()
    _pieces: tuple[Path, ...] = ()
    _matrix: Matrix = IDENTITY

    def __add__(self, other: Path) -> Path:
        return joined([self, other])

    def __hash__(self) -> int:
        return self._hash

    @property
    def is_empty(self) -> bool:
        return not (self._own or self._pieces)

    def transformed(self, matrix: Matrix) -> Path:
        return self if matrix == IDENTITY or self.is_empty else Path((), (self,), matrix)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return self._own or tuple(
            (verb, tuple(map(matrix.apply, points)))
            for piece, matrix in self._plain_pieces(IDENTITY)
            for verb, points in piece._own
        )

    def written(self, formats: Mapping[str, str]) -> str:
        """The steps as text, by a % format for each verb. A page may have 100,000 numbers."""
        verbs, numbers = "", list[float]()
        for piece, (a, b, c, d, e, f) in self._plain_pieces(IDENTITY):
            verbs += piece._verbs
            numbers += [n for x, y in piece._points for n in (a * x + c * y + e, b * x + d * y + f)]
        return "".join(map(formats.__getitem__, verbs)) % tuple(numbers)

    @property
    def parts(self) -> tuple[Path, ...]:
        """The pieces that are drawn without lifting the pen."""
        starts = [n for n, (verb, _) in enumerate(self.steps) if verb == "M"]
        return tuple(Path(self.steps[a:b]) for a, b in pairwise([*starts, len(self.steps)]))

    @cached_property
    def bounds(self) -> Bounds:
        """Those of the control points, which enclose the path."""
        a, b, c, d, e, f = self._matrix
        if self._own or b or c:
            xs, ys = zip(*self._points, strict=True)
        else:
            boxes = [piece.bounds for piece in self._pieces]
            xs = tuple([a * x + e for box in boxes for x in box[::2]])
            ys = tuple([d * y + f for box in boxes for y in box[1::2]])
        return min(xs), min(ys), max(xs), max(ys)

    def _plain_pieces(self, outer: Matrix) -> list[tuple[Path, Matrix]]:
        """Those that have steps of their own, each with its whole transform."""
        if self._own:
            return [(self, outer)]
        matrix = outer @ self._matrix
        return [found for piece in self._pieces for found in piece._plain_pieces(matrix)]

    @cached_property
    def _verbs(self) -> str:
        return "".join([verb for verb, _ in self.steps])

    @cached_property
    def _points(self) -> list[Point]:
        return [point for _, points in self.steps for point in points]

    @cached_property
    def _hash(self) -> int:
        return hash((self._own, self._pieces, self._matrix))


def joined(paths: Iterable[Path]) -> Path:
    pieces = tuple([path for path in paths if not path.is_empty])
    return pieces[0] if len(pieces) == 1 else Path((), pieces)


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


@lru_cache(maxsize=256)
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
