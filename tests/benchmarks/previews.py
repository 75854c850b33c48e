"""Prints the time that the studio's server takes over each of a run of previews.

Give it a folder of photos to use those in place of made-up ones.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As the program does, before NumPy loads.

from deckmaker.packing.loading import load_search
from tests.benchmarks.__main__ import print_line
from tests.benchmarks.pictures import write_photos, write_pictures
from tests.studio.records import new_client, preview, record, upload, upload_file

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
WORDS = [start + end for start in ("b", "h", "r", "st", "gr") for end in ("at", "ound", "and")]
SUMS = [[f"{n}x + {n}", f"{n}(x + 1)"] for n in range(2, 32)]
NOUNS = """apple bread cat dog egg fish grapes horse key lemon moon nose owl pig rabbit snake tiger
    umbrella violin whale zebra bus car duck frog ghost house lion mouse rocket"""
LIST_GAMES = ("memory", "bingo", "dominoes", "flashcards")


def plain_steps(client):
    yield "The first preview", record()
    yield "To another paper", record(paper="a3")
    yield "To 5 symbols a card", record(symbols="5")
    yield "To 12 symbols a card", record(symbols="12")
    yield "With captions", record(captions=True)
    yield "With backs, rules and a box", record(backs=True, rules=True, box=True)
    yield "To a list of words", record(rows=WORDS)
    yield "To ProSet", record("proset")
    yield "To Hamilternion", record("hamilternion")
    for game in "jigsaw", "spotit", *LIST_GAMES:
        yield f"30 sums: {game}", record(game, SUMS, piles=True)
    for game in "spotit", *LIST_GAMES:
        yield (
            f"30 words with pictures: {game}",
            record(game, NOUNS.split()) | {"illustrate": "auto"},
        )
    sheet = EXAMPLES / "emberwood/cards.csv"
    emberwood = {
        "data": upload_file(client, sheet.name, sheet.read_bytes()),
        "pictures": [
            upload_file(client, p.name, p.read_bytes()) for p in sheet.parent.glob("*.svg")
        ],
    }
    yield "To Emberwood", record("cards", **emberwood)
    yield "Emberwood: another paper", record("cards", **emberwood, paper="a3")
    yield "Emberwood: grey ink", record("cards", **emberwood, ink="grey")


def drawing_steps(client, folder):
    for kind in "png", "svg":
        write_pictures(folder / kind, kind)
        files = sorted((folder / kind).iterdir())
        drawings = [upload(client, path.name, path.read_bytes()) for path in files]
        yield f"To {len(drawings)} {kind.upper()} drawings", record(rows=drawings)
        changes = ("size", "70"), ("captions", True), ("ink", "grey"), ("ink", "outline")
        for name, value in changes:
            project = record(rows=drawings, allow_alike=True, **{name: value})
            yield f"{kind.upper()}: {name} {value}", project


def photo_steps(client, folder):
    photos = [upload(client, path.name, path.read_bytes()) for path in sorted(folder.iterdir())]
    yield f"To {len(photos)} photos, just added", record(rows=photos)
    for number, photo in enumerate(photos):
        photo["label"] = f"Guest {number}"
        address = f"/api/pictures/{photo['file'].partition('/')[0]}/mask"
        photo["mask"] = client.post(address).json["mask"] or False
    changes = {
        "as stickers": {},
        "another seed": {"seed": "1"},
        "with captions": {"captions": True},
        "with rings": {"ring": True},
        "with numbers": {"numbers": True},
        "with backs and a box": {"backs": True, "box": True},
        "as a gift": {
            "ring": True,
            "back_style": "pictures",
            "backs": True,
            "box": True,
            "rules": True,
        },
        "a smaller card": {"size": "70"},
        "a larger card": {"size": "100"},
        "a round crop": {"crop": "circle"},
        "grey ink": {"ink": "grey"},
    }
    for name, values in changes.items():
        yield f"Photos: {name}", record(rows=photos, **values)
    for game in LIST_GAMES:
        yield f"Photos: {game}", record(game, photos)
    yield "Photos: smaller memory cards", record("memory", photos, size="50")


def measure(client, steps):
    for name, project in steps:
        wall, cpu = time.perf_counter(), time.process_time()
        preview(client, project)
        times = time.perf_counter() - wall, time.process_time() - cpu
        print_line([name, *(f"{seconds:.2f} s" for seconds in times)])


def main():
    with tempfile.TemporaryDirectory() as folder:
        client = new_client(Path(folder, "studio"))
        load_search().result()  # The studio does so as it starts.
        measure(client, plain_steps(client))
        measure(client, drawing_steps(client, Path(folder)))
        if not sys.argv[1:]:
            write_photos(Path(folder, "photos"))
        measure(client, photo_steps(client, Path(*sys.argv[1:] or (folder, "photos"))))


if __name__ == "__main__":
    main()
