"""Lists as people save them give the items that were typed, or a message that names the cause."""

import datetime
import io
import zipfile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.drawing.image import Image as PlacedPicture
from openpyxl.styles import Font
from PIL import Image

from deckmaker.lists.options import ListOptions
from deckmaker.lists.reading import read_list
from deckmaker.messages import DeckmakerError

WORDS = ["cat", "niño", "ice cream"]
PAIRS = [("dog", "perro"), ("7 × 8", "56"), ("boy", "niño")]


@pytest.fixture
def read(tmp_path):
    """Save text, bytes or a workbook, and return the items or pairs read and the notes."""

    def read(name, content, width=1, **options):
        path = tmp_path / name
        if isinstance(content, openpyxl.Workbook):
            content.save(path)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        listing = read_list(path, width, ListOptions(**options))
        items = [row.cells if width == 2 else row.cells[0] for row in listing.rows]
        return items, " ".join(listing.notes)

    return read


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row if isinstance(row, tuple) else [row])
    return book


@pytest.mark.parametrize(
    ("name", "content", "note"),
    [
        ("a.TXT", "cat\r\nniño\r\nice cream\r\n".encode("utf-8-sig"), ""),
        ("a.txt", "cat\r\nniño\r\nice cream".encode("utf-16"), ""),
        ("a.txt", " cat\u200b\r\rnin\u0303o\u00a0\rice \u00a0cream", ""),
        ("a.csv", ",cat,,\n,,,\n,niño,,\n,ice cream,,", ""),
        ("a.tsv", "```tsv\ncat\nniño\nice cream\n```", ""),
        ("a.csv", "Word\ncat\nniño\nice cream", "--header no"),
        ("a.csv", "My pets\nTerm\ncat\nniño\nice cream", "--header no"),
        ("a.txt", "Week 3 spellings\ncat\nniño\nice cream", "--header no"),
        ("a.txt", "Pets\n\ncat\nniño\nice cream", "--header no"),
        ("a.txt", "Pets\n1. cat\n2. niño\n3. ice cream", "numbers"),
        ("a.txt", "• cat\n• niño\n• ice cream", "bullets"),
        ("a.csv", "No.,Word\n1,cat\n2,niño\n3,ice cream", "numbers"),
        ("a.csv", "cat,niño,ice cream", "one line"),
    ],
)
def test_words_as_saved(read, name, content, note):
    items, notes = read(name, content)
    assert items == WORDS
    assert note in notes if note else not notes


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "sep=;\ndog;perro\n7 × 8;56\nboy;niño"),
        ("a.csv", "Revision,,\n,,\nQuestion,Answer,\ndog,perro,\n7 × 8,56,\nboy,niño,"),
        ("a.csv", "Revision, part two\nEnglish;Spanish\ndog;perro\n7 × 8;56\nboy;niño"),
        ("a.tsv", "dog\tperro\n7 × 8\t56\nboy\tniño"),
        ("a.txt", '"dog"\t"perro"\n"7 × 8"\t"56"\n"boy"\t"niño"'),
        ("a.txt", "|Word|Meaning|\n| --- |:-:|\n|dog|perro|\n|7 × 8|56|\n| boy | niño |"),
        ("a.txt", "dog = perro\n7 × 8 = 56\nboy=niño"),
        ("a.txt", "1) dog - perro\n2) 7 × 8 - 56\n3) boy - niño"),
        ("a.XLSX", workbook("Revision", ("Front", "Back"), PAIRS[0], ("7 × 8", 56), PAIRS[2])),
    ],
)
def test_pairs_as_saved(read, name, content):
    assert read(name, content, 2)[0] == PAIRS


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.tsv"])
def test_items_stay_as_typed(read, name):
    items = ["007", "NA", '<b>&"', "=1+1", "salt, pepper", "👩\u200d🔧", "می\u200cروم", "-ing"]
    assert read(name, "\n".join(items))[0] == items


