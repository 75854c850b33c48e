"""Cards that are packed side by side, as arrays, and the numbers that say where symbols lie.

Batching only saves time. No step mixes the figures of two cards, and each card has its own random
stream, so a card comes out the same in any company.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import NamedTuple

import numpy as np

from deckmaker.drawing.geometry import Matrix, at
from deckmaker.packing.fields import CELLS, Floats, Indices, portable
from deckmaker.packing.room import Room
from deckmaker.packing.settings import Packing
from deckmaker.packing.silhouette import Silhouette
from deckmaker.packing.sizes import Sizing, sizing

Layout = Floats
"""The unknowns, indexed by quantity, card and rung. The quantities are the five below."""

X, Y, ANGLE, DRIFT, SCALE = range(5)
"""A symbol's size is exp(SCALE + climb × (rung + DRIFT)). A card's symbols share one SCALE."""

_MOST_DRIFT = 0.14
"""How far a symbol may stray from its rung to fill a space, as a logarithm: about 15%."""

_LARGEST_TYPE = 20
"""The em on the standard card, in millimetres. Beyond it a digit reads as a shape."""


class Poses(NamedTuple):
    """Where bodies lie: all the symbols, card after card, and last the room."""

    x: Floats
    y: Floats
    cos: Floats
    sin: Floats
    radius: Floats


class Pin(NamedTuple):
    """The pose of a symbol that may not move."""

    x: float
    y: float
    angle: float
    radius: float


@dataclass(frozen=True)
class Batch:
    room: Room
    packing: Packing
    silhouettes: Sequence[Silhouette]
    """Each distinct one, once."""
    table: Floats
    """The field of each silhouette, and last the room's."""
    probes: Floats
    """Indexed by axis, silhouette and probe."""
    rungs: Floats
    """The size ladder, as logarithms."""
    streams: Sequence[Random]
    symbols: Indices
    """By card and rung, an index into `silhouettes`."""
    areas: Floats
    """By card and rung, the symbol's area at radius 1."""
    sizing: Sizing
    """By card and rung."""
    clearance: Floats
    """By card and rung, the distance to keep from each other rung and, last, from the walls."""
    pins: Mapping[int, Pin] = field(default_factory=dict)
    """By rung, on every card. They overrule whatever a layout says."""

    @classmethod
    def of(
        cls,
        cards: Mapping[int, Sequence[Silhouette]],
        room: Room,
        packing: Packing,
        ems: Mapping[Silhouette, float] | None = None,
        evenness: float = 0,
    ) -> Batch:
        distinct = list(dict.fromkeys(symbol for card in cards.values() for symbol in card))
        symbols = np.array([[distinct.index(s) for s in card] for card in cards.values()])
        count = symbols.shape[1]
        fringes = np.array([symbol.fringe for symbol in distinct], np.float32)[symbols, None]
        gaps = packing.gap + np.maximum(fringes, fringes.mT)
        sizes = sizing(distinct, [(ems or {}).get(symbol, 0) for symbol in distinct], evenness)
        return cls(
            room=room,
            packing=packing,
            silhouettes=distinct,
            table=np.concatenate([*(symbol.field for symbol in distinct), room.field]),
            probes=np.stack([symbol.probes for symbol in distinct], axis=1),
            rungs=np.linspace(0, math.log(packing.size_ratio), count, dtype=np.float32),
            streams=[Random(f"{packing.seed} {number}") for number in cards],
            symbols=symbols,
            areas=np.array([symbol.area for symbol in distinct], np.float32)[symbols],
            sizing=Sizing(*(part[symbols] for part in sizes)),
            clearance=np.concatenate([gaps, fringes], axis=2),
        )

    def only(self, cards: Indices) -> Batch:
        return replace(
            self,
            streams=[self.streams[card] for card in cards],
            symbols=self.symbols[cards],
            areas=self.areas[cards],
            sizing=Sizing(*(part[cards] for part in self.sizing)),
            clearance=self.clearance[cards],
        )

    def draw(self, count: int) -> Floats:
        """`count` rows of random numbers from 0 to 1, each with one number for every card."""
        return np.array([[stream.random() for stream in self.streams] for _ in range(count)])

    @cached_property
    def field_starts(self) -> Indices:
        """By body, the row of the table at which its field begins."""
        fields: Indices = np.append(self.symbols, len(self.silhouettes))
        return fields * (CELLS * CELLS)

    @property
    def most_turn(self) -> float:
        return math.radians(min(self.packing.rotation, 180))

    def radii(self, layout: Layout) -> Floats:
        """The radii of the enclosing circles."""
        radius, climb, _ = self.sizing
        radii = radius * portable(
            np.exp, layout[SCALE] + climb * self.rungs + climb * layout[DRIFT]
        )
        for rung, pin in self.pins.items():
            radii[:, rung] = pin.radius
        return radii

    def hold_pins(self, layout: Layout) -> None:
        for rung, pin in self.pins.items():
            layout[:DRIFT, :, rung] = [[pin.x], [pin.y], [pin.angle]]

    def poses(self, layout: Layout) -> Poses:
        poses = np.empty((5, self.symbols.size + 1), np.float32)
        cos, sin = portable(np.cos, layout[ANGLE]), portable(np.sin, layout[ANGLE])
        poses[:, :-1] = np.reshape([layout[X], layout[Y], cos, sin, self.radii(layout)], (5, -1))
        poses[:, -1] = 0, 0, 1, 0, self.room.radius
        return Poses(*poses)

    def matrices(self, layout: Layout) -> list[list[Matrix]]:
        """By card and rung, the map from the artwork's box to the card."""
        poses = np.transpose(self.poses(layout))[:-1].reshape(*self.symbols.shape, -1).tolist()
        return [
            [
                at(x, y, scale=radius) @ Matrix(cos, sin, -sin, cos) @ self.silhouettes[n].from_art
                for n, (x, y, cos, sin, radius) in zip(symbols, card, strict=True)
            ]
            for symbols, card in zip(self.symbols, poses, strict=True)
        ]

    def constrain(self, layout: Layout) -> None:
        """Keep symbols within their turn, near their rungs, in order, and their type in bounds."""
        if self.packing.rotation < 180:
            layout[ANGLE] = layout[ANGLE].clip(-self.most_turn, self.most_turn)
        self.hold_pins(layout)
        sizes = self.rungs + layout[DRIFT].clip(-_MOST_DRIFT, _MOST_DRIFT)
        sizes = np.sort(sizes.clip(0, self.rungs[-1]))
        layout[DRIFT, :, 1:-1] = (sizes - self.rungs)[:, 1:-1]
        layout[DRIFT, :, 0] = layout[DRIFT, :, -1] = 0
        if self.sizing.em.any():
            types = self.radii(layout) * self.sizing.em
            types[:, list(self.pins)] = 0
            largest = types.max(axis=1, keepdims=True)
            excess = largest / (_LARGEST_TYPE * self.room.unit)
            layout[SCALE] -= portable(np.log, excess.clip(min=1))
