"""Artwork becomes pixels, through resvg."""

import io
import math
from dataclasses import replace
from functools import lru_cache

import resvg_py
from PIL import Image

from deckmaker.drawing.geometry import Matrix, Path
from deckmaker.drawing.glyphs import FONT_FILES
from deckmaker.drawing.graphics import (
    BLACK,
    Art,
    Graphic,
    Group,
    Page,
    Placed,
    Raster,
    Shape,
    Sketch,
    Vector,
    framed,
)
from deckmaker.drawing.svg import to_svg

_FALLBACK_FAMILY = "Source Sans Pro"
_CSS_DPI = 96


def rasterise(art: Art, longer_side: int) -> Image.Image:
    """The artwork's box exactly, as RGBA pixels, with its longer side that many pixels long."""
    width, height = pixel_size(art, longer_side)
    match art:
        case Raster():
            return _resampled(art, (width, height))
        case Sketch((Group((Placed(Raster(kind="jpeg") as photo),), clip=Path() as frame),)):
            if art == framed(photo, frame):
                image = _resampled(photo, (width, height))
                image.putalpha(_inside(frame, photo.width, photo.height, longer_side))
                return image
    # resvg draws no text in an SVG that is embedded in another, and finding fonts is slow.
    if isinstance(art, Vector) and "<text" in art.svg:
        svg, has_text = art.svg, True
    else:
        stretched = Placed(art, Matrix(a=width / art.width, d=height / art.height))
        light = _lightened(stretched, 1)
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


def pixel_size(art: Art, longer_side: int) -> tuple[int, int]:
    scale = longer_side / max(art.width, art.height)
    return max(1, round(art.width * scale)), max(1, round(art.height * scale))


def on_white(image: Image.Image) -> Image.Image:
    """An RGB copy of an RGB or RGBA image, as it looks on paper."""
    if image.mode != "RGBA":
        return image.convert("RGB")
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    return paper


@lru_cache(maxsize=4)
def _inside(frame: Path, width: int, height: int, longer_side: int) -> Image.Image:
    """Most of a deck's photos have the same frame."""
    return rasterise(Sketch((Shape(frame, BLACK),), width, height), longer_side).getchannel("A")


def _lightened(graphic: Graphic, scale: float) -> Graphic:
    """With bitmaps no finer than twice the pixels that show them, of which a unit has `scale`."""
    if not isinstance(graphic, Group | Placed):
        return graphic
    scale *= graphic.matrix.scale
    if isinstance(graphic, Group):
        return replace(graphic, graphics=tuple(_lightened(g, scale) for g in graphic.graphics))
    if isinstance(art := graphic.art, Sketch):
        inner = tuple(_lightened(each, scale) for each in art.graphics)
        return replace(graphic, art=Sketch(inner, art.width, art.height))
    if isinstance(art, Vector) or not 0 < scale < 1 / 3:
        return graphic
    image = rasterise(art, math.ceil(2 * scale * max(art.width, art.height)))
    image = image.convert("RGB") if art.kind == "jpeg" else image
    image.save(file := io.BytesIO(), art.kind, quality=95, compress_level=1)
    stretch = Matrix(a=art.width / image.width, d=art.height / image.height)
    return Placed(Raster(file.getvalue(), art.kind, *image.size), graphic.matrix @ stretch)


def _resampled(art: Raster, size: tuple[int, int]) -> Image.Image:
    # Quicker than resvg, which also skips pixels when it scales down.
    image = Image.open(io.BytesIO(art.data))
    image.draft(None, size)
    weighted = image if art.kind == "jpeg" else image.convert("RGBA").convert("RGBa")
    return weighted.resize(size, Image.Resampling.BILINEAR, reducing_gap=2).convert("RGBA")
