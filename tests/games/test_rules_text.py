"""Bold, italic, pictures and type sizes in the slots of custom cards, judged from their files."""

import csv
import json
import shutil
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pypdf
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font
from PIL import Image

from deckmaker.cards.markup import read_markup
from deckmaker.drawing.glyphs import FONT_FILES
from tests.games.test_cards import RED, box, faces, slot, template, write

CARDS = "cards own.csv --template own.svg"


def sheet(*cells):
    with Path("own.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, quoting=csv.QUOTE_ALL).writerow(["Rules"])
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows([cell] for cell in cells)


def printed(run, line=CARDS):
    """Each stretch of type, with whether it is bold and whether it is italic."""
    run(f"{line} -o out.pdf")
    found = []

    def note(text, _page, _matrix, font, _size):
        if font and text.strip():
            found.append((text.strip(), "Bold" in font["/BaseFont"], "It" in font["/BaseFont"]))

    pypdf.PdfReader("out.pdf").pages[-1].extract_text(visitor_text=note)
    return found


def ink_height(card):
    _, top, _, bottom = box(card, (0, 0, 0))
    return round(bottom - top, 1)


@pytest.mark.parametrize(
    "text",
    [
        "2*3*4 and 2**3**4 and (1+2)*3*(4), a * b * c",
        "snake_case_name, ___ and __this__",
        "<u>a</u> <b>b </i> `c` [d](e) &amp; ~~f~~ # g \\t \ufffc",
        r"$a*b*c \neq \nu_1 + x_2$ and x \neq 3",
    ],
)
def test_what_is_not_markup_stays_as_typed(text):
    runs = read_markup(text)
    assert "".join(run.text for run in runs) == text
    assert not any(run.bold or run.italic for run in runs)


def test_markup_is_printed_as_styles_unless_the_slot_is_plain(run):
    sheet(typed := r"**A** _b_ <b>C<i>d</i></b>\n*e*")
    template(slot("Rules 7pt"))
    styles = {("A", True, False), ("b", False, True), ("C", True, False), ("d", True, True)}
    assert styles | {("e", False, True)} <= set(printed(run))
    assert (typed, False, False) in printed(run, f"{CARDS} --edition 1")
    template(slot("Rules 7pt plain italic"))
    assert (typed, False, True) in printed(run)


def test_a_deck_of_the_first_release_stays_plain(run):
    template(slot("Rules 9pt"))
    deck = {"format": 1, "game": "cards", "columns": ["Rules"], "template": "own.svg"}
    deck |= {"options": {}, "cards": [{"number": 1, "symbols": ["**A**"]}]}
    write("old.json", json.dumps(deck))
    assert ("**A**", False, False) in printed(run, "build old.json")
    write("new.json", json.dumps(deck | {"options": {"edition": 2}}))
    run("build new.json --save new.deck -o new.pdf")
    assert ("A", True, False) in printed(run, "build new.deck")


def test_a_workbooks_formatting_is_printed_and_saved(run):
    book = openpyxl.Workbook()
    book.active.append(["Rules"])
    book.active.append([CellRichText(TextBlock(InlineFont(b=True), "Fly. "), "Go on")])
    book.active.append(["Hush"])
    book.active["A3"].font = Font(italic=True)
    book.save("own.xlsx")
    with zipfile.ZipFile("own.ods", "w") as ods:
        ods.writestr(
            "content.xml",
            '<d xmlns="urn:o" xmlns:o="urn:o">'
            '<style o:name="B"><p o:font-weight="bold"/></style>'
            '<style o:name="I"><p o:font-style="italic"/></style>'
            '<spreadsheet><table o:name="S"><table-row><c><p>Rules</p></c></table-row>'
            '<table-row><c><p><span o:style-name="B">Fly.</span> Go on</p></c></table-row>'
            '<table-row><c o:style-name="I"><p>Hush</p></c></table-row></table></spreadsheet></d>',
        )
    template(slot("Rules 9pt"))
    styles = {("Fly.", True, False), ("Go on", False, False), ("Hush", False, True)}
    assert styles <= set(printed(run, "cards own.ods --template own.svg"))
    assert styles <= set(printed(run, "cards own.xlsx --template own.svg --save a.deck"))
    assert styles <= set(printed(run, "build a.deck"))
    template(slot("Rules 9pt plain"))
    assert ("Fly. Go on", False, False) in printed(run, "cards own.xlsx --template own.svg")


def test_formatting_has_no_say_in_the_design(run):
    book = openpyxl.Workbook()
    for row in ["Creature", "Type", "Power"], ["Ancient forest guardian", "Beast", "2x"]:
        book.active.append(row)
    book.active.append(["Ancient harbour warden", "Beast", "3x"])
    for cell in "A2", "A3", "B2", "C2":
        book.active[cell].font = Font(bold=True, italic=True)
    book.save("own.xlsx")
    run("cards own.xlsx --save a.deck -o a.pdf")
    assert np.array_equal(faces(run, "build a.deck"), faces(run, "cards own.xlsx"))


def test_a_picture_stands_in_the_line_and_is_saved(run):
    Image.new("RGB", (200, 200), RED).save("coin.PNG")
    sheet("Pay {coin.PNG}", "Pay {coin}", "{coin}", "Pay {gem}", r"**Pay** $\frac{coin}{2}$")
    template(slot("Rules 20pt left"))
    cards = named, bare, alone, gem, latex = faces(run, CARDS)
    assert np.array_equal(named, bare)
    left, top, right, bottom = box(named, RED)
    assert (right - left, bottom - top) == pytest.approx((7.4, 7.4), abs=0.3)
    assert box(named, (0, 0, 0))[2] < left
    assert box(alone, RED) == pytest.approx((10.3, top, 17.7, bottom), abs=0.3)
    assert not box(gem, RED)
    assert not box(latex, RED)
    run(f"{CARDS} --save a.deck -o a.pdf")
    Path("coin.PNG").unlink()
    assert np.array_equal(faces(run, "build a.deck"), cards)


def test_cards_share_a_type_size_and_only_long_text_shrinks(run):
    sheet("H", "HH", "HHH", "H" * 16)
    template(slot("Rules"))
    *usual, long = map(ink_height, faces(run, CARDS))
    assert usual == [usual[0]] * 3
    assert long < usual[0] / 3
    assert ink_height(*faces(run, f"{CARDS} --only 1")) == usual[0]
    assert ink_height(faces(run, f"{CARDS} --edition 1")[0]) > 1.3 * usual[0]


def test_centred_lines_are_even(run):
    sheet("HH HH HH HH HH HH")
    template(slot("Rules 14pt"))
    lines = [text for text, *_ in printed(run) if "HH" in text]
    assert set(lines) == {"HH HH HH"}


def test_a_font_finds_its_bold_and_italic_and_a_project_keeps_them(run):
    Path("fonts").mkdir()
    for style in "regular", "bold", "italic":
        shutil.copy(FONT_FILES[style], f"fonts/{style}.ttf")
    sheet("mill", "**mill**", "*mill*")
    template(slot("Rules 40pt"))
    cards = faces(run, f"{CARDS} --font fonts/regular.ttf")
    sheet("mill")
    for card, style in zip(cards, ("regular", "bold", "italic"), strict=True):
        (alone,) = faces(run, f"{CARDS} --font fonts/{style}.ttf --edition 1")
        assert np.abs(card.astype(int) - alone).max() < 64  # Only the smoothing of edges differs.
    sheet("mill", "**mill**", "*mill*")
    run(f"{CARDS} --font fonts/regular.ttf --save a.deck -o a.pdf")
    shutil.rmtree("fonts")
    assert np.array_equal(faces(run, "build a.deck"), cards)


def test_a_slot_has_a_font_of_its_own(run):
    sheet("mill", "**mill**", "*mill*")
    template(slot("Rules 40pt"))
    cards = regular, bold, italic = faces(run, f"{CARDS} --font school")
    assert (bold < 128).sum() > 1.2 * (regular < 128).sum()
    assert not np.array_equal(regular, italic)
    template(slot("Rules font school 40pt"))
    assert np.array_equal(faces(run, CARDS), cards)