def test_separators_leave_decimal_commas_and_minus_signs_alone(read):
    assert read("a.csv", "1/2;0,5\n1/4;0,25", 2)[0] == [("1/2", "0,5"), ("1/4", "0,25")]
    assert read("a.txt", "7 - 3 = 4\n9 - 1 = 8", 2)[0] == [("7 - 3", "4"), ("9 - 1", "8")]


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("see = saw; seen\ngo = went; gone", ("go", "went; gone")),
        ("go = went; gone", ("go", "went; gone")),
        ("see → saw; seen\ngo → went; gone", ("go", "went; gone")),
        ("cat\tgato\ndog\tperro\ngo = went; gone", ("go", "went; gone")),
        ("small; little = klein\nbig; large = groß", ("big; large", "groß")),
        ("ten = 10\nhalf = 1/2; 0.5\nfifth = 1/5; 0.2", ("fifth", "1/5; 0.2")),
        ("x + 1 = 3; 2\n7 × 8 = ?; 56", ("7 × 8 = ?", "56")),
        ("7 × 8 = 56\nx - 1 = 3; 4\nx + 1 = 3; 2", ("x + 1 = 3", "2")),
        ("1 = one; first\n2 = two; second", ("2", "two; second")),
        ("a = b; b = a\nx = y; y = x", ("x = y", "y = x")),
        ("mass; kg\nF = ma; force\nE = mc²; energy", ("E = mc²", "energy")),
    ],
)
def test_a_semicolon_parts_a_pair_only_where_no_plainer_sign_does(read, text, last):
    assert read("a.txt", text, 2)[0][-1] == last


@pytest.mark.parametrize("marker", ["", "  ", "- ", "{}.  "])
@pytest.mark.parametrize("space", [" ", "\u00a0"])
def test_pairs_may_be_lined_up_with_spaces(read, marker, space):
    pairs = [("une poire (f)", "a pear"), ("un kiwi", "a kiwi fruit"), ("du raisin", "grapes")]
    lines = [marker.format(n) + a.ljust(15, space) + b for n, (a, b) in enumerate(pairs, 1)]
    assert read("a.txt", "\n".join(lines), 2)[0] == pairs


def test_spaces_part_a_pair_only_where_nothing_else_does(read):
    assert read("a.txt", "the  dog = perro\nthe  cat = gato", 2)[0][0] == ("the dog", "perro")
    for text in "1.  cat\n2.  dog\n3.  hen", "ice  cream\nhot dog\napple pie":
        with pytest.raises(DeckmakerError, match="one column"):
            read("a.txt", text, 2)


def test_rows_know_their_lines(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text('Word\n\n"ice\ncream"\ncat\n')
    assert [row.place for row in read_list(path, 1, ListOptions()).rows] == ["line 3", "line 5"]


@pytest.mark.parametrize("word", ["niño", "forêt", "Straße", "7 × 8", "€5", "½", "don’t", "œuf"])
def test_windows_text_is_read_and_the_guess_is_named(read, word):
    items, notes = read("a.txt", f"12\r\n{word}\r\n".encode("cp1252"))
    assert items == ["12", word]
    assert "--encoding" in notes


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("żółw łódź książka gęś", "windows-1250"),
        ("kočka pes kůň kuře", "windows-1250"),
        ("kutya fő fű szőlő", "windows-1250"),
        ("кот дом", "windows-1251"),
        ("γάτα σκύλος", "windows-1253"),
        ("kuş köpek balık ağaç", "windows-1254"),
        ("niño árbol ratón", "mac-roman"),
        ("猫 犬 さかな", "cp932"),
    ],
)
def test_another_code_page_is_read_rightly_or_offered(read, words, encoding):
    try:
        assert read("a.txt", words.replace(" ", "\n").encode(encoding))[0] == words.split()
    except DeckmakerError as error:
        first = next(word for word in words.split() if not word.isascii())
        assert f'--encoding {encoding} gives "{first}"' in str(error)


def test_encoding_overrides_the_guess(read):
    assert read("a.txt", "кот\nдом".encode("cp1251"), encoding="cp1251") == (["кот", "дом"], "")
    with pytest.raises(DeckmakerError, match="not known"):
        read("a.txt", "cat", encoding="klingon")


