"""Artwork becomes pixels, through resvg."""

import io

import resvg_py
from PIL import Image

from deckmaker.drawing.geometry import Matrix
from deckmaker.drawing.glyphs import FONT_FILES
from deckmaker.drawing.graphics import Art, Page, Placed, Raster, Vector
from deckmaker.drawing.svg import to_svg

_FALLBACK_FAMILY = "Source Sans Pro"
_CSS_DPI = 96


def rasterise(art: Art, longer_side: int) -> Image.Image:
    """The artwork's box exactly, as RGBA pixels, with its longer side that many pixels long."""
    width, height = pixel_size(art, longer_side)
    if isinstance(art, Raster):
        return _resampled(art, (width, height))
    # resvg draws no text in an SVG that is embedded in another, and finding fonts is slow.
    if isinstance(art, Vector) and "<text" in art.svg:
        svg, has_text = art.svg, True
    else:
        stretched = Placed(art, Matrix(a=width / art.width, d=height / art.height))
        # The page is measured in pixels here, while "12pt" in a user's SVG keeps its meaning.
        svg, has_text = to_svg(Page(width, height, (stretched,))).replace('mm"', '"', 2), False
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


def _resampled(art: Raster, size: tuple[int, int]) -> Image.Image:
    # Quicker than resvg, which also skips pixels when it scales down.
    image = Image.open(io.BytesIO(art.data))
    image.draft(None, size)
    weighted = image if art.kind == "jpeg" else image.convert("RGBA").convert("RGBa")
    return weighted.resize(size, Image.Resampling.BILINEAR, reducing_gap=2).convert("RGBA")
