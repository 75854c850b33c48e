"""Cards from a sheet and a template, judged from their files.

The editors' templates draw one design on a card of 60 × 80 mm. Inkscape saved those named after
it, and the others are written in the manner of Figma's and Illustrator's exports.
"""

import io
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from resvg_py import svg_to_bytes

import deckmaker
from tests.reading import MM, deck_json, near, pixels, texts

FILES = Path(__file__).with_name("templates")
EDITORS = ["inkscape.svg", "figma.svg --size 60x80mm", "illustrator.svg --size 60x80mm"]
CARDS = "cards sheet.csv --template inkscape.svg"
RED, BLUE, CYAN, YELLOW, MAGENTA = (
    (255, 0, 0),
    (0, 0, 255),
    (0, 255, 255),
    (255, 204, 0),
    (255, 0, 255),
)


@pytest.fixture(autouse=True)
def files(run):
    shutil.copytree(FILES, ".", dirs_exist_ok=True)
    Image.new("RGB", (400, 200), RED).save("red.png")


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")


def template(body, name="own.svg"):
    page = 'width="60mm" height="80mm" viewBox="0 0 60 80"'
    write(name, f'<svg xmlns="http://www.w3.org/2000/svg" {page}>{body}</svg>')


def slot(name, more=""):
    return f'<rect id="{name}" x="10" y="20" width="40" height="40" {more}/>'


def faces(run, line):
    """Each card at 10 pixels a millimetre."""
    shutil.rmtree("png", ignore_errors=True)
    run(f"{line} --format png --dpi 254 -o png")
    return [np.array(Image.open(f).convert("RGB")) for f in sorted(Path("png").glob("*.png"))]


def drawn_svg(file):
    return Image.open(io.BytesIO(svg_to_bytes(svg_path=file, dpi=96))).convert("RGB")


def box(image, colour):
    """Left, top, right and bottom of that colour in millimetres, if it is there."""
    ys, xs = np.nonzero(near(image, colour, 40))
    return (
        tuple(v / 10 for v in (xs.min(), ys.min(), xs.max() + 1, ys.max() + 1)) if len(xs) else None
    )


def words_at(file, pattern):
    """For each page, its width and each such word with its middle, in millimetres."""
    with pypdfium2.PdfDocument(file) as document:
        for page in document:
            text, found = page.get_textpage(), set()
            for word in re.finditer(pattern, text.get_text_range()):
                text.count_rects(word.start(), len(word[0]))
                left, bottom, right, top = (side / MM for side in text.get_rect(0))
                found.add((word[0], round((left + right) / 2), round((bottom + top) / 2)))
            yield page.get_width() / MM, found


@pytest.mark.parametrize("editor", EDITORS)
def test_each_editors_file_gives_the_same_design(run, editor):
    ogre, twin, fox, elf = faces(run, f"cards sheet.csv --template {editor}")
    assert ogre.shape[:2] == (800, 600)
    assert np.array_equal(ogre, twin)
    assert box(ogre, RED) == pytest.approx((20, 30, 40, 40), abs=0.2)
    assert [tuple(card[20, 20]) for card in (ogre, fox, elf)] == [CYAN, YELLOW, (0, 255, 0)]
    assert not any(box(card, MAGENTA) for card in (ogre, fox, elf))
    assert (fox[250:450, 200:400] < 250).any()
    assert (elf[250:450] == 255).all()
    left, top, right, bottom = box(ogre, BLUE)
    # The H of 9 pt type, flush with the slot's top left corner.
    assert (left, top, bottom - top) == pytest.approx((5.2, 50.8, 2.7), abs=0.5)
    assert right < 20


@pytest.mark.parametrize("editor", EDITORS)
def test_cells_stay_text(run, editor):
    run(f"cards sheet.csv --template {editor} -o cards.pdf")
    (page,) = texts("cards.pdf")
    for words in "The Ogre", "The Éclair", "Hits, hard", "R&D", "{Name}", "50%":
        assert words in page
    run(f"cards sheet.csv --template {editor} --format svg -o svg")
    tags = {
        e.tag.partition("}")[2]
        for f in Path("svg").glob("*.svg")
        for e in ElementTree.parse(f).iter()
    }
    assert "svg" in tags
    assert "b" not in tags


def test_inkscapes_lines_flowed_text_and_hidden_layers(run):
    write("own.csv", "Name,Art,Rules\nOgre,🐸,Hit")
    line = "cards own.csv --template inkscape-flowed.svg"
    run(f"{line} -o cards.pdf")
    ((_, found),) = words_at("cards.pdf", "Ogre|woods|When|play|Hit")
    height = {word: y for word, _, y, *_ in found}
    assert height["Ogre"] > height["woods"] > height["When"] > height["play"]
    assert height["Hit"] == pytest.approx(height["play"], abs=1)
    assert box(*faces(run, line), RED) is None


