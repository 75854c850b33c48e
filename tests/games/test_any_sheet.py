"""Sheets that are printed with no template of their own."""

import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from PIL import Image

import deckmaker
from tests.games.test_cards import RED, box, faces, slot, template, texts, write

STATS = """ID,Name,Cost,Attack,Health,Type,Rarity,Rules,Flavor,Notes
x17,Badger,2,31,41,Beast,rare,Digs.,Mind the hole,secret
x18,Heron,3,51,21,Bird,common,Strikes.,,secret
x19,Stoat,1,11,61,Beast,rare,Hides.,,
"""


def words(run, line):
    run(f"{line} --layout single -o cards.pdf")
    return [set(page.split()) for page in texts("cards.pdf")]


def frames(run, line):
    return [tuple(card[440, 36]) for card in faces(run, line)]


def test_every_column_is_printed_and_saved_but_the_private(run):
    write("own.csv", STATS)
    badger, heron, _ = pages = words(run, "cards own.csv --save own.deck")
    cells = "Badger 2 31 41 Beast rare Digs. Mind the hole"
    assert badger == {*cells.split(), "Cost", "Attack", "Health", "Rarity"}
    assert {"Heron", "51", "21", "common"} < heron
    assert '"ID" or "Notes"' in run("cards own.csv -o own.json")
    with zipfile.ZipFile("own.deck") as project:
        kept = b"".join(map(project.read, project.namelist())) + Path("own.json").read_bytes()
    assert b"secret" not in kept
    assert words(run, "build own.deck") == words(run, "build own.json") == pages


def test_a_type_has_one_colour_whichever_rows_are_printed(run):
    write("own.csv", STATS)
    badger, heron, stoat = frames(run, "cards own.csv")
    assert badger == stoat != heron
    assert frames(run, "cards own.csv --rows 2 --save own.deck") == [heron]
    assert frames(run, "build own.deck") == [heron]


def test_a_colour_column_colours_the_cards_and_is_not_their_name(run):
    write("own.csv", "Value,Farbe,Symbol\n3,#1f4e8c,🐟\n5,#2e7d32,🌲")
    assert frames(run, "cards own.csv") == [(0x1F, 0x4E, 0x8C), (0x2E, 0x7D, 0x32)]
    assert words(run, "cards own.csv") == [{"3", "Value"}, {"5", "Value"}]


def test_long_text_takes_the_room_of_art(run):
    rules = "Shuffle the cargo cards and deal four to everyone.\n\n" * 5
    write("own.csv", f'Name,Type,Art,Rules\nOne,Rule,,"{rules}End"\nTwo,Rule,🐟,"{rules}End"')
    assert all("End" in page for page in words(run, "cards own.csv"))


@pytest.mark.parametrize("name", ["auto", "game", "picture", "quiz"])
def test_outline_ink_leaves_no_panel(run, name):
    assert np.mean(faces(run, f"cards --template {name} --ink outline --only 1")[0] < 250) < 0.16


def test_a_quiz_keeps_its_answer_for_the_back(run):
    write("own.csv", "Question,A,B,C,D,Answer\nWho?,Ann,Bo,Cy,Di,Cyril")
    assert words(run, "cards own.csv") == [{"Who?", *"ABCD", "Ann", "Bo", "Cy", "Di"}, {"Cyril"}]


@pytest.mark.parametrize("name", ["@count", "Anzahl", "Cantidad", "Duplication", "Quantité"])
def test_counts_go_by_their_usual_names(run, name):
    write("own.csv", f"{name},Name\n2,Scout\n1,Keep")
    names = [card.symbols for card in deckmaker.Cards("own.csv").deal().cards]
    assert names == [("Scout",), ("Scout",), ("Keep",)]


def test_a_reprint_says_nothing_of_the_column_that_saving_added(run):
    write("own.csv", "Anzahl,Name\n2,Scout\n1,Keep")
    assert '"Anzahl" is taken' in run("cards own.csv --save a.deck -o a.json", verbose=False)
    assert "is taken" not in run("build a.deck -o b.json", verbose=False)


def test_a_slot_prints_the_count_too(run):
    template(slot("count"))
    write("own.csv", "count\n2\n1")
    pages = words(run, "cards own.csv --template own.svg --save own.deck")
    assert pages == words(run, "build own.deck") == [{"2"}, {"2"}, {"1"}]


def test_art_needs_no_extension_and_a_name_stays_a_word(run):
    Image.new("RGB", (400, 400), RED).save("tent.png")
    write("own.csv", "Name,Cost,Art\ntent,1,tent")
    assert words(run, "cards own.csv --save own.deck") == [{"tent", "1", "Cost"}]
    assert box(faces(run, "build own.deck")[0], RED)


