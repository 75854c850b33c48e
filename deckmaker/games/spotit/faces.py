"""Spot It faces: packed symbols, and the labels that some decks have."""

from collections.abc import Iterator, Sequence

from deckmaker.cards.faces import Artwork, Face
from deckmaker.cards.shapes import CardShape
from deckmaker.deck import Card
from deckmaker.drawing.geometry import polygon
from deckmaker.drawing.graphics import Placed, Raster, Shape, placements
from deckmaker.errors import listed, mention
from deckmaker.games.spotit.labels import footer, footer_height, point_numbers
from deckmaker.games.spotit.options import SpotItOptions
from deckmaker.games.spotit.selection import Selection
from deckmaker.handouts.rule_text import HIGHLIGHT
from deckmaker.items.symbols import credits
from deckmaker.packing.pack import pack, printed_hull, printed_size
from deckmaker.packing.settings import Packing
from deckmaker.progress import Progress
from deckmaker.typeset.boxes import INK
from deckmaker.units import MM_PER_INCH

_GAP_BETWEEN_WORDS = 3
_SMALLEST_CLEAR_SYMBOL = 8
_LOWEST_CLEAR_DPI = 150


def draw(
    options: SpotItOptions,
    selection: Selection,
    cards: Sequence[Card],
    shape: CardShape,
    progress: Progress,
) -> Artwork:
    arts = {card.number: [symbol.art for symbol in selection.shown(card)] for card in cards}
    matrices = pack(arts, shape, _packing(options, selection, shape), progress)
    faces: dict[int, Face] = {}
    everything: list[Placed] = []
    for card in cards:
        symbols = tuple(map(Placed, arts[card.number], matrices[card.number], card.symbols))
        shift = card.number - 1 if options.numbers and selection.plane else None
        faces[card.number] = (*symbols, *footer(card.pile, shift, shape, options.margin))
        if options.numbers:
            numbers = map(selection.point_number, selection.points(card))
            faces[card.number] += point_numbers(symbols, numbers, shape, options.margin)
        everything += symbols
    smallest = min(printed_size(symbol.art, symbol.matrix, options.effort) for symbol in everything)
    return Artwork(
        shape,
        faces,
        credit=credits(selection.all_symbols),
        facts=(f"The smallest symbol prints {smallest:.1f} mm across.",),
        warnings=tuple(_warnings(everything, smallest)),
    )


def highlighted(face: Face, name: str) -> Face:
    """The face with a ring behind one symbol, close enough to clear its neighbours."""
    placed = next(
        graphic for graphic in face if isinstance(graphic, Placed) and graphic.name == name
    )
    hull = polygon(*printed_hull(placed.art, placed.matrix))
    ring = Shape(hull, None, INK, 3.6, rounded=True)
    return (ring, Shape(hull, HIGHLIGHT, HIGHLIGHT, 2.2, rounded=True), *face)


def _packing(options: SpotItOptions, selection: Selection, shape: CardShape) -> Packing:
    has_words = any(symbol.is_word for symbol in selection.all_symbols)
    usual_gap = _GAP_BETWEEN_WORDS if has_words else Packing.gap
    has_footer = options.numbers or selection.has_piles
    return Packing(
        gap=usual_gap if options.gap is None else options.gap,
        margin=options.margin,
        size_ratio=options.size_ratio,
        rotation=options.rotation,
        effort=options.effort,
        seed=options.seed,
        footer=footer_height(shape, options.margin) if has_footer else 0,
    )


def _warnings(symbols: Sequence[Placed], smallest: float) -> Iterator[str]:
    if smallest < _SMALLEST_CLEAR_SYMBOL:
        yield (
            f"Symbols under {_SMALLEST_CLEAR_SYMBOL} mm are hard to make out. "
            f"Try a larger {mention('size')}, fewer {mention('symbols')} or a lower "
            f"{mention('size_ratio')}."
        )
    resolutions = [
        (MM_PER_INCH / piece.matrix.scale, symbol.name)
        for symbol in symbols
        for piece in placements([symbol])
        if isinstance(piece.art, Raster)
    ]
    lowest = {name: dpi for dpi, name in sorted(resolutions, reverse=True)}
    worst_first = sorted(lowest.items(), key=lambda entry: entry[1])
    if coarse := [f"{name} ({int(dpi)})" for name, dpi in worst_first if dpi < _LOWEST_CLEAR_DPI]:
        yield (
            f"These print at under {_LOWEST_CLEAR_DPI} dpi and may look blurred: "
            f"{listed(coarse)}. Use larger pictures if you have them."
        )
