"""Sums are worked out as a list is read, and the commonest lists need no file."""

import pytest

from deckmaker import DeckmakerError, Memory
from deckmaker.items.sources import read_items


def rows_of(material, **options):
    items = read_items(Memory(material, **options)).items
    return [tuple(form.name for form in item.forms) for item in items]


def typed(folder, lines):
    (folder / "list.txt").write_text(lines.replace("|", "\n"), encoding="utf-8")
    return folder / "list.txt"


@pytest.mark.parametrize(
    ("lines", "answers"),
    [
        ("Homework|7 x 8|3+4|9-4|2 - 5", "56|7|5|−3"),
        ("Sum|7 x 8|3+4|9 x 2|1 + 1", "56|7|18|2"),
        ("2x + 3 = 11|5 - y = 7|x/2 = 1/3|x^2 = 49", "x = 4|y = -2|x = 2/3|x = -7, x = 7"),
        ("5k = 5000|2k = 2000|10k = 10000", "5000|2000|10000"),
        ("Solve 3x = 15|Solve for y: 2y = 1|Löse: x + 1 = 9", "x = 5|y = 0.5|x = 8"),
        ("1. 7 x 8 =|2. 6 x 7 = ?|3. 3 + 4 = __", "56|42|7"),
        ("8 - 4|6 - 3|24 : 2", "4|3|12"),
        ("7 x 8 = 56|6 x 7 =|6 x 8|2 x 2 = 4", "56|42|48|4"),
        ("3 + ? = 10|_ - 4 = 10|56 ÷ __ = 7", "7|14|8"),
        ("2,5 + 1|1,5 + 1,5|0,2 · 3", "3,5|3|0,6"),
        ("1/2 + 1/4|1 1/2 + 1/3|25% of 10|sqrt(49)", "3/4|1 5/6|2.5|7"),
    ],
)
def test_sums_get_their_answers(tmp_path, lines, answers):
    assert [answer for _, answer in rows_of(typed(tmp_path, lines))] == answers.split("|")


@pytest.mark.parametrize(
    "line",
    [
        *("{}, {}", "{},{}", "{}     {}", "{} {}", "{} ({})", "{} - {}", "{}: {}", "{} so {}"),
        *("{}, so {}", "{}  Answer: {}", "- {}, {}"),
    ],
)
def test_an_equation_is_parted_from_its_answer_however_they_are_joined(tmp_path, line):
    pairs = [
        *(("2x + 3 = 11", "x = 4"), ("Solve 7 = 5 - y", "y = -2"), ("4x=2", "x=0,5")),
        *(("3x = 2(x + 3)", "x = 6"), ("x^2 = 3x", "x = 0 or x = 3")),
    ]
    path = typed(tmp_path, "|".join(line.format(*pair) for pair in pairs))
    assert rows_of(path) == pairs
    assert "one item" not in " ".join(read_items(Memory(path)).notes)


@pytest.mark.parametrize("lines", ["1914-1918|1939-45|1950-53", "3-1|2-0|4-2", "4x4|van|bus|car"])
def test_what_only_resembles_sums_stays_as_typed(tmp_path, lines):
    assert rows_of(typed(tmp_path, lines)) == [(line,) for line in lines.split("|")]


def test_sums_that_are_given_as_words_or_with_a_dash_before_the_answer_gain_none(tmp_path):
    assert rows_of((), words=typed(tmp_path, "7 x 8|3 + 4")) == [("7 x 8",), ("3 + 4",)]
    pairs = typed(tmp_path, "7 x 8 - 56|1/2 - 0.5")
    assert rows_of((), pairs=pairs) == [("7 x 8", "56"), ("1/2", "0.5")]


def test_a_sum_that_has_no_answer_is_named(tmp_path):
    with pytest.raises(DeckmakerError, match=r'cannot work out line 2 \("7 ÷ 0"\)'):
        rows_of(typed(tmp_path, "1 + 1|7 ÷ 0|2 + 2|3 + 3"))


def test_tables_and_bonds_need_no_file():
    assert rows_of("tables:7") == [(f"{n} × 7", str(7 * n)) for n in range(1, 13)]
    assert rows_of("tables:7", language="de")[-1] == ("10 · 7", "70")
    assert rows_of("bonds:10") == [(f"{n} + ? = 10", str(10 - n)) for n in range(11)]


TIMES = {
    "en": "one o’clock|half past twelve|quarter to one",
    "de": "ein Uhr|halb eins|Viertel vor eins",
    "fr": "une heure|midi et demi|une heure moins le quart",
    "es": "la una en punto|las doce y media|la una menos cuarto",
    "it": "l’una in punto|le dodici e mezza|l’una meno un quarto",
    "pt": "uma hora|meio-dia e meia|quinze para a uma",
}


@pytest.mark.parametrize("language", TIMES)
def test_clocks_tell_the_time_in_words(language):
    times = dict(rows_of(["clocks:half-hours", "clocks:quarters"], language=language))
    said = [times[f"[clock {time}]"] for time in ("1:00", "12:30", "12:45")]
    assert said == TIMES[language].split("|")
    assert len({words for _, words in rows_of("clocks:five-minutes", language=language)}) == 24


@pytest.mark.parametrize("name", ["tables:", "tables:0", "tables:8-6", "bonds:x", "clocks:days"])
def test_a_slip_in_a_built_in_list_is_shown_the_way(name):
    with pytest.raises(DeckmakerError, match=r"as in|Choose clocks:hours"):
        rows_of(name)
