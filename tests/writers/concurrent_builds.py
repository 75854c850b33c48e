"""Builds a deck in every format with some threads, and prints a digest of each file.

It is a program of its own, since the faults that it looks for can kill the interpreter.
"""

import hashlib
import re
import sys
import threading
import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pypdfium2 import raw
from reportlab.pdfbase.ttfonts import TTFontParser

from deckmaker import Hamilternion, Printing, ProSet, SpotIt, build
from deckmaker.drawing.graphics import Page, Text
from deckmaker.writers.png import to_images


def decks(material):
    def spotit(effort="draft", **options):
        return SpotIt(symbols=3, effort=effort, **options)

    for seed in range(2):
        yield spotit(seed=seed), Printing(format="png", dpi=100, backs=True)
    yield ProSet(dots=3), Printing(title="Dvořák", backs=True, rules=True)
    yield spotit(effort="normal"), Printing(cut_file=True)
    yield spotit(ink="grey"), Printing(format="svg-sheets", cut_file=True)
    yield spotit(icons=material / "pictures", ink="outline"), Printing(box=True)
    yield spotit(words=material / "words.xlsx"), Printing(format="svg")
    yield spotit(icons=material / "pictures"), Printing(format="tts", dpi=100)
    yield Hamilternion(), Printing(format="json")


def lettered_pages(number):
    """Nothing but reportlab's fonts and pdfium, so that threads are sure to meet in them."""
    text = Text("".join(map(chr, range(48 + number, 78 + number))), 1, 6, 3)
    images = to_images([Page(60, 10, (text,))] * 3, 150)
    return hashlib.sha256(b"".join(image.tobytes() for image in images)).hexdigest()


def provoke_races():
    """A fault would otherwise show in only some runs, and on few cores in hardly any."""
    sys.setswitchinterval(1e-4)
    in_pdfium = threading.Lock()

    def alone(function):
        def call(*arguments):
            assert in_pdfium.acquire(blocking=False), "Two threads are in pdfium."
            time.sleep(0.001)
            result = function(*arguments)
            in_pdfium.release()
            return result

        return call

    def seek_and_pause(font, position, seek=TTFontParser.seek):
        seek(font, position)
        time.sleep(1e-5)

    TTFontParser.seek = seek_and_pause
    for name in "LoadMemDocument64", "LoadPage", "RenderPageBitmap", "ClosePage", "CloseDocument":
        setattr(raw, f"FPDF_{name}", alone(getattr(raw, f"FPDF_{name}")))


def main(threads, material, out):
    def build_one(number, game, printing):
        suffix = f".{printing.format}" if printing.format in ("pdf", "json") else ""
        return build(game, out / f"{number}{suffix}", printing)

    if threads > 1:
        provoke_races()
    with ThreadPoolExecutor(threads) as pool:
        jobs = [pool.submit(build_one, n, *deck) for n, deck in enumerate(decks(material))]
        print(*pool.map(lettered_pages, range(16)), sep="\n")
    for report in (job.result() for job in jobs):
        print(report.summary.replace(str(out), ""), report.warnings)
        for file in report.files:
            print(file.relative_to(out), hashlib.sha256(file.read_bytes()).hexdigest())
    print("Filters left behind:", re.findall("PIL|openpyxl", str(warnings.filters)))


if __name__ == "__main__":
    main(int(sys.argv[1]), *map(Path, sys.argv[2:]))
