from itertools import product
from random import Random

import pytest

from deckmaker.games.hamilternion import Hamilternion
from deckmaker.games.hamilternion.rules import PACK, Product

VARIATIONS = product(("multiply", "add"), ("negate", "invert"), ("quaternion", "dihedral"))


def times(x, y, values, sign, group):
    a, b = "CHSD".index(x.suit), "CHSD".index(y.suit)
    minus = {"quaternion": "HH SS DD SH DS HD", "dihedral": "HH SH HD SD"}[group]
    value = (x.value + y.value if values == "add" else x.value * y.value) % 13
    if x.suit + y.suit in minus.split():
        value = -value % 13 if sign == "negate" else value and pow(value, -1, 13)
    return value, "CHSD"[a ^ b]


@pytest.mark.parametrize("rule", list(VARIATIONS))
@pytest.mark.parametrize("level", ["intro", "advanced"])
def test_the_keys_products_and_tricks_are_right(level, rule):
    game = Hamilternion(**dict(zip(("values", "sign", "group"), rule, strict=True)))
    if level == "advanced":
        rule = Product().values, Product().sign, Product().group
    facts = [problem.facts for problem in game.lesson(level, Random(str(rule))).problems]
    triples = [triple for f in facts for triple in f.get("products", ())]
    triples += [t[n : n + 3] for f in facts for t in f.get("tricks", ()) for n in range(len(t) - 2)]
    assert len(triples) >= 8
    for x, y, z in triples:
        assert times(x, y, *rule) == (z.value, z.suit)


@pytest.mark.parametrize("seed", range(12))
def test_the_advanced_puzzles_have_the_keys_answers_and_no_others(seed):
    def card(x, y, values="multiply", sign="negate"):
        found = times(x, y, values, sign, "quaternion")
        return next(c for c in PACK if (c.value, c.suit) == found)

    facts = {
        p.facts["kind"]: p.facts for p in Hamilternion().lesson("advanced", Random(seed)).problems
    }
    for x, inverse, _ in facts["inverses"]["products"]:
        assert [y for y in PACK if str(card(x, y)) == "AC"] == [inverse]
    assert facts["commuting"]["commuting"] == 52**2 - 6 * 12**2
    x, y, z = facts["brackets"]["triple"]
    for name, rule in {"standard": (), "add": ("add",), "invert": ("multiply", "invert")}.items():
        both = card(card(x, y, *rule), z, *rule), card(x, card(y, z, *rule), *rule)
        assert facts["brackets"]["brackets"][name] == both
        assert (both[0] == both[1]) == (name == "standard")
    best, hand = facts["choice"]["best"], set(facts["choice"]["hand"])
    assert [len(hand & {card(x, y), card(y, card(x, y))}) for x, y in (best, best[::-1])] == [1, 0]
