"""Spot It's problems, read as they are printed and solved afresh from the game's one rule."""

from collections import Counter
from itertools import combinations, permutations, product
from math import dist, isclose
from pathlib import Path
from random import Random

import pytest

from deckmaker import SpotIt
from deckmaker.drawing.graphics import placements
from tests.handouts.printed import (
    Area,
    assert_only_the_key_has_the_answers,
    cell_texts,
    numbers_in,
    problems_of,
)

DECKS = [{"symbols": size} for size in (3, 4, 7, 12)] + [{"cards": 55}, {"symbols": 5, "cards": 7}]
DEALS = [*((options, 0) for options in DECKS), *(({"symbols": 4}, seed) for seed in range(1, 5))]


@pytest.fixture(scope="module", params=DEALS, ids=str)
def deal(request):
    options, seed = request.param
    return SpotIt(effort="draft", **options), seed


@pytest.fixture(scope="module")
def deck(deal):
    return deal[0].deal()


@pytest.fixture(scope="module")
def intro(deal):
    return problems_of(deal[0], "intro", deal[1])


@pytest.fixture(scope="module")
def advanced(deal):
    return problems_of(deal[0], "advanced", deal[1])


@pytest.fixture(scope="module")
def plane(advanced):
    """The difference set and the modulus that the worksheet gives for the pupils' own deck."""
    members, size = advanced["differences"].find("dealt from D = {%}, mod #")
    return numbers_in(members), size


def works(cards):
    return all(len(set(a) & set(b)) == 1 for a, b in combinations(cards, 2))


def shown(card):
    return set(card.given.pictures)


def turned(members, shift, size):
    return {(member + shift) % size for member in members}


def is_dealt(card, deck):
    return shown(card) in [set(dealt.symbols) for dealt in deck.cards]


def matches_in(problem):
    """For each box: the two cards that its label names, and the pictures that the key draws."""
    corners = [(c.left - 5, c.top, c.left, c.top + 6) for c in problem.cards]
    labels = ["".join(Area(problem.marks, corner).words) for corner in corners]
    cards = dict(zip(labels, map(shown, problem.cards), strict=True))
    for first, second, answer in problem.off_cards.find_all("@ and @ «<%>»"):
        yield cards[first], cards[second], answer.split("> = <")


def test_every_problem_is_solved_here(intro, advanced):
    assert " ".join(intro) == "example matches tally seven_cards fano missing own_deck"
    assert " ".join(advanced) == (
        "example counting turning incidence differences meeting dull seven two_missing"
    )


def test_the_worked_match(intro):
    first, second = map(shown, intro["example"].cards)
    assert first & second == {intro["example"].find("These two share <%>")}


def test_the_matches(intro, deck):
    found = list(matches_in(intro["matches"]))
    assert len({frozenset(first | second) for first, second, _ in found}) == 6
    assert all(is_dealt(card, deck) for card in intro["matches"].cards)
    for first, second, answer in found:
        assert [*first & second] == answer


def test_the_tally(intro, deck):
    ((_, *rows),) = intro["tally"].tables
    assert (len(rows), intro["tally"].find("Share out the # cards")) == (3, len(deck.cards))
    for symbol, strokes, total in rows:
        (name,) = shown(symbol)
        count = sum(name in card.symbols for card in deck.cards)
        assert (strokes.answers.text.count("/"), total.text) == (count, f"«{count}»")


def test_the_tiny_deck_can_be_finished_only_as_in_the_key(intro):
    cards = intro["seven_cards"].cards
    trios = [*map(set, combinations(shown(intro["seven_cards"]), 3))]
    choices = [[trio for trio in trios if trio >= shown(card)] for card in cards]
    assert [len(card.answers.pictures) for card in cards] == [0, 0, 0, 0, 1, 1, 2]
    assert [*filter(works, product(*choices))] == [tuple(set(card.pictures) for card in cards)]


