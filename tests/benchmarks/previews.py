"""Prints the time that the studio's server takes over each of a run of previews."""

import io
import tempfile
import time
from pathlib import Path

from tests.benchmarks.__main__ import print_line
from tests.benchmarks.pictures import synthetic_photo
from tests.studio.records import new_client, preview, record, upload

WORDS = [start + end for start in ("b", "h", "r", "st", "gr") for end in ("at", "ound", "and")]
STEPS = {
    "The first preview": ("spotit", {}),
    "To another paper": ("spotit", {"paper": "a3"}),
    "To 5 symbols a card": ("spotit", {"symbols": "5"}),
    "To 12 symbols a card": ("spotit", {"symbols": "12"}),
    "To a list of words": ("spotit", {"rows": WORDS}),
    "To ProSet": ("proset", {}),
    "To Hamilternion": ("hamilternion", {}),
}
PHOTO_STEPS = {
    "To 57 photos, just added": {},
    "Photos: another seed": {"seed": "1"},
    "Photos: with captions": {"captions": True},
    "Photos: with rings": {"ring": True},
    "Photos: a smaller card": {"size": "70"},
    "Photos: a round crop": {"crop": "circle"},
    "Photos: grey ink": {"ink": "grey"},
}


def photo(client, number):
    synthetic_photo(number, (4000, 3000)).save(file := io.BytesIO(), "jpeg", quality=92)
    return upload(client, f"{number}.jpg", file.getvalue())


def measure(client, name, game, values):
    wall, cpu = time.perf_counter(), time.process_time()
    preview(client, record(game, **values))
    print_line([name, f"{time.perf_counter() - wall:.2f} s", f"{time.process_time() - cpu:.2f} s"])


def main():
    with tempfile.TemporaryDirectory() as folder:
        client = new_client(Path(folder, "studio"))
        for name, (game, values) in STEPS.items():
            measure(client, name, game, values)
        photos = [photo(client, number) for number in range(57)]
        for name, values in PHOTO_STEPS.items():
            measure(client, name, "spotit", {"rows": photos, **values})


if __name__ == "__main__":
    main()
