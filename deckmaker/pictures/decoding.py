"""Decodes a bitmap file into upright, 8-bit sRGB pixels, scaled down as needed."""

import io
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import numpy as np
import pillow_heif
from numpy.typing import NDArray
from PIL import (
    ExifTags,
    Image,
    ImageCms,
    ImageFile,
    ImageOps,
    PngImagePlugin,
    UnidentifiedImageError,
)
from PIL.TiffImagePlugin import (
    BITSPERSAMPLE,
    STRIPBYTECOUNTS,
    STRIPOFFSETS,
    TILEBYTECOUNTS,
    TILEOFFSETS,
    ImageFileDirectory_v2,
    TiffImageFile,
)

from deckmaker.drawing.pixels import pixel_size
from deckmaker.library_warnings import without_warnings
from deckmaker.parallel import in_parallel
from deckmaker.pictures.limits import (
    MEGABYTE,
    MOST_JPEG_PIXELS,
    MOST_PIXELS,
    UnusableError,
    damaged,
    unsupported,
)

Primaries = tuple[tuple[float, float], ...]
"""The chromaticities x and y of red, green and blue."""

_SRGB = (0.64, 0.33), (0.30, 0.60), (0.15, 0.06)
_DISPLAY_P3 = (0.68, 0.32), (0.265, 0.69), (0.15, 0.06)
_REC_2020 = (0.708, 0.292), (0.17, 0.797), (0.131, 0.046)
_ADOBE_RGB = (0.64, 0.33), (0.21, 0.71), (0.15, 0.06)
_D65 = 0.3127, 0.3290

_RAMP = np.linspace(0, 1, 256, dtype=np.float32)
_SRGB_LIGHT = np.where(_RAMP <= 0.04045, _RAMP / 12.92, ((_RAMP + 0.055) / 1.055) ** 2.4)
_ADOBE_LIGHT = _RAMP**2.2
_HLG_WHITE = 0.75
"""The signal for white paper. Higher ones are highlights."""
_HLG_KNEE = 0.7
"""The share of white from which light is compressed, so that highlights keep some detail."""

# In place of a profile, HEIC may carry the codes of ITU-T H.273, and a camera's JPEG an Exif tag.
_WIDE_PRIMARIES = {9: _REC_2020, 12: _DISPLAY_P3}
_PQ_TRANSFER, _HLG_TRANSFER = 16, 18
_AVIF_CODES = re.compile(rb"colrnclx\0(.)\0(.)", re.DOTALL)
_ADOBE_INDEX = "R03"

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)

_HEIF_BOX_HEADER = 8
_SIZE_TO_THE_END, _SIZE_IN_64_BITS = 0, 1

_SCALE_IN_BANDS_ABOVE = 2_500_000
_BAND_ROWS = 200

PixelSize = tuple[int, int]
Window = tuple[float, float, float, float]
"""Left, top, right and bottom, as shares of a picture's width and height."""
WHOLE: Window = (0, 0, 1, 1)
Mask = NDArray[np.bool_]
Levels = NDArray[np.float32]

# Pillow knows other formats, and starts Ghostscript for one of them.
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "HEIF", "AVIF")
_UNSUPPORTED = re.compile("unsupported|not supported|unknown (raw|pixel) mode", re.IGNORECASE)
_DEEP_FRAME = re.compile(rb"\xff[\xc1-\xc3]\x00[\x0b\x11][\x0c\x10]")
_HARMLESS_METADATA = {"dpi", "aspect", "srgb", "transparency"}
_FEW_PIXELS, _FEW_JPEG_PIXELS = 2_500_000, 25_000_000
DRAFT_SLACK = 0.98
"""A JPEG decodes at a half, a quarter or an eighth. Just short beats four times the pixels."""

