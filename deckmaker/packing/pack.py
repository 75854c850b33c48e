"""The way in: artwork goes in, and a matrix for each piece comes out."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations

import numpy as np

from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import Matrix, Point, polar
from deckmaker.drawing.graphics import Art
from deckmaker.messages import DeckmakerError
from deckmaker.packing.fields import Room, honeycomb
from deckmaker.packing.gaps import Pose, distances
from deckmaker.packing.loading import load_search, wait_for_search
from deckmaker.packing.settings import EFFORTS, Packing
from deckmaker.packing.silhouette import silhouette_of, silhouettes_of
from deckmaker.packing.sizes import rung_order, sizing
from deckmaker.parallel import in_parallel
from deckmaker.progress import Progress, unreported

_TASK = "Packing cards"

_EVENNESS = (0, 0.3, 0.6, 1)
"""A card whose smallest symbol is too small tries again with sizes that differ this much less.

The steps do not depend on the size that is asked for, so a size that was reached always will be.
"""

_room = lru_cache(maxsize=4)(Room)


def pack(
    cards: Mapping[int, Sequence[Art]],
    shape: CardShape,
    packing: Packing,
    progress: Progress = unreported,
    ems: Mapping[Art, float] | None = None,
) -> dict[int, list[Matrix]]:
    """For each piece of art, the map from its box to millimetres from the centre of its card.

    Cards are keyed by number, and list their pieces from the one to print smallest to the one to
    print largest; `rung_order` has the one exception. A card's layout does not depend on the other
    cards. Pieces in `ems` are sized by their type, which is that many of their units. A card that
    cannot reach the least size comes as near to it as it can.
    """
    if not cards:
        return {}
    room, effort = _room(shape, packing.margin, packing.footer), EFFORTS[packing.effort]
    honeycomb(room, max(map(len, cards.values())), packing.gap)  # Refuses a card too small.
    progress(_TASK, 0)
    load_search()
    silhouettes = silhouettes_of((art for arts in cards.values() for art in arts), effort.pixels)
    wait_for_search(progress)
    from deckmaker.packing.arrangement import Arrangement, finish

    def pack_card(number: int) -> list[Matrix]:
        traced = [silhouettes[art] for art in cards[number]]
        type_sizes = [(ems or {}).get(art, 0) for art in cards[number]]
        # Words keep their rungs, since those are sized by their type.
        order = range(len(traced)) if any(type_sizes) else rung_order(traced, packing.size_ratio)
        traced, best, reached = [traced[n] for n in order], [], -1.0
        for evenness in _EVENNESS:
            card = Arrangement(traced, room, packing, sizing(traced, type_sizes, evenness), {})
            card.search(effort, number)
            finish(card)
            if (smallest := 2 * min(pose.radius for pose in card.poses)) > reached:
                best, reached = card.matrices, smallest
            if reached >= packing.min_size:
                break
        return [best[order.index(n)] for n in range(len(best))]

    packed: dict[int, list[Matrix]] = {}
    with in_parallel(pack_card, cards) as results:
        for number, matrices in zip(cards, results, strict=True):
            packed[number] = matrices
            progress(_TASK, len(packed) / len(cards))
    return packed


def printed_hull(art: Art, matrix: Matrix, corners: int = 24) -> list[Point]:
    """A convex polygon on the card that hugs the ink."""
    silhouette = silhouette_of(art, EFFORTS[Packing.effort].pixels)
    xs, ys = silhouette.hull
    directions = (polar(1, 360 * n / corners) for n in range(corners))
    farthest = dict.fromkeys((xs * dx + ys * dy).argmax() for dx, dy in directions)
    pose = matrix @ silhouette.from_art.inverse
    return [pose.apply((float(xs[n]), float(ys[n]))) for n in farthest]


def printed_size(art: Art, matrix: Matrix, effort: str = Packing.effort) -> float:
    """The diameter on paper of the circle that encloses the ink, as that effort traces it."""
    return 2 * matrix.scale / silhouette_of(art, EFFORTS[effort].pixels).from_art.scale


def printed_extent(art: Art, matrix: Matrix, effort: str) -> tuple[float, float]:
    """How far the ink reaches on paper along its narrowest way, and across it."""
    silhouette = silhouette_of(art, EFFORTS[effort].pixels)
    xs, ys = silhouette.hull * matrix.scale / silhouette.from_art.scale
    angles = np.radians(np.arange(180))[:, None]
    reaches = np.ptp(xs * np.cos(angles) + ys * np.sin(angles), axis=1)
    return float(reaches[reaches.argmin() - 90]), float(reaches.min())


_TOLERANCE = 0.02
"""Millimetres, for rounding. A mask claims more than this beyond its ink."""

Fault = tuple[int, ...]
"""The position of a piece that is outside the room, or those of two that are too close."""


def faults(
    arts: Sequence[Art], matrices: Sequence[Matrix], shape: CardShape, packing: Packing
) -> list[Fault]:
    """Coarse masks claim more than the ink, so the finest must confirm what they find."""
    room = _room(shape, packing.margin, packing.footer)
    positions = range(len(arts))
    if room.is_empty:
        return [(n,) for n in positions]
    suspects: list[Fault] = [*((n,) for n in positions), *combinations(positions, 2)]
    for effort in dict.fromkeys([packing.effort, "best"]):
        if suspects:
            traced = [silhouette_of(art, EFFORTS[effort].pixels) for art in arts]
            table = distances(traced, list(map(Pose.of, traced, matrices)), room, packing.gap)
            is_outside = table[:, -1] < -_TOLERANCE
            is_close = table < max(packing.gap - _TOLERANCE, 0)
            suspects = [s for s in suspects if (is_close if len(s) > 1 else is_outside)[s]]
    return suspects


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
    room = _room(shape, packing.margin, packing.footer)
    honeycomb(room, len(arts), packing.gap)  # Refuses a card too small.
    wait_for_search(unreported)
    from deckmaker.packing.arrangement import Arrangement, finish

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