def test_the_ringed_cards_are_the_lines_of_the_drawing(intro):
    problem = intro["fano"]
    places = {m.text[1:-1]: (m.x, m.y) for m in problem.off_cards.marks if m.text.startswith("<")}
    (drawing,) = (m.path.parts for m in problem.shapes if len(m.path.parts) == 7)

    def is_on(stroke, place):
        if len(stroke.steps) == 2:
            start, end = (points[0] for _, points in stroke.steps)
            return isclose(dist(start, place) + dist(place, end), dist(start, end))
        left, top, right, bottom = stroke.bounds
        return isclose(dist(place, ((left + right) / 2, (top + bottom) / 2)), (right - left) / 2)

    lines = [{name for name in places if is_on(stroke, places[name])} for stroke in drawing]
    ringed = [problem.is_ringed(card) for card in problem.cards]
    assert ringed == [shown(card) in lines for card in problem.cards]
    assert sorted(ringed) == [False] * 3 + [True] * 3
    through = {sum(name in line for line in lines) for name in places}
    assert {problem.find("through each symbol? «#»")} == through
    assert {problem.find("lines share? «#»")} == {len(a & b) for a, b in combinations(lines, 2)}


def test_the_lost_card(intro):
    *rest, lost = intro["missing"].cards
    rest = [*map(shown, rest)]
    assert intro["missing"].find("had # cards, with each symbol on #") == (
        len(rest) + 1,
        len(rest[0]),
    )
    possible = map(set, combinations(set.union(*rest), len(rest[0])))
    assert [card for card in possible if works([card, *rest])] == [set(lost.answers.pictures)]
    assert not shown(lost)
    uses = Counter(name for card in rest for name in card).values()
    assert intro["missing"].find("only # times, not #") == (min(uses), max(uses))


def test_the_suggested_deck_of_ones_own(intro):
    cards = [set(words.split(", ")) for words in intro["own_deck"].answers.words]
    assert [len(card) for card in cards] == [3] * 7
    assert set.union(*cards) == set("ABCDEFG") and works(cards)


def test_the_worked_deal(advanced):
    problem = advanced["example"]
    members = numbers_in(problem.find("let D = {%}"))
    names = dict(problem.off_cards.find_all("# <%>"))
    cards = {problem.under(card, 6).find("D + #"): shown(card) for card in problem.cards}
    assert cards == {j: {names[point] for point in turned(members, j, 7)} for j in range(7)}
    assert works(cards.values())


def test_the_sizes_of_full_decks(advanced):
    symbols, cards = (row[1:] for row in cell_texts(*advanced["counting"].tables))
    assert len(cards) >= 4
    assert cards == [f"«{k * (k - 1) + 1}»" for k in map(int, symbols)]


def test_the_turned_shapes_and_their_symbols(advanced):
    problem = advanced["turning"]
    members = numbers_in(problem.find("let D = {%}"))
    listed = {j: set(numbers_in(points)) for j, points in problem.find_all("D + # = «{%}»")}
    assert len(listed) == 3 and works([turned(members, j, 13) for j in range(13)])
    assert listed == {j: turned(members, j, 13) for j in listed}

    hours = [mark for mark in problem.given.marks if mark.text.isdigit()]
    figures = sorted((m for m in problem.shapes if len(m.path.steps) == 5), key=lambda m: m.x)
    corners = [[points[0] for _, points in figure.path.steps[:-1]] for figure in figures]
    drawn = [
        {int(min(hours, key=lambda h: dist((h.x, h.y), c)).text) for c in cs} for cs in corners
    ]
    assert drawn == [set(members), *listed.values()]
    assert [figure.is_answer for figure in figures] == [False, True, True, True]


def test_the_incidence_grid(advanced):
    problem = advanced["incidence"]
    members = numbers_in(problem.find("from D = {%}"))
    (((_, *heads), *rows),) = problem.tables

    def is_dot(mark):
        return any(verb == "C" for verb, _ in mark.path.steps)

    cards = []
    for head, *cells in rows:
        shift = head.find("D + #")
        dots = {
            int(h.text): m for h, c in zip(heads, cells, strict=True) for m in c.shapes if is_dot(m)
        }
        assert set(dots) == turned(members, shift, 13)
        assert {dot.is_answer for dot in dots.values()} == {shift >= 2}
        cards.append(set(dots))
    columns = [{n for n, card in enumerate(cards) if point in card} for point in range(13)]
    assert len(cards) == 13
    for name, others, lines in ("row", "columns", cards), ("column", "rows", columns):
        assert {problem.find(f"each {name}: «#»")} == {*map(len, lines)}
        assert works(lines) and problem.find(f"many {others} do both have a dot? «#»") == 1


