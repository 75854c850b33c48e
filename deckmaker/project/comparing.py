"""Finds what would be lost if one project took the place of another."""

import io
import json
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from PIL import Image, ImageChops

from deckmaker.messages import DeckmakerError, counted, listed
from deckmaker.pictures.finding import SUFFIXES
from deckmaker.project.archive import MANIFEST, Files, read_files, read_manifest
from deckmaker.project.kept_masks import MASKS_FOLDER
from deckmaker.project.migration import in_todays_format
from deckmaker.project.tables import Table, entry

_THUMBNAIL, _MOST_DIFFERENCE = (48, 48), 4


def loss_in_replacing(path: Path, new: Files, *, is_revision: bool = False) -> str:
    """Why the project at that path must not give way to the new one, or "" if it may.

    A revision of it is meant to have other pictures.
    """
    try:
        old = read_files(path)
        record = _record(old)
        pictures = [] if is_revision else _lost_pictures(old, new, entry(record, "options", dict))
    except (DeckmakerError, OSError):
        return "it is not a project that this deckmaker can read"
    edits = set(_hand_edits(record)) - set(_hand_edits(_record(new)))
    lost = [f"{counted(len(pictures), 'picture')} ({listed(pictures, most=3)})"] if pictures else []
    lost += [counted(len(edits), "hand edit")] if edits else []
    return f"it holds {listed(lost)} that the new project lacks" if lost else ""


def _record(files: Files) -> Table:
    return in_todays_format(read_manifest(files[MANIFEST]), files)


def _lost_pictures(old: Files, new: Files, options: Table) -> list[str]:
    kept = set(new.values())
    templates = options.get("template"), options.get("back_template")
    return [
        PurePosixPath(name).name
        for name, content in old.items()
        if PurePosixPath(name).suffix.lower() in SUFFIXES
        and not name.startswith(MASKS_FOLDER)
        and content not in kept
        and not (name in new and (name in templates or _look_the_same(content, new[name])))
    ]


def _look_the_same(*pictures: bytes) -> bool:
    """A photo is stored at a size that depends on the cards', so its bytes may differ."""
    try:
        images = (Image.open(io.BytesIO(data), formats=["JPEG", "PNG"]) for data in pictures)
        first, second = (image.convert("RGBA").resize(_THUMBNAIL) for image in images)
    except (OSError, ValueError, Image.DecompressionBombError):
        return False
    return max(ImageChops.difference(first, second).tobytes()) <= _MOST_DIFFERENCE


def _hand_edits(value: Any) -> Iterator[str]:
    """The edited cards and adjusted pictures anywhere in a record, in a form to compare."""
    if isinstance(value, dict):
        cards = edits if isinstance(edits := value.get("edits"), list) else []
        pictures = [(value.get("file"), value["adjust"])] if value.get("adjust") else []
        yield from (json.dumps(edit, sort_keys=True, default=str) for edit in cards + pictures)
        value = list(value.values())
    for inner in value if isinstance(value, list) else ():
        yield from _hand_edits(inner)
