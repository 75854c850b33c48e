"""Pages are built from boxes: things of known size that line up in rows, columns and tables."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from deckmaker.drawing.geometry import at, joined, line, rectangle
from deckmaker.drawing.glyphs import CAP_HEIGHT, Font
from deckmaker.drawing.graphics import Art, Graphic, Group, Placed, Shape, Style, Text, centred
from deckmaker.grouping import in_batches
from deckmaker.typeset.lettering import lettered, lettered_width

INK = "#1d1d24"
QUIET = "#5c5c66"
RULE = "#9a9aa4"
TINT = "#eeeef2"
LINE_HEIGHT = 1.2
"""The height of a label, in ems."""


@dataclass(frozen=True)
class Box:
    """Graphics in millimetres from the box's top left corner."""

    width: float
    height: float
    graphics: tuple[Graphic, ...] = ()

    def at(self, x: float, y: float) -> Group:
        return Group(self.graphics, at(x, y))

    def centred_at(self, x: float, y: float) -> Group:
        return self.at(x - self.width / 2, y - self.height / 2)

    def scaled(self, factor: float) -> Box:
        scaled = Group(self.graphics, at(0, 0, scale=factor))
        return Box(self.width * factor, self.height * factor, (scaled,))

    def within(self, width: float, height: float = float("inf")) -> Box:
        """The box, made smaller if it must be."""
        if self.width <= width and self.height <= height:
            return self
        return self.scaled(min(width / self.width, height / self.height))

    def sized(self, width: float | None = None, height: float | None = None) -> Box:
        """The box in the middle of a larger one."""
        width, height = width or self.width, height or self.height
        return Box(width, height, (self.centred_at(width / 2, height / 2),))

    def flush_left(self, width: float) -> Box:
        """The box at the left of a wider one."""
        return Box(width, self.height, self.graphics)

    def framed(self, padding: float, fill: str | None = None, stroke: str | None = RULE) -> Box:
        width, height = self.width + 2 * padding, self.height + 2 * padding
        frame = Shape(rectangle(0, 0, width, height, min(1.5, height / 4)), fill, stroke, 0.25)
        return Box(width, height, (frame, self.at(padding, padding)))


def label(
    text: str,
    size: float,
    style: Style = "regular",
    colour: str = INK,
    level: int | None = None,
    font: Font | None = None,
) -> Box:
    """One line of text, with its capitals in the middle of the box."""
    height = LINE_HEIGHT * size
    baseline = (height + CAP_HEIGHT * size) / 2
    graphic = lettered(Text(text, 0, baseline, size, style, colour), level, font)
    return Box(lettered_width(text, size, style, level, font), height, (graphic,))


def rule(width: float, colour: str = RULE, weight: float = 0.25) -> Box:
    return Box(width, 0, (Shape(line((0, 0), (width, 0)), None, colour, weight),))


def picture(art: Art, side: float) -> Box:
    return Box(side, side, (centred(art, at(side / 2, side / 2), side),))


def art_box(art: Art, scale: float, name: str = "") -> Box:
    return Box(scale * art.width, scale * art.height, (Placed(art, at(0, 0, scale=scale), name),))


def row(*boxes: Box, gap: float = 0, align: float = 0.5) -> Box:
    """Boxes side by side. `align` is 0 to line up their tops, and 1 their bottoms."""
    height, x, graphics = max((box.height for box in boxes), default=0), 0.0, []
    for box in boxes:
        if box.graphics:
            graphics.append(box.at(x, align * (height - box.height)))
        x += box.width + gap
    return Box(max(0, x - gap), height, tuple(graphics))


def column(*boxes: Box, gap: float = 0, align: float = 0) -> Box:
    """Boxes one under another. `align` is 0 to line up their left sides, and 1 their right."""
    width, y, graphics = max((box.width for box in boxes), default=0), 0.0, []
    for box in boxes:
        if box.graphics:
            graphics.append(box.at(align * (width - box.width), y))
        y += box.height + gap
    return Box(width, max(0, y - gap), tuple(graphics))


def spread(*boxes: Box, width: float, align: float = 0.5) -> Box:
    """A row that fills the width."""
    gap = (width - sum(box.width for box in boxes)) / max(1, len(boxes) - 1)
    return row(*boxes, gap=gap, align=align)


def grid(boxes: Sequence[Box], across: int, width: float, gap: float = 4) -> Box:
    """Boxes in rows of equal cells. A short last row is centred."""
    cell = width / across
    cells = [box.within(cell - 1).sized(cell) for box in boxes]
    rows = (row(*batch) for batch in in_batches(cells, across))
    return column(*rows, gap=gap, align=0.5).sized(width)


def table(
    cells: Sequence[Sequence[Box]],
    width: float | Sequence[float],
    height: float,
    tint: Callable[[int, int], str | None] = lambda row, column: (
        TINT if row * column == 0 else None
    ),
) -> Box:
    """A ruled table with a box in the middle of each cell. `width` is each column's, or all's."""
    widths = [width] * len(cells[0]) if isinstance(width, int | float) else list(width)
    xs = [sum(widths[:n]) for n in range(len(widths) + 1)]
    ys = [n * height for n in range(len(cells) + 1)]
    places = [(r, c) for r, cells_in_row in enumerate(cells) for c in range(len(cells_in_row))]
    tints = [
        Shape(rectangle(xs[c], ys[r], widths[c], height), colour)
        for r, c in places
        if (colour := tint(r, c))
    ]
    rules = [line((x, 0), (x, ys[-1])) for x in xs] + [line((0, y), (xs[-1], y)) for y in ys]
    contents = [
        cells[r][c].within(widths[c]).centred_at(xs[c] + widths[c] / 2, ys[r] + height / 2)
        for r, c in places
    ]
    return Box(xs[-1], ys[-1], (*tints, Shape(joined(rules), None, RULE, 0.15), *contents))
