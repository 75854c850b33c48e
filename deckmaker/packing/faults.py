"""Checks the gap and the margin on a card that the packer did not arrange."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import Matrix
from deckmaker.drawing.graphics import Art
from deckmaker.packing.fields import Floats, length
from deckmaker.packing.room import Room
from deckmaker.packing.settings import EFFORTS, Packing
from deckmaker.packing.silhouette import Silhouette, silhouette_of

_TOLERANCE = 0.02
"""Millimetres, for rounding. A mask claims more than this beyond its ink."""

Fault = tuple[int, ...]
"""The position of a piece that is outside the room, or those of two that are too close."""


class _Piece(NamedTuple):
    silhouette: Silhouette
    pose: Matrix
    outline: Floats

    @classmethod
    def of(cls, silhouette: Silhouette, matrix: Matrix) -> "_Piece":
        pose = matrix @ silhouette.from_art.inverse
        return cls(silhouette, pose, _mapped(pose, silhouette.outline))

    def perhaps_within(self, distance: float, points: Floats) -> Floats:
        a, b, c, d, x, y = self.pose
        radius = np.hypot([a, c], [b, d]).max()
        return points[:, length(points[0] - x, points[1] - y) < radius + distance]

    def covers_any(self, points: Floats) -> bool:
        return bool(self.silhouette.covers(*_mapped(self.pose.inverse, points)).any())


def faults(
    arts: Sequence[Art], matrices: Sequence[Matrix], shape: CardShape, packing: Packing
) -> list[Fault]:
    """Coarse masks claim more than the ink, so the finest must confirm what they find."""
    room = Room(shape, packing.margin, packing.footer)
    positions = range(len(arts))
    suspects: list[Fault] = [*((n,) for n in positions), *combinations(positions, 2)]
    for effort in dict.fromkeys([packing.effort, "best"]):
        pieces = {
            n: _Piece.of(silhouette_of(arts[n], EFFORTS[effort].pixels), matrices[n])
            for n in set().union(*suspects)
        }
        suspects = list(_confirmed(suspects, pieces, room, packing.gap))
    return suspects


def _confirmed(
    suspects: Sequence[Fault], pieces: dict[int, _Piece], room: Room, gap: float
) -> Iterator[Fault]:
    for suspect in suspects:
        match [pieces[n] for n in suspect]:
            case [piece] if room.depth(*piece.outline).min() < -_TOLERANCE:
                yield suspect
            case [one, other] if _are_within(gap - _TOLERANCE, one, other):
                yield suspect


def _are_within(distance: float, one: _Piece, other: _Piece) -> bool:
    ours = other.perhaps_within(distance, one.outline)
    theirs = one.perhaps_within(distance, other.outline)
    if other.covers_any(ours) or one.covers_any(theirs):
        return True
    across, down = ours[:, :, None] - theirs[:, None, :]
    return bool(length(across, down).min(initial=np.inf) < distance)


def _mapped(matrix: Matrix, points: Floats) -> Floats:
    (a, b, c, d, e, f), (x, y) = matrix, points
    return np.array([a * x + c * y + e, b * x + d * y + f])
