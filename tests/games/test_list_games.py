"""Flash cards, memory, dominoes and bingo, judged from their files."""

import json
from collections import Counter
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image

import deckmaker
from deckmaker.typeset.fonts import users_font
from tests.reading import pixels

PAIRS = {f"q{n}": f"a{n}" for n in range(1, 12)}
GAMES = ("flashcards", "memory", "dominoes", "bingo")


@pytest.fixture(autouse=True)
def pairs(run):
    write("pairs.csv", map(",".join, PAIRS.items()))


def write(name, lines):
    Path(name).write_text("\n".join(lines), encoding="utf-8")


def dealt(run, line):
    run(f"{line} -o deck.json")
    return [card["symbols"] for card in json.loads(Path("deck.json").read_text("utf-8"))["cards"]]


def words_on(file, words=None):
    """For each page, its size and the middle of each of the list's words, in millimetres."""
    pages = []
    with pypdfium2.PdfDocument(file) as document:
        for page in document:
            text, found = page.get_textpage(), []
            for word in words or (*PAIRS, *PAIRS.values()):
                search = text.search(word, match_case=True, match_whole_word=True)
                while hit := search.get_next():
                    text.count_rects(*hit)
                    left, bottom, right, top = (side * 25.4 / 72 for side in text.get_rect(0))
                    found.append((word, (left + right) / 2, (bottom + top) / 2))
            pages.append((*(side * 25.4 / 72 for side in page.get_size()), found))
    return pages


def word_near(found, x, y):
    (word,) = {word for word, a, b in found if abs(a - x) < 5 and abs(b - y) < 5}
    return word


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("options", ["", "--copies 2 --size poker", "--paper letter --only 2-4"])
def test_a_flash_cards_answer_is_behind_its_question(run, flip, options):
    run(f"flashcards --pairs pairs.csv --flip {flip} {options} -o cards.pdf")
    pages = words_on("cards.pdf")
    assert sum(len(page[2]) for page in pages[::2]) in (3, 11, 22)
    for (width, height, fronts), (*_, backs) in zip(pages[::2], pages[1::2], strict=True):
        about_upright_edge = (flip == "long") == (height > width)
        for word, x, y in fronts:
            behind = (width - x, y) if about_upright_edge else (x, height - y)
            assert word_near(backs, *behind) == PAIRS[word]


def test_a_folded_flash_card_meets_its_answer(run):
    run("flashcards --pairs pairs.csv --layout fold -o cards.pdf")
    met = {
        word: word_near(found, width - x, y)
        for width, _, found in words_on("cards.pdf")
        for word, x, y in found
        if word in PAIRS
    }
    assert met == PAIRS


def test_own_backs_reach_every_format(run):
    line = "flashcards --pairs pairs.csv --only 1-2"
    run(f"{line} --layout single -o single.pdf")
    assert [page[2][0][0] for page in words_on("single.pdf")] == ["q1", "a1", "q2", "a2"]
    run(f"{line} --format svg --copies 2 -o svg")
    assert "a2" in Path("svg/flashcards-002-back.svg").read_text("utf-8")
    assert len(list(Path("svg").glob("*.svg"))) == 6
    assert "Unique Backs" in run(f"{line} --format tts --dpi 40 -o tts")
    fronts, backs = (Image.open(f"tts/flashcards-sheet-1{end}.png") for end in ("", "-backs"))
    assert fronts.size == backs.size
    assert fronts.tobytes() != backs.tobytes()


def test_rows_with_one_answer_each_have_their_cards(run):
    write("sums.csv", ["3 × 4,12", "6 × 2,12", "2 × 2,4", "3 × 3,9"])
    assert dealt(run, "flashcards --pairs sums.csv")[:2] == [["3 × 4", "12"], ["6 × 2", "12"]]
    run("build deck.json")
    assert dealt(run, "memory --pairs sums.csv")[:4] == [["3 × 4"], ["12"], ["6 × 2"], ["12"]]


@pytest.mark.parametrize("game", ["flashcards", "dominoes"])
def test_two_forms_are_asked_for_but_a_picture_has_its_name(run, refused, game):
    write("words.txt", PAIRS)
    assert "two columns" in refused(f"{game} --words words.txt --emoji 🍎")
    cards = dealt(run, f"{game} --emoji 🍎🐸🦋")
    assert {name for card in cards for name in card} == {*"🍎🐸🦋", "apple", "frog", "butterfly"}


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("size", "pages"), [("a4", 4), ("a5", 2), ("a6", 1)])
def test_one_sided_cards_have_the_answer_under_the_question(run, paper, size, pages):
    write("pairs.csv", [f"q{n},a{n}" for n in range(4)])
    run(f"flashcards --pairs pairs.csv --one-sided --size {size} --paper {paper} -o cards.pdf")
    sheets = words_on("cards.pdf", ["q0", "a0"])
    assert len(sheets) == pages
    places = {word: place for word, *place in sheets[0][2]}
    assert places["q0"][1] > places["a0"][1]


