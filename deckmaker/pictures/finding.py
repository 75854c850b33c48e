"""Lists the pictures in a folder or a zip. Printed decks depend on the order, so it is frozen."""

import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO

from deckmaker.messages import DeckmakerError
from deckmaker.own_output import MARK_WITHIN, is_own_picture
from deckmaker.pictures.adjustment import UNADJUSTED, Adjustment
from deckmaker.pictures.limits import MEGABYTE, MOST_FILES, MOST_UNZIPPED_BYTES

_ENCRYPTED_FLAG, _UTF8_FLAG = 0x1, 0x800

OpenZip = Callable[[Path], zipfile.ZipFile]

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
    """A crop, and the frame that it once chose, which a project keeps. Empty if it was guessed."""
    mask: bytes | None = field(default=None, repr=False)
    """A PNG that a project keeps, which is used in place of the model."""
    is_in_project: bool = field(default=False, compare=False)
    """It printed once, and so is spared any limit that was lowered since."""

    @property
    def is_svg(self) -> bool:
        return self.label.lower().endswith(".svg")

    def adjustment_for(self, crop: str | None) -> Adjustment:
        """The user's adjustment or, failing that, the frame stored for this crop."""
        own = self.adjustment
        if self.framed == (crop or "none", UNADJUSTED):
            return replace(own, is_guessed=True)
        is_set = own.sets_frame or own.cut_out or own.asks_for_sticker
        if is_set or not self.framed or self.framed[0] != crop:
            return own
        return replace(self.framed[1], turns=own.turns)


@dataclass(frozen=True)
class Found:
    files: tuple[PictureFile, ...]
    skipped: tuple[str, ...]
    """The labels of files that are neither pictures nor the system's."""
    own_output: tuple[str, ...] = ()
    """The labels of pictures that were left out because deckmaker wrote them."""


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
    with open_zips() as open_zip:
        own = {entry for entry in entries if entry.is_picture and _is_own_output(entry, open_zip)}
    own_places = {entry.place for entry in own}
    for entry in sorted(entries, key=_order):
        label = str(PurePosixPath(_composed(source.name), entry.place))
        if entry in own:
            own_output.append(label)
        elif entry.is_picture:
            files.append(PictureFile(entry.place.stem, label, entry.path, entry.member))
        elif not _is_companion(entry.place, own_places):
            skipped.append(label)
    return Found(tuple(files), tuple(skipped), tuple(own_output))


def picture_file(path: Path) -> PictureFile:
    return PictureFile(_composed(path.stem), _composed(path.name), path)


def typed_file(typed: str, folder: Path) -> PictureFile:
    """The picture at a path that the user typed, starting from `folder`."""
    path = PurePosixPath(typed.replace("\\", "/"))
    file = picture_file(folder / path)
    # A deck records the label, so it must not tell of this computer's folders.
    return file if PureWindowsPath(typed).anchor else replace(file, label=str(path))


def member_name(member: zipfile.ZipInfo) -> str:
    """Decodes a zip member's name: macOS writes unmarked UTF-8, and Windows a DOS code page."""
    name = member.orig_filename
    if not member.flag_bits & _UTF8_FLAG:
        written = name.encode("cp437")
        try:
            name = written.decode("utf-8")
        except UnicodeDecodeError:
            name = written.decode("cp850")
    return _composed(name.replace("\\", "/"))


def why_unreadable(member: zipfile.ZipInfo) -> str | None:
    """Why a zip member cannot safely be read, worded to follow its name, or None."""
    if member.flag_bits & _ENCRYPTED_FLAG:
        return "is locked with a password. Unzip it, and give the folder."
    # Only these methods stop unpacking at the size that the zip declares.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "is zipped in an unusual way. Unzip it, and give the folder."
    return None


def member_bytes(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """Reads a zip member, and never more bytes than the zip declares."""
    with archive.open(member) as stream:
        return stream.read(member.file_size)


@contextmanager
def open_zips() -> Iterator[OpenZip]:
    """Opens each zip once, however many of its members are read."""
    with ExitStack() as stack:
        yield cache(lambda path: stack.enter_context(zipfile.ZipFile(path)))


def is_system_file(name: str) -> bool:
    return name.startswith(".") or name.lower() in _SYSTEM_NAMES


def natural_key(name: str) -> list[str | int]:
    """A sort key that puts 2 before 10, and ignores case, accents and the locale.

    >>> natural_key("Éclair 010b")
    ['eclair ', 10, 'b']
    """
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    runs = re.split("([0-9]{1,100})", plain)
    return [int(run) if n % 2 else run for n, run in enumerate(runs)]


@dataclass(frozen=True)
class _Entry:
    place: PurePosixPath
    path: Path
    member: int | None = None

    @property
    def is_picture(self) -> bool:
        return self.place.suffix.lower() in SUFFIXES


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
            yield _Entry(PurePosixPath(_composed(path.relative_to(folder).as_posix())), path)


def _composed(name: str) -> str:
    """The name in one spelling (macOS splits é in two), and free of bytes that are not text."""
    return unicodedata.normalize("NFC", re.sub("[\ud800-\udfff]", "\ufffd", name))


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


def _is_own_output(entry: _Entry, open_zip: OpenZip) -> bool:
    # A file that cannot be read stays among the pictures, and reading those names the fault.
    with suppress(OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
        if file := _open_entry(entry, open_zip):
            with file:
                return is_own_picture(file.read(MARK_WITHIN))
    return False


def _open_entry(entry: _Entry, open_zip: OpenZip) -> IO[bytes] | None:
    if entry.member is None:
        return entry.path.open("rb") if entry.path.is_file() else None
    member = open_zip(entry.path).infolist()[entry.member]
    return None if why_unreadable(member) else open_zip(entry.path).open(member)


def _order(entry: _Entry) -> tuple[list[list[str | int]], str]:
    names = (*entry.place.parent.parts, entry.place.stem)
    return [natural_key(name) for name in names], str(entry.place)


def _is_companion(place: PurePosixPath, own: Collection[PurePosixPath]) -> bool:
    """Whether a file that is no picture was written along with deckmaker's own pictures."""
    if place.name.endswith(("-credits.txt", "-steps.txt", "-object.json")):
        return any(picture.parent == place.parent for picture in own)
    return place.suffix == ".dxf" and place.with_suffix(".svg") in own
