"""A sheet of symbols with their names."""

from collections.abc import Sequence

from deckmaker.drawing.geometry import at
from deckmaker.drawing.graphics import Page, centred
from deckmaker.handouts.gallery import gallery_pages
from deckmaker.items.symbols import Symbol, credits
from deckmaker.typeset.boxes import QUIET, RULE, Box, label, row
from deckmaker.units import Size

_HEIGHT, _HEIGHT_OF_FORMS = 20, 12
_LARGEST_WORD_SCALE = 0.09
"""Short words stop growing here, so that a list of them is set in much the same size."""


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
