"""The search for a full card: scatter, relax and hop. docs/packing.md describes the method.

Numba compiles this file, and notices changes to no other, so all that it compiles stands here.
Set NUMBA_DISABLE_JIT=1 to step through it. Points are complex numbers, in millimetres from the
card's centre, so multiplying by a unit number turns them. Nothing is left to a processor's own
rounding: the search is chaotic, and one different bit would give a different card.
"""

import math
from collections.abc import Callable
from copy import copy
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.extending import register_jitable

from deckmaker.packing.fields import CELLS, SPAN, Floats
from deckmaker.packing.records import CARD, LAYOUT, SCHEDULE, Record

F = TypeVar("F", bound=Callable[..., Any])

_LARGEST_TYPE = 20
"""The em on the standard card, in millimetres. Beyond it a digit reads as a shape."""
_WALL_STIFFNESS = 2.0
"""Two symbols probe each other, but walls have no probes, so their springs count twice."""
_MOMENTUM, _SMOOTHING = 0.65, 0.66
"""Adam's memories of the force and of its square are short, since contacts come and go quickly."""
_TURN_RATE, _DRIFT_RATE, _SCALE_RATE = 1.4, 0.6, 0.015
"""How far each unknown moves in a stride of 1 mm. Angle and drift are divided by the radius."""
_REACH, _LEAST_REACH = 2.8, 0.4
"""Strides, and further millimetres, that a probe may travel before contacts are listed again."""
_UNNOTICED = 10
"""An empty patch no wider than this passes for ordinary space between symbols."""
_PATCH_COST = 0.008
"""Fullness worth giving up to narrow the widest empty patch by a millimetre."""
_FIRST_FILL = 0.8
"""The share of the room that enclosing circles take at first."""
_TRIES = 30
"""Random spots among which each symbol takes the clearest."""
_DEFLATE = 0.13
"""A hop shrinks the card's symbols by this logarithm, which gives them space to rearrange."""
_LEAP_SHARE = 0.07
"""Swaps gain more than leaps, but never change the pattern of places."""
_NEAR_SHARE = 0.45
"""Of swaps, those with one of the next two rungs. Like sizes disturb the rest less."""
_X, _Y, _ANGLE, _DRIFT = range(4)

_CARD, _LAYOUT, _SCHEDULE = map(numba.from_dtype, (CARD, LAYOUT, SCHEDULE))
_OPTIONS = {"error_model": "numpy", "_nrt": False}
"""No check for division by zero, and no reference counts, as nothing here allocates."""


def _part(function: F) -> F:
    """Compiles a function into those that call it."""
    return cast(F, register_jitable(**_OPTIONS)(function))


class _Cache(FunctionCache):  # type: ignore[misc]
    """Numba's cache, without first loading its compiler, which is slow and takes much memory.

    Code that allocates would need the runtime that is loaded with it.
    """

    def load_overload(self, signature: object, context: Any) -> object:
        context = copy(context)
        context.refresh = lambda: None
        return super().load_overload(signature, context)


def _entry(*signature: object) -> Callable[[F], F]:
    """Compiles a function of these types for Python to call, or loads it from Numba's cache."""

    def compiled(function: F) -> F:
        if numba.config.DISABLE_JIT:
            return function
        entry = numba.njit(nogil=True, **_OPTIONS)(function)
        try:
            entry._cache = _Cache(function)
            entry.compile(signature)
        except (RuntimeError, OSError):  # No folder for the cache can be written to.
            return cast(F, numba.njit(signature, nogil=True, **_OPTIONS)(function))
        entry.disable_compile()
        return cast(F, entry)

    return compiled


@_entry(numba.float32[:, ::1], numba.float32[::1], numba.float32[:, ::1])
def measure_field(points: Floats, centres: Floats, squares: Floats) -> None:
    """Lowers each cell to the square of the distance from its centre to the nearest point."""
    for n in range(points.shape[1]):
        x, y = points[0, n], points[1, n]
        for row in range(CELLS):
            down = (centres[row] - y) * (centres[row] - y)
            for column in range(CELLS):
                square = (centres[column] - x) * (centres[column] - x) + down
                least = squares[row, column]
                # Without `abs`, this compiles to a conditional store, which is four times as slow.
                squares[row, column] = abs(square if square < least else least)


