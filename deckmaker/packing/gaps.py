"""Exact gaps and margins between whole outlines. The guarantee rests on these, not on fields."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from deckmaker.drawing.geometry import Matrix, at
from deckmaker.packing.fields import Flags, Floats, Room, length
from deckmaker.packing.silhouette import STRETCH, Silhouette

_AMPLE = 0.5
"""Millimetres beyond the gap that no fringe reaches."""


class Pose(NamedTuple):
    """Where a silhouette lies on the card. `radius` is that of its enclosing circle."""

    centre: complex
    turn: complex
    """cos + i sin."""
    radius: float

    @classmethod
    def of(cls, silhouette: Silhouette, matrix: Matrix) -> "Pose":
        """From the map of the artwork's box to the card."""
        a, b, _, _, x, y = matrix @ silhouette.from_art.inverse
        radius = math.sqrt(a * a + b * b)
        return cls(complex(x, y), complex(a / radius, b / radius), radius)

    @property
    def matrix(self) -> Matrix:
        cos, sin = self.turn.real, self.turn.imag
        return at(self.centre.real, self.centre.imag, scale=self.radius) @ Matrix(
            cos, sin, -sin, cos
        )


def distances(
    silhouettes: Sequence[Silhouette], poses: Sequence[Pose], room: Room, gap: float
) -> Floats:
    """A row for each symbol: its distance from each other one and, last, from the room's walls.

    A gap is negative where two symbols overlap, and is only rough where it is ample.
    """
    count, pieces = len(poses), list(zip(silhouettes, poses, strict=True))
    spacing = np.array([silhouette.spacing * pose.radius for silhouette, pose in pieces])
    squares = _least_squares(pieces, gap + _AMPLE)
    # Outlines run straight between their points, and so may come this much closer than those do.
    coarser = np.maximum.outer(spacing, spacing)
    squares -= coarser**2 / 2
    table = np.empty((count, count + 1))
    table[:, :-1] = np.where((squares < 0) | _nested(pieces), -coarser, np.sqrt(np.abs(squares)))
    # The room is convex, so an outline lies inside it if the corners of its hull do.
    counts = [len(silhouette.hull.T) for silhouette in silhouettes]
    corners = _on_card(np.hstack([silhouette.hull for silhouette in silhouettes]), poses, counts)
    table[:, -1] = np.minimum.reduceat(room.depth(*corners), np.cumsum([0, *counts[:-1]]))
    return table


def _on_card(points: Floats, poses: Sequence[Pose], counts: Sequence[int]) -> Floats:
    """The x and the y of points, of which so many along the last axis belong to each pose."""
    figures = [(p.centre.real, p.centre.imag, p.turn.real, p.turn.imag, p.radius) for p in poses]
    (u, v), (x, y, cos, sin, radius) = (
        points,
        np.repeat(np.array(figures, np.float32).T, counts, axis=1),
    )
    return np.array([x + radius * (u * cos - v * sin), y + radius * (u * sin + v * cos)])


def _least_squares(pieces: Sequence[tuple[Silhouette, Pose]], ample: float) -> Floats:
    """For each two symbols, the least square of a distance between points of their outlines."""
    counts = [silhouette.stretches.shape[-1] for silhouette, _ in pieces]
    stretches = np.concatenate([silhouette.stretches for silhouette, _ in pieces], axis=-1)
    x, y = _on_card(stretches, [pose for _, pose in pieces], counts)
    owner, ends = np.repeat(range(len(pieces)), counts), np.cumsum(counts)
    middle_x, middle_y = x[STRETCH // 2], y[STRETCH // 2]
    reach = np.sqrt((np.square(x - middle_x) + np.square(y - middle_y)).max(axis=0))
    near = [np.empty((2, 0), int)]
    for start, end in zip(ends - counts, ends[:-1], strict=False):
        ours, later = np.s_[start:end, None], np.s_[end:]
        squares = np.square(middle_x[ours] - middle_x[later])
        squares += np.square(middle_y[ours] - middle_y[later])
        rough = np.flatnonzero(squares < (ample + 2 * reach.max()) ** 2)
        rows, columns = np.divmod(rough, squares.shape[1])
        near.append(np.array([start + rows, end + columns]))
    one, other = np.hstack(near)
    # Outlines come at least as close as their closest middles, so few stretches can matter.
    apart = length(middle_x[one] - middle_x[other], middle_y[one] - middle_y[other])
    bound = np.full((len(pieces), len(pieces)), ample, np.float32)
    np.minimum.at(bound, (owner[one], owner[other]), apart)
    matters = apart - reach[one] - reach[other] <= bound[owner[one], owner[other]]
    one, other = one[matters], other[matters]
    squares = np.square(x.take(one, axis=1)[:, None] - x.take(other, axis=1))
    squares += np.square(y.take(one, axis=1)[:, None] - y.take(other, axis=1))
    least = np.full((len(pieces), len(pieces)), np.inf, np.float32)
    np.minimum.at(least, (owner[one], owner[other]), squares.min(axis=(0, 1)))
    return np.minimum(least, least.T)


def _nested(pieces: Sequence[tuple[Silhouette, Pose]]) -> Flags:
    """Outlines that do not meet overlap only if one lies wholly inside the other."""
    nested = np.zeros((len(pieces), len(pieces)), bool)
    starts = [p.centre + p.radius * p.turn * complex(*s.outline[:, 0]) for s, p in pieces]
    for host, (silhouette, pose) in enumerate(pieces):
        for guest, start in enumerate(starts):
            point = (start - pose.centre) / (pose.radius * pose.turn)
            if guest != host and abs(point) <= 1:
                outline = np.ascontiguousarray(silhouette.outline.T)
                if cv2.pointPolygonTest(outline, (point.real, point.imag), False) > 0:
                    nested[host, guest] = nested[guest, host] = True
    return nested
