"""Every pair of choices occurs together in some build, which must work or be refused in words."""

from itertools import combinations
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from deckmaker.cli.commands import commands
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


def colours_in(file):
    """The file's pixels, or None for a format that is checked by being parsed."""
    if file.suffix == ".svg":
        assert len(ElementTree.parse(file).getroot()) > 1
    elif file.suffix == ".dxf":
        assert file.read_text().split()[-1] == "EOF"
    elif file.suffix == ".png":
        return np.array(Image.open(file).convert("RGB"))
    else:
        pages = [pixels(file, page, per_mm=1) for page in range(len(page_sizes(file)))]
        return np.vstack([page.reshape(-1, 1, 3) for page in pages])
    return None


@pytest.mark.parametrize(
    "line", pairwise(CARDS | ON_SHEETS, 1) + pairwise(CARDS | WITHOUT_SHEETS, 2)
)
def test_valid_output_or_a_clear_refusal(run, line):
    result = CliRunner().invoke(commands, [*line.split(), "--only", "5-7"], catch_exceptions=False)
    files = [path for path in Path().rglob("*") if path.is_file()]
    if result.exit_code:
        assert (result.exit_code, result.output.count("\n"), files) == (2, 1, [])
        assert any(cause in result.output for cause in ("fit", "nest", "no sheets", "straight"))
        return
    assert files
    for colours in (found for found in map(colours_in, files) if found is not None):
        assert colours.min() < 200
        if "--ink colour" not in line:
            assert np.ptp(colours, axis=2).max() <= 2