@_part
def _within(value: float, least: float, most: float) -> float:
    value = value if value > least else least
    return value if value < most else most


@_part
def _length(point: complex) -> float:
    return math.sqrt(point.real * point.real + point.imag * point.imag)


@_part
def _exp(power: float) -> float:
    """Without the last digits, on which systems disagree."""
    return float(np.float32(math.exp(power)))


@_part
def _log(value: float) -> float:
    return float(np.float32(math.log(value)))


@_part
def _turn(angle: float) -> complex:
    """cos + i sin, from a short series for half of the angle."""
    x = angle / 2 - math.pi * np.floor(angle / (2 * math.pi) + 0.5)
    square = x * x
    cos = 1 - square * (1 / 2 - square * (1 / 24 - square * (1 / 720)))
    sin = x * (1 - square * (1 / 6 - square * (1 / 120)))
    shrink = 1 / (cos * cos + sin * sin)
    return complex((cos * cos - sin * sin) * shrink, 2 * cos * sin * shrink)


@_part
def _scaled(point: complex, factor: float) -> complex:
    return complex(point.real * factor, point.imag * factor)


@_part
def _random(card: Record) -> float:
    """From 0 up to 1, by Park and Miller's generator."""
    card.random_state = card.random_state * 48271 % 2147483647
    return float(card.random_state / 2147483647)


@_part
def _random_angle(card: Record) -> float:
    return float((2 * _random(card) - 1) * card.most_turn)


@_part
def _keep_to_ladder(card: Record, layout: Record) -> None:
    """The end rungs are fixed. The others stay near their places, and in order."""
    top, sizes = card.count - 1, card.sizes
    for n in range(1, top):
        drift = _within(layout.places[n, _DRIFT], -card.most_drift, card.most_drift)
        size, at = _within(card.rung[n] + drift, 0.0, card.rung[top]), n
        while at > 1 and sizes[at - 1] > size:
            sizes[at] = sizes[at - 1]
            at -= 1
        sizes[at] = size
    for n in range(card.count):
        layout.places[n, _DRIFT] = sizes[n] - card.rung[n] if 0 < n < top else 0.0


@_part
def _constrain(card: Record, layout: Record) -> None:
    """Brings the unknowns within their limits, and each pose that is not pinned up to date."""
    _keep_to_ladder(card, layout)
    places, largest_type = layout.places, _LARGEST_TYPE * card.unit
    excess = 1.0
    for n in range(card.count):
        if card.is_pinned[n]:
            continue
        if card.most_turn < math.pi:
            places[n, _ANGLE] = _within(places[n, _ANGLE], -card.most_turn, card.most_turn)
        size = layout.scale + card.climb[n] * (card.rung[n] + places[n, _DRIFT])
        layout.centre[n] = complex(places[n, _X], places[n, _Y])
        layout.turn[n] = _turn(places[n, _ANGLE])
        layout.radius[n] = card.least_radius[n] * _exp(size)
        if layout.radius[n] * card.em[n] > excess * largest_type:
            excess = layout.radius[n] * card.em[n] / largest_type
    if excess > 1:
        layout.scale -= _log(excess)
        for n in range(card.count):
            layout.radius[n] /= 1.0 if card.is_pinned[n] else excess


@_part
def _view(layout: Record, prober: int, obstacle: int) -> tuple[complex, complex]:
    """The prober's point p lies at `factor × p + offset` in the obstacle's field."""
    undo = _scaled(layout.turn[obstacle].conjugate(), 1 / layout.radius[obstacle])
    factor = _scaled(layout.turn[prober], layout.radius[prober]) * undo
    return factor, (layout.centre[prober] - layout.centre[obstacle]) * undo


