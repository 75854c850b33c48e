"""The bytes of a photo or other bitmap become upright 8-bit sRGB pixels."""

import io
import math
import re
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError
from PIL.TiffImagePlugin import (
    BITSPERSAMPLE,
    STRIPBYTECOUNTS,
    STRIPOFFSETS,
    TILEBYTECOUNTS,
    TILEOFFSETS,
    ImageFileDirectory_v2,
    TiffImageFile,
)

from deckmaker.items.pictures.colours import in_srgb
from deckmaker.items.pictures.heif import is_cut_short
from deckmaker.items.pictures.limits import (
    MOST_JPEG_PIXELS,
    MOST_PIXELS,
    UnusableError,
    damaged,
    unsupported,
)
from deckmaker.items.pictures.scaling import quickly_scaled, scaled_down
from deckmaker.items.quiet import without_warnings

Window = tuple[float, float, float, float]
"""Left, top, right and bottom, as shares of a picture's width and height."""
WHOLE: Window = (0, 0, 1, 1)

# Pillow knows other formats, and starts Ghostscript for one of them.
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "HEIF", "AVIF")
_UNSUPPORTED = re.compile("unsupported|not supported|unknown (raw|pixel) mode", re.IGNORECASE)
_DEEP_FRAME = re.compile(rb"\xff[\xc1-\xc3]\x00[\x0b\x11][\x0c\x10]")
_IMPERSONAL = {"dpi", "aspect", "srgb", "transparency"}
_FEW_PIXELS, _FEW_JPEG_PIXELS = 2_500_000, 25_000_000
_NEARLY = 0.98
"""A JPEG decodes at a half, a quarter or an eighth. Just short beats four times the pixels."""

# Pillow's own limit turns away the 200-megapixel photos that phones now take.
Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS and max(Image.MAX_IMAGE_PIXELS, MOST_JPEG_PIXELS)


@dataclass(frozen=True)
class Decoded:
    image: Image.Image
    """In mode RGB or RGBA, without metadata."""
    full_size: tuple[int, int]
    """The size of the whole picture as it is stored."""
    is_plain_png: bool
    """Whether the file holds exactly these pixels and nothing else, so that it can be reused."""
    detail: Image.Image
    """The same picture before it was scaled down, in the file's own colours."""
    stored: Image.Image
    """It says what those colours mean."""

    def part(self, window: Window, longest_side: int) -> Image.Image:
        """A closer look, without decoding again."""
        part = self.detail.crop(in_pixels(window, self.detail.size))
        return _finished(quickly_scaled(part, longest_side), self.stored)


def decode(
    data: bytes, longest_side: int, window: Window = WHOLE, zoom: float = 1, spare: float = 1
) -> Decoded:
    """That part of the picture, scaled down to `longest_side` if it is over `spare` times that.

    Its `detail` is about `zoom` times as long or more, if the file has the pixels.
    """
    try:
        with (
            without_warnings("PIL"),  # about metadata that is dropped anyway
            Image.open(io.BytesIO(data), formats=_FORMATS) as image,
        ):
            if image.format == "HEIF" and is_cut_short(data):
                raise damaged("it is cut short")
            # Between blocks, the decoder waits for Python's lock.
            image.decodermaxblock = max(len(data), image.decodermaxblock)
            return _decoded(image, longest_side, window, zoom, spare)
    except UnusableError:
        raise
    except Image.DecompressionBombError:
        raise _too_many_pixels(MOST_PIXELS) from None
    except UnidentifiedImageError:
        if _is_deep_jpeg(data):
            raise unsupported("a JPEG of more than 8 bits") from None
        if _is_whole_tiff(data):
            raise unsupported("a rare kind of TIFF") from None
        raise damaged("not a picture" if data else "an empty file") from None
    except Exception as error:  # each decoder has its own ways of failing on a broken file
        if _UNSUPPORTED.search(str(error)):
            raise unsupported(" ".join(str(error).split())) from None
        raise damaged(" ".join(str(error).split())) from None


def takes_little_memory(data: bytes) -> bool:
    """Whether it is a small bitmap, or a JPEG of the kind that is scaled down as it is decoded."""
    try:
        with without_warnings("PIL"), Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            is_scalable = image.format in ("JPEG", "MPO") and "progressive" not in image.info
            return math.prod(image.size) <= (_FEW_JPEG_PIXELS if is_scalable else _FEW_PIXELS)
    except Exception:  # Decoding will say what is wrong.
        return False


