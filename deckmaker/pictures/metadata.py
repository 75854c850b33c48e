"""Takes the metadata out of a JPEG or a PNG, and leaves every pixel as it is."""

import io
import re
import zlib
from collections.abc import Iterator

from PIL import ExifTags, Image

_JPEG, _PNG = b"\xff\xd8\xff", b"\x89PNG\r\n\x1a\n"
SIGNATURES = (_JPEG, _PNG)
"""How the files begin that `without_metadata` takes."""

_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")
_END_OF_IMAGE = b"\xff\xd9"
_NOTE = re.compile(rb"\xff[\xe0-\xef\xfe]")
_NOTE_OF_COLOURS = re.compile(rb"\xff(\xe0..JFIF\0|\xe2..ICC_PROFILE\0|\xee..Adobe)", re.DOTALL)
_PIXEL_CHUNKS = {b"PLTE", b"tRNS", b"IDAT", b"iCCP", b"sRGB", b"gAMA", b"cHRM", b"cICP", b"sBIT"}


def without_metadata(data: bytes) -> bytes:
    """Only the way up and the colour space stay. Whatever follows the picture's end goes too."""
    with Image.open(io.BytesIO(data)) as image:
        exif = _exif_that_shows(image.getexif())
    return b"".join(_png_parts(data, exif) if data.startswith(_PNG) else _jpeg_parts(data, exif))


def _exif_that_shows(exif: Image.Exif) -> bytes:
    kept, tags, folders = Image.Exif(), ExifTags.Base, ExifTags.IFD
    if (way_up := exif.get(tags.Orientation, 1)) in range(2, 9):
        kept[tags.Orientation] = int(way_up)
    camera = exif.get_ifd(folders.Exif)
    if folders.Interop in camera and camera.get(tags.ColorSpace) != 1:
        index = ExifTags.Interop.InteropIndex
        if isinstance(colour_space := exif.get_ifd(folders.Interop).get(index), str):
            kept[folders.Exif] = {folders.Interop: {index: colour_space[:3]}}
    return kept.tobytes() if kept else b""


def _jpeg_parts(data: bytes, exif: bytes) -> Iterator[bytes]:
    yield data[:2]
    if exif:
        yield b"\xff\xe1" + (len(exif) + 2).to_bytes(2) + exif
    end, is_scan = 2, False
    while (marker := _MARKER.search(data, end)) and marker[0] != _END_OF_IMAGE:
        yield data[end : marker.start()] * is_scan
        end = marker.end() + int.from_bytes(data[marker.end() : marker.end() + 2])
        segment, is_scan = data[marker.start() : end], marker[0] == b"\xff\xda"
        if not _NOTE.match(segment) or _NOTE_OF_COLOURS.match(segment):
            yield segment
    yield data[end : marker.end() if marker else None]


def _png_parts(data: bytes, exif: bytes) -> Iterator[bytes]:
    yield _PNG
    start, kind = len(_PNG), b""
    while start < len(data) and kind != b"IEND":
        end = start + 12 + int.from_bytes(data[start : start + 4])
        if (kind := data[start + 4 : start + 8]) in {b"IHDR", *_PIXEL_CHUNKS, b"IEND"}:
            yield data[start:end]
        if kind == b"IHDR" and exif:
            chunk = b"eXIf" + exif.removeprefix(b"Exif\0\0")
            yield (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
        start = end
