"""The frame of every worksheet. Each game's problems are solved afresh in its own tests."""

import re
from pathlib import Path
from random import Random

import numpy as np
import pytest

from deckmaker import Hamilternion, ProSet, SpotIt
from deckmaker.handouts.lesson import WIDTH
from deckmaker.wording import wording
from tests.reading import near, page_sizes, pixels, texts

PEN = 0x14, 0x40, 0xB4
GAMES = {
    "spotit --effort draft": SpotIt(effort="draft"),
    "proset": ProSet(),
    "hamilternion": Hamilternion(),
}


def pen_pixels(page):
    return near(page, PEN, 4).sum()


@pytest.mark.parametrize("level", ["intro", "advanced"])
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_full_pages_and_a_key_that_adds_answers_and_notes(run, game, level, paper):
    run(f"handout {game} --level {level} --paper {paper} -o sheet.pdf")
    pupils, key = texts("sheet.pdf"), texts("sheet-key.pdf")
    assert 2 <= len(pupils) == len(key) - 1 <= 4
    assert "Name" in pupils[0]
    assert "Worked example" in pupils[0]
    assert "45 min" in key[-1]
    for number, text in enumerate(pupils):
        blank, filled = (pixels(name, number, per_mm=4) for name in ("sheet.pdf", "sheet-key.pdf"))
        rows, columns = np.nonzero(blank[: -17 * 4].min(axis=2) < 240)
        assert f"Page {number + 1} of {len(pupils)}" in text
        assert rows.max() > 0.6 * len(blank)
        assert min(columns.min(), blank.shape[1] - columns.max()) > 10 * 4
        assert pen_pixels(filled) > 50 > 10 * pen_pixels(blank)

    # No reason in the key is even hidden text in the pupils' copy.
    pupils, key = ("".join("".join(pages).split()) for pages in (pupils, key))
    sections = wording(f"{game.split()[0]}/lesson_{level}").values()
    reasons = [
        section["why"][1] for section in sections if isinstance(section, dict) and "why" in section
    ]
    phrases = ["".join(max(re.findall("[a-z ]+", reason), key=len).split()) for reason in reasons]
    assert len(phrases) >= 2
    assert [phrase for phrase in phrases if phrase not in key or phrase in pupils] == []


@pytest.mark.parametrize("level", ["intro", "advanced"])
@pytest.mark.parametrize("game", GAMES)
def test_problems_keep_to_their_column_and_the_plan_to_its_time(game, level):
    lesson = GAMES[game].lesson(level, Random(1))
    assert max(problem.body.width for problem in lesson.problems) <= WIDTH + 0.01
    assert sum(minutes for minutes, _ in lesson.notes["plan"]) == 45


def test_versions_differ_and_are_labelled_like_their_keys(run):
    run("handout proset --versions 3 -o sheet.pdf")
    pupils, key = texts("sheet.pdf"), texts("sheet-key.pdf")
    letters = [re.search("Version (.)", page)[1] for page in pupils]
    assert letters == [re.search("Version (.)", page)[1] for page in key[:-1]]
    assert letters == sorted("ABC" * (len(pupils) // 3))
    first, second = (pixels("sheet.pdf", letters.index(letter), 2)[80:] for letter in "AB")
    assert (first != second).mean() > 0.005


def test_a_seed_fixes_the_problems_and_other_paper_is_scaled_to(run):
    for name, seed in ("first", 4), ("again", 4), ("other", 5):
        run(f"handout hamilternion --seed {seed} --paper a5 -o {name}.pdf")
    assert Path("first.pdf").read_bytes() == Path("again.pdf").read_bytes()
    assert texts("first-key.pdf") != texts("other-key.pdf")
    assert set(page_sizes("first.pdf")) == {(148, 210)}
