"""Reads picture files as artwork, in parallel, with a cache and within memory limits."""

import io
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

from PIL import Image

from deckmaker.drawing.geometry import Matrix
from deckmaker.drawing.graphics import Art, Placed, Raster, Sketch, Vector, placements
from deckmaker.messages import DeckmakerError, Message, counted
from deckmaker.options import refusal
from deckmaker.parallel import THREADS, in_parallel
from deckmaker.pictures import Picture, Treatment, masks
from deckmaker.pictures.bitmaps import KEPT_WHOLE, encoded, from_bitmap
from deckmaker.pictures.content import among_flags
from deckmaker.pictures.decoding import open_bitmap, takes_little_memory, turned_image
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
    status = file.path.stat()
    key = file.path.resolve(), file.member, status.st_size, status.st_mtime_ns
    made_from = key, treatment, file.adjustment, file.mask
    read = partial(_read, file, treatment, open_zip)
    picture = _CACHE.get(made_from, read)
    if not picture.lacks_mask:
        return picture
    data, waits = Bitmap.of(_contents(file, open_zip)).copy, treatment.waits_for_model
    mask = masks.subject_mask(data, treatment.model) if waits else masks.known_mask(data)
    return _CACHE.get((made_from, "masked"), read) if mask else picture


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


def _bytes_held(picture: Picture) -> int:
    held = 100_000  # Later stages remember things about artwork for as long as it lives.
    held += len(picture.mask or b"")
    for piece in placements([Placed(picture.art)]):
        if isinstance(piece.art, Raster | Vector):
            held += len(piece.art.data if isinstance(piece.art, Raster) else piece.art.svg)
    return held


def _read(file: PictureFile, treatment: Treatment, open_zip: OpenZip) -> Picture:
    with _FEW_AT_A_TIME:
        data = _contents(file, open_zip)
        is_light = not file.adjustment.cut_out and takes_little_memory(data)
        with nullcontext() if is_light else _ONE_AT_A_TIME:
            return _picture(file, data, treatment)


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


def _picture(file: PictureFile, data: bytes, treatment: Treatment) -> Picture:
    adjustment = file.adjustment
    if not file.is_svg:
        picture = from_bitmap(data, treatment, adjustment, file.mask)
        # A framed photo was turned first, so that its faces could be found.
        return picture if picture.framing else _turned(picture, adjustment.turns)
    if adjustment.sets_frame or adjustment.cut_out:
        raise UnusableError("is an SVG, which can only be turned. To frame or cut it, use a PNG.")
    from deckmaker.pictures.vectors import from_svg

    return _turned(from_svg(data, treatment, is_in_project=file.is_in_project), adjustment.turns)


def _turned(picture: Picture, turns: int) -> Picture:
    """Gives finished artwork its quarter turns, clockwise. Vectors stay vectors."""
    if not turns:
        return picture
    matrix, width, height = Matrix(), picture.art.width, picture.art.height
    for _ in range(turns):
        matrix, width, height = Matrix(0, 1, -1, 0, height, 0) @ matrix, height, width
    art: Art = picture.art
    if isinstance(art, Raster) and art.kind == "png":
        art = encoded(turned_image(Image.open(io.BytesIO(art.data)), turns), "png")
    elif isinstance(art, Vector):
        # Placed in a sketch, it would lose its text when it is drawn as pixels.
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}">'
            f'<g transform="matrix{tuple(matrix)}">{art.svg}</g></svg>'
        )
        art = replace(art, svg=svg, width=width, height=height)
    else:
        art = Sketch((Placed(art, matrix),), width, height)
    return replace(picture, art=art, frame=picture.frame and picture.frame.transformed(matrix))


def _pixels_kept(file: PictureFile, side: float) -> float:
    if file.is_svg:
        return 0
    data = picture_bytes(file)
    try:
        with open_bitmap(data) as image:
            return image.width * image.height * min(1, side / max(image.size)) ** 2
    except Exception:  # A camera's own format, or too large for Pillow to open unasked.
        return side**2