@_part
def _look_up(card: Record, body: int, point: complex) -> tuple[float, complex, float]:
    """The body's signed distance at a point of its field, and its plane's slope and height."""
    column = _within(point.real * (CELLS / (2 * SPAN)) + CELLS / 2, 0.0, CELLS - 1.0)
    row = _within(point.imag * (CELLS / (2 * SPAN)) + CELLS / 2, 0.0, CELLS - 1.0)
    cell = np.uint32(np.int32(row) * CELLS + np.int32(column))
    slope = complex(np.float64(card.fields[body, cell, 0]), np.float64(card.fields[body, cell, 1]))
    height = card.fields[body, cell, 2]
    return slope.real * point.real + slope.imag * point.imag + height, slope, height


@_part
def _find_contacts(card: Record, layout: Record, probes: int, reach: float) -> None:
    """Lists which of each symbol's first `probes` are within `reach` of falling short.

    A contact is a probe of one symbol in the field of another body, its obstacle. The walls are
    the last body.
    """
    walls, pairs, end = card.count, 0, 0
    for prober in range(walls):
        for obstacle in range(walls + 1):
            near, first = card.clearance[prober, obstacle] + reach, end
            apart = layout.centre[prober] - layout.centre[obstacle]
            span = layout.radius[prober] + layout.radius[obstacle] + near
            is_far = apart.real * apart.real + apart.imag * apart.imag > span * span
            if obstacle == prober or (is_far and obstacle != walls):
                continue
            factor, offset = _view(layout, prober, obstacle)
            near /= layout.radius[obstacle]
            for n in range(probes):
                probe = card.contacts[np.uint64(end)] = card.probes[prober, n]
                end += _look_up(card, obstacle, factor * probe + offset)[0] < near
            card.pairs[pairs, 0], card.pairs[pairs, 1], card.pairs[pairs, 2] = prober, obstacle, end
            pairs += end > first
    card.pair_count = pairs


@_part
def _add_spring_forces(card: Record, layout: Record) -> float:
    """A contact that falls short of its clearance is a spring. Returns the energy of them all.

    A body's force is how fast that falls with its x, y, angle and the logarithm of its size.
    """
    energy, first = 0.0, np.uint32(0)
    for pair in range(card.pair_count):
        prober, obstacle, end = card.pairs[pair, 0], card.pairs[pair, 1], card.pairs[pair, 2]
        factor, offset = _view(layout, prober, obstacle)
        radius = layout.radius[obstacle]
        clearance = card.clearance[prober, obstacle] / radius
        # The springs as the obstacle sees them. A moment's real part stretches, and the rest turns.
        push, moment, swell, squares = 0j, 0j, 0.0, 0.0
        for n in range(first, end):
            point = factor * card.contacts[n] + offset
            distance, slope, height = _look_up(card, obstacle, point)
            shortfall = _within(clearance - distance, 0.0, math.inf)
            spring = _scaled(slope, shortfall)
            push += spring
            moment += point.conjugate() * spring
            swell += shortfall * height
            squares += shortfall * shortfall
        strength = radius * (_WALL_STIFFNESS if obstacle == card.count else 1.0)
        force = _scaled(layout.turn[obstacle] * push, strength)
        own, lever = moment - offset.conjugate() * push, strength * radius
        _add_force(card, prober, force, lever * own.imag, lever * own.real)
        _add_force(card, obstacle, -force, -lever * moment.imag, lever * swell)
        energy, first = energy + lever * squares / 2, end
    return energy


@_part
def _add_force(card: Record, body: int, push: complex, twist: float, swell: float) -> None:
    card.forces[body, _X] += push.real
    card.forces[body, _Y] += push.imag
    card.forces[body, _ANGLE] += twist
    card.forces[body, _DRIFT] += swell


