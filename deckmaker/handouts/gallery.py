"""Pages of labelled pictures in a grid."""

import math
from collections.abc import Sequence
from dataclasses import replace

from deckmaker.drawing.graphics import Graphic, Page
from deckmaker.typeset.boxes import QUIET, Box, label
from deckmaker.typeset.fitting import fit_text
from deckmaker.typeset.prose import SMALL
from deckmaker.typeset.twemoji import letters
from deckmaker.units import POINT, Size

_MARGIN, _HEAD, _FOOT = 12.0, 12.0, 6.0
_GUTTER, _NAME_HEIGHT = 3.0, 7.0
_NAME = replace(SMALL, align=0.5, leading=1.1)
_SMALLEST_NAME = 4 * POINT
_SCALES = [2 * 0.97**n for n in range(38)]
"""From twice the size down to 0.65; a gallery that needs less runs on to more pages."""


def gallery_pages(
    title: str, entries: Sequence[tuple[Box, str]], paper: Size, credit: str = ""
) -> list[Page]:
    """The pictures as large as the fewest pages allow, each with its name under it."""
    room = Size(paper.width - 2 * _MARGIN, paper.height - 2 * _MARGIN - _HEAD - _FOOT)
    widest, tallest = max(b.width for b, _ in entries), max(b.height for b, _ in entries)
    under = _NAME_HEIGHT if any(name for _, name in entries) else 0

    def grid(scale: float) -> tuple[int, int]:
        across = room.width // (widest * scale + _GUTTER)
        return max(1, int(across)), max(1, int(room.height // (tallest * scale + under + _GUTTER)))

    def page_count(scale: float) -> int:
        return math.ceil(len(entries) / math.prod(grid(scale)))

    scale = min(_SCALES, key=page_count)
    across, down = grid(scale)
    cell = Size(room.width / across, room.height / down)
    pages = []
    for start in range(0, len(entries), across * down):
        graphics: list[Graphic] = [
            label(title, 16 * POINT, "bold").within(room.width).at(_MARGIN, _MARGIN)
        ]
        for n, (box, name) in enumerate(entries[start : start + across * down]):
            x = _MARGIN + (n % across + 0.5) * cell.width
            top = _MARGIN + _HEAD + n // across * cell.height
            fitted = box.scaled(scale).within(cell.width, cell.height - under)
            graphics.append(fitted.centred_at(x, top + fitted.height / 2))
            words = _name(name, Size(cell.width - 1, _NAME_HEIGHT))
            graphics.append(words.centred_at(x, top + fitted.height + 0.5 + words.height / 2))
        small_print = label(credit, 7 * POINT, colour=QUIET).within(room.width)
        graphics.append(small_print.at(_MARGIN, paper.height - _MARGIN - small_print.height))
        pages.append(Page(*paper, tuple(graphics)))
    return pages


def _name(name: str, room: Size) -> Box:
    """A name that is too long even for the smallest type loses its end."""
    box, fits = fit_text(name, room, _NAME, _SMALLEST_NAME)
    kept = letters(name)
    while not fits:
        kept = kept[: len(kept) * 4 // 5]
        box, fits = fit_text("".join(kept).rstrip() + "…", room, _NAME, _SMALLEST_NAME)
    return box
