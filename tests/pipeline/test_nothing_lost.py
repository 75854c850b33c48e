"""What an output may replace, and what a project keeps when it is saved again."""

import errno
import io
import json
import os
import shutil
import tomllib
import zipfile
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from PIL import Image
from pypdf import PdfReader, PdfWriter
from pypdf.annotations import Text
from reportlab import __file__ as reportlab_file
from reportlab.pdfgen.canvas import Canvas

import deckmaker
from deckmaker import DeckmakerError, Memory, Photo, Printing, Project, ProSet, SpotIt
from tests.pipeline.test_replacing import tree

SMALL = "proset --dots 3"
FONT = Path(reportlab_file).parent / "fonts/Vera.ttf"
EXTRAS = "--title Ours --dedication Love --back-image back.png --box --rules --copies 2"


def picture(path, seed=0, size=60):
    Path(path).parent.mkdir(exist_ok=True)
    Image.frombytes("RGB", (4, 4), Random(seed).randbytes(48)).resize((size, size)).save(path)


def record(path):
    with zipfile.ZipFile(path) as archive:
        return tomllib.loads(archive.read("deck.toml").decode())


@pytest.fixture
def photos(run):
    for seed in range(3):
        picture(f"photos/{seed}.png", seed)


@pytest.mark.parametrize(
    "how",
    ["-o x.json", "--format png --dpi 72", "--format svg", "--format tts --dpi 72", "--only 2"],
)
def test_a_project_keeps_the_options_that_this_run_has_no_use_for(run, how):
    picture("back.png")
    run(f"{SMALL} {EXTRAS} --paper letter --save f.deck")
    before = record("f.deck")["printing"]
    assert {*before} >= {"title", "dedication", "back_image", "box", "rules", "copies", "paper"}
    run(f"build f.deck {how} --save f.deck")
    after = record("f.deck")["printing"]
    assert {name: after.get(name) for name in before} == before
    with zipfile.ZipFile("f.deck") as archive:
        kept = Image.open(io.BytesIO(archive.read(after["back_image"])))
    assert kept.convert("RGB").tobytes() == Image.open("back.png").tobytes()


def test_a_reprint_that_also_saves_has_no_box_or_legend(run):
    run("spotit --symbols 3 --effort draft --box --legend --index --rules --save f.deck")
    before = record("f.deck")
    run("build f.deck --only 2 -o alone.pdf")
    run("build f.deck --only 2 -o saving.pdf --save f.deck")
    assert len(PdfReader("saving.pdf").pages) == 1
    assert Path("saving.pdf").read_bytes() == Path("alone.pdf").read_bytes()
    assert record("f.deck") == before


@pytest.mark.parametrize("name", ["gran.heic", "marks.ods", "notes.txt", "deck.toml", "a.TTF"])
def test_the_name_of_another_kind_of_file_is_refused(refused, name):
    Path(name).write_text("mine")
    assert "cannot write a ." in refused(f"{SMALL} -o {name} --force")
    assert tree(".") == {name: b"mine"}


@pytest.mark.parametrize(
    ("line", "name"),
    [
        (f"{SMALL} -o a.pdf", "a.pdf"),
        (f"{SMALL} -o notes", "notes"),
        (f"{SMALL} -o a.json", "a.json"),
        (f"{SMALL} -o a.pdf --cutter silhouette", "a-steps.txt"),
        (f"{SMALL} -o a.pdf --cut-file", "a-cut-01.dxf"),
        (f"{SMALL} -o a.pdf --save a.deck", "a.deck"),
        (f"handout {SMALL} -o quiz.pdf", "quiz-key.pdf"),
        (f"rules {SMALL} -o a.pdf", "a.pdf"),
        ("cayley -o a.csv", "a.csv"),
        ("cayley -o a.pdf", "a.pdf"),
        ("calibrate -o a.pdf", "a.pdf"),
        ("icons food -o a.pdf", "a.pdf"),
    ],
)
def test_a_users_file_is_replaced_only_by_force(run, refused, line, name):
    Path(name).write_text("mine")
    message = refused(line)
    assert name in message and "--force" in message
    assert tree(".") == {name: b"mine"}
    run(f"{line} --force")
    written = tree(".")
    assert written[name] != b"mine"
    run(line)
    assert tree(".") == written


