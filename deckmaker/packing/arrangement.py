"""Packs one card: searches for a rough arrangement, and then makes it legal."""

import math
from collections.abc import Mapping, Sequence
from random import Random
from weakref import WeakKeyDictionary

import numpy as np

from deckmaker.drawing.geometry import Matrix
from deckmaker.packing import search
from deckmaker.packing.fields import (
    CELL,
    CELLS,
    CENTRES,
    Floats,
    Room,
    honeycomb,
    length,
    portable,
    tabulate,
)
from deckmaker.packing.gaps import Pose, distances
from deckmaker.packing.records import CARD, LAYOUT, PROBES, Record, blank, schedule
from deckmaker.packing.settings import EFFORTS, Effort, Packing
from deckmaker.packing.silhouette import Silhouette
from deckmaker.packing.sizes import Sizing, expected_coverage

_ROUNDS = np.array(
    [
        schedule(rivals=7, steps=18, probes=12, stride=(2.5, 1.15), pressure=(78, 60)),
        schedule(rivals=2, steps=18, probes=20, stride=(1.05, 0.7), pressure=(42, 30)),
        schedule(rivals=1, steps=30, probes=32, stride=(0.6, 0.2), pressure=(27, 8)),
    ]
)
"""Of a hop's race. The last can tell whether the winner beats the arrangement so far."""

_MOST_DRIFT = 0.22
"""How far a symbol may stray from its rung to fill a space, as a logarithm: about 25%."""

_SHARE_OUT = schedule(steps=48, probes=48, stride=(0.8, 0.5), pressure=(33, 13), spread=0.02)
"""Moves loose symbols towards empty patches, which balances cards of three or four."""

_POLISH = schedule(steps=72, probes=64, stride=(0.5, 0.05), pressure=(15, 2), steps_per_list=12)
"""Lets the pressure off slowly, with enough probes to feel every bump."""

_EASE = schedule(
    steps=48, probes=PROBES, stride=(0.08, 0.005), pressure=(1, 0.4), steps_per_list=24
)
"""Almost without pressure, so that the last overlaps clear."""

_INFLATE = schedule(steps=240, probes=PROBES, stride=(0.5, 0.2), pressure=(5, 5))
"""Gentle enough that symbols which start apart never cross."""

_STAND_STILL = schedule(steps=0, probes=0, stride=(1, 1), pressure=(1, 1))

_REPAIRS = 10
"""Nearly every card is legal after three rounds. One that outlasts this many is tangled."""

_NEIGHBOURHOOD = (0.05, 0.2)
"""The distances from an outline, in its radii, at which neighbours usually lie."""

_measured: WeakKeyDictionary[Silhouette, tuple[Floats, Floats]] = WeakKeyDictionary()


class Arrangement:
    """One card's symbols while they are moved about, from the lowest rung to the highest."""

    def __init__(
        self,
        silhouettes: Sequence[Silhouette],
        room: Room,
        packing: Packing,
        sizing: Sizing,
        pins: Mapping[int, Matrix],
    ) -> None:
        """`pins` map the artwork's box to the card, for the rungs that must stay where they are."""
        self.silhouettes, self.room, self.packing = silhouettes, room, packing
        self._card, self._layout = card, layout = blank(CARD), blank(LAYOUT)
        card.count = count = len(silhouettes)
        card.most_turn, card.most_drift = math.radians(min(packing.rotation, 180)), _MOST_DRIFT
        card.rung[:count] = np.linspace(0, math.log(packing.size_ratio), count, dtype=np.float32)
        card.least_radius[:count], card.climb[:count], card.em[:count] = sizing
        for n, silhouette in enumerate(silhouettes):
            card.fields[n], (x, y) = field_and_probes(silhouette)
            card.probes[n], card.area[n] = x + 1j * y, silhouette.area

        x, y, depth = room.spots
        card.spot_count, card.spots[: len(x)], card.spot_depth[: len(x)] = len(x), x + 1j * y, depth
        card.room_area, card.unit, card.margin = room.area, room.unit, room.margin
        card.fields[count] = room.field
        fixed = {n: Pose.of(silhouettes[n], matrix) for n, matrix in pins.items()}
        for n, pose in (fixed | {count: Pose(0j, 1, room.radius)}).items():
            card.is_pinned[n], (layout.centre[n], layout.turn[n], layout.radius[n]) = True, pose

        fringes = np.array([[silhouette.fringe] for silhouette in silhouettes], float)
        self.clearance = np.hstack([packing.gap + np.maximum(fringes, fringes.T), fringes])
        """By rung, the distance to keep from each other rung and, last, from the walls."""
        for rung in pins:
            self.clearance[rung, [*pins, -1]] = -math.inf

    def search(self, effort: Effort, number: int) -> None:
        """Basin hopping: it moves on to any trial that clears a bar, and remembers its best.

        Each number gives another arrangement.
        """
        card, rivals = self._with_clearance(), np.zeros(_ROUNDS[0].rivals, LAYOUT)
        card.random_state = Random(f"{self.packing.seed} {number}").randrange(1, 2**31 - 1)
        rivals[0] = self._layout
        search.hop(card, rivals, _ROUNDS, True)
        best = current = rivals[:1].copy()
        hops = effort.hops_for(expected_coverage(self.silhouettes, self.packing.size_ratio))
        for done in range(1, hops + 1):
            rivals[:1] = current
            search.hop(card, rivals, _ROUNDS, False)
            if rivals[0].merit > current[0].merit - effort.daring * (hops - done) / hops:
                current = rivals[:1].copy()
                best = current if current[0].merit > best[0].merit else best
        self._layout = best[0]

    def relax(self, schedule: Record) -> None:
        search.relax(self._with_clearance(), self._layout, schedule)

    def _with_clearance(self) -> Record:
        count = len(self.silhouettes)
        self._card.clearance[:count, : count + 1] = self.clearance
        return self._card

    def place_upright(self, centres: Floats, radius: float) -> None:
        """Start again at these x and y, with `radius` for the largest symbol."""
        card, layout = self._card, self._layout
        largest = (card.least_radius * portable(np.exp, card.climb * card.rung)).max()
        layout.places[:], layout.scale = 0, np.float32(math.log(radius / largest))
        layout.places[: len(centres.T), :2] = centres.T
        self.relax(_STAND_STILL)

    def distances(self) -> Floats:
        return distances(self.silhouettes, self.poses, self.room, self.packing.gap)

    @property
    def poses(self) -> list[Pose]:
        layout = self._layout
        poses = map(Pose, layout.centre.tolist(), layout.turn.tolist(), layout.radius.tolist())
        return list(poses)[: len(self.silhouettes)]

    @property
    def matrices(self) -> list[Matrix]:
        """By rung, the map from the artwork's box to the card."""
        return [p.matrix @ s.from_art for p, s in zip(self.poses, self.silhouettes, strict=True)]


