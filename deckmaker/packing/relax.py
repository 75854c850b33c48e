"""Relaxation: pressure inflates the symbols while springs push them apart.

It descends the energy `springs - pressure × log(inked area)`. High pressure squeezes symbols past
each other; as it falls, the overlaps fade and a snug layout is left.
"""

from dataclasses import dataclass

import numpy as np

from deckmaker.packing.batch import ANGLE, DRIFT, SCALE, Batch, Layout, Poses
from deckmaker.packing.contacts import find_contacts, spring_energy, spring_forces
from deckmaker.packing.fields import Floats, portable
from deckmaker.packing.patches import pull_of_patches

# Adam's memories of the force and of its square are short, since contacts come and go quickly.
_MOMENTUM = 0.6
_SMOOTHING = 0.65

# How far each quantity moves in a stride of 1 mm. Angle and drift are divided by the radius.
_TURN_RATE = 1.5
_DRIFT_RATE = 0.5
_SCALE_RATE = 0.018

_REACH = 2.0
"""Strides that a probe is expected to travel on one list. Most steps cancel out."""

_LEAST_REACH = 0.4
"""Even at a crawl, a probe far from its symbol's centre moves with every turn and swell."""


@dataclass(frozen=True)
class Schedule:
    """One relaxation. Stride and pressure go geometrically from their first value to their last.

    Lengths are millimetres on the standard card; `Room.unit` scales them to any other.
    """

    steps: int
    probes: int
    stride: tuple[float, float]
    pressure: tuple[float, float]
    steps_per_list: int = 6
    """Listing contacts costs as much as several steps, so each list serves for this many."""
    spread: float = 0
    """How strongly empty patches draw symbols. Only those with space to spare can follow."""


def relax(batch: Batch, start: Layout, schedule: Schedule) -> Layout:
    layout = start.copy()
    batch.hold_pins(layout)
    strides = np.geomspace(*schedule.stride, schedule.steps, dtype=np.float32)
    pressures = np.geomspace(*schedule.pressure, schedule.steps, dtype=np.float32)
    rates = _rates(batch, layout)
    adam = _Adam(layout)
    for step, (stride, pressure) in enumerate(zip(strides, pressures, strict=True)):
        poses = batch.poses(layout)
        if step % schedule.steps_per_list == 0:
            reach = (_REACH * stride + _LEAST_REACH) * batch.room.unit
            contacts = find_contacts(batch, poses, schedule.probes, reach)
            pull = _pull(batch, layout, schedule.spread)
        force = np.empty_like(layout)
        force[:SCALE] = spring_forces(batch, poses, contacts)
        force[:ANGLE] += pull
        force[DRIFT] += _inflation(batch, poses, pressure)
        force[:, :, list(batch.pins)] = 0
        force[SCALE] = force[DRIFT].sum(axis=1, keepdims=True)
        layout += stride * rates * adam.direction(force)
        batch.constrain(layout)
    return layout


def fullness(batch: Batch, layout: Layout, schedule: Schedule) -> Floats:
    """The logarithm of each card's inked area, less what it owes to overlaps."""
    poses = batch.poses(layout)
    springs = spring_energy(batch, poses, find_contacts(batch, poses, schedule.probes, 0))
    inked = _inked(batch, poses).sum(axis=1)
    return portable(np.log, inked) - springs / _weight(batch, schedule.pressure[1])


def _inflation(batch: Batch, poses: Poses, pressure: float) -> Floats:
    """The pressure's force on the logarithm of each symbol's size: twice its share of the ink."""
    inked = _inked(batch, poses)
    force: Floats = 2 * _weight(batch, pressure) * inked / inked.sum(axis=1, keepdims=True)
    return force


def _pull(batch: Batch, layout: Layout, spread: float) -> Floats | float:
    return spread * batch.room.unit * pull_of_patches(batch, layout) if spread else 0


def _inked(batch: Batch, poses: Poses) -> Floats:
    return batch.areas * np.square(poses.radius[:-1]).reshape(batch.areas.shape)


def _weight(batch: Batch, pressure: float) -> float:
    """The pressure for a whole card, such that springs yield alike on every card."""
    return pressure * len(batch.rungs) / 2 * batch.room.unit * batch.room.unit


def _rates(batch: Batch, layout: Layout) -> Floats:
    unit, radii = batch.room.unit, batch.radii(layout)
    # Where a wide gap leaves symbols minute, they must not spin and swell without bound.
    levers = np.maximum(radii / unit, 5)
    rates = np.full_like(layout, unit)
    rates[ANGLE], rates[DRIFT], rates[SCALE] = (
        _TURN_RATE / levers,
        _DRIFT_RATE / levers,
        _SCALE_RATE,
    )
    return rates


class _Adam:
    """Kingma and Ba's rule: follow the mean force, divided by its root mean square."""

    def __init__(self, like: Floats) -> None:
        self._mean, self._square = np.zeros_like(like), np.zeros_like(like)

    def direction(self, force: Floats) -> Floats:
        self._mean += (1 - _MOMENTUM) * (force - self._mean)
        self._square += (1 - _SMOOTHING) * (force * force - self._square)
        direction: Floats = self._mean / np.sqrt(self._square + 1e-12)
        return direction
