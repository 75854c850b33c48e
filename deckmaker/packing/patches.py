"""Empty patches: what makes a full card look lopsided. They are sampled at the room's spots."""

import numpy as np

from deckmaker.packing.batch import Batch, Layout, X, Y
from deckmaker.packing.fields import Floats, distance_in, length, look_up

_UNNOTICED = 10
"""A patch no wider than this passes for ordinary space between symbols."""


def widest_patch(batch: Batch, layout: Layout) -> tuple[Floats, Floats]:
    """For each card, by how much its widest patch is too wide, and that patch's x and y."""
    excess = _excess_width(batch, _distances(batch, layout))
    return excess.max(axis=1).clip(min=0), batch.room.spots[:, excess.argmax(axis=1)]


def pull_of_patches(batch: Batch, layout: Layout) -> Floats:
    """The x and the y of a force on each symbol: every patch draws the symbol nearest to it."""
    distances = _distances(batch, layout)
    is_nearest = distances == distances.min(axis=1, keepdims=True)
    spot_x, spot_y = batch.room.spots
    dx, dy = spot_x - layout[X, ..., None], spot_y - layout[Y, ..., None]
    excess = _excess_width(batch, distances).clip(min=0)
    strength = is_nearest * excess[:, None] / (length(dx, dy) + 1e-6)
    return np.array([(strength * dx).sum(axis=-1), (strength * dy).sum(axis=-1)])


def _excess_width(batch: Batch, distances: Floats) -> Floats:
    """By card and spot, how far the empty circle there exceeds what goes unnoticed."""
    room = batch.room
    radius = np.minimum(distances.min(axis=1), room.depth(*room.spots) + room.margin)
    excess: Floats = 2 * radius / room.unit - _UNNOTICED
    return excess


def _distances(batch: Batch, layout: Layout) -> Floats:
    """By card, rung and spot, the distance from the symbol to the spot."""
    shape = *batch.symbols.shape, 1
    x, y, cos, sin, radius = (part[:-1].reshape(shape) for part in batch.poses(layout))
    spot_x, spot_y = batch.room.spots
    dx, dy = (spot_x - x) / radius, (spot_y - y) / radius
    u, v = dx * cos + dy * sin, dy * cos - dx * sin
    cells = look_up(batch.table, u, v, batch.field_starts[:-1].reshape(shape))
    distances: Floats = distance_in(cells, u, v) * radius
    return distances
