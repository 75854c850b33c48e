"""The way in: artwork goes in, and a matrix for each piece comes out."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from deckmaker.drawing.geometry import Matrix, at
from deckmaker.drawing.items import Art
from deckmaker.layout.packing.batch import Batch, Layout
from deckmaker.layout.packing.finish import finish, honeycomb
from deckmaker.layout.packing.room import Room
from deckmaker.layout.packing.search import search
from deckmaker.layout.packing.settings import EFFORTS, Packing
from deckmaker.layout.packing.silhouette import silhouette_of
from deckmaker.layout.shapes import CardShape
from deckmaker.progress import Progress, unreported

_TASK = "Packing cards"

_SYMBOLS_PER_BATCH = 600
"""Enough to spread the cost of each array call, while the arrays still fit the processor's cache."""


def pack(
    cards: Mapping[int, Sequence[Art]],
    shape: CardShape,
    packing: Packing,
    progress: Progress = unreported,
) -> dict[int, list[Matrix]]:
    """For each piece of art, the map from its box to millimetres from the centre of its card.

    Cards are keyed by number, and list equally many pieces, from the one to print smallest to the
    one to print largest. A card's layout does not depend on the other cards.
    """
    if not cards:
        return {}
    room = Room(shape, packing.margin, packing.footer)
    count = len(next(iter(cards.values())))
    honeycomb(room, count, packing.gap)  # Refuses a card that is too small.
    batches = math.ceil(len(cards) * count / _SYMBOLS_PER_BATCH)
    packed: dict[int, list[Matrix]] = {}
    for turn in range(batches):

        def report(done: float, turn: int = turn) -> None:
            progress(_TASK, (turn + done) / batches)

        report(0)
        numbers = list(cards)[turn::batches]
        batch = Batch.of({n: [*map(silhouette_of, cards[n])] for n in numbers}, room, packing)
        layout = finish(batch, search(batch, EFFORTS[packing.effort], report))
        packed.update(zip(numbers, _matrices(batch, layout), strict=True))
    progress(_TASK, 1)
    return {number: packed[number] for number in cards}


def printed_size(art: Art, matrix: Matrix) -> float:
    """The diameter on paper of the circle that encloses the ink."""
    return 2 * matrix.scale / silhouette_of(art).from_art.scale


def _matrices(batch: Batch, layout: Layout) -> list[list[Matrix]]:
    poses = np.transpose(batch.poses(layout))[:-1].reshape(*batch.symbols.shape, -1)
    return [
        [
            at(x, y, scale=radius)
            @ Matrix(cos, sin, -sin, cos)
            @ batch.silhouettes[symbol].from_art
            for symbol, (x, y, cos, sin, radius) in zip(symbols, card, strict=True)
        ]
        for symbols, card in zip(batch.symbols, poses.tolist(), strict=True)
    ]
