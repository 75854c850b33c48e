"""Columns that choose a row's template and back, and that show or hide its elements."""

import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

import deckmaker
from tests.reading import texts

from .test_cards import BLUE, CYAN, RED, YELLOW, box, faces, slot, template, write

SHEET = "Name,Template,Back\nOgre,beast.svg,sea\nZap,spell,sun.svg\nElf,beast,sun\n"


@pytest.fixture(autouse=True)
def designs(run):
    for name, colour in ("beast", "red"), ("spell", "blue"), ("sea", "cyan"), ("sun", "#fc0"):
        template(f'<rect width="60" height="80" fill="{colour}"/>{slot("Name")}', f"{name}.svg")
    write("sheet.csv", SHEET)


def grounds(run, line):
    return sorted(tuple(face[30, 30]) for face in faces(run, line))


def test_rows_choose_their_fronts_and_backs_wherever_the_deck_goes(run):
    first = faces(run, "cards sheet.csv")
    assert [tuple(face[30, 30]) for face in first] == [CYAN, RED, YELLOW, BLUE, YELLOW, RED]
    assert first[0].shape[:2] == (800, 600)
    inputs = deckmaker.Cards("sheet.csv").sources().inputs
    assert {path.stem for path in inputs} == {"sheet", "beast", "spell", "sea", "sun"}
    run("cards sheet.csv -o deck.json --save a.deck")
    assert all((a == b).all() for a, b in zip(first, faces(run, "build deck.json"), strict=True))
    for path in Path().glob("*.svg"):
        path.unlink()
    assert all((a == b).all() for a, b in zip(first, faces(run, "build a.deck"), strict=True))


def test_a_project_keeps_a_template_and_not_its_folder(run):
    write("sheet.csv", f"Name,template\nOgre,{Path('beast').absolute()}\n")
    run("cards sheet.csv --save a.deck")
    Path("beast.svg").unlink()
    assert grounds(run, "build a.deck") == [RED]
    with ZipFile("a.deck") as project:
        assert Path.cwd().name.encode() not in project.read("sheet.csv")


def test_an_empty_cell_takes_the_usual_template_or_is_refused_with_other_faults(run, refused):
    write("sheet.csv", "Name,template\nOgre,\nZap,spell\nElf,gone.svg\n")
    message = refused("cards sheet.csv")
    assert "2, template: it is empty" in message
    assert "4, template: there is no template" in message
    assert grounds(run, "cards sheet.csv --template beast.svg --rows 1-2") == [BLUE, RED]


def test_a_back_column_of_words_or_with_a_slot_is_printed(run):
    write("words.csv", "Front,Back\nsun.svg,sun\nsea.svg,sea\n")
    run("cards words.csv -o words.pdf")
    (page,) = texts(Path("words.pdf"))
    assert "sun" in page
    template(slot("Back"))
    write("slot.csv", "Back\nsea.svg\n")
    (face,) = faces(run, "cards slot.csv --template own.svg")
    assert box(face, CYAN) == pytest.approx((15, 20, 45, 60), abs=0.5)


def test_the_first_edition_has_no_such_columns(run):
    assert grounds(run, "cards sheet.csv --template spell.svg --edition 1") == [BLUE] * 3


def test_a_column_shows_an_element_even_one_hidden_in_the_editor(run):
    template(
        '<rect id="shield" width="9" height="9" fill="red"/><g id="Star" style="display:none">'
        '<circle cx="30" cy="9" r="5" fill="blue"/>' + slot("Name", 'fill="cyan"') + "</g>"
    )
    write("sheet.csv", "Name,shield.show,star.show\nA,x,\nB,FALSE,yes\nC,0,no\nD,3,1\n")
    assert "arning" not in run("cards sheet.csv --template own.svg --save a.deck")
    shutil.move("own.svg", "gone.svg")
    seen = [[bool(box(f, c)) for c in (RED, BLUE, CYAN)] for f in faces(run, "build a.deck")]
    assert seen == [[1, 0, 0], [0, 1, 1], [0, 0, 0], [1, 1, 1]]
