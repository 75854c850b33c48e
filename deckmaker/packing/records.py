"""The records that Python hands to the compiled search: arrays of fixed size, each with a name."""

from typing import Any

import numpy as np

from deckmaker.packing.fields import CELLS, MOST_SPOTS
from deckmaker.packing.settings import MOST_SYMBOLS

Record = Any
PROBES = 128
"""How many outline points are kept to feel for neighbours."""
_BODIES = MOST_SYMBOLS + 1
"""The symbols, by rung, and then the room's walls."""


def _record(**fields: Any) -> np.dtype[Any]:
    return np.dtype((np.record, np.dtype(list(fields.items()), align=True)))


LAYOUT = _record(
    # The unknowns: x, y, angle and drift. A radius grows with exp(scale + climb × (rung + drift)).
    places=(float, (_BODIES, 4)),
    scale=float,
    # The poses, which follow from them unless they are pinned.
    centre=(complex, _BODIES),
    turn=(complex, _BODIES),
    radius=(float, _BODIES),
    merit=float,
)

CARD = _record(
    count=np.int64,
    most_turn=float,
    most_drift=float,
    # The bodies. Silhouette and Sizing say what these are.
    fields=(np.float32, (_BODIES, CELLS * CELLS, 3)),
    probes=(complex, (_BODIES, PROBES)),
    area=(float, _BODIES),
    rung=(float, _BODIES),
    least_radius=(float, _BODIES),
    climb=(float, _BODIES),
    em=(float, _BODIES),
    is_pinned=(np.uint8, _BODIES),
    clearance=(float, (_BODIES, _BODIES)),
    # The Room.
    room_area=float,
    unit=float,
    margin=float,
    spot_count=np.int64,
    spots=(complex, MOST_SPOTS),
    spot_depth=(float, MOST_SPOTS),
    # The search's working space. A pair is a prober, an obstacle and where their contacts end.
    random_state=np.int64,
    pair_count=np.int64,
    pairs=(np.uint32, (_BODIES**2, 3)),
    contacts=(complex, _BODIES**2 * PROBES),
    patch=(float, MOST_SPOTS),
    nearest=(np.uint32, MOST_SPOTS),
    pulls=(complex, _BODIES),
    sizes=(float, _BODIES),
    forces=(float, (_BODIES, 4)),
    rates=(float, (_BODIES, 4)),
    mean_force=(float, (_BODIES, 4)),
    mean_square=(float, (_BODIES, 4)),
)

SCHEDULE = _record(
    **dict.fromkeys(("rivals", "steps", "probes", "steps_per_list"), np.int64),
    **dict.fromkeys(("stride", "slowing", "pressure", "easing", "spread"), float),
)


def blank(kind: np.dtype[Any]) -> Record:
    return np.zeros(1, kind)[0]


def schedule(
    *,
    steps: int,
    probes: int,
    stride: tuple[float, float],
    pressure: tuple[float, float],
    steps_per_list: int = 6,
    spread: float = 0,
    rivals: int = 1,
) -> Record:
    """One relaxation. Stride and pressure go geometrically from their first value to their last.

    Lengths are millimetres on the standard card. Listing contacts costs as much as several steps,
    so each list serves for `steps_per_list`. `spread` is how strongly empty patches draw symbols.
    """
    slowing, easing = (np.float32((b / a) ** (1 / (steps - 1))) for a, b in (stride, pressure))
    values = rivals, steps, probes, steps_per_list, stride[0], slowing, pressure[0], easing, spread
    return np.array([values], SCHEDULE)[0]
