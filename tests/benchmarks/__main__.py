"""Runs the real command for each row, and prints the table in docs/performance.md."""

import argparse
import os
import subprocess
import sys
import sysconfig
import tempfile
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np
from PIL import Image

from tests.benchmarks.lists import write_lists
from tests.benchmarks.pictures import write_awkward_pictures, write_photos, write_pictures
from tests.benchmarks.scoring import score


@dataclass(frozen=True)
class Row:
    name: str
    arguments: str
    """They run in a folder that holds the lists, and a folder for each set of pictures.

    After "python" comes a game to build.
    """
    writes_pdf: bool = True
    scored: bool = False
    """Whether the command makes round cards, to be scored."""
    is_repeat: bool = False
    """Whether it finds the cache as an earlier run left it. Otherwise that is empty."""


def tenfold(name, arguments, usual, **details):
    """Rows for a job of the usual size and one ten times as large, which goes in each {}."""
    return [Row(name.format(n), arguments.format(n), **details) for n in (usual, 10 * usual)]


ROWS = [
    Row("57 cards of 8, from SVG", "spotit --icons svg --symbols 8", scored=True),
    Row("57 cards of 8, from PNG", "spotit --icons png --symbols 8", scored=True),
    Row("57 cards of 8, thin and spiky", "spotit --icons awkward --symbols 8", scored=True),
    Row("57 cards of 8, from 12-megapixel photos", "spotit photos --symbols 8 --crop none"),
    Row("The same photos again", "spotit photos --symbols 8 --crop none", is_repeat=True),
    Row("The same photos, saved", "spotit photos --symbols 8 --crop none --save a.deck"),
    Row("The same photos as stickers", "spotit --icons photos --symbols 8"),
    Row("The same stickers again", "spotit --icons photos --symbols 8", is_repeat=True),
    Row("The same stickers, saved", "spotit --icons photos --save a.deck", is_repeat=True),
    Row("The same stickers as a gift", "spotit photos --gift Ada", is_repeat=True),
    Row("57 cards of 8, draft", "spotit --icons svg --symbols 8 --effort draft", scored=True),
    Row("57 cards of 8, best", "spotit --icons svg --symbols 8 --effort best", scored=True),
    Row("57 cards of 8, default set", "spotit", scored=True),
    Row("133 cards of 12, default set", "spotit --symbols 12", scored=True),
    Row("57 words", "spotit --words words.txt"),
    Row("57 items of three forms", "spotit --forms forms.csv"),
    Row("57 formulas", "spotit --words formulas.txt --maths"),
    Row("57 definitions of 100 characters", "spotit --words definitions.txt"),
    Row("500 template cards with text and emoji", "cards cards.csv --template game"),
    Row("500 different Emberwood cards, with backs", "cards emberwood/500.csv"),
    Row("The same Emberwood cards, in the school font", "cards emberwood/500.csv --font school"),
    *tenfold("{} bingo boards", "bingo --boards {}", 30),
    *tenfold("Memory, {} pairs", "memory {}.csv", 30),
    *tenfold("Dominoes, {} pairs", "dominoes {}.csv", 30),
    *tenfold("{} flash cards", "flashcards {}.csv", 30),
    *tenfold("{} flash cards, as images", "flashcards {}.csv --format png", 30, writes_pdf=False),
    *tenfold("Jigsaw, {} pairs of algebra", "jigsaw algebra.csv --rows 1-{}", 6),
    *tenfold("Lesson, {} pairs", "lesson {}.csv", 30),
    *tenfold("Vocabulary worksheet and key, {} pairs", "handout vocabulary {}.csv", 30),
    Row("ProSet", "proset"),
    Row("Hamilternion", "hamilternion"),
    Row("Cayley sheet", "cayley"),
    Row("Spot It worksheet and key", "handout spotit"),
    Row("ProSet worksheet and key", "handout proset --level advanced"),
    Row("Hamilternion worksheet and key", "handout hamilternion --level advanced"),
    Row("From Python: the 57 PNG pictures", "python SpotIt('png',symbols=8)", writes_pdf=False),
    *tenfold("From Python: {} flash cards", "python Flashcards('{}.csv')", 30, writes_pdf=False),
    Row("`check`, 133 cards", "check 133.json", writes_pdf=False),
    Row("`all`", "all -o all", writes_pdf=False),
    Row("`product`", "product 3S 7D", writes_pdf=False),
    Row("`--help`", "--help", writes_pdf=False),
]
HEADINGS = [
    "Run",
    "CPU",
    "Wall",
    "Memory",
    "PDF",
    "Coverage, mean / worst",
    "Empty patch, median / worst",
    "Least margin",
]
RATIO_HEADINGS = ["Run", "Wall, this / other", "CPU", "Memory", "Load"]
DECKMAKER = Path(sysconfig.get_path("scripts"), "deckmaker")
STOPWATCH = Path(__file__).with_name("stopwatch.py")
WARM_UPS = ["all -o all", "spotit --icons png --symbols 3", "spotit --symbols 12 -o 133.json"]
"""Unmeasured. They leave bytecode, which a source checkout would otherwise compile in every run."""


