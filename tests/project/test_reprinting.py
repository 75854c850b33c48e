"""A project prints what its command printed, wherever it goes."""

import io
import os
import shutil
import tomllib
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image

from deckmaker import Photo, Project, SpotIt, build
from deckmaker.drawing.glyphs import house_font
from deckmaker.typeset import fonts
from tests.benchmarks.pictures import synthetic_photo
from tests.photos import tall
from tests.project.conftest import WORDS, files_in
from tests.reading import page_sizes, pixels_of_pages

TEMPLATE = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63 88" width="63mm"
height="88mm"><text x="5" y="12" font-size="7" font-family="%s">{{Name}}</text>
<rect id="Picture" x="5" y="20" width="53" height="53"/></svg>"""
LISTS = {
    "words.txt": "\n".join(WORDS),
    "mixed.txt": "sun\nmoon\n🐸\nphotos/0.jpg\nфлаг\nقمر\n\"a\" \\ b'''",
    "pairs.csv": "\n".join(f"{n} × 7,{n * 7}" for n in range(2, 9)),
    "forms.csv": "\n".join(f"1/{n},[pie 1/{n}],2/{2 * n}" for n in range(2, 9)),
    "cards.csv": "Name,Picture\nOne,photos/0.jpg\nTwo,🐸\nThree,photos/1.jpg",
    "front.svg": TEMPLATE % "sans-serif",
}
COMMANDS = [
    "spotit --icons photos --crop circle --ring --captions --back-style pictures --backs --box",
    "spotit --words mixed.txt --shape hexagon --legend --copies 2",
    "spotit --pairs pairs.csv --maths --ink outline --font font.ttf",
    "spotit --forms forms.csv --maths",
    "spotit --emoji 🐶🍕🚀 --fill --symbols 3 --backs --back-image photos/2.jpg --title Zoo",
    "spotit --icons animals --symbols 3 --cards 5 --numbers --seed 4",
    "proset --dots 3 --colours teal,gold,#7a1fa2 --rules",
    "hamilternion --courts portrait.jpg --plain --only 11",
    "memory --forms forms.csv --maths --backs",
    "bingo --emoji 🐶🍕🚀🌈 --words words.txt --boards 2",
    "dominoes --pairs pairs.csv",
    "jigsaw --pairs pairs.csv",
    "flashcards --pairs pairs.csv --layout fold",
    "cards cards.csv --template front.svg --back-template front.svg --backs",
    "cards",
]


@pytest.fixture
def originals(run):
    """Works in a folder of lists and pictures, and gives a way to move on and delete them."""
    Path("originals/photos").mkdir(parents=True)
    os.chdir("originals")
    for name, text in LISTS.items():
        Path(name).write_text(text, encoding="utf-8")
    for number in range(7):
        synthetic_photo(number, (200, 150)).save(f"photos/{number}.jpg")
    tall().save("portrait.jpg")
    shutil.copy(house_font("italic").path, "font.ttf")

    def leave():
        os.chdir("..")
        shutil.rmtree("originals")

    return leave


@pytest.mark.parametrize("command", COMMANDS)
def test_a_reprint_has_the_same_bytes_with_the_originals_gone(run, originals, tmp_path, command):
    command += " --effort draft" * command.startswith("spotit")
    run(f"{command} -o ../unsaved.pdf")
    run(f"{command} -o ../first.pdf --save ../kept.deck")
    originals()
    run("build kept.deck -o again.pdf" + " --only 11" * ("--only" in command))
    assert Path("again.pdf").read_bytes() == Path("first.pdf").read_bytes()
    assert page_sizes("again.pdf") == page_sizes("unsaved.pdf")
    pages = (pixels_of_pages(f"{name}.pdf", 2) for name in ("again", "unsaved"))
    for again, unsaved in zip(*pages, strict=True):
        assert np.abs(again.astype(int) - unsaved).max() < 40
    assert "is sound" in run("check kept.deck")
    assert tmp_path.name.encode() not in files_in("kept.deck")["deck.toml"]


def test_saving_what_was_loaded_changes_nothing(originals):
    gran = Photo("portrait.jpg", label="Gran", centre=(0.6, 0.2), zoom=2, turns=1)
    game = SpotIt(icons=["photos", gran], captions=True, crop="circle", effort="draft")
    first = Project(game, name="Family").save("../first.deck")
    content = first.read_bytes()
    originals()
    loaded = Project.load("first.deck")
    assert loaded.name == "Family"
    assert files_in(loaded.save("second.deck")) == files_in(io.BytesIO(content))
    assert "5 cards" in build(loaded.game, "deck.pdf", loaded.printing).summary


def test_the_computers_fonts_come_along_as_the_letters_that_print(run, originals, monkeypatch):
    font = fonts.font_for("ש", "bold", None)
    Path("cards.csv").write_text("Name,Picture\nשלום,🐸\nOffice,🐶", encoding="utf-8")
    Path("front.svg").write_text(TEMPLATE % next(iter(sorted(fonts._families()))))
    run("cards cards.csv --template front.svg -o ../first.pdf --save ../kept.deck")
    originals()
    monkeypatch.setattr(fonts, "_installed", lambda weight, script: [])
    monkeypatch.setattr(fonts, "_families", dict)
    run("build kept.deck -o again.pdf")
    assert Path("again.pdf").read_bytes() == Path("first.pdf").read_bytes()
    kept = [content for name, content in files_in("kept.deck").items() if "fonts/" in name]
    assert kept
    assert max(map(len, kept)) < Path(font.path).stat().st_size / 4


def test_a_font_that_only_the_title_needs_comes_along(run, monkeypatch):
    run("proset --dots 3 --backs --title שלום -o first.pdf --save kept.deck")
    monkeypatch.setattr(fonts, "_installed", lambda weight, script: [])
    run("build kept.deck -o again.pdf --save again.deck")
    assert Path("again.pdf").read_bytes() == Path("first.pdf").read_bytes()
    assert any("fonts/" in name for name in files_in("again.deck"))


def test_photos_are_stored_upright_reduced_and_without_their_location(run, originals):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Private"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = b"Private"
    Image.open("photos/0.jpg").resize((3200, 800)).save("photos/0.jpg", exif=exif)
    Image.open("photos/1.jpg").save("back.png", exif=exif)
    Image.open("photos/2.jpg").save("photos/2.jpg", comment="Private", xmp=b"Private")
    with Path("photos/3.jpg").open("ab") as file:
        file.write(b"Private")
    run("memory --icons photos --backs --back-image back.png --save kept.deck")
    files = files_in("kept.deck")
    assert [name for name, content in files.items() if b"Private" in content] == []
    assert Image.open(io.BytesIO(files["pictures/0.jpg"])).size == (600, 2400)
    assert len(tomllib.loads(files["deck.toml"].decode())["items"]) == 7
