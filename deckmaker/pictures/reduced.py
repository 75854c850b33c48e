"""Decodes a camera's photo once, into a reduced copy from which all else is made."""

import io
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import PIL
from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile

from deckmaker.pictures import cache, content
from deckmaker.pictures.decoding import (
    DRAFT_SLACK,
    WHOLE,
    Decoded,
    PixelSize,
    Window,
    decode,
    open_bitmap,
    quickly_scaled,
)
from deckmaker.pictures.trimmed import Trimmed

FROM_CAMERAS = ("JPEG", "MPO", "HEIF")
MOST_SIDE, _LEAST_SIDE = 2400, 1700
"""A JPEG decodes quickly to a size between them. The least lets 45 mm be zoomed three times."""
_SMALL_SIDE = 500
"""Enough for a preview, and for most symbols in print. It decodes five times as fast."""
_QUALITY, _QUALITY_UNREDUCED = 90, 95
ENCODER = PIL.__version__
USUAL_SIDE = 934
"""As for a card of the usual size. Photos are judged at this size, whatever their card's."""
SPARE = 1.3
"""Scaling down by less than this costs more time than the spare pixels ever do."""


@dataclass(frozen=True)
class Bitmap:
    """A bitmap's file, by way of its reduced copy."""

    copy: bytes = field(repr=False)
    """A plain JPEG, or else the original. A project stores it, so both share later stages."""
    original: Callable[[], bytes] = field(compare=False)
    full_size: PixelSize = field(default=(0, 0), compare=False)
    size: PixelSize = (0, 0)
    """Of the copy. The last two are 0 unless that is a plain JPEG."""
    _stages: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)

    @classmethod
    def of(cls, data: bytes, read_again: Callable[[], bytes] | None = None) -> "Bitmap":
        """With `read_again`, a large original need not stay in memory."""
        size, is_like_a_copy = _as_from_camera(data)
        if size and is_like_a_copy:
            return cls(data, lambda: data, size, size)
        if size and (copy := cache.kept(data, f"copy-2-{ENCODER}", lambda: _copy(data))):
            return cls(copy, read_again or (lambda: data), size, _opened(copy).size)
        return cls(data, lambda: data)

    def copy_has(self, side: float) -> bool:
        """Whether there is a copy that is so many pixels long, or as long as the original."""
        return any(self.size) and max(self.size) >= min(side, max(self.full_size))

    def decode(
        self, side: int, needs: float, window: Window = WHOLE, zoom: float = 1, spare: float = 1
    ) -> Decoded:
        """Decodes the copy, unless the whole picture `needs` to be more pixels long."""
        if not self.copy_has(needs):
            return decode(self.original(), side, window, zoom, spare)
        return replace(decode(self.copy, side, window, zoom, spare), full_size=self.full_size)

    def part(self, window: Window, size: PixelSize) -> Image.Image:
        """That part of the copy in RGB, decoded no more finely than that size needs."""
        left, top, right, bottom = window
        needs = size[0] / (right - left), size[1] / (bottom - top)
        is_small = max(needs) <= _SMALL_SIDE < max(self.size) / SPARE
        image = _opened(self.small_copy() if is_small else self.copy)
        drafted = image.draft(None, (round(DRAFT_SLACK * needs[0]) or 1, 1))
        width, height = drafted[1][2:] if drafted else image.size
        box = left * width, top * height, right * width, bottom * height
        return image.resize(size, Image.Resampling.HAMMING, box).convert("RGB")

    def finding(self, stage: str, find: Callable[[], object]) -> Any:
        """What `find` tells of the copy, as JSON has it. It is kept in memory and in the cache."""
        if stage not in self._stages:
            self._stages[stage] = cache.kept_json(self.copy, stage, find)
        return self._stages[stage]

    def small_copy(self, usual: Image.Image | None = None) -> bytes:
        """A JPEG. It is made from the copy at the usual size, which may be at hand."""

        def make() -> bytes:
            image = usual or decode(self.copy, USUAL_SIDE, spare=SPARE).image
            return as_jpeg(quickly_scaled(image, _SMALL_SIDE), is_reduced=False)  # It may print.

        if not (small := self._stages.get(stage := f"small-3-{ENCODER}")):
            small = self._stages[stage] = cache.kept(self.copy, stage, make)
        return bytes(small)


def as_jpeg(image: Image.Image, *, is_reduced: bool) -> bytes:
    image = image if image.mode == "RGB" else image.convert("RGB")  # A copy would be large.
    quality = _QUALITY if is_reduced else _QUALITY_UNREDUCED
    # At half this size, colours are still sharper than any card shows.
    colours = "4:2:0" if is_reduced and max(image.size) >= _LEAST_SIDE * DRAFT_SLACK else "4:4:4"
    image.save(file := io.BytesIO(), "jpeg", quality=quality, subsampling=colours)
    return file.getvalue()


def is_plain_jpeg(image: Image.Image, data: bytes) -> bool:
    """Phones also put data after the picture's end, so there must be one end, and that the last."""
    if not isinstance(image, JpegImageFile) or data.find(b"\xff\xd9") != len(data) - 2:
        return False
    others = [marker for marker, _ in image.applist if marker != "APP0"]
    return others == (["COM"] if Trimmed.of(image) else [])


def _opened(jpeg: bytes) -> JpegImageFile:
    image = JpegImageFile(io.BytesIO(jpeg))
    image.decodermaxblock = len(jpeg)  # Between blocks, the decoder waits for Python's lock.
    return image


def _as_from_camera(data: bytes) -> tuple[PixelSize | None, bool]:
    """The size of a picture from a camera, and whether it can be its own copy."""
    try:
        with open_bitmap(data) as image:
            if image.format not in FROM_CAMERAS or Trimmed.of(image):
                return None, False
            return image.size, max(image.size) <= MOST_SIDE and is_plain_jpeg(image, data)
    except Exception:  # Decoding will say what is wrong.
        return None, False


def _copy(data: bytes) -> bytes:
    """Nothing, if the picture has transparency."""
    decoded = decode(data, MOST_SIDE, zoom=_LEAST_SIDE / MOST_SIDE)
    is_reduced = max(decoded.full_size) > MOST_SIDE
    return (
        as_jpeg(decoded.image, is_reduced=is_reduced) if content.is_opaque(decoded.image) else b""
    )
