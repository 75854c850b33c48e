"""ProSet's problems, read as they are printed and solved afresh by counting dots."""

from collections import Counter
from functools import cache
from itertools import combinations

import pytest

from deckmaker import ProSet
from tests.handouts.printed import (
    assert_only_the_key_has_the_answers,
    cell_texts,
    in_batches,
    problems_of,
)

DEALS = [(dots, seed) for dots in range(3, 8) for seed in range(4 if dots == 6 else 1)]
COLOURS = {
    "#d55e00": "red",
    "#e69f00": "orange",
    "#f0e442": "yellow",
    "#009e73": "green",
    "#0072b2": "blue",
    "#cc79a7": "purple",
    "#1d1d24": "black",
}


def colour_of(dot):
    return COLOURS[dot.graphics[0].graphics[0].fill]


@pytest.fixture(scope="module", params=DEALS, ids=str)
def deal(request):
    return request.param


@pytest.fixture(scope="module")
def dots(deal):
    return list(COLOURS.values())[: deal[0]]


@pytest.fixture(scope="module")
def deck(dots):
    return tuple(frozenset(c) for n in range(len(dots)) for c in combinations(dots, n + 1))


@pytest.fixture(scope="module")
def intro(deal):
    return problems_of(ProSet(dots=deal[0]), "intro", deal[1], colour_of)


@pytest.fixture(scope="module")
def advanced(deal):
    return problems_of(ProSet(dots=deal[0]), "advanced", deal[1], colour_of)


def shown(card):
    assert card.given.pictures and not card.answers.marks
    return frozenset(card.pictures)


def shaded(card):
    """The dots that the key adds to an empty card, each with a ring of ink."""
    assert not card.given.pictures
    assert sorted(ring.pictures for ring in card.rings) == sorted([d] for d in card.pictures)
    return frozenset(card.pictures)


def tally(cards):
    return Counter(dot for card in cards for dot in card)


def is_set(cards):
    return len(set(cards)) == len(cards) and not any(n % 2 for n in tally(cards).values())


def sets_in(cards):
    return [c for n in range(len(cards)) for c in combinations(cards, n + 1) if is_set(c)]


@cache
def threes_in(cards):
    return {frozenset((a, b, a ^ b)) for a, b in combinations(cards, 2) if a ^ b in cards}


def completing(cards, deck):
    return [card for card in deck if is_set([*cards, card])]


def test_every_problem_is_solved_here(intro, advanced):
    assert " ".join(intro) == "example third layout parity binary whole_deck"
    assert " ".join(advanced) == "example vectors counting always not_always no_threes last_card"


def test_the_worked_set(intro):
    problem = intro["example"]
    first, second, third = map(shown, problem.cards)
    assert is_set([first, second, third])
    needed = problem.find("<@> is on just one"), problem.find("So does <@>")
    assert set(needed) == third
    assert {problem.find("<@> is on two cards")} == first & second


def test_the_third_cards(intro, deck):
    puzzles = in_batches(intro["third"].cards, 3)
    assert len(puzzles) == 6
    for first, second, third in puzzles:
        assert completing([shown(first), shown(second)], deck) == [shaded(third)]


def test_the_sets_in_a_layout(intro):
    problem = intro["layout"]
    letters = {shown(card): problem.under(card, 6).text for card in problem.cards}
    sets = [", ".join(sorted(map(letters.get, found))) for found in threes_in(tuple(letters))]
    assert sorted(problem.answers.words) == sorted(sets)
    assert problem.find("hide exactly # sets") == len(sets) >= 2


def test_the_counts_of_dots_and_the_ringed_verdicts(intro, dots):
    problem, verdicts = intro["parity"], set()
    for group, table in zip(in_batches(problem.cards, 4), problem.tables, strict=True):
        cards = [*map(shown, group)]
        assert cell_texts(table) == [
            [f"<{d}>" for d in dots],
            [f"«{tally(cards)[d]}»" for d in dots],
        ]
        verdict = "Yes" if is_set(cards) else "No"
        assert [ring.words for ring in problem.after(group[-1]).rings] == [[verdict]]
        verdicts.add(verdict)
    assert verdicts == {"Yes", "No"}


