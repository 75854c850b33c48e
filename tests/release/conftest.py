import os
import sys

import click
import pytest
from PIL import Image, ImageDraw

from deckmaker.cli import main
from tests.command_lines import split
from tests.studio.records import new_client


@pytest.fixture(autouse=True)
def no_standing_settings(monkeypatch):
    for name in [name for name in os.environ if name.startswith("DECKMAKER_")]:
        monkeypatch.delenv(name)


@pytest.fixture
def studio(tmp_path):
    return new_client(tmp_path / "studio")


@pytest.fixture
def command_line(monkeypatch):
    """Runs the program as a shell would, and returns its exit code."""
    # The program sets this for good, unless it is set already.
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")

    def run(line):
        monkeypatch.setattr(sys, "argv", ["deckmaker", *split(line)])
        try:
            return main() or 0
        except SystemExit as stop:
            return stop.code or 0

    return run


@pytest.fixture
def program(command_line, monkeypatch):
    """The click group that the entry point starts, wherever it is defined."""
    started = []
    with monkeypatch.context() as patch:
        patch.setattr(click.Command, "main", lambda self, *_, **__: started.append(self))
        command_line("")
    return started[0]


@pytest.fixture
def own_files(tmp_path, monkeypatch):
    """Works in a folder with a user's lists and pictures. The recorded deals depend on these."""
    monkeypatch.chdir(tmp_path)
    words = "sun moon niño tree fish road cake bird rain shoe lamp door kite café milk"
    lists = {
        "words.txt": words.replace(" ", "\n"),
        "few.txt": "zebra\napple\nhouse\n🐸",
        "headed.csv": "Word\n" + words.replace(" ", "\n"),
        "pairs.csv": "\n".join(f"{n} + {n},{2 * n}" for n in range(1, 23)),
    }
    for name, text in lists.items():
        (tmp_path / name).write_text(text + "\n", encoding="utf-8")
    (tmp_path / "pictures").mkdir()
    # Names whose natural order differs from their alphabetical one.
    for n, name in enumerate(["p10", "p2", "p1", "Zoe", "adam", "Émile", "big_dog", "p02b"]):
        image = Image.new("RGBA", (64, 64))
        colour = (30 * n, 220 - 25 * n, 90 * (n % 3))
        ImageDraw.Draw(image).regular_polygon((32, 32, 30), 3 + n, fill=colour)
        image.save(tmp_path / "pictures" / f"{name}.png")
    return tmp_path
