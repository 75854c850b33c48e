"""The search for a good arrangement: scatter, relax, then hop from one arrangement to a better."""

import math
from collections.abc import Callable

import numpy as np

from deckmaker.layout.packing.batch import ANGLE, DRIFT, SCALE, Batch, Layout, X, Y
from deckmaker.layout.packing.fields import Floats, distance_in, length, look_up, portable
from deckmaker.layout.packing.relax import Schedule, fullness, relax

_SETTLE = Schedule(steps=72, probes=32, stride=(2, 0.15), pressure=(40, 10))
"""Rough and quick: enough to tell a good arrangement from a poor one."""

_FIRST_FILL = 0.8
"""The share of the room that enclosing circles take at first."""

_TRIES = 30
"""Random spots among which each symbol takes the clearest."""

_SWAP_SHARE = 0.6
_DEFLATE = 0.2
"""A hop shrinks the card's symbols by this logarithm, which gives them space to rearrange."""

_PATCH_COST = 0.01
"""Fullness worth giving up to narrow the widest empty patch by a millimetre."""


def search(batch: Batch, hops: int, report: Callable[[float], None]) -> Layout:
    best = relax(batch, scatter(batch), _SETTLE)
    best_merit = _merit(batch, best)
    for done in range(hops):
        report((done + 1) / (hops + 2))
        trial = relax(batch, _hop(batch, best), _SETTLE)
        merit = _merit(batch, trial)
        best = np.where((merit > best_merit)[:, None], trial, best)
        best_merit = np.maximum(merit, best_merit)
    return best


def scatter(batch: Batch) -> Layout:
    """Drop the symbols, largest first, each on the clearest of some random spots."""
    cards, count = batch.symbols.shape
    layout = np.zeros((5, cards, count), np.float32)
    circles = math.pi * np.square(batch.radii(layout)).sum(axis=1, keepdims=True)
    layout[SCALE] = portable(np.log, _FIRST_FILL * batch.room.area / circles) / 2
    layout[ANGLE] = _angle(batch, batch.draw(count).T)
    radii, spots = batch.radii(layout), batch.room.spots
    for rung in reversed(range(count)):
        x, y = spots[:, (batch.draw(_TRIES) * spots.shape[1]).astype(int)]
        space = batch.room.depth(x, y)
        for placed in range(rung + 1, count):
            apart = length(x - layout[X, :, placed], y - layout[Y, :, placed])
            space = np.minimum(space, apart - radii[:, placed])
        # Any spot with space enough will do, or the largest would always take the middle.
        clearest = np.minimum(space, radii[:, rung]).argmax(axis=0), range(cards)
        layout[X, :, rung], layout[Y, :, rung] = x[clearest], y[clearest]
    return layout


def _hop(batch: Batch, start: Layout) -> Layout:
    """Turn one symbol of each card at random and, often, swap it with another."""
    layout = start.copy()
    cards, count = np.arange(len(batch.symbols)), len(batch.rungs)
    kind, first, second, spin = batch.draw(4)
    one = (first * count).astype(int)
    other = (one + 1 + (second * (count - 1)).astype(int)) % count
    other = np.where(kind < _SWAP_SHARE, other, one)
    layout[:ANGLE, cards, one] = start[:ANGLE, cards, other]
    layout[:ANGLE, cards, other] = start[:ANGLE, cards, one]
    layout[ANGLE, cards, one] = _angle(batch, spin)
    layout[SCALE] -= _DEFLATE
    return layout


def _angle(batch: Batch, chance: Floats) -> Floats:
    return (2 * chance - 1) * batch.most_turn


def _merit(batch: Batch, layout: Layout) -> Floats:
    patch = 2 * _space_at_spots(batch, layout).max(axis=1) / batch.room.unit
    return fullness(batch, layout, _SETTLE) - _PATCH_COST * patch


def _space_at_spots(batch: Batch, layout: Layout) -> Floats:
    """By card and spot, the distance to the nearest symbol or to the cut."""
    shape = *batch.symbols.shape, 1
    x, y, cos, sin, radius = (part[:-1].reshape(shape) for part in batch.poses(layout))
    spot_x, spot_y = batch.room.spots
    dx, dy = (spot_x - x) / radius, (spot_y - y) / radius
    u, v = dx * cos + dy * sin, dy * cos - dx * sin
    cells = look_up(batch.table, u, v, batch.field_starts[:-1].reshape(shape))
    to_symbols = (distance_in(cells, u, v) * radius).min(axis=1)
    return np.minimum(to_symbols, batch.room.depth(spot_x, spot_y) + batch.room.margin)