# Pillow's own limit turns away the 200-megapixel photos that phones now take.
Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS and max(Image.MAX_IMAGE_PIXELS, MOST_JPEG_PIXELS)
# Editors write megabytes of history, and Pillow stops at one. Its limit on the total still holds.
PngImagePlugin.MAX_TEXT_CHUNK = max(PngImagePlugin.MAX_TEXT_CHUNK, 64 * MEGABYTE)


@dataclass(frozen=True)
class Decoded:
    image: Image.Image
    """In mode RGB or RGBA, without metadata."""
    full_size: PixelSize
    """The size of the whole picture as it is stored."""
    is_plain_png: bool
    """Whether the file holds exactly these pixels and nothing else, so that it can be reused."""
    detail: Image.Image
    """The same picture before it was scaled down, in the file's own colours."""
    stored: Image.Image
    """It says what those colours mean."""

    def part(self, window: Window, longest_side: int) -> Image.Image:
        """That part of `detail`, scaled down. The file is not decoded again."""
        return _in_srgb(quickly_scaled(part_of(self.detail, window), longest_side), self.stored)


def decode(
    data: bytes, longest_side: int, window: Window = WHOLE, zoom: float = 1, spare: float = 1
) -> Decoded:
    """Decodes that part of a picture, scaled to `longest_side` if over `spare` times that.

    Its `detail` is about `zoom` times as long or more, if the file has the pixels.
    """
    try:
        with open_bitmap(data) as image:
            if image.format == "HEIF" and _is_truncated_heif(data):
                raise damaged("it is cut short")
            if image.format == "AVIF":
                image.info.update(_hlg_codes_of_avif(data))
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
        if "MAX_TEXT" in str(error) or "text chunks" in str(error):
            raise UnusableError("has over 64 MB of metadata. Save a copy without it.") from None
        if _UNSUPPORTED.search(str(error)):
            raise unsupported(" ".join(str(error).split())) from None
        raise damaged(" ".join(str(error).split())) from None


@contextmanager
def open_bitmap(data: bytes) -> Iterator[ImageFile.ImageFile]:
    """Opens a file without decoding it. Pillow's warnings are about metadata, which is dropped."""
    with without_warnings("PIL"), Image.open(io.BytesIO(data), formats=_FORMATS) as image:
        yield image


def takes_little_memory(data: bytes) -> bool:
    """Whether it is a small bitmap, or a JPEG of the kind that is scaled down as it is decoded."""
    try:
        with open_bitmap(data) as image:
            is_scalable = image.format in ("JPEG", "MPO") and "progressive" not in image.info
            return math.prod(image.size) <= (_FEW_JPEG_PIXELS if is_scalable else _FEW_PIXELS)
    except Exception:  # Decoding will say what is wrong.
        return False


def turned_image(image: Image.Image, turns: int) -> Image.Image:
    return image.rotate(-90 * turns, expand=True) if turns else image


def scaled_down(image: Image.Image, longest_side: int) -> Image.Image:
    scale = longest_side / max(image.size)
    if scale >= 1:
        return image
    size = pixel_size(image, longest_side)
    if image.mode == "RGB" and math.prod(size) > _SCALE_IN_BANDS_ABOVE and scale > 0.5:
        return _scaled_in_bands(image, size)
    return image.resize(size, Image.Resampling.BICUBIC, reducing_gap=2)


def in_pixels(window: Window, size: PixelSize) -> tuple[int, int, int, int]:
    left, top, right, bottom = (share * side for share, side in zip(window, size * 2, strict=True))
    return math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom)


def part_of(image: Image.Image, window: Window) -> Image.Image:
    return image if window == WHOLE else image.crop(in_pixels(window, image.size))


def within(outer: Window, part: Window) -> Window:
    """Where a part of that window lies in the whole picture.

    >>> within((0.5, 0, 1, 0.5), (0, 0.5, 0.5, 1))
    (0.5, 0.25, 0.75, 0.5)
    """
    left, top, right, bottom = outer
    xs = [left + share * (right - left) for share in part[::2]]
    ys = [top + share * (bottom - top) for share in part[1::2]]
    return xs[0], ys[0], min(1, xs[1]), min(1, ys[1])


