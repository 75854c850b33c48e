"""One card while it is packed. The records here mirror those of kernel/card.h."""

import math
import struct
from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from deckmaker.drawing.geometry import Matrix, at
from deckmaker.messages import DeckmakerError, advice
from deckmaker.packing.fields import Floats, Room
from deckmaker.packing.kernel import Kernel
from deckmaker.packing.settings import EFFORTS, MOST_SYMBOLS, Effort, Packing
from deckmaker.packing.silhouette import PROBES, Silhouette, Sizing

# One card while it is packed. The records here mirror those of kernel/card.h.

_AMPLE = 0.5
"""Millimetres beyond the gap that no fringe reaches."""

_LAYOUT = np.dtype(
    [
        ("places", "<f4", (MOST_SYMBOLS, 4)),
        ("poses", "<f4", (MOST_SYMBOLS + 1, 5)),
        ("scale", "<f4"),
        ("padding", "V8"),
    ]
)


class Pose(NamedTuple):
    """Where a silhouette lies on the card. `radius` is that of its enclosing circle."""

    x: float
    y: float
    cos: float
    sin: float
    radius: float

    @classmethod
    def of(cls, silhouette: Silhouette, matrix: Matrix) -> "Pose":
        """From the map of the artwork's box to the card."""
        a, b, _, _, x, y = matrix @ silhouette.from_art.inverse
        radius = math.sqrt(a * a + b * b)
        return cls(x, y, a / radius, b / radius, radius)

    @property
    def matrix(self) -> Matrix:
        turn = Matrix(self.cos, self.sin, -self.sin, self.cos)
        return at(self.x, self.y, scale=self.radius) @ turn


class Schedule(NamedTuple):
    """One relaxation. Stride and pressure go geometrically from their first value to their last.

    Lengths are millimetres on the standard card; `Room.unit` scales them to any other.
    """

    steps: int
    probes: int
    """A multiple of four."""
    stride: tuple[float, float]
    pressure: tuple[float, float]
    steps_per_list: int = 6
    """Listing contacts costs as much as several steps, so each list serves for this many."""
    spread: float = 0
    """How strongly empty patches draw symbols. Only those with space to spare can follow."""


class Arrangement:
    """One card's symbols while they are moved about, from the lowest rung to the highest.

    Each has a kernel of its own, so cards can be packed on any threads and in any order.
    """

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
        count = len(silhouettes)
        rungs = np.linspace(0, math.log(packing.size_ratio), count)
        self._radii = sizing.radius * np.exp(sizing.climb * rungs)
        self._kernel = kernel = Kernel()

        fringes = np.array([[silhouette.fringe] for silhouette in silhouettes], np.float32)
        self.clearance = np.hstack([packing.gap + np.maximum(fringes, fringes.T), fringes])
        """By rung, the distance to keep from each other rung and, last, from the walls."""
        for rung in pins:
            self.clearance[rung, [*pins, -1]] = -math.inf

        symbols = b"".join(
            self._symbol(silhouettes[n], [rungs[n], *(part[n] for part in sizing)], pins.get(n))
            for n in range(count)
        )
        self._clearance = kernel.put_floats(self.clearance)
        self._layout = kernel.put(bytes(_LAYOUT.itemsize))
        most_turn = math.radians(min(packing.rotation, 180))
        parts = kernel.put(symbols), kernel.put(self._room(room)), self._clearance
        self._card = kernel.put(struct.pack("<4if", count, *parts, most_turn))
        kernel.call("constrain", self._card, self._layout)

    def _symbol(self, silhouette: Silhouette, sizes: list[float], pin: Matrix | None) -> bytes:
        put = self._kernel.put_floats
        tables = map(put, [silhouette.field, *silhouette.probes, *silhouette.outline])
        measures = len(silhouette.outline.T), silhouette.spacing, silhouette.area, *sizes
        pose = put(np.array(Pose.of(silhouette, pin))) if pin else 0
        return struct.pack("<6i6fi", *tables, *measures, pose)

    def _room(self, room: Room) -> bytes:
        field, *spots = map(self._kernel.put_floats, [room.field, *room.spots])
        measures = room.radius, room.area, room.unit, room.margin
        return struct.pack("<i4f4i", field, *measures, len(room.spots.T), *spots)

    def search(self, effort: Effort, number: int) -> None:
        """Find a rough arrangement from nothing. Each number gives another."""
        seed = Random(f"{self.packing.seed} {number}").getrandbits(63)
        self._kernel.call("search", self._card, self._layout, effort.hops, effort.daring, seed)

    def relax(self, schedule: Schedule) -> None:
        steps, probes, stride, pressure, *rest = schedule
        record = struct.pack("<2i4fif", steps, probes, *stride, *pressure, *rest)
        self._kernel.write(self._clearance, self.clearance.astype("<f4").tobytes())
        self._kernel.call("relax", self._card, self._layout, self._kernel.put(record))

    def place_upright(self, centres: Floats, radius: float) -> None:
        """Start again at these x and y, with `radius` for the largest symbol."""
        layout = np.zeros((), _LAYOUT)
        layout["places"][: len(centres.T), :2] = centres.T
        layout["scale"] = math.log(radius / self._radii.max())
        self._kernel.write(self._layout, layout.tobytes())
        self._kernel.call("constrain", self._card, self._layout)

    def distances(self) -> Floats:
        """The gaps and the margins between whole outlines, laid out like `clearance`.

        A gap is negative where two symbols overlap, and is only rough where it is ample. A margin
        is counted from the room's walls.
        """
        table = self._kernel.put_floats(self.clearance)
        ample = self.packing.gap + _AMPLE
        self._kernel.call("measure_gaps", self._card, self._layout, ample, table)
        distances = self._kernel.floats_at(table, self.clearance.shape)
        # The room is convex, so an outline lies inside it if the corners of its hull do.
        hulls = [silhouette.hull for silhouette in self.silhouettes]
        counts = [len(hull.T) for hull in hulls]
        (u, v), (x, y, cos, sin, radius) = np.hstack(hulls), np.repeat(self.poses, counts, 0).T
        depths = self.room.depth(x + radius * (u * cos - v * sin), y + radius * (u * sin + v * cos))
        distances[:, -1] = np.minimum.reduceat(depths, np.cumsum([0, *counts[:-1]]))
        return distances

    @property
    def poses(self) -> list[Pose]:
        (layout,) = np.frombuffer(self._kernel.read(self._layout, _LAYOUT.itemsize), _LAYOUT)
        return [Pose(*pose) for pose in layout["poses"][: len(self.silhouettes)].tolist()]

    @property
    def matrices(self) -> list[Matrix]:
        """By rung, the map from the artwork's box to the card."""
        return [p.matrix @ s.from_art for p, s in zip(self.poses, self.silhouettes, strict=True)]


