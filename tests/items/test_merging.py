import json
from itertools import product
from math import prod

import pytest

from deckmaker.items.options import ItemOptions
from deckmaker.items.sources import read_items
from deckmaker.messages import DeckmakerError

SUMS = ["2 × 2|4", "2 × 3|6", "2 × 4|8"]


@pytest.fixture
def read(tmp_path):
    def read(rows, option="pairs"):
        path = tmp_path / "list.tsv"
        path.write_text("\n".join(rows).replace("|", "\t"), encoding="utf-8")
        return read_items(ItemOptions(**{option: path}, header="no"))

    return read


def names(material):
    return ["|".join(form.name for form in item.forms) for item in material.items]


@pytest.mark.parametrize(
    ("option", "rows", "items"),
    [
        ("pairs", ["3 × 4|12", "1 × 5|5", "6 × 2|12 "], ["3 × 4|12|6 × 2", "1 × 5|5"]),
        ("pairs", ["big|groß", "tall|groß"], ["big|groß|tall"]),
        ("pairs", ["love|❤", "heart|❤️"], ["love|❤|heart"]),
        ("pairs", ["1 - 3|-2", "2 - 4|−2"], ["1 - 3|-2|2 - 4"]),
        ("pairs", ["1/2|50%", "2/4|0.5", "1/2|0.5"], ["1/2|50%|2/4|0.5"]),
        ("pairs", ["a half|50%", "2/4|0.5"], ["a half|50%|2/4|0.5"]),
        ("pairs", ["10³|1,000", "2 - 1|1", "2 × 500|1000"], ["10³|1,000|2 × 500|1000", "2 - 1|1"]),
        ("forms", ["1/2|0.5", "1/4|25%", "2/4|50%|half"], ["1/2|0.5|2/4|50%|half", "1/4|25%"]),
    ],
)
def test_rows_that_mean_the_same_are_one_item(read, option, rows, items):
    material = read(rows, option)
    assert names(material) == items
    assert sum(note.startswith("Merged") for note in material.causes) == 1
    assert not material.warnings


@pytest.mark.parametrize(
    "rows",
    [
        [f"{n}|{n * n}" for n in range(4)],
        [f"{n}|{2 * n}" for n in range(13)],
        [f"{n}/7|7/{n}" for n in range(1, 7)],
        [*SUMS, "1/3|0.33", "2/3|66%", "1/8|0.13", "1/7|0,1"],
        ["First war|1914-1918", "Civil war|1861-1865", "Bond|007", "Sins|7"],
        ["a thousand|1,000", "3 - 2|1", "999 + 1|1000"],
    ],
)
def test_sound_lists_are_left_alone(read, rows):
    material = read(rows)
    assert (names(material), material.warnings) == (rows, ())


@pytest.mark.parametrize(
    ("option", "rows", "warning"),
    [
        ("pairs", [*SUMS, "7 × 8|54"], "wrong: 7 × 8 = 54 (line 4 of list.tsv; the answer is 56)"),
        ("pairs", ["dog|Hund", "7 × 8|54"], "wrong: 7 × 8 = 54 (line 2"),
        ("pairs", [*SUMS, "7 × 8|54", "8 × 7|56"], "7 × 8 (line 4 of list.tsv) = 8 × 7 (line 5"),
        ("pairs", ["3/4|waltz", "6/8|jig"], "3/4 (line 1 of list.tsv) = 6/8 (line 2"),
        ("pairs", ["3 × 4|twelve", "a dozen|12"], "3 × 4 (line 1 of list.tsv) = 12 (line 2"),
        ("forms", ["1/2|0.5|50%", "1/5|0.2|2%"], "wrong: 1/5 = 0.2 = 2% (line 2"),
    ],
)
def test_doubtful_rows_stay_apart_with_a_warning(read, option, rows, warning):
    material = read(rows, option)
    assert names(material) == rows
    assert warning in " ".join(material.warnings)


@pytest.mark.parametrize("row", ["2 × 2|5", "2 × 2|square"])
def test_a_repeated_question_is_refused_with_the_notes(read, row):
    with pytest.raises(DeckmakerError, match=r"(?s)more than once: 2 × 2 .*Merged 2 rows"):
        read([*SUMS, "3 × 2|6", row])


@pytest.mark.parametrize(
    ("option", "rows"),
    [("pairs", SUMS), ("forms", ["dog|Hund", "cat|Katze"]), ("words", ["dog", "cat"])],
)
def test_a_row_typed_twice_is_used_once_and_named(read, option, rows):
    material = read([*rows, rows[0]], option)
    assert names(material) == rows
    (note,) = (note for note in material.causes if note.startswith("Used once"))
    assert f"(line 1 of list.tsv and line {len(rows) + 1} of list.tsv)" in note


def test_times_tables_make_a_deck_with_one_true_match_a_meeting(run, tmp_path):
    facts, deck = tmp_path / "facts.csv", tmp_path / "deck.json"
    rows = (f"{a} × {b},{a * b}\n" for a in (3, 4, 6) for b in range(1, 11))
    facts.write_text("".join(rows), encoding="utf-8")
    run("spotit --pairs facts.csv --use-all -o deck.json")
    run("check deck.json")
    cards = json.loads(deck.read_text(encoding="utf-8"))["cards"]
    questions, answers = ([c["shown"] for c in cards if c["pile"] == pile] for pile in "AB")
    matches = {
        sum(prod(map(int, q.split("×"))) == int(a) for q, a in product(*meeting))
        for meeting in product(questions, answers)
    }
    assert matches == {1}
