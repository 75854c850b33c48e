"""The vocabulary worksheet's exercises, solved from what is printed and checked against the key."""

import re
from collections import Counter
from functools import cache
from itertools import product
from math import dist
from pathlib import Path
from random import Random

import pytest
from PIL import Image
from pypdf import PdfReader

from deckmaker import DeckmakerError, Flashcards, Memory, ProSet, Vocabulary, build_handout
from deckmaker.handouts.lesson import worksheet_pages
from deckmaker.handouts.vocabulary.entries import spellings
from deckmaker.handouts.vocabulary.word_search import ANY_WAY, hide
from deckmaker.sheets.paper import paper_size
from tests.handouts.printed import Area, drawn_in, in_batches, problems_of

FOOD = {
    "🍎": "der Apfel",
    "🍌": "die Banane",
    "🧀": "der Käse",
    "🍨": "das Eis",
    "🍚": "der Reis",
    "🥚": "das Ei",
    "🍬": "die Süßigkeit",
    "🍟": "die Pommes frites",
    "🥕": "die Möhre",
    "🍞": "das Brot",
    "🌭": "der Hot-Dog",
    "🥛": "die Milch",
    "🍐": "die Birne",
    "🍋": "die Zitrone",
    "🍅": "die Tomate",
    "🥔": "die Kartoffel",
    "🧅": "die Zwiebel",
    "🍄": "der Pilz",
    "🍰": "der Kuchen",
    "🍪": "der Keks",
    "🍯": "der Honig",
    "🧂": "das Salz",
    "🥩": "das Fleisch",
    "🥗": "der Salat",
    "🥒": "die Gurke",
}
PLAIN = ["listen", "silent", "house", "horse", "mouse", "level", "ice cream", "star", "rats", "be"]
PLAIN += ["river", "cloud", "window"]
TABLES = [f"{a} × {b},{a * b}" for a in (0, 3, 4, 6, 7) for b in range(1, 11)]
LEVELS = pytest.mark.parametrize("level", ["intro", "advanced"])


def listing(folder, lines):
    (folder / "list.csv").write_text("\n".join(lines), encoding="utf-8")
    return folder / "list.csv"


@pytest.fixture(scope="module")
def food(tmp_path_factory):
    lines = [f"{word},{picture}" for picture, word in FOOD.items()]
    return Vocabulary(pairs=listing(tmp_path_factory.mktemp("food"), lines))


@cache
def lessons(source, level):
    return [problems_of(source, level, seed) for seed in range(4)]


def sheets(source, level, name):
    return [problems[name] for problems in lessons(source, level)]


def in_capitals(word):
    word = re.sub("^(der|die|das) |[ -]", "", word)
    return "".join(letter if letter == "ß" else letter.upper() for letter in word)


def joined_pairs(area):
    """For each of the key's lines, all that stands level with each end, up to the next dot."""
    texts = [mark for mark in area.given.marks if mark.text.strip()]
    for link in area.answers.shapes:
        (_, (start,)), (_, (end,)) = link.path.steps
        assert start[1] != end[1]
        left = [m for m in texts if abs(m.y - start[1]) < 2 and m.x < start[0]]
        right = [m for m in texts if abs(m.y - end[1]) < 2 and m.x > end[0]]
        yield max(left, key=lambda m: m.x).text, min(right, key=lambda m: m.x).text


def grid_in(area):
    """The frame, and its letters by row and column."""
    frame = Area(area.marks, area.given.shapes[0].path.bounds)
    marks = [mark for mark in frame.given.marks if mark.text]
    side = round(len(marks) ** 0.5)
    return frame, dict(zip(product(range(side), repeat=2), marks, strict=True))


def occurrences(word, letters):
    steps = set(product((-1, 0, 1), repeat=2)) - {(0, 0)}
    lines = (
        [(r + n * dr, c + n * dc) for n in range(len(word))]
        for (r, c), (dr, dc) in product(letters, steps)
    )
    found = (cells for cells in lines if [letters.get(cell) for cell in cells] == list(word))
    return list({frozenset(cells): cells for cells in found}.values())