def test_a_missing_letter_is_not_blamed_on_length(refused):
    write("sheet.csv", "Name,Art,Rules\n\U0010fffd,,x")
    message = refused(CARDS)
    assert "line 2, Name" in message
    assert "Shorten" not in message


@pytest.mark.parametrize("kind", ["csv", "xlsx", "ods"])
def test_a_cards_symbols_are_its_cells(run, kind):
    run(f"cards sheet.{kind} --template inkscape.svg -o deck.json")
    assert [card["symbols"] for card in deck_json("deck.json")["cards"]] == [
        ["Ogre", "red.png", "Hits, hard", "#00ffff"],
        ["Ogre", "red.png", "Hits, hard", "#00ffff"],
        ["Éclair", "🦊", "<b>R&D</b>\n{Name}", ""],
        ["Elf", "", "50%" if kind == "csv" else "50.00%", "lime"],
    ]
    assert "is sound" in run("check deck.json")


def test_an_exported_deck_prints_the_same_cards(run):
    run(f"{CARDS} -o deck.json")
    assert np.array_equal(faces(run, "build deck.json"), faces(run, CARDS))


def test_size_scales_the_design_and_is_asked_for_without_a_unit(run, refused):
    ogre, *_ = faces(run, f"{CARDS} --size 90x120mm")
    assert box(ogre, RED) == pytest.approx((30, 45, 60, 60), abs=0.2)
    for name in "figma.svg", "illustrator.svg":
        assert "--size 63x84mm" in refused(f"cards sheet.csv --template {name}")


@pytest.mark.parametrize("editor", EDITORS)
def test_art_past_the_edge_is_bleed(run, editor):
    run(f"cards sheet.csv --template {editor} --layout single --bleed 3 -o cards.pdf")
    assert box(pixels("cards.pdf"), CYAN) == pytest.approx((0, 0, 66, 23), abs=0.2)


@pytest.mark.parametrize("design", ["inkscape.svg", "picture", "game", "quiz"])
def test_fixed_art_stays_vector(run, design):
    pytest.importorskip("cairosvg", exc_type=OSError)
    write("sheet.csv", "Name,Art,Rules\nElf,🦊,Hides")
    run(f"cards {'sheet.csv' * ('.' in design)} --template {design} -o cards.pdf")
    assert b"/Subtype /Image" not in Path("cards.pdf").read_bytes()


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("", (10, 30, 50, 50)),
        ("top", (10, 20, 50, 40)),
        ("bottom", (10, 40, 50, 60)),
        ("cover", (10, 20, 50, 60)),
    ],
)
def test_words_after_the_name_place_a_picture(run, words, expected):
    template(slot(f"Art {words}"))
    write("own.csv", "Art\nred.png")
    (card,) = faces(run, "cards own.csv --template own.svg")
    assert box(card, RED) == pytest.approx(expected, abs=0.2)


@pytest.mark.parametrize("cell", ["Hi", "Extraordinarily", "many little words " * 20, "3/4"])
def test_a_cell_is_centred_within_its_slot_in_its_colour(run, cell):
    template(slot("Text", 'fill="blue"'))
    write("own.csv", f"Text\n{cell}")
    (card,) = faces(run, "cards own.csv --template own.svg --maths")
    left, top, right, bottom = box(card, BLUE)
    assert 10 <= left < right <= 50 and 20 <= top < bottom <= 60
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((30, 40), abs=2)
    assert max(right - left, bottom - top) > 20


@pytest.mark.parametrize(
    ("sheet", "said"),
    [
        ("Name,Art,Rules\nElf,,x\nOrc,gone.png,x", ["line 3, Art", "gone.png"]),
        (f"Name,Art,Rules\nElf,,{'far too long ' * 60}", ["line 2, Rules", "6 pt"]),
        (f"Name,Art,Rules\n{'Long' * 40},,x", ["line 2, Name", "runs off"]),
        ("Name,Art,Rules,frame.fill\nElf,,x,bleu", ["line 2, frame.fill", "bleu"]),
        ("Name,Art,Rules,count\nElf,,x,two", ["line 2, count", "two"]),
        ("Name,Art,Rules\nElf,,Hits, hard", ["line 2", "quotation marks"]),
        ("Name,Art\nElf,🦊", ["no column", "Rules left top 9pt"]),
        ("Name,Arts,Rules\nElf,🦊,x", ["no column", "Art"]),
        ("Art,Rules\n🦊,x", ["no column", "{Name}"]),
        ("Name,Art,Rules\nElf,,x\nOrc,,a\x1b[2Jb", ["control characters", "line 3"]),
        (
            "Name,Art,Rules\nElf,a\0.png,x" + "\nOrc,,and so on" * 9,
            ["control characters", "line 2"],
        ),
        ("Name,Art,Rules,\x1b[31m\nElf,,x,y", ["control characters", "line 1"]),
        ("Name,Art,Rules\nElf,,#REF!", ["left an error", "line 2"]),
        ("Name,Art,Rules,name\nElf,,x,y", ["more than one column"]),
    ],
)
def test_a_fault_is_reported_by_row_and_name(refused, sheet, said):
    write("sheet.csv", sheet)
    message = refused(f"{CARDS} -o cards.pdf")
    assert [words for words in said if words not in message] == [], message
    assert not Path("cards.pdf").exists()


