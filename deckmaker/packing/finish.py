"""Turns a rough arrangement into a layout that is proven to keep the gap and the margin."""

import numpy as np

from deckmaker.messages import DeckmakerError, mention
from deckmaker.packing.arrangement import Arrangement, Schedule
from deckmaker.packing.fields import Floats
from deckmaker.packing.room import Room
from deckmaker.packing.settings import EFFORTS
from deckmaker.packing.silhouette import PROBES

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
        f"margin of {room.margin:g} mm. Use a smaller {mention('gap')} or "
        f"{mention('margin')}, or a larger {mention('size')}."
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