@LEVELS
def test_pictures_are_joined_to_their_words_and_labelled(food, level):
    for area in sheets(food, "intro", "join"):
        pairs = list(joined_pairs(area))
        assert len(set(pairs)) >= 6
        assert all(FOOD[picture.strip("<>")] == word for picture, word in pairs)
    for area in sheets(food, level, "label"):
        words = [FOOD[picture] for picture in area.pictures]
        assert area.answers.words == words
        bank = [word for word in area.given.words if word in words]
        assert sorted(bank) == (sorted(words) if level == "intro" else [])
        assert all(a != b for a, b in zip(bank, words, strict=False))


def test_articles_are_asked_for(food):
    for area in sheets(food, "intro", "articles"):
        found = re.findall(r"«(\w+)» ([^«]+)", area.text)
        assert len(found) >= 4
        assert {f"{article} {noun.strip()}" for article, noun in found} <= set(FOOD.values())


def test_the_articles_asked_for_are_never_all_the_same(tmp_path):
    nouns = [word for word in FOOD.values() if word.startswith("die")] + ["der Apfel", "der Pilz"]
    for area in sheets(Vocabulary(words=listing(tmp_path, nouns)), "intro", "articles"):
        assert set(re.findall(r"«(\w+)»", area.text)) == {"der", "die"}


@LEVELS
def test_scrambled_letters_are_those_of_the_word_without_its_article(food, level):
    for area in sheets(food, level, "unscramble"):
        found = re.findall(r"<(.+?)> (.+?) (der|die|das) «(.+?)»", area.text)
        assert len(found) >= 3
        for picture, puzzle, article, word in found:
            assert f"{article} {word}" == FOOD[picture]
            assert sorted(in_capitals(puzzle)) == sorted(in_capitals(word))
            assert in_capitals(puzzle) != in_capitals(word)


@LEVELS
def test_each_word_is_in_the_grid_once_and_is_ringed_there(food, level):
    for area in sheets(food, level, "search"):
        frame, marks = grid_in(area)
        letters = {cell: mark.text for cell, mark in marks.items()}
        listed = [word for word in FOOD.values() if word[4:] in area.words]
        sought = [FOOD[picture] for picture in area.pictures] or listed
        assert len(sought) == len(frame.rings) >= 6
        assert set(letters.values()) == set("".join(map(in_capitals, sought)))
        for word in sought:
            (cells,) = occurrences(in_capitals(word), letters)
            assert level == "advanced" or cells == sorted(cells)
            first, last = marks[cells[0]], marks[cells[-1]]
            middle = (first.x + last.x) / 2 + 1.4, (first.y + last.y) / 2
            rings = [ring for ring in frame.answers.shapes if dist((ring.x, ring.y), middle) < 1.5]
            ends = [Area([first, last], ring.path.bounds).marks for ring in rings]
            assert [first, last] in ends


@LEVELS
@pytest.mark.parametrize("count", [4, 10, 25])
def test_no_exercise_prints_what_another_asks_for(tmp_path, level, count):
    rows = list(FOOD.items())[:count]
    source = Vocabulary(pairs=listing(tmp_path, [f"{word},{picture}" for picture, word in rows]))
    for seed in range(3):
        problems = problems_of(source, level, seed)
        assert len(problems) >= {4: 1, 10: 4, 25: 5 if level == "intro" else 4}[count]
        for name, area in problems.items():
            written = re.findall("«(.+?)»", area.text)
            if name == "articles":
                written = [" ".join(two) for two in re.findall(r"«(\w+)» ([\w-]+)", area.text)]
            secret = [w for w in written if w not in area.given.words]
            secret = [w[4:] if name != "articles" and w in FOOD.values() else w for w in secret]
            others = [other for other in problems.values() if other is not area]
            printed = " / ".join(word for other in others for word in other.given.words)
            assert [word for word in secret if re.search(rf"\b{word}\b", printed)] == []


