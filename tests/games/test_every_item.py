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
    said = run("spotit --words words.txt -o deck.json")
    assert "Left out" not in said and "Warning" not in said
    cards = [set(card["symbols"]) for card in deck_json("deck.json")["cards"]]
    shared = [one & other for one, other in combinations(cards, 2)]
    assert {len(symbols) for symbols in shared} == {1}
    assert set().union(*shared) == {f"w{n}" for n in range(count)}
    assert "is sound" in run("check deck.json")


@pytest.mark.parametrize(
    ("count", "same_as"), [(21, "full_deck"), (21, "use_all"), (25, "use_all")]
)
def test_the_default_is_the_full_deck_only_if_it_holds_all(run, count, same_as):
    write_words(count)
    named = SpotIt(words="words.txt", **{same_as: True})
    assert SpotIt(words="words.txt").deal().cards == named.deal().cards


def dealt(game):
    cards = game.deal().cards
    return len(cards), {name for card in cards for name in card.symbols}


@pytest.mark.parametrize(
    "option", [{"full_deck": True}, {"symbols": 5}, {"order": 4}, {"cards": 21}], ids=str
)
def test_a_full_deck_leaves_out_the_last_items(run, option):
    write_words(25)
    assert dealt(SpotIt(words="words.txt", **option)) == (21, {f"w{n}" for n in range(21)})


def test_a_set_too_small_to_fill_a_deck_costs_no_item_its_place(run):
    write_words(92)
    _, names = dealt(SpotIt(words="words.txt", icons="shapes"))
    assert names >= {f"w{n}" for n in range(92)}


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


@pytest.mark.parametrize(
    ("count", "offer"),
    [(58, "57 cards, without the last item."), (40, "31 cards, without the last 9 items.")],
)
def test_a_full_deck_of_many_more_cards_is_offered(run, count, offer):
    write_words(count)
    assert f"--full-deck makes {offer}" in run("spotit --words words.txt -o deck.json")
    said = run("spotit --words words.txt --full-deck -o deck.json")
    assert offer[:8] in said and "Left out" in said and f"w{count - 1}." in said


@pytest.mark.parametrize("count", [25, 56, 57])
def test_a_full_deck_of_few_more_cards_is_not_offered(run, count):
    write_words(count)
    assert "--full-deck" not in run("spotit --words words.txt -o deck.json")


def test_a_reprint_says_which_deck_it_is_for(run):
    write_words(8)
    line = "spotit --words words.txt --effort draft"
    said = run(f"{line} --only 2")
    assert "deck of 5 cards and 8 items. If yours has 7 of each, add --full-deck." in said
    assert "deck of 7 cards and 7 items.\n" in run(f"{line} --only 2 --full-deck")
    assert "deck of 5 cards" not in run(f"{line} --save kept.deck -o deck.json")
    for stored in "kept.deck", "deck.json":
        assert "deck of 5 cards and 8 items.\n" in run(f"build {stored} --only 2")


def test_too_many_items_are_refused_with_ways_that_work(run, refused):
    write_words(140)
    message = refused("spotit --words words.txt")
    assert "7 to 133 items, and there are 140. Take 7 away" in message
    for way, count in ("--rows 1-40", 40), ("--full-deck", 133):
        assert way in message
        run(f"spotit --words words.txt {way} -o deck.json")
        assert deck_json("deck.json")["points"] == [f"w{n}" for n in range(count)]


@pytest.mark.parametrize(
    "other", ["--symbols 4", "--cards 7", "--fill", "--order 3", "--full-deck"]
)
def test_it_sets_the_size_itself(refused, other):
    write_words(25)
    message = refused(f"spotit --words words.txt --use-all {other}")
    assert other.split()[0] in message and "--use-all" in message


@pytest.mark.parametrize("count", [6, 134])
def test_counts_outside_its_range_are_refused(refused, count):
    write_words(count)
    assert f"7 to 133 items, and there are {count}" in refused("spotit --words words.txt --use-all")


@pytest.mark.parametrize("count", [13, 11])
def test_an_items_forms_take_turns(run, count):
    write("forms.csv", FRACTIONS[:count])
    run("spotit --forms forms.csv -o deck.json")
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


@pytest.mark.parametrize("source", ["people", "forms.csv"])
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
