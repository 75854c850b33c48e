"""Decodes a camera's large photo once, into a reduced copy from which all else is made."""

import io
from dataclasses import dataclass, replace

import PIL
from PIL import Image

from deckmaker.pictures import cache, content
from deckmaker.pictures.decoding import WHOLE, Decoded, Window, decode, open_bitmap
from deckmaker.pictures.trimmed import Trimmed

FROM_CAMERAS = ("JPEG", "MPO", "HEIF")
MOST_SIDE, _LEAST_SIDE = 2400, 1700
"""A JPEG decodes quickly to a size between them. The least lets 45 mm be zoomed three times."""
QUALITY = 90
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
    """The last two are 0 unless it was reduced."""

    @classmethod
    def of(cls, data: bytes) -> "Bitmap":
        if not (size := _size_to_reduce(data)):
            return cls(data, data)
        if not (copy := cache.kept(data, f"reduced-1-{PIL.__version__}", lambda: _reduced(data))):
            return cls(data, data)
        return cls(data, copy, size, max(Image.open(io.BytesIO(copy)).size))

    def decode(
        self, side: int, needs: float, window: Window = WHOLE, zoom: float = 1, spare: float = 1
    ) -> Decoded:
        """Decodes the copy, unless the whole picture `needs` to be more pixels long."""
        if self.copy_side < needs:
            return decode(self.original, side, window, zoom, spare)
        return replace(decode(self.copy, side, window, zoom, spare), full_size=self.full_size)


def _size_to_reduce(data: bytes) -> tuple[int, int] | None:
    try:
        with open_bitmap(data) as image:
            is_large = image.format in FROM_CAMERAS and max(image.size) > MOST_SIDE
            return image.size if is_large and not Trimmed.of(image) else None
    except Exception:  # Decoding will say what is wrong.
        return None


def _reduced(data: bytes) -> bytes:
    """Nothing, if the picture has transparency."""
    image = decode(data, MOST_SIDE, zoom=_LEAST_SIDE / MOST_SIDE).image
    return as_jpeg(image, QUALITY) if content.is_opaque(image) else b""


def as_jpeg(image: Image.Image, quality: int) -> bytes:
    image = image if image.mode == "RGB" else image.convert("RGB")  # A copy would be large.
    image.save(file := io.BytesIO(), "jpeg", quality=quality, subsampling=0)
    return file.getvalue()
