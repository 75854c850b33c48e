"""Gathers a project's files: pictures without personal data, and only the letters of fonts."""

import base64
import binascii
import hashlib
import io
import re
import unicodedata
from collections.abc import Callable, Collection, Hashable, Iterable
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

import uharfbuzz as hb
from PIL import Image

from deckmaker.drawing.glyphs import Font
from deckmaker.messages import DeckmakerError
from deckmaker.pictures import content
from deckmaker.pictures.decoding import decode
from deckmaker.pictures.finding import SUFFIXES, PictureFile, picture_file
from deckmaker.pictures.limits import MOST_FILE_BYTES, UnusableError, check_bytes
from deckmaker.pictures.reading import picture_bytes
from deckmaker.pictures.reduced import FROM_CAMERAS, MOST_SIDE, Bitmap, as_jpeg, is_plain_jpeg
from deckmaker.pictures.trimmed import Trimmed
from deckmaker.project.archive import MANIFEST, is_safe
from deckmaker.project.drawings import bare_drawing
from deckmaker.project.kept_masks import MASKS_FOLDER
from deckmaker.svg.parsing import SvgError
from deckmaker.typeset.fonts import FONT_SUFFIXES, boldest_face
from deckmaker.typeset.kept_fonts import KeptFont, Notes

_UNPORTABLE = re.compile(r'[\0-\x1f<>:"/\\|?*]|^[. ]+')
_LONGEST_STEM = 50

_SHAPING_TABLES = (b"kern", b"kerx", b"morx", b"mort")
"""These go by glyph numbers, which therefore stay as they are."""
_LICENCE_NAMES = (13, 14)
_BITMAP_TABLES = (b"CBDT", b"CBLC", b"sbix")
_MOST_PIXELS = 8000
"""Along the longer side."""
_LEAST_ZOOM = 1.5
"""A photo's reduced copy is stored if it has the pixels for this."""
_EMBEDDED = re.compile(rb"data:image/([\w.+-]+);base64,((?:[\w+/=\s]|&#\w+;)+)")
_LINE_BREAK = re.compile(rb"&#\w+;")


class Store:
    """The files of a project that is being saved."""

    def __init__(self, card_pixels: int, lettering: Notes, texts: Iterable[str]) -> None:
        """A font that an option gives also keeps the letters of `texts`, printed or not."""
        self.files: dict[str, bytes] = {}
        self._card_pixels, self._lettering = card_pixels, lettering
        self._texts = {(text, False) for text in texts}
        self._paths: dict[Hashable, str] = {}
        self._taken = {MANIFEST}

    def add(self, file: Path | PictureFile | KeptFont | bytes) -> str:
        """Adds a file or a mask, once, and gives its path in the project."""
        if isinstance(file, bytes):
            stem = hashlib.sha256(file).hexdigest()[:12]
            return self._add(file, stem, MASKS_FOLDER, lambda: (".png", file))
        if isinstance(file, PictureFile):
            return self._picture(file)
        return self._font(file.path, file.face) if isinstance(file, KeptFont) else self._file(file)

    def _file(self, path: Path) -> str:
        if not path.is_file():
            raise DeckmakerError(f"Cannot save the project: there is no file {path}.")
        if path.suffix.lower() in FONT_SUFFIXES:
            used = (face for name, face in self._lettering.runs if name == str(path))
            return self._font(str(path), next(used, boldest_face(str(path))), self._texts)
        if path.suffix.lower() in SUFFIXES - {".svg"}:
            return self._picture(picture_file(path))
        return self._add(path, picture_file(path).name, "", lambda: _copied(path))

    def _picture(self, file: PictureFile) -> str:
        key, stem = (file.path, file.member, file.adjustment.zoom), Path(file.label).stem
        return self._add(key, stem, "pictures/", lambda: _stored_picture(file, self._card_pixels))

    def _font(self, path: str, face: int, further: Iterable[tuple[str, bool]] = ()) -> str:
        runs = {*self._lettering.runs.get((path, face), ()), *further}
        stem = picture_file(Path(path)).name
        return self._add((path, face), stem, "fonts/", lambda: _stored_font(path, face, runs))

    def _add(
        self, key: Hashable, stem: str, folder: str, read: Callable[[], tuple[str, bytes]]
    ) -> str:
        if key not in self._paths:
            try:
                suffix, content = read()
            except OSError as error:
                raise DeckmakerError(f"Cannot read {error.filename}: {error.strerror}.") from None
            stem = _UNPORTABLE.sub("_", stem)[:_LONGEST_STEM]
            stem = stem if is_safe(stem + suffix) else f"_{stem}"
            ends = chain([""], map("-{}".format, count(2)))
            names = (f"{folder}{stem}{end}{suffix}" for end in ends)
            name = self._paths[key] = next(n for n in names if n.casefold() not in self._taken)
            self._taken.add(name.casefold())
            self.files[name] = content
        return self._paths[key]


