"""Checks the plain values that adjust a picture. They may come from anyone's file."""

import reprlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from numbers import Real
from typing import Any

from deckmaker.errors import DeckmakerError

Spot = tuple[float, float]
"""Across and down, as shares of the upright picture."""


@contextmanager
def about(picture: str) -> Iterator[None]:
    """Names the picture in any complaint about its values."""
    try:
        yield
    except DeckmakerError as error:
        raise DeckmakerError(f"{picture}: {error.message.template}") from None


def invalid(rule: str, value: Any) -> DeckmakerError:
    return DeckmakerError(f"{rule}, not {reprlib.repr(value)}.")


def number(value: Any, least: float, most: float, name: str) -> float:
    if not _is_between(value, least, most):
        raise invalid(f"{name} must be a number from {least:g} to {most:g}", value)
    return float(value)


def spot(value: Any, name: str) -> Spot:
    rule = f"{name} must be two numbers from 0 to 1, across and down"
    shares = sequence(value, rule)
    if len(shares) != 2 or not all(_is_between(share, 0, 1) for share in shares):
        raise invalid(rule, value)
    return float(shares[0]), float(shares[1])


def spots(value: Any, fewest: int, most: int, name: str) -> tuple[Spot, ...]:
    rule = f"{name} must be a list of {fewest} to {most:,} points"
    if not fewest <= len(points := sequence(value, rule)) <= most:
        raise invalid(rule, len(points))
    return tuple(spot(point, f"each point of {name}") for point in points)


def sequence(value: Any, rule: str) -> Sequence[Any]:
    """A list, a tuple or a NumPy array."""
    items = value.tolist() if hasattr(value, "tolist") else value
    if not isinstance(items, list | tuple):
        raise invalid(rule, value)
    return items


def _is_between(value: Any, least: float, most: float) -> bool:
    is_number: bool = isinstance(value, Real) and not isinstance(value, bool)
    return is_number and bool(least <= value <= most)
