"""Material that is given plainly deals as it does with the option that forces its reading."""

import shlex
import shutil
import zipfile
from pathlib import Path

import pytest

from deckmaker import Bingo, Cards, DeckmakerError, Memory, Project, SpotIt, Vocabulary
from tests.benchmarks.pictures import synthetic_photo

ENGLISH = ["cat", "dog", "sun", "moon", "fish", "tree", "house"]
SPANISH = ["gato", "perro", "sol", "luna", "pez", "árbol", "casa"]
GERMAN = ["Katze", "Hund", "Sonne", "Mond", "Fisch", "Baum", "Haus"]


def write(name, *columns, header=""):
    rows = [",".join(map(str, row)) for row in zip(*columns, strict=True)]
    Path(name).write_text("\n".join(filter(None, [header, *rows])), encoding="utf-8")


def names(game):
    return [[form.name for form in item.forms] for item in game.sources().items]


@pytest.fixture(autouse=True)
def material(run):
    write("en.txt", ENGLISH)
    write("es.txt", SPANISH, header="Words")
    write("two.csv", ENGLISH, SPANISH)
    write("three.csv", ENGLISH, SPANISH, GERMAN)
    Path("photos").mkdir()
    for n in range(7):
        synthetic_photo(n, (60, 45)).save(f"photos/p{n}.jpg")
    shutil.make_archive("album", "zip", "photos")


@pytest.mark.parametrize(
    ("plain", "forced"),
    [
        ("spotit en.txt", "spotit --words en.txt"),
        ("spotit two.csv", "spotit --pairs two.csv"),
        ("memory three.csv", "memory --forms three.csv"),
        ("dominoes three.csv --columns 3,1", "dominoes --pairs three.csv --columns 3,1"),
        ("memory photos/", "memory --icons photos"),
        ("memory album.zip", "memory --icons album.zip"),
        ("flashcards shapes", "flashcards --icons shapes"),
        ("memory 🐶🍕 ❤", "memory --emoji '🐶🍕 ❤'"),
        (
            "bingo en.txt photos/p1.jpg es.txt 🚀 --grid 3",
            "bingo --icons photos/p1.jpg --emoji 🚀 --words en.txt --words es.txt --grid 3",
        ),
    ],
)
def test_plain_material_deals_the_same_deck(run, plain, forced):
    run(f"{plain} -o plain.json")
    run(f"{forced} -o forced.json")
    assert Path("plain.json").read_bytes() == Path("forced.json").read_bytes()


@pytest.mark.parametrize("command", ["rules memory", "handout vocabulary"])
def test_documents_take_material(run, command):
    run(f"{command} two.csv -o plain.pdf")
    run(f"{command} --pairs two.csv -o forced.pdf")
    assert Path("plain.pdf").read_bytes() == Path("forced.pdf").read_bytes()


def test_a_decks_json_is_given_its_pictures_but_a_project_has_its_own(run):
    run("memory photos -o deck.json --save kept.deck")
    Path("photos").rename("moved")
    run("build deck.json", code=2)
    run("build deck.json moved --only 1")
    assert "moved: a project holds its own items" in run("build kept.deck moved", code=2)


def test_it_is_the_first_argument_in_python():
    assert SpotIt(Path("photos")) == SpotIt(icons="photos")
    assert Bingo(["en.txt", "animals"]) == Bingo(words="en.txt", icons="animals")
    assert Vocabulary("two.csv") == Vocabulary(pairs="two.csv")
    assert Cards("two.csv") == Cards(data="two.csv")


def test_its_path_is_not_recorded(run, tmp_path):
    Path("private").mkdir()
    path = Path("en.txt").rename("private/secret.txt").absolute()
    run(f"memory {shlex.quote(str(path))} -o deck.json --save kept.deck")
    with zipfile.ZipFile("kept.deck") as project:
        texts = Path("deck.json").read_bytes() + project.read("deck.toml")
    assert b"moon" in texts
    assert b"private" not in texts
    assert b"secret" not in texts


@pytest.mark.parametrize(
    ("header", "columns", "choice", "first"),
    [
        ("id,Word", [[5, 9, 2, 7, 1, 8, 4], ENGLISH], "Word", ["cat"]),
        ("", [range(1, 8), ENGLISH, SPANISH], "2,3", ["cat", "gato"]),
        ("Mine,Yours,Notes", [ENGLISH, SPANISH, GERMAN], "Mine,Yours", ["cat", "gato"]),
        ("", [ENGLISH, SPANISH, ["hard", *[""] * 6]], "1,2", ["cat", "gato"]),
        ("", [ENGLISH, ["noun"] * 7, SPANISH], "1,3", ["cat", "gato"]),
    ],
)
def test_an_ambiguous_table_is_refused_with_a_command_that_works(
    run, header, columns, choice, first
):
    write("my list.csv", *columns, header=header)
    *said, command = run("memory 'my list.csv' -o deck.json", code=2).splitlines()
    assert "Its columns are 1 (" in said[0]
    assert command == f"  deckmaker memory 'my list.csv' -o deck.json --columns {choice}"
    run(command.removeprefix("  deckmaker "))
    items = names(Memory("my list.csv", columns=choice))
    assert (len(items), items[0]) == (7, first)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("animls", "Did you mean animals?"),
        ("fotos", "Did you mean photos?"),
        ("two.cvs", "Did you mean two.csv?"),
        ("qqq", "Words go in a list file."),
        ("nowhere/en.txt", "There is no file or folder called nowhere/en.txt."),
        ("two.csv en.txt", "two.csv is a list of pairs, and en.txt is not."),
        ("en.txt --rows 9-12", "there is no row 9 among 7 rows"),
        ("en.txt --rows 4-2", "Give rows like 1-40"),
    ],
)
def test_a_slip_is_named(run, line, said):
    assert said in run(f"memory {line}", code=2)


def test_a_pair_without_its_answer_is_not_taken_for_a_form():
    write("two.csv", ENGLISH, [*SPANISH[:6], ""])
    with pytest.raises(DeckmakerError, match="half of the pair is missing on line 7"):
        Memory("two.csv").deal()


def test_pairs_may_be_lined_up_with_spaces():
    Path("lined.txt").write_text("le chat     the cat\nle chien    the dog\nla lune     the moon")
    assert names(Memory("lined.txt"))[0] == ["le chat", "the cat"]


def test_a_folder_with_a_sets_name_is_not_passed_over(run):
    Path("photos").rename("animals")
    assert "Give ./animals for the folder" in run("memory animals", code=2)
    assert names(Memory("./animals"))[0] == ["p0"]


def test_rows_count_on_through_the_lists_without_their_headers():
    assert names(Memory(["en.txt", "es.txt"], rows="1,7-8,14-40")) == [
        ["cat"],
        ["house"],
        ["gato"],
        ["casa"],
    ]


def test_a_project_keeps_the_chosen_rows_of_a_sheet(run):
    write("sheet.csv", ENGLISH, SPANISH, header="Title,Text")
    run("cards sheet.csv --rows 2-3 --save kept.deck")
    cards = Project.load("kept.deck").game.deal().cards
    assert [card.symbols for card in cards] == [("dog", "perro"), ("sun", "sol")]
