"""A project of format 1 must open in every release, and print the cards that it printed then.

It holds two of scikit-image's sample photos, and a few letters of DejaVu Sans with their licence.
"""

from pathlib import Path

import numpy as np
from PIL import Image

from deckmaker import Project
from tests.reading import pixels

PROJECT = Path(__file__).parent / "decks/format-1.deck"


def test_format_1_prints_the_same_cards(run):
    project = Project.load(PROJECT)
    assert (project.name, project.printing.title) == ("Format 1", "Our things")
    assert project.game.deal().cards[0].symbols == ("cup", "pilot", "🐸")
    run(f"build '{PROJECT}' -o deck.pdf")
    then = np.asarray(Image.open(PROJECT.with_suffix(".png")).convert("RGB"), int)
    differs = np.abs(pixels("deck.pdf", 0, 2) - then).max(axis=2) > 96
    assert differs.mean() < 0.001