@_part
def _find_patches(card: Record, layout: Record) -> int:
    """For each spot, its nearest symbol and by how much the empty circle about it is too wide.

    Returns the spot whose circle is the widest.
    """
    for spot in range(card.spot_count):
        card.patch[spot] = math.inf
    for n in range(card.count):
        undo = _scaled(layout.turn[n].conjugate(), 1 / layout.radius[n])
        for spot in range(card.spot_count):
            point = (card.spots[spot] - layout.centre[n]) * undo
            distance = _look_up(card, n, point)[0] * layout.radius[n]
            is_nearer = distance < card.patch[spot]
            card.nearest[spot] = n if is_nearer else card.nearest[spot]
            card.patch[spot] = distance if is_nearer else card.patch[spot]
    widest = 0
    for spot in range(card.spot_count):
        radius = _within(card.patch[spot], -math.inf, card.spot_depth[spot] + card.margin)
        card.patch[spot] = 2 * radius / card.unit - _UNNOTICED
        widest = spot if card.patch[spot] > card.patch[widest] else widest
    return widest


@_part
def _find_pulls(card: Record, layout: Record, strength: float) -> None:
    """Every empty patch draws the symbol that is nearest to it."""
    for n in range(card.count):
        card.pulls[n] = 0
    if strength:
        _find_patches(card, layout)
        for spot in range(card.spot_count):
            if card.patch[spot] > 0:
                towards = card.spots[spot] - layout.centre[card.nearest[spot]]
                pull = strength * card.patch[spot] / (_length(towards) + 1e-6)
                card.pulls[card.nearest[spot]] += _scaled(towards, pull)


@_part
def _ink(card: Record, layout: Record, n: int) -> float:
    return float(card.area[n] * layout.radius[n] * layout.radius[n])


@_part
def _inked_area(card: Record, layout: Record) -> float:
    area = 0.0
    for n in range(card.count):
        area += _ink(card, layout, n)
    return area


@_part
def _weight(card: Record, pressure: float) -> float:
    """The pressure for a whole card, such that springs yield alike on every card."""
    return float(pressure * card.count / 2 * card.unit * card.unit)


@_part
def _descend(card: Record, layout: Record, stride: float) -> None:
    """One step of Kingma and Ba's Adam: follow the mean force, over its root mean square.

    The scale feels all that swells any symbol. Its force takes the place of the walls' drift.
    """
    walls, forces, mean, square = card.count, card.forces, card.mean_force, card.mean_square
    forces[walls, _DRIFT] = 0.0
    for n in range(walls):
        forces[walls, _DRIFT] += 0.0 if card.is_pinned[n] else forces[n, _DRIFT]
    for n in range(walls + 1):
        for k in range(4):
            mean[n, k] += (1 - _MOMENTUM) * (forces[n, k] - mean[n, k])
            square[n, k] += (1 - _SMOOTHING) * (forces[n, k] * forces[n, k] - square[n, k])
            forces[n, k] = stride * card.rates[n, k] * mean[n, k] / math.sqrt(square[n, k] + 1e-12)
    for n in range(walls):
        for k in range(4):
            layout.places[n, k] += forces[n, k]
    layout.scale += forces[walls, _DRIFT]


@_part
def _start_from_rest(card: Record, layout: Record) -> None:
    for n in range(card.count + 1):
        # Where a wide gap leaves symbols minute, they must not spin and swell without bound.
        lever = _within(layout.radius[n] / card.unit, 5.0, math.inf)
        rates = card.unit, card.unit, _TURN_RATE / lever, _DRIFT_RATE / lever
        for k in range(4):
            card.rates[n, k] = 0.0 if card.is_pinned[n] else rates[k]
            card.mean_force[n, k] = card.mean_square[n, k] = 0.0
    card.rates[card.count, _DRIFT] = _SCALE_RATE


