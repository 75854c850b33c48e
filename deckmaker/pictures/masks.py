"""Finds the mask of a photo's subject once, and keeps it in a cache on this computer."""

import hashlib
import os
import threading
from contextlib import suppress
from pathlib import Path

from PIL import Image
from platformdirs import user_cache_path

from deckmaker.drawing.pixels import on_white
from deckmaker.pictures.decoding import decode
from deckmaker.pictures.model import SHA256, SIDE, Model, NoModelError

_lock = threading.Lock()
_models: dict[Path | None, Model | str] = {}


def subject_mask(data: bytes, model: Path | None = None) -> Image.Image | None:
    """The mask of the whole upright photo in a file, or None if the model cannot be had."""
    if mask := known_mask(data):
        return mask
    with _lock:
        if model not in _models:
            try:
                _models[model] = Model(model)
            except NoModelError as error:
                _models[model] = str(error)
        if isinstance(loaded := _models[model], str):
            return None
        mask = loaded.mask(on_white(decode(data, SIDE).image))
    with suppress(OSError):
        path = _path(data)
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        mask.save(part := path.with_suffix(f".{os.getpid()}"), "png")
        part.replace(path)
    return mask


def known_mask(data: bytes) -> Image.Image | None:
    """The mask from the cache. The model is never run."""
    with suppress(OSError), Image.open(_path(data), formats=["PNG"]) as mask:
        return mask.convert("L")
    return None


def why_no_model() -> str:
    """Why `subject_mask` last gave None, as a sentence."""
    return next((why for why in reversed(_models.values()) if isinstance(why, str)), "")


def _path(data: bytes) -> Path:
    name = f"{hashlib.sha256(data).hexdigest()}-{SHA256[:8]}-{SIDE}.png"
    return user_cache_path("deckmaker", appauthor=False) / "masks" / name
