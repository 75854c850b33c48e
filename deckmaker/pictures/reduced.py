"""Decodes a camera's photo once, into a reduced copy from which all else is made."""

import io
from dataclasses import dataclass, replace

import PIL
from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile

from deckmaker.pictures import cache, content
from deckmaker.pictures.decoding import WHOLE, Decoded, Window, decode, open_bitmap
from deckmaker.pictures.trimmed import Trimmed

FROM_CAMERAS = ("JPEG", "MPO", "HEIF")
MOST_SIDE, _LEAST_SIDE = 2400, 1700
"""A JPEG decodes quickly to a size between them. The least lets 45 mm be zoomed three times."""
_QUALITY, _QUALITY_UNREDUCED = 90, 95
ENCODER = PIL.__version__
USUAL_SIDE = 934
"""As for a card of the usual size. Photos are judged at this size, whatever their card's."""
SPARE = 1.3
"""Scaling down by less than this costs more time than the spare pixels ever do."""


@dataclass(frozen=True)
class Bitmap:
    """A bitmap's file, and its reduced copy."""

    original: bytes
    copy: bytes
    """A plain JPEG, or else the original. A project stores it, so both share later stages."""
    full_size: tuple[int, int] = (0, 0)
    copy_side: int = 0
    """The last two are 0 if the copy is the original."""

    @classmethod
    def of(cls, data: bytes) -> "Bitmap":
        size = _size_to_copy(data)
        if not size or not (copy := cache.kept(data, f"copy-1-{ENCODER}", lambda: _copy(data))):
            return cls(data, data)
        return cls(data, copy, size, max(Image.open(io.BytesIO(copy)).size))

    def copy_has(self, side: float) -> bool:
        """Whether there is a copy that is so many pixels long, or as long as the original."""
        return self.copy_side > 0 and self.copy_side >= min(side, max(self.full_size))

    def decode(
        self, side: int, needs: float, window: Window = WHOLE, zoom: float = 1, spare: float = 1
    ) -> Decoded:
        """Decodes the copy, unless the whole picture `needs` to be more pixels long."""
        if not self.copy_has(needs):
            return decode(self.original, side, window, zoom, spare)
        return replace(decode(self.copy, side, window, zoom, spare), full_size=self.full_size)


def as_jpeg(image: Image.Image, *, is_reduced: bool) -> bytes:
    image = image if image.mode == "RGB" else image.convert("RGB")  # A copy would be large.
    quality = _QUALITY if is_reduced else _QUALITY_UNREDUCED
    image.save(file := io.BytesIO(), "jpeg", quality=quality, subsampling=0)
    return file.getvalue()


def is_plain_jpeg(image: Image.Image, data: bytes) -> bool:
    """Phones also put data after the picture's end, so there must be one end, and that the last."""
    if not isinstance(image, JpegImageFile) or data.find(b"\xff\xd9") != len(data) - 2:
        return False
    others = [marker for marker, _ in image.applist if marker != "APP0"]
    return others == (["COM"] if Trimmed.of(image) else [])


def _size_to_copy(data: bytes) -> tuple[int, int] | None:
    try:
        with open_bitmap(data) as image:
            if image.format not in FROM_CAMERAS or Trimmed.of(image):
                return None
            is_like_a_copy = max(image.size) <= MOST_SIDE and is_plain_jpeg(image, data)
            return None if is_like_a_copy else image.size
    except Exception:  # Decoding will say what is wrong.
        return None


def _copy(data: bytes) -> bytes:
    """Nothing, if the picture has transparency."""
    decoded = decode(data, MOST_SIDE, zoom=_LEAST_SIDE / MOST_SIDE)
    is_reduced = max(decoded.full_size) > MOST_SIDE
    return (
        as_jpeg(decoded.image, is_reduced=is_reduced) if content.is_opaque(decoded.image) else b""
    )
