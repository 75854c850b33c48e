"""Every pair of choices occurs together in some build, which works or is refused as predicted."""

import json
import re
import shutil
from itertools import combinations, product
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest
from openpyxl import Workbook
from PIL import Image

from deckmaker import Printing, Project
from deckmaker.drawing.glyphs import house_font
from deckmaker.games import GAMES
from deckmaker.options import declared_options
from tests.benchmarks.pictures import synthetic_photo
from tests.reading import as_array, pixels_of_pages

CARDS = {
    "game": ["spotit --symbols 3 --effort draft", "proset --dots 3", "hamilternion"],
    "shape": [
        "--shape circle --size 60",
        "--shape square --corner-radius 4",
        "--shape hexagon",
        "--size mini",
        "--size 88x63",
    ],
    "ink": ["--ink colour", "--ink grey", "--ink outline"],
}
ON_SHEETS = {
    "paper": [f"--paper {name}" for name in ("a4", "letter", "legal", "a3", "a5", "6x4in")],
    "layout": ["", "--backs --flip short", "--layout fold", "--layout separate"],
    "format": ["--format pdf", "--format svg-sheets"],
    "marks": ["", "--marks crop", "--marks punch", "--bleed 2"],
    "extra": ["", "--copies 2", "--box --cut-file", "--index", "--stagger"],
}
WITHOUT_SHEETS = {
    "format": ["--layout single", "--format svg", "--format png --dpi 40", "--format tts --dpi 40"],
    "extra": ["", "--backs --title Ünï", "--rules", "--layout fold"],
}
OF_ANY_DECK = {
    "shape": ["", "--shape circle --size 80", "--shape hexagon --size 80"],
    "ink": ["--ink colour", "--ink grey", "--ink outline"],
    "output": [
        "--backs --back-offset 1,1 --save kept.deck --spacing 4 --page-margin 8",
        "--format png --dpi 40",
        "--cutter silhouette",
        "--box --thickness 0.4 --dedication Mum --back-colour teal --back-image photos/0.jpg",
    ],
}
FROM_ITEMS = {
    "game": [
        "spotit --effort draft --fill --symbols 4 --legend --seed 2",
        "spotit --effort draft --use-all --edition 1 --allow-alike",
        "spotit --effort draft --full-deck",
        "memory",
        "bingo --boards 2 --grid 3 --free-centre --edition 1",
        "dominoes",
        "jigsaw",
        "flashcards",
        "flashcards --one-sided",
    ],
    "items": [
        "--words words.txt --encoding utf-8 --word-language es --illustrate mixed"
        " --pictures photos",
        "--pairs tables.xlsx --sheet Sevens --columns 2,1 --header no --maths --rows 1-8",
        "--forms forms.csv --font font.ttf",
        "--icons photos --names names.csv --emoji 🐶🍕 --crop circle --background keep"
        " --ring --captions --model photos",
    ],
    "language": ["--language en", "--language de --rules"],
}
OTHER_DECKS = {
    "game": [
        *(f"cards --template {name}" for name in ("picture", "game", "quiz")),
        "cards own.csv --template own.svg --back-template own.svg --pictures photos --crop square",
        "proset --dots 3 --colours teal,gold,navy",
        "hamilternion --values add --sign invert --group dihedral --four-colour",
        "hamilternion --plain --courts photos/0.jpg --back-style pictures",
        "spotit --order 2 --cards 5 --numbers --effort draft --gap 3 --margin 4 --size-ratio 1.5"
        " --min-size 8 --rotation 30",
    ],
}
FOR_MACHINES = {
    "game": [
        "spotit --symbols 3 --effort draft",
        "memory --icons shapes",
        "flashcards --icons shapes",
        "cards",
    ],
    "output": ["--cutter cricut", "--preset tgc-circle", "--format tts --dpi 40"],
}
CLASHES = [
    ("jigsaw", "--shape"),
    ("--fill", "--pairs"),
    ("--legend", "--format png"),
    ("--back-image", "--back-style"),
    *product(["--colours", "--four-colour"], ["--ink grey", "--ink outline"]),
]
"""Everything else in those tables goes together."""
LISTS = {
    "words.txt": "gato perro casa sol luna pez árbol flor mesa".replace(" ", "\n"),
    "forms.csv": "".join(f"{e},{e.encode().hex()[-2:]}x,{ord(e)}y\n" for e in "🐶🍕🚀🌈🎸🐙🍎🚲🌵"),
    "names.csv": "0.jpg,Gran\n1.jpg,Rex",
    "own.csv": "Name,Picture\nOne,0.jpg\nTwo,🐸",
    "own.svg": """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63 88" width="63mm"
        height="88mm"><text x="25" y="30" font-size="7" fill="red">{{Name}}</text>
        <rect id="Picture" x="15" y="35" width="33" height="33"/></svg>""",
}
AT_THE_LIMIT = [
    f"proset --dots 3 --ink colour --paper 6x4in --shape square {options}"
    for options in (
        *("--size 91", "--size 92", "--size 86 --box", "--size 87 --box"),
        *("--size 68 --layout fold", "--size 69 --layout fold"),
    )
]