def test_the_table_of_differences(advanced, plane, deck):
    (members, size), problem = plane, advanced["differences"]
    assert (members, size) == (deck.details["difference_set"], len(deck.details["points"]))
    (_, *heads), *rows = cell_texts(*problem.tables)
    assert heads == [*map(str, members)]
    assert [[cell.strip("«»") for cell in row] for row in rows] == [
        [str(a), *(str((a - b) % size or "·") for b in members)] for a in members
    ]
    gaps = sorted((a - b) % size for a, b in permutations(members, 2))
    assert sum("«" in cell for row in rows for cell in row) == min(10, len(gaps))
    assert gaps == list(range(1, problem.find("from 1 to # appears") + 1))


def test_the_predicted_match(advanced, plane, deck):
    (members, size), problem, names = plane, advanced["meeting"], deck.details["points"]
    a, b = shifts = [problem.under(card, 6).find("D + #") for card in problem.cards]
    for shift, card in zip(shifts, problem.cards, strict=True):
        assert shown(card) & set(names) == {names[p] for p in turned(members, shift, size)}
    assert problem.find("if d + # = e + #") == (a, b)
    assert problem.find("Then d − e = #") == b - a
    ((d, e),) = ((d, e) for d, e in product(members, repeat=2) if (d + a - e - b) % size == 0)
    assert problem.find("d = «#» and e = «#»") == (d, e)
    assert problem.find("symbol number «#»") == (d + a) % size
    assert {problem.find("it is «<%>")} == set.intersection(*map(shown, problem.cards))


def test_the_dull_deck(advanced):
    problem = advanced["dull"]
    assert works([*map(shown, problem.cards)]) and set.intersection(*map(shown, problem.cards))
    cards, each, needed = problem.find("Then # cards of # need «#»")
    assert needed == len({"hub", *product(range(cards), range(each - 1))})
    assert problem.find("needs 1 + # × # = #") == (cards, each - 1, needed)


def test_the_orders_that_are_ruled_out(advanced):
    _, *columns = zip(*cell_texts(*advanced["seven"].tables), strict=True)
    for order, squares, is_out in columns:
        ways = [
            f"«{a}² + {b}²»" for a, b in product(range(6), repeat=2) if a * a + b * b == int(order)
        ]
        assert int(order) % 4 in (1, 2)
        assert squares in (ways or ["«none»"])
        assert is_out == ("«no»" if ways else "«yes»")
    assert {order for order, *_ in columns} > {"6", "10"}


def test_the_two_missing_cards(advanced, plane, deck):
    (members, size), problem = plane, advanced["two_missing"]
    short = dict(problem.find_all("# <%>"))
    assert short == {point: deck.details["points"][point] for point in short}
    lines = [turned(members, shift, size) for shift in range(size)]
    ((a, b),) = ((a, b) for a, b in combinations(range(size), 2) if lines[a] | lines[b] == {*short})
    assert problem.find("D + «#» and D + «#»") == (a, b)
    assert {problem.find("Symbol number «#»")} == lines[a] & lines[b]


def test_only_the_key_has_the_answers(run):
    game = SpotIt(symbols=4, effort="draft")
    assert_only_the_key_has_the_answers(run, "spotit --symbols 4 --effort draft", game, "advanced")


def test_a_pairs_deck_only_sets_one_pile_against_the_other(tmp_path):
    pairs = [[f"{n} × {n}", str(n * n)] for n in range(2, 15)]
    table = tmp_path / "squares.csv"
    table.write_text("".join(f"{left},{right}\n" for left, right in pairs), encoding="utf-8")
    problem = problems_of(SpotIt(pairs=table, effort="draft"), "intro", 0)["matches"]
    found = list(matches_in(problem))
    assert len(found) == 4
    for first, second, answer in found:
        assert [[a, b] for a, b in pairs if a in first and b in second] == [answer]


def test_users_words_are_never_markup(run):
    words = ["**a**", "{size}", "<b>", "*d*", "e & f", "{", "g"]
    Path("words.txt").write_text("\n".join(words))
    run("handout spotit --words words.txt --header no --effort draft -o sheet.pdf")
    example = SpotIt(words="words.txt", header="no").lesson("advanced", Random(0)).problems[0]
    assert {placed.name for placed in placements(example.body.graphics)} >= set(words)


def test_too_few_cards_are_refused(refused):
    assert "at least 7 cards" in refused("handout spotit --cards 5")
