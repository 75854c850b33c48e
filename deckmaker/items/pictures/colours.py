"""Colours become sRGB, whichever way a file says what its numbers mean."""

import io
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageCms

from deckmaker.items.pictures.limits import UnusableError

Primaries = tuple[tuple[float, float], ...]
"""The chromaticities x and y of red, green and blue."""

_SRGB = (0.64, 0.33), (0.30, 0.60), (0.15, 0.06)
_DISPLAY_P3 = (0.68, 0.32), (0.265, 0.69), (0.15, 0.06)
_REC_2020 = (0.708, 0.292), (0.17, 0.797), (0.131, 0.046)
_ADOBE_RGB = (0.64, 0.33), (0.21, 0.71), (0.15, 0.06)
_D65 = 0.3127, 0.3290

_LEVELS = np.linspace(0, 1, 256, dtype=np.float32)
_SRGB_LIGHT = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4)
_ADOBE_LIGHT = _LEVELS**2.2

# In place of a profile, HEIC may carry the codes of ITU-T H.273, and a camera's JPEG an Exif tag.
_WIDE_PRIMARIES = {9: _REC_2020, 12: _DISPLAY_P3}
_PQ_TRANSFER = 16
_ADOBE_INDEX = "R03"


def in_srgb(image: Image.Image, stored: Image.Image) -> Image.Image:
    """Pixels that were taken from the file `stored`, in mode RGB or RGBA."""
    has_alpha = image.mode.endswith("A")
    converted = _converted(image, stored)
    if converted is None:
        mode = "RGBA" if has_alpha else "RGB"
        return image if image.mode == mode and image is not stored else image.convert(mode)
    if has_alpha:
        converted.putalpha(image.getchannel("A"))
    return converted


def _converted(image: Image.Image, stored: Image.Image) -> Image.Image | None:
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
    if primaries := _WIDE_PRIMARIES.get(codes.get("color_primaries")):
        return _from_primaries(image, primaries, _SRGB_LIGHT)
    if _is_marked_adobe(stored.getexif()):
        return _from_primaries(image, _ADOBE_RGB, _ADOBE_LIGHT)
    return None


def _is_marked_adobe(exif: Image.Exif) -> bool:
    camera = exif.get_ifd(ExifTags.IFD.Exif)
    # An editor that converts to sRGB says so in ColorSpace, but may leave the index behind.
    if ExifTags.IFD.Interop not in camera or camera.get(ExifTags.Base.ColorSpace) == 1:
        return False
    return exif.get_ifd(ExifTags.IFD.Interop).get(ExifTags.Interop.InteropIndex) == _ADOBE_INDEX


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
