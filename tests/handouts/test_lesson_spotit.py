"""Spot It's problems, solved afresh from the dealt cards and the game's one rule."""

from itertools import combinations, product
from pathlib import Path
from random import Random

import pytest

from deckmaker import SpotIt
from deckmaker.drawing.graphics import placements

DECKS = [{"symbols": size} for size in (3, 4, 7, 12)] + [{"cards": 55}, {"symbols": 5, "cards": 7}]
DEALS = [*((options, 0) for options in DECKS), *(({"symbols": 4}, seed) for seed in range(1, 12))]


def works(cards):
    return all(len(set(a) & set(b)) == 1 for a, b in combinations(cards, 2))


def facts_of(game, level, seed):
    return {problem.name: problem.facts for problem in game.lesson(level, Random(seed)).problems}


@pytest.mark.parametrize(("options", "seed"), DEALS)
def test_the_intro_has_the_keys_answers_and_no_others(options, seed):
    game = SpotIt(effort="draft", **options)
    facts, deck = facts_of(game, "intro", seed), game.deal()
    names = deck.details["points"]
    assert len(facts["matches"]["matches"]) == 6
    for first, second, point in facts["matches"]["matches"]:
        assert first in deck.cards and set(first.symbols) & set(second.symbols) == {names[point]}
    for point, count in facts["tally"]["counts"].items():
        assert sum(names[point] in card.symbols for card in deck.cards) == count

    cards, hidden = facts["seven_cards"]["deck"], facts["seven_cards"]["hidden"]
    symbols = {symbol for card in cards for symbol in card}
    choices = [
        [trio for trio in map(set, combinations(symbols, 3)) if trio >= set(card[: 3 - count])]
        for card, count in zip(cards, hidden, strict=True)
    ]
    assert [list(way) for way in product(*choices) if works(way)] == [list(map(set, cards))]

    rest, lost = facts["missing"]["rest"], facts["missing"]["lost"]
    possible = combinations({symbol for card in rest for symbol in card}, len(lost))
    assert [set(card) for card in possible if works([card, *rest])] == [set(lost)]
    assert works(facts["own_deck"]["deck"])


@pytest.mark.parametrize("seed", range(5))
def test_the_ringed_cards_are_those_that_line_up_in_the_drawing(seed):
    lesson = SpotIt(symbols=3, effort="draft").lesson("intro", Random(seed))
    fano = next(problem for problem in lesson.problems if problem.name == "fano")
    drawn = list(placements(fano.body.graphics))[:7]
    middles = [complex(*p.matrix.apply((p.art.width / 2, p.art.height / 2))) for p in drawn]
    place = dict(zip(fano.facts["points"], middles, strict=True))
    centre = sum(middles) / 7
    inner = sorted(place, key=lambda point: abs(place[point] - centre))[1:4]
    for card, is_ringed in zip(fano.facts["cards"], fano.facts["ringed"], strict=True):
        a, b, c = (place[point] for point in card)
        assert is_ringed == (abs(((b - a) / (c - a)).imag) < 1e-6 or set(card) == set(inner))
    assert sum(fano.facts["ringed"]) == 3


@pytest.mark.parametrize(("options", "seed"), DEALS)
def test_the_advanced_lesson_has_the_keys_answers_and_no_others(options, seed):
    game = SpotIt(effort="draft", **options)
    facts, details = facts_of(game, "advanced", seed), game.deal().details
    members, size = details["difference_set"], len(details["points"])
    lines = [{(member + shift) % size for member in members} for shift in range(size)]

    assert all(cards == k * (k - 1) + 1 for k, cards in facts["counting"]["sizes"].items())
    turned = [{(d + j) % 13 for d in facts["turning"]["members"]} for j in range(13)]
    assert works(turned) and all(turned[j] == set(c) for j, c in facts["turning"]["cards"].items())
    assert len(facts["incidence"]["cards"]) == 13 and works(facts["incidence"]["cards"])
    assert all((b + gap) % size == a for (a, b), gap in facts["differences"]["gaps"].items())

    meeting = facts["meeting"]
    (a, b), (first, second) = meeting["shifts"], meeting["cards"]
    solutions = [(d, e) for d, e in product(members, repeat=2) if (d + a - e - b) % size == 0]
    assert solutions == [(meeting["left"], meeting["right"])]
    assert set(first.symbols) & set(second.symbols) == {details["points"][meeting["point"]]}

    dull = [{"hub", *((card, n) for n in members[1:])} for card in range(size)]
    assert facts["dull"]["needed"] == len(set.union(*dull))
    for order, roots in facts["seven"]["squares"].items():
        assert order % 4 in (1, 2)
        assert roots[0] ** 2 + roots[1] ** 2 == order if roots else order in (6, 14, 21, 22)

    lost = facts["two_missing"]
    pairs = combinations(range(size), 2)
    assert [[a, b] for a, b in pairs if lines[a] | lines[b] == {*lost["short"]}] == [lost["shifts"]]
    assert set.intersection(*(lines[shift] for shift in lost["shifts"])) == {lost["point"]}


def test_a_pairs_deck_only_sets_one_pile_against_the_other(tmp_path):
    table = tmp_path / "squares.csv"
    table.write_text("".join(f"{n} × {n},{n * n}\n" for n in range(2, 15)), encoding="utf-8")
    game = SpotIt(pairs=table, effort="draft")
    found, pairs = facts_of(game, "intro", 0)["matches"]["matches"], game.deal().details["pairs"]
    assert len(found) == 4
    for first, second, point in found:
        shown = [[a, b] for a, b in pairs if a in first.symbols and b in second.symbols]
        assert shown == [pairs[point]]


def test_users_words_are_never_markup(run):
    words = ["**a**", "{size}", "<b>", "*d*", "e & f", "{", "g"]
    Path("words.txt").write_text("\n".join(words))
    run("handout spotit --words words.txt --header no --effort draft -o sheet.pdf")
    example = SpotIt(words="words.txt", header="no").lesson("advanced", Random(0)).problems[0]
    assert {placed.name for placed in placements(example.body.graphics)} >= set(words)


def test_too_few_cards_are_refused(refused):
    assert "at least 7 cards" in refused("handout spotit --cards 5")