def _copied(path: Path) -> tuple[str, bytes]:
    try:
        check_bytes(path.stat().st_size, MOST_FILE_BYTES)
    except UnusableError as problem:
        raise DeckmakerError(f"{path.name} {problem}") from None
    suffix, content = _UNPORTABLE.sub("_", path.suffix.lower()[1:]), path.read_bytes()
    if suffix == "svg":
        content = _plain_svg(content)
    return f".{suffix}" if suffix else "", content


def _stored_picture(file: PictureFile, card_pixels: int) -> tuple[str, bytes]:
    """A suffix and the contents. Storing those again changes nothing."""
    data = picture_bytes(file)
    if file.is_svg:
        return ".svg", _plain_svg(data)
    zoom = file.adjustment.zoom or 1
    try:
        if (bitmap := Bitmap.of(data)).copy_has(max(_LEAST_ZOOM, zoom) * card_pixels):
            return ".jpg", bitmap.copy
        side = round(max(2, zoom) * card_pixels)
        kind, data = _plain(data, min(max(MOST_SIDE, side), _MOST_PIXELS))
    except UnusableError as problem:
        raise DeckmakerError(f"{file.label} {problem}") from None
    return ".jpg" if kind == "jpeg" else ".png", data


def _plain_svg(svg: bytes) -> bytes:
    """An editor embeds a photo's file as it is, with the place where it was taken."""

    def plain(match: re.Match[bytes]) -> bytes:
        with suppress(UnusableError, binascii.Error):
            data, is_svg = base64.b64decode(_LINE_BREAK.sub(b"", match[2])), b"svg" in match[1]
            kind, data = ("svg+xml", _plain_svg(data)) if is_svg else _plain(data, _MOST_PIXELS)
            return b"data:image/%s;base64,%s" % (kind.encode(), base64.b64encode(data))
        return match[0]

    with suppress(SvgError):  # A damaged one is kept for mending, in an unfinished project.
        svg = bare_drawing(svg)
    return _EMBEDDED.sub(plain, svg)


def _plain(data: bytes, longest_side: int) -> tuple[str, bytes]:
    decoded = decode(data, longest_side)
    image, is_reduced = decoded.image, max(decoded.full_size) > longest_side
    if decoded.is_plain_png and data.endswith(b"IEND\xaeB`\x82") and not _has_more(decoded.stored):
        return "png", data
    if not is_reduced and is_plain_jpeg(decoded.stored, data):
        return "jpeg", data
    if mark := Trimmed.of(decoded.stored):
        return mark.file(image)
    was_lossy = decoded.stored.format in FROM_CAMERAS
    if content.is_opaque(image) and (was_lossy or (is_reduced and content.is_textured(image))):
        return "jpeg", as_jpeg(image, is_reduced=is_reduced)
    image.save(file := io.BytesIO(), "png")
    return "png", file.getvalue()


def _has_more(png: Image.Image) -> bool:
    return bool(png.getexif() or getattr(png, "private_chunks", ()))


def _stored_font(path: str, index: int, runs: Collection[tuple[str, bool]]) -> tuple[str, bytes]:
    """A suffix, and a font that sets these stretches of text just as the whole one does."""
    font, wanted = Font(path, face=index), hb.SubsetInput()
    face = hb.Face(hb.Blob.from_file_path(path), index)
    for text, backwards in runs:
        spellings = text + unicodedata.normalize("NFC", text) + unicodedata.normalize("NFD", text)
        wanted.unicode_set.update(map(ord, spellings))
        wanted.glyph_set.update(g.codepoint for g, _ in font.shape(text, backwards=backwards))
    flags = hb.SubsetFlags
    wanted.flags = flags.RETAIN_GIDS | flags.NO_HINTING | flags.PASSTHROUGH_UNRECOGNIZED
    for table in _SHAPING_TABLES:
        wanted.drop_table_tag_set.discard(int.from_bytes(table))
    wanted.drop_table_tag_set.update(map(int.from_bytes, _BITMAP_TABLES))
    wanted.name_id_set.update(_LICENCE_NAMES)
    try:
        data = bytes(hb.subset(face, wanted).blob.data)
    except RuntimeError:
        raise DeckmakerError(
            f"Cannot copy the letters of {Path(path).name}, which may be damaged. Use another font."
        ) from None
    return ".otf" if data.startswith(b"OTTO") else ".ttf", data
