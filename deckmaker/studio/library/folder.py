"""The folder of saved decks, which several studios may share.

decks/ID.json, decks/ID.png   a project's record with its `revision`, and its thumbnail
files/TOKEN/NAME              an upload, kept once for all the decks that name it
deleted/                      decks that can still be brought back
cache/                        pictures that can be made again, named after their deck or upload
.studio-COMPUTER.*            the address and the locks of a running studio
"""

import json
import os
import re
import secrets
import shutil
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock
from typing import Any

from filelock import FileLock
from flask import current_app

from deckmaker.games import GAMES
from deckmaker.messages import DeckmakerError
from deckmaker.parallel import in_parallel
from deckmaker.project.migration import FORMAT

_GRACE_SECONDS = 7 * 24 * 3600
_TOKEN = re.compile(rb'"([0-9a-f]{32})["/]')
_NEWER = "A newer deckmaker saved this deck. Upgrade to open it."
_DAMAGED = "This deck's file is damaged, so it cannot be opened."


def is_record(deck: Any) -> bool:
    """Whether the page can show it. It need not be one that can be built."""
    match deck:
        case {"name": str(), "game": str(), "options": dict(), "printing": dict()}:
            return isinstance(items := deck.get("items", []), list) and all(map(_is_item, items))
    return False


def _is_item(item: Any) -> bool:
    match item:
        case {"id": str(), "forms": list(forms)}:
            return all(isinstance(form, dict) for form in forms)
    return False


def _checked(content: bytes) -> tuple[str, dict[str, Any]]:
    try:
        stored = json.loads(content)
    except (ValueError, RecursionError):
        raise DeckmakerError(_DAMAGED) from None
    match stored:
        case {"format": int(number)} if number > FORMAT:
            raise DeckmakerError(_NEWER)
        case {"format": 1, "deck": {"shared": dict(shared), "own": dict(own)} as old}:
            deck, shown = old | {"format": 1}, old | {"options": own, "printing": shared}
        case {"format": 2}:
            deck = shown = {key: value for key, value in stored.items() if key != "revision"}
        case _:
            raise DeckmakerError(_DAMAGED)
    if not is_record(shown) or not isinstance(revision := stored.get("revision"), str):
        raise DeckmakerError(_DAMAGED)
    if deck["game"] not in GAMES:
        raise DeckmakerError(_NEWER)
    return revision, deck


def _content(revision: str, deck: dict[str, Any]) -> bytes:
    stored = {"format": 1, "deck": deck} if deck.get("format") == 1 else deck | {"format": FORMAT}
    return json.dumps(stored | {"revision": revision}, indent=1).encode()


def tokens_in(content: bytes) -> set[str]:
    """Whatever may name an upload, wherever in the deck it stands."""
    return {token.decode() for token in _TOKEN.findall(content)}


def new_id() -> str:
    return secrets.token_hex(8)


