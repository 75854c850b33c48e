"""Spot It faces: packed symbols, and the labels that some decks have."""

from collections.abc import Iterator, Sequence

from deckmaker.cards.shapes import Artwork, CardShape, Face
from deckmaker.deck import Card
from deckmaker.drawing.geometry import Matrix, polygon
from deckmaker.drawing.graphics import Placed, Raster, Shape, placements
from deckmaker.games.spotit.labels import footer, point_numbers
from deckmaker.games.spotit.options import SpotItOptions
from deckmaker.games.spotit.placing import Placer, body, rounded_down
from deckmaker.games.spotit.selection import Selection
from deckmaker.handouts.rule_sheet import HIGHLIGHT
from deckmaker.items.symbols import Symbol, credits, showpieces
from deckmaker.messages import Message, advice, listed, routine
from deckmaker.packing.pack import printed_extent, printed_hull, printed_size
from deckmaker.progress import Progress
from deckmaker.typeset.boxes import INK
from deckmaker.units import MM_PER_INCH, POINT

_SMALLEST_CLEAR_SYMBOL = 8
_SMALLEST_CLEAR_TYPE = 8
"""In points."""
_THINNEST_CLEAR_PICTURE = 3
_LOWEST_CLEAR_DPI = 150


def draw(
    options: SpotItOptions,
    selection: Selection,
    cards: Sequence[Card],
    shape: CardShape,
    progress: Progress,
) -> Artwork:
    shown = {card.number: selection.shown(card) for card in cards}
    arts = {number: [symbol.art for symbol in symbols] for number, symbols in shown.items()}
    placer = Placer(options, selection, shape)
    matrices = placer.matrices(cards, progress)
    printed = [(n, *pair) for n in shown for pair in zip(shown[n], matrices[n], strict=True)]
    smallest = min(printed_size(body(s.art), matrix, options.effort) for _, s, matrix in printed)
    faces: dict[int, Face] = {}
    everything: list[Placed] = []
    for card in cards:
        symbols = tuple(map(Placed, arts[card.number], matrices[card.number], card.symbols))
        faces[card.number] = (*symbols, *label(options, selection, card, shape))
        if options.numbers:
            numbers = map(selection.point_number, selection.points(card))
            faces[card.number] += point_numbers(symbols, numbers, shape, options.margin)
        everything += symbols
    facts = [routine(f"The smallest symbol prints {smallest:.1f} mm across.")]
    warnings = list(_warnings(everything, smallest, selection))
    warnings += _thin_pictures([(symbol, matrix) for _, symbol, matrix in printed], options.effort)
    if types := [(s.em * matrix.scale / POINT, n) for n, s, matrix in printed if s.em]:
        points, number = min(types)
        facts.append(routine(f"The smallest type is {rounded_down(points):g} pt."))
        if points < _SMALLEST_CLEAR_TYPE:
            warnings.append(_small_type(shown[number]))
    credit, pictures = credits(selection.all_symbols), showpieces(selection.all_symbols)
    # A symbol that was moved over the cut must not reach the next card on the sheet.
    bleeds = any(placer.flaws(card) for card in cards)
    return Artwork(shape, faces, credit, tuple(facts), tuple(warnings), pictures, bleeds=bleeds)


def label(options: SpotItOptions, selection: Selection, card: Card, shape: CardShape) -> Face:
    shift = card.number - 1 if options.numbers and selection.plane else None
    return footer(card.pile, shift, shape, options.margin)


def highlighted(face: Face, name: str) -> Face:
    """The face with a ring behind one symbol, close enough to clear its neighbours."""
    placed = next(
        graphic for graphic in face if isinstance(graphic, Placed) and graphic.name == name
    )
    hull = polygon(*printed_hull(body(placed.art), placed.matrix))
    ring = Shape(hull, None, INK, 3.6, rounded=True)
    return (ring, Shape(hull, HIGHLIGHT, HIGHLIGHT, 2.2, rounded=True), *face)


def _small_type(card: Sequence[Symbol]) -> str:
    """Names the card's longest text, since that is what crowds the rest."""
    longest = max((symbol.form.label or symbol.name for symbol in card if symbol.em), key=len)
    name = longest if len(longest) <= 30 else f"{longest[:29]}…"
    return (
        f"Type under {_SMALLEST_CLEAR_TYPE} pt is hard to read, as on a card with {name!r}. "
        + advice("Try a larger --size, fewer --symbols or shorter text.")
    )


def _thin_pictures(printed: Sequence[tuple[Symbol, Matrix]], effort: str) -> Iterator[str]:
    """Names the user's pictures that are long enough, but too narrow to make out."""
    largest_first = sorted(printed, key=lambda pair: -pair[1].scale)
    smallest = {s: m for s, m in largest_first if s.form.file}
    thin = {}
    for symbol, matrix in smallest.items():
        length, breadth = printed_extent(symbol.art, matrix, effort)
        if breadth < _THINNEST_CLEAR_PICTURE and length >= _SMALLEST_CLEAR_SYMBOL:
            thin[symbol] = f"{symbol.name} ({length:.0f} × {rounded_down(breadth):g} mm)"
    if thin:
        yield Message(
            f"These print under {_THINNEST_CLEAR_PICTURE} mm across and are hard to spot: "
            f"{listed(thin.values())}. Use broader pictures.",
            rows=(symbol.form.row for symbol in thin),
        )


def _warnings(symbols: Sequence[Placed], smallest: float, selection: Selection) -> Iterator[str]:
    if smallest < _SMALLEST_CLEAR_SYMBOL:
        yield (
            f"Symbols under {_SMALLEST_CLEAR_SYMBOL} mm are hard to make out. "
            + advice("Try a larger --size, fewer --symbols or a lower --size-ratio.")
        )
    resolutions = [
        (MM_PER_INCH / piece.matrix.scale, symbol.name)
        for symbol in symbols
        for piece in placements([symbol])
        if isinstance(piece.art, Raster)
    ]
    lowest = {name: dpi for dpi, name in sorted(resolutions, reverse=True)}
    worst_first = sorted(lowest.items(), key=lambda entry: entry[1])
    if blurred := {name: dpi for name, dpi in worst_first if dpi < _LOWEST_CLEAR_DPI}:
        coarse = (f"{name} ({int(dpi)})" for name, dpi in blurred.items())
        rows = (symbol.form.row for symbol in selection.all_symbols if symbol.name in blurred)
        yield Message(
            f"These print at under {_LOWEST_CLEAR_DPI} dpi and may look blurred: "
            f"{listed(coarse)}. Use larger pictures if you have them.",
            rows=rows,
            mark="blurred",
        )