# Turns a rough arrangement into a layout that is proven to keep the gap and the margin.

_SHARE_OUT = Schedule(steps=48, probes=48, stride=(0.8, 0.5), pressure=(33, 13), spread=0.02)
"""Moves loose symbols towards empty patches, which balances cards of three or four."""

_POLISH = Schedule(steps=72, probes=64, stride=(0.5, 0.05), pressure=(15, 2), steps_per_list=12)
"""Lets the pressure off slowly, with enough probes to feel every bump."""

_EASE = Schedule(
    steps=48, probes=PROBES, stride=(0.08, 0.005), pressure=(1, 0.4), steps_per_list=24
)
"""Almost without pressure, so that the last overlaps clear."""

_INFLATE = Schedule(steps=240, probes=PROBES, stride=(0.5, 0.2), pressure=(5, 5))
"""Gentle enough that symbols which start apart never cross."""

_REPAIRS = 10
"""Nearly every card is legal after three rounds. One that outlasts this many is tangled."""

_SMALLEST_RADIUS = 0.5
"""If symbols cannot be even a millimetre wide, the card has no room."""


def finish(card: Arrangement) -> None:
    """Make the card legal. If it is tangled, it starts again from a layout that cannot be."""
    card.relax(_SHARE_OUT)
    if not _make_legal(card):
        _place_on_honeycomb(card)
        card.relax(_INFLATE)
        if not _make_legal(card):
            _place_on_honeycomb(card)


def honeycomb(room: Room, count: int, gap: float) -> tuple[Floats, float]:
    """The centres and the radius of `count` equal discs that keep the gap and the margin."""
    radius = room.shape.inradius
    while radius >= _SMALLEST_RADIUS and not room.is_empty:
        for shift in (0, 1 / 3, 1 / 2, 2 / 3):
            centres = room.lattice(2 * radius + gap, inset=radius, shift=shift)
            if centres.shape[1] >= count:
                # A hair smaller, so that rounding cannot close a gap.
                return centres[:, :count], 0.999 * radius
        radius *= 0.9
    raise DeckmakerError(
        f"A {room.shape} card has no room for {count} symbols with a gap of {gap:g} mm and a "
        f"margin of {room.margin:g} mm. "
        + advice("Use a smaller --gap or --margin, or a larger --size.")
    )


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