def test_a_line_parts_two_words_on_one_side(run):
    write("pairs.csv", ["jeans,un jean", "shorts,un short"])
    run("flashcards --pairs pairs.csv --one-sided --ink outline --format png -o cards")
    ink = np.asarray(Image.open(min(Path("cards").glob("*.png"))).convert("L")) < 128
    assert ink[len(ink) // 2].mean() > 0.7


@pytest.mark.parametrize(
    ("words", "first"), [("frog apple because", ["🐸", "frog"]), ("because was frog", ["because"])]
)
def test_a_list_with_no_second_side_makes_one_sided_cards(run, words, first):
    write("words.txt", words.split())
    assert sorted(dealt(run, "flashcards words.txt --save a.deck")[0]) == sorted(first)
    for source in "flashcards words.txt", "build deck.json", "build a.deck":
        run(f"{source} -o cards.pdf")
        ((*_, printed),) = words_on("cards.pdf", words.split())
        assert [word for word, *_ in printed] == words.split()


def test_the_numbers_to_75_keep_to_their_columns_and_are_called_shuffled(run):
    numbers = [str(n) for n in range(1, 76)]
    write("numbers.txt", numbers)
    for board in dealt(run, "bingo numbers.txt"):
        assert len(set(board)) == 25
        assert board[12] == ""
        assert all((int(n) - 1) // 15 == square % 5 for square, n in enumerate(board) if n)
    assert "30 boards" in run("build deck.json -o bingo.pdf")
    pages = words_on("bingo.pdf", numbers)[8:]
    calls = [w for *_, page in pages for w, *_ in sorted(page, key=lambda f: (-round(f[2]), f[1]))]
    assert sorted(calls, key=int) == numbers
    assert sum(int(a) < int(b) for a, b in pairwise(calls)) < 50


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("word", "sheets"), [("elephant", 1), ("Geschwindigkeit", 2)])
def test_four_boards_share_a_page_if_their_words_stay_legible(run, paper, word, sheets):
    write("words.txt", [word, *(f"w{n}" for n in range(24))])
    run(f"bingo words.txt --boards 4 --paper {paper} -o bingo.pdf")
    *boards, _ = words_on("bingo.pdf", ["w0"])
    assert [len(page[2]) for page in boards] == [4 // sheets] * sheets


@pytest.mark.parametrize(("edition", "marks"), [(1, 2), (2, 1)])
def test_an_upright_six_is_not_underlined(run, edition, marks):
    write("words.txt", "6acefghkr")
    (board,) = dealt(run, f"bingo words.txt --boards 1 --edition {edition}")
    run("build deck.json --format png --dpi 100 -o boards")
    image = np.asarray(Image.open("boards/bingo-001.png").convert("RGB"))
    column = np.array_split(image.max(axis=2) < 60, 3, axis=1)[board.index("6") % 3]
    assert (np.diff(column.any(axis=1).astype(int)) == 1).sum() == 2 + marks


def test_the_school_font_keeps_letters_apart_and_stays_with_a_saved_deck(run):
    write("words.txt", ["fig", "Igel", "mañana"])
    line = "flashcards words.txt --one-sided"
    run(f"{line} -o usual.pdf")
    run(f"{line} --font school -o school.pdf --save a.deck")
    run(f"{line} --font school -o a.json")
    assert (pixels("usual.pdf", 0, 2) != pixels("school.pdf", 0, 2)).any()
    for saved in "a.deck", "a.json":
        run(f"build {saved} -o again.pdf")
        assert (pixels("again.pdf", 0, 2) == pixels("school.pdf", 0, 2)).all()
    font = users_font("school")
    assert len(font.shape("ffi")) == 3
    assert all(map(font.has, "áàâãäçéèêëíìîïñóòôõöœßúùûüÿ¿¡ÁÀÃÄÇÉÈÑÖŒẞÜ"))


def test_memory_has_each_form_once_or_a_lone_form_twice(run, refused):
    assert sorted(name for (name,) in dealt(run, "memory --pairs pairs.csv")) == sorted(
        [*PAIRS, *PAIRS.values()]
    )
    assert dealt(run, "memory --emoji 🍎🐸") == [["🍎"], ["🍎"], ["🐸"], ["🐸"]]
    write("both.csv", ["the,die", "die,sterben", "cat,Katze"])
    assert "die (line 1 of both.csv and line 2 of both.csv)" in refused("memory --pairs both.csv")


@pytest.mark.parametrize("seed", range(3))
def test_dominoes_are_shuffled_and_make_one_loop(run, seed):
    cards = dealt(run, f"dominoes --pairs pairs.csv --seed {seed}")
    loop = [cards[0]]
    for _ in cards:
        (following,) = (card for card in cards if card[0] == PAIRS[loop[-1][1]])
        loop.append(following)
    assert loop.pop() == loop[0]
    assert sorted(loop) == sorted(cards) != loop != cards
    run("build deck.json -o dominoes.pdf")
    *_, key = words_on("dominoes.pdf")[-1]
    in_reading_order = sorted(key, key=lambda at: (sum(y > at[2] + 5 for *_, y in key), at[1]))
    assert [word for word, *_ in in_reading_order] == [word for card in loop for word in card]


def lines(board, grid):
    rows = [board[start : start + grid] for start in range(0, len(board), grid)]
    diagonals = [[row[n] for n, row in enumerate(order)] for order in (rows, rows[::-1])]
    return {frozenset(line) for line in (*rows, *zip(*rows, strict=True), *diagonals)}


@pytest.mark.parametrize(
    ("items", "options", "grid"),
    [(14, "", 3), (16, "", 4), (25, "", 5), (24, "--free-centre", 5), (40, "--grid 3", 3)],
)
def test_bingo_boards_are_even_and_share_no_line(run, items, options, grid):
    write("words.txt", (f"w{n}" for n in range(items)))
    boards = dealt(run, f"bingo --words words.txt {options}")
    assert [len(set(board)) for board in boards] == [grid * grid] * 30
    assert all(lines(a, grid).isdisjoint(lines(b, grid)) for a, b in combinations(boards, 2))
    uses = Counter(name for board in boards for name in board if name)
    assert len(uses) == items
    assert max(uses.values()) - min(uses.values()) <= 1
    assert {board[12] for board in boards} == {""} if "free" in options else all(map(all, boards))


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_boards_come_four_to_a_page_and_the_caller_has_the_other_form(run, paper):
    run(f"bingo --pairs pairs.csv --boards 4 --paper {paper} -o bingo.pdf")
    *boards, caller = ([word for word, *_ in page[2]] for page in words_on("bingo.pdf"))
    assert list(map(len, boards)) == [36]
    assert set(boards[0]) == set(PAIRS.values())
    assert set(caller) >= set(PAIRS)


def test_pictures_of_boards_come_with_the_callers_sheet(run):
    run("bingo --pairs pairs.csv --boards 2 --format png --dpi 30 -o boards")
    assert {word for word, *_ in words_on("boards/bingo-calls.pdf")[0][2]} >= set(PAIRS)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("bingo --pairs pairs.csv --grid 4", "takes 16 items, and there are 11"),
        ("bingo --grid 4 --free-centre", "no middle square"),
        ("flashcards --back-colour red", "a back of its own"),
        ("memory --pairs long.csv --size 25", 'no room for "word word'),
    ],
)
def test_refusals_name_their_cause(refused, line, cause):
    write("long.csv", ["one,eins", f"{'word ' * 55},Wort"])
    assert cause in refused(line)


