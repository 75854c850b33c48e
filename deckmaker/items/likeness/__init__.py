"""How alike two symbols can be."""

from collections.abc import Hashable, Iterable, Iterator
from enum import IntEnum
from itertools import combinations


class Likeness(IntEnum):
    """The closer, the greater."""

    NAME = 1
    """A word, or a caption, names the other's picture."""
    TURNED = 2
    NEARLY = 3
    CASE = 4
    SAME = 5


Finding = tuple[int, int, Likeness]
"""Two positions, the lower first, and how alike the symbols there are."""


def sharing(keys: Iterable[Hashable], likeness: Likeness) -> Iterator[Finding]:
    """A finding for every two equal keys."""
    positions: dict[Hashable, list[int]] = {}
    for position, key in enumerate(keys):
        positions.setdefault(key, []).append(position)
    for group in positions.values():
        yield from ((one, other, likeness) for one, other in combinations(group, 2))
