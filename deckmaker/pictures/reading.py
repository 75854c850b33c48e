"""Reads picture files as artwork, in parallel, with a cache and within memory limits."""

import stat
import zipfile
import zlib
from collections import OrderedDict
from collections.abc import Callable, Collection, Hashable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Lock, Semaphore
from weakref import WeakValueDictionary

from deckmaker.drawing.graphics import Placed, Raster, Vector, placements
from deckmaker.messages import DeckmakerError, Message, counted
from deckmaker.options import refusal
from deckmaker.parallel import THREADS, in_parallel
from deckmaker.pictures import Picture, Treatment, masks
from deckmaker.pictures.bitmaps import KEPT_WHOLE, from_bitmap, turned
from deckmaker.pictures.content import among_flags
from deckmaker.pictures.decoding import open_bitmap, takes_little_memory
from deckmaker.pictures.finding import OpenZip, PictureFile, member_bytes, open_zips, why_unreadable
from deckmaker.pictures.limits import MEGABYTE, MOST_FILE_BYTES, UnusableError, check_bytes, damaged
from deckmaker.pictures.reduced import Bitmap
from deckmaker.progress import Progress, unreported

_TASK = "Reading pictures"

# These bound the memory, however many builds are reading.
_FEW_AT_A_TIME, _ONE_AT_A_TIME = Semaphore(THREADS), Lock()

_MOST_PIXELS = 200_000_000
"""Each takes 6 to 8 bytes until the deck is written."""


def read_pictures(
    files: Sequence[PictureFile], treatment: Treatment, progress: Progress = unreported
) -> list[Picture]:
    """A picture for each file, or one error that names every file that cannot be used."""
    pictures, problems = [], []
    with (
        masks.finding_masks(progress, keeps_model=len(files) == 1),
        open_zips() as open_zip,
        in_parallel(lambda file: _picture_or_problem(file, treatment, open_zip), files) as results,
    ):
        for number, result in enumerate(results, 1):
            if isinstance(result, Picture):
                pictures.append(result)
            else:
                problems.append(result)
            progress(_TASK, number / len(files))
        if problems:
            heading = f"Cannot use {counted(len(problems), 'picture')}. Repair, replace or remove:"
            raise DeckmakerError(Message("\n  ").join([heading, *problems]))
        for index in among_flags(pictures) if treatment.background == "auto" else ():
            whole = _read_cached(files[index], replace(treatment, background="keep"), open_zip)
            pictures[index] = replace(whole, notes=(KEPT_WHOLE,))
    return pictures


def why_no_masks(undone: str, treatment: Treatment) -> str:
    """The line for pictures that lack their masks, and so were not, say, "cut out"."""
    if not treatment.waits_for_model:
        return f"Photos will be {undone} when you download the deck, and may look different there."
    return Message(f"Photos were not {undone}. ") + masks.why_no_model()


def picture_bytes(file: PictureFile) -> bytes:
    """The file's contents, from disk or from its zip."""
    try:
        with open_zips() as open_zip:
            return _contents(file, open_zip)
    except UnusableError as problem:
        raise DeckmakerError(file.label + f" {problem}") from None


def bitmap_of(file: PictureFile) -> Bitmap:
    return _in_use.get(_version(file)) or Bitmap.of(picture_bytes(file))


def refuse_too_many_pixels(files: Collection[PictureFile], card_side: int) -> None:
    """Refuses large photos on huge cards before decoding, as they take gigabytes.

    A picture keeps the pixels that it needs to span about half a card, if it has so many.
    """
    side = card_side / 2
    if len(files) * side**2 <= _MOST_PIXELS:
        return
    pixels = 0.0
    for file in files:
        pixels += _pixels_kept(file, side)
        if pixels > _MOST_PIXELS:
            raise refusal(
                "size",
                f"on cards this large, the {len(files)} pictures would come to more than the "
                f"limit of {_MOST_PIXELS / 1e6:.0f} megapixels. Use smaller cards, or copies of "
                f"the pictures at most {int((_MOST_PIXELS / len(files)) ** 0.5):,} pixels long.",
            )


def _picture_or_problem(
    file: PictureFile, treatment: Treatment, open_zip: OpenZip
) -> Picture | str:
    try:
        return _read_cached(file, treatment, open_zip)
    except UnusableError as problem:
        return file.label + f" {problem}"
    except OSError as error:
        reason = f" cannot be opened ({error.strerror}). Check its name and permissions."
        return file.label + reason