def test_a_merged_cell_holds_for_its_rows_since_the_first_edition(run):
    book = openpyxl.Workbook()
    for row in ("Name", "Type"), ("Orc", "Beast"), ("Wolf",), ("Rock",):
        book.active.append(row)
    book.active.merge_cells("B2:B3")
    book.save("own.xlsx")
    for edition, types in (2, ["Beast", "Beast", ""]), (1, ["Beast", "", ""]):
        cards = deckmaker.Cards("own.xlsx", edition=edition).deal().cards
        assert [card.symbols[1] for card in cards] == types


def test_all_mistakes_are_reported_together(refused):
    rows = ["Elf,two,,x,red", "Orc,1,gone.png,#REF!,bleurgh", f"Imp,1,,{'long ' * 900},red,stray"]
    write("own.csv", "\n".join(["Name,count,Art,Rules,frame.fill", *rows]))
    lines = refused("cards own.csv -o cards.pdf").splitlines()
    assert [line.split(":")[0].strip() for line in lines if line.startswith("  line")] == [
        *("line 2, count", "line 3, Art", "line 3, Rules", "line 3, frame.fill"),
        *("line 4, Rules", "line 4, column 6"),
    ]


def test_columns_are_never_printed_over_each_other(refused):
    write("own.csv", ",".join(f"c{n}" for n in range(45)) + "\n" + ",".join("7" * 45))
    assert "more columns than a card has room for" in refused("cards own.csv -o cards.pdf")


def test_a_sheet_without_a_header_loses_no_card_in_silence(run, refused):
    Path("sums.csv").write_text("1 × 7,7\n2 × 7,14\n3 × 7,21\n", encoding="utf-8")
    assert "looks like a card" in refused("cards sums.csv")
    Path("pets.csv").write_text("Rex,barks\nTom,purrs\nPolly,talks\n", encoding="utf-8")
    assert "so that is not a card" in run("cards pets.csv", verbose=False)


def test_a_project_keeps_its_copies_beside_a_printed_count_of_words(run):
    Path("t.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="63mm" height="88mm" viewBox="0 0 63 88">'
        '<text x="9" y="20" font-size="4">{Name} {Count}</text></svg>'
    )
    Path("s.csv").write_text("Name,Count,Qty\nEggs,a dozen,3\nSalt,a pinch,2\n")
    assert "5 cards" in run("cards s.csv --template t.svg --save s.deck")
    assert "5 cards" in run("build s.deck -o again.pdf")


def test_a_badge_is_printed_only_with_something_in_it(run):
    def has_medal_and_plate(card):
        return bool(box(card[100:400], (0xFF, 0xCB, 0x47))), card[85, 130:500, 2].max() < 150

    write("two.csv", "Question,Answer\nWho?,Ann")
    write("more.csv", "Question,Answer,Topic,Picture\nWho?,Ann,,🐟\nWhy?,So,,")
    assert has_medal_and_plate(faces(run, "cards two.csv")[1]) == (False, False)
    assert has_medal_and_plate(faces(run, "cards two.csv --edition 1")[1]) == (True, True)
    fronts = faces(run, "cards more.csv")[1::2]
    assert list(map(has_medal_and_plate, fronts)) == [(True, False), (False, False)]
    write("own.csv", "Name,Cost\nFox,0\nOwl,")
    cards = faces(run, "cards own.csv --template game")
    # Inside the frame's line, which is as golden as the coin.
    assert [bool(box(card[40:150, 40:60], (0xE9, 0xC5, 0x6C))) for card in cards] == [True, False]


def test_a_row_of_units_joins_the_header(run):
    write("own.csv", "Name,Mass,Top speed,Count\n,(kg),km/h,pcs\nFox,6.5,50,2\nOwl,1,,1")
    assert "line 2 gives units" in run("cards own.csv --save own.deck")
    fox, _, owl = pages = words(run, "cards own.csv")
    assert fox == {"Fox", "Mass", "(kg)", "6.5", "Top", "speed", "(km/h)", "50"}
    assert "Owl" in owl
    assert words(run, "build own.deck") == pages


@pytest.mark.parametrize(
    "rows",
    [
        "Joker,X,*\nFox,1,2",
        ",X,Draw a card\nFox,1,Hide",
        ",3,\nFox,1,2",
        ",X,\n,1,2",
        ",X,\nFox,,2",
    ],
)
def test_a_first_card_is_not_taken_for_units(run, rows):
    write("own.csv", f"Name,Cost,Power\n{rows}\nOwl,,3")
    assert "3 cards" in run("cards own.csv")


def test_a_sheet_that_changes_is_read_again(run):
    for name in "Fox", "Owl":
        write("own.csv", f"Name,Cost\n{name},1")
        assert deckmaker.Cards("own.csv").deal().cards[0].symbols == (name, "1")
