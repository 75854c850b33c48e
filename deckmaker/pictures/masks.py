"""Finds a photo's subject and faces once, and keeps them in a cache on this computer."""

import hashlib
import io
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from threading import Lock

from PIL import Image

from deckmaker.drawing.pixels import on_white
from deckmaker.messages import DeckmakerError
from deckmaker.pictures.decoding import Window, decode, turned_image
from deckmaker.pictures.limits import MEGABYTE
from deckmaker.pictures.model import SHA256, SIDE, Model, NoModelError, cache_folder
from deckmaker.progress import Progress, unreported
from deckmaker.safe_write import save

_MOST_BYTES = 50 * MEGABYTE
_FACE_SIDE, _FACE_SPARE = 934, 1.3
"""As for a card of the usual size, on which the judging of stickers was measured."""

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
        _keep(file.getvalue(), _path(data))
        return mask


def known_mask(data: bytes) -> Image.Image | None:
    """The mask from the cache. The model is never run."""
    path = _path(data)
    try:
        with Image.open(path, formats=["PNG"]) as file:
            mask = file.convert("L")
    except (OSError, SyntaxError, ValueError):
        return None
    with suppress(OSError):
        os.utime(path)
    return mask


def faces_in(data: bytes, turns: int) -> tuple[Window, ...]:
    """The faces that a sticker must hold. They are sought at one size, whatever the card's."""
    path = _path(data).with_suffix(f".faces-{turns}.json")
    with suppress(OSError, ValueError):
        return tuple(map(tuple, json.loads(path.read_bytes())))
    from deckmaker.pictures.faces import find_faces

    photo = decode(data, _FACE_SIDE, spare=_FACE_SPARE).image
    faces = find_faces(turned_image(photo, turns))
    _keep(json.dumps(faces).encode(), path)
    return faces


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


def _path(data: bytes) -> Path:
    name = f"{hashlib.sha256(data).hexdigest()}-{SHA256[:8]}-{SIDE}.png"
    return cache_folder() / "masks" / name


def _keep(contents: bytes, path: Path) -> None:
    """Adds a file to the cache, and drops those that were used longest ago if it is full."""
    with suppress(DeckmakerError, OSError):  # A full or read-only cache only costs time.
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        save([(path, contents)], force=True)
        statuses = {each: each.stat() for each in path.parent.glob(f"*-{SIDE}.*")}
        held = 0
        for each in sorted(statuses, key=lambda each: -statuses[each].st_mtime_ns):
            held += statuses[each].st_size
            if held > _MOST_BYTES:
                each.unlink()
