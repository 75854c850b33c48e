"""Projects that are damaged or reach outside themselves, and saves that fail."""

import sys
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from deckmaker import DeckmakerError, Project
from deckmaker.project import archive
from tests.project.conftest import files_in, write_zip


def test_a_damaged_file_says_so(refused, saved):
    whole = saved.read_bytes()
    for content in (b"", whole[:-30], whole[:200] + bytes(20) + whole[220:]):
        Path("broken.deck").write_bytes(content)
        assert "Cannot open broken.deck: it is damaged" in refused("check broken.deck")
    write_zip("photos.zip", {"a.png": b""})
    assert "has no deck.toml" in refused("build photos.zip")


@pytest.mark.parametrize("name", ["../a.png", "/a.png", "C:a.png", "pictures\\..\\..\\a.png"])
def test_a_member_cannot_lie_outside(refused, saved, name):
    write_zip("odd.deck", files_in(saved) | {name: b""})
    assert "not a path inside the project" in refused("build odd.deck")


@pytest.mark.skipif(sys.platform == "win32", reason="only an administrator may make links")
def test_a_folder_holds_no_links(refused, edit):
    Path("outside.txt").write_text("outside")
    Path("words/link.txt").symlink_to("../outside.txt")
    assert "link.txt is a link" in refused("build words")


@pytest.mark.parametrize("cell", ["../../outside.png", "{folder}/outside.png"])
def test_a_sheets_cells_name_no_picture_outside(refused, tmp_path, cell):
    Image.new("RGB", (50, 50), "red").save("outside.png")
    manifest = 'format = 1\ngame = "cards"\n[options]\ndata = "a.csv"\ntemplate = "a.svg"'
    template = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="63mm" height="88mm">'
        '<rect id="Picture" width="50" height="50"/></svg>'
    )
    sheet = "Picture\n" + cell.format(folder=tmp_path)
    write_zip("odd.deck", {"deck.toml": manifest, "a.csv": sheet, "a.svg": template})
    assert "there is no picture" in refused("build odd.deck")


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [
        ("MOST_FILES", 1, "at most 1 files"),
        ("MOST_BYTES", 10**6, "a project holds at most"),
        ("MOST_MANIFEST_BYTES", 100, "deck.toml is over"),
        ("_FREE_BYTES", 0, "unzips to far more"),
    ],
)
def test_sizes_are_limited(refused, saved, monkeypatch, limit, value, message):
    files = files_in(saved) | {"padding": bytes(2 * 10**6)}
    write_zip("large.deck", files, compression=zipfile.ZIP_DEFLATED)
    monkeypatch.setattr(archive, limit, value)
    assert message in refused("check large.deck")


def test_a_failed_build_leaves_the_earlier_project(refused):
    Path("kept.deck").write_text("earlier")
    Path("taken").touch()
    refused("proset --dots 3 --save kept.deck -o taken/deck.pdf")
    assert sorted(path.name for path in Path().iterdir()) == ["kept.deck", "taken"]
    assert Path("kept.deck").read_text() == "earlier"


def test_a_full_disk_leaves_the_earlier_project(run, saved):
    resource = pytest.importorskip("resource")
    project, limits = Project.load(saved), resource.getrlimit(resource.RLIMIT_FSIZE)
    Path("kept.deck").write_text("earlier")
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(DeckmakerError, match=r"Cannot write kept\.deck"):
            project.save("kept.deck", dealt=False)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"kept.deck": "earlier"}


def test_a_slip_replaces_neither_a_list_nor_a_project(refused, saved):
    assert "ends in .deck" in refused("proset --save words.txt")
    assert "--save" in refused(f"build {saved} -o {saved}")
    assert "holds its own items" in refused(f"build {saved} --words words.txt")


def test_a_drawing_of_too_many_shapes_is_refused_unless_a_project_holds_it(
    run, refused, monkeypatch
):
    shapes = "".join(f'<path d="M{n} 0h9v9z"/>' for n in range(30))
    Path("many.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg">{shapes}</svg>')
    run("memory --emoji 🐶 --icons many.svg --save a.deck")
    monkeypatch.setattr("deckmaker.pictures.vectors._MOST_NEW_ELEMENTS", 20)
    assert "more than 20 elements" in refused("memory --emoji 🐶 --icons many.svg --size 50mm")
    assert "Wrote" in run("build a.deck --size 50mm")