def test_a_sum_that_is_printed_whole_is_not_asked_elsewhere(tmp_path):
    tables = Vocabulary(pairs=listing(tmp_path, TABLES[10:25]))
    answer, missing, _, marked = problems_of(tables, "advanced", 0).values()
    asked, whole = set(answer.find_all("# × #")), (missing, marked)
    missing, marked = (set(re.findall(r"(\d+) × «?(\d+)", area.text)) for area in whole)
    assert min(map(len, (asked, missing, marked))) >= 3
    assert not missing & marked
    assert not asked & {(int(a), int(b)) for a, b in missing | marked}


@LEVELS
def test_a_box_says_in_which_form_a_number_is_wanted(tmp_path, level):
    pairs = listing(tmp_path, ["1/2,50%", "1/3,2/6", "1/4,0.25", "3/4,75%"])
    source = Vocabulary(pairs=pairs, maths=False)  # A stacked fraction cannot be read as text.
    area = problems_of(source, level, 0)["answer"]
    assert {"50%", "2/6", "0.25", "75%"} == set(area.answers.words) < set(area.given.words)


@pytest.mark.parametrize("seed", range(3))
def test_chance_spells_nothing_rude_though_a_word_may_hold_it(seed):
    words = ["CLASS", "THIS", "HITS", "TAPA", "DISPUTA", "TÚNEL", "SHIRT"]
    grid = hide([tuple(word) for word in words], ANY_WAY, 12, Random(seed))
    letters = {cell: letter.replace("Ú", "U") for cell, letter in grid.letters.items()}
    counts = [len(occurrences(word, letters)) for word in ("ASS", "PUTA", "SHIT", "TIT", "PISS")]
    assert counts == [1, 1, 0, 0, 0]


def test_a_scrambled_word_is_not_rude(tmp_path):
    source = Vocabulary(words=listing(tmp_path, ["ucm", "gfa", "sas", "opo", "xse", "gwo"]))
    for area in sheets(source, "advanced", "unscramble"):
        assert not re.search("CUM|FAG|ASS|POO|SEX|WOG", area.given.text.replace(" ", ""))


@pytest.mark.parametrize("seed", range(5))
def test_words_of_few_letters_do_not_turn_up_twice(seed):
    words = ["ANNA", "NASE", "SAAL", "SEE", "ALLES", "ESEL"]
    grid = hide([tuple(word) for word in words], ANY_WAY, 10, Random(seed))
    assert [len(occurrences(word, grid.letters)) for word in words] == [1] * 6


@LEVELS
def test_plain_words_have_one_solution_each(tmp_path, level):
    plain = Vocabulary(words=listing(tmp_path, PLAIN))
    assert list(problems_of(plain, level, 0)) == ["gaps", "unscramble", "search", "copy"]
    for area in sheets(plain, level, "unscramble"):
        assert set(area.answers.words) <= {*PLAIN} - {"listen", "silent", "star", "rats", "be"}
    closed_up = [word.replace(" ", "") for word in PLAIN]
    for area in sheets(plain, level, "gaps"):
        marks = [mark for mark in area.marks if mark.text][1:]
        assert len(marks) > 12
        while marks:
            rest = "".join(mark.text for mark in marks)
            (word,) = [word for word in closed_up if rest.startswith(word)]
            pattern = "".join("." if mark.is_answer else mark.text for mark in marks[: len(word)])
            assert "." in pattern
            assert [other for other in closed_up if re.fullmatch(pattern, other)] == [word]
            marks = marks[len(word) :]


def product_of(text):
    left, right = text.split("×")
    return int(left) * int(right)