def finish(card: Arrangement) -> None:
    """Make the card legal. If it is tangled, it starts again from a layout that cannot be."""
    card.relax(_SHARE_OUT)
    if not _make_legal(card):
        _place_on_honeycomb(card)
        card.relax(_INFLATE)
        if not _make_legal(card):
            _place_on_honeycomb(card)


def _make_legal(card: Arrangement) -> bool:
    """Measure exactly, ask each pair that falls short for that much more clearance, and repeat."""
    allowance = EFFORTS[card.packing.effort].allowance * card.room.unit
    asked = card.clearance
    card.clearance = asked + allowance
    card.relax(_POLISH)
    for _ in range(_REPAIRS):
        card.relax(_EASE)
        short = asked - card.distances()
        if (short <= 0).all():
            return True
        card.clearance += np.where(short > 0, short + allowance, 0)
    card.clearance = asked
    return False


def _place_on_honeycomb(card: Arrangement) -> None:
    """Upright symbols, each within a disc of the honeycomb: sparse, but certainly legal."""
    centres, radius = honeycomb(card.room, len(card.silhouettes), card.packing.gap)
    card.place_upright(centres, radius - max(symbol.fringe for symbol in card.silhouettes))


def field_and_probes(silhouette: Silhouette) -> tuple[Floats, Floats]:
    """The probes are outline points, in such an order that the first few stand for it well."""
    if silhouette not in _measured:
        squares = np.full((CELLS, CELLS), np.inf, np.float32)
        search.measure_field(silhouette.coarse, CENTRES, squares)
        distance = np.sqrt(squares) * _sides(silhouette.outline)
        _measured[silhouette] = tabulate(distance), _choose_probes(silhouette.coarse, distance)
    return _measured[silhouette]


def _sides(outline: Floats) -> Floats:
    """For the centre of each cell of a field, -1 if the outline goes round it, and otherwise 1."""
    column, row = np.ceil((outline - CENTRES[0]) / CELL).astype(int)
    # A row is inside from one crossing to the next. Points are closer than rows are.
    crosses = row != np.roll(row, 1)
    crossings = np.zeros((CELLS, CELLS), np.float32)
    np.add.at(crossings, (np.minimum(row, np.roll(row, 1))[crosses], column[crosses]), 1)
    sides: Floats = 1 - 2 * (crossings.cumsum(axis=1) % 2)
    return sides


def _choose_probes(points: Floats, distance: Floats) -> Floats:
    """Keep adding the point nearest to the spot whose distance the probes overestimate most.

    This finds tips and corners first, and spends nothing on crevices that no neighbour can enter.
    """
    near, far = _NEIGHBOURHOOD
    rows, columns = np.nonzero((near < distance) & (distance < far))
    rows, columns = rows[::2], columns[::2]  # Every other cell is plenty.
    apart = length(points[0, :, None] - CENTRES[columns], points[1, :, None] - CENTRES[rows])
    excess, nearest = apart - apart.min(axis=0), apart.argmin(axis=0)
    chosen = [length(*points).argmax()]
    overestimate = excess[chosen[0]]
    while len(chosen) < PROBES:
        chosen.append(nearest[overestimate.argmax()])
        overestimate = np.minimum(overestimate, excess[chosen[-1]])
    return points[:, chosen]
