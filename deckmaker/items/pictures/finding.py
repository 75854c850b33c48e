"""Lists the pictures in a folder or a zip. Printed decks depend on the order, so it is frozen."""

import os
import re
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO

from deckmaker.errors import DeckmakerError
from deckmaker.items.pictures.adjustment import Adjustment
from deckmaker.items.pictures.limits import MEGABYTE, MOST_FILES, MOST_UNZIPPED_BYTES
from deckmaker.items.pictures.own_output import is_companion, own_pictures
from deckmaker.items.pictures.zips import composed, member_name, why_unreadable

SUFFIXES = frozenset(
    {".svg", ".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp"}
    | {".tif", ".tiff", ".avif", ".heic", ".heif"}
)

_SYSTEM_NAMES = {"__macosx", "thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "@eadir"}


@dataclass(frozen=True)
class PictureFile:
    name: str
    """What the symbol is called: the file's name without its suffix."""
    label: str = field(compare=False)
    """How messages name the file."""
    path: Path
    """The file on disk, which for a member of a zip is the zip."""
    member: int | None = None
    """The position in the zip's directory. Names there need not be unique."""
    adjustment: Adjustment = field(default_factory=Adjustment)
    framed: tuple[str, Adjustment] | None = field(default=None, compare=False)
    """A crop, and the frame that it once chose, which a project keeps."""

    @property
    def is_svg(self) -> bool:
        return self.label.lower().endswith(".svg")

    def adjustment_for(self, crop: str | None) -> Adjustment:
        own = self.adjustment
        if not self.framed or self.framed[0] != crop or own.sets_frame or own.cut_out:
            return own
        return replace(self.framed[1], turns=own.turns)


@dataclass(frozen=True)
class Found:
    files: tuple[PictureFile, ...]
    skipped: tuple[str, ...]
    """The labels of files that are neither pictures nor the system's."""
    own_output: tuple[str, ...] = ()
    """The labels of pictures that were left out because deckmaker wrote them."""


@dataclass(frozen=True)
class _Entry:
    place: PurePosixPath
    path: Path
    member: int | None = None


def picture_file(path: Path) -> PictureFile:
    return PictureFile(composed(path.stem), composed(path.name), path)


def typed_file(typed: str, folder: Path) -> PictureFile:
    """The picture at a path that the user typed, starting from `folder`."""
    path = PurePosixPath(typed.replace("\\", "/"))
    file = picture_file(folder / path)
    # A deck records the label, so it must not tell of this computer's folders.
    return file if PureWindowsPath(typed).anchor else replace(file, label=str(path))


def find_pictures(source: Path) -> Found:
    """The pictures in a folder and its subfolders, in a zip, or the one that `source` is.

    Cards and sheets that deckmaker wrote are left out, unless `source` is one of them.
    """
    files, skipped, own_output = [], [], []
    try:
        if source.is_file() and source.suffix.lower() in SUFFIXES:
            return Found((picture_file(source),), ())
        entries = list(islice(_entries(source), MOST_FILES + 1))
    except OSError as error:
        raise DeckmakerError(
            f"Cannot read {error.filename or source}: {error.strerror}. "
            "Check its name and permissions."
        ) from None
    if len(entries) > MOST_FILES:
        raise DeckmakerError(
            f"{source} holds more than {MOST_FILES:,} files. "
            "Put the pictures for this deck in a folder of their own."
        )
    own = _own_output(source, [e for e in entries if e.place.suffix.lower() in SUFFIXES])
    for entry in sorted(entries, key=_order):
        label = str(PurePosixPath(composed(source.name), entry.place))
        if entry.place in own:
            own_output.append(label)
        elif entry.place.suffix.lower() in SUFFIXES:
            files.append(PictureFile(entry.place.stem, label, entry.path, entry.member))
        elif not is_companion(entry.place, own):
            skipped.append(label)
    return Found(tuple(files), tuple(skipped), tuple(own_output))


def _own_output(source: Path, pictures: Sequence[_Entry]) -> set[PurePosixPath]:
    # A zip may repeat a name, and a mark on one of the two says nothing of the other.
    uses = Counter(entry.place for entry in pictures)
    entries = {entry.place: entry for entry in pictures if uses[entry.place] == 1}
    with ExitStack() as stack:
        archive = cache(lambda: stack.enter_context(zipfile.ZipFile(source)))

        def read(place: PurePosixPath, size: int) -> bytes:
            entry = entries[place]
            # What cannot be read stays among the pictures, and reading those names the fault.
            with suppress(OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
                if entry.member is not None:
                    member = archive().infolist()[entry.member]
                    if not why_unreadable(member):
                        return _start_of(archive().open(member), size)
                elif entry.path.is_file():
                    return _start_of(entry.path.open("rb"), size)
            return b""

        return own_pictures(entries, read)


def _start_of(file: IO[bytes], size: int) -> bytes:
    with file:
        return file.read(size)


def _entries(source: Path) -> Iterator[_Entry]:
    if source.is_dir():
        return _in_folder(source)
    if source.exists() and source.suffix.lower() != ".zip":
        raise DeckmakerError(
            f"{source} is not a folder, a zip or a picture. Give one of those, or unpack it first."
        )
    return _in_zip(source)


def _in_folder(folder: Path) -> Iterator[_Entry]:
    def fail(error: OSError) -> None:
        raise error

    for parent, subfolders, names in os.walk(folder, onerror=fail):
        subfolders[:] = [name for name in subfolders if not is_system_file(name)]
        for path in (Path(parent, name) for name in names if not is_system_file(name)):
            yield _Entry(PurePosixPath(composed(path.relative_to(folder).as_posix())), path)


def _in_zip(path: Path) -> Iterator[_Entry]:
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
    except (zipfile.BadZipFile, UnicodeError, NotImplementedError):
        raise DeckmakerError(f"{path} is damaged, or not a zip. Zip the pictures again.") from None
    if sum(member.file_size for member in members) > MOST_UNZIPPED_BYTES:
        raise DeckmakerError(
            f"{path} unpacks to more than {MOST_UNZIPPED_BYTES // MEGABYTE // 1000} GB. "
            "Zip only the pictures for this deck."
        )
    for position, member in enumerate(members):
        name = member_name(member)
        parts = [part for part in name.split("/") if part not in ("", ".", "..")]
        if parts and not name.endswith("/") and not any(map(is_system_file, parts)):
            yield _Entry(PurePosixPath(*parts), path, position)


def is_system_file(name: str) -> bool:
    return name.startswith(".") or name.lower() in _SYSTEM_NAMES


def _order(entry: _Entry) -> tuple[list[list[str | int]], str]:
    names = (*entry.place.parent.parts, entry.place.stem)
    return [natural_key(name) for name in names], str(entry.place)


def natural_key(name: str) -> list[str | int]:
    """Text and numbers by turns, without case or accents. No locale has a say.

    >>> natural_key("Éclair 010b")
    ['eclair ', 10, 'b']
    """
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    runs = re.split("([0-9]{1,100})", plain)
    return [int(run) if n % 2 else run for n, run in enumerate(runs)]
