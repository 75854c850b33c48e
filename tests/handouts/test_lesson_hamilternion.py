"""Hamilternion's problems, read as they are printed and solved by a product written out here."""

import re
from functools import cache
from itertools import product

import pytest

from deckmaker import Hamilternion
from tests.handouts.printed import (
    assert_only_the_key_has_the_answers,
    cell_texts,
    in_batches,
    problems_of,
)

VARIATIONS = list(product(("multiply", "add"), ("negate", "invert"), ("quaternion", "dihedral")))
RANKS = ["K", "A", *map(str, range(2, 11)), "J", "Q"]
SUITS = "CHSD"
PACK = [rank + suit for rank in RANKS for suit in SUITS]
MINUS = {"quaternion": "HH SS DD SH DS HD", "dihedral": "HH SH HD SD"}
UNITS = {"1": (1, 0), "i": (1j, 0), "j": (0, 1), "k": (0, 1j)}
UNITS |= {f"−{name}": (-a, -b) for name, (a, b) in UNITS.items()}


def value(card):
    return RANKS.index(card[:-1])


def combined(a, b, values):
    return a + b if values == "add" else a * b


def under_minus(number, sign):
    return -number % 13 if sign == "negate" else number and pow(number, -1, 13)


def times(x, y, values="multiply", sign="negate", group="quaternion"):
    number = combined(value(x), value(y), values) % 13
    if x[-1] + y[-1] in MINUS[group].split():
        number = under_minus(number, sign)
    return RANKS[number] + SUITS[SUITS.index(x[-1]) ^ SUITS.index(y[-1])]


def called_for(x, y, *rule):
    """The third and fourth cards of a trick, with a cross for any that is not played."""
    trick = [x, y]
    while len(trick) < 4 and (card := times(*trick[-2:], *rule)) not in trick:
        trick.append(card)
    return [*trick, "×", "×"][2:4]


def unit_product(x, y):
    (a, b), (c, d) = UNITS[x], UNITS[y]  # A quaternion is a pair of complex numbers.
    result = a * c - b * d.conjugate(), a * d + b * c.conjugate()
    return next(name for name, unit in UNITS.items() if unit == result)


def outline_of(art):
    return "".join(re.findall(r' d="([^"]*)"', getattr(art, "svg", "")))


@cache
def suit_signs():
    """The suit of each sign, going by the unit beside it at the head of the table of suits."""
    problem = problems_of(Hamilternion(), "intro", 0, outline_of)["products"]
    heads = problem.tables[0][0][1:]
    return {head.pictures[0]: SUITS["1ijk".index(*head.words)] for head in heads}


def problems_for(rule, level, seed):
    game = Hamilternion(**dict(zip(("values", "sign", "group"), rule, strict=True)))
    return problems_of(game, level, seed, lambda art: suit_signs().get(outline_of(art), ""))


@pytest.fixture(scope="module", params=VARIATIONS, ids="-".join)
def rule(request):
    return request.param


@pytest.fixture(scope="module")
def intro(rule):
    return problems_for(rule, "intro", str(rule))


@pytest.fixture(scope="module")
def advanced(rule):
    """This lesson is about the standard product, whatever the deck's."""
    return problems_for(rule, "advanced", str(rule))


def written(area):
    """The cards that are written as a rank and a suit's sign, and any crosses."""
    return [r + s or "×" for r, s in re.findall(r"(\d+|[AJQK]) <([CHSD])>|×", area.text)]


def face(card):
    """A card's face, by the rank and suit in its two corners."""
    corners = re.findall(r"(\d+|[AJQK]) <([CHSD])> (?:[1ijkrs]|rs) \d", card.given.text)
    ((rank, suit),) = set(corners)
    return rank + suit


def equations(problem):
    found = problem.off_cards.find_all("@ <@> · @ <@> = «@ <@>")
    return [tuple(map("".join, in_batches(parts, 2))) for parts in found]


def tricks(problem):
    for first, second in in_batches(problem.cards, 2):
        yield face(first), face(second), written(problem.after(second).answers)


def assert_right_working(area, x, y, values, sign, group):
    whole = combined(value(x), value(y), values)
    assert area.find(f"# {'+' if values == 'add' else '×'} # = #") == (value(x), value(y), whole)
    assert area.find_all("which is # mod 13") == [(whole % 13,)] * (whole >= 13)
    if x[-1] + y[-1] in MINUS[group].split():
        assert area.find("turns # into #") == (whole % 13, under_minus(whole % 13, sign))
    else:
        assert "no minus sign" in area.text


def assert_both_orders(problem, pairs, *rule):
    found = in_batches(equations(problem), 2)
    assert len(found) == pairs
    for (x, y, xy), reverse in found:
        assert (xy, reverse) == (times(x, y, *rule), (y, x, times(y, x, *rule)))
    assert {one[-1] == other[-1] for one, other in found} == {True, False}


def test_every_problem_is_solved_here(intro, advanced):
    assert " ".join(intro) == "example clock wheel minus products order trick"
    assert " ".join(advanced) == "example group inverses commuting brackets choice"


def test_the_first_example_needs_nothing_that_is_taught_later(intro, rule):
    x, y, xy = map(face, (problem := intro["example"]).cards)
    assert xy == times(x, y, *rule) == "".join(problem.find("The product is @ <@>"))
    assert (x[-1], value(xy)) == ("C", combined(value(x), value(y), rule[0]))
    assert not re.search("mod|minus", problem.off_cards.text)


