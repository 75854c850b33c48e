"""A clean list, decorated as other programs do, reads back the same."""

import html
import textwrap
from random import Random

import pytest

from deckmaker.lists.options import ListOptions
from deckmaker.lists.reading import read_list
from deckmaker.messages import DeckmakerError

WORDS = "cat|niño|ice cream|T-shirt|l'eau|back|кот|猫|Rolling pin|R&D|7 × 8|vitamin C|egg|x-ray"
ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"]
MARKERS = [
    *(lambda n, mark=mark: mark for mark in [*"•●○■☐➢✓-*\uf0b7\uf0a7", "- [ ]", "[x]"]),
    lambda n: f"{n + 1}.",
    lambda n: f"({n + 1})",
    lambda n: f"{chr(97 + n)})",
    lambda n: f"{chr(65 + n)}.",
    lambda n: f"{ROMAN[n]}.",
    lambda n: f"{ROMAN[n].upper()}.",
    lambda n: ["•", "\to", "\t\t\uf0a7"][n % 3],
    lambda n: [f"{n // 4 + 1}.", "   a.", "   b.", "      i."][n % 4],
    lambda n: f"{n // 3 + 1}." + ["", "1.", "2."][n % 3],
]


@pytest.fixture
def read(tmp_path):
    def read(text, width):
        (path := tmp_path / "a.txt").write_bytes(text.encode())
        return [row.cells for row in read_list(path, width, ListOptions()).rows]

    return read


def clean(random, width):
    columns = [random.sample(WORDS.split("|"), 12) for _ in range(width)]
    return list(zip(*columns, strict=True))[: random.randint(7, 12)]


def pasted(random, rows):
    marker, gap = random.choice(MARKERS), random.choice(["\t", " ", "\u00a0" * 3])
    marks = random.choice([["\t"], [" = "], [" – ", " - ", " — "], ["\u00a0– ", " → "], [": "]])
    quoting, cell = (
        random.choice(["", "", "> ", ">> ", "> > "]),
        random.choice(["{}", "{}", "“{}”"]),
    )
    lines = [random.choice(marks).join(map(cell.format, row)) for row in rows]
    if random.random() < 0.8:
        lines = [marker(n) + gap + line for n, line in enumerate(lines)]
    end = random.choice(["\n", "\r\n", "\n\n"] + ["\v"] * (not quoting))
    return end.join(quoting + line for line in lines)


def anki(random, rows):
    name, mark = random.choice([("tab", "\t"), ("Semicolon", ";"), ("Pipe", "|"), (",", ",")])
    field = random.choice(['"<b>{}</b>"', '"{}&nbsp;[sound:a.mp3]"', '"<div class=""a"">{}</div>"'])
    top = [f"#separator:{name}", "#html:true", "#deck column:1", f"#tags column:{len(rows[0]) + 2}"]
    notes = (["Unit 1", *(field.format(html.escape(c)) for c in row), "tag"] for row in rows)
    return "\n".join([*top, *map(mark.join, notes)])


def run_on(random, rows):
    if len(rows[0]) == 1:
        return "\n".join(
            textwrap.wrap(", ".join(row[0] for row in rows), 60, break_on_hyphens=False)
        )
    inner = random.choice(["\t", ",", " - ", "::"])
    return random.choice([";", "\n", "\n\n", "##"]).join(map(inner.join, rows))


@pytest.mark.parametrize("width", [1, 2])
@pytest.mark.parametrize(("decorate", "count"), [(pasted, 300), (anki, 30), (run_on, 60)])
def test_a_decorated_list_reads_back_the_same(read, decorate, count, width):
    for seed in range(count):
        rows = clean(random := Random(seed), width)
        text = decorate(random, rows)
        assert read(text, width) == rows, text


