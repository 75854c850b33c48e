import hashlib
from collections import Counter
from itertools import combinations, product

import pytest

from deckmaker.maths.projective_planes import design_for

FULL = {n * n + n + 1 for n in (2, 3, 4, 5, 7, 8, 9, 11)}
COUNTS = [count for count in range(7, 134) if count not in FULL]
# What a few thousand swaps of one card for another reach.
PLAIN_SEARCH = {10: 7, 12: 10, 15: 10, 18: 12, 20: 17, 24: 14, 25: 16, 30: 26, 35: 16, 40: 18}
PLAIN_SEARCH |= {45: 22, 50: 28, 55: 41, 70: 46, 80: 38, 120: 50}


def assert_playable(design, meetings, count):
    shared = [set(one) & set(other) for one, other in meetings]
    assert {len(symbols) for symbols in shared} == {1}
    assert set().union(*shared) == set().union(*design.cards) == set(range(count))
    sizes = [len(set(card)) for card in design.cards]
    assert sizes == [len(card) for card in design.cards]
    assert max(sizes) - min(sizes) <= 1 and max(sizes) <= 12
    assert len(design.cards) >= PLAIN_SEARCH.get(count, 0)
    assert len(design.cards) >= (0.44 if count <= 57 else 0.4) * count
    uses = Counter(item for card in design.cards for item in card)
    assert sorted(uses.values(), reverse=True) == [uses[item] for item in range(count)]
    if count <= 91:
        assert uses[0] <= 3 * uses[count - 1]
        assert min(Counter(map(min, shared)).values()) >= len(shared) / count / 8


def test_every_count_makes_a_fair_deck():
    for count in COUNTS:
        design = design_for(count)
        assert_playable(design, combinations(design.cards, 2), count)
        assert min(map(len, design.cards)) >= 3


def test_every_count_of_pairs_makes_two_piles():
    for count in [7, *COUNTS]:
        design = design_for(count, paired=True)
        piles = [
            [c for c, p in zip(design.cards, design.piles, strict=True) if p == n] for n in (0, 1)
        ]
        assert_playable(design, product(*piles), count)
        assert max(map(len, piles)) <= 2 * min(map(len, piles))
    assert len(design_for(12, paired=True).cards) >= 10


def test_a_full_plane_needs_no_design():
    assert [design_for(count) for count in FULL] == [None] * len(FULL)


@pytest.mark.parametrize(
    ("paired", "digest"), [(False, "38dfcc4c8dfb5ea8"), (True, "c78c16125e8e11b8")]
)
def test_printed_decks_keep_their_deal(paired, digest):
    designs = [design_for(count, paired=paired) for count in range(7, 134)]
    text = repr([design and (design.cards, design.piles) for design in designs])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == digest