# All in millimetres.
PAPERS = {
    "a3": (297, 420),
    "a4": (210, 297),
    "a5": (148, 210),
    "letter": (215.9, 279.4),
    "legal": (215.9, 355.6),
    "6x4in": (101.6, 152.4),
}
RECTANGLES = {"mini": (44, 63), "88x63": (88, 63)}
USUAL_WIDTHS = {"spotit": 85, "proset": 70, "hamilternion": 70}
MARGIN, CAPTION, PUNCH_GUIDE, FOLD_GUTTER = 5, 5.2, 1.5, 3
BOX_WALL, BOX_FLAP = 5.3, 9
"""How much larger than the card a box's wall is printed, and the shortest flap on a side."""


def has_clash(line):
    return any(first in line and second in line for first, second in CLASHES)


def pairwise(factors, seed):
    rng, rows = Random(seed), []
    candidates = [[rng.choice(options) for options in factors.values()] for _ in range(1500)]
    # A line that is refused would hide its other pairs.
    candidates = [row for row in candidates if not has_clash(" ".join(row))]
    pairs_of = [set(combinations(enumerate(row), 2)) for row in candidates]
    uncovered = set().union(*pairs_of)
    while uncovered:
        best = max(range(len(candidates)), key=lambda n: len(pairs_of[n] & uncovered))
        uncovered -= pairs_of[best]
        rows.append(" ".join(candidates[best]))
    return rows


def card_size(game, options):
    if options.get("size") in RECTANGLES:
        return RECTANGLES[options["size"]]
    width = float(options.get("size", USUAL_WIDTHS[game]))
    return width, width * (2 / 3**0.5 if options["shape"] == "hexagon" else 1)


def fits(width, height, paper, strip=CAPTION, *, folded=False):
    """Whether the paper has room, either way round, with a strip below or beside for a caption."""
    for across, down in paper, paper[::-1]:
        across = across / 2 - FOLD_GUTTER - MARGIN if folded else across - 2 * MARGIN
        spare = across - width, down - 2 * MARGIN - height
        if min(spare) >= 0 and max(spare) >= strip:
            return True
    return False


def predicted_refusal(line):
    """How the message must begin, and the options that it must name; None if the line builds."""
    options = dict(re.findall(r"--(\S+)(?: ([^-\s]\S*))?", line))
    shape, form = options.get("shape", "rectangle"), options.get("format", "pdf")
    if form in ("svg", "png", "tts"):
        no_sheets = f"--layout: {form} output has no sheets", ["--layout"]
        return no_sheets if "layout" in options else None
    if options.get("layout") == "single":
        return None
    if "stagger" in options and options.get("marks") == "crop":
        return "--stagger: crop marks need straight rows", ["--stagger", "--marks"]
    if "stagger" in options and shape not in ("circle", "hexagon"):
        return f"--stagger: a {shape} does not nest", ["--stagger"]
    (width, height), paper = card_size(line.split()[0], options), PAPERS[options.get("paper", "a4")]
    folded = options.get("layout") == "fold"
    strip = CAPTION + PUNCH_GUIDE * (options.get("marks") == "punch")
    if not fits(width, height, paper, strip, folded=folded):
        return f"A .*{shape} does not fit{' beside its back' * folded} on", ["--size", "--paper"]
    wall = width + BOX_WALL, height + BOX_WALL
    if "box" in options and not (fits(*wall, paper) and fits(0, wall[1] + 2 * BOX_FLAP, paper)):
        return "The box would be .* one of its sides does not fit", ["--paper", "--box"]
    return None


