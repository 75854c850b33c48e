"""Hamilternion's problems, solved afresh from a product written out here."""

from itertools import product
from random import Random

import pytest

from deckmaker import Hamilternion
from deckmaker.games.hamilternion.rules import PACK

STANDARD = "multiply", "negate", "quaternion"
VARIATIONS = product(("multiply", "add"), ("negate", "invert"), ("quaternion", "dihedral"))
UNITS = {"1": (1, 0), "i": (1j, 0), "j": (0, 1), "k": (0, 1j)}
UNITS |= {f"−{name}": (-a, -b) for name, (a, b) in UNITS.items()}


def times(x, y, values="multiply", sign="negate", group="quaternion"):
    minus = {"quaternion": "HH SS DD SH DS HD", "dihedral": "HH SH HD SD"}[group]
    value = (x.value + y.value if values == "add" else x.value * y.value) % 13
    if x.suit + y.suit in minus.split():
        value = -value % 13 if sign == "negate" else value and pow(value, -1, 13)
    suit = "CHSD"["CHSD".index(x.suit) ^ "CHSD".index(y.suit)]
    return next(card for card in PACK if (card.value, card.suit) == (value, suit))


def facts_of(game, level, seed):
    return {problem.name: problem.facts for problem in game.lesson(level, Random(seed)).problems}


@pytest.mark.parametrize("rule", list(VARIATIONS))
@pytest.mark.parametrize("level", ["intro", "advanced"])
def test_the_keys_products_and_tricks_are_right(level, rule):
    game = Hamilternion(**dict(zip(("values", "sign", "group"), rule, strict=True)))
    rule = STANDARD if level == "advanced" else rule
    for seed in range(3):
        facts = facts_of(game, level, f"{rule} {seed}").values()
        triples = [triple for fact in facts for triple in fact.get("products", ())]
        tricks = [trick for fact in facts for trick in fact.get("tricks", ())]
        assert len(triples) >= 10 and len(tricks) == 4
        assert all(times(x, y, *rule) == z for x, y, z in triples)
        for trick in tricks:
            called = [times(*trick[n : n + 2], *rule) for n in range(len(trick) - 1)]
            assert list(trick[2:]) == called[:-1]
            assert len(trick) == len(set(trick)) and (len(trick) == 4 or called[-1] in trick)


def test_the_wheel_the_clock_and_the_groups_table():
    intro, advanced = (facts_of(Hamilternion(), level, 0) for level in ("intro", "advanced"))
    entries = [*intro["wheel"]["units"], *advanced["group"]["units"]]
    assert len(entries) == 9 + 64
    for x, y, z in entries:
        (a, b), (c, d) = UNITS[x], UNITS[y]  # A quaternion is a pair of complex numbers.
        assert (a * c - b * d.conjugate(), a * d + b * c.conjugate()) == UNITS[z]
    for a, b, whole, left in intro["clock"]["remainders"]:
        assert whole == a * b and whole in range(left, 200, 13) and left < 13


@pytest.mark.parametrize("seed", range(15))
def test_the_advanced_puzzles_have_the_keys_answers_and_no_others(seed):
    facts = facts_of(Hamilternion(), "advanced", seed)
    for x, inverse, _ in facts["inverses"]["products"]:
        assert [y for y in PACK if str(times(x, y)) == "AC"] == [inverse]
    assert facts["commuting"]["count"] == 1840
    x, y, z = facts["brackets"]["triple"]
    for name, rule in {"standard": (), "add": ("add",), "invert": ("multiply", "invert")}.items():
        both = times(times(x, y, *rule), z, *rule), times(x, times(y, z, *rule), *rule)
        assert facts["brackets"]["both"][name] == both
        assert (both[0] == both[1]) == (name == "standard")
    shed = [
        [len({*hand} & {times(x, y), times(y, times(x, y))}) for x, y in (best, best[::-1])]
        for best, hand in facts["choice"]["puzzles"]
    ]
    assert shed == [[1, 0], [2, 1]]
