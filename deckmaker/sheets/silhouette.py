"""The three registration marks that a Silhouette reads, and the room that they need.

The figures are those of github.com/Alan-Cha/silhouette-card-maker, whose users cut with them.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from deckmaker.drawing.geometry import line, rectangle
from deckmaker.drawing.graphics import BLACK, Group, Page, Shape
from deckmaker.sheets.pieces import Sheet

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
