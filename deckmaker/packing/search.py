"""The search for a good arrangement: scatter, relax, then hop from one arrangement to a better."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from deckmaker.packing.batch import ANGLE, SCALE, Batch, Layout, X, Y
from deckmaker.packing.fields import Floats, length, portable
from deckmaker.packing.patches import widest_patch
from deckmaker.packing.relax import Schedule, fullness, relax
from deckmaker.packing.settings import Effort

_RIVALS = 4
"""Starts that each card tries at once. Most come to nothing, and that shows early."""

_HEAT = Schedule(steps=30, probes=16, stride=(2, 0.8), pressure=(60, 29))
"""Rough and quick: enough to tell the most promising rival."""

_SETTLE = Schedule(steps=24, probes=24, stride=(0.8, 0.2), pressure=(29, 10))
"""Enough to tell whether that rival beats the card's arrangement so far."""

_FIRST_FILL = 0.8
"""The share of the room that enclosing circles take at first."""

_TRIES = 30
"""Random spots among which each symbol takes the clearest."""

_LEAP_EVERY = 6
"""One hop in so many is a leap. Swaps gain more, but never change the pattern of places."""

_SWAP_SHARE = 0.85
"""The other swaps only turn a symbol where it lies."""

_DEFLATE = 0.14
"""A hop shrinks the card's symbols by this logarithm, which gives them space to rearrange."""

_PATCH_COST = 0.008
"""Fullness worth giving up to narrow the widest empty patch by a millimetre."""


@dataclass(frozen=True)
class _Candidates:
    """One settled layout for each card, with its merit."""

    layout: Layout
    merit: Floats

    def unless_beaten(self, rival: "_Candidates", bar: Floats) -> "_Candidates":
        wins = rival.merit > bar
        layout = np.where(wins[:, None], rival.layout, self.layout)
        return _Candidates(layout, np.where(wins, rival.merit, self.merit))


def search(batch: Batch, effort: Effort, report: Callable[[float], None]) -> Layout:
    """Basin hopping. Each card moves on to any trial that clears a bar, and remembers its best."""
    cards = len(batch.symbols)
    rivals = batch.only(np.arange(cards).repeat(_RIVALS))
    best = current = _settle(batch, _race(rivals, scatter(rivals)), bar=np.full(cards, -np.inf))
    for done in range(1, effort.hops + 1):
        report(done / (effort.hops + 2))
        hop = _swap if done % _LEAP_EVERY else _leap
        starts = hop(rivals, current.layout.repeat(_RIVALS, axis=1))
        starts[SCALE] -= _DEFLATE
        bar = current.merit - effort.daring * (1 - done / effort.hops)
        current = current.unless_beaten(_settle(batch, _race(rivals, starts), bar), bar)
        best = best.unless_beaten(current, best.merit)
    return best.layout


def scatter(batch: Batch) -> Layout:
    """Drop the symbols, largest first, each on the clearest of some random spots."""
    cards, count = batch.symbols.shape
    layout = np.zeros((5, cards, count), np.float32)
    circles = math.pi * np.square(batch.radii(layout)).sum(axis=1, keepdims=True)
    layout[SCALE] = portable(np.log, _FIRST_FILL * batch.room.area / circles) / 2
    layout[ANGLE] = _angle(batch, batch.draw(count).T)
    radii, spots = batch.radii(layout), batch.room.spots
    batch.hold_pins(layout)
    dropped = list(batch.pins)
    for rung in (rung for rung in reversed(range(count)) if rung not in batch.pins):
        x, y = spots[:, (batch.draw(_TRIES) * spots.shape[1]).astype(int)]
        space = batch.room.depth(x, y)
        for placed in dropped:
            apart = length(x - layout[X, :, placed], y - layout[Y, :, placed])
            space = np.minimum(space, apart - radii[:, placed])
        # Any spot with space enough will do, or the largest would always take the middle.
        clearest = np.minimum(space, radii[:, rung]).argmax(axis=0), range(cards)
        layout[X, :, rung], layout[Y, :, rung] = x[clearest], y[clearest]
        dropped.append(rung)
    return layout


def _race(rivals: Batch, starts: Layout) -> Layout:
    """Relax each card's rivals part of the way, and keep the fullest."""
    layout = relax(rivals, starts, _HEAT)
    merit = fullness(rivals, layout, _HEAT).reshape(-1, _RIVALS)
    winners: Layout = layout.take(_RIVALS * np.arange(len(merit)) + merit.argmax(axis=1), axis=1)
    return winners


def _settle(batch: Batch, start: Layout, bar: Floats) -> _Candidates:
    """Relax, and judge by fullness and patches. Cards already below the bar skip the second."""
    layout = relax(batch, start, _SETTLE)
    merit = fullness(batch, layout, _SETTLE)
    hopeful = np.flatnonzero(merit > bar)
    excess, _ = widest_patch(batch.only(hopeful), layout.take(hopeful, axis=1))
    merit[hopeful] -= _PATCH_COST * excess
    return _Candidates(layout, merit)


def _swap(batch: Batch, start: Layout) -> Layout:
    """Turn one symbol of each card at random and, mostly, let it change places with another."""
    layout = start.copy()
    cards, count = np.arange(len(batch.symbols)), len(batch.rungs)
    kind, first, second, spin = batch.draw(4)
    one = (first * count).astype(int)
    other = (one + 1 + (second * (count - 1)).astype(int)) % count
    other = np.where(kind < _SWAP_SHARE, other, one)
    layout[:ANGLE, cards, one] = start[:ANGLE, cards, other]
    layout[:ANGLE, cards, other] = start[:ANGLE, cards, one]
    layout[ANGLE, cards, one] = _angle(batch, spin)
    return layout


def _leap(batch: Batch, start: Layout) -> Layout:
    """Move one symbol of each card into the widest empty patch."""
    layout = start.copy()
    which, spin = batch.draw(2)
    cards, one = np.arange(len(batch.symbols)), (which * len(batch.rungs)).astype(int)
    _, layout[:ANGLE, cards, one] = widest_patch(batch, start)
    layout[ANGLE, cards, one] = _angle(batch, spin)
    return layout


def _angle(batch: Batch, rng: Floats) -> Floats:
    return (2 * rng - 1) * batch.most_turn