def run(arguments, folder, program=DECKMAKER, is_repeat=False):
    """Wall seconds, CPU-seconds and megabytes. Another version may refuse, which gives NaN."""
    command = [sys.executable, STOPWATCH, program, *arguments.split()]
    if program == DECKMAKER and (game := arguments.removeprefix("python ")) != arguments:
        command[2:] = sys.executable, "-c", f"from deckmaker import *; build({game}, 'deck.pdf')"
    with tempfile.TemporaryDirectory() as cache:
        env = os.environ | {"DECKMAKER_CACHE": cache}
        for _ in range(1 + is_repeat):
            result = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    if result.returncode and program == DECKMAKER:
        sys.exit(f"deckmaker {arguments} failed:\n{result.stderr}")
    return [np.nan] * 3 if result.returncode else list(map(float, result.stdout.split()))


def timed(row, folder, program=DECKMAKER):
    arguments = row.arguments + (" -o deck.pdf" if row.writes_pdf else "")
    return run(arguments, folder, program, row.is_repeat)


def ratios(row, folder, repeats, other):
    """The two take turns, so that both meet much the same load."""
    runs = [[timed(row, folder, each) for each in (DECKMAKER, other)] for _ in range(repeats)]
    ours, theirs = np.median(runs, axis=0)
    cells = [
        f"{new:.{digits}f} / {old:.{digits}f} {unit} = {new / old:.0%}" if old > 0 else "refused"
        for new, old, unit, digits in zip(ours, theirs, ("s", "s", "MB"), (2, 2, 0), strict=True)
    ]
    return [*cells, f"{os.getloadavg()[0]:.1f}"]


def costs(row, folder, repeats):
    wall, cpu, memory = np.median([timed(row, folder) for _ in range(repeats)], axis=0)
    pdf = f"{(folder / 'deck.pdf').stat().st_size / 1e6:.2f} MB" if row.writes_pdf else ""
    return [f"{cpu:.2f} s", f"{wall:.2f} s", f"{memory:.0f} MB", pdf]


def quality(row, folder):
    if not row.scored:
        return ["", "", ""]
    cards = folder / f"cards-{ROWS.index(row)}"
    run(f"{row.arguments} --format png -o {cards.name}", folder)
    coverage, margin, patch = np.transpose([score(Image.open(f)) for f in cards.glob("*.png")])
    return [
        f"{coverage.mean():.1f}% / {coverage.min():.1f}%",
        f"{np.median(patch):.1f} / {patch.max():.1f} mm",
        f"{margin.min():.2f} mm",
    ]


def provide_photos(folder, kept):
    if not (kept or folder).exists():
        write_photos(kept or folder)
    if kept:
        folder.symlink_to(kept.resolve())


def print_line(cells):
    print("|", " | ".join(cells), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("only", nargs="*", help="run only rows whose name contains one of these")
    parser.add_argument("--repeats", type=int, default=3, help="runs to take the median of")
    parser.add_argument("--against", type=Path, help="another deckmaker command, to compare with")
    parser.add_argument("--photos", type=Path, help="a folder that keeps the photos between runs")
    options = parser.parse_args()
    rows = [row for row in ROWS if any(word in row.name for word in options.only or [""])]
    other = options.against and options.against.resolve(strict=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for kind in "svg", "png":
            write_pictures(folder / kind, kind)
        write_awkward_pictures(folder / "awkward")
        if any("photos" in row.arguments for row in rows):
            provide_photos(folder / "photos", options.photos)
        write_lists(folder)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        for program, arguments in product(filter(None, (DECKMAKER, other)), WARM_UPS):
            run(arguments, folder, program)
        print_line(headings := RATIO_HEADINGS if other else HEADINGS)
        print_line(["---"] * len(headings))
        for row in rows:
            if other:
                print_line([row.name, *ratios(row, folder, options.repeats, other)])
            else:
                print_line([row.name, *costs(row, folder, options.repeats), *quality(row, folder)])


if __name__ == "__main__":
    main()