def _is_truncated_heif(data: bytes) -> bool:
    """Whether the box that holds the pixels runs past the end of the file.

    Phones store a photo as tiles, and libheif leaves missing ones blank without complaint.
    """
    start = 0
    while start + _HEIF_BOX_HEADER <= len(data):
        size, kind = (
            int.from_bytes(data[start : start + 4]),
            data[start + 4 : start + _HEIF_BOX_HEADER],
        )
        if size == _SIZE_TO_THE_END:
            size = len(data) - start
        elif size == _SIZE_IN_64_BITS:
            size = int.from_bytes(
                data[start + _HEIF_BOX_HEADER : start + 2 * _HEIF_BOX_HEADER].ljust(8, b"\xff")
            )
        start += max(size, _HEIF_BOX_HEADER)
        # Other boxes may be incomplete: some phones append a video or notes of their own.
        if kind == b"mdat" and start > len(data):
            return True
    return False


def _decoded(
    stored: Image.Image, longest_side: int, window: Window, zoom: float, spare: float
) -> Decoded:
    full_size = stored.size
    most = MOST_JPEG_PIXELS if stored.format in ("JPEG", "MPO") else MOST_PIXELS
    if math.prod(full_size) > most:
        raise _too_many_pixels(most)
    left, top, right, bottom = window
    scale = DRAFT_SLACK * zoom * longest_side / max(full_size) / min(right - left, bottom - top)
    scale = min(scale, math.sqrt(MOST_PIXELS / math.prod(full_size)) / 2)
    stored.draft(None, (math.ceil(stored.width * scale), math.ceil(stored.height * scale)))
    stored.load()
    is_plain = (
        stored.format == "PNG" and stored.mode != "I;16" and set(stored.info) <= _HARMLESS_METADATA
    )
    stored.getexif()
    stored.info.pop("exif", None)  # Now parsed. Pillow would write it anew, and fail on odd tags.
    ImageOps.exif_transpose(stored, in_place=True)
    image = part_of(stored, window)
    if isinstance(stored, TiffImageFile) and stored.tag_v2.get(BITSPERSAMPLE) == (12,):
        image = image.point(lambda level: level * 16)  # Pillow calls these 16-bit, unscaled.
    image = detail = _eight_bit(image)
    if max(detail.size) > spare * longest_side:
        image = (quickly_scaled if zoom > 1 else scaled_down)(detail, longest_side)
    image = _in_srgb(image, stored)
    return Decoded(image, full_size, is_plain and image.size == full_size, detail, stored)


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


def quickly_scaled(image: Image.Image, longest_side: int) -> Image.Image:
    """Scales down as sharply as `scaled_down` in half the time, a little less smoothly."""
    size = pixel_size(image, min(longest_side, max(image.size)))
    return image.resize(size, Image.Resampling.HAMMING, reducing_gap=1)


def _in_srgb(image: Image.Image, stored: Image.Image) -> Image.Image:
    """Converts pixels from the file `stored` to sRGB, in mode RGB or RGBA, without metadata."""
    has_alpha = image.mode.endswith("A")
    converted = _converted_to_srgb(image, stored)
    if converted is None:
        mode = "RGBA" if has_alpha else "RGB"
        # The same pixels, without the file's metadata. A copy would add a tenth to the time.
        converted = image._new(image.im) if image.mode == mode else image.convert(mode)
    elif has_alpha:
        converted.putalpha(image.getchannel("A"))
    converted.info = {}
    return converted


