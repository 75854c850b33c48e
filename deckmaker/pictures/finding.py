"""Lists the pictures in a folder or a zip. Printed decks depend on the order, so it is frozen."""

import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO

from deckmaker.drawing.svg import MAKER, MAKER_ATTRIBUTE
from deckmaker.messages import DeckmakerError
from deckmaker.pictures.adjustment import Adjustment
from deckmaker.pictures.limits import MEGABYTE, MOST_FILES, MOST_UNZIPPED_BYTES

# The members of a zip that may come from anyone, and from any system.

_ENCRYPTED_FLAG, _UTF8_FLAG = 0x1, 0x800


def member_name(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 without saying so. Windows writes its DOS code page, or backslashes."""
    name = member.orig_filename
    if not member.flag_bits & _UTF8_FLAG:
        written = name.encode("cp437")
        try:
            name = written.decode("utf-8")
        except UnicodeDecodeError:
            name = written.decode("cp850")
    return composed(name.replace("\\", "/"))


def composed(name: str) -> str:
    """The name in one spelling (macOS splits é in two), and free of bytes that are not text."""
    return unicodedata.normalize("NFC", re.sub("[\ud800-\udfff]", "\ufffd", name))


def why_unreadable(member: zipfile.ZipInfo) -> str | None:
    """Worded to follow a name. None if the member can safely be read."""
    if member.flag_bits & _ENCRYPTED_FLAG:
        return "is locked with a password. Unzip it, and give the folder."
    # Only these methods stop unpacking at the size that the zip declares.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "is zipped in an unusual way. Unzip it, and give the folder."
    return None


def member_bytes(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """No more than the zip declares."""
    with archive.open(member) as stream:
        return stream.read(member.file_size)


# Tells the files that deckmaker wrote from the user's pictures, by their first bytes.
#
# Version 0.1 left no mark. Its files are known by what they have in common, and any doubt is
# settled in favour of keeping a picture.

Reader = Callable[[PurePosixPath, int], bytes]
"""Gives up to so many bytes from the start of a file, or none if it cannot be read."""

_HEAD = 4096
_MOST_CARD_BYTES, _MOST_CARD_PIXELS = 30_000_000, 30_000_000
_PNG = rb"\x89PNG\r\n\x1a\n\0\0\0\rIHDR.{17}"
_SIGNS = (
    _PNG + rb".*?tEXtSoftware\0" + MAKER.encode(),
    rb"(?:[^<]|<[?!])*<svg\s[^>]*" + f'{MAKER_ATTRIBUTE}="{MAKER}"'.encode(),
    _PNG + rb"\0\0\0NtEXtCopyright\0Pictures: Twemoji, \xa9 Twitter, Inc\. and other contributors",
    rb'<svg xmlns="[^"]+" xmlns:xlink="[^"]+" xmlns:inkscape="[^"]+" width="([\d.]+)mm" '
    rb'height="([\d.]+)mm" viewBox="0 0 \1 \2"><title>[^<]*, [\d,]+ cards?: [^<]+</title><de',
)
_BARE_PNG = re.compile(_PNG + rb"\0\0\0\tpHYs.{13}(?=.{4}IDAT)", re.DOTALL)
_CARD_NAME = re.compile(
    r"(?:spotit|proset|hamilternion)-(?:set\d\d-)?"
    r"(?:\d{3}|rules-\d+|(?P<back>back(?:-[AB])?)|(?P<sheet>sheet-\d+))\.png"
)


def own_pictures(places: Collection[PurePosixPath], read: Reader) -> set[PurePosixPath]:
    own = set()
    unmarked: dict[PurePosixPath, dict[PurePosixPath, bytes]] = defaultdict(dict)
    for place in places:
        head = read(place, _HEAD)
        if any(re.match(sign, head, re.DOTALL) for sign in _SIGNS):
            own.add(place)
        elif _CARD_NAME.fullmatch(place.name) and (header := _BARE_PNG.match(head)):
            unmarked[place.parent][place] = header[0]
    marked_sheets = [place for place in own if _is_named(place, "sheet")]
    for folder, headers in unmarked.items():
        own.update(_unmarked_cards(headers, read))
        sheets = [
            p for p in (*marked_sheets, *headers) if p.parent == folder and _is_named(p, "sheet")
        ]
        if sheets and (backs := [place for place in headers if _is_named(place, "back")]):
            own.update(sheets, backs)  # Tabletop Simulator's
    return own


def is_companion(place: PurePosixPath, own: Collection[PurePosixPath]) -> bool:
    """Whether a file that is no picture was written along with some of these."""
    if place.name.endswith(("-credits.txt", "-steps.txt", "-object.json")):
        return any(picture.parent == place.parent for picture in own)
    return place.suffix == ".dxf" and place.with_suffix(".svg") in own


def _is_named(place: PurePosixPath, kind: str) -> bool:
    name = _CARD_NAME.fullmatch(place.name)
    return bool(name and name[kind])


def _unmarked_cards(headers: dict[PurePosixPath, bytes], read: Reader) -> Iterator[PurePosixPath]:
    """A deck's cards are all of one size and resolution, so only the first is looked at."""
    decks: dict[bytes, list[PurePosixPath]] = defaultdict(list)
    for place in sorted(headers):
        decks[headers[place]].append(place)
    for deck in decks.values():
        has_back = any(_is_named(place, "back") for place in deck[1:])
        if _shows_a_card(read(deck[0], _MOST_CARD_BYTES), may_be_flat=has_back):
            yield from deck


def _shows_a_card(png: bytes, *, may_be_flat: bool) -> bool:
    """A card reaches all four sides of its picture, and is white there."""
    from PIL import PngImagePlugin

    try:
        with PngImagePlugin.PngImageFile(io.BytesIO(png)) as image:
            (width, height), inset = image.size, 3
            if width * height > _MOST_CARD_PIXELS or not (image.mode == "RGBA" or may_be_flat):
                return False
            rim = [(x, height // 2) for x in (inset, width - 1 - inset)]
            rim += [(width // 2, y) for y in (inset, height - 1 - inset)]
            return all(image.getpixel(point) in ((255,) * 3, (255,) * 4) for point in rim)
    except (OSError, SyntaxError, ValueError, IndexError):  # Reading it will name the fault.
        return False


# Lists the pictures in a folder or a zip. Printed decks depend on the order, so it is frozen.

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
