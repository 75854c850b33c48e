"""Every row is printed and nothing matches twice, for a player who sees only the cards."""

import json
from collections import Counter, defaultdict
from itertools import product
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest

from tests.reading import deck_json, texts

SEEDS = range(6)
TABLES = [(f"{a}×{b}", str(a * b)) for a, b in product(range(2, 11), repeat=2)]
PICTURED = ["apple", "dog", "cat", "horse", "banana", "pig", "frog", "rocket", "lemon", "bee"]
UNPICTURED = ["although", "seldom", "whereas", "perhaps"]


class Sample:
    """A list with repeated answers and equal values and, for an odd seed, a shared word."""

    def __init__(self, seed):
        rng = Random(seed)
        self.rows, self.meaning = [], {}
        for value in rng.sample(range(20, 60), rng.randint(8, 11)):
            is_sum = rng.random() < 0.5
            for n in range(1, rng.choice([2, 2, 3, 5])):
                answer = rng.choice([f"{value}", f"{value}.0"]) if is_sum else f"a{value}"
                row = f"{n}+{value - n}" if is_sum else f"q{value}n{n}", answer
                self.rows.append(row)
                self.meaning |= dict.fromkeys(enumerate(row), value)
        self.has_shared_word = seed % 2
        if self.has_shared_word:
            self.rows += [("pain", "bread"), ("douleur", "pain")]
            self.meaning |= {(0, "pain"): 1, (1, "bread"): 1, (0, "douleur"): 2, (1, "pain"): 2}
        rng.shuffle(self.rows)
        write(self.rows)
        self.questions, self.answers = map(set, zip(*self.rows, strict=True))

    def match(self, question, answer):
        return question == answer or self.meaning[0, question] == self.meaning[1, answer]


def write(rows):
    Path("list.tsv").write_text("\n".join(map("\t".join, rows)), encoding="utf-8")


def printed(run, line):
    """The summary, and the words on each page, of which a card has one."""
    said = run(f"{line} --layout single -o cards.pdf")
    return said, [page.split() for page in texts("cards.pdf")]


PAIRS = "--pairs list.tsv --header no --no-maths"


@pytest.mark.parametrize("seed", SEEDS)
def test_flash_cards_are_the_rows(run, seed):
    sample = Sample(seed)
    said, pages = printed(run, f"flashcards {PAIRS}")
    assert [(*a, *b) for a, b in zip(pages[::2], pages[1::2], strict=True)] == sample.rows
    assert "Checked" in said


@pytest.mark.parametrize("seed", SEEDS)
def test_memory_has_an_answer_card_for_each_question(run, refused, seed):
    sample = Sample(seed)
    if sample.has_shared_word:
        assert "pain (line" in refused(f"memory {PAIRS}")
        return
    said, pages = printed(run, f"memory {PAIRS}")
    words = [word for (word,) in pages]
    assert sorted(w for w in words if w in sample.questions) == sorted(sample.questions)
    answers = Counter(sample.meaning[1, w] for w in words if w in sample.answers)
    assert answers == Counter(sample.meaning[0, w] for w in sample.questions)
    assert set(words) == sample.questions | sample.answers
    assert "any of the equal ones matches" in said


@pytest.mark.parametrize("seed", SEEDS)
def test_dominoes_make_the_fewest_loops_that_hold_every_row(run, seed):
    sample, sets = Sample(seed), defaultdict(list)
    said, pages = printed(run, f"dominoes {PAIRS} --seed {seed}")
    for left, mark, right in pages:
        sets[mark].append((left, right))
    assert len(sets) == max(Counter(sample.meaning[0, q] for q in sample.questions).values())
    lefts, rights = zip(*(domino for each in sets.values() for domino in each), strict=True)
    assert (set(rights), set(lefts)) == (sample.questions, sample.answers)
    for dominoes in sets.values():
        loop = dominoes[:1]
        for _ in dominoes:
            others = (other for other in dominoes if other != loop[-1])
            (following,) = (other for other in others if sample.match(loop[-1][1], other[0]))
            loop.append(following)
        assert loop.pop() == loop[0] and sorted(loop) == sorted(dominoes)
    assert "Checked" in said


@pytest.mark.parametrize("seed", SEEDS)
def test_bingo_calls_every_question_for_one_square_at_most(run, refused, seed):
    sample, line = Sample(seed), f"bingo {PAIRS} --boards 4 --grid 3 --free-centre"
    if sample.has_shared_word:
        assert "pain (line" in refused(line)
        said = run(f"{line} --allow-alike -o deck.json") + run("build deck.json -o again.json")
        assert said.count("matches twice: pain") == 2 and "Checked" not in said
        return
    said, pages = printed(run, line)
    boards = [[word for word in page if word in sample.answers] for page in pages]
    assert set(" ".join(texts("cards-calls.pdf")).split()) >= sample.questions | sample.answers
    for question in sample.questions:
        assert max(sum(sample.match(question, word) for word in board) for board in boards) == 1
    assert "Checked" in said


