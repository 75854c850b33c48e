"""Decks of any number of items, cut from projective planes.

Take some lines of a plane as cards, and drop each point that can no longer be a match. Splitting a
point into several items then makes up the number. Finding a good choice takes minutes of search,
so the choices are listed in assets/every_item.tsv, and printed decks depend on them.
"""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from deckmaker.maths.difference_sets import translate
from deckmaker.resources import asset

_Part = tuple[int, int]
"""A point of the plane, and which of the items that it becomes."""


@dataclass(frozen=True)
class Design:
    """Cards of items that are numbered from 0, the commonest first."""

    cards: tuple[tuple[int, ...], ...]
    piles: tuple[int, ...]
    """For each card, 0 for a question card or any card of a single pile, and 1 for an answer."""

    @property
    def sizes(self) -> tuple[int, int]:
        """The fewest and the most symbols on a card."""
        return min(map(len, self.cards)), max(map(len, self.cards))


@lru_cache(maxsize=32)
def design_for(items: int, *, paired: bool = False) -> Design | None:
    """The deck in which each of so many items can be the match. None if a full plane is that deck.

    >>> design_for(10).sizes, len(design_for(10).cards), design_for(13)
    ((3, 4), 7, None)
    """
    start = f"{'pairs' if paired else 'single'}\t{items}\t"
    rows = asset("every_item.tsv").read_text(encoding="utf-8").splitlines()
    if not (row := next((row for row in rows if row.startswith(start)), None)):
        return None
    (order,), *lists = (list(map(int, cell.split())) for cell in row.split("\t")[2:])
    first, second, *splits = lists + [[]] * (4 - len(lists))
    return _design(order, (first, second), splits)


def _design(order: int, piles: tuple[list[int], list[int]], splits: list[list[int]]) -> Design:
    shifts = sorted(piles[0] + piles[1])
    lines = {shift: translate(order, shift) for shift in shifts}
    on_cards: dict[_Part, list[int]] = {}
    for point in sorted({point for line in lines.values() for point in line}):
        through = [[shift for shift in pile if point in lines[shift]] for pile in piles]
        is_split = [point in points for points in splits]
        parts = _pair_parts(through, is_split) if piles[1] else _parts(through[0], is_split[0])
        on_cards |= {(point, n): cards for n, cards in enumerate(parts)}
    uses = Counter({part: len(cards) for part, cards in on_cards.items()})
    numbers = {part: number for number, (part, _) in enumerate(uses.most_common())}
    # In the order of the difference set, which gives each symbol different sizes on its cards.
    cards = (
        tuple(
            numbers[point, n]
            for point in lines[shift]
            for n in range(3)
            if shift in on_cards.get((point, n), ())
        )
        for shift in shifts
    )
    return Design(tuple(cards), tuple(int(shift in piles[1]) for shift in shifts))


def _parts(cards: list[int], is_split: bool) -> list[list[int]]:
    """The cards of each item that a point becomes. Three cards may share one, or one each two."""
    if is_split:
        return [list(pair) for pair in combinations(cards, 2)]
    return [cards] if len(cards) > 1 else []


def _pair_parts(piles: list[list[int]], is_split: list[bool]) -> list[list[int]]:
    """Cards of one pile never meet, so they may be shared out between two items."""
    for own, other, split in zip(piles, piles[::-1], is_split, strict=True):
        if split:
            return [own[::2] + other, own[1::2] + other]
    return [piles[0] + piles[1]] if all(piles) else []