@pytest.mark.parametrize(
    "items",
    [
        "● circle|■ square|▲ triangle|◆ diamond",
        "o gato|o cão|o pato",
        "J. Smith|A. Jones|T. Brown",
        "□ + 3 = 7|□ + 1 = 9|□ × 2 = 8",
        "2**3|a**b**c|1.|2.|3.|4.",
        "> 5|> 10|> 20",
        "1.1 kg|1.2 kg|1.3 kg",
        "- 3|- 4|- 5",
    ],
)
def test_what_only_looks_like_a_marker_is_kept(read, items):
    assert read(items.replace("|", "\n"), 1) == [(item,) for item in items.split("|")]


@pytest.mark.parametrize(
    "text",
    [
        "cat\n2. ice cream\n3. dog\n4. hen",
        "   1.\n\n   cat\n   2.\n\n   ice cream\n   3.\n\n   dog\n   4.\n\n   hen",
        "   -\n\n   cat\n   -\n\n   ice cream\n   -\n\n   dog\n   -\n\n   hen",
        "- **cat**\n- **ice** cream\n- dog\n- hen",
        "• cat\n• ice\vcream\n• dog\n• hen",
        "On Monday, you wrote:\n> 1. cat\n> 2. ice\n>    cream\n> 3. dog\n> 4. hen\n-- \nSchool",
    ],
)
def test_items_survive_selection_and_wrapping(read, text):
    assert read(text, 1) == [("cat",), ("ice cream",), ("dog",), ("hen",)]


@pytest.mark.parametrize("title", ["", "Week 3\n", "Body parts:\n"])
@pytest.mark.parametrize("word", ["back", "answer", "question", "Russian"])
def test_a_word_that_could_name_a_column_is_kept_among_its_like(read, title, word):
    items = [word, *(w.title() if word.istitle() else w for w in ["arm", "leg", "ear", "toe"])]
    assert read(title + "\n".join(items), 1) == [(item,) for item in items]


def test_a_decorated_pair_that_lost_its_half_is_refused_by_its_line(read):
    for seed in range(60):
        rows = clean(random := Random(seed), 2)
        rows[random.randrange(2, len(rows))] = ("orphan",)
        text = pasted(random, rows).replace("\v", "\n")
        with pytest.raises(DeckmakerError, match=r"a.txt: .*line \d+ .*orphan"):
            read(text, 2)


def test_a_paragraph_loses_its_title_and_none_of_its_items(read):
    text = "Kitchen words:\nRolling pin, back, egg, pan,\npot, lid, jug, cup"
    assert read(text, 1)[:2] == [("Rolling pin",), ("back",)]


def test_bold_marks_go_only_where_they_are_the_lists_habit(read):
    assert read("**cat** - gato\n**dog** - perro", 2) == [("cat", "gato"), ("dog", "perro")]
    assert read("**a**\nb\nc", 1)[0] == ("**a**",)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Fraction,Decimal,Percent\n1/2,0.5,50%\n1/4,.25,25%\n1/5,0.2,20%\n1/8", "1/2 0.5 50%"),
        ("Dog, Hund, Chien\ncat, Katze, chat\ncow, Kuh, vache", "Dog Hund Chien"),
        ("1/2, 0,5, 50%\n1/4, 0,25\n1,000, 10³", "1/2 0,5 50%"),
        ("1, one\n2, two\n3, three\n4, four\n1/2, half", "1 one"),
    ],
)
def test_rows_of_forms_keep_every_form(read, text, first):
    assert read(text, 0)[0] == tuple(first.split())


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "cat\ndog\nhen\ncow, Kuh"),
        ("a.txt", "cat\tKatze\ndog\tHund\nhen\tHuhn\ncow, Kuh"),
        ("a.csv", "1/4,25%\n1/5,20%\n3/4,75%\n1/2 = 0.5 = 50%"),
    ],
)
def test_a_row_of_forms_that_was_not_split_is_named(tmp_path, name, text):
    (path := tmp_path / name).write_text(text)
    assert "a single form on line 4" in " ".join(read_list(path, 0, ListOptions()).notes)