def _is_whole_tiff(data: bytes) -> bool:
    """Whether the file has a TIFF's directory, and all the pixel data that it lists."""
    try:
        with without_warnings("PIL"):
            tags = ImageFileDirectory_v2(data[: 16 if data[2:3] == b"+" else 8])
            (file := io.BytesIO(data)).seek(tags.next)
            tags.load(file)
            starts = tags.get(STRIPOFFSETS) or tags[TILEOFFSETS]
            lengths = tags.get(STRIPBYTECOUNTS) or tags[TILEBYTECOUNTS]
            return bool(max(map(sum, zip(starts, lengths, strict=True))) <= len(data))
    except Exception:  # a broken directory fails in many ways
        return False


def _is_deep_jpeg(data: bytes) -> bool:
    """Whether a JPEG's frame header declares 12 or 16 bits."""
    return data.startswith(b"\xff\xd8") and bool(_DEEP_FRAME.search(data))


def _decoded(
    stored: Image.Image, longest_side: int, window: Window, zoom: float, spare: float
) -> Decoded:
    full_size = stored.size
    most = MOST_JPEG_PIXELS if stored.format in ("JPEG", "MPO") else MOST_PIXELS
    if math.prod(full_size) > most:
        raise _too_many_pixels(most)
    left, top, right, bottom = window
    scale = _NEARLY * zoom * longest_side / max(full_size) / min(right - left, bottom - top)
    scale = min(scale, math.sqrt(MOST_PIXELS / math.prod(full_size)) / 2)
    stored.draft(None, (math.ceil(stored.width * scale), math.ceil(stored.height * scale)))
    stored.load()
    is_plain = stored.format == "PNG" and stored.mode != "I;16" and set(stored.info) <= _IMPERSONAL
    stored.getexif()
    stored.info.pop("exif", None)  # Now parsed. Pillow would write it anew, and fail on odd tags.
    ImageOps.exif_transpose(stored, in_place=True)
    image = stored if window == WHOLE else stored.crop(in_pixels(window, stored.size))
    if isinstance(stored, TiffImageFile) and stored.tag_v2.get(BITSPERSAMPLE) == (12,):
        image = image.point(lambda level: level * 16)  # Pillow calls these 16-bit, unscaled.
    image = detail = _eight_bit(image)
    if max(detail.size) > spare * longest_side:
        image = (quickly_scaled if zoom > 1 else scaled_down)(detail, longest_side)
    image = _finished(image, stored)
    return Decoded(image, full_size, is_plain and image.size == full_size, detail, stored)


def _finished(image: Image.Image, stored: Image.Image) -> Image.Image:
    image = in_srgb(image, stored)
    image.info = {}
    return image


def in_pixels(window: Window, size: tuple[int, int]) -> tuple[int, int, int, int]:
    left, top, right, bottom = (share * side for share, side in zip(window, size * 2, strict=True))
    return math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom)


def _too_many_pixels(most: int) -> UnusableError:
    return UnusableError(f"is over the limit of {most // 10**6} megapixels. Save a smaller copy.")


def _eight_bit(image: Image.Image) -> Image.Image:
    """The image in a mode that can be scaled smoothly: L, LA, RGB, RGBA or CMYK."""
    if image.mode.startswith(("I", "F")):
        return _from_deep_grey(image)
    if image.mode in ("LA", "RGBA", "CMYK"):
        return image
    grey = image.mode in ("1", "L")
    mode = ("L" if grey else "RGB") + ("A" if image.has_transparency_data else "")
    return image if mode == image.mode else image.convert(mode)


def _from_deep_grey(image: Image.Image) -> Image.Image:
    # Pillow's own conversion clips at 255, which turns the picture white.
    levels = np.asarray(image)
    brightest = float(levels.max())
    ranges = (65535,) if image.mode.startswith("I;16") else (1, 255, 65535, brightest)
    white = next(top for top in ranges if brightest <= top)
    grey = Image.fromarray((levels.clip(0) * np.float32(255 / white)).round().astype(np.uint8))
    if "transparency" in image.info:
        grey.putalpha(Image.fromarray(levels != image.info["transparency"]))
    return grey