def test_sums_are_right_and_have_one_answer(tmp_path):
    tables = Vocabulary(pairs=listing(tmp_path, TABLES))
    for seed in range(4):
        join, *easier = problems_of(tables, "intro", seed).values()
        answer, missing, inverse, marked = problems_of(tables, "advanced", seed).values()
        answer, missing = easier if seed % 2 else (answer, missing)
        divisions = inverse.find_all("# ÷ # = «#»")
        assert len(divisions) >= 10
        assert all(a / b == c for a, b, c in divisions)
        pairs = list(joined_pairs(join))
        assert len({result for _, result in pairs}) == 10
        assert all(product_of(question) == int(result) for question, result in pairs)
        sums = answer.find_all("# × # = «#»")
        assert len(sums) >= 10
        assert all(a * b == c for a, b, c in sums)
        gaps = missing.find_all("# × «#» = #")
        gaps += [(b, a, c) for a, b, c in missing.find_all("«#» × # = #")]
        assert len(gaps) >= 10
        assert all([n for n in range(99) if a * n == c] == [b] for a, b, c in gaps)
        claims = re.findall(r"(\d+ × \d+) = (\d+)(?: «(\d+)»)?", marked.text)
        for question, shown, mended in claims:
            assert mended == (
                "" if product_of(question) == int(shown) else str(product_of(question))
            )
        assert sum(bool(mended) for *_, mended in claims) == len(claims) // 2 == 4


@LEVELS
def test_the_missing_number_of_one_table_is_not_always_the_same(tmp_path, level):
    sevens = Vocabulary(pairs=listing(tmp_path, [f"{n} × 7,{7 * n}" for n in range(1, 13)]))
    missing = problems_of(sevens, level, 0)["missing_number"].answers.words
    assert len(set(missing)) == len(missing) >= 3


def test_sums_without_answers_are_worked_out(tmp_path):
    sums = Vocabulary(words=listing(tmp_path, ["7 + 8", "9 - 12", "6 x 7", "20 : 5"]))
    assert sorted(problems_of(sums, "intro", 0)["answer"].answers.words) == ["15", "4", "42", "−3"]


@LEVELS
@pytest.mark.parametrize("form", ["{n}x + 1 = {y},x = 2", "{n}x + 1 = {y},2", "x + {n}x,{m}x"])
def test_algebra_has_room_for_its_steps_on_one_page(tmp_path, level, form):
    def lesson(form):
        rows = [form.format(n=n, y=2 * n + 1, m=n + 1) for n in range(2, 11)]
        return Vocabulary(pairs=listing(tmp_path, rows)).lesson(level, Random(0))

    def height(lesson):
        (problem,) = (problem for problem in lesson.problems if problem.name == "answer")
        return problem.body.height

    assert height(lesson(form)) > 100 > 2 * height(lesson("{n} + {m},{y}"))
    assert len(worksheet_pages(lesson(form), paper_size("letter"))) == 1


MATHS = {
    "tables:7": ("Times tables", "join answer missing_number"),
    "bonds:10": ("Number bonds", "join missing_number"),
    "clocks:quarters": ("Telling the time", "join read_clocks"),
    "fractions": ("Fractions", "join read_fractions draw_fractions"),
}


@pytest.mark.parametrize("name", MATHS)
def test_maths_has_a_title_and_exercises_of_its_own(name):
    source, (title, exercises) = Vocabulary(name), MATHS[name]
    easier, harder = (source.lesson(level, Random(0)) for level in ("intro", "advanced"))
    names = [{problem.name for problem in lesson.problems} for lesson in (easier, harder)]
    assert (easier.title, harder.title, names[0]) == (title, title, set(exercises.split()))
    assert names[1] != names[0]
    assert not names[1] & {"join", "unscramble", "search", "gaps", "copy"}