def test_an_empty_file_is_replaced(run):
    for name in "a.pdf", "a.deck":
        Path(name).touch()
    run(f"{SMALL} -o a.pdf --save a.deck")
    assert all(tree(".").values())


@pytest.mark.parametrize("form", ["svg", "svg-sheets", "png --dpi 72", "tts --dpi 72", "json"])
def test_earlier_output_is_replaced_in_every_format(run, form):
    line = f"memory --emoji 🐶🐱 --language fr --format {form}"
    assert run(line) == run(line)


@pytest.mark.parametrize(
    "deck",
    ["spotit", "spotit --pairs a.csv", "hamilternion", "cards a.csv"]
    + [f"{game} --pairs a.csv" for game in ("bingo", "dominoes", "flashcards")],
)
def test_every_games_json_is_known_for_our_own(run, deck):
    Path("a.csv").write_text("".join(f"año {n},year {n}\n" for n in range(14)), encoding="utf-8")
    assert run(f"{deck} -o a.json") == run(f"{deck} -o a.json")


def another_programs_pdf():
    canvas = Canvas("a.pdf")
    canvas.drawString(9, 9, "deckmaker")
    canvas.save()


def with_a_comment():
    writer = PdfWriter("a.pdf", incremental=True)
    writer.add_annotation(0, Text(text="mine", rect=(0, 0, 9, 9)))
    writer.write("a.pdf")


def written_anew():
    PdfWriter(clone_from="a.pdf").write("a.pdf")


def saved_by_an_editor():
    Path("a-cut-01.svg").write_bytes(b'<?xml version="1.0"?>' + Path("a-cut-01.svg").read_bytes())


@pytest.mark.parametrize(
    "change", [another_programs_pdf, with_a_comment, written_anew, saved_by_an_editor]
)
def test_a_file_that_only_resembles_ours_is_kept(run, refused, change):
    run(line := f"{SMALL} -o a.pdf --cut-file")
    change()
    before = tree(".")
    assert "--force" in refused(line)
    assert tree(".") == before


def test_a_deck_written_by_hand_is_kept(refused):
    deck = {"format": 1, "game": "spotit", "cards": [["a", "b"], ["a", "c"]]}
    Path("a.json").write_text(json.dumps(deck, indent=2))
    assert "--force" in refused(f"{SMALL} -o a.json")


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("memory --words words.txt --font font.ttf", "font.ttf"),
        ("memory --words words.txt --font font.ttf --save a.deck", "font.ttf"),
        ("rules memory --words words.txt --font font.ttf", "font.ttf"),
        ("handout vocabulary --words words.txt --font font.ttf", "font.ttf"),
        ("memory --words words.txt", "words.txt"),
        (f"{SMALL} --back-image back.png", "back.png"),
        (f"{SMALL} --back-image back.png --save a.deck", "back.png"),
        ("memory --icons photos", "photos/1.png"),
        ("hamilternion --courts photos --only 1", "photos/1.png"),
    ],
)
def test_not_even_force_replaces_an_input(refused, photos, line, name):
    shutil.copy(FONT, "font.ttf")
    picture("back.png")
    Path("words.txt").write_text("sun\nmoon\ntree\nfish\nroad\ncake\nbird\nlamp")
    os.link(name, "same.pdf")
    before = tree(".")
    assert "one of the deck's inputs" in refused(f"{line} -o same.pdf --force")
    assert tree(".") == before


def test_a_decks_json_and_a_projects_files_are_inputs(run, refused, photos):
    run("memory --icons photos --save a.deck")
    run("memory --emoji 🐶🐱 -o a.json")
    shutil.unpack_archive("a.deck", "folder", "zip")
    for more in "", "--save b.deck":
        assert "inputs" in refused(f"build a.json -o a.json --force {more}")
    for source, name in [
        ("a.deck", "a.deck"),
        ("folder", "folder/deck.toml"),
        ("folder/deck.toml", "folder/pictures/1.png"),
    ]:
        os.link(name, "same.pdf")
        assert "inputs" in refused(f"build {source} -o same.pdf --force --save b.deck")
        Path("same.pdf").unlink()
    assert run("build folder -o folder/a.pdf") == run("build folder -o folder/a.pdf")


