"""The way in: artwork goes in, and a matrix for each piece comes out."""

import math
from collections.abc import Iterator, Mapping, Sequence

from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import Matrix, Point, polar
from deckmaker.drawing.graphics import Art
from deckmaker.packing.batch import Batch
from deckmaker.packing.finish import finish, honeycomb
from deckmaker.packing.room import Room
from deckmaker.packing.search import search
from deckmaker.packing.settings import EFFORTS, Packing
from deckmaker.packing.silhouette import Silhouette, silhouette_of, silhouettes_of
from deckmaker.progress import Progress, unreported

_TASK = "Packing cards"

_SYMBOLS_PER_BATCH = 600
"""Enough to spread the cost of each array call, yet few enough to fit the processor's cache."""

_EVENNESS = (0, 0.3, 0.6, 1)
"""A card whose smallest symbol is too small tries again with sizes that differ this much less.

The steps do not depend on the size that is asked for, so a size that was reached always will be.
"""


def pack(
    cards: Mapping[int, Sequence[Art]],
    shape: CardShape,
    packing: Packing,
    progress: Progress = unreported,
    ems: Mapping[Art, float] | None = None,
) -> dict[int, list[Matrix]]:
    """For each piece of art, the map from its box to millimetres from the centre of its card.

    Cards are keyed by number, and list their pieces from the one to print smallest to the one to
    print largest. A card's layout does not depend on the other cards. Pieces in `ems` are sized by
    their type, which is that many of their units. A card that cannot reach the least size comes
    as near to it as it can.
    """
    if not cards:
        return {}
    room, effort = Room(shape, packing.margin, packing.footer), EFFORTS[packing.effort]
    honeycomb(room, max(map(len, cards.values())), packing.gap)  # Refuses a card too small.
    progress(_TASK, 0)
    silhouettes = silhouettes_of((art for arts in cards.values() for art in arts), effort.pixels)
    type_sizes = {silhouettes[art]: em for art, em in (ems or {}).items()}
    batches = list(_batches(cards))
    packed: dict[int, list[Matrix]] = {}
    for turn, numbers in enumerate(batches):
        reached = dict.fromkeys(numbers, 0.0)
        for evenness in _EVENNESS:

            def report(done: float, turn: int = turn, again: bool = evenness > 0) -> None:
                progress(_TASK, (turn + max(done, again)) / len(batches))

            report(0)
            traced = {n: [silhouettes[art] for art in cards[n]] for n in numbers}
            batch = Batch.of(traced, room, packing, type_sizes, evenness)
            layout = finish(batch, search(batch, effort, report))
            for n, matrices in zip(numbers, batch.matrices(layout), strict=True):
                smallest = min(map(_diameter, traced[n], matrices))
                if smallest > reached[n]:
                    packed[n], reached[n] = matrices, smallest
            if not (numbers := [n for n in numbers if reached[n] < packing.min_size]):
                break
    progress(_TASK, 1)
    return {number: packed[number] for number in cards}


def _batches(cards: Mapping[int, Sequence[Art]]) -> Iterator[list[int]]:
    """The numbers of cards to pack together, which must have equally many symbols."""
    for count in sorted(set(map(len, cards.values()))):
        numbers = [number for number, arts in cards.items() if len(arts) == count]
        batches = math.ceil(len(numbers) * count / _SYMBOLS_PER_BATCH)
        yield from (numbers[turn::batches] for turn in range(batches))


def printed_hull(art: Art, matrix: Matrix, corners: int = 24) -> list[Point]:
    """A convex polygon on the card that hugs the ink."""
    silhouette = silhouette_of(art, EFFORTS[Packing.effort].pixels)
    scale, _, _, _, shift_x, shift_y = silhouette.from_art
    xs, ys = silhouette.outline
    directions = (polar(1, 360 * n / corners) for n in range(corners))
    farthest = dict.fromkeys((xs * dx + ys * dy).argmax() for dx, dy in directions)
    in_art = ((float(xs[n] - shift_x) / scale, float(ys[n] - shift_y) / scale) for n in farthest)
    return list(map(matrix.apply, in_art))


def printed_size(art: Art, matrix: Matrix, effort: str = Packing.effort) -> float:
    """The diameter on paper of the circle that encloses the ink, as that effort traces it."""
    return _diameter(silhouette_of(art, EFFORTS[effort].pixels), matrix)


def _diameter(silhouette: Silhouette, matrix: Matrix) -> float:
    return 2 * matrix.scale / silhouette.from_art.scale
