"""A lesson is read back as a teacher would: from its first page, its bookmarks and its text."""

import re
from collections import Counter

import cv2
import numpy as np
import pypdfium2
import pytest

import deckmaker
from tests.reading import pixels, texts

ANIMALS = "cat dog fish horse cow pig sheep duck frog mouse lion tiger bear snake fox owl"
FRENCH = "chat chien poisson cheval vache cochon mouton canard grenouille souris"
LISTS = {
    "words": [*ANIMALS.split(), "because"],
    "pairs": [",".join(pair) for pair in zip(FRENCH.split(), ANIMALS.split(), strict=False)],
    "sums": [f"{a} × {b},{a * b}" for a in (6, 8) for b in range(1, 13)],
    "abstract": ["because", "although", "never", "often", "very", "quite", "again", "until"],
}


@pytest.fixture(autouse=True)
def lists(tmp_path):
    for name, rows in LISTS.items():
        (tmp_path / f"{name}.csv").write_text("\n".join(rows), encoding="utf-8")


def bookmarks(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return {mark.get_title(): mark.get_dest().get_index() + 1 for mark in document.get_toc()}


def plan(pdf):
    """Each part's pages and copies, as the first page gives them, once its sums are checked."""
    pages, parts = texts(pdf), {}
    titles = {page: title for title, page in bookmarks(pdf).items()}
    with pypdfium2.PdfDocument(pdf) as document:
        figures = document[0].get_textpage().get_text_bounded(left=400)
    lines = re.findall(r"(\d+)(?:–(\d+))?\s+× (\d+)\s+(\d+)", figures)
    for first, last, copies, sheets in lines:
        numbers = range(int(first), int(last or first) + 1)
        assert len(numbers) * int(copies) == int(sheets)
        assert all(f"Page {n} · {copies} cop" in pages[n - 1] for n in numbers)
        parts[titles[numbers[0]]] = numbers, int(copies)
    assert [n for numbers, _ in parts.values() for n in numbers] == [*range(2, len(pages) + 1)]
    assert re.search(rf"Sheets in all\s+{sum(int(line[3]) for line in lines)}\s", pages[0])
    return parts


@pytest.mark.parametrize(
    ("name", "games"),
    [
        ("words", {"Memory": (2, 4), "Dominoes": (1, 14)}),
        ("pairs", {"Memory": (1, 7), "Jigsaw": (1, 14)}),
        ("sums", {"Dominoes": (2, 4), "Jigsaw": (2, 7)}),
        ("abstract", {"Memory": (1, 7), "Dominoes": (1, 14)}),
    ],
)
def test_the_first_page_is_exact_and_the_games_suit_the_list(run, name, games):
    output = run(f"lesson {name}.csv --pupils 27 -o lesson.pdf")
    parts, pages = plan("lesson.pdf"), texts("lesson.pdf")
    assert "Warning" not in output
    assert f"{sum(len(numbers) * copies for numbers, copies in parts.values())} sheets" in output
    expected = games | {"Easier worksheet": (1, 14), "Harder worksheet": (1, 13)}
    assert {title: (len(parts[title][0]), parts[title][1]) for title in expected} == expected

    def text_of(title):
        return " ".join(pages[number - 1] for number in parts[title][0])

    assert text_of("Bingo for the class").count("BINGO") == 27
    assert "Bingo, 27 boards" in text_of("Bingo for the class")
    assert not re.search(r"Page \d+ of", text_of("Easier worksheet") + pages[-1])
    assert "Answer key" not in text_of("Easier worksheet") + text_of("Harder worksheet")
    for title, key in zip(("Easier worksheet", "Harder worksheet"), pages[-2:], strict=True):
        assert "Answer key" in key
        assert f"Answers to page {parts[title][0][0]}" in key
    for title in ("Cards for the board", *games):
        # A sum is drawn, and only its answer is text.
        wanted = Counter(row.split(",")[name == "sums"] for row in LISTS[name])
        assert not wanted - Counter(text_of(title).split())


def test_pictures_are_found_and_every_page_photocopies(tmp_path):
    pdf = tmp_path / "lesson.pdf"
    deckmaker.lesson(tmp_path / "words.csv", pdf, pupils=4)
    assert "Twemoji" in texts(pdf)[1]
    for number in range(1, len(texts(pdf))):
        page = pixels(pdf, number, per_mm=2).astype(int)
        assert (page.max(axis=2) - page.min(axis=2)).max() < 16
        dark = (page[..., 0] < 160).view(np.uint8)
        assert not cv2.erode(dark, np.ones((12, 12))).any(), "a dark square of 6 mm"


def test_pictures_that_differ_only_in_colour_are_not_used_in_outline(run, tmp_path):
    (tmp_path / "colours.txt").write_text("red\nblue\ngreen\nyellow\npurple\nbrown")
    for ink, has_pictures in (("outline", False), ("colour", True)):
        run(f"lesson colours.txt --ink {ink} --without groups,pairs,bingo -o lesson.pdf")
        assert ("Twemoji" in "".join(texts("lesson.pdf"))) == has_pictures


def test_with_and_without_change_the_parts(run, refused):
    run("lesson pairs.csv --pupils 5 --with dominoes --without cards,bingo,groups,harder -o a.pdf")
    copies = {title: copies for title, (_, copies) in plan("a.pdf").items()}
    assert copies == {"Dominoes": 3, "Easier worksheet": 5, "Answer keys": 1}
    run("lesson pairs.csv --without jigsaw,cards,bingo,easier,harder -o b.pdf")
    assert [*plan("b.pdf")] == ["Memory", "Dominoes", "Answer keys"]
    assert "--with: 'chess' is not known" in refused("lesson pairs.csv --with chess")
    assert "leaves out pairs" in refused("lesson pairs.csv --with jigsaw --without pairs")


def test_a_lone_worksheet_has_every_item(run):
    run("lesson words.csv --without cards,groups,pairs,bingo,harder -o lesson.pdf")
    printed = " ".join(texts("lesson.pdf")[1:])
    assert [word for word in LISTS["words"] if word not in printed] == []


def test_the_first_page_names_clocks_by_their_times(run):
    run("lesson clocks:hours --without groups,pairs,bingo,easier,harder -o lesson.pdf")
    assert "[clock" not in texts("lesson.pdf")[0]
    assert "twelve o’clock" in texts("lesson.pdf")[0].replace("\u00a0", " ")


def test_rhyming_words_are_set_in_the_school_font(run, tmp_path):
    (tmp_path / "rhymes.txt").write_text("cat\nhat\nsat\nmat\ncap\nmap\ntap\nlap")
    for name, font in ("usual", ""), ("school", "--font school"):
        run(f"lesson rhymes.txt --without groups,pairs,bingo,harder {font} -o {name}.pdf")
    assert (tmp_path / "usual.pdf").read_bytes() == (tmp_path / "school.pdf").read_bytes()


def test_a_part_that_cannot_be_made_does_not_fail_the_lesson(run):
    output = run("lesson pairs.csv --rows 1-4 -o lesson.pdf")
    assert "The lesson has no bingo. Bingo takes 8 to" in output
    assert [*plan("lesson.pdf")][:3] == ["Cards for the board", "Memory", "Dominoes"]


def test_a_wrong_answer_is_refused(refused, tmp_path):
    (tmp_path / "wrong.csv").write_text("\n".join([*LISTS["sums"], "7 × 7,47"]), encoding="utf-8")
    assert "--force" in refused("lesson wrong.csv")


def test_words_whose_pictures_would_print_alike_stay_on_their_own_side(run, tmp_path):
    rows = [*LISTS["pairs"][:7], "noir,black", "rouge,red"]
    (tmp_path / "colours.csv").write_text("\n".join(rows), encoding="utf-8")
    run("lesson colours.csv --pupils 4 --without cards,groups,pairs,easier,harder -o lesson.pdf")
    boards = set(texts("lesson.pdf")[1].split())
    assert boards & {"noir", "rouge", "black", "red"} == {"noir", "rouge"}
    assert "horse" not in texts("lesson.pdf")[2]  # The caller has its picture.


def test_a_worksheet_of_equations_sets_them_all_alike(run, tmp_path):
    rows = ["2x + 3 = 11", "3x = 15", "x/2 = 6", "5 - x = 7", "2(x+1) = 8", "7x = 7"]
    (tmp_path / "solve.txt").write_text("\n".join(rows), encoding="utf-8")
    run("lesson solve.txt --without cards,groups,pairs,bingo,harder -o lesson.pdf")
    sheet = texts("lesson.pdf")[1]
    assert "belong together" in sheet
    assert "3x" not in sheet  # Typeset formulas are outlines.