def test_the_cards_as_binary_numbers(intro, dots):
    problem = intro["binary"]
    worth = dict(problem.find_all("<@> = #"))
    assert worth == {dot: 2**place for place, dot in enumerate(dots)}
    assert len(problem.cards) == 6
    for card in problem.cards[:3]:
        assert problem.under(card).text == f"«{sum(map(worth.get, shown(card)))}»"
    for card in problem.cards[3:]:
        assert problem.under(card).text == f"{sum(map(worth.get, shaded(card)))}"


def test_the_sizes_of_decks(intro, dots, deck):
    kinds, cards = (row[1:] for row in cell_texts(*intro["whole_deck"].tables))
    sizes = [sum(card <= set(dots[: int(n)]) for card in deck) for n in kinds]
    assert cards == ["1", *(f"«{size}»" for size in sizes[1:])]
    assert sizes[-1] == len(deck)


@pytest.mark.parametrize(
    ("name", "read", "digit"), [("example", shown, "{}"), ("vectors", shaded, "«{}»")]
)
def test_the_sums_of_vectors(advanced, dots, deck, name, read, digit):
    *terms, total = advanced[name].cards
    terms, total = [*map(shown, terms)], read(total)
    assert completing(terms, deck) == [total]
    heads, *rows = (row[1:] for row in cell_texts(*advanced[name].tables))
    assert heads == [f"<{dot}>" for dot in dots]
    assert rows == [[digit.format(int(dot in card)) for dot in dots] for card in [*terms, total]]


def test_the_number_of_sets(advanced, deck):
    problem, sets = advanced["counting"], threes_in(deck)
    picks, through = 2 * len([*combinations(deck, 2)]), sum(deck[0] in found for found in sets)
    assert problem.find("but zero: # cards") == len(deck)
    assert problem.find("are «#» ways to pick, and each set is reached in «#»") == (picks, 6)
    assert problem.find("«#» three-card sets, and any one card is in «#»") == (len(sets), through)
    assert problem.find("the other # cards % into # pairs")[::2] == (len(deck) - 1, through)
    assert problem.find("check, # × # ÷ 3 = #") == (len(deck), through, len(sets))


def test_the_ringed_set_is_the_only_one(advanced, deck):
    problem = advanced["always"]
    cards = [frozenset(card.given.pictures) for card in problem.cards]
    ringed = tuple(frozenset(card.pictures) for card in problem.cards if problem.is_ringed(card))
    assert sets_in(cards) == [ringed]
    assert problem.find("Any # cards have «#» subsets") == (len(cards), 2 ** len(cards))
    assert problem.find("«#» possible values") == len(deck) + 1


def test_the_cards_without_a_set(advanced, dots):
    cards = [*map(shaded, advanced["not_always"].cards)]
    assert advanced["not_always"].find("Design # cards") == len(set(cards)) == len(dots)
    assert sets_in(cards) == []


def test_the_heap_without_threes(advanced, deck):
    problem = advanced["no_threes"]
    dot = problem.find("that show <@>")
    heap = tuple(card for card in deck if dot in card)
    assert len({*map(shown, problem.cards)} & {*heap}) == 3
    assert problem.find("in the heap? «#»") == len(heap)
    assert problem.find("The dot <@> is on all three") == dot
    assert problem.find("at most #, and h is at most #") == (len(deck), len(heap))


def test_the_card_put_aside(advanced, dots, deck):
    *cards, hidden = advanced["last_card"].cards
    assert completing([*map(shown, cards)], deck) == [shaded(hidden)]
    assert advanced["last_card"].find("Each dot is on # cards") == tally(deck)[dots[0]]


@pytest.mark.parametrize("level", ["intro", "advanced"])
def test_only_the_key_has_the_answers(run, level):
    assert_only_the_key_has_the_answers(run, "proset", ProSet(), level)
