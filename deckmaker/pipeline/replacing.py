"""Replaces several files together, or none of them."""

import os
import stat
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path


@dataclass
class _Change:
    target: Path
    part: Path
    """Holds the new content until it takes the target's place."""
    is_new: bool = False

    @property
    def earlier(self) -> Path:
        return self.part.with_suffix(".old")


class Replacement:
    """Each step is recorded before it is taken, so that `tidy` is right at any moment."""

    def __init__(self) -> None:
        self._changes: dict[Path, _Change] = {}
        self._new_folders: list[Path] = []
        self._is_complete = False

    @property
    def paths(self) -> tuple[Path, ...]:
        return tuple(self._changes)

    def stage(self, path: Path, content: bytes) -> None:
        missing = list(takewhile(lambda folder: not os.path.lexists(folder), path.parents))
        self._new_folders += reversed(missing)
        path.parent.mkdir(parents=True, exist_ok=True)
        # A link may lead to another disk, and a rename cannot.
        target = Path(os.path.realpath(path))
        part = target.with_name(f".deckmaker-{os.urandom(6).hex()}.part")
        self._changes[path] = _Change(target, part)
        if target.exists():
            _create_like(part, target.stat())
        part.write_bytes(content)

    def put_in_place(self, path: Path) -> None:
        change = self._changes[path]
        change.is_new = not change.target.exists()
        if not change.is_new:
            _set_aside(change)
        change.part.replace(change.target)

    def complete(self) -> None:
        self._is_complete = True
        self.tidy()

    def tidy(self) -> None:
        """Remove the working files and, unless it is complete, put everything back as it was."""
        for change in reversed(self._changes.values()):
            with suppress(OSError):
                change.part.unlink()
            # An earlier file that cannot be put back is left under its working name.
            with suppress(OSError):
                if not self._is_complete and change.is_new:
                    change.target.unlink()
                elif not self._is_complete:
                    change.earlier.replace(change.target)
                change.earlier.unlink()
        for folder in () if self._is_complete else reversed(self._new_folders):
            with suppress(OSError):
                folder.rmdir()


def _set_aside(change: _Change) -> None:
    # Windows could not remove a second link to a file that is open in a viewer.
    if os.name != "nt":
        with suppress(OSError):  # A memory stick has no links.
            # With a second link, the name is never without a file, even after a power cut.
            os.link(change.target, change.earlier)
            return
    change.target.replace(change.earlier)


def _create_like(path: Path, model: os.stat_result) -> None:
    """An empty file with the model's owner and permissions, as far as the disk allows."""
    path.touch(0o600)
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(path, -1, model.st_gid)
            os.chown(path, model.st_uid, -1)
    with suppress(OSError):
        path.chmod(stat.S_IMODE(model.st_mode))
