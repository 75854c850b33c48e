"""Where cards go on a sheet. Cards stay true to size, and upright unless they are triangles."""

import math
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal

from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import Matrix, Point, at
from deckmaker.messages import DeckmakerError, advice
from deckmaker.units import Size

UNPRINTABLE = 5.0
"""The border that an ordinary printer cannot reach."""
CAPTION_HEIGHT = 4.6
CAPTION_REACH = UNPRINTABLE + CAPTION_HEIGHT + 0.6
"""How far from the paper's edge the cards begin, at the least, on the caption's side."""
_ROOM_FOR_MARKS = 3.0
_FOLD_GUTTER = 3.0
"""From the fold to the nearest card: a crease is never quite flat."""

Side = Literal["bottom", "left", "right"]
_CAPTION_SIDES: tuple[Side, ...] = ("bottom", "left")


@dataclass(frozen=True)
class Spacing:
    """What a sheet must leave free."""

    between: float
    margin: float = UNPRINTABLE
    overhang: float = 0
    """How far the marks reach beyond a card."""
    stagger: bool = False
    """Whether rows may nest, if that holds more cards."""
    fold: bool = False
    """Whether the right half of the page is kept for the backs."""
    corner: float = 0
    """The side of a square that stays bare in each corner of the page."""


@dataclass(frozen=True)
class Grid:
    """The slots of a sheet, in reading order, and the side that is left to its caption."""

    page: Size
    slots: tuple[Point, ...]
    caption: Side
    staggered: bool = False
    upside_down: frozenset[int] = frozenset()
    """The slots of the triangles that lie between upright ones."""

    @property
    def frames(self) -> list[Matrix]:
        """What puts a card into each slot."""
        return [at(*slot, turn=180 * (n in self.upside_down)) for n, slot in enumerate(self.slots)]

    def mirrored(self) -> "Grid":
        """The same slots, as seen from behind when the page is turned like a book's."""
        slots = tuple((self.page.width - x, y) for x, y in self.slots)
        return replace(self, slots=slots, caption="right" if self.caption == "left" else "bottom")


def impose(shape: CardShape, paper: Size, spacing: Spacing) -> Grid:
    """The most cards that the paper holds, either way round, with a strip left for the caption."""
    pages = paper, Size(paper.height, paper.width)
    # Cards clear the corners if they keep away from the sides, or from the top and bottom.
    wide = max(spacing.margin, spacing.corner)
    margins = dict.fromkeys([Size(spacing.margin, wide), Size(wide, spacing.margin)])
    choices = product(pages, margins, _CAPTION_SIDES, {False, spacing.stagger})
    grids = [_grid(shape, spacing, *choice) for choice in choices]
    best = max(grids, key=lambda grid: (len(grid.slots), not grid.staggered, _is_centred(grid)))
    if not best.slots:
        beside = " beside its back" if spacing.fold else ""
        marks = ", the cutter's marks" if spacing.corner else ""
        raise DeckmakerError(
            f"A {shape} does not fit{beside} on {paper} paper, with {spacing.margin:g} mm margins"
            f"{marks} and a strip for the caption. "
            + advice("Choose a smaller --size or a larger --paper."),
            option="size",
        )
    return best


def _grid(
    shape: CardShape, spacing: Spacing, page: Size, margins: Size, caption: Side, stagger: bool
) -> Grid:
    (side, top), reserved = margins, CAPTION_REACH + spacing.overhang
    left = max(side, reserved) if caption == "left" else side
    bottom = max(top, reserved) if caption == "bottom" else top
    right = page.width / 2 + max(_FOLD_GUTTER, spacing.between / 2) if spacing.fold else side
    height = shape.reach(90) + shape.reach(-90) if shape.is_triangle else shape.height
    room = Size(page.width - left - right - shape.width, page.height - top - bottom - height)
    if shape.is_triangle:
        centres, upside_down = _strips_of_triangles(room, shape, spacing.between)
    else:
        centres, upside_down = centres_within(room, shape, spacing.between, stagger), frozenset()
    if not centres:
        return Grid(page, (), caption)
    span_x = max(x for x, _ in centres)
    below = {False: 0.0, True: shape.reach(-90) - shape.reach(90) if upside_down else 0}
    span_y = max(y + below[n in upside_down] for n, (_, y) in enumerate(centres))
    x0 = _start(page.width, span_x + shape.width, left, right) + shape.width / 2
    y0 = page.height - _start(page.height, span_y + height, bottom, top)
    y0 -= span_y + height - shape.height / 2
    return Grid(page, tuple((x0 + x, y0 + y) for x, y in centres), caption, stagger, upside_down)


def _strips_of_triangles(
    room: Size, shape: CardShape, between: float
) -> tuple[list[Point], frozenset[int]]:
    """Their centres, and which are upside down. Every cut runs straight across the sheet."""
    inradius = shape.inradius + between / 2
    # With room between them, those that are upside down reach a little higher than the others.
    rise = shape.reach(-90) - shape.reach(90) - inradius
    places = [
        (x, y + max(0, -rise), (row + column) % 2)
        for row, y in enumerate(_steps(room.height - abs(rise), 3 * inradius))
        for column, x in enumerate(_steps(room.width, math.sqrt(3) * inradius))
    ]
    upside_down = frozenset(n for n, (_, _, turned) in enumerate(places) if turned)
    return [(x, y - turned * inradius) for x, y, turned in places], upside_down


def centres_within(room: Size, shape: CardShape, between: float, stagger: bool) -> list[Point]:
    """As many centres as lie within `room`. Nested ones form equilateral triangles."""
    pitch = shape.width + between
    row_pitch = pitch * math.sqrt(3) / 2 if stagger else shape.height + between
    centres = []
    for row, y in enumerate(_steps(room.height, row_pitch)):
        indent = pitch / 2 if stagger and row % 2 else 0
        centres += [(indent + x, y) for x in _steps(room.width - indent, pitch)]
    return centres


def _steps(room: float, pitch: float) -> list[float]:
    return [n * pitch for n in range(math.floor(room / pitch + 1e-9) + 1)]


def _start(length: float, block: float, near_margin: float, far_margin: float) -> float:
    """Where a block begins: centred, unless the caption in the near margin needs it to give way."""
    wanted = near_margin + _ROOM_FOR_MARKS if near_margin > far_margin else near_margin
    return min(max((length - block) / 2, wanted), length - far_margin - block)


def _is_centred(grid: Grid) -> bool:
    return bool(grid.slots) and all(
        math.isclose(min(axis) + max(axis), length)
        for axis, length in zip(zip(*grid.slots, strict=True), grid.page, strict=True)
    )
