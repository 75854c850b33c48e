"""Keeps what is slow to make from a photo, in a private folder of bounded size.

A file is named by what it was made from and by its stage. A stage's name holds a version, to be
raised whenever the stage would give another result. A missing or damaged file is made again.
"""

import hashlib
import json
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Any

from PIL import Image
from platformdirs import user_cache_path

from deckmaker.messages import DeckmakerError
from deckmaker.pictures.limits import MEGABYTE
from deckmaker.safe_write import save

_MOST_BYTES = 300 * MEGABYTE
_BLOCK = 4096
"""The least room that a file takes."""
_CHECKSUM = 4

_trimming = Lock()
_room: dict[Path, int] = {}
"""The bytes that may be added to a folder before it is measured again."""


def cache_folder() -> Path:
    """Where the downloaded model and the stages of photos are kept."""
    chosen = os.environ.get("DECKMAKER_CACHE")
    return Path(chosen).expanduser() if chosen else user_cache_path("deckmaker", appauthor=False)


def kept(source: bytes, stage: str, make: Callable[[], bytes]) -> bytes:
    """What `make` gives, which must depend on nothing but `source` and `stage`."""
    if (contents := known(source, stage)) is None:
        keep(source, stage, contents := make())
    return contents


def kept_json(source: bytes, stage: str, make: Callable[[], object]) -> Any:
    return json.loads(kept(source, stage, lambda: json.dumps(make()).encode()))


def source_of(image: Image.Image, *more: object) -> bytes:
    """Stands for those pixels and values."""
    return repr((image.mode, image.size, more)).encode() + image.tobytes()


def known(source: bytes, stage: str) -> bytes | None:
    path = _path(source, stage)
    try:
        data = path.read_bytes()
    except OSError:
        return None
    with suppress(OSError):
        os.utime(path)
    contents = data[:-_CHECKSUM]
    return contents if data[-_CHECKSUM:] == _checksum(contents, path) else None


def keep(source: bytes, stage: str, contents: bytes) -> None:
    path = _path(source, stage)
    with suppress(DeckmakerError, OSError):  # A full or read-only cache only costs time.
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        save([(path, contents + _checksum(contents, path))], force=True)
        with _trimming:
            room = _room.get(path.parent, 0) - len(contents) - _BLOCK
            _room[path.parent] = room if room >= 0 else _trim(path.parent)


def _path(source: bytes, stage: str) -> Path:
    return cache_folder() / "photos" / f"{hashlib.sha256(source).hexdigest()}-{stage}"


def _checksum(contents: bytes, path: Path) -> bytes:
    return zlib.crc32(contents, zlib.crc32(path.name.encode())).to_bytes(_CHECKSUM)


def _trim(folder: Path) -> int:
    """Drops the files that were used longest ago, and gives the room that is left."""
    statuses, room = {}, _MOST_BYTES // 10
    for path in folder.glob(f"{'?' * 64}-*"):
        with suppress(OSError):  # Another build may have dropped it.
            statuses[path] = path.stat()
    free = _MOST_BYTES - room
    for path in sorted(statuses, key=lambda path: -statuses[path].st_mtime_ns):
        free -= max(statuses[path].st_size, _BLOCK)
        if free < 0:
            path.unlink(missing_ok=True)
    return room
