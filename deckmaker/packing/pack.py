"""The way in: artwork goes in, and a matrix for each piece comes out."""

from collections.abc import Mapping, Sequence

from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import Matrix, Point, polar
from deckmaker.drawing.graphics import Art
from deckmaker.packing.arrangement import Arrangement
from deckmaker.packing.finish import finish, honeycomb
from deckmaker.packing.room import Room
from deckmaker.packing.settings import EFFORTS, Packing
from deckmaker.packing.silhouette import silhouette_of, silhouettes_of
from deckmaker.packing.sizes import sizing
from deckmaker.parallel import in_parallel
from deckmaker.progress import Progress, unreported

_TASK = "Packing cards"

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

    def pack_card(number: int) -> list[Matrix]:
        traced = [silhouettes[art] for art in cards[number]]
        type_sizes = [(ems or {}).get(art, 0) for art in cards[number]]
        best, reached = [], -1.0
        for evenness in _EVENNESS:
            card = Arrangement(traced, room, packing, sizing(traced, type_sizes, evenness), {})
            card.search(effort, number)
            finish(card)
            if (smallest := 2 * min(pose.radius for pose in card.poses)) > reached:
                best, reached = card.matrices, smallest
            if reached >= packing.min_size:
                break
        return best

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
