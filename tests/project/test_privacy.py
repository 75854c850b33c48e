"""A project holds nothing that its maker cannot see, and whatever prints can be saved."""

import base64
import io
import random
import shutil
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from openpyxl.comments import Comment

from deckmaker import Cards, Project
from tests.benchmarks.pictures import synthetic_photo
from tests.project.conftest import files_in
from tests.reading import pixels

DRAWING = """<?xml version="1.0"?><!-- SECRET --><svg xmlns="http://www.w3.org/2000/svg"
xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" xmlns:s="urn:editor" content="SECRET"
width="63mm" height="88mm" viewBox="0 0 63 88" inkscape:export-filename="/home/SECRET.png">
<title>SECRET</title><metadata>SECRET</metadata><s:view name="SECRET"/><!-- SECRET -->
<style>/* SECRET */ path { fill: red }</style><path d="M0 0L60 20L30 80z"/>%s</svg>"""
SLOTS = """<rect inkscape:label="Picture" x="5" y="20" width="53" height="53"/>
<text x="5" y="12" font-size="7">{Name}</text>"""


def photo_drawing():
    synthetic_photo(3, (200, 150)).save(file := io.BytesIO(), "jpeg")
    link = f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"
    image = f'<image width="300" height="200" href="{link}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100">{image}</svg>'


def write_workbook(path, picture):
    book = openpyxl.Workbook()
    book.properties.creator = "SECRET"
    book.active.append(["Name", "Picture", "Notes", "Hidden", "Qty"])
    book.active.append(['One; "two"\nthree', picture, "SECRET", "SECRET", 2])
    book.active.append(["SECRET", "", "", "", 1])
    book.active.append(["SECRET", "", "", "", 0])
    book.active.append(["Żółw, 7", "🐸", "", "", 1])
    book.active.row_dimensions[3].hidden = book.active.column_dimensions["D"].hidden = True
    book.active["A2"].comment = Comment("SECRET", "SECRET")
    book.create_sheet("Marks").append(["SECRET"])
    book.save(path)


@pytest.mark.parametrize("way", ["command", "python"])
def test_a_custom_deck_keeps_only_its_printed_cells_and_drawings(run, way):
    Path("SECRET").mkdir()
    Path("SECRET/art.svg").write_text(DRAWING % "")
    Path("front.svg").write_text(DRAWING % SLOTS)
    write_workbook("cards.xlsx", str(Path("SECRET/art.svg").resolve()))
    run(
        "cards cards.xlsx --template front.svg -o first.pdf" + " --save a.deck" * (way == "command")
    )
    if way == "python":
        Project(Cards(data="cards.xlsx", template="front.svg")).save("a.deck")
    files = files_in("a.deck")
    assert set(files) == {"deck.toml", "cards.csv", "front.svg", "pictures/art.svg"}
    assert [name for name, content in files.items() if b"SECRET" in content] == []
    assert b'inkscape:label="Picture"' in files["front.svg"]
    shutil.rmtree("SECRET")
    run("build a.deck -o again.pdf")
    first, again = (pixels(Path(name), per_mm=2).astype(int) for name in ("first.pdf", "again.pdf"))
    assert abs(first - again).mean() < 0.05


def write_material(kind, path):
    photo = synthetic_photo(len(kind), (160, 120))
    if kind in ("photo.svg", "drawing.svg"):
        path.write_text(photo_drawing() if kind == "photo.svg" else DRAWING % "")
    elif kind == "clear.png":
        photo.putalpha(photo.convert("L").point(lambda v: 255 * (v > np.mean(photo))))
        photo.save(path)
    else:
        photo.save(path)


KINDS = ["photo.svg", "drawing.svg", "clear.png", "a.png", "b.jpg", "c.webp", "d.gif", "e.tif"]
USES = [
    "memory --emoji 🐶 --icons {0} {1}",
    "cards sheet.csv {1}",
    "memory --emoji 🐶🍕 --back-image {0}",
    "flashcards --pairs sheet.csv {1}",
]
OPTIONS = [
    ["--crop circle", "--crop square", "--crop face", ""],
    ["--background keep", "--background remove", "", ""],
    ["--ink grey", "--ink outline", "", ""],
]


@pytest.mark.parametrize("seed", range(2 * len(KINDS)))
def test_what_prints_can_be_saved_and_reprints_the_same(run, seed):
    chance, kind = random.Random(seed), KINDS[seed % len(KINDS)]
    write_material(kind, Path(kind))
    Path("sheet.csv").write_text(f"Picture,Title\n{kind},One\n🐸,Two", encoding="utf-8")
    options = " ".join(map(chance.choice, OPTIONS)) if seed else "--crop circle"
    command = (chance.choice(USES) if seed else USES[0]).format(kind, options)
    run(f"{command} -o first.pdf")
    run(f"{command} -o second.pdf --save a.deck")
    Path(kind).unlink()
    run("build a.deck -o again.pdf")
    assert Path("again.pdf").read_bytes() == Path("second.pdf").read_bytes()
    # A photo that is stored afresh may differ by its grain.
    first, again = (pixels(Path(name), per_mm=2).astype(int) for name in ("first.pdf", "again.pdf"))
    assert abs(first - again).max() < 40