def test_header_decides_on_the_first_row(read):
    assert read("a.txt", "Pets\ncat\ndog")[0] == ["Pets", "cat", "dog"]
    assert read("a.txt", "Pets\ncat\ndog", header="yes")[0] == ["cat", "dog"]
    assert read("a.txt", "Word\ncat\ndog", header="yes")[0] == ["cat", "dog"]
    assert read("a.txt", "word\ncat\ndog", header="no") == (["word", "cat", "dog"], "")


@pytest.mark.parametrize(
    "words",
    ["back head arm", "answer ask tell", "Russian Polish Welsh", "English French German Welsh"],
)
def test_an_item_that_could_name_a_column_is_kept(read, words):
    assert read("a.txt", words.replace(" ", "\n")) == (words.split(), "")


@pytest.mark.parametrize(
    "text",
    [
        "English = Englisch|French = Französisch|Polish = Polnisch",
        "English = inglés|maths = matemáticas|art = arte",
        "Deutsch = German|Kunst = art|Sport = games",
        "Week = Woche|day = Tag|month = Monat",
        "Name = Name|age = Alter|town = Stadt",
        "question = pregunta|pen = boli|desk = mesa",
        "Name = nombre|age = edad|town = ciudad",
        "country = país|capital = capital|town = ciudad",
        "Country = Land|City = Stadt|River = Fluss",
        "singular = plural|hot = cold|up = down",
        "Present = Past|Hot = Cold|Up = Down",
        "Country|Capital|River",
        "Week|day|month",
        "Name|Age|Address",
        "word|letter|sentence",
        "English|maths|art",
    ],
)
def test_a_heading_word_alone_does_not_cost_a_row(read, text):
    rows, width = text.split("|"), 1 + ("=" in text)
    expected = [tuple(row.split(" = ")) for row in rows] if width == 2 else rows
    assert read("a.txt", "\n".join(rows), width)[0] == expected


@pytest.mark.parametrize("header", ["front,back", "English,Spanish", "Word 1,Word 2", "#,Word"])
def test_cells_that_name_different_things_are_a_header(read, header):
    items, _ = read("a.csv", f"{header}\nDog,Perro\nCat,Gato", 2)
    assert items == [("Dog", "Perro"), ("Cat", "Gato")]


@pytest.mark.parametrize(
    "text",
    [
        "Country / Capital|Peru / Lima|Cuba / Havana",
        "Capitals of the world|capital city;countries|Lima;Peru|Havana;Cuba",
        "Land;Hauptstadt|Peru;Lima|Kuba;Havanna",
        "Französisch;Deutsch|Paris;Paris|Vienne;Wien",
        "Singular;Plural|mouse;mice|foot;feet",
    ],
)
def test_everyday_column_names_are_a_header(read, text):
    items, notes = read("a.txt", text.replace("|", "\n"), 2)
    assert items == [tuple(row.replace(" / ", ";").split(";")) for row in text.split("|")[-2:]]
    assert "as a title or header" in notes


@pytest.mark.parametrize("title", ["Word list", "Spelling words", "Unit 3", "Week 3 spellings"])
def test_a_title_is_told_by_its_wording_among_capitals(read, title):
    assert read("a.txt", f"{title}\nDog\nCat\nHen")[0] == ["Dog", "Cat", "Hen"]


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("Word,Meaning\ngrande,big; large\nrápido,fast; quick", ("rápido", "fast; quick")),
        ("grande,big; large\nrápido,fast; quick", ("rápido", "fast; quick")),
        ("rojo, red\ngrande, big; large\nrápido, fast; quick", ("rápido", "fast; quick")),
        ("big, large;grande\nfast, quick;rápido", ("fast, quick", "rápido")),
        ("big, large; grande\nfast, quick; rápido", ("fast, quick", "rápido")),
        ("1/2; 0,5\n1/4; 0,25", ("1/4", "0,25")),
    ],
)
def test_a_semicolon_may_lie_within_a_comma_separated_cell(read, text, last):
    assert read("a.csv", text, 2)[0][-1] == last


