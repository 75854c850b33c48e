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
from deckmaker.packing.silhouette import silhouette_of, silhouettes_of
from deckmaker.progress import Progress, unreported

_TASK = "Packing cards"

_SYMBOLS_PER_BATCH = 600
"""Enough to spread the cost of each array call, yet few enough to fit the processor's cache."""


def pack(
    cards: Mapping[int, Sequence[Art]],
    shape: CardShape,
    packing: Packing,
    progress: Progress = unreported,
) -> dict[int, list[Matrix]]:
    """For each piece of art, the map from its box to millimetres from the centre of its card.

    Cards are keyed by number, and list their pieces from the one to print smallest to the one to
    print largest. A card's layout does not depend on the other cards.
    """
    if not cards:
        return {}
    room, effort = Room(shape, packing.margin, packing.footer), EFFORTS[packing.effort]
    honeycomb(room, max(map(len, cards.values())), packing.gap)  # Refuses a card too small.
    progress(_TASK, 0)
    silhouettes = silhouettes_of((art for arts in cards.values() for art in arts), effort.pixels)
    batches = list(_batches(cards))
    packed: dict[int, list[Matrix]] = {}
    for turn, numbers in enumerate(batches):

        def report(done: float, turn: int = turn) -> None:
            progress(_TASK, (turn + done) / len(batches))

        report(0)
        traced = {n: [silhouettes[art] for art in cards[n]] for n in numbers}
        batch = Batch.of(traced, room, packing)
        layout = finish(batch, search(batch, effort, report))
        packed.update(zip(numbers, batch.matrices(layout), strict=True))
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
    return 2 * matrix.scale / silhouette_of(art, EFFORTS[effort].pixels).from_art.scale
