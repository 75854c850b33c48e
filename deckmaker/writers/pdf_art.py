"""Prepares artwork for a PDF: as vectors where that comes out right, and else as pixels."""

import io
import math
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from PIL import Image, ImageChops, ImageFilter
from reportlab.pdfbase.pdfdoc import PDFImageXObject

from deckmaker.drawing.caching import cached_with_art
from deckmaker.drawing.graphics import Art, Raster, Vector
from deckmaker.drawing.pdf_shapes import PlainShapes, plain_shapes
from deckmaker.drawing.pixels import on_white, pixel_size, rasterise
from deckmaker.units import MM_PER_INCH
from deckmaker.writers.images import from_jpeg, from_pixels

_VECTOR_DPI = 600
_MOST_PIXELS_A_SIDE = 4000
_SPARE = {"jpeg": 1.2, "png": 1.5}
"""A picture may keep this many times the resolution needed. Resampling by less is slow, and
blurs a drawing's edges, after which it compresses no smaller."""
_CAIRO_SIDE = 720
"""Cairo rounds coordinates to 1/256, so artwork is converted at a generous size."""
_BEYOND_CAIROSVG = re.compile(r"<(?:\w+:)?(?:mask|filter|pattern|text|image)\b| filter=|mix-blend")


def converted(art: Vector, scale: float) -> PlainShapes | bytes | PDFImageXObject:
    """Plain shapes, a one-page PDF, or an image if cairo is missing or cairosvg gets it wrong."""
    if shapes := plain_shapes(art):
        return shapes
    cairosvg = _cairosvg()
    if cairosvg and (not art.foreign or _draws_it_right(cairosvg.svg2png, art)):
        with suppress(Exception):  # a path that resvg forgives may still stop cairosvg
            return _through_cairo(art, cairosvg.svg2pdf, _CAIRO_SIDE)
    return from_pixels(rasterise(art, _pixels_needed(art, scale, _VECTOR_DPI)))


def as_image(art: Raster, scale: float, dpi: float) -> PDFImageXObject:
    """The picture at little more than the resolution that its largest use needs."""
    side = _pixels_needed(art, scale, dpi)
    most = _SPARE[art.kind] * side
    if art.kind == "jpeg" and max(art.width, art.height) <= most:
        return from_jpeg(art.data)
    image: Image.Image = Image.open(io.BytesIO(art.data))
    image.draft(None, pixel_size(art, side))
    if art.kind == "png" and image.mode != "RGBA":
        image = image.convert("RGBA")  # A palette cannot be scaled smoothly.
    if max(image.size) > most:
        # A short filter leaves no ripples beside a drawing's edges, so it also compresses faster.
        image.thumbnail((side, side), Image.Resampling.HAMMING)
    if art.kind == "png":
        return from_pixels(image)
    image.save(jpeg := io.BytesIO(), "jpeg", quality=90)
    return from_jpeg(jpeg.getvalue())


@cache
def _cairosvg() -> Any:
    """None without the cairo library. Python would repeat a failed import for every picture."""
    try:
        import cairosvg
    except (ImportError, OSError):
        return None
    return cairosvg


def _pixels_needed(art: Art, scale: float, dpi: float) -> int:
    inches = max(art.width, art.height) * scale / MM_PER_INCH
    return min(math.ceil(inches * dpi), _MOST_PIXELS_A_SIDE)


@cached_with_art  # A worksheet and its key have the same pictures.
def _through_cairo(art: Vector, convert: Callable[..., bytes], longer_side: int) -> bytes:
    width, height = pixel_size(art, longer_side)
    return convert(art.svg.encode(), output_width=width, output_height=height)


def _draws_it_right(svg2png: Callable[..., bytes], art: Vector) -> bool:
    """Whether cairosvg agrees with resvg. It draws many features wrongly without complaint."""
    if _BEYOND_CAIROSVG.search(art.svg):
        return False
    try:
        drawn = Image.open(io.BytesIO(_through_cairo(art, svg2png, 128))).convert("RGBA")
    except Exception:  # cairosvg fails in every possible way on SVG that it does not follow
        return False
    difference = ImageChops.difference(on_white(drawn), on_white(rasterise(art, 128)))
    # The two smooth edges differently; a real mistake is more than a pixel wide.
    return max(difference.filter(ImageFilter.BoxBlur(1)).tobytes()) < 40