def test_the_worked_examples(intro, advanced):
    for problem in intro["minus"], advanced["example"]:
        x, y, xy = map(face, problem.cards)
        assert xy == times(x, y) == "".join(problem.find("The product is @ <@>"))
        assert_right_working(problem.off_cards, x, y, *VARIATIONS[0])


def test_a_minus_sign_is_worked_and_then_practised(intro):
    assert "The minus sign turns 6 into 7" in intro["minus"].text
    found = re.findall(r"− ?(\d+) → «(\d+)»", intro["minus"].text)
    assert [int(value) + int(left) for value, left in found] == [13] * 4
    products = equations(intro["minus"])
    assert [xy for *_, xy in products] == [times(x, y) for x, y, _ in products]
    assert [x[-1] + y[-1] in MINUS["quaternion"].split() for x, y, _ in products] == [True] * 3


def test_the_wheel(intro):
    found = intro["wheel"].find_all("@ × @ = «@»")
    assert sorted(found) == [(x, y, unit_product(x, y)) for x, y in product("ijk", repeat=2)]


def test_the_clock(intro):
    found = intro["clock"].find_all("# × # = «#» → «#»")
    assert len(found) == 9
    assert found == [(a, b, a * b, a * b % 13) for a, b, *_ in found]


def test_the_products_and_their_working(intro, rule):
    problem = intro["products"]
    pairs = in_batches(problem.cards, 2)
    assert len(pairs) == 3
    for first, second in pairs:
        x, y = face(first), face(second)
        below = problem.under(first, 24, beyond=(6, second.right - first.right + 6))
        assert equations(below) == [(x, y, times(x, y, *rule))]
        assert_right_working(below.answers, x, y, *rule)


def test_the_tables_to_look_products_up_in(intro, rule):
    values, sign, group = rule
    suits, numbers, minus = map(cell_texts, intro["products"].tables)
    assert (len(suits), len(numbers), len(minus[0])) == (5, 14, 14)
    for head, *cells in suits[1:]:
        pairs = [(head[1], other[1]) for other in suits[0][1:]]
        assert cells == [
            "− " * (x + y in MINUS[group].split()) + f"<{times('A' + x, 'A' + y)[-1]}>"
            for x, y in pairs
        ]
    for head, *cells in numbers[1:]:
        assert cells == [times(f"{head}C", f"{rank}C", values)[:-1] for rank in numbers[0][1:]]
    assert minus[1][1:] == [RANKS[under_minus(RANKS.index(r), sign)] for r in minus[0][1:]]


def test_the_products_in_both_orders(intro, rule):
    assert_both_orders(intro["order"], 4, *rule)


def test_the_tricks(intro, rule):
    found = list(tricks(intro["trick"]))
    assert len(found) == 6
    assert found == [(x, y, called_for(x, y, *rule)) for x, y, _ in found]


def test_the_groups_table(advanced):
    (_, *heads), *rows = cell_texts(*advanced["group"].tables)
    assert sorted(heads) == sorted(UNITS)
    assert rows == [[x, *(f"«{unit_product(x, y)}»" for y in heads)] for x in heads]


def test_the_inverses(advanced):
    problem = advanced["inverses"]
    assert len(problem.cards) == 4
    for card in problem.cards:
        inverses = [y for y in PACK if times(face(card), y) == "AC"]
        assert written(problem.after(card).answers) == inverses


def test_the_pairs_that_commute(advanced):
    assert_both_orders(advanced["commuting"], 3)
    count = sum(times(x, y) == times(y, x) for x, y in product(PACK, repeat=2))
    assert advanced["commuting"].find("«#» commute") == count == 1840


def test_the_bracketings(advanced):
    x, y, z = map(face, advanced["brackets"].cards)
    rules = {"Standard": (), "Values add": ("add",), "Minus inverts": ("multiply", "invert")}
    ((heads, *rows),) = advanced["brackets"].tables
    assert [head.text.replace(" ", "") for head in heads[1:]] == ["(XY)Z", "X(YZ)"]
    for (name, rule), (head, left, right) in zip(rules.items(), rows, strict=True):
        both = [times(times(x, y, *rule), z, *rule)], [times(x, times(y, z, *rule), *rule)]
        assert (head.text, written(left.answers), written(right.answers)) == (name, *both)
        assert (both[0] == both[1]) == (name == "Standard")


def test_the_ringed_order_sheds_more_cards(advanced):
    problem, shed = advanced["choice"], []
    assert all(rest == called_for(x, y) for x, y, rest in tricks(problem))
    for cards in in_batches(problem.cards, 4):
        hand = written(problem.above(cards[0]).given)
        x, y, *reverse = map(face, cards)
        assert (reverse, len(set(hand))) == ([y, x], 8)
        by_ring = {
            problem.is_ringed(first): len({*hand} & {*called_for(face(first), face(second))})
            for first, second in in_batches(cards, 2)
        }
        shed.append(by_ring)
    assert shed == [{True: 1, False: 0}, {True: 2, False: 1}]


def test_only_the_key_has_the_answers(run):
    assert_only_the_key_has_the_answers(run, "hamilternion", Hamilternion(), "advanced")