@pytest.mark.parametrize("seed", SEEDS)
def test_spot_it_is_checked_only_if_it_shows_every_row_and_matches_once(run, refused, seed):
    sample = Sample(seed)
    if sample.has_shared_word:
        assert "pain is a question in line" in refused(f"spotit {PAIRS} -o deck.json")
        return
    said, piles = run(f"spotit {PAIRS} -o deck.json"), defaultdict(list)
    for card in deck_json("deck.json")["cards"]:
        piles[card["pile"]].append(card.get("shown", card["symbols"]))
    for questions, answers in product(piles["A"], piles["B"]):
        assert sum(sample.match(*pair) for pair in product(questions, answers)) == 1
    shown = {word for card in (*piles["A"], *piles["B"]) for word in card}
    lost = [row for row in sample.rows if not shown.issuperset(row)]
    assert ("Checked" in said) == (not lost)
    first_note = said.splitlines()[1]
    assert all(question in first_note for question, _ in lost if question not in shown)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", ["memory", "dominoes", "flashcards"])
def test_a_word_without_a_picture_is_paired_with_a_frame(run, game, seed):
    rng = Random(seed)
    lone = rng.sample(UNPICTURED, 2)
    words = rng.sample([*rng.sample(PICTURED, 5), *lone], 7)
    write([word] for word in words)
    said, pages = printed(run, f"{game} --words list.tsv --illustrate --save kept.deck")
    assert {word for page in pages for word in page} >= set(words)
    assert "a frame to draw" in said
    note = next(line for line in said.splitlines() if "No picture was found" in line)
    assert all((word in note) == (word in lone) for word in words)
    assert printed(run, "build kept.deck")[1] == pages
    run("build kept.deck -o deck.json")
    assert printed(run, "build deck.json")[1] == pages
    cards = deck_json("deck.json")["cards"]
    shown = Counter(name for card in cards for name in card.get("shown", card["symbols"]))
    assert shown.pop("") == len(lone) and set(shown.values()) == {1}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", ["spotit", "bingo"])
def test_a_word_without_a_picture_is_still_in_play(run, game, seed):
    rng = Random(seed)
    words = rng.sample([*rng.sample(PICTURED, 8), *rng.sample(UNPICTURED, 2)], 10)
    write([word] for word in words)
    assert "Checked" in run(f"{game} --words list.tsv --illustrate -o deck.json")
    deck = deck_json("deck.json")
    shown = {name for card in deck["cards"] for name in card.get("shown", card["symbols"])}
    assert shown >= {deck["illustrations"].get(word, word) for word in words}


@pytest.mark.parametrize(("game", "cards"), [("memory", 162), ("dominoes", 81), ("bingo", 30)])
def test_times_tables_are_whole_and_stay_so_when_saved(run, game, cards):
    write(TABLES)
    assert "Checked" in run(f"{game} {PAIRS} -o deck.json --save kept.deck")
    dealt = deck_json("deck.json")["cards"]
    assert len(dealt) == cards
    for saved in "deck.json", "kept.deck":
        assert "Checked" in run(f"build {saved} -o again.json")
        assert deck_json("again.json")["cards"] == dealt
    _, pages = printed(run, "build deck.json")
    calls = texts("cards-calls.pdf") if game == "bingo" else []
    words = {word for page in (*pages, *map(str.split, calls)) for word in page}
    assert words >= {word for row in TABLES for word in row}


@pytest.mark.parametrize(("game", "cards"), [("memory", 162), ("dominoes", 81)])
def test_a_project_that_is_dealt_again_still_has_every_row(run, game, cards):
    write(TABLES)
    run(f"{game} {PAIRS} -o deck.json --save kept.deck")
    with ZipFile("kept.deck") as archive:
        archive.extractall("kept")
    record = Path("kept/deck.toml")
    record.write_text(record.read_text("utf-8").partition("\n[deal]")[0], "utf-8")
    assert "Checked" in run("build kept -o again.json")
    assert len(deck_json("again.json")["cards"]) == cards


def test_a_given_deck_that_lacks_a_row_names_it(run):
    write([("3×4", "12"), ("2×2", "4"), ("6×2", "12")])
    run(f"memory {PAIRS} -o deck.json")
    deck = deck_json("deck.json")
    del deck["cards"][2:4]
    Path("deck.json").write_text(json.dumps(deck))
    said = run(f"build deck.json {PAIRS} -o again.json")
    assert "No card shows 1 row: 6×2." in said.splitlines()[1] and "Checked" not in said


def test_bingo_names_the_items_that_are_on_no_board(run):
    write([f"w{n}"] for n in range(10, 30))
    said = run("bingo --words list.tsv --boards 2 --grid 3 -o deck.json")
    on_boards = {name for card in deck_json("deck.json")["cards"] for name in card["symbols"]}
    note = said.splitlines()[1]
    assert all((f"w{n}" in note) != (f"w{n}" in on_boards) for n in range(10, 30))
    assert "On no board" in note and "Checked" not in said


def test_dominoes_refuse_words_that_answer_each_other(refused):
    write([("hot", "cold"), ("cold", "hot"), ("up", "down"), ("in", "out")])
    assert "line 1 of list.tsv" in refused(f"dominoes {PAIRS}")


def test_a_small_set_of_dominoes_is_topped_up_to_a_loop(run):
    write([(f"{n}+{9 - n}", "9") for n in range(1, 5)] + [("1+1", "2"), ("2+2", "4")])
    run(f"dominoes {PAIRS} -o deck.json")
    sets = Counter(card["pile"] for card in deck_json("deck.json")["cards"])
    assert sets == dict.fromkeys("1234", 3)
