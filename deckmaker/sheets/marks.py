"""Draws all on a sheet but the cards: cut lines, registration marks, and the caption."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import Matrix, Path, at, joined, line, rectangle
from deckmaker.drawing.graphics import BLACK, Graphic, Group, Page, Shape, Style, Text
from deckmaker.sheets.imposition import CAPTION_HEIGHT, CAPTION_REACH, UNPRINTABLE, Grid, Side
from deckmaker.sheets.pages import Sheet
from deckmaker.typeset.lettering import lettered, lettered_width
from deckmaker.units import POINT, Size
from deckmaker.wording import phrase

_HAIRLINE = 0.12
_CUT_COLOUR = "#787878"
_TICK_GAP, _TICK_LENGTH = 0.8, 4.0
_CROSS_ARM = 2.5
PUNCH_GUIDE = 1.5
"""How far outside the cut a punch's guide lies: a miss of 1 mm then leaves no ink on the card."""

# A Silhouette's three registration marks. The figures are those of
# github.com/Alan-Cha/silhouette-card-maker, whose users cut with them.
INSET = 10.0
"""From the paper's edges to the middle of the marks' lines. Nothing is cut outside that."""
THICKNESS = 1.0
_SQUARE = 5.0
_SHORTEST_ARM, _LONGEST_ARM = 5, 15
_CLEARANCE = 1.5
CORNER = INSET + _SQUARE + THICKNESS / 2 + _CLEARANCE
"""The side of the square at each corner of the paper that stays bare, at the least."""
CAPTION_INSET = INSET + _LONGEST_ARM + 2 * _CLEARANCE
MAT = Size(304.8, 609.6)
"""The largest mat, 12 x 24 in. The usual one is as wide, and square."""

_CAPTION_COLOUR = "#3c3c3c"
_TYPE_SIZE = 6 * POINT
_BASELINES = (1.7, 4.05)
USUAL_INSET = UNPRINTABLE + 1


def cut_marks(
    style: str, shape: CardShape, grid: Grid, *, folded: bool
) -> tuple[tuple[Shape, ...], tuple[Shape, ...]]:
    """The lines on the cuts, and the other marks, for a style of marks."""
    if style == "punch":
        return (), (outlines(shape.grown(PUNCH_GUIDE), grid.frames),)
    # A triangle's cuts slant, so crop marks could not show them.
    if shape.is_triangle and style != "none":
        return (outlines(shape, grid.frames),), ()
    lines = (outlines(shape, grid.frames),) if style == "outline" else ()
    cropped = style == "crop" or (style == "outline" and shape.is_box)
    return lines, (_crop_marks(shape, grid, folded),) if cropped else ()


def fold_line(path: Path) -> Shape:
    return Shape(path, stroke=BLACK, weight=2 * _HAIRLINE, dash=(2.5, 1.5))


def outlines(shape: CardShape, frames: Sequence[Matrix]) -> Shape:
    return Shape(joined(card_edges(shape, frames)), stroke=_CUT_COLOUR, weight=_HAIRLINE)


def card_edges(shape: CardShape, frames: Sequence[Matrix]) -> tuple[Path, ...]:
    return tuple(map(shape.outline.transformed, frames))


def arm_length(sheets: Sequence[Sheet], bleed: float) -> int:
    """The longest registration marks that fit every sheet, so that one length is typed in."""
    room = min(gap for sheet in sheets for gap in _from_the_corners(sheet))
    return max(_SHORTEST_ARM, min(math.floor(room - bleed - _CLEARANCE - INSET), _LONGEST_ARM))


def with_registration_marks(sheets: Sequence[Sheet], bleed: float) -> list[Sheet]:
    """Adds a Silhouette's registration marks to each page that has cuts."""
    arm = arm_length(sheets, bleed)
    return [replace(s, page=_with_registration(s.page, arm)) if s.cuts else s for s in sheets]


def caption(
    page: Size, side: Side, title: str, facts: str, credit: str, inset: float = USUAL_INSET
) -> Group:
    """Two lines of small print and a scale bar, `inset` from the paper's corners."""
    matrix, length = _caption_strip(page, side, inset)
    bar = 50 if length > 150 else 20
    words = phrase("sheets", "scale_bar", length=bar)
    advice = Text(words, length, _BASELINES[0], _TYPE_SIZE, "bold", _CAPTION_COLOUR, "end")
    room = length - max(bar, lettered_width(advice.text, advice.size, advice.style)) - 3
    left, foot = length - bar - 0.1, _BASELINES[1] + 0.3
    ticks = (line((left + x, foot), (left + x, foot - 1.4)) for x in range(0, bar + 1, 10))
    graphics = (
        _caption_line(f"{title} · {facts}", _BASELINES[0], room, "bold"),
        _caption_line(credit or phrase("sheets", "made_with"), _BASELINES[1], room, "regular"),
        lettered(advice),
        Shape(line((left, foot), (left + bar, foot)) + joined(ticks), None, _CAPTION_COLOUR, 0.2),
    )
    return Group(graphics, matrix)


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


def _from_the_corners(sheet: Sheet) -> Iterator[float]:
    """For each cut, how large a square in a corner of the paper stays clear of it."""
    for left, top, right, bottom in (cut.bounds for cut in sheet.cuts):
        yield max(min(left, sheet.page.width - right), min(top, sheet.page.height - bottom))


def _with_registration(page: Page, arm: float) -> Page:
    right, bottom = page.width - INSET, page.height - INSET
    top_right = line((right - arm, INSET), (right, INSET), (right, INSET + arm))
    bottom_left = line((INSET, bottom - arm), (INSET, bottom), (INSET + arm, bottom))
    marks = (
        Shape(rectangle(INSET, INSET, _SQUARE, _SQUARE), BLACK, BLACK, THICKNESS),
        Shape(top_right + bottom_left, stroke=BLACK, weight=THICKNESS),
    )
    return replace(page, graphics=(*page.graphics, Group(marks, layer="registration")))


def _caption_strip(page: Size, side: Side, inset: float) -> tuple[Matrix, float]:
    """The strip's own frame, with its origin at the top left of the text, and its length."""
    width, height = page
    inner = UNPRINTABLE + CAPTION_HEIGHT
    return {
        "bottom": (at(inset, height - inner), width - 2 * inset),
        "left": (at(inner, inset, turn=90), height - 2 * inset),
        "right": (at(width - inner, height - inset, turn=-90), height - 2 * inset),
    }[side]


def _caption_line(text: str, baseline: float, room: float, style: Style) -> Graphic:
    size = min(_TYPE_SIZE, room / max(lettered_width(text, 1, style), 1))
    return lettered(Text(text, 0, baseline, size, style, _CAPTION_COLOUR))