class Library:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files, self.cache = folder / "files", folder / "cache"
        self._decks, self._deleted = folder / "decks", folder / "deleted"
        # Windows can neither rename nor replace a file while another thread reads it.
        self._reading_or_renaming = Lock()

    @staticmethod
    def of_app() -> "Library":
        library: Library = current_app.extensions["library"]
        return library

    def path(self, deck_id: str, *, deleted: bool = False) -> Path:
        return (self._deleted if deleted else self._decks) / f"{deck_id}.json"

    def thumbnail(self, deck_id: str) -> Path:
        return self._decks / f"{deck_id}.png"

    def saved_times(self, *, deleted: bool = False) -> dict[str, float]:
        """When each deck was saved, or else deleted: by identity, the latest first."""
        times = {}
        for path in (self._deleted if deleted else self._decks).glob("[!.]*.json"):
            with suppress(FileNotFoundError):
                times[path.stem] = path.stat().st_mtime
        return dict(sorted(times.items(), key=lambda pair: -pair[1]))

    def content(self, path: Path) -> bytes:
        with self._reading_or_renaming:
            return path.read_bytes()

    def read(self, deck_id: str, *, deleted: bool = False) -> tuple[str, dict[str, Any]]:
        """Its revision, which every save changes, and its record in the format that it has."""
        try:
            return _checked(self.content(self.path(deck_id, deleted=deleted)))
        except FileNotFoundError:
            raise DeckmakerError("That deck has been deleted.") from None
        except OSError as error:
            raise DeckmakerError(f"This deck's file cannot be read: {error.strerror}.") from None

    def save(
        self,
        deck_id: str,
        revision: str,
        deck: dict[str, Any],
        follows: Collection[str],
        find_upload: Callable[[str], Path | None],
    ) -> str:
        """Where it went: to a new deck, unless it `follows` the revision that it would replace."""

        def store(token: str) -> None:
            if not any((self.files / token).glob("[!.]*")) and (upload := find_upload(token)):
                self._write(self.files / token / upload.name, upload.read_bytes())

        content = _content(revision, deck)
        with self._writing():
            with in_parallel(store, tokens_in(content)) as stored:  # Each waits for the disk.
                list(stored)
            if not self._may_replace(deck_id, deck, follows):
                deck_id = new_id()
            elif self.path(deck_id).exists():
                self._release(tokens_in(self.path(deck_id).read_bytes()) - tokens_in(content))
            self._write(self.path(deck_id), content)
        return deck_id

    def _may_replace(self, deck_id: str, deck: dict[str, Any], follows: Collection[str]) -> bool:
        try:
            revision, saved = self.read(deck_id)
        except DeckmakerError:
            return not self.path(deck_id).exists()
        return revision in follows or saved == deck

    def keep(self, path: Path, picture: bytes) -> None:
        with self._writing():
            self._write(path, picture)

    def rename(self, deck_id: str, name: str) -> None:
        with self._writing():
            self._write_named(deck_id, self.read(deck_id)[1], name)

    def duplicate(self, deck_id: str, name: str) -> str:
        with self._writing():
            self._write_named(copy := new_id(), self.read(deck_id)[1], name)
            with suppress(FileNotFoundError):
                self._write(self.thumbnail(copy), self.thumbnail(deck_id).read_bytes())
        return copy

    def delete(self, deck_id: str) -> None:
        self._move(deck_id, self._decks, self._deleted)

    def restore(self, deck_id: str) -> None:
        """A tab that had it open may have saved it again, and that is the later work."""
        if not self.path(deck_id).exists():
            self._move(deck_id, self._deleted, self._decks)

    def sweep(self) -> None:
        """Removes what was deleted, and the files that no deck has named, for a week."""
        if not self._decks.exists():
            return
        long_ago = time.time() - _GRACE_SECONDS
        # A deck that cannot be read may need any of the files, so it ends the sweep.
        with suppress(DeckmakerError), self._writing():
            for path in [*self._deleted.glob("*"), *self.folder.glob(".*.part")]:
                if path.stat().st_mtime < long_ago:
                    path.unlink()
            contents = [_content(*self.read(deck_id)) for deck_id in self.saved_times()]
            contents += [path.read_bytes() for path in self._deleted.glob("*.json")]
            named = tokens_in(b"".join(contents))
            for folder in self.files.glob("[0-9a-f]" * 32):
                if folder.name not in named and folder.stat().st_mtime < long_ago:
                    shutil.rmtree(folder)
            owners = named | self.saved_times().keys()
            for path in self.cache.glob("*-*"):
                if path.name.rpartition("-")[0] not in owners:
                    path.unlink()

    def _release(self, tokens: Collection[str]) -> None:
        """Their week starts now: until then, an undo may want them back."""
        for token in tokens:
            with suppress(FileNotFoundError):
                os.utime(self.files / token)

    def _move(self, deck_id: str, source: Path, target: Path) -> None:
        with self._writing():
            target.mkdir(exist_ok=True)
            for name in f"{deck_id}.json", f"{deck_id}.png":
                with suppress(FileNotFoundError), self._reading_or_renaming:
                    (source / name).replace(target / name).touch()

    def _write_named(self, deck_id: str, deck: dict[str, Any], name: str) -> None:
        self._write(self.path(deck_id), _content(new_id(), deck | {"name": name}))

    def _write(self, path: Path, content: bytes) -> None:
        """Whole or not at all, even if the power fails."""
        part = self.folder / f".{new_id()}.part"
        try:
            with part.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            path.parent.mkdir(parents=True, exist_ok=True)
            with self._reading_or_renaming:
                part.replace(path)
        finally:
            part.unlink(missing_ok=True)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.folder / ".lock"):
                yield
        except OSError as error:
            raise DeckmakerError(
                f"Cannot write to {self.folder}: {error.strerror or error}."
            ) from None
