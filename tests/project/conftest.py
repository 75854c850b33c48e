import zipfile
from pathlib import Path

import pytest

from deckmaker import Printing, Project, SpotIt

WORDS = ["sun", "moon", "niño", "tree", "fish", "road", "cake"]


def files_in(project):
    with zipfile.ZipFile(project) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_zip(path, files, **options):
    with zipfile.ZipFile(path, "w", **options) as archive:
        for name, content in files.items():
            archive.writestr(name, content)


@pytest.fixture(scope="session")
def saved(tmp_path_factory):
    """A project of seven words, with backs, on Letter paper."""
    folder = tmp_path_factory.mktemp("saved")
    (folder / "words.txt").write_text("\n".join(WORDS), encoding="utf-8")
    game = SpotIt(words=folder / "words.txt", effort="draft")
    return Project(game, Printing(paper="letter", backs=True)).save(folder / "words.deck")


@pytest.fixture
def edit(saved, run):
    """Unzips that project into `words`, and gives a way to change its manifest."""
    with zipfile.ZipFile(saved) as archive:
        archive.extractall("words")
    manifest = Path("words/deck.toml")

    def change(old, new, count=-1):
        text = manifest.read_text(encoding="utf-8")
        assert old in text
        manifest.write_text(text.replace(old, new, count), encoding="utf-8")

    return change
