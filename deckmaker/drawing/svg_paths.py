"""Reads SVG's path data and transforms. They must be well formed, as our own and Twemoji's are."""

import cmath
import math
import re
from collections.abc import Iterator
from typing import Literal

from deckmaker.drawing.geometry import IDENTITY, Matrix, Path, Point, Step, arc, at

NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_COMMAND = re.compile(r"([a-df-zA-DF-Z])([^a-df-zA-DF-Z]*)")
_GIVEN, _FLAG = rf"({NUMBER.pattern})[\s,]*", r"([01])[\s,]*"
_ARC = re.compile(3 * _GIVEN + 2 * _FLAG + 2 * _GIVEN)
"""An arc's two flags need nothing between them and the next number."""
_COUNTS = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "A": 7}


def numbers(text: str) -> list[float]:
    return list(map(float, NUMBER.findall(text)))


def read_transform(text: str) -> Matrix:
    """Raises ValueError at a skew."""
    matrix = IDENTITY
    for name, arguments in re.findall(r"(\w+)\s*\((.*?)\)", text, re.DOTALL):
        match name, numbers(arguments):
            case "matrix", six:
                matrix @= Matrix(*six)
            case "translate", [x, *y]:
                matrix @= at(x, sum(y))
            case "scale", factors:
                matrix @= Matrix(a=factors[0], d=factors[-1])
            case "rotate", [turn, *about]:
                x, down = about or (0, 0)
                matrix @= at(x, down, turn=turn) @ at(-x, -down)
            case _:
                raise ValueError(name)
    return matrix


def read_path(data: str) -> Path:
    """
    >>> read_path("m1 2 3 4h-4z").steps
    (('M', ((1.0, 2.0),)), ('L', ((4.0, 6.0),)), ('L', ((0.0, 6.0),)), ('Z', ()))
    """
    steps: list[Step] = []
    here = start = handle = 0j
    last = ""
    for letter, values in _commands(data):
        verb, origin = letter.upper(), here if letter.islower() else 0j
        if verb == "Z":
            steps.append(("Z", ()))
            here = start
        elif verb == "A":
            end = origin + complex(*values[5:])
            steps += _arc(here, end, *values[:5])
            here = end
        elif verb in "HV":
            across = complex(origin.real + values[0], here.imag)
            here = across if verb == "H" else complex(here.real, origin.imag + values[0])
            steps.append(_step("L", here))
        else:
            points = [origin + z for z in map(complex, values[::2], values[1::2])]
            if verb in "ST":
                is_smooth = last in (("C", "S") if verb == "S" else ("Q", "T"))
                points.insert(0, 2 * here - handle if is_smooth else here)
            if len(points) == 1:
                steps.append(_step("M" if verb == "M" else "L", *points))
            else:
                handle, end = points[-2:]
                if verb in "QT":
                    points = [(here + 2 * handle) / 3, (end + 2 * handle) / 3, end]
                steps.append(_step("C", *points))
            here = points[-1]
            start = here if verb == "M" else start
        last = verb
    return Path(tuple(steps))


def _commands(data: str) -> Iterator[tuple[str, list[float]]]:
    """One for each step, where the data gives a repeated letter only once."""
    for letter, text in _COMMAND.findall(data):
        if letter in "zZ":
            yield letter, []
        elif letter in "aA":
            yield from ((letter, list(map(float, found))) for found in _ARC.findall(text))
        else:
            values, count = numbers(text), _COUNTS[letter.upper()]
            for first in range(0, len(values), count):
                yield letter, values[first : first + count]
                letter = {"M": "L", "m": "l"}.get(letter, letter)


def _step(verb: Literal["M", "L", "C"], *points: complex) -> Step:
    return verb, tuple([(point.real, point.imag) for point in points])


def _arc(
    start: complex, end: complex, rx: float, ry: float, turn: float, large: float, clockwise: float
) -> tuple[Step, ...]:
    if start == end:
        return ()
    if not (rx and ry):
        return (_step("L", end),)
    # Worked out where the ellipse is the unit circle, and the chord's middle is the origin.
    middle = (start + end) / 2
    frame = at(middle.real, middle.imag, turn=turn) @ Matrix(a=abs(rx), d=abs(ry))
    half = complex(*frame.inverse.apply((end.real, end.imag)))
    radius = max(1, abs(half))  # An ellipse that is too small grows to span the chord.
    rise = math.sqrt(radius**2 - abs(half) ** 2) * (-1 if large == clockwise else 1)
    centre = 1j * rise * half / abs(half)
    first, last = (math.degrees(cmath.phase(point - centre)) for point in (-half, half))
    sweep = (last - first) % 360 - (0 if clockwise else 360)
    about: Point = centre.real, centre.imag
    return arc(about, radius, first, first + sweep).transformed(frame).steps[1:]