def test_numbers_that_belong_to_the_items_can_be_kept(read):
    days = ["1. Januar", "2. Februar", "3. März"]
    items, notes = read("a.txt", "\n".join(days))
    assert items == ["Januar", "Februar", "März"] and "--header no" in notes
    assert read("a.txt", "\n".join(days), header="no") == (days, "")
    assert read("a.csv", "1,cat\n2,niño\n3,ice cream", header="no")[0] == WORDS


@pytest.mark.parametrize(
    ("items", "note"),
    [
        (["1. cat", "2. dog", "4. hen"], 'line 1 ("1. cat"), will be printed'),
        (["cat", "dog", "Food:", "egg"], "heading or a rule will be printed, on line 3"),
        (["cat", "-----", "egg"], "heading or a rule will be printed, on line 2"),
        (["cat,", "dog", "hen"], "after the item on line 1"),
    ],
)
def test_stray_marks_that_will_be_printed_get_a_note(read, items, note):
    found, notes = read("a.txt", "\n".join(items))
    assert found == items and note in notes


def test_pictures_placed_on_a_sheet_are_mentioned(read):
    def illustrated():
        book = workbook(*WORDS)
        Image.new("RGB", (9, 9), "red").save(picture := io.BytesIO(), "png")
        book.active.add_image(PlacedPicture(picture), "B1")
        return book

    items, notes = read("a.xlsx", illustrated())
    assert items == WORDS and "pictures placed" in notes
    assert read("a.xlsx", workbook(*WORDS)) == (WORDS, "")
    with pytest.raises(DeckmakerError, match=r"one column.*pictures placed"):
        read("a.xlsx", illustrated(), 2)


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (0.5, "0%", "50%"),
        (0.125, "0.0%", "12.5%"),
        (0.75, "# ?/?", "3/4"),
        (1.5, "# ??/??", "1 1/2"),
        (0.5, "?/8", "4/8"),
        (7, "000", "007"),
        (1.5, "0.00", "1.50"),
        (2.5, "0", "3"),
        (1234.5, '"£"#,##0.00', "£1,234.50"),
        (2, "#,##0.00\\ [$€-407]", "2.00 €"),
        (-3, "0_);[Red](0)", "(3)"),
        (-3, "General", "-3"),
        (0.1 + 0.2, "General", "0.3"),
        (True, "General", "TRUE"),
        (6.674e-11, "General", "6.674E-11"),
        (0.00005, "General", "0.00005"),
        (6.022e23, "General", "6.022E+23"),
        (99990, "0.00E+00", "1.00E+05"),
        (0.00123, "0.0E+0", "1.2E-3"),
        (1234567, "#,###", "1,234,567"),
        (0.5, "#.00", ".50"),
    ],
)
def test_cells_read_as_shown(read, value, number_format, text):
    book = workbook("cat", value)
    book.active["A2"].number_format = number_format
    assert read("a.xlsx", book)[0] == ["cat", text]


def test_raised_and_lowered_text_stays_so(read):
    up, down = InlineFont(vertAlign="superscript"), InlineFont(vertAlign="subscript")
    cells = [
        ["10", TextBlock(up, "-3")],
        ["H", TextBlock(down, "2"), "O"],
        ["4", TextBlock(up, "1/2")],
    ]
    assert read("a.xlsx", workbook(*map(CellRichText, cells)))[0] == ["10⁻³", "H₂O", "4^(1/2)"]


def test_a_strict_workbook_is_read_like_any_other(read):
    book = workbook("cat", "hidden", 0.5)
    book.active.row_dimensions[2].hidden, book.active["A3"].number_format = True, "0%"
    book.save(usual := io.BytesIO())
    with zipfile.ZipFile(usual) as old, zipfile.ZipFile(strict := io.BytesIO(), "w") as new:
        for name in old.namelist():
            part = old.read(name).decode()
            for kind in "spreadsheetml", "officeDocument":
                part = part.replace(
                    f"schemas.openxmlformats.org/{kind}/2006", f"purl.oclc.org/ooxml/{kind}"
                )
            new.writestr(name, part)
    assert read("a.xlsx", strict.getvalue())[0] == ["cat", "50%"]


