"""Turns a rough arrangement into a layout that is proven to keep the gap and the margin."""

from dataclasses import replace

import numpy as np

from deckmaker.errors import DeckmakerError, mention
from deckmaker.packing.batch import ANGLE, SCALE, Batch, Layout
from deckmaker.packing.fields import Flags, Floats, portable
from deckmaker.packing.measure import shortfalls
from deckmaker.packing.relax import Schedule, relax
from deckmaker.packing.room import Room
from deckmaker.packing.settings import EFFORTS
from deckmaker.packing.silhouette import PROBES

_SHARE_OUT = Schedule(steps=36, probes=48, stride=(1.2, 0.5), pressure=(30, 15), spread=0.02)
"""Moves loose symbols towards empty patches, which balances cards of three or four."""

_POLISH = Schedule(steps=84, probes=64, stride=(0.5, 0.05), pressure=(15, 2), steps_per_list=12)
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


def finish(batch: Batch, rough: Layout) -> Layout:
    """Make the cards legal. One that is tangled starts again from a layout that cannot be."""
    layout, legal = _make_legal(batch, relax(batch, rough, _SHARE_OUT))
    if not legal.all():
        tangled = np.flatnonzero(~legal)
        batch = batch.only(tangled)
        safe = _honeycomb_layout(batch)
        inflated, legal = _make_legal(batch, relax(batch, safe, _INFLATE))
        layout[:, tangled] = np.where(legal[:, None], inflated, safe)
    return layout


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
        f"margin of {room.margin:g} mm. Use a smaller {mention('gap')} or "
        f"{mention('margin')}, or a larger {mention('size')}."
    )


def _make_legal(batch: Batch, rough: Layout) -> tuple[Layout, Flags]:
    """Measure exactly, ask each pair that falls short for that much more clearance, and repeat."""
    allowance = EFFORTS[batch.packing.effort].allowance * batch.room.unit
    batch = replace(batch, clearance=batch.clearance + allowance)
    layout = relax(batch, rough, _POLISH)
    legal = np.zeros(len(batch.symbols), bool)
    for _ in range(_REPAIRS):
        cards = np.flatnonzero(~legal)
        rest = batch.only(cards)
        layout[:, cards] = eased = relax(rest, layout.take(cards, axis=1), _EASE)
        short = shortfalls(rest, eased)
        legal[cards] = ~short.any(axis=(1, 2))
        if legal.all():
            break
        batch.clearance[cards] += np.where(short > 0, short + allowance, 0)
    return layout, legal


def _honeycomb_layout(batch: Batch) -> Layout:
    """Upright symbols, each within a disc of the honeycomb: sparse, but certainly legal."""
    centres, radius = honeycomb(batch.room, len(batch.rungs), batch.packing.gap)
    layout = np.zeros((5, *batch.symbols.shape), np.float32)
    layout[:ANGLE] = centres[:, None]
    radii = radius - batch.clearance[..., -1].max(axis=1, keepdims=True).clip(min=0)
    layout[SCALE] = portable(np.log, radii / batch.radii(layout).max(axis=1, keepdims=True))
    return layout
