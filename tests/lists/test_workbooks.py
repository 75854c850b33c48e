"""Columns and sheets, and one workbook as LibreOffice saved it in each format."""

import zipfile
from pathlib import Path

import pytest

from deckmaker import Project, SpotIt
from deckmaker.items.sources import read_items
from deckmaker.lists.guessing import plain_width
from deckmaker.lists.options import ListOptions
from deckmaker.lists.reading import read_list
from deckmaker.messages import DeckmakerError

SAVED = Path(__file__).parent / "workbooks"
FORMATS = ["ods", "xls", "xlsm"]


def rows(suffix, width, **options):
    listing = read_list(SAVED / f"saved.{suffix}", width, ListOptions(**options))
    return [row.cells for row in listing.rows]


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize("columns", ["meaning, Word", "3,1", ["Meaning", 1]])
def test_columns_are_chosen_by_name_or_number(suffix, columns):
    assert rows(suffix, 2, columns=columns) == [("perro", "dog"), ("niño", "boy"), ("56", "7 × 8")]


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize("sheet", ["shown", 2])
def test_a_sheet_is_read_as_shown(suffix, sheet):
    assert rows(suffix, 1, sheet=sheet) == [("50%",), ("3/4",), ("007",)]


@pytest.mark.parametrize(
    ("suffix", "options", "cause"),
    [
        *((suffix, {"columns": "Added"}, "B2 holds a date") for suffix in FORMATS),
        ("ods", {"sheet": "Plants"}, 'only "Animals" and "Shown"'),
        ("ods", {"columns": "Verb"}, r'no column "Verb".*3 \("Meaning"\)'),
        ("ods", {"columns": "1,3"}, "a word list has one"),
    ],
)
def test_refusals_name_the_cause(suffix, options, cause):
    with pytest.raises(DeckmakerError, match=cause):
        rows(suffix, 1, **options)


def test_a_wide_table_is_refused_with_its_columns(tmp_path):
    (path := tmp_path / "a.csv").write_text("Word,Article,Meaning\nHund,der,dog\nHaus,das,house")
    with pytest.raises(DeckmakerError, match=r'2 \("Article"\).*--columns'):
        read_items(SpotIt(pairs=path))
    material = read_items(SpotIt(words=path, columns="Article", header="yes"))
    assert [item.id for item in material.items] == ["der", "das"]


@pytest.mark.parametrize(
    ("words", "cause"), [("a b c d e f", "there are 6"), ("a a b", "there are 2")]
)
def test_a_later_error_repeats_the_notes(tmp_path, words, cause):
    (path := tmp_path / "a.txt").write_text("\n".join(["Word", *words.split()]))
    with pytest.raises(DeckmakerError, match=rf"(?s){cause}.*left out line 1"):
        SpotIt(words=path).deal()


@pytest.mark.parametrize("header", ["auto", "yes", "no"])
def test_a_header_that_no_rule_finds_is_shown_until_the_user_decides(tmp_path, header):
    (path := tmp_path / "a.csv").write_text("River,Mouth\nNile,Egypt\nRhine,Holland")
    notes = " ".join(read_items(SpotIt(pairs=path, header=header)).notes)
    assert ("River | Mouth" in notes) == (header != "no")
    assert "--header" not in notes


@pytest.mark.parametrize(
    ("text", "width"),
    [
        ("cat, gato|dog, perro|hen, gallina", 2),
        ("cat: gato|dog: perro|the hen: la gallina", 2),
        ("un melon(m)     a melon|un raisin blanc(m)  a white grape|une figue(f)   a fig", 2),
        ("Hund, der|Katze, die|Pferd, das", 1),
        ("der Hund, -e|die Katze, -n|das Kind, -er", 1),
        ("salt, pepper|bread|Yes, please", 1),
    ],
)
def test_pairs_are_told_from_phrases(tmp_path, text, width):
    (path := tmp_path / "a.txt").write_text(text.replace("|", "\n"))
    assert plain_width(path, ListOptions()) == width


def test_words_that_name_nearby_pictures_get_a_note(tmp_path):
    (tmp_path / "shapes").mkdir()
    (tmp_path / "shapes/ring.png").touch()
    (path := tmp_path / "a.csv").write_text("ring,anillo")
    assert "shapes/ring.png" in read_items(SpotIt(pairs=path)).notes[0]


def test_a_sheet_saved_in_format_1_keeps_the_encoding_that_it_was_printed_in(tmp_path):
    (tmp_path / "a.csv").write_bytes("Name;Text\nþú;you\nvið;we".encode("cp1252"))
    (tmp_path / "deck.toml").write_text('format = 1\ngame = "cards"\n[options]\ndata = "a.csv"')
    cards = Project.load(tmp_path).game.deal().cards
    assert [card.symbols[0] for card in cards] == ["þú", "við"]


@pytest.mark.parametrize(
    ("position", "text"), [("super 58%", "x²"), ("-33% 58%", "x₂"), ("0% 100%", "x2")]
)
def test_raised_and_lowered_text_in_ods(tmp_path, position, text):
    with zipfile.ZipFile(path := tmp_path / "a.ods", "w") as book:
        book.writestr(
            "content.xml",
            f'<a xmlns:o="o"><style o:name="T1"><text-properties o:text-position="{position}"/>'
            '</style><spreadsheet><table o:name="A"><table-row><table-cell><p>x'
            '<span o:style-name="T1">2</span></p></table-cell></table-row>'
            "</table></spreadsheet></a>",
        )
    assert read_list(path, 1, ListOptions()).rows[0].cells == (text,)
