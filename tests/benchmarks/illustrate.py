"""Draws one card at each stage of packing: `python -m tests.benchmarks.illustrate`."""

from dataclasses import replace
from pathlib import Path

from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import at, circle, joined, rectangle
from deckmaker.drawing.graphics import BLACK, WHITE, Group, Placed, Shape, Sketch, Text
from deckmaker.drawing.pixels import rasterise
from deckmaker.packing.arrangement import Arrangement, field_and_probes, finish
from deckmaker.packing.fields import Room
from deckmaker.packing.settings import EFFORTS, Packing
from deckmaker.packing.silhouette import silhouette_of
from deckmaker.packing.sizes import sizing
from deckmaker.typeset.twemoji import twemoji
from deckmaker.units import Size
from tests.benchmarks.pictures import CODES

PICTURE = Path(__file__).parents[2] / "docs/images/packing.png"
MASK_PIXELS = EFFORTS["normal"].pixels
CARD = CardShape("circle", Size(85, 85))
ARTS = [twemoji(code) for code in CODES[3::7]]
PANEL = Size(92, 102)


def searched(effort):
    packing, traced = Packing(), [silhouette_of(art, MASK_PIXELS) for art in ARTS]
    room = Room(CARD, packing.margin, 0)
    arrangement = Arrangement(traced, room, packing, sizing(traced, [0] * len(ARTS)), {})
    arrangement.search(effort, 1)
    return arrangement


def probes(count):
    silhouette = silhouette_of(ARTS[-1], MASK_PIXELS)
    frame = at(0, 0, scale=40)
    dots = joined(
        circle(*frame.apply(p), 0.9) for p in field_and_probes(silhouette)[1].T[:count].tolist()
    )
    return (
        Shape(circle(0, 0, 40), stroke="#999999", dash=(1, 1)),
        Placed(ARTS[-1], frame @ silhouette.from_art),
        Shape(dots, BLACK),
    )


def card(arrangement):
    outline = Shape(CARD.outline, stroke="#666666", weight=0.4)
    return outline, *map(Placed, ARTS, arrangement.matrices)


def main():
    normal = EFFORTS["normal"]
    arrangement = searched(normal)
    stages = {
        "Probes": probes(24),
        "Relaxed": card(searched(replace(normal, hops=0))),
        "After its hops": card(arrangement),
    }
    finish(arrangement)
    stages["Finished"] = card(arrangement)
    panels = tuple(
        Group((*graphics, Text(name, 0, 52, 6, anchor="middle")), at((n + 0.5) * PANEL.width, 46))
        for n, (name, graphics) in enumerate(stages.items())
    )
    width = len(panels) * PANEL.width
    paper = Shape(rectangle(0, 0, width, PANEL.height), WHITE)
    picture = rasterise(Sketch((paper, *panels), width, PANEL.height), 1100)
    PICTURE.parent.mkdir(exist_ok=True)
    picture.quantize(128).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
