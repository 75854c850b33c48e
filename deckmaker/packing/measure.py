"""Exact distances between whole outlines. The guarantee rests on these, not on probes or planes."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from deckmaker.packing.batch import Batch, Layout
from deckmaker.packing.contacts import near_pairs
from deckmaker.packing.fields import CELL, Floats, look_up
from deckmaker.packing.silhouette import COARSENESS, Silhouette


@dataclass(frozen=True)
class _Body:
    silhouette: Silhouette
    x: float
    y: float
    cos: float
    sin: float
    radius: float

    @cached_property
    def outline(self) -> Floats:
        u, v = self.silhouette.outline * self.radius
        return np.array(
            [self.x + u * self.cos - v * self.sin, self.y + u * self.sin + v * self.cos]
        )

    def own_view(self, points: Floats) -> tuple[Floats, Floats]:
        dx, dy = (points[0] - self.x) / self.radius, (points[1] - self.y) / self.radius
        return dx * self.cos + dy * self.sin, dy * self.cos - dx * self.sin

    def perhaps_within(self, distance: float, points: Floats) -> Floats:
        """The points that the field, allowing for its largest error, cannot put farther away."""
        error = math.sqrt(2) * (CELL + COARSENESS + self.silhouette.pixel)
        at_cell_centre = look_up(self.silhouette.field, *self.own_view(points))[:, 3]
        return points.compress(at_cell_centre < distance / self.radius + error, axis=1)

    def covers_any(self, points: Floats) -> bool:
        return bool(self.silhouette.covers(*self.own_view(points)).any())


def shortfalls(batch: Batch, layout: Layout) -> Floats:
    """By how much each gap and margin is too narrow, if at all, indexed like `Batch.clearance`."""
    poses, count = batch.poses(layout), len(batch.rungs)
    bodies = [
        _Body(batch.silhouettes[symbol], *pose)
        for symbol, pose in zip(
            batch.symbols.ravel().tolist(), np.transpose(poses).tolist(), strict=False
        )
    ]
    short = np.zeros_like(batch.clearance)
    probers, obstacles, _ = near_pairs(batch, poses, reach=0)
    for one, other in zip(probers.tolist(), obstacles.tolist(), strict=True):
        card, rung = divmod(one, count)
        if other == len(bodies):
            # The room is convex, so an outline lies inside it if its corners do.
            depth = batch.room.depth(*bodies[one].outline).min()
            short[card, rung, -1] = bodies[one].silhouette.fringe - depth
        elif one < other:
            lack = _lack_of_gap(bodies[one], bodies[other], batch.packing.gap)
            short[card, rung, other % count] = short[card, other % count, rung] = lack
    return np.maximum(short, 0)


def _lack_of_gap(one: _Body, other: _Body, gap: float) -> float:
    gap += max(one.silhouette.fringe, other.silhouette.fringe)
    # Outlines run straight between their points. Points this far apart keep those lines apart too.
    spacing = max(body.radius * body.silhouette.pixel for body in (one, other))
    needed = math.sqrt(gap * gap + spacing * spacing / 2)
    ours = other.perhaps_within(needed, one.outline)
    # If our outline is clear of the other, one point tells whether it lies wholly inside us.
    theirs = one.perhaps_within(needed, other.outline) if ours.size else other.outline[:, :1]
    if other.covers_any(ours) or one.covers_any(theirs):
        return needed
    across, down = np.square(ours[:, :, None] - theirs[:, None, :])
    return needed - math.sqrt((across + down).min(initial=np.inf))
