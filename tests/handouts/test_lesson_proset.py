"""ProSet's problems, solved afresh by counting dots."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from deckmaker import ProSet

DEALS = [(dots, seed) for dots in range(3, 8) for seed in range(12 if dots == 6 else 4)]


def dots_on(cards):
    return Counter(n for card in cards for n, digit in enumerate(f"{card:b}"[::-1]) if digit == "1")


def is_set(cards):
    return len(set(cards)) == len(cards) and not any(n % 2 for n in dots_on(cards).values())


def sets_in(cards, sizes):
    return [chosen for size in sizes for chosen in combinations(cards, size) if is_set(chosen)]


def facts_of(dots, level, seed):
    return {p.name: p.facts for p in ProSet(dots=dots).lesson(level, Random(seed)).problems}


@pytest.mark.parametrize(("dots", "seed"), DEALS)
def test_the_intro_has_the_keys_answers_and_no_others(dots, seed):
    facts, deck = facts_of(dots, "intro", seed), range(1, 2**dots)
    for first, second, third in facts["third"]["sets"]:
        assert [card for card in deck if is_set([first, second, card])] == [third]
    cards = facts["layout"]["cards"]
    named = [["ABCDEFGHI"[cards.index(card)] for card in found] for found in sets_in(cards, [3])]
    assert facts["layout"]["sets"] == named and len(named) >= 2
    parity = facts["parity"]
    assert parity["verdicts"] == [is_set(group) for group in parity["groups"]]
    assert set(parity["verdicts"]) == {True, False}
    assert parity["counts"] == [[dots_on(g)[n] for n in range(dots)] for g in parity["groups"]]
    assert len(set(facts["binary"]["numbers"]) & set(deck)) == 6
    assert facts["whole_deck"]["counts"] == [1, 3, 7, 15, 31, 63, 127][:dots]


@pytest.mark.parametrize(("dots", "seed"), DEALS)
def test_the_advanced_lesson_has_the_keys_answers_and_no_others(dots, seed):
    facts, deck = facts_of(dots, "advanced", seed), range(1, 2**dots)
    for name, answer in ("vectors", "total"), ("last_card", "hidden"):
        cards = facts[name]["cards"]
        assert [card for card in deck if is_set([*cards, card])] == [facts[name][answer]]
    assert sets_in(facts["always"]["cards"], range(1, 9)) == [facts["always"]["found"]]
    assert len(facts["not_always"]["cards"]) == dots
    assert sets_in(facts["not_always"]["cards"], range(1, 8)) == []


@pytest.mark.parametrize("dots", [3, 6])
def test_the_counts_are_those_of_the_whole_deck(dots):
    facts = facts_of(dots, "advanced", 0)
    sets = sets_in(range(1, 2**dots), [3])
    assert facts["counting"]["sets"] == len(sets) == {3: 7, 6: 651}[dots]
    assert facts["counting"]["through"] == sum(1 in found for found in sets)
    heap = set(facts["no_threes"]["heap"])
    assert len(heap) == {3: 4, 6: 32}[dots]
    assert not any(heap.issuperset(found) for found in sets)
