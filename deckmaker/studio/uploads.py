"""The files that the browser sends. A record names each as TOKEN/NAME, and never by a path."""

from __future__ import annotations

import hashlib
import os
import re
import secrets
import shutil
import unicodedata
from dataclasses import replace
from pathlib import Path, PurePosixPath
from threading import Lock
from typing import IO

from flask import current_app, request

from deckmaker.messages import DeckmakerError
from deckmaker.pictures.finding import PictureFile, picture_file
from deckmaker.studio.scratch import naming_a_full_disk

MOST_UPLOAD_BYTES = 500_000_000
TOO_LARGE = "A file may have at most 500 MB. Unzip it, and drop in the pictures themselves."
_MOST_STORED_BYTES = 4_000_000_000
_MOST_STEM_BYTES = 120
_TOKEN = re.compile("[0-9a-f]{32}")
_NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*\ud800-\udfff]')
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


class Uploads:
    """Each file has a folder of its own, named by its token, and never changes.

    Those of saved decks are found in `saved`.
    """

    def __init__(self, folder: Path, saved: Path) -> None:
        self._folder, self._saved = folder, saved
        self._stored = 0
        self._adding_once = Lock()

    @staticmethod
    def of_app() -> Uploads:
        uploads: Uploads = current_app.extensions["uploads"]
        return uploads

    @naming_a_full_disk()
    def add(self, name: str, content: IO[bytes]) -> str:
        """Keeps a file, and gives the name for a record."""
        if self._stored > _MOST_STORED_BYTES:
            raise DeckmakerError("The studio holds 4 GB of uploads. Start it again to clear them.")
        token = secrets.token_hex(16)
        path = self._folder / token / upload_name(name)
        path.parent.mkdir(parents=True)
        try:
            with path.open("wb") as file:
                shutil.copyfileobj(content, file)
        except BaseException:
            shutil.rmtree(path.parent)
            raise
        self._stored += path.stat().st_size
        return f"{token}/{path.name}"

    def add_copy(self, path: Path) -> str:
        with path.open("rb") as content:
            return self.add(path.name, content)

    def add_text(self, name: str, text: str) -> Path:
        return self._add_once(name, text.encode(errors="replace"))

    def add_mask(self, png: bytes) -> str:
        return self.name_of(self._add_once("mask.png", png).parent.name)

    @naming_a_full_disk()
    def _add_once(self, name: str, data: bytes) -> Path:
        """The same content keeps the same path, so a deck made from it is not drawn again."""
        path = self._folder / hashlib.sha256(name.encode() + data).hexdigest()[:32] / name
        # It appears whole, and only once: Windows cannot replace a file that is being read.
        with self._adding_once:
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                (draft := self._folder / "draft").write_bytes(data)
                draft.replace(path)
        return path

    def name_of(self, token: str) -> str:
        return f"{token}/{path.name}" if (path := self.find(token)) else f"{token}/lost file"

    def file(self, name: object) -> PictureFile:
        return replace(picture_file(self.path(name)), is_in_project=True)

    def path(self, name: object) -> Path:
        if path := self.find(name):
            return path
        raise DeckmakerError("That file is not in the studio any more. Add it again.")

    def find(self, name: object) -> Path | None:
        """Only the token counts, so no name can lead anywhere else."""
        if not isinstance(name, str) or not _TOKEN.fullmatch(token := name.partition("/")[0]):
            return None
        if path := next((self._folder / token).glob("*"), None):
            return path
        # A file manager may leave hidden files of its own in the library.
        return next((self._saved / token).glob("[!.]*"), None)

    def remove(self, name: str) -> None:
        path = self.path(name)
        self._stored -= path.stat().st_size
        shutil.rmtree(path.parent)

    def without_paths(self, message: str) -> str:
        """A message that calls uploads by their plain names."""
        folders = "|".join(re.escape(f"{path}{os.sep}") for path in (self._folder, self._saved))
        return re.sub(f"({folders})[0-9a-f]{{32}}.", "", message)


def received() -> str:
    """Keeps the file that this request carries, and gives its name."""
    return Uploads.of_app().add(request.args.get("name", ""), request.stream)


def portable_stem(text: str) -> str:
    """Any text as the start of a file's name that suits every system, command and HTTP header."""
    visible = "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", text))
    words = " ".join(_NOT_IN_FILE_NAMES.sub(" ", visible).split())
    stem = words.encode()[:_MOST_STEM_BYTES].decode(errors="ignore").lstrip(".- ").rstrip(". ")
    return "_" * bool(_WINDOWS_DEVICES.fullmatch(stem)) + stem


def upload_name(name: str) -> str:
    """The name without folders, in a form that every system can store."""
    path = PurePosixPath(unicodedata.normalize("NFC", name).replace("\\", "/"))
    stem = _NOT_IN_FILE_NAMES.sub("_", path.stem).strip(". ")[:60] or "picture"
    suffix = _NOT_IN_FILE_NAMES.sub("_", path.suffix)[:8]
    return "_" * bool(os.name == "nt" and _WINDOWS_DEVICES.fullmatch(stem)) + stem + suffix
