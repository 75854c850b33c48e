"""Projects and deck JSON that release 03f7885 wrote must print the cards that they printed then.

stored/README.md says what each file holds.
"""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.reading import as_array, pixels
from tests.release.recorded import HERE, assert_holds, recorded

STORED = HERE / "stored"
PIXELS_PER_MM = 1.5
DECKS = sorted(
    path.relative_to(STORED).as_posix()
    for pattern in ("projects/*.deck", "json/*.json")
    for path in STORED.glob(pattern)
)
# These Spot It decks store no layouts, so a better packer may arrange their cards differently.
PACKED_AFRESH = ("json/spotit", "projects/spotit-unfinished")


def assert_same_cards(deck_json, name):
    """`name` is that of a record in stored/printed, such as "projects/bingo"."""
    cards = json.loads(Path(deck_json).read_text(encoding="utf-8"))["cards"]
    assert_holds(cards, recorded(f"stored/printed/{name}"))


def assert_same_pages(pdf, name):
    pages = sorted((STORED / "printed").glob(f"{name}-[0-9].png"))
    assert pages
    for index, page in enumerate(pages):
        then = as_array(Image.open(page).convert("RGB"), int)
        differs = np.abs(pixels(pdf, index, PIXELS_PER_MM) - then).max(axis=2) > 96
        assert differs.mean() < 0.001, page.name


@pytest.mark.parametrize("deck", DECKS)
def test_a_stored_deck_prints_the_same_cards(run, deck):
    name = deck.rpartition(".")[0]
    run(f"build '{STORED / deck}' -o deck.json")
    assert_same_cards("deck.json", name)
    run(f"build '{STORED / deck}' -o deck.pdf")
    if not name.startswith(PACKED_AFRESH):
        assert_same_pages("deck.pdf", name)


def test_every_recorded_deck_is_still_stored():
    printed = STORED / "printed"
    records = [*printed.glob("projects/*.json"), *printed.glob("json/*.json")]
    names = {f"{path.parent.name}/{path.stem}" for path in records}
    assert names
    assert names == {deck.rpartition(".")[0] for deck in DECKS}
