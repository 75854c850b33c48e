"""Builds a deck again whenever one of its files is saved."""

import os
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from pathlib import Path
from time import sleep

from deckmaker.messages import DeckmakerError
from deckmaker.pictures.finding import SUFFIXES
from deckmaker.project.archive import MANIFEST
from deckmaker.safe_write import Report

_SECONDS_BETWEEN_LOOKS = 0.25
_SECONDS_TO_SETTLE = 0.05
"""An editor may save a file in several steps."""
_MOST_FOLDERS = 100
"""Below each of the deck's own, nearest first, since a sheet may lie in a home folder."""

_Versions = dict[Path, tuple[int, int, int]]


def builds(
    build: Callable[[], Report], named: Collection[Path]
) -> Iterator[Report | DeckmakerError]:
    """Builds at once, and after each change to the `named` files or those that a build read.

    Any picture near them counts too, as a cell may be waiting for it.
    """
    files, written = {path.expanduser().resolve() for path in named}, set[Path]()
    homes = {path if path.is_dir() else path.parent for path in files}
    while True:
        # A missing picture may be meant for a folder beside the sheet's, as in ../art.
        wider = homes | {home.parent for home in homes}
        # Taken first, so that what is saved during the build is not missed.
        before = _versions(files, _folders(wider))
        result: Report | DeckmakerError
        try:
            result = build()
            files |= (inputs := {path.resolve() for path in result.inputs})
            written |= {path.resolve() for path in result.files}
            before = _versions(inputs, ()) | before
        except DeckmakerError as error:
            result = error
        yield result
        _wait(files, homes if isinstance(result, Report) else wider, before, written)


def _wait(files: set[Path], homes: set[Path], before: _Versions, written: set[Path]) -> None:
    """Until a file differs from `before`. Unlike the system's events, that spans a build."""
    folders = _folders(homes)
    watched = {path for path in before if path in files or path.parent in folders}
    now = _versions(files, folders)
    while all(now.get(path) == before.get(path) for path in (now.keys() | watched) - written):
        sleep(_SECONDS_BETWEEN_LOOKS)
        now = _versions(files, _folders(homes))
    earlier = None
    while now != earlier:
        sleep(_SECONDS_TO_SETTLE)
        earlier, now = now, _versions(files, _folders(homes))


def _folders(homes: Collection[Path]) -> set[Path]:
    found = set[Path]()
    for home in filter(Path.is_dir, homes):
        queue = [home]
        for folder in queue:
            inner = (Path(entry) for entry in _entries(folder) if entry.is_dir())
            queue += sorted(inner)[: _MOST_FOLDERS - len(queue)]
        found.update(queue)
    return found


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    with suppress(OSError), os.scandir(folder) as entries:
        return [entry for entry in entries if not entry.name.startswith(".")]
    return []


def _versions(files: Collection[Path], folders: Collection[Path]) -> _Versions:
    nearby, endings = (e for folder in folders for e in _entries(folder)), (*SUFFIXES, MANIFEST)
    wanted = (Path(entry) for entry in nearby if entry.name.lower().endswith(endings))
    versions = {}
    for path in *files, *wanted:
        with suppress(OSError):
            if not path.is_dir():
                status = path.stat()
                versions[path] = status.st_mtime_ns, status.st_size, status.st_ino
    return versions
