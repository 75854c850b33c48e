from collections import Counter
from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckmaker.maths.projective_planes import even_shifts, finite_field, singer

PUBLISHED = {
    2: (0, 1, 3),
    3: (0, 1, 3, 9),
    4: (0, 1, 4, 14, 16),
    5: (0, 1, 3, 8, 12, 18),
    7: (0, 1, 3, 13, 32, 36, 43, 52),
    8: (0, 1, 3, 7, 15, 31, 36, 54, 63),
    9: (0, 1, 3, 9, 27, 49, 56, 61, 77, 81),
    11: (0, 1, 3, 12, 20, 34, 38, 81, 88, 94, 104, 109),
}


@pytest.mark.parametrize("order", PUBLISHED)
def test_singer_sets_are_the_published_ones(order):
    assert singer(order) == PUBLISHED[order]


@pytest.mark.parametrize("order", [13, 16])
def test_larger_orders_give_every_difference_once(order):
    size = order**2 + order + 1
    differences = sorted((a - b) % size for a, b in permutations(singer(order), 2))
    assert differences == list(range(1, size))


@given(st.sampled_from([2, 4, 7, 8, 9, 27, 64, 125, 512, 729, 1331]), st.data())
def test_field_laws(size, data):
    field = finite_field(size)
    elements = [field.zero, *field.powers]
    a, b, c = (data.draw(st.sampled_from(elements)) for _ in range(3))
    add, powers = field.add, field.powers
    logarithm = {element: exponent for exponent, element in enumerate(powers)}

    def times(x, y):
        if field.zero in (x, y):
            return field.zero
        return powers[(logarithm[x] + logarithm[y]) % len(powers)]

    assert len(set(elements)) == size
    assert times(a, add(b, c)) == add(times(a, b), times(a, c))
    assert times(times(a, b), c) == times(a, times(b, c))
    assert add(add(a, b), c) == add(a, add(c, b))
    assert any(times(a, x) == powers[0] for x in elements) == (a != field.zero)


def test_no_field_has_six_elements():
    with pytest.raises(ValueError, match="No field"):
        finite_field(6)


@pytest.mark.parametrize(("order", "count"), [(2, 4), (3, 4), (3, 6), (3, 9), (4, 5), (4, 17)])
def test_smaller_decks_are_as_even_as_brute_force_finds(order, count):
    size = order**2 + order + 1

    def spread(shifts):
        uses = Counter((d + j) % size for j in shifts for d in PUBLISHED[order])
        return max(uses.values()) - min(uses[point] for point in range(size))

    assert len(set(even_shifts(order, count))) == count
    assert spread(even_shifts(order, count)) == min(map(spread, combinations(range(size), count)))