@pytest.mark.parametrize(
    ("game", "hands", "fault"),
    [
        ("memory", ["a", "a", "b"], "Card 3 (b) matches 0 cards"),
        ("dominoes", ["ab", "ba", "cd", "dc"], "do not make one loop"),
        ("dominoes", ["ab", "bc", "ba"], "b on card 1 has 2 answers"),
        ("bingo", ["abcdefghi", "abcdefghi"], "Boards 1 and 2 are the same"),
        ("bingo", ["abcdefgha"], "shows a more than once"),
        ("flashcards", ["abc"], "needs two symbols"),
    ],
)
def test_the_check_finds_a_broken_deck(game, hands, fault):
    cards = tuple(deckmaker.Card(n, tuple(hand)) for n, hand in enumerate(hands, 1))
    assert fault in " ".join(deckmaker.check(deckmaker.Deck(game, cards)).problems)


@pytest.mark.parametrize("game", GAMES)
def test_a_decks_json_prints_the_same_cards_with_rules_and_box(run, game):
    line = f"{game} --emoji 🍎🐸🦋⭐🐙🐶🚀🐷🌻"
    run(f"{line} -o deck.json")
    for start, file in (line, "dealt.pdf"), ("build deck.json", "built.pdf"):
        run(f"{start} --only 1-2 --rules --box --paper a3 -o {file}")
    assert Path("dealt.pdf").read_bytes() == Path("built.pdf").read_bytes()
    assert "on 1 page" in run(f"rules {line}")


def test_printed_deals_never_change(run):
    assert dealt(run, "dominoes --pairs pairs.csv")[:2] == [["a3", "q2"], ["a11", "q1"]]
    assert dealt(run, "bingo --pairs pairs.csv --boards 12")[-1] == [
        "a11",
        "a9",
        "a3",
        "a1",
        "a8",
        "a5",
        "a4",
        "a7",
        "a6",
    ]


def test_no_underline_strikes_through_a_fraction(run):
    write("sums.txt", ["1/6", "1/7"])
    run("memory --words sums.txt --maths --format png --dpi 100 -o png")
    widths = set()
    for file in Path("png").glob("*.png"):
        inside = Image.open(file).convert("L").crop((30, 30, 205, 205))
        left, _, right, _ = inside.point(lambda grey: grey < 100).getbbox()
        widths.add(right - left)
    assert max(widths) - min(widths) <= 2


@pytest.mark.parametrize("option", ["", "--free-centre"])
def test_bingos_rules_mention_a_free_square_only_if_there_is_one(run, option):
    run(f"rules bingo --pairs pairs.csv --boards 2 {option} -o rules.pdf")
    text = pypdfium2.PdfDocument("rules.pdf")[0].get_textpage().get_text_range()
    assert ("counts as covered" in text) == bool(option)
