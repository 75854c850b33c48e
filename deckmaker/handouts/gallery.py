"""Pages of labelled pictures in a grid, such as a deck's legend."""

import math
from collections.abc import Sequence
from dataclasses import replace

from deckmaker.drawing.geometry import at
from deckmaker.drawing.graphics import Graphic, Page, centred
from deckmaker.grouping import in_batches
from deckmaker.items.symbols import Symbol, credits
from deckmaker.typeset.boxes import QUIET, RULE, Box, label, row
from deckmaker.typeset.prose import SMALL, fit_text
from deckmaker.typeset.twemoji import letters
from deckmaker.units import POINT, Size

_MARGIN, _HEAD, _FOOT = 12.0, 12.0, 6.0
_GUTTER, _NAME_HEIGHT = 3.0, 7.0
_NAME = replace(SMALL, align=0.5, leading=1.1)
_SMALLEST_NAME = 4 * POINT
_SCALES = [2 * 0.97**n for n in range(38)]
"""From twice the size down to 0.65; a gallery that needs less runs on to more pages."""

_HEIGHT, _HEIGHT_OF_FORMS = 20, 12
_LARGEST_WORD_SCALE = 0.09
"""Short words stop growing here, so that a list of them is set in much the same size."""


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
    for batch in in_batches(entries, across * down):
        graphics: list[Graphic] = [
            label(title, 16 * POINT, "bold").within(room.width).at(_MARGIN, _MARGIN)
        ]
        for n, (box, name) in enumerate(batch):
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


def legend_pages(
    title: str, items: Sequence[Sequence[Symbol]], paper: Size, numbers: bool = False
) -> list[Page]:
    has_forms = any(len({s.form.side for s in symbols}) < len(symbols) for symbols in items)
    height = _HEIGHT_OF_FORMS if has_forms else _HEIGHT
    entries = []
    for point, symbols in enumerate(items):
        boxes = [symbol_box(symbol, height) for symbol in symbols]
        entry = row(*equated(boxes, 0.3 * height), gap=2)
        if has_forms:  # Rows of any length would run into their neighbours.
            entry = entry.framed(1.5, None, RULE)
        names = [f"{point}"] if numbers else []
        shown = {symbol.form.label for symbol in symbols if symbol.is_word}
        names += [s.caption for s in symbols if s.caption and s.caption not in shown]
        entries.append((entry, " · ".join(names)))
    return gallery_pages(title, entries, paper, credits(s for symbols in items for s in symbols))


def equated(boxes: Sequence[Box], size: float) -> list[Box]:
    """The boxes, with an equals sign of that size between each two."""
    return [part for box in boxes for part in (label("=", size, colour=QUIET), box)][1:]


def symbol_box(symbol: Symbol, height: float, widest: float | None = None) -> Box:
    """A symbol no higher than `height`. Unless told otherwise, a word may be twice as wide."""
    art = symbol.art
    widest = widest or (2 if symbol.is_word else 1.2) * height
    scale = min(height / art.height, widest / art.width)
    if symbol.is_word:
        scale = min(scale, max(_LARGEST_WORD_SCALE * height / _HEIGHT, 0.036))
    width = scale * art.width
    placed = centred(
        art, at(width / 2, height / 2), scale * max(art.width, art.height), symbol.name
    )
    return Box(width, height, (placed,))


def _name(name: str, room: Size) -> Box:
    """Sets a name in the room, cutting it short if even the smallest type is too large."""
    box, fits = fit_text(name, room, _NAME, _SMALLEST_NAME)
    kept = letters(name)
    while not fits:
        kept = kept[: len(kept) * 4 // 5]
        box, fits = fit_text("".join(kept).rstrip() + "…", room, _NAME, _SMALLEST_NAME)
    return box