def _read_cached(file: PictureFile, treatment: Treatment, open_zip: OpenZip) -> Picture:
    adjustment = file.adjustment_for(treatment.crop)
    is_guessed = adjustment.is_guessed or treatment.guesses_frames
    file = replace(file, adjustment=replace(adjustment, is_guessed=is_guessed))
    made_from = _version(file), treatment, file.adjustment, file.mask
    read = partial(_read, file, treatment, open_zip)
    picture = _CACHE.get(made_from, read)
    if not picture.lacks_mask:
        return picture
    data, waits = bitmap_of(file).copy, treatment.waits_for_model
    mask = masks.subject_mask(data, treatment.model) if waits else masks.known_mask(data)
    return _CACHE.get((made_from, "masked"), read) if mask else picture


def _version(file: PictureFile) -> Hashable:
    status = file.path.stat()
    return file.path.resolve(), file.member, status.st_size, status.st_mtime_ns


class _PictureCache:
    """The pictures last used. While it keeps one, every thread is given the very same object."""

    def __init__(self, most_bytes: int) -> None:
        self._free = most_bytes
        self._pictures: OrderedDict[Hashable, Picture] = OrderedDict()
        self._lock = Lock()
        self._being_read: WeakValueDictionary[Hashable, Lock] = WeakValueDictionary()

    def get(self, key: Hashable, read: Callable[[], Picture]) -> Picture:
        with self._lock:
            turn = self._being_read.setdefault(key, Lock())
        with turn:
            return self._store(key, self._pictures.get(key) or read())

    def _store(self, key: Hashable, picture: Picture) -> Picture:
        with self._lock:
            if key not in self._pictures:
                self._pictures[key] = picture
                self._free -= _bytes_held(picture)
            self._pictures.move_to_end(key)
            while self._free < 0:
                self._free += _bytes_held(self._pictures.popitem(last=False)[1])
            return picture


_CACHE = _PictureCache(150 * MEGABYTE)
_in_use: WeakValueDictionary[Hashable, Bitmap] = WeakValueDictionary()
"""Those that some artwork is made from. Another crop of one shares it, and reads no file."""


def _bytes_held(picture: Picture) -> int:
    held = 100_000  # Later stages remember things about artwork for as long as it lives.
    held += len(picture.mask or b"")
    for piece in placements([Placed(picture.art)]):
        if isinstance(piece.art, Raster | Vector):
            held += len(piece.art.source if isinstance(piece.art, Raster) else piece.art.svg)
    return held


def _read(file: PictureFile, treatment: Treatment, open_zip: OpenZip) -> Picture:
    adjustment, version = file.adjustment, _version(file)
    with _FEW_AT_A_TIME:
        bitmap = _in_use.get(version)
        data = bitmap.copy if bitmap else _contents(file, open_zip)
        is_small = len(data) < MEGABYTE if file.is_svg else bitmap or takes_little_memory(data)
        with nullcontext() if is_small and not adjustment.cut_out else _ONE_AT_A_TIME:
            if file.is_svg:
                return _drawing(file, data, treatment)
            bitmap = bitmap or Bitmap.of(data, partial(picture_bytes, file))
            if bitmap.copy_has(0):
                _in_use[version] = bitmap
            return from_bitmap(bitmap, treatment, adjustment, file.mask)


def _contents(file: PictureFile, open_zip: OpenZip) -> bytes:
    return _from_disk(file.path) if file.member is None else _unzipped(file, file.member, open_zip)


def _from_disk(path: Path) -> bytes:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise UnusableError("is not an ordinary file. Put a picture in its place.")
    check_bytes(status.st_size, MOST_FILE_BYTES)
    return path.read_bytes()


def _unzipped(file: PictureFile, position: int, open_zip: OpenZip) -> bytes:
    try:
        archive = open_zip(file.path)
        member = archive.infolist()[position]
        check_bytes(member.file_size, MOST_FILE_BYTES)
        if problem := why_unreadable(member):
            raise UnusableError(problem)
        return member_bytes(archive, member)
    except (zipfile.BadZipFile, zlib.error, EOFError, IndexError):
        raise damaged("it does not unzip") from None


def _drawing(file: PictureFile, svg: bytes, treatment: Treatment) -> Picture:
    if file.adjustment.sets_frame or file.adjustment.cut_out:
        raise UnusableError("is an SVG, which can only be turned. To frame or cut it, use a PNG.")
    from deckmaker.pictures.vectors import from_svg

    return turned(from_svg(svg, treatment, is_in_project=file.is_in_project), file.adjustment.turns)


def _pixels_kept(file: PictureFile, side: float) -> float:
    if file.is_svg:
        return 0
    data = picture_bytes(file)
    try:
        with open_bitmap(data) as image:
            return image.width * image.height * min(1, side / max(image.size)) ** 2
    except Exception:  # A camera's own format, or too large for Pillow to open unasked.
        return side**2
