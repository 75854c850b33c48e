"""Packs one card again, around pieces that must stay where they are."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import Matrix
from deckmaker.drawing.graphics import Art
from deckmaker.errors import DeckmakerError
from deckmaker.packing.batch import Batch, Pin
from deckmaker.packing.faults import faults
from deckmaker.packing.finish import finish
from deckmaker.packing.room import Room
from deckmaker.packing.search import search
from deckmaker.packing.settings import EFFORTS, Packing
from deckmaker.packing.silhouette import Silhouette, silhouette_of

_ATTEMPTS = 3
"""Side by side, for little more than the time of one. No fallback is sure to clear the pins."""

_LEAST_RADIUS = 1
"""The radius, in millimetres, below which a piece has been squeezed out rather than placed."""


def repack(
    arts: Sequence[Art],
    pinned: Mapping[int, Matrix],
    shape: CardShape,
    packing: Packing,
    ems: Mapping[Art, float],
) -> list[Matrix]:
    """As `pack`, with `pinned` keyed by position. Faults among the pinned are left as they are."""
    silhouettes = [silhouette_of(art, EFFORTS[packing.effort].pixels) for art in arts]
    type_sizes = {s: ems[art] for s, art in zip(silhouettes, arts, strict=True) if art in ems}
    room = Room(shape, packing.margin, packing.footer)
    batch = Batch.of(dict.fromkeys(range(_ATTEMPTS), silhouettes), room, packing, type_sizes)
    batch = replace(batch, pins={n: _pin(silhouettes[n], pinned[n]) for n in pinned})
    for n in pinned:
        batch.clearance[:, n, [*pinned, -1]] = -math.inf
    # Someone is waiting, and a draft's lack of hops would leave pieces trapped behind the pins.
    layout = finish(batch, search(batch, EFFORTS["normal"], lambda done: None))
    attempts = zip(batch.radii(layout).tolist(), batch.matrices(layout), strict=True)
    for radii, found in sorted(attempts, key=lambda attempt: -sum(attempt[0])):
        matrices = [pinned.get(n, matrix) for n, matrix in enumerate(found)]
        is_sound = all(
            set(fault) <= set(pinned) for fault in faults(arts, matrices, shape, packing)
        )
        if is_sound and all(r >= _LEAST_RADIUS for n, r in enumerate(radii) if n not in pinned):
            return matrices
    raise DeckmakerError(
        "The pinned symbols leave no room for the rest. Unpin one, or make it smaller."
    )


def _pin(silhouette: Silhouette, matrix: Matrix) -> Pin:
    a, b, c, d, x, y = matrix @ silhouette.from_art.inverse
    return Pin(x, y, math.atan2(b, a), max(math.hypot(a, b), math.hypot(c, d)))
