"""Runs the real command for each row, and prints the table in docs/performance.md."""

import argparse
import subprocess
import sys
import sysconfig
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from tests.benchmarks.lists import write_lists
from tests.benchmarks.pictures import write_photos, write_pictures
from tests.benchmarks.scoring import score


@dataclass(frozen=True)
class Row:
    name: str
    arguments: str
    """They run in a folder that holds the lists, and pictures in `svg`, `png` and `photos`."""
    writes_pdf: bool = True
    scored: bool = False
    """Whether the command makes round cards, to be scored."""


ROWS = [
    Row("57 cards of 8, from SVG", "spotit --icons svg --symbols 8", scored=True),
    Row("57 cards of 8, from PNG", "spotit --icons png --symbols 8", scored=True),
    Row("57 cards of 8, from 12-megapixel photos", "spotit --icons photos --symbols 8"),
    Row("The same photos, `--crop face`", "spotit --icons photos --symbols 8 --crop face"),
    Row("57 cards of 8, draft", "spotit --icons svg --symbols 8 --effort draft", scored=True),
    Row("57 cards of 8, best", "spotit --icons svg --symbols 8 --effort best", scored=True),
    Row("57 cards of 8, default set", "spotit", scored=True),
    Row("133 cards of 12, default set", "spotit --symbols 12", scored=True),
    Row("57 words", "spotit --words words.txt"),
    Row("57 items of three forms", "spotit --forms forms.csv"),
    Row("57 formulas", "spotit --words formulas.txt --maths"),
    Row("57 definitions of 100 characters", "spotit --words definitions.txt"),
    Row("500 template cards with text and emoji", "cards cards.csv --template game"),
    Row("30 bingo boards", "bingo"),
    Row("ProSet", "proset"),
    Row("Hamilternion", "hamilternion"),
    Row("Cayley sheet", "cayley"),
    Row("Spot It worksheet and key", "handout spotit"),
    Row("ProSet worksheet and key", "handout proset --level advanced"),
    Row("Hamilternion worksheet and key", "handout hamilternion --level advanced"),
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
DECKMAKER = Path(sysconfig.get_path("scripts"), "deckmaker")
STOPWATCH = Path(__file__).with_name("stopwatch.py")


def run(arguments, folder):
    command = [sys.executable, STOPWATCH, DECKMAKER, *arguments.split()]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if result.returncode:
        sys.exit(f"deckmaker {arguments} failed:\n{result.stderr}")
    return [float(figure) for figure in result.stdout.split()]


def costs(row, folder, repeats):
    arguments = row.arguments + (" -o deck.pdf" if row.writes_pdf else "")
    wall, cpu, memory = np.median([run(arguments, folder) for _ in range(repeats)], axis=0)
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


def print_line(cells):
    print("|", " | ".join(cells), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("only", nargs="*", help="run only rows whose name contains one of these")
    parser.add_argument("--repeats", type=int, default=3, help="runs to take the median of")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for kind in "svg", "png":
            write_pictures(folder / kind, kind)
        write_photos(folder / "photos")
        write_lists(folder)
        print_line(HEADINGS)
        print_line(["---"] * len(HEADINGS))
        for row in ROWS:
            if not options.only or any(word in row.name for word in options.only):
                print_line([row.name, *costs(row, folder, options.repeats), *quality(row, folder)])


if __name__ == "__main__":
    main()
