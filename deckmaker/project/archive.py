"""A project's files, to and from a zip or a folder. Either may come from anyone."""

import io
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from deckmaker.messages import DeckmakerError
from deckmaker.pictures.finding import is_system_file, member_bytes, member_name, why_unreadable
from deckmaker.pictures.limits import MEGABYTE

Files = Mapping[str, bytes]
"""Contents by path, with forward slashes, from the folder that holds the manifest."""

MANIFEST = "deck.toml"
MOST_FILES = 5_000
MOST_BYTES = 1000 * MEGABYTE
MOST_MANIFEST_BYTES = 20 * MEGABYTE

_FREE_BYTES, _MOST_EXPANSION = 100 * MEGABYTE, 20
_ALREADY_COMPRESSED = (".jpg", ".jpeg", ".png")
_UNIX = 3
# Windows reads a colon as a drive, these names as devices, and ".. " as "..".
_UNSAFE_PART = re.compile(r"[. ]*|.*[:\0-\x1f\\].*|(?i:con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.S)


class _Entry(NamedTuple):
    name: str
    size: int
    read: Callable[[], bytes]


def zipped(files: Files) -> bytes:
    """The same files give the same bytes, as the zip holds no date."""
    _check_sizes([_Entry(name, len(content), bytes) for name, content in files.items()])
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name in sorted(files, key=lambda name: (name != MANIFEST, name)):
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = _UNIX, (stat.S_IFREG | 0o644) << 16
            if not name.endswith(_ALREADY_COMPRESSED):
                member.compress_type = zipfile.ZIP_DEFLATED
            archive.writestr(member, files[name])
    return buffer.getvalue()


def read_files(path: Path) -> Files:
    if path.name == MANIFEST and path.is_file():
        path = path.parent
    if path.is_dir():
        if not any(chain(path.glob(MANIFEST), path.glob(f"*/{MANIFEST}"))):
            raise _no_manifest()
        return _read(_in_folder(path))
    if not stat.S_ISREG((status := path.stat()).st_mode):
        raise DeckmakerError("it is not an ordinary file.")
    try:
        with zipfile.ZipFile(path) as archive:
            unzipped = sum(member.file_size for member in archive.infolist())
            if unzipped > _FREE_BYTES + _MOST_EXPANSION * status.st_size:
                raise DeckmakerError("it unzips to far more than any deck of its size.")
            return _read(_in_zip(archive))
    except DeckmakerError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError):
        raise DeckmakerError(
            "it is damaged, or not a project. Copy or download it again."
        ) from None


def inside(name: str) -> str:
    """The path in its usual spelling. One that could lead out of the project is refused."""
    name = unicodedata.normalize("NFC", name.replace("\\", "/"))
    parts = [part for part in name.split("/") if part != "."]
    if not parts or any(map(_UNSAFE_PART.fullmatch, parts)):
        raise DeckmakerError(
            f"{name[:100]!r} is not a path inside the project, and a project names no other file."
        )
    return "/".join(parts)


def is_safe(name: str) -> bool:
    """Whether a file of that name would be read back."""
    return not (_UNSAFE_PART.fullmatch(name) or is_system_file(name))


def _read(listing: Iterable[_Entry]) -> Files:
    entries = list(islice(listing, MOST_FILES + 1))
    _check_sizes(entries)
    top = _top_folder([entry.name for entry in entries])
    files: dict[str, bytes] = {}
    seen = set()
    for entry in (entry for entry in entries if entry.name.startswith(top)):
        # Most disks would take the two for one.
        if entry.name.casefold() in seen:
            raise DeckmakerError(f"it holds two files called {entry.name}. Remove one.")
        seen.add(entry.name.casefold())
        files[entry.name.removeprefix(top)] = entry.read()
    return files


def _top_folder(names: Sequence[str]) -> str:
    """Windows and macOS put the folder itself into a zip that they make of it."""
    if MANIFEST in names:
        return ""
    match [name for name in names if name.partition("/")[2] == MANIFEST]:
        case [only]:
            return only.removesuffix(MANIFEST)
    raise _no_manifest()


def _no_manifest() -> DeckmakerError:
    return DeckmakerError(f"it is not a project, as it has no {MANIFEST} at its top.")


def _check_sizes(entries: Sequence[_Entry]) -> None:
    if len(entries) > MOST_FILES:
        raise DeckmakerError(f"a project holds at most {MOST_FILES:,} files.")
    if sum(entry.size for entry in entries) > MOST_BYTES:
        raise DeckmakerError(f"a project holds at most {MOST_BYTES // MEGABYTE:,} MB.")
    if any(entry.name.endswith(MANIFEST) and entry.size > MOST_MANIFEST_BYTES for entry in entries):
        raise DeckmakerError(f"{MANIFEST} is over {MOST_MANIFEST_BYTES // MEGABYTE} MB.")


def _in_zip(archive: zipfile.ZipFile) -> Iterator[_Entry]:
    for member in archive.infolist():
        if (name := member_name(member)).endswith("/"):
            continue
        if any(map(is_system_file, (name := inside(name)).split("/"))):
            continue
        if stat.S_ISLNK(member.external_attr >> 16):
            raise _not_a_file(name)
        if problem := why_unreadable(member):
            raise DeckmakerError(f"it {problem}")
        yield _Entry(name, member.file_size, partial(member_bytes, archive, member))


def _in_folder(folder: Path, prefix: str = "") -> Iterator[_Entry]:
    with os.scandir(folder) as found:
        entries = [entry for entry in found if not is_system_file(entry.name)]
    for entry in entries:
        name, status = prefix + entry.name, entry.stat(follow_symlinks=False)
        # A junction on Windows passes for a folder, but lies elsewhere.
        if stat.S_ISDIR(status.st_mode) and Path(entry).resolve().parent == folder.resolve():
            yield from _in_folder(Path(entry), f"{name}/")
        elif stat.S_ISREG(status.st_mode):
            yield _Entry(inside(name), status.st_size, Path(entry).read_bytes)
        else:
            raise _not_a_file(name)


def _not_a_file(name: str) -> DeckmakerError:
    return DeckmakerError(
        f"{name} is a link or a device, and a project names no file outside itself. "
        "Put a copy of the file in its place."
    )
