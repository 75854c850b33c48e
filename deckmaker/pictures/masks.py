"""Finds a photo's subject and faces once, and keeps them in a cache on this computer."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from threading import Lock

from PIL import Image

from deckmaker.drawing.pixels import on_white
from deckmaker.pictures import cache
from deckmaker.pictures.decoding import Window, decode, turned_image
from deckmaker.pictures.model import SHA256, SIDE, Model, NoModelError
from deckmaker.pictures.reduced import SPARE, USUAL_SIDE, Bitmap
from deckmaker.progress import Progress, unreported

_MASK, _FACES = f"mask-1-{SHA256[:8]}-{SIDE}", "faces-1"

_progress: ContextVar[Progress] = ContextVar("progress", default=unreported)
_ONE_AT_A_TIME = Lock()
_models: dict[Path | None, Model] = {}
_failures: dict[Path | None, str] = {}
"""By the model's folder, the latest last. None is tried again, as each try can take seconds."""


def subject_mask(data: bytes, model: Path | None = None) -> Image.Image | None:
    """The mask of the whole upright photo in a file, or None if the model cannot be had.

    `model` is a folder with a copy of it, as is the setting DECKMAKER_MODEL.
    """
    if mask := known_mask(data):
        return mask
    folder = model or os.environ.get("DECKMAKER_MODEL")
    with _ONE_AT_A_TIME:
        if mask := known_mask(data):  # Another thread had the same photo.
            return mask
        if not (loaded := _model_in(Path(folder).expanduser() if folder else None)):
            return None
        mask = loaded.mask(on_white(decode(data, SIDE).image))
        mask.save(file := io.BytesIO(), "png")
        cache.keep(data, _MASK, file.getvalue())
        return mask


def known_mask(data: bytes) -> Image.Image | None:
    """The mask from the cache. The model is never run."""
    png = cache.known(data, _MASK)
    return Image.open(io.BytesIO(png), formats=["PNG"]).convert("L") if png else None


def faces_in(bitmap: Bitmap, turns: int) -> tuple[Window, ...]:
    """The faces in a file's turned photo. They are sought at one size, whatever the card's."""

    def search() -> tuple[Window, ...]:
        return faces_among(turned_image(decode(bitmap.copy, USUAL_SIDE, spare=SPARE).image, turns))

    return tuple(map(tuple, bitmap.finding(f"{_FACES}-{turns}", search)))


def faces_among(pixels: Image.Image) -> tuple[Window, ...]:
    """The faces in these very pixels."""

    def search() -> tuple[Window, ...]:
        from deckmaker.pictures.faces import find_faces

        return find_faces(pixels)

    return tuple(map(tuple, cache.kept_json(cache.source_of(pixels), _FACES, search)))


def why_no_model() -> str:
    """Why `subject_mask` last gave None, in whole sentences."""
    return [*_failures.values()][-1] if _failures else ""


@contextmanager
def finding_masks(progress: Progress, *, keeps_model: bool) -> Iterator[None]:
    """Reports a download. At the end it frees the model, unless more photos may follow."""
    token = _progress.set(progress)
    try:
        yield
    finally:
        _progress.reset(token)
        if not keeps_model:
            _models.clear()


def _model_in(folder: Path | None) -> Model | None:
    if folder in _failures:
        _failures[folder] = _failures.pop(folder)
        return None
    try:
        return _models.get(folder) or _models.setdefault(folder, Model(folder, _progress.get()))
    except NoModelError as error:
        _failures[folder] = str(error)
        return None