def _converted_to_srgb(image: Image.Image, stored: Image.Image) -> Image.Image | None:
    """The colours without their transparency, or None if they are taken to be sRGB already."""
    if profile := stored.info.get("icc_profile"):
        # Viewers ignore a profile that is broken or made for another mode, and so do we.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            opaque = image.convert(image.mode.removesuffix("A"))
            return ImageCms.profileToProfile(opaque, io.BytesIO(profile), srgb, outputMode="RGB")
    codes = stored.info.get("nclx_profile", {})
    if codes.get("transfer_characteristics") == _PQ_TRANSFER:
        raise UnusableError("is an HDR PQ photo, which would print washed out. Export it as JPEG.")
    primaries = _WIDE_PRIMARIES.get(codes.get("color_primaries"))
    if codes.get("transfer_characteristics") == _HLG_TRANSFER:
        return _from_primaries(image, primaries or _SRGB, _hlg_light())
    if primaries:
        return _from_primaries(image, primaries, _SRGB_LIGHT)
    if _is_marked_adobe(stored.getexif()):
        return _from_primaries(image, _ADOBE_RGB, _ADOBE_LIGHT)
    return None


def _hlg_codes_of_avif(data: bytes) -> dict[str, dict[str, int]]:
    """Pillow does not pass them on."""
    codes = _AVIF_CODES.search(data.partition(b"mdat")[0])
    if not codes or ord(codes[2]) != _HLG_TRANSFER:
        return {}
    primaries = ord(codes[1])
    return {
        "nclx_profile": {"color_primaries": primaries, "transfer_characteristics": _HLG_TRANSFER}
    }


def _hlg_light() -> NDArray[np.floating]:
    """The scene's light at each level, by ITU-R BT.2100, as a share of white."""
    signal = np.append(_RAMP, _HLG_WHITE)
    bright = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
    scene = np.where(signal <= 0.5, signal**2 / 3, bright)
    light, room = scene[:-1] / scene[-1], 1 - _HLG_KNEE
    highlights = room * np.tanh((light - _HLG_KNEE).clip(0) / room)
    return np.asarray(light.clip(max=_HLG_KNEE) + highlights)


def _from_primaries(
    image: Image.Image, primaries: Primaries, light_of_level: NDArray[np.floating]
) -> Image.Image:
    mixing = np.linalg.solve(_to_xyz(_SRGB), _to_xyz(primaries))
    light = light_of_level[np.asarray(image.convert("RGB"))] @ mixing.T
    return Image.fromarray(np.interp(light, _SRGB_LIGHT, range(256)).round().astype(np.uint8))


def _to_xyz(primaries: Primaries) -> NDArray[np.floating]:
    *colours, white = ((x / y, 1, (1 - x - y) / y) for x, y in (*primaries, _D65))
    columns = np.transpose(colours)
    return np.asarray(columns * np.linalg.solve(columns, white))


def _is_marked_adobe(exif: Image.Exif) -> bool:
    camera = exif.get_ifd(ExifTags.IFD.Exif)
    # An editor that converts to sRGB says so in ColorSpace, but may leave the index behind.
    if ExifTags.IFD.Interop not in camera or camera.get(ExifTags.Base.ColorSpace) == 1:
        return False
    return exif.get_ifd(ExifTags.IFD.Interop).get(ExifTags.Interop.InteropIndex) == _ADOBE_INDEX


def _is_deep_jpeg(data: bytes) -> bool:
    """Whether a JPEG's frame header declares 12 or 16 bits."""
    return data.startswith(b"\xff\xd8") and bool(_DEEP_FRAME.search(data))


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


def _scaled_in_bands(image: Image.Image, size: PixelSize) -> Image.Image:
    """Two threads share one large picture, as two such pictures would take too much memory."""
    (width, height), scaled = size, Image.new("RGB", size)

    def band(top: int) -> Image.Image:
        rows, step = min(_BAND_ROWS, height - top), image.height / height
        box = 0, top * step, image.width, min((top + rows) * step, image.height)
        return image.resize((width, rows), Image.Resampling.HAMMING, box)

    with in_parallel(band, tops := range(0, height, _BAND_ROWS)) as bands:
        for top, part in zip(tops, bands, strict=True):
            scaled.paste(part, (0, top))
    return scaled
