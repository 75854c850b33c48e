"""What players see on Spot It's cards, where items have several forms or share a word."""

from collections import Counter
from itertools import combinations, permutations, product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckmaker import DeckmakerError, Project, SpotIt, check, read_deck
from deckmaker.items.item import word_form
from deckmaker.items.sources import as_pair

TIMES_TABLES = [(f"{a} × {b}", str(a * b)) for a, b in product(range(2, 11), repeat=2)]
BOTH_SIDES = "pain,bread\ndouleur,pain\nchien,dog\nlait,milk\npomme,apple\neau,water\nlivre,book"


def game_of(rows, paired=False, **options):
    rows = [tuple(word_form(cell, f"row {n}") for cell in row) for n, row in enumerate(rows, 1)]
    return SpotIt(item_rows=tuple(map(as_pair, rows) if paired else rows), **options)


def piles(deck):
    return ([card.printed for card in deck.cards if card.pile == pile] for pile in "AB")


def assert_each_row_is_printed_and_each_meeting_shows_one(deck, rows):
    questions, answers = piles(deck)
    meetings = [set(product(*cards)) & set(rows) for cards in product(questions, answers)]
    assert {len(found) for found in meetings} == {1}
    assert {name for card in questions for name in card} == {question for question, _ in rows}
    assert {name for card in answers for name in card} == {answer for _, answer in rows}


def test_all_81_facts_fit_the_usual_cards():
    deck = game_of(TIMES_TABLES, paired=True).deal()
    assert_each_row_is_printed_and_each_meeting_shows_one(deck, TIMES_TABLES)
    assert len(deck.cards) == len(game_of(TIMES_TABLES, paired=True, edition=1).deal().cards)


@settings(max_examples=15)
@given(st.lists(st.integers(1, 6), min_size=7, max_size=14))
def test_every_row_is_printed_however_many_share_an_answer(counts):
    rows = [(f"q{n}x{k}", f"a{n}") for n, count in enumerate(counts) for k in range(count)]
    game = game_of(rows, paired=True)
    assert_each_row_is_printed_and_each_meeting_shows_one(game.deal(), rows)
    assert SpotIt.from_deck(game.deal()).deal().cards == game.deal().cards


def test_a_fixed_size_begins_with_the_rows_that_do_not_fit():
    game = game_of(TIMES_TABLES, paired=True, full_deck=True)
    note = game.sources().notes[0]
    shown = {name for card in game.deal().cards for name in card.printed}
    dealt = [question for question, answer in TIMES_TABLES if answer in shown]
    assert {question for question in dealt if question in note} >= set(dealt) - shown != set()
    assert "move them to a second list" in note


def test_a_saved_deck_that_lacks_some_questions_is_not_called_checked(run):
    Path("facts.csv").write_text("\n".join(map(",".join, TIMES_TABLES)), encoding="utf-8")
    Project(SpotIt(pairs="facts.csv", edition=1)).save("facts.deck", dealt=False)
    said = run("build facts.deck -o deck.json")
    assert "4 × 2" in said.splitlines()[1] and "Checked" not in said


def self_matches(deck):
    return sum(bool(set(a.printed) & set(b.printed)) for a, b in combinations(deck.cards, 2))


@settings(max_examples=15)
@given(st.lists(st.integers(1, 2), min_size=8, max_size=8))
def test_no_order_of_the_items_has_fewer_forms_matching_themselves(counts):
    rows = [[f"w{n}x{k}" for k in range(count)] for n, count in enumerate(counts)]
    deck, plain = game_of(rows).deal(), game_of(rows, edition=1).deal()
    cards = Counter(name for card in deck.cards for name in card.symbols).values()

    def fewest(forms, cards):
        ways = product(range(forms), repeat=cards)
        return min(sum(a == b for a, b in combinations(way, 2)) for way in ways)

    best = min(sum(map(fewest, order, cards)) for order in set(permutations(counts)))
    assert self_matches(deck) == best
    assert deck.cards == plain.cards or self_matches(plain) > best


def test_a_word_on_both_sides_is_refused_by_its_rows(tmp_path):
    (path := tmp_path / "both.csv").write_text(BOTH_SIDES)
    with pytest.raises(DeckmakerError, match=r"pain is a question in line 1 .* answer in line 2"):
        SpotIt(pairs=path).deal()


def test_a_deck_with_a_word_on_both_sides_fails_the_check_and_still_prints(run):
    Path("both.csv").write_text(BOTH_SIDES)
    assert "Checked" not in run("spotit --pairs both.csv --allow-alike -o deck.json")
    assert "both show pain" in run("check deck.json", code=1)
    assert "Fails the check" in run("build deck.json -o again.json")
    assert read_deck("again.json").cards == read_deck("deck.json").cards


def test_an_undealt_project_of_format_1_keeps_its_order_and_its_word_on_both_sides(run):
    rows = [line.split(",") for line in f"{BOTH_SIDES}\nbouquin,book\ntome,book".splitlines()]
    forms = '[{{name = "{0}", kind = "word"}}, {{name = "{1}", kind = "word", answer = true}}]'
    item = '[[items]]\nid = "{0}"\nforms = ' + forms + "\n"
    head = 'format = 1\ngame = "spotit"\n[options]\nuse_all = true\n'
    Path("old").mkdir()
    Path("old/deck.toml").write_text(head + "".join(item.format(*row) for row in rows))
    run("build old -o deck.json")
    deck = read_deck("deck.json")
    assert (len(deck.cards), deck.details["points"]) == (8, [row[0] for row in rows[:7]])


def test_a_word_that_is_its_own_answer_is_sound():
    rows = [("taxi", "taxi"), *((f"q{n}", f"a{n}") for n in range(7))]
    assert check(game_of(rows, paired=True)).ok