def colours_in(file):
    """The file's pixels, or None for a format that is checked by being parsed."""
    if file.suffix == ".svg":
        assert len(ElementTree.parse(file).getroot()) > 1
    elif file.suffix == ".dxf":
        assert file.read_text().split()[-1] == "EOF"
    elif file.suffix == ".json":
        assert json.loads(file.read_text("utf-8"))["ObjectStates"]
    elif file.name.endswith("-steps.txt"):
        assert re.search("Saved Objects|Silhouette Studio|Design Space", file.read_text("utf-8"))
    elif file.suffix == ".deck":
        assert Project.load(file).game.deal().cards
    elif file.suffix == ".txt":
        assert "CC BY 4.0" in file.read_text("utf-8")
    elif file.suffix == ".png":
        return as_array(Image.open(file).convert("RGB"))
    else:
        return np.vstack([page.reshape(-1, 1, 3) for page in pixels_of_pages(file, per_mm=1)])
    return None


PREDICTED = pairwise(CARDS | ON_SHEETS, 1) + pairwise(CARDS | WITHOUT_SHEETS, 2) + AT_THE_LIMIT
SOUND = [
    *pairwise(FROM_ITEMS | OF_ANY_DECK, 3),
    *pairwise(OTHER_DECKS | OF_ANY_DECK, 4),
    *pairwise(FOR_MACHINES, 5),
]


def test_every_game_and_every_option_takes_part():
    lines = [line.split() for line in PREDICTED + SOUND]
    assert {words[0] for words in lines} == set(GAMES)
    declared = {o.name for kind in (*GAMES.values(), Printing) for o in declared_options(kind)}
    used = {word[2:].replace("-", "_") for words in lines for word in words if word[:2] == "--"}
    # The spreadsheet and the material are arguments, and every line gets --only when it runs.
    assert declared - used == {"data", "material", "only"}


@pytest.mark.parametrize("line", PREDICTED)
def test_valid_output_or_the_predicted_refusal(run, line):
    refusal = predicted_refusal(line)
    output = run(f"{line} --only 5-7", code=2 if refusal else 0)
    files = [path for path in Path().rglob("*") if path.is_file()]
    if refusal:
        opening, options = refusal
        assert re.fullmatch(f"Error: {opening}.*\n", output)
        assert (re.findall(r"--[a-z-]+", output), files) == (options, [])
        return
    assert_valid(files, line)


@pytest.fixture(scope="module")
def material(tmp_path_factory):
    folder = tmp_path_factory.mktemp("material")
    for name, text in LISTS.items():
        (folder / name).write_text(text, encoding="utf-8")
    sheet = (workbook := Workbook()).create_sheet("Sevens")
    for n in range(2, 11):
        sheet.append([n * 7, f"{n} × 7"])
    workbook.save(folder / "tables.xlsx")
    (folder / "photos").mkdir()
    for n in range(7):
        synthetic_photo(n, (60, 45)).save(folder / f"photos/{n}.jpg")
    shutil.copy(house_font("italic").path, folder / "font.ttf")
    return folder


@pytest.mark.parametrize("line", SOUND, ids=str)
def test_every_game_of_the_users_own_material_has_every_output(run, material, line):
    shutil.copytree(material, ".", dirs_exist_ok=True)
    given = set(Path().rglob("*"))
    run(f"{line} --only 1-2")
    assert_valid([file for file in set(Path().rglob("*")) - given if file.is_file()], line)


def assert_valid(files, line):
    assert files
    for colours in (found for found in map(colours_in, files) if found is not None):
        assert colours.min() < 200
        if "--ink grey" in line or "--ink outline" in line:
            assert np.ptp(colours, axis=2).max() <= 2
