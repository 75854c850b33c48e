"""The studio's files under strain: a kill, a full disk, and Windows's rule about open files."""

import errno
import os
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import pytest

from deckmaker.studio.library.folder import Library
from deckmaker.studio.scratch import scratch_folder
from deckmaker.studio.uploads import Uploads
from tests.studio.records import png, record

HOLD_A_PHOTO = """
from deckmaker.studio.scratch import scratch_folder
with scratch_folder() as folder:
    (folder / "gran.jpg").touch()
    print(flush=True)
    input()
"""


def test_a_start_removes_a_killed_studios_uploads_and_no_others(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLD_A_PHOTO], **pipes) as other:
        other.stdout.readline()
        with scratch_folder():
            assert len(list(tmp_path.rglob("gran.jpg"))) == 1
        other.kill()
    assert len(list(tmp_path.rglob("gran.jpg"))) == 1
    with scratch_folder():
        assert not list(tmp_path.rglob("gran.jpg"))
    assert not list(tmp_path.glob("deckmaker-*"))


def no_space(*_, **__):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.mark.parametrize("route", ["files", "pictures", "library"])
def test_a_full_disk_is_named_in_an_upload(client, monkeypatch, tmp_path, route):
    monkeypatch.setattr("shutil.copyfileobj", no_space)
    answer = client.post(f"/api/{route}?name=sun.png", data=png(0))
    assert "is full. Free some space" in answer.json["error"]
    assert not list(tmp_path.rglob("sun.png"))


@pytest.mark.parametrize(
    ("owner", "name"), [(Path, "mkdir"), (os, "replace"), (zipfile.ZipFile, "writestr")]
)
def test_a_full_disk_is_named_in_a_download(client, monkeypatch, owner, name):
    monkeypatch.setattr(owner, name, no_space)
    asked = {"project": record("proset", dots="3"), "what": "deck", "choices": {"format": "svg"}}
    status = started = client.post("/api/downloads", json=asked).json
    while "error" not in status and not status.get("file"):
        status = client.get(f"/api/downloads/{started['token']}").json
    assert "is full. Free some space" in status["error"]


@pytest.mark.parametrize("change", [lambda it: it.rename("a", "New"), lambda it: it.delete("a")])
def test_a_deck_is_not_renamed_while_it_is_being_read(tmp_path, monkeypatch, change):
    library, is_open, is_changed = Library(tmp_path), Event(), Event()
    library.save("a", "1", record() | {"name": "Old"}, (), lambda _: None)
    read_bytes, replace, reading = Path.read_bytes, Path.replace, []

    def read_slowly(path):
        if not is_open.is_set():
            reading.append(path)
            is_open.set()
            is_changed.wait(0.3)
            reading.clear()
        return read_bytes(path)

    def replace_as_windows_does(path, target):
        if {path, target} & set(reading):
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(path, target)

    monkeypatch.setattr(Path, "read_bytes", read_slowly)
    monkeypatch.setattr(Path, "replace", replace_as_windows_does)
    with ThreadPoolExecutor() as threads:
        read = threads.submit(library.read, "a")
        is_open.wait()
        change(library)
        is_changed.set()
        assert read.result()[1]["name"] == "Old"


def test_a_typed_list_is_never_put_in_place_twice(tmp_path, monkeypatch):
    uploads, replace, targets, second = Uploads(tmp_path, tmp_path), Path.replace, [], Event()

    def replace_slowly(path, target):
        targets.append(target)
        second.set() if len(targets) > 1 else second.wait(0.3)
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", replace_slowly)
    with ThreadPoolExecutor() as threads:
        (path,) = set(threads.map(uploads.add_text, ["words.txt"] * 2, ["cat"] * 2))
    assert (targets, path.read_text()) == ([path], "cat")
