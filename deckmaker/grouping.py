"""Sorts things into groups, and splits them into batches."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import TypeVar

K = TypeVar("K")
T = TypeVar("T")


def grouped(pairs: Iterable[tuple[K, T]]) -> dict[K, list[T]]:
    """The values that have each key, in the order in which they came.

    >>> grouped((len(word), word) for word in ("cat", "ox", "dog"))
    {3: ['cat', 'dog'], 2: ['ox']}
    """
    groups: dict[K, list[T]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups


def in_batches(things: Sequence[T], size: int) -> list[Sequence[T]]:
    return [things[start : start + size] for start in range(0, len(things), size)]


def evenly(count: int, most: int) -> int:
    """How many to a batch, for the fewest batches and the fullest last one.

    >>> evenly(5, 4), evenly(8, 4)
    (3, 4)
    """
    return ceil(count / ceil(count / most)) if count else 1
