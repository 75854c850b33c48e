"""A sheet of symbols with their names."""

from collections.abc import Sequence

from deckmaker.drawing.geometry import at
from deckmaker.drawing.graphics import Page, centred
from deckmaker.handouts.gallery import gallery_pages
from deckmaker.items.symbols import Symbol, credits
from deckmaker.typeset.boxes import QUIET, Box, label, row
from deckmaker.units import Size

_HEIGHT = 20
_LARGEST_WORD_SCALE = 0.09
"""Short words stop growing here, so that a list of them is set in much the same size."""


def legend_pages(
    title: str, items: Sequence[Sequence[Symbol]], paper: Size, numbers: bool = False
) -> list[Page]:
    entries = []
    for point, symbols in enumerate(items):
        equals = label("=", 6, colour=QUIET)
        boxes = [box for symbol in symbols for box in (equals, symbol_box(symbol, _HEIGHT))][1:]
        names = [f"{point}"] if numbers else []
        names += [symbol.caption for symbol in symbols if symbol.caption]
        entries.append((row(*boxes, gap=2), " · ".join(names)))
    return gallery_pages(title, entries, paper, credits(s for symbols in items for s in symbols))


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
