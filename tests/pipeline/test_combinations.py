"""Every pair of choices occurs together in some build, which works or is refused as predicted."""

import json
import re
from itertools import combinations
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from deckmaker import Project
from tests.reading import page_sizes, pixels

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
FROM_ITEMS = {
    "game": ["spotit --effort draft", "memory", "bingo --boards 7", "dominoes", "flashcards"],
    "items": [
        "--words words.txt --word-language es --illustrate mixed",
        "--pairs tables.csv --maths",
        "--forms forms.csv",
    ],
    "ink": ["--ink colour", "--ink outline"],
    "language": ["--language en", "--language de --rules"],
    "output": ["--backs --save kept.deck", "--format png --dpi 40", "--cutter silhouette", "--box"],
}
OWN_DESIGNS = {
    "game": [f"cards --template {name}" for name in ("picture", "game", "quiz")],
    "ink": FROM_ITEMS["ink"],
    "output": FROM_ITEMS["output"],
}
LISTS = {
    "words.txt": "gato perro casa sol luna pez árbol flor mesa".replace(" ", "\n"),
    "tables.csv": "".join(f"{n} × 7,{n * 7}\n" for n in range(2, 11)),
    "forms.csv": "".join(f"{e},{e.encode().hex()[-2:]}x,{ord(e)}y\n" for e in "🐶🍕🚀🌈🎸🐙🍎🚲🌵"),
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


def pairwise(factors, seed):
    rng, rows = Random(seed), []
    candidates = [[rng.choice(options) for options in factors.values()] for _ in range(1500)]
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
        assert re.search("Saved Objects|Silhouette Studio", file.read_text("utf-8"))
    elif file.suffix == ".deck":
        assert Project.load(file).game.deal().cards
    elif file.suffix == ".txt":
        assert "CC BY 4.0" in file.read_text("utf-8")
    elif file.suffix == ".png":
        return np.array(Image.open(file).convert("RGB"))
    else:
        pages = [pixels(file, page, per_mm=1) for page in range(len(page_sizes(file)))]
        return np.vstack([page.reshape(-1, 1, 3) for page in pages])
    return None


@pytest.mark.parametrize(
    "line", pairwise(CARDS | ON_SHEETS, 1) + pairwise(CARDS | WITHOUT_SHEETS, 2) + AT_THE_LIMIT
)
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


@pytest.mark.parametrize("line", pairwise(FROM_ITEMS, 3) + pairwise(OWN_DESIGNS, 4))
def test_every_game_of_the_users_own_material_has_every_output(run, line):
    for name, text in LISTS.items():
        Path(name).write_text(text, encoding="utf-8")
    run(line)
    assert_valid([f for f in Path().rglob("*") if f.is_file() and f.name not in LISTS], line)


def assert_valid(files, line):
    assert files
    for colours in (found for found in map(colours_in, files) if found is not None):
        assert colours.min() < 200
        if "--ink colour" not in line:
            assert np.ptp(colours, axis=2).max() <= 2
