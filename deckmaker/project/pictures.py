"""A picture as a project holds it: no larger than printing needs, and without personal data."""

import base64
import binascii
import io
import re
from contextlib import suppress

from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile

from deckmaker.messages import DeckmakerError
from deckmaker.pictures import content
from deckmaker.pictures.decoding import decode
from deckmaker.pictures.finding import PictureFile
from deckmaker.pictures.limits import UnusableError
from deckmaker.pictures.reading import picture_bytes

_FEWEST_PIXELS, _MOST_PIXELS = 2400, 8000
"""Along the longer side. The first lets a symbol of 45 mm be zoomed three times at 300 dpi."""
_QUALITY, _QUALITY_UNREDUCED = 90, 95
_EMBEDDED = re.compile(rb"data:image/(?!svg)[\w.+-]+;base64,((?:[\w+/=\s]|&#\w+;)+)")
_LINE_BREAK = re.compile(rb"&#\w+;")


def stored_picture(file: PictureFile, card_pixels: int) -> tuple[str, bytes]:
    """A suffix and the contents. Storing those again changes nothing."""
    data = picture_bytes(file)
    if file.is_svg:
        return ".svg", with_plain_pictures(data)
    zoom = max(2, file.adjustment.zoom or 1)
    try:
        kind, data = _plain(data, min(max(_FEWEST_PIXELS, round(zoom * card_pixels)), _MOST_PIXELS))
    except UnusableError as problem:
        raise DeckmakerError(f"{file.label} {problem}") from None
    return ".jpg" if kind == "jpeg" else ".png", data


def with_plain_pictures(svg: bytes) -> bytes:
    """An editor embeds a photo's file as it is, with the place where it was taken."""

    def plain(match: re.Match[bytes]) -> bytes:
        with suppress(UnusableError, binascii.Error):
            kind, data = _plain(base64.b64decode(_LINE_BREAK.sub(b"", match[1])), _MOST_PIXELS)
            return b"data:image/%s;base64,%s" % (kind.encode(), base64.b64encode(data))
        return match[0]

    return _EMBEDDED.sub(plain, svg)


def _plain(data: bytes, longest_side: int) -> tuple[str, bytes]:
    decoded = decode(data, longest_side)
    image, is_reduced = decoded.image, max(decoded.full_size) > longest_side
    if decoded.is_plain_png and data.endswith(b"IEND\xaeB`\x82") and not _has_more(decoded.stored):
        return "png", data
    if not is_reduced and _is_plain_jpeg(decoded.stored, data):
        return "jpeg", data
    was_lossy = decoded.stored.format in ("JPEG", "MPO", "HEIF")
    file = io.BytesIO()
    if content.is_opaque(image) and (was_lossy or (is_reduced and content.is_textured(image))):
        quality = _QUALITY if is_reduced else _QUALITY_UNREDUCED
        image = image if image.mode == "RGB" else image.convert("RGB")  # A copy would be large.
        image.save(file, "jpeg", quality=quality, subsampling=0)
        return "jpeg", file.getvalue()
    image.save(file, "png")
    return "png", file.getvalue()


def _has_more(png: Image.Image) -> bool:
    return bool(png.getexif() or getattr(png, "private_chunks", ()))


def _is_plain_jpeg(image: Image.Image, data: bytes) -> bool:
    """Phones also put data after the picture's end, so there must be one end, and that the last."""
    if not isinstance(image, JpegImageFile) or data.find(b"\xff\xd9") != len(data) - 2:
        return False
    return all(marker == "APP0" for marker, _ in image.applist)
