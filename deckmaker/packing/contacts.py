"""Where symbols press on each other and on the walls, and the forces that result.

A contact is a probe of one symbol, the prober, in the field of another body, the obstacle. If it
falls short of its clearance it acts as a spring, whose energy is half the shortfall squared.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from deckmaker.packing.batch import Batch, Poses
from deckmaker.packing.fields import Floats, Indices, distance_in, length, look_up

_WALL_STIFFNESS = 2
"""Two symbols probe each other, but walls have no probes, so their springs count twice."""


@dataclass(frozen=True)
class Contacts:
    """The probes near enough to an obstacle to touch it within the next few steps."""

    # One entry for each pair of bodies.
    prober: Indices
    obstacle: Indices
    clearance: Floats
    stiffness: Floats
    # One entry for each contact.
    pair: Indices
    x: Floats
    y: Floats
    field_start: Indices


class _View(NamedTuple):
    """How obstacles see their probers: (x, y) lies at (ax - by + e, bx + ay + f) in the field."""

    a: Floats
    b: Floats
    e: Floats
    f: Floats

    def apply(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        return self.a * x - self.b * y + self.e, self.b * x + self.a * y + self.f


class _Springs(NamedTuple):
    """The contacts that fall short. Lengths are in the obstacle's field."""

    pair: Indices
    shortfall: Floats
    x: Floats
    y: Floats
    cells: Floats


def find_contacts(batch: Batch, poses: Poses, probes: int, reach: float) -> Contacts:
    """List which of each symbol's first `probes` are within `reach` of falling short."""
    prober, obstacle, clearance = near_pairs(batch, poses, reach)
    probe_x, probe_y = batch.probes[..., :probes].take(batch.symbols.take(prober), axis=1)
    view = _view(_of(poses, prober), _of(poses, obstacle))
    x, y = _View(*(part[:, None] for part in view)).apply(probe_x, probe_y)
    field_start = batch.field_starts[obstacle]
    distance = distance_in(look_up(batch.table, x, y, field_start[:, None]), x, y)
    near = np.flatnonzero(distance < ((clearance + reach) / poses.radius[obstacle])[:, None])
    pair = near // probes
    stiffness = np.where(obstacle == batch.symbols.size, _WALL_STIFFNESS, 1).astype(np.float32)
    each_pair = prober, obstacle, clearance, stiffness
    return Contacts(*each_pair, pair, probe_x.take(near), probe_y.take(near), field_start[pair])


def near_pairs(batch: Batch, poses: Poses, reach: float) -> tuple[Indices, Indices, Floats]:
    """Prober, obstacle and clearance wherever an enclosing circle is within `reach` of trouble."""
    cards, count = batch.symbols.shape
    x, y, _, _, radius = (part[:-1].reshape(cards, count, 1) for part in poses)
    apart = length(x - x.mT, y - y.mT) - radius.mT
    apart[:, range(count), range(count)] = np.inf
    space = np.concatenate([apart, batch.room.depth(x, y)], axis=2) - radius
    near = np.flatnonzero(space < batch.clearance + reach)
    prober, rung = np.divmod(near, count + 1)
    obstacle = np.where(rung == count, cards * count, prober - prober % count + rung)
    return prober, obstacle, batch.clearance.take(near)


def spring_energy(batch: Batch, poses: Poses, contacts: Contacts) -> Floats:
    """The energy in each card's springs."""
    prober, obstacle = _of(poses, contacts.prober), _of(poses, contacts.obstacle)
    springs = _springs(batch, contacts, _view(prober, obstacle), obstacle.radius)
    shortfall = springs.shortfall * obstacle.radius[springs.pair]
    cards, count = batch.symbols.shape
    energy = contacts.stiffness[springs.pair] * shortfall * shortfall / 2
    return _sums(contacts.prober[springs.pair] // count, energy, cards)


def spring_forces(batch: Batch, poses: Poses, contacts: Contacts) -> Floats:
    """How fast the energy falls with x, y, angle and the logarithm of size, by card and rung."""
    prober, obstacle = _of(poses, contacts.prober), _of(poses, contacts.obstacle)
    view = _view(prober, obstacle)
    pair, shortfall, x, y, cells = _springs(batch, contacts, view, obstacle.radius)

    # Total each pair's springs as the obstacle sees them, about its own centre.
    strength = contacts.stiffness * obstacle.radius
    along_x, along_y = shortfall * cells[:, 0], shortfall * cells[:, 1]
    moments = x * along_y - y * along_x, x * along_x + y * along_y, shortfall * cells[:, 2]
    push_x, push_y, twist, stretch, swell = (
        strength * _sums(pair, part, len(strength)) for part in (along_x, along_y, *moments)
    )

    # Turn the push to the card's axes, and take the prober's moments about the prober's centre.
    force_x = obstacle.cos * push_x - obstacle.sin * push_y
    force_y = obstacle.sin * push_x + obstacle.cos * push_y
    prober_twist = twist - (view.e * push_y - view.f * push_x)
    prober_swell = stretch - (view.e * push_x + view.f * push_y)
    on_prober = force_x, force_y, prober_twist * obstacle.radius, prober_swell * obstacle.radius
    on_obstacle = -force_x, -force_y, -twist * obstacle.radius, swell * obstacle.radius

    bodies = len(poses.x)
    totals = [
        _sums(contacts.prober, action, bodies) + _sums(contacts.obstacle, reaction, bodies)
        for action, reaction in zip(on_prober, on_obstacle, strict=True)
    ]
    return np.array(totals)[:, :-1].reshape(4, *batch.symbols.shape)


def _springs(batch: Batch, contacts: Contacts, view: _View, obstacle_radius: Floats) -> _Springs:
    # Fetching rows of four numbers costs no more than fetching single ones.
    views = np.column_stack(view).take(contacts.pair, axis=0)
    x, y = _View(*views.T).apply(contacts.x, contacts.y)
    cells = look_up(batch.table, x, y, contacts.field_start)
    shortfall = (contacts.clearance / obstacle_radius).take(contacts.pair) - distance_in(
        cells, x, y
    )
    short = (shortfall > 0).nonzero()[0]
    parts = shortfall, x, y, cells
    return _Springs(contacts.pair.take(short), *(part.take(short, axis=0) for part in parts))


def _view(prober: Poses, obstacle: Poses) -> _View:
    cos, sin = obstacle.cos / obstacle.radius, obstacle.sin / obstacle.radius
    dx, dy = prober.x - obstacle.x, prober.y - obstacle.y
    return _View(
        a=(prober.cos * cos + prober.sin * sin) * prober.radius,
        b=(prober.sin * cos - prober.cos * sin) * prober.radius,
        e=dx * cos + dy * sin,
        f=dy * cos - dx * sin,
    )


def _of(poses: Poses, bodies: Indices) -> Poses:
    return Poses(*(part.take(bodies) for part in poses))


def _sums(groups: Indices, values: Floats, count: int) -> Floats:
    return np.bincount(groups, values, count).astype(np.float32)