@pytest.mark.parametrize(
    ("sheet", "template", "pages"),
    [
        ("My game\nWho,Power,Does,Pic,Qty\nOrc,5,Hits hard,🐸,2", "game", ["5 Orc Hits hard"] * 2),
        ("Nom,Photo\nRenard,red.png", "picture", ["Renard"]),
        ("Day,Lesson\nOne,Music\nTwo,Art\nThree,Name", "picture", ["One", "Two", "Three"]),
        ("Answer,Question,Round\n42,How many?,Sums", "quiz", ["Sums How many?", "42"]),
    ],
)
def test_a_built_in_template_suits_itself_to_any_columns(run, sheet, template, pages):
    write("own.csv", sheet)
    said = run(f"cards own.csv --template {template} --layout single --save own.deck -o own.pdf")
    assert f"The {template} template prints" in said
    assert "Warning" not in said
    for found, words in zip(texts("own.pdf"), pages, strict=True):
        assert words in " ".join(found.split())
    run(f"cards own.csv --template {template} -o own.json")
    for source in "own.deck", "own.json --layout single":
        run(f"build {source} -o again.pdf")
        assert texts("again.pdf") == texts("own.pdf")


def test_row_numbers_are_no_cost(run):
    write("own.csv", "No,Who,Power\n1,Orc,5\n2,Elf,3")
    assert '"Power" as Cost' in run("cards own.csv --template game -o own.json")


def test_a_first_row_that_names_no_slot_is_shown_as_the_header(run):
    write("own.csv", "dog,perro\ncat,gato")
    assert 'the header is line 1 ("dog | perro")' in run("cards own.csv -o own.json")


def test_control_characters_in_a_decks_json_are_refused(run, refused):
    run(f"{CARDS} -o deck.json")
    write("deck.json", Path("deck.json").read_text("utf-8").replace("Elf", r"E\u0000\u001blf"))
    message = refused("build deck.json")
    assert "Card 4 has control characters" in message
    assert "\x1b" not in message


def test_an_unknown_column_and_a_spare_rectangle_are_named(run):
    write("sheet.csv", "Name,Rules,Flavour,edge.fill\nElf,x,y,red")
    output = run(f"{CARDS} -o cards.pdf")
    assert re.search("Flavour.*edge.fill.*not printed", output)
    assert re.search("Art.*printed as drawn", output)


@pytest.mark.parametrize("above", ["My deck,,,,\n,,,,\n", "# Exported today\n# Draft 2\n"])
def test_a_title_above_the_header_is_left_out(run, above):
    run(f"{CARDS} -o clean.json")
    write("sheet.csv", above + Path("sheet.csv").read_text("utf-8"))
    assert "the header is line 3" in run(f"{CARDS} -o titled.json")
    assert deck_json("titled.json") == deck_json("clean.json")


@pytest.mark.parametrize(
    ("last", "cards"), [("Total:,5", 5), (",5", 5), ("Total,4", 9), ("Imp,5", 10), ("7,5", 10)]
)
def test_a_sum_of_the_counts_is_not_a_card(run, last, cards):
    template(slot("Name"))
    write("own.csv", f"Name,count\nOgre,2\nWolf,3\n{last}")
    said = run("cards own.csv --template own.svg -o own.json")
    assert len(deck_json("own.json")["cards"]) == cards
    assert ("line 4 adds up the counts" in said) == (cards == 5)


def test_a_total_row_may_add_up_other_columns_too(run):
    write("own.csv", "Name,Weight,Price,Qty\nOgre,1.5,$2,2\nWolf,2,$3,3\nTotal,3.5,$5,5")
    run("cards own.csv -o own.json")
    assert len(deck_json("own.json")["cards"]) == 5


def test_pictures_are_found_in_a_folder_that_is_named_for_them(run, refused):
    for path, colour in ("Images/one.png", RED), ("art/two.png", CYAN), ("old/three.png", RED):
        Path(path).parent.mkdir()
        Image.new("RGB", (400, 400), colour).save(path)
    write("own.csv", "Name,Art\nOgre,one.png\nWolf,two")
    run("cards own.csv -o own.json")
    assert [card["symbols"][1] for card in deck_json("own.json")["cards"]] == ["one.png", "two.png"]
    run("cards own.csv --save own.deck -o own.pdf")
    write("own.csv", "Name,Art\nOgre,three.png")
    assert "no picture" in refused("cards own.csv")