@_entry(_CARD, _LAYOUT, _SCHEDULE)
def relax(card: Record, layout: Record, schedule: Record) -> None:
    """Pressure inflates the symbols while springs push them apart.

    It descends the energy `springs − pressure × log(inked area)`. High pressure squeezes symbols
    past each other; as it falls, the overlaps fade and a snug layout is left. The layout's merit
    is then the logarithm of its inked area, less what that owes to overlaps.
    """
    stride, pressure = schedule.stride, schedule.pressure
    _constrain(card, layout)
    _start_from_rest(card, layout)
    for step in range(schedule.steps):
        if step % schedule.steps_per_list == 0:
            _find_contacts(
                card, layout, schedule.probes, (_REACH * stride + _LEAST_REACH) * card.unit
            )
            _find_pulls(card, layout, schedule.spread * card.unit)
        # Pressure acts on the logarithm of a symbol's size with twice its share of the ink.
        inflation = 2 * _weight(card, pressure) / _inked_area(card, layout)
        for n in range(card.count + 1):
            card.forces[n, _X], card.forces[n, _Y] = card.pulls[n].real, card.pulls[n].imag
            card.forces[n, _ANGLE], card.forces[n, _DRIFT] = 0.0, inflation * _ink(card, layout, n)
        _add_spring_forces(card, layout)
        _descend(card, layout, stride)
        _constrain(card, layout)
        stride, pressure = stride * schedule.slowing, pressure * schedule.easing
    owed = _add_spring_forces(card, layout) / _weight(card, pressure / schedule.easing)
    layout.merit = _log(_inked_area(card, layout)) - owed


@_part
def _move(layout: Record, n: int, centre: complex, angle: float) -> None:
    layout.centre[n] = centre
    layout.places[n, _X], layout.places[n, _Y] = centre.real, centre.imag
    layout.places[n, _ANGLE] = angle


@_part
def _scatter(card: Record, layout: Record) -> None:
    """Drops the symbols, largest first, each on the clearest of some random spots."""
    circles = 0.0
    for n in range(card.count):
        radius = card.least_radius[n] * _exp(card.climb[n] * card.rung[n])
        circles += math.pi * radius * radius
    layout.scale = _log(_FIRST_FILL * card.room_area / circles) / 2
    _constrain(card, layout)
    for n in range(card.count - 1, -1, -1):
        clearest = math.inf if card.is_pinned[n] else -math.inf
        for _ in range(_TRIES):
            # Any spot with space enough will do, or the largest would always take the middle.
            if clearest >= layout.radius[n]:
                break
            spot = int(_random(card) * card.spot_count)
            space = card.spot_depth[spot]
            for other in range(card.count):
                if other > n or card.is_pinned[other]:
                    apart = _length(card.spots[spot] - layout.centre[other])
                    space = _within(apart - layout.radius[other], -math.inf, space)
            if space > clearest:
                clearest = space
                _move(layout, n, card.spots[spot], _random_angle(card))


@_part
def _change(card: Record, layout: Record) -> None:
    """One symbol leaps into the widest empty patch, or two change places, at new angles."""
    one = int(_random(card) * card.count)
    here, there = layout.centre[one], 0j
    if _random(card) < _LEAP_SHARE:
        there = card.spots[_find_patches(card, layout)]
    else:
        reach = 2 if _random(card) < _NEAR_SHARE else card.count - 1
        other = (one + 1 + int(_random(card) * reach)) % card.count
        there = layout.centre[other]
        if not card.is_pinned[other]:
            _move(layout, other, here, _random_angle(card))
    if not card.is_pinned[one]:
        _move(layout, one, there, _random_angle(card))
    layout.scale -= _DEFLATE


@_entry(_CARD, _LAYOUT[::1], _SCHEDULE[::1], numba.boolean)
def hop(card: Record, rivals: Record, rounds: Record, is_first: bool) -> None:
    """A race between rival changes to the first layout, whose place the winner takes.

    Most come to nothing, and that shows early, so each round is finer and has fewer rivals. The
    winner's merit is lessened by its widest empty patch. A first hop scatters in place of changing.
    """
    left = len(rivals)
    for n in range(left - 1, -1, -1):
        rivals[n] = rivals[0]
        if is_first:
            _scatter(card, rivals[n])
        else:
            _change(card, rivals[n])
    for number in range(len(rounds)):
        while left > rounds[number].rivals:
            weakest = 0
            for n in range(left):
                weakest = n if rivals[n].merit < rivals[weakest].merit else weakest
            left -= 1
            rivals[weakest] = rivals[left]
        for n in range(left):
            relax(card, rivals[n], rounds[number])
    widest = card.patch[_find_patches(card, rivals[0])]
    rivals[0].merit -= _PATCH_COST * _within(widest, 0.0, math.inf)
