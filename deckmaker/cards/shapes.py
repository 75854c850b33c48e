"""Card shapes, the options that choose them, and the faces drawn on them.

Each shape is a convex polygon with rounded corners, centred on the origin.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import ClassVar

from deckmaker.drawing.geometry import Path, Point, polar, rounded_polygon
from deckmaker.drawing.graphics import Art, Graphic
from deckmaker.messages import advice
from deckmaker.options import Options, option, refusal, refuse
from deckmaker.options.kinds import Choice, Length, Measurements
from deckmaker.units import Size, parse_size

CARD_SIZES = {
    "poker": Size(63, 88),
    "bridge": Size(57, 88),
    "mini": Size(44, 63),
    "tarot": Size(70, 120),
    # One, two and four to a sheet of A4 or Letter, inside the printer's margins.
    "page": Size(268, 198),
    "half-page": Size(198, 132),
    "quarter-page": Size(132, 99),
}
_PAPER_NAMES = {"a4": "page", "a5": "half-page", "a6": "quarter-page"}


def _box(size: Size) -> list[Point]:
    x, y = size.width / 2, size.height / 2
    return [(-x, -y), (x, -y), (x, y), (-x, y)]


def _hexagon(size: Size) -> list[Point]:
    return [polar(size.width / math.sqrt(3), 30 + 60 * n) for n in range(6)]


def _triangle(size: Size) -> list[Point]:
    return [polar(size.width, 30 + 120 * n) for n in range(3)]


@dataclass(frozen=True)
class _Kind:
    corners: Callable[[Size], list[Point]]
    """The sharp corners, clockwise."""
    regular: bool = True
    """Whether one length gives the size."""
    fully_round: bool = False
    nests: bool = False
    """Whether rows can interlock as in a honeycomb."""


SHAPES = {
    "circle": _Kind(_box, fully_round=True, nests=True),
    "square": _Kind(_box),
    "hexagon": _Kind(_hexagon, nests=True),
    "rectangle": _Kind(_box, regular=False),
    "triangle": _Kind(_triangle),
}
_OF_ANY_GAME = [name for name in SHAPES if name != "triangle"]
"""Most faces take a card to be symmetric from top to bottom."""


@dataclass(frozen=True)
class CardShape:
    """The cut edge of a card: every point within `radius` of the convex polygon `core`.

    A hexagon stands on a corner, and its size is the distance across its flat sides. A triangle
    stands on a side, and its size is that of the circle inside it.
    """

    name: str
    size: Size
    corner_radius: float = 0

    @property
    def inradius(self) -> float:
        """The distance from the centre to the nearest edge."""
        return min(self.size) / 2

    @property
    def radius(self) -> float:
        if SHAPES[self.name].fully_round:
            return self.inradius
        return min(self.corner_radius, self.inradius)

    @cached_property
    def core(self) -> tuple[Point, ...]:
        """The centres of the rounded corners, clockwise. A circle's all lie at the origin."""
        inner = Size(*(side - 2 * self.radius for side in self.size))
        return tuple(SHAPES[self.name].corners(inner))

    @property
    def width(self) -> float:
        return 2 * self.reach(0)

    @property
    def height(self) -> float:
        """Of the box around the card that has the same centre."""
        return 2 * (self.reach(-90) if self.is_triangle else self.reach(90))

    @property
    def is_triangle(self) -> bool:
        return self.name == "triangle"

    @property
    def is_box(self) -> bool:
        """Whether the sides are straight and at right angles, so neighbours can share a cut."""
        kind = SHAPES[self.name]
        return kind.corners is _box and not kind.fully_round

    @cached_property
    def outline(self) -> Path:
        return rounded_polygon(self.core, self.radius)

    def reach(self, degrees: float) -> float:
        """How far the card extends from its centre in that direction."""
        dx, dy = polar(1, degrees)
        return max(x * dx + y * dy for x, y in self.core) + self.radius

    def grown(self, by: float) -> "CardShape":
        """The shape with its edge moved outwards, or inwards when `by` is negative."""
        size = Size(*(side + 2 * by for side in self.size))
        corner_radius = max(0, self.corner_radius + by) if self.corner_radius else 0
        return replace(self, size=size, corner_radius=corner_radius)

    @lru_cache(maxsize=64)  # noqa: B019 (shapes are small)
    def largest_box(self, aspect: float) -> Size:
        """The largest centred rectangle in the card that is `aspect` times as wide as high."""
        low, high = 0.0, self.height
        while high - low > 1e-6:
            height = (low + high) / 2
            fits = self.depth((aspect * height / 2, height / 2)) >= 0
            low, high = (height, high) if fits else (low, height)
        return Size(aspect * low, low)

    def depth(self, point: Point) -> float:
        """How far inside the cut a point lies, to within 0.02% of the card; negative outside."""
        return min(reach - point[0] * dx - point[1] * dy for dx, dy, reach in self._tangents)

    @cached_property
    def _tangents(self) -> list[tuple[float, float, float]]:
        return [(*polar(1, degrees), self.reach(degrees)) for degrees in range(0, 360, 2)]

    def __str__(self) -> str:
        length = self.size.width * (math.sqrt(3) if self.is_triangle else 1)
        measure = f"{round(length, 1):g} mm" if SHAPES[self.name].regular else self.size
        return f"{measure} {self.name}"


