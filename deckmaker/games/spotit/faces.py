"""Spot It faces: packed symbols, with their numbers when the deck is for teaching."""

from collections.abc import Sequence
from dataclasses import replace

from deckmaker.deck import Card
from deckmaker.drawing.items import Placed
from deckmaker.games.spotit.numbers import footer_height, numbered
from deckmaker.games.spotit.selection import Selection
from deckmaker.layout.faces import Artwork, Face
from deckmaker.layout.packing.pack import pack, printed_size
from deckmaker.layout.packing.settings import Packing
from deckmaker.layout.shapes import CardShape
from deckmaker.progress import Progress

_SMALLEST_CLEAR_SYMBOL = 8


def draw(
    cards: Sequence[Card],
    selection: Selection,
    shape: CardShape,
    packing: Packing,
    progress: Progress,
    *,
    numbers: bool,
) -> Artwork:
    art_of = {symbol.name: symbol.art for symbol in selection.symbols}
    if numbers:
        packing = replace(packing, footer=footer_height(shape, packing.margin))
    to_pack = {card.number: [art_of[name] for name in card.symbols] for card in cards}
    matrices = pack(to_pack, shape, packing, progress)
    placed = {
        card.number: tuple(map(Placed, to_pack[card.number], matrices[card.number], card.symbols))
        for card in cards
    }
    faces: dict[int, Face] = {
        number: numbered(symbols, number - 1, selection.plan, shape, packing.margin)
        if numbers
        else symbols
        for number, symbols in placed.items()
    }
    smallest = min(printed_size(s.art, s.matrix) for symbols in placed.values() for s in symbols)
    too_small = (
        f"Symbols under {_SMALLEST_CLEAR_SYMBOL} mm are hard to make out. "
        "Try a larger --size, fewer --symbols or a lower --size-ratio."
    )
    return Artwork(
        shape,
        faces,
        credit="; ".join(sorted({s.credit for s in selection.symbols if s.credit})),
        facts=(f"The smallest symbol prints {smallest:.1f} mm across.",),
        warnings=(too_small,) if smallest < _SMALLEST_CLEAR_SYMBOL else (),
    )
