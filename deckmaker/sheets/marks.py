"""The lines that guide scissors and knives."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import Path, Point, at, joined, line, rectangle
from deckmaker.drawing.graphics import BLACK, Group, Page, Shape
from deckmaker.sheets.imposition import CAPTION_REACH, Grid
from deckmaker.sheets.pieces import Sheet

# The lines that guide scissors and knives.

_HAIRLINE = 0.12
_CUT_COLOUR = "#787878"
_TICK_GAP, _TICK_LENGTH = 0.8, 4.0
_CROSS_ARM = 2.5
PUNCH_GUIDE = 1.5
"""How far outside the cut a punch's guide lies: a miss of 1 mm then leaves no ink on the card."""


def cut_marks(
    style: str, shape: CardShape, grid: Grid, *, folded: bool = False
) -> tuple[tuple[Shape, ...], tuple[Shape, ...]]:
    """The lines on the cuts, and the other marks, for a style of marks."""
    if style == "punch":
        return (), (outlines(shape.grown(PUNCH_GUIDE), grid.slots),)
    lines = (outlines(shape, grid.slots),) if style == "outline" else ()
    cropped = style == "crop" or (style == "outline" and shape.is_box)
    return lines, (_crop_marks(shape, grid, folded),) if cropped else ()


def fold_line(path: Path) -> Shape:
    return Shape(path, stroke=BLACK, weight=2 * _HAIRLINE, dash=(2.5, 1.5))


def outlines(shape: CardShape, slots: Sequence[Point]) -> Shape:
    paths = (shape.outline.transformed(at(*slot)) for slot in slots)
    return Shape(joined(paths), stroke=_CUT_COLOUR, weight=_HAIRLINE)


def _crop_marks(shape: CardShape, grid: Grid, folded: bool) -> Shape:
    """Ticks in the margins, and a mark on the cuts at each corner for when the margins are gone."""
    half_width, half_height = shape.width / 2, shape.height / 2
    corners = [
        (x + across * half_width, y + down * half_height, across, down)
        for x, y in grid.slots
        for across in (-1, 1)
        for down in (-1, 1)
    ]
    angles = joined(
        line((x - across * _CROSS_ARM, y), (x, y), (x, y - down * _CROSS_ARM))
        for x, y, across, down in corners
    )
    xs, ys = (sorted({round(corner[axis], 6) for corner in corners}) for axis in (0, 1))
    return Shape(angles + _ticks(xs, ys, grid, folded), stroke=BLACK, weight=_HAIRLINE)


def _ticks(xs: list[float], ys: list[float], grid: Grid, folded: bool) -> Path:
    width, height = grid.page.width / (2 if folded else 1), grid.page.height
    room = {"left": xs[0], "right": width - xs[-1], "top": ys[0], "bottom": height - ys[-1]}
    room[grid.caption] -= CAPTION_REACH
    reach = {side: min(free, _TICK_GAP + _TICK_LENGTH) for side, free in room.items()}
    sides = {
        "left": [((xs[0], y), -1, 0) for y in ys],
        "right": [((xs[-1], y), 1, 0) for y in ys],
        "top": [((x, ys[0]), 0, -1) for x in xs],
        "bottom": [((x, ys[-1]), 0, 1) for x in xs],
    }
    return joined(
        line(*((x + dx * out, y + dy * out) for out in (_TICK_GAP, reach[side])))
        for side, starts in sides.items()
        if reach[side] > _TICK_GAP
        for (x, y), dx, dy in starts
    )


# The three registration marks that a Silhouette reads, and the room that they need.
#
# The figures are those of github.com/Alan-Cha/silhouette-card-maker, whose users cut with them.

INSET = 10.0
"""From the paper's edges to the middle of the marks' lines. Nothing is cut outside that."""
THICKNESS = 1.0
_SQUARE = 5.0
_SHORTEST_ARM, _LONGEST_ARM = 5, 15
_CLEARANCE = 1.5
CORNER = INSET + _SQUARE + THICKNESS / 2 + _CLEARANCE
"""The side of the square at each corner of the paper that stays bare, at the least."""
CAPTION_INSET = INSET + _LONGEST_ARM + 2 * _CLEARANCE


def arm_length(sheets: Sequence[Sheet], bleed: float) -> int:
    """Longer marks are easier to find. One length serves all sheets, so it is typed in once."""
    room = min(gap for sheet in sheets for gap in _from_the_corners(sheet))
    return max(_SHORTEST_ARM, min(math.floor(room - bleed - _CLEARANCE - INSET), _LONGEST_ARM))


def with_marks(sheets: Sequence[Sheet], bleed: float) -> list[Sheet]:
    """Marks on each page that has cuts."""
    arm = arm_length(sheets, bleed)
    return [replace(s, page=_marked(s.page, arm)) if s.cuts else s for s in sheets]


def _from_the_corners(sheet: Sheet) -> Iterator[float]:
    """For each cut, how large a square in a corner of the paper stays clear of it."""
    for left, top, right, bottom in (cut.bounds for cut in sheet.cuts):
        yield max(min(left, sheet.page.width - right), min(top, sheet.page.height - bottom))


def _marked(page: Page, arm: float) -> Page:
    right, bottom = page.width - INSET, page.height - INSET
    top_right = line((right - arm, INSET), (right, INSET), (right, INSET + arm))
    bottom_left = line((INSET, bottom - arm), (INSET, bottom), (INSET + arm, bottom))
    marks = (
        Shape(rectangle(INSET, INSET, _SQUARE, _SQUARE), BLACK, BLACK, THICKNESS),
        Shape(top_right + bottom_left, stroke=BLACK, weight=THICKNESS),
    )
    return replace(page, graphics=(*page.graphics, Group(marks, layer="registration")))