def test_rhyming_words_are_sorted_under_their_endings(tmp_path):
    words = ["cat", "hat", "mat", "flat", "ship", "dip", "lip"]
    area = problems_of(Vocabulary(listing(tmp_path, words)), "intro", 0)["families"]
    (second,) = (mark.x for mark in area.marks if mark.text == "-ip")
    written = {m.text: m.x > second for m in area.answers.marks if m.text}
    assert written == {word: word.endswith("ip") for word in words}


FRENCH = "le chat,the cat;la vie,life;l’école,school;le pain,bread"
LEARNT = [
    (FRENCH, {}, 0),
    (FRENCH, {"language": "fr"}, 1),
    (FRENCH, {"word_language": "en"}, 1),
    (FRENCH, {"language": "fr", "word_language": "fr"}, 0),
    ("dog,Hund;cat,Katze;bird,Vogel;fish,Fisch", {}, 1),
    ("быть,be;всегда,always;здесь,here", {}, 0),
    ("canis,dog;equus,horse;avis,bird;piscis,fish", {}, 0),
    ("cow,milk;hen,egg;bee,honey;pig,bacon", {}, 1),
    ("cow,calf;hen,chick;dog,puppy;goat,kid", {"word_language": "en"}, 1),
    ("it barks at the postman,dog;it says moo all day,cow;it lays eggs for us,hen", {}, 1),
]


@pytest.mark.parametrize(("rows", "options", "column"), LEARNT)
def test_pupils_write_the_language_that_they_learn(tmp_path, rows, options, column):
    source = Vocabulary(pairs=listing(tmp_path, rows.split(";")), header="no", **options)
    written = problems_of(source, "advanced", 0)["answer"].answers.words
    assert len(written) >= 3
    assert set(written) <= {row.split(",")[column] for row in rows.split(";")}


def test_questions_that_share_an_answer_are_never_joined_together(tmp_path):
    lines = ["big,groß", "large,groß", "small,klein", "old,alt", "new,neu", "new,frisch"]
    for area in sheets(Vocabulary(pairs=listing(tmp_path, lines)), "intro", "join"):
        questions, answers = zip(*joined_pairs(area), strict=True)
        assert len(set(questions)) == len(set(answers)) == 4
        assert {f"{q},{a}" for q, a in zip(questions, answers, strict=True)} <= set(lines)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("der Fuß, die Füße;die Straße (-n);Dieb", "der FUß die STRAßE - DIEB"),
        ("den Hund;dem Kind;sich freuen", "den HUND dem KIND sich FREUEN"),
        ("l’œuf;de la crème;l'arc-en-ciel", "l’ ŒUF de_la CRÈME l' ARCENCIEL"),
        ("el nin\u0303o;La piña;¡hola!", "el NIÑO La PIÑA - HOLA"),
        (
            "as well;die hard;I am;to run;cat;dog;hen",
            "- ASWELL - DIEHARD - IAM to RUN - CAT - DOG - HEN",
        ),
    ],
)
def test_articles_are_set_apart_and_letters_keep_their_accents(words, expected):
    found = spellings(words.split(";"), "en")
    parts = [(s.article.replace(" ", "_") or "-", "".join(s.capitals)) for s in found]
    assert parts == in_batches(expected.split(), 2)


def test_the_command_writes_versions_with_answers_only_in_the_key(run, food):
    run(f"handout vocabulary --pairs {food.pairs[0]} --versions 2 --ink outline -o v.pdf")
    pages = [page.extract_text() for page in PdfReader("v.pdf").pages]
    assert len(pages) == len(PdfReader("v-key.pdf").pages) == 4
    assert "Version B" in pages[2]
    assert pages[1].replace("Version A", "Version B") != pages[3]
    solved, unsolved = (drawn_in(pdf, slice(2))[0] for pdf in ("v-key.pdf", "v.pdf"))
    answers = [word for p in problems_of(food, "intro", "0 A").values() for word in p.answers.words]
    assert Counter(solved) - Counter(unsolved) == Counter(
        "".join(["Answerkey", *answers]).replace(" ", "")
    )


