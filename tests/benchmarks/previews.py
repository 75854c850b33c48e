"""Prints the CPU-seconds that the studio's server spends on each of a run of previews.

The argument is the module with `create_app`, so that a release can be measured with this file.
"""

import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path

WORDS = "\n".join(
    start + end for start in ("b", "h", "r", "st", "gr") for end in ("at", "ound", "and")
)
STEPS = {
    "The first preview": ("spotit", {}),
    "To another paper": ("spotit", {"paper": "a3"}),
    "To 5 symbols a card": ("spotit", {"symbols": "5"}),
    "To 12 symbols a card": ("spotit", {"symbols": "12"}),
    "To a list of words": ("spotit", {"words": WORDS}),
    "To ProSet": ("proset", {}),
    "To Hamilternion": ("hamilternion", {}),
}


def main(module="deckmaker.studio.app"):
    with tempfile.TemporaryDirectory() as folder:
        client = import_module(module).create_app(Path(folder, "studio")).test_client()
        for name, (game, values) in STEPS.items():
            started = time.process_time()
            answer = client.post("/api/preview", json={"design": {"game": game, "values": values}})
            assert answer.status_code == 200, answer.text
            print(f"| {name} | {time.process_time() - started:.2f} s |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
