"""Decks of any number of items, and items of several forms, as the command line writes them."""

from collections import Counter, defaultdict
from itertools import combinations, product
from pathlib import Path

import pytest

from deckmaker import SpotIt
from tests.benchmarks.pictures import synthetic_photo
from tests.reading import deck_json, svg_symbols

FRACTIONS = [[f"1/{n}", f"one in {n}", f"1 out of {n}"][: 1 + n % 3] for n in range(2, 15)]


def write(name, rows):
    Path(name).write_text("".join(f"{','.join(row)}\n" for row in rows), encoding="utf-8")


def write_words(count):
    write("words.txt", [[f"w{n}"] for n in range(count)])


@pytest.mark.parametrize("count", [8, 25, 40, 133])
def test_every_word_can_be_the_match(run, count):
    write_words(count)
    said = run("spotit --words words.txt --use-all -o deck.json")
    assert "Left out" not in said and "Warning" not in said
    cards = [set(card["symbols"]) for card in deck_json("deck.json")["cards"]]
    shared = [one & other for one, other in combinations(cards, 2)]
    assert {len(symbols) for symbols in shared} == {1}
    assert set().union(*shared) == {f"w{n}" for n in range(count)}
    assert "is sound" in run("check deck.json")


def test_a_full_decks_count_gives_the_full_deck(run):
    write_words(21)
    assert (
        SpotIt(words="words.txt", use_all=True).deal().cards
        == SpotIt(words="words.txt").deal().cards
    )


@pytest.mark.parametrize("count", [7, 12, 13])
def test_every_pair_can_come_up(run, count):
    write("pairs.csv", [[f"7 × {n}", str(7 * n)] for n in range(1, count + 1)])
    assert "Warning" not in run("spotit --pairs pairs.csv --use-all -o deck.json")
    piles = defaultdict(list)
    for card in deck_json("deck.json")["cards"]:
        piles[card["pile"]].append(card["symbols"])
    shared = [
        {7 * int(question[4:]) for question in questions} & set(map(int, answers))
        for questions, answers in product(piles["A"], piles["B"])
    ]
    assert {len(values) for values in shared} == {1}
    assert set().union(*shared) == set(range(7, 7 * count + 1, 7))


def test_the_summary_offers_three_ways_with_their_sizes(run):
    write_words(25)
    said = run("spotit --words words.txt -o deck.json")
    assert "Left out 4 items, for 21 cards of 5 symbols" in said
    assert "6 more would make 31 cards of 6 symbols; --fill" in said
    assert "--use-all makes 18 cards of 5 or 6 symbols" in said
    assert "18 cards" in run("spotit --words words.txt --use-all -o deck.json")


@pytest.mark.parametrize("other", ["--symbols 4", "--cards 7", "--fill", "--order 3"])
def test_it_sets_the_size_itself(refused, other):
    write_words(25)
    message = refused(f"spotit --words words.txt --use-all {other}")
    assert other.split()[0] in message and "--use-all" in message


@pytest.mark.parametrize("count", [6, 134])
def test_counts_outside_its_range_are_refused(refused, count):
    write_words(count)
    assert f"7 to 133 items, and there are {count}" in refused("spotit --words words.txt --use-all")


@pytest.mark.parametrize(("count", "more"), [(13, ""), (11, "--use-all")])
def test_an_items_forms_take_turns(run, count, more):
    write("forms.csv", FRACTIONS[:count])
    run(f"spotit --forms forms.csv {more} -o deck.json")
    uses = defaultdict(Counter)
    for card in deck_json("deck.json")["cards"]:
        for item, form in zip(card["symbols"], card["shown"], strict=True):
            uses[item][form] += 1
    assert set(uses) == {row[0] for row in FRACTIONS[:count]}
    for row in FRACTIONS[:count]:
        counts = [uses[row[0]].pop(form, 0) for form in row]
        assert max(counts) - min(counts) <= 1 and not uses[row[0]]


def test_forms_without_room_are_named_and_numbers_are_forms(run):
    write("forms.csv", [[str(n), f"a{n}", f"b{n}", f"c{n}", str(n)] for n in range(1, 8)])
    assert "No room for 7 forms" in (said := run("spotit --forms forms.csv -o deck.json"))
    shown = {form for card in deck_json("deck.json")["cards"] for form in card["shown"]}
    assert shown == {f"{letter}{n}" for letter in ("", "a", "b") for n in range(1, 8)}
    assert "c1, c2" in said


def test_a_form_of_two_items_is_refused_and_breaks_the_check(run, refused):
    write("forms.csv", [*FRACTIONS, ["half", "one in 2"]])
    assert "one in 2 (line 1 of forms.csv and line 14" in refused("spotit --forms forms.csv")
    write("forms.csv", FRACTIONS)
    run("spotit --forms forms.csv -o deck.json")
    Path("deck.json").write_text(
        Path("deck.json").read_text("utf-8").replace("one in 4", "one in 2"), "utf-8"
    )
    assert "one in 2 stands for 1/2 and 1/4" in run("check deck.json", code=1)


@pytest.mark.parametrize("source", ["people", "forms.csv --use-all"])
def test_a_deck_of_forms_prints_again_from_its_json(run, source):
    for person in range(7):
        Path(f"people/Aunt_{person}").mkdir(parents=True)
        for n in range(2):
            synthetic_photo(2 * person + n, (200, 150)).save(f"people/Aunt_{person}/{n}.jpg")
    write("forms.csv", [*FRACTIONS[:8], ["people/Aunt_0/1.jpg", "1", "🐶"]])
    line = f"spotit --forms {source} --captions --effort draft"
    run(f"{line} --legend -o dealt.pdf")
    run(f"{line} -o deck.json")
    run("build deck.json --legend -o built.pdf")
    assert Path("dealt.pdf").read_bytes() == Path("built.pdf").read_bytes()
    run("build deck.json --format svg -o cards")
    assert svg_symbols("cards") == [card["symbols"] for card in deck_json("deck.json")["cards"]]
    if source == "people":
        forms = deck_json("deck.json")["items"][3]["forms"]
        assert [(f["name"], f["label"]) for f in forms] == [
            (f"Aunt_3/{n}", "Aunt 3") for n in (0, 1)
        ]