LONG = [
    a + b + c for a in ("ba", "lo", "mi", "su", "te") for b in "dgkn" for c in ("ar", "el", "o")
]
WHOLE_LISTS = {
    "nouns": ("words", [*FOOD.values()]),
    "pictured": ("words --illustrate", [*FOOD.values(), "die Freiheit"]),
    "long": ("words", [*LONG, *PLAIN, "cat", "cot", "cut", "cap", "can"]),
    "pairs": ("pairs", [f"{word}ish,{word * 4}" for word in LONG]),
    "sums": ("pairs", TABLES),
}


@LEVELS
@pytest.mark.parametrize("name", WHOLE_LISTS)
def test_every_item_is_on_the_worksheet(run, level, name):
    option, lines = WHOLE_LISTS[name]
    source, *rest = option.split()
    listing(Path(), lines)
    run(f"handout vocabulary --{source} list.csv {' '.join(rest)} --level {level} -o v.pdf")
    key = "".join(drawn_in("v-key.pdf", slice(None))[0])
    wanted = [re.sub("^(der|die|das) | |,.*", "", line) for line in lines]
    # The harder level asks some products backwards.
    key += "".join(f" {a}×{b}" for b, a in re.findall(r"÷(\d+)=(\d)", key))
    assert [word for word in wanted if word not in key] == []


def test_the_words_and_the_instructions_each_have_their_language(run):
    languages = "--word-language de --language fr"
    run(f"handout vocabulary --emoji 🐶🐱🐎🐄 {languages} --title *Tiere* -o v.pdf")
    text = PdfReader("v.pdf").pages[0].extract_text()
    assert all(word in text for word in ("*Tiere*", "Katze", "Pferd", "mot"))


@pytest.mark.parametrize("mode", ["mixed", "piles", "only"])
def test_only_the_words_that_find_a_picture_are_joined(tmp_path, mode):
    words = listing(tmp_path, ["der Apfel", "die Banane", "der Käse", "die Freiheit"])
    source = Vocabulary(words=words, illustrate=mode, word_language="de")
    pairs = dict(joined_pairs(problems_of(source, "intro", 0)["join"]))
    assert pairs == {f"<{picture}>": FOOD[picture] for picture in "🍎🍌🧀"}


def test_photos_are_called_by_their_files_unless_a_camera_named_them(run, refused):
    Path("photos").mkdir()
    for number, name in enumerate(["IMG_2041", "Oma", "Opa", "Tante_Eva"]):
        Image.effect_noise((40, 40), 60 + number).save(f"photos/{name}.png")
        if not number:
            assert "no word to go with IMG_2041" in refused("handout vocabulary --icons photos")
    assert "Left out 1 picture" in run("handout vocabulary --icons photos")
    label = problems_of(Vocabulary(icons="photos"), "intro", 0)["label"]
    assert sorted(label.answers.words) == ["Oma", "Opa", "Tante Eva"]


def test_what_cannot_be_solved_is_said(run, refused):
    assert "cannot tell these apart" in run("handout vocabulary --emoji 🟥🟦🐶🐱 --ink outline")
    Path("short.txt").write_text("猫\n犬\n馬\n牛", encoding="utf-8")
    assert "No exercise suits the 4 items" in refused("handout vocabulary --words short.txt")


@pytest.mark.parametrize("kind", [Memory, Flashcards])
def test_a_deck_lends_its_items_without_their_captions(tmp_path, kind):
    vocabulary = Vocabulary.of(kind(emoji="🐶🐱🐎🐄", captions=True))
    label = problems_of(vocabulary, "intro", 0)["label"]
    assert sorted(label.answers.words) == ["cat", "cow", "dog", "horse"]
    assert len(build_handout(vocabulary, tmp_path).files) == 2
    with pytest.raises(DeckmakerError, match="no words or pictures"):
        Vocabulary.of(ProSet(dots=3))
