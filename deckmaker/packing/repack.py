"""Packs one card again, around pieces that must stay where they are."""

from collections.abc import Mapping, Sequence

from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import Matrix
from deckmaker.drawing.graphics import Art
from deckmaker.messages import DeckmakerError
from deckmaker.packing.arrangement import Arrangement
from deckmaker.packing.faults import faults
from deckmaker.packing.finish import finish, honeycomb
from deckmaker.packing.room import Room
from deckmaker.packing.settings import EFFORTS, Packing
from deckmaker.packing.silhouette import silhouette_of
from deckmaker.packing.sizes import sizing

_ATTEMPTS = 3
"""No fallback is sure to clear the pins."""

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
    sizes = sizing(silhouettes, [ems.get(art, 0) for art in arts])
    room = Room(shape, packing.margin, packing.footer)
    honeycomb(room, len(arts), packing.gap)  # Refuses a card too small.
    for attempt in range(_ATTEMPTS):
        card = Arrangement(silhouettes, room, packing, sizes, pinned)
        # Someone is waiting, and a draft's single hop would leave pieces trapped behind the pins.
        card.search(EFFORTS["normal"], attempt)
        finish(card)
        matrices = [pinned.get(n, matrix) for n, matrix in enumerate(card.matrices)]
        radii = [pose.radius for n, pose in enumerate(card.poses) if n not in pinned]
        is_sound = all(
            set(fault) <= set(pinned) for fault in faults(arts, matrices, shape, packing)
        )
        if is_sound and all(radius >= _LEAST_RADIUS for radius in radii):
            return matrices
    raise DeckmakerError(
        "The pinned symbols leave no room for the rest. Unpin one, or make it smaller."
    )
