"""Checks the gap and the margin on a card that the packer did not arrange."""

from collections.abc import Sequence
from itertools import combinations

from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import Matrix
from deckmaker.drawing.graphics import Art
from deckmaker.packing.arrangement import Arrangement
from deckmaker.packing.room import Room
from deckmaker.packing.settings import EFFORTS, Packing
from deckmaker.packing.silhouette import silhouette_of
from deckmaker.packing.sizes import sizing

_TOLERANCE = 0.02
"""Millimetres, for rounding. A mask claims more than this beyond its ink."""

Fault = tuple[int, ...]
"""The position of a piece that is outside the room, or those of two that are too close."""


def faults(
    arts: Sequence[Art], matrices: Sequence[Matrix], shape: CardShape, packing: Packing
) -> list[Fault]:
    """Coarse masks claim more than the ink, so the finest must confirm what they find."""
    room = Room(shape, packing.margin, packing.footer)
    positions = range(len(arts))
    if room.is_empty:
        return [(n,) for n in positions]
    suspects: list[Fault] = [*((n,) for n in positions), *combinations(positions, 2)]
    for effort in dict.fromkeys([packing.effort, "best"]):
        if suspects:
            traced = [silhouette_of(art, EFFORTS[effort].pixels) for art in arts]
            sizes, pins = sizing(traced, [0] * len(arts)), dict(enumerate(matrices))
            distances = Arrangement(traced, room, packing, sizes, pins).distances()
            is_outside = distances[:, -1] < -_TOLERANCE
            is_close = distances < max(packing.gap - _TOLERANCE, 0)
            suspects = [s for s in suspects if (is_close if len(s) > 1 else is_outside)[s]]
    return suspects
