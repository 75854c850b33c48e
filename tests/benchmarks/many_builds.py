"""Builds 300 different small decks in one process, and prints the memory that it has needed."""

import resource
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from deckmaker import Hamilternion, Printing, ProSet, SpotIt, build
from deckmaker.items.icon_sets import icon_set_names

BUILDS = 300


def game_for(number, folder):
    rng = Random(number)
    size = f"{rng.uniform(60, 90):.1f}mm"
    if number % 10 == 0:
        return Hamilternion(size=f"{rng.uniform(55, 65):.1f}x88mm")
    if number % 10 == 5:
        return ProSet(dots=3, size=size)
    options = {"symbols": 3, "effort": "draft", "seed": number, "size": size}
    if number % 2:
        return SpotIt(icons=rng.choice(icon_set_names()), **options)
    words = ("".join(rng.choices("abcdefghijklmnopqrstuvwxyz", k=7)) for _ in range(7))
    (folder / "words.txt").write_text("\n".join(words))
    return SpotIt(words=folder / "words.txt", **options)


def printing_for(number):
    colour = f"#{Random(number).randrange(1 << 24):06x}"
    return Printing(backs=True, title=f"Deck {number}", back_colour=colour)


def main():
    megabyte = 1e6 if sys.platform == "darwin" else 1e3
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for number in range(1, BUILDS + 1):
            build(game_for(number, folder), folder / "deck.pdf", printing_for(number))
            if number == 10 or number % 50 == 0:
                peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / megabyte
                print(f"{number} builds: {peak:.0f} MB, {time.process_time():.0f} s", flush=True)


if __name__ == "__main__":
    main()