def test_a_project_gives_way_only_to_one_with_all_its_pictures(run, refused, photos):
    run(line := "memory --icons photos --save family.deck")
    picture("photos/3.png", 3)
    run(line)
    picture("photos/3.png", 3, size=90)
    run(line)
    before = tree(".")
    assert "4 pictures" in refused(f"{SMALL} --save family.deck")
    assert tree(".") == before
    picture("photos/3.png", 4)
    assert "1 picture (3.png)" in refused(line)
    run(f"{SMALL} --back-image photos/0.png --save family.deck --force")
    run("build family.deck --without back-image --save family.deck")
    run("memory --emoji 🐶🐱 --save family.deck")
    assert record("family.deck")["game"] == "memory"


def test_a_project_keeps_its_adjusted_pictures(photos):
    plain = Project(Memory(icons=["photos/0.png", "photos/1.png"], crop="circle"))
    zoomed = Memory(icons=[Photo("photos/0.png", zoom=2), "photos/1.png"], crop="circle")
    for _ in range(2):
        Project(zoomed).save("a.deck")
    with pytest.raises(DeckmakerError, match="1 hand edit"):
        plain.save("a.deck")
    replace(Project.load("a.deck"), game=plain.game).save("a.deck")
    Project(zoomed).save("a.deck")
    plain.save("a.deck", force=True)


def test_a_project_keeps_its_edited_cards(run):
    plain = Project(SpotIt(symbols=3, effort="draft"))
    game = Project.load(plain.save("a.deck")).game
    Project(game.with_layouts(game.layouts[1:], game.layouts[:1])).save("a.deck")
    with pytest.raises(DeckmakerError, match="1 hand edit"):
        plain.save("a.deck")


@pytest.mark.parametrize(
    "write",
    [
        lambda **how: deckmaker.build(ProSet(dots=3), "a.pdf", Printing(), **how),
        lambda **how: deckmaker.build_rules(ProSet(dots=3), "a.pdf", **how),
        lambda **how: deckmaker.build_calibration("a.pdf", **how),
    ],
)
def test_python_follows_the_same_rule(run, write):
    Path("a.pdf").write_text("mine")
    with pytest.raises(DeckmakerError) as refusal:
        write()
    assert "force" in refusal.value.options
    assert tree(".") == {"a.pdf": b"mine"}
    write(force=True)
    assert PdfReader("a.pdf").pages


def no_space(*_, **__):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.mark.parametrize(
    "line",
    [
        SMALL,
        f"{SMALL} --save a.deck",
        "memory --icons photos --save a.deck",
        "build saved.deck",
        "check saved.deck",
        f"handout {SMALL}",
        "cayley -o a.csv",
    ],
)
def test_a_full_disk_is_named(refused, photos, monkeypatch, line):
    picture("new.png", 9)
    Project(Memory(icons=["new.png", "photos/0.png"])).save("saved.deck")
    picture("photos/more.png", 8)
    before = tree(".")
    monkeypatch.setattr(Path, "write_bytes", no_space)
    assert "disk is full" in refused(line)
    assert tree(".") == before


def test_a_full_disk_is_named_when_a_library_meets_it(refused, monkeypatch):
    monkeypatch.setattr(Canvas, "save", no_space)
    assert "disk is full" in refused("calibrate")


def test_a_full_disk_leaves_no_half_of_a_starter(refused, monkeypatch):
    real = Path.open

    def filling(path, mode="r", *args, **more):
        opener = no_space if mode == "xb" and path.suffix == ".svg" else real
        return opener(path, mode, *args, **more)

    monkeypatch.setattr(Path, "open", filling)
    assert "No space" in refused("cards --starter mine --template game")
    assert tree("mine") == {}