@dataclass(frozen=True, kw_only=True)
class ShapeOptions(Options):
    usual_shape: ClassVar[str] = "rectangle"
    usual_width: ClassVar[float] = 70
    """The size of circles, squares and hexagons."""
    usual_size: ClassVar[Size] = CARD_SIZES["poker"]
    """The size of rectangles."""

    shape: str | None = option(
        None, Choice(*_OF_ANY_GAME), "The shape of the cards.", "Cards", unset="the game's own"
    )
    size: str | None = option(
        None,
        Measurements(CARD_SIZES, least=25, most=600, aliases=_PAPER_NAMES),
        f"The size of the cards: 85mm, 3in, 63x88mm, {', '.join(CARD_SIZES)}.",
        "Cards",
        unset="the game's own",
    )
    corner_radius: float = option(0, Length(0, 30), "Round the cards' corners.", "Cutting")

    def __post_init__(self) -> None:
        super().__post_init__()
        ShapeOptions.card_shape(self)  # A game's own may have to read the user's files.

    def card_shape(self) -> CardShape:
        shape = self._sharp_shape()
        if SHAPES[shape.name].fully_round:
            refuse(self, ["corner_radius"], f"a {shape.name} has no corners.")
        if self.corner_radius > shape.inradius:
            raise refusal("corner_radius", f"a {shape} allows at most {shape.inradius:g} mm.")
        return replace(shape, corner_radius=self.corner_radius)

    def _sharp_shape(self) -> CardShape:
        """The shape and size, each inferred from the other where only one is given."""
        name = self.shape or self.usual_shape
        if self.size is None:
            usual = Size(self.usual_width, self.usual_width)
            return CardShape(name, usual if SHAPES[name].regular else self.usual_size)
        return self._shape_of(parse_size(self.size, CARD_SIZES))

    def _shape_of(self, size: Size) -> CardShape:
        name = self.shape or self.usual_shape
        if size.width == size.height:
            return CardShape(name if SHAPES[name].regular else "square", size)
        if self.shape and SHAPES[name].regular:
            raise refusal(
                "size",
                f"a {name} takes one length, such as 85mm. For {size}, use "
                + advice("--shape=rectangle."),
            )
        return CardShape("rectangle", size)


Face = tuple[Graphic, ...]
"""One side of a card, without its cut line, in millimetres from the card's centre."""


@dataclass(frozen=True)
class Artwork:
    """The faces of a deck, by card number."""

    shape: CardShape
    faces: Mapping[int, Face]
    credit: str = ""
    facts: tuple[str, ...] = ()
    """Measurements for the build's summary."""
    warnings: tuple[str, ...] = ()
    pictures: tuple[Art, ...] = ()
    """Those of the whole deck, whichever cards were drawn, for its backs and box."""
    backs: Mapping[int, Face] = field(default_factory=dict)
    """For a game whose cards each have a back of their own."""
    bleeds: bool = False
    """Whether the faces run past the cut, so that they must be trimmed to the bleed."""
