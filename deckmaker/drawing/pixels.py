"""Renders artwork as pixels through resvg, and caches each bitmap's thumbnail and alpha."""

import io
import math
import zlib
from dataclasses import dataclass, replace
from functools import lru_cache
from threading import Lock, RLock
from typing import Literal
from weakref import WeakKeyDictionary

import resvg_py
from PIL import Image

from deckmaker.drawing.geometry import Matrix, Path, rectangle
from deckmaker.drawing.glyphs import FONT_FILES
from deckmaker.drawing.graphics import (
    BLACK,
    Art,
    Backed,
    Graphic,
    Group,
    Page,
    Placed,
    Raster,
    Shape,
    Sketch,
    Vector,
    cached_with_art,
    framed,
)
from deckmaker.drawing.svg import to_svg

_FALLBACK_FAMILY = "Source Sans Pro"
_CSS_DPI = 96

# pdfium crashes if two threads call it at once, even on different documents. The lock is
# re-entrant because the garbage collector may finish an abandoned generator at any moment.
using_pdfium = RLock()


_THUMBNAIL_SIDE = 96
_MOST_DECODED_BYTES = 60_000_000


def without_photos(sketch: Sketch) -> Sketch:
    """The same outline, far quicker to draw: a JPEG fills its rectangle, and a backing its own."""
    if isinstance(sketch, Backed):
        return sketch.backing

    def plain(graphic: Graphic) -> Graphic:
        match graphic:
            case Placed(Raster(kind="jpeg") as photo, matrix):
                return Shape(rectangle(0, 0, photo.width, photo.height).transformed(matrix), BLACK)
            case Placed(Sketch() as inner):
                return replace(graphic, art=without_photos(inner))
            case Group():
                return replace(graphic, graphics=tuple(map(plain, graphic.graphics)))
        return graphic

    return replace(sketch, graphics=tuple(map(plain, sketch.graphics)))


def rasterise(art: Art, longer_side: int) -> Image.Image:
    """The artwork's box exactly, as RGBA pixels, with its longer side that many pixels long."""
    width, height = pixel_size(art, longer_side)
    match art:
        case Raster():
            return _resampled(art, (width, height))
        case Sketch((Group((Placed(Raster(kind="jpeg") as photo),), clip=Path() as frame),)):
            if art == framed(photo, frame):
                image = _resampled(photo, (width, height))
                image.putalpha(_frame_mask(frame, photo.width, photo.height, longer_side))
                return image
    if isinstance(art, Vector) and art.most_pixels and longer_side > art.most_pixels:
        return rasterise(art, art.most_pixels).resize((width, height))
    # resvg draws no text in an SVG that is embedded in another, and finding fonts is slow.
    if isinstance(art, Vector) and "<text" in art.svg:
        svg, has_text = art.svg, True
    else:
        stretched = Placed(art, Matrix(a=width / art.width, d=height / art.height))
        light = stretched if isinstance(art, Vector) else _downsampled(stretched, 1)
        # The page is measured in pixels here, while "12pt" in a user's SVG keeps its meaning.
        svg, has_text = to_svg(Page(width, height, (light,))).replace('mm"', '"', 2), False
    png = resvg_py.svg_to_bytes(
        svg,
        width=width,
        height=height,
        dpi=_CSS_DPI,
        skip_system_fonts=not has_text,
        font_files=list(FONT_FILES.values()) if has_text else None,
        font_family=_FALLBACK_FAMILY,
        serif_family=_FALLBACK_FAMILY,
        sans_serif_family=_FALLBACK_FAMILY,
    )
    return Image.open(io.BytesIO(png)).convert("RGBA").resize((width, height))


def pixel_size(art: Art | Image.Image, longer_side: float) -> tuple[int, int]:
    scale = longer_side / max(art.width, art.height)
    return max(1, round(art.width * scale)), max(1, round(art.height * scale))


def on_white(image: Image.Image) -> Image.Image:
    """An RGB copy of an RGB or RGBA image, as it looks on paper."""
    if image.mode != "RGBA":
        return image.convert("RGB")
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    return paper


def encoded(image: Image.Image, kind: Literal["png", "jpeg"], quality: int = 88) -> Raster:
    options = {"compress_level": 1} if kind == "png" else {"quality": quality}
    image.save(file := io.BytesIO(), kind, **options)
    return Raster(file.getvalue(), kind, *image.size)


def with_cached_pixels(png: Raster, pixels: Image.Image) -> Raster:
    """Returns the PNG, having kept what later stages need, to save decoding it again."""
    with _keeping:
        is_room = sum(4 * kept.width * kept.height for kept in list(_decoded)) < _MOST_DECODED_BYTES
        if is_room:
            _decoded[png] = pixels if pixels.mode == "RGBA" else pixels.convert("RGBA")
    if not is_room:
        _summaries[png] = _summarise(png, pixels)
    return png


