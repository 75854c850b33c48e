"""Where cards go on a sheet. Cards stay upright and true to size; it is the paper that turns."""

import math
from dataclasses import dataclass
from typing import Literal

from deckmaker.drawing.geometry import Point
from deckmaker.errors import DeckmakerError
from deckmaker.layout.shapes import CardShape
from deckmaker.units import Size

UNPRINTABLE = 5.0
"""The border that an ordinary printer cannot reach."""
CAPTION_HEIGHT = 4.6
CAPTION_REACH = UNPRINTABLE + CAPTION_HEIGHT + 0.6
"""How far from the paper's edge the cards begin, at the least, on the caption's side."""
_ROOM_FOR_MARKS = 3.0

Side = Literal["bottom", "left", "right"]


@dataclass(frozen=True)
class Grid:
    """The slots of a sheet, in reading order, and the side that is left to its caption."""

    page: Size
    slots: tuple[Point, ...]
    caption: Side


def impose(shape: CardShape, paper: Size, spacing: float, margin: float = UNPRINTABLE) -> Grid:
    """The most cards that the paper holds, either way round, with a strip left for the caption."""
    sides: tuple[Side, ...] = ("bottom", "left")
    grids = [
        _grid(shape, page, spacing, margin, side)
        for page in (paper, Size(paper.height, paper.width))
        for side in sides
    ]
    best = max(grids, key=lambda grid: (len(grid.slots), _is_centred(grid)))
    if not best.slots:
        room = Size(paper.width - 2 * margin, paper.height - margin - max(margin, CAPTION_REACH))
        raise DeckmakerError(
            f"A {shape} does not fit on {paper} paper, which has room for {room} inside its "
            "margins. Choose a smaller --size or a larger --paper.",
            option="size",
        )
    return best


def _grid(shape: CardShape, page: Size, spacing: float, margin: float, caption: Side) -> Grid:
    reserved = max(margin, CAPTION_REACH)
    left = reserved if caption == "left" else margin
    bottom = reserved if caption == "bottom" else margin
    # The room in which the cards' centres may lie.
    across = page.width - left - margin - shape.width
    down = page.height - margin - bottom - shape.height
    centres = [
        (x, y)
        for y in _steps(down, shape.height + spacing)
        for x in _steps(across, shape.width + spacing)
    ]
    if not centres:
        return Grid(page, (), caption)
    span_x, span_y = (max(axis) for axis in zip(*centres, strict=True))
    x0 = _start(page.width, span_x + shape.width, left, margin) + shape.width / 2
    y0 = page.height - _start(page.height, span_y + shape.height, bottom, margin)
    y0 -= span_y + shape.height / 2
    return Grid(page, tuple((x0 + x, y0 + y) for x, y in centres), caption)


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
