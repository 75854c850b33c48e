"""Finite projective planes, and the decks that are cut from them.

A plane's lines are the translates of a planar difference set: a set D mod v, in which every
nonzero residue is a difference in exactly one way.
"""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations, pairwise, product
from math import gcd

from deckmaker.resources import asset

Element = tuple[int, ...]
"""A polynomial's coefficients, constant term first."""

_SWAPS = 40_000

_Part = tuple[int, int]
"""A point of the plane, and which of the items that it becomes."""


@dataclass(frozen=True)
class Field:
    """GF(pᵏ), with `powers` listing 1, g, g², … for a primitive element g."""

    characteristic: int
    powers: tuple[Element, ...]

    @property
    def zero(self) -> Element:
        return (0,) * len(self.powers[0])

    def add(self, left: Element, right: Element) -> Element:
        return tuple((a + b) % self.characteristic for a, b in zip(left, right, strict=True))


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


def plane_size(order: int) -> int:
    """The number of points, and of lines, in a projective plane of that order."""
    return order * order + order + 1


@cache
def singer(order: int) -> tuple[int, ...]:
    """Singer's difference set for a prime-power order n, in its least form.

    GF(n³) is a three-dimensional space over GF(n). With g primitive, gⁱ and gʲ span the same
    point just when i ≡ j mod v, and the points of the subspace spanned by 1 and g form a line.

    >>> singer(4)
    (0, 1, 4, 14, 16)
    """
    field, size = finite_field(order**3), plane_size(order)
    scalars = [field.zero, *field.powers[::size]]
    on_line = [field.powers[0], *(field.add(scalar, field.powers[1]) for scalar in scalars)]
    return _least_equivalent([field.powers.index(point) % size for point in on_line], size)


def translate(order: int, shift: int) -> tuple[int, ...]:
    """The line D + shift, in the order of D."""
    return tuple((member + shift) % plane_size(order) for member in singer(order))


@lru_cache(maxsize=64)
def even_shifts(order: int, count: int) -> tuple[int, ...]:
    """The shifts of `count` lines that cover the points as evenly as a search can make them.

    Any two lines meet once, so the count alone fixes the mean and the variance of the number of
    lines through a point. What is left to choose is how far the extremes stray, which the search
    lowers by swapping lines in and out. Printed decks depend on the answer: it uses whole numbers
    and a fixed seed, and must not change.
    """
    size = plane_size(order)
    lines = [set(translate(order, shift)) for shift in range(size)]
    kept, spare = list(range(count)), list(range(count, size))
    if not spare:
        return tuple(kept)
    cost_of = [(size * through - count * (order + 1)) ** 4 for through in range(order + 3)]
    through = [sum(point in lines[shift] for shift in kept) for point in range(size)]
    step_up = [above - cost for cost, above in pairwise(cost_of)]

    rng = random.Random(0).random
    cost = sum(cost_of[n] for n in through)
    best = (max(through) - min(through), cost, tuple(kept))
    for remaining in range(_SWAPS, 0, -1):
        i, j = int(rng() * len(kept)), int(rng() * len(spare))
        leaving, entering = lines[kept[i]], lines[spare[j]]
        change = 0
        for point in leaving - entering:
            change -= step_up[through[point] - 1]
        for point in entering - leaving:
            change += step_up[through[point]]
        # Early on, a slightly worse swap is let through, so that the search leaves local minima.
        if change * _SWAPS > 3 * order * size**4 * remaining:
            continue
        for point in leaving:
            through[point] -= 1
        for point in entering:
            through[point] += 1
        kept[i], spare[j] = spare[j], kept[i]
        cost += change
        if (unevenness := (max(through) - min(through), cost)) < best[:2]:
            best = (*unevenness, tuple(sorted(kept)))
    return best[2]


@lru_cache(maxsize=64)
def mixed_half(order: int, shifts: tuple[int, ...]) -> frozenset[int]:
    """Half of the lines, such that both halves pass through every point where that can be done.

    Among such splits it prefers one that shares each point's lines evenly. Like `even_shifts`,
    it must not change.
    """
    lines = {shift: translate(order, shift) for shift in shifts}
    through = Counter(point for line in lines.values() for point in line)

    def cost(half: list[int]) -> tuple[int, int]:
        inside = Counter(point for shift in half for point in lines[shift])
        one_sided = sum(inside[point] in (0, total) for point, total in through.items())
        return one_sided, sum((2 * inside[p] - total) ** 4 for p, total in through.items())

    rng = random.Random(0).random
    first, second = list(shifts[::2]), list(shifts[1::2])
    lowest = cost(first)
    for _ in range(_SWAPS // 40):
        i, j = int(rng() * len(first)), int(rng() * len(second))
        trial = [*first[:i], second[j], *first[i + 1 :]]
        if (trial_cost := cost(trial)) <= lowest:
            second[j], first, lowest = first[i], trial, trial_cost
    return frozenset(first)


@lru_cache(maxsize=32)
def design_for(items: int, *, paired: bool = False) -> Design | None:
    """The deck in which each of so many items can be the match. None if a full plane is that deck.

    Take some lines of a plane as cards, and drop each point that can no longer be a match.
    Splitting a point into several items then makes up the number. A good choice takes minutes to
    find, so the choices are listed in assets/every_item.tsv, and printed decks depend on them.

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


def prime_power(number: int) -> tuple[int, int] | None:
    """The prime p and exponent k with pᵏ = number, if there are any.

    >>> prime_power(8), prime_power(6)
    ((2, 3), None)
    """
    prime = next((p for p in range(2, number + 1) if number % p == 0), None)
    if prime is None:
        return None
    return next(((prime, k) for k in range(1, number) if prime**k == number), None)


@cache
def finite_field(size: int) -> Field:
    """The field with that many elements.

    Each rule xᵏ = (a polynomial of lower degree) is tried until the powers of x run through every
    nonzero polynomial. All of them are then invertible, so they form a field, and x is primitive.
    """
    factors = prime_power(size)
    if factors is None:
        raise ValueError(f"No field has {size} elements.")
    prime, degree = factors
    rules = (rule for rule in product(range(prime), repeat=degree) if rule[0])
    cycles = (_powers_of_x(rule, prime) for rule in rules)
    return Field(prime, next(cycle for cycle in cycles if len(cycle) == size - 1))


def _powers_of_x(rule: Element, prime: int) -> tuple[Element, ...]:
    one = (1,) + (0,) * (len(rule) - 1)
    powers = [one]
    while True:
        *shifted, overflow = 0, *powers[-1]
        following = tuple((a + overflow * b) % prime for a, b in zip(shifted, rule, strict=True))
        if following == one:
            return tuple(powers)
        powers.append(following)


def _least_equivalent(members: Sequence[int], size: int) -> tuple[int, ...]:
    units = (unit for unit in range(1, size) if gcd(unit, size) == 1)
    return min(
        tuple(sorted(unit * (member - origin) % size for member in members))
        for unit in units
        for origin in members
    )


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