def test_a_workbook_is_read_as_it_looks(read):
    book = workbook("Made in May")
    sheet = book.create_sheet("Letters")
    for letter in "xabcdefgh":
        sheet.append([letter, "note"])
    sheet["A1"].font = Font(bold=True)
    sheet["XFD1048576"].font = Font(bold=True)
    sheet.row_dimensions[3].hidden = sheet.column_dimensions["B"].hidden = True
    items, notes = read("a.xlsx", book)
    assert items == list("acdefgh")
    assert all(part in notes for part in ['"Letters" was read', "hidden", "--header no"])


@pytest.mark.parametrize(
    ("name", "content", "columns", "cause"),
    [
        ("a.csv", "dog,perro\ncat,gato", 1, "--pairs"),
        ("a.csv", "1,5\n2,25\n3,75", 1, "comma is part of an item"),
        ("a.txt", "dog\ncat", 2, "--words"),
        ("a.csv", "dog,\ncat,gato\nboy,niño", 2, "missing on line 1"),
        ("a.csv", "dog,perro\nhalf,0,5", 2, "more than two columns on line 2"),
        ("a.csv", 'dog\n"cat\nbird', 1, "line 2.*quotation mark"),
        ("a.csv", "dog,perro\n??,gato", 2, "lost.*line 2"),
        ("a.csv", "dog\n#NAME?", 1, "error on line 2"),
        ("a.csv", "Word,Meaning\n", 2, "no items"),
        ("a.docx", "dog", 1, "Save the list as"),
        ("a.txt", "{\\rtf1 dog}", 1, "rich text"),
        ("a.csv", workbook("dog"), 1, "renaming"),
        ("a.xlsx", b"PK\x03\x04 cut short", 1, "damaged"),
        ("a.xlsx", workbook("dog", "=1+1"), 1, "A2 is a formula"),
        ("a.xlsx", workbook("dog", "#DIV/0!"), 1, "A2 shows the error"),
        ("a.xlsx", workbook("dog", datetime.date(2025, 3, 4)), 1, "A2 holds a date"),
    ],
)
def test_refusals_name_the_cause(read, name, content, columns, cause):
    with pytest.raises(DeckmakerError, match=cause):
        read(name, content, columns)


def test_notes_and_errors_keep_the_options_that_they_name(tmp_path):
    (path := tmp_path / "a.csv").write_bytes("Word,Meaning\nboy,niño\ncat,gato".encode("cp1252"))
    notes = read_list(path, 2, ListOptions()).notes
    assert [note.options for note in notes] == [("encoding",), ("header",)]
    with pytest.raises(DeckmakerError) as caught:
        read_list(path, 1, ListOptions())
    assert caught.value.options == ("pairs", "columns", "encoding", "header")


def test_limits(read, tmp_path):
    for content, cause in [("a\n" * 5001, "5,000"), ("a" * 301, "300"), ("a" * 10**7 + "a", "MB")]:
        with pytest.raises(DeckmakerError, match=cause):
            read("a.txt", content)
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 6_000_000)
    with pytest.raises(DeckmakerError, match="unpacked"):
        read_list(tmp_path / "a.xlsx", 1, ListOptions())


@pytest.mark.parametrize(
    ("text", "width", "said"),
    [
        ("comida\nla pera\nel pan", 1, 'read 3 items, from "comida" to "el pan".'),
        ("动物\n小狗\n小猫", 1, 'read 3 items, from "动物" to "小猫".'),
        ("Pets\nDog\nCat", 1, 'read 3 items, from "Pets" to "Cat".'),
        ("pet,cry\ndog,woof\ncat,mew", 2, 'read 3 pairs, from "pet | cry" to "cat | mew".'),
        (
            "Pets\ndog\ncat",
            1,
            'the first item is "Pets". If that is a title or header, give --header yes.',
        ),
    ],
)
def test_the_first_row_is_shown_and_doubted_only_if_it_stands_apart(tmp_path, text, width, said):
    (path := tmp_path / "a.csv").write_text(text)
    assert "".join(read_list(path, width, ListOptions()).openings).removeprefix("a.csv: ") == said
