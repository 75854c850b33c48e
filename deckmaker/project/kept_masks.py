"""The `mask` that a record keeps beside a photo's `file`, so that no model is needed again."""

import io
from dataclasses import replace

from PIL import Image

from deckmaker.messages import DeckmakerError
from deckmaker.pictures.finding import PictureFile
from deckmaker.pictures.limits import MEGABYTE
from deckmaker.project.tables import FindFile, KeepFile, Table

MASKS_FOLDER = "masks/"
_MOST_BYTES, _LONGEST_SIDE = 2 * MEGABYTE, 1024

Image.new("L", (8, 8)).save(_blank := io.BytesIO(), "png")
NO_SUBJECT = _blank.getvalue()
"""The mask of a photo that stays whole, which a record writes as `false`."""


def file_record(file: PictureFile, keep: KeepFile) -> Table:
    """The key `file`, and `mask` if it has one."""
    if file.mask is None:
        return {"file": keep(file)}
    return {"file": keep(file), "mask": file.mask != NO_SUBJECT and keep(file.mask)}


def read_file(record: Table, find: FindFile) -> PictureFile:
    """The inverse of `file_record`."""
    file, name = find(record.get("file")), record.get("mask")
    if name is None:
        return file
    return replace(file, mask=NO_SUBJECT if name is False else _checked_png(find(name)))


def _checked_png(mask: PictureFile) -> bytes:
    try:
        if mask.path.stat().st_size <= _MOST_BYTES:
            with Image.open(mask.path, formats=["PNG"]) as image:
                if max(image.size) <= _LONGEST_SIDE:
                    image.verify()
                    return mask.path.read_bytes()
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        pass
    raise DeckmakerError(
        f"the mask {mask.label} must be a PNG of at most {_LONGEST_SIDE:,} pixels a side and "
        f"{_MOST_BYTES // MEGABYTE} MB. Replace it, or delete the photo's mask."
    )