def test_pictures_may_be_given_apart_from_the_sheet(run, refused):
    for folder, colour in ("a", RED), ("b", CYAN):
        Path("art", folder).mkdir(parents=True)
        Image.new("RGB", (400, 400), colour).save(f"art/{folder}/one.png")
    template(slot("Art"))
    write("own.csv", "Art\nb\\One.PNG\na/one.png")
    line = "cards own.csv --template own.svg --pictures art"
    assert [tuple(card[400, 300]) for card in faces(run, line)] == [CYAN, RED]
    write("own.csv", "Art\none.png")
    assert "2 pictures are called" in refused(line)


@pytest.fixture
def two_sided():
    """Five cards. The fronts say q1 to q5, and the backs a1 to a5, each in a blue of its own."""
    template(slot("Front 20pt"), "front.svg")
    template('<rect id="frame" width="60" height="80"/>' + slot("Back 20pt"), "back.svg")
    rows = (f"q{n},a{n},#c8c8{50 * n:02x}" for n in range(1, 6))
    write("two.csv", "\n".join(["Front,Back,frame.fill", *rows]))
    return "cards two.csv --template front.svg --back-template back.svg"


@pytest.mark.parametrize(("options", "count"), [("", 5), ("--copies 3", 15), ("--only 2,5", 2)])
def test_each_back_is_behind_its_front(run, two_sided, options, count):
    run(f"{two_sided} {options} -o cards.pdf")
    pages = list(words_at("cards.pdf", r"\b[qa]\d\b"))
    met = [
        front + back
        for (width, fronts), (_, backs) in zip(pages[::2], pages[1::2], strict=True)
        for front, x, y in fronts
        for back, a, b in backs
        if abs(width - x - a) < 3 and abs(y - b) < 3
    ]
    assert len(met) == count
    assert all(pair[1] == pair[3] for pair in met)


@pytest.mark.parametrize(("options", "copies"), [("", 1), ("--copies 2", 2)])
def test_a_card_a_page_alternates_with_its_back(run, two_sided, options, copies):
    run(f"{two_sided} --layout single {options} -o cards.pdf")
    words = [page.split()[0] for page in texts("cards.pdf")]
    assert words == [f"{side}{n}" for n in range(1, 6) for side in "qa"] * copies


def test_sheets_of_pictures_have_each_cards_back(run, two_sided):
    run(f"{two_sided} --format tts -o tts")
    run(f"{two_sided} --format svg-sheets --copies 2 -o sheets")
    tabletop = np.array(Image.open("tts/cards-sheet-1-backs.png").convert("RGB"))
    page = np.array(drawn_svg("sheets/cards-page-02.svg"))
    for image in tabletop, page:
        assert all(near(image, (200, 200, 50 * n), 1).any() for n in range(1, 6))


def test_a_folder_has_each_cards_back(run, two_sided):
    run(f"{two_sided} --format png -o png")
    run(f"{two_sided} --format svg -o svg")
    for n in range(1, 6):
        assert Image.open(f"png/cards-00{n}-back.png").getpixel((99, 99))[:3] == (200, 200, 50 * n)
        assert drawn_svg(f"svg/cards-00{n}-back.svg").getpixel((30, 30)) == (200, 200, 50 * n)


@pytest.mark.parametrize("name", ["picture", "game", "quiz"])
def test_a_starter_prints_its_template_and_is_never_overwritten(run, refused, name):
    output = run(f"cards --template {name} --starter mine")
    (command,) = re.findall("deckmaker (cards .*)", output)
    assert "Warning" not in run(f"{command} -o mine.pdf")
    run(f"cards --template {name} -o built-in.pdf")
    assert np.array_equal(pixels("mine.pdf", per_mm=3), pixels("built-in.pdf", per_mm=3))
    write(f"mine/{name}.csv", "my work")
    assert "nothing was written" in refused(f"cards --template {name} --starter mine")
    assert Path(f"mine/{name}.csv").read_text() == "my work"


def test_python_writes_what_the_command_does(run, two_sided):
    game = deckmaker.Cards(data="two.csv", template="front.svg", back_template=Path("back.svg"))
    assert game.deal().cards[1].symbols == ("q2", "a2", "#c8c864")
    deckmaker.build(game, "python.pdf", deckmaker.Printing(copies=2))
    run(f"{two_sided} --copies 2 -o command.pdf")
    assert Path("python.pdf").read_bytes() == Path("command.pdf").read_bytes()
