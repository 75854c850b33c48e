"""A project's files: its zip or folder, and deck.toml. Any of them may come from anyone."""

import atexit
import hashlib
import io
import json
import os
import re
import shutil
import stat
import tempfile
import tomllib
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cache, partial
from itertools import chain, islice
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

import tomlkit

from deckmaker.messages import DeckmakerError
from deckmaker.pictures.finding import (
    PictureFile,
    is_system_file,
    member_bytes,
    member_name,
    picture_file,
    why_unreadable,
)
from deckmaker.pictures.limits import MEGABYTE
from deckmaker.project.tables import FindFile, Table
from deckmaker.safe_write import if_stopped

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
_LOCK = Lock()
_HEADING = (
    "A deckmaker project. `deckmaker build FOLDER` prints it.",
    "Cards are dealt or packed again once what they were made from has changed.",
)
_LONGEST_LINE = 80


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


def unpacked(files: Files) -> FindFile:
    """Puts the files into a private folder, where they lie until the program ends.

    Projects with the same files share a folder, so their pictures are read only once.
    """
    names = sorted(files.keys() - {MANIFEST})
    digest = hashlib.sha256(repr([(name, len(files[name])) for name in names]).encode())
    for name in names:
        digest.update(files[name])
    try:
        with _LOCK:
            folder = _private_folder() / digest.hexdigest()[:20]
            if not folder.exists():
                draft = Path(tempfile.mkdtemp(dir=folder.parent))
                for name in names:
                    (draft / name).parent.mkdir(parents=True, exist_ok=True)
                    (draft / name).write_bytes(files[name])
                draft.rename(folder)
    except OSError as error:
        raise DeckmakerError(
            f"The project cannot be unpacked into the temporary folder: {error.strerror}. "
            "If the disk is full, free some space."
        ) from None

    def find(name: object) -> PictureFile:
        if not isinstance(name, str):
            raise DeckmakerError("a file's path goes in quotes.")
        if (name := inside(name)) not in names:
            raise DeckmakerError(f"the project has no file {name}.")
        return replace(picture_file(folder / name), label=name, is_in_project=True)

    return find


@cache
def _private_folder() -> Path:
    folder = Path(tempfile.mkdtemp(prefix="deckmaker-project-")).resolve()
    remove = partial(shutil.rmtree, folder, ignore_errors=True)
    atexit.register((for_life := ExitStack()).close)
    for_life.callback(remove)
    for_life.enter_context(if_stopped(remove))
    return folder


# deck.toml, to and from plain values.


def write_manifest(values: Table) -> bytes:
    document = tomlkit.document()
    for line in _HEADING:
        document.add(tomlkit.comment(line))
    for key, value in values.items():
        if isinstance(value, list):
            document.add(tomlkit.nl())
            document[key] = tomlkit.aot()
            document[key].extend(map(_toml_table, value))
        else:
            document[key] = _toml_table(value) if isinstance(value, dict) else value
    return tomlkit.dumps(document).encode()


def read_manifest(content: bytes) -> Table:
    try:
        # json knows text by its byte order mark, which Notepad adds.
        text = content.decode(json.detect_encoding(content))
        return tomllib.loads(unicodedata.normalize("NFC", text))
    except UnicodeDecodeError:
        raise DeckmakerError(f"{MANIFEST} is not UTF-8 text. Save it again as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise DeckmakerError(f"{MANIFEST} is not valid TOML: {error}.") from None


def _toml_table(values: Mapping[str, Any]) -> Any:
    table = tomlkit.table()
    for key, value in values.items():
        if value is not None:
            table[key] = item = _inline(value)
            if isinstance(value, list | tuple) and len(value) > 1:
                item.multiline(len(item.as_string()) > _LONGEST_LINE)
    return table


def _inline(value: Any) -> Any:
    """TOML has no null, so such a value is left out."""
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: _inline(inner) for key, inner in value.items() if inner is not None})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(_inline(inner) for inner in value if inner is not None)
        return array
    return tomlkit.item(float(value) if isinstance(value, float) else value)