def pixels_of(art: Raster, longer_side: float = math.inf) -> Image.Image:
    """Its pixels, which must not be changed, in RGBA if it is a PNG.

    If `longer_side` is enough, they are as few as are quick to get.
    """
    size = pixel_size(art, min(longer_side, max(art.width, art.height)))
    if not isinstance(art.source, bytes):
        return art.source.pixels(size)
    if art.kind == "png":
        return _decoded.get(art) or Image.open(io.BytesIO(art.source)).convert("RGBA")
    (image := Image.open(io.BytesIO(art.source))).draft(None, size)
    return image


@cached_with_art
def thumbnail(art: Art) -> Image.Image:
    """A small RGB picture of the artwork as it looks on paper."""
    if summary := isinstance(art, Raster) and _summaries.get(art):
        return summary.thumbnail
    if isinstance(art, Raster) and art.kind == "png":
        return _thumbnail(art, pixels_of(art, _THUMBNAIL_SIDE))
    return on_white(rasterise(art, _THUMBNAIL_SIDE))


def alpha_of(art: Raster) -> Image.Image:
    if art.kind == "jpeg":
        return Image.new("L", (art.width, art.height), 255)
    if summary := _summaries.get(art):
        return Image.frombytes(
            "L", (art.width, art.height), zlib.decompress(summary.deflated_alpha)
        )
    return pixels_of(art).getchannel("A")


def scaled_alpha(art: Raster, longer_side: int) -> Image.Image:
    """The alpha of `rasterise`, without the cost of the colours."""
    size = pixel_size(art, longer_side)
    if isinstance(art.source, bytes):
        return alpha_of(art).resize(size, Image.Resampling.BILINEAR, reducing_gap=2)
    return art.source.alpha(size)


def _resampled(art: Raster, size: tuple[int, int]) -> Image.Image:
    # Quicker than resvg, which also skips pixels when it scales down.
    image = pixels_of(art, max(size))
    if image.size != size:
        weighted = image.convert("RGBa") if art.kind == "png" else image
        image = weighted.resize(size, Image.Resampling.BILINEAR, reducing_gap=2)
    return image.convert("RGBA")


@lru_cache(maxsize=4)
def _frame_mask(frame: Path, width: int, height: int, longer_side: int) -> Image.Image:
    """The alpha of a photo's frame. It is cached, as most of a deck's photos share one."""
    return rasterise(Sketch((Shape(frame, BLACK),), width, height), longer_side).getchannel("A")


def _downsampled(graphic: Graphic, scale: float) -> Graphic:
    """Scales bitmaps down to twice the pixels that show them, at `scale` pixels a unit.

    A drawing that is too slow to draw so large becomes a bitmap.
    """
    if not isinstance(graphic, Group | Placed):
        return graphic
    scale *= graphic.matrix.scale
    if isinstance(graphic, Group):
        return replace(graphic, graphics=tuple(_downsampled(g, scale) for g in graphic.graphics))
    if isinstance(art := graphic.art, Sketch):
        inner = tuple(_downsampled(each, scale) for each in art.graphics)
        return replace(graphic, art=Sketch(inner, art.width, art.height))
    side = scale * max(art.width, art.height)
    if isinstance(art, Raster) and 0 < scale < (1 / 3 if isinstance(art.source, bytes) else 1):
        image, kind = rasterise(art, math.ceil(min(2, 1 / scale) * side)), art.kind
    elif isinstance(art, Vector) and art.most_pixels and side > art.most_pixels + 1:
        image, kind = rasterise(art, art.most_pixels), "png"
    else:
        return graphic
    image = image.convert("RGB") if kind == "jpeg" else image
    image.save(file := io.BytesIO(), kind, quality=95, compress_level=1)
    stretch = Matrix(a=art.width / image.width, d=art.height / image.height)
    return Placed(Raster(file.getvalue(), kind, *image.size), graphic.matrix @ stretch)


@dataclass(frozen=True)
class _PixelSummary:
    thumbnail: Image.Image
    deflated_alpha: bytes


_decoded: WeakKeyDictionary[Raster, Image.Image] = WeakKeyDictionary()
_summaries: WeakKeyDictionary[Raster, _PixelSummary] = WeakKeyDictionary()
"""For those whose pixels found no room."""
_keeping = Lock()


def _summarise(art: Raster, pixels: Image.Image) -> _PixelSummary:
    pixels = pixels if pixels.mode == "RGBA" else pixels.convert("RGBA")
    return _PixelSummary(
        _thumbnail(art, pixels), zlib.compress(pixels.getchannel("A").tobytes(), 1)
    )


def _thumbnail(art: Raster, pixels: Image.Image) -> Image.Image:
    size = pixel_size(art, _THUMBNAIL_SIDE)
    return on_white(pixels).resize(size, Image.Resampling.BILINEAR, reducing_gap=2)
