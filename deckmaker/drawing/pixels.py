"""Artwork becomes pixels, through resvg."""

import io

import resvg_py
from PIL import Image

from deckmaker.drawing.geometry import Matrix
from deckmaker.drawing.items import Art, Page, Placed, Vector, placements
from deckmaker.drawing.svg import to_svg
from deckmaker.drawing.text import FONT_FILES
from deckmaker.units import MM_PER_INCH

_FALLBACK_FAMILY = "Source Sans Pro"


def rasterise(art: Art, longer_side: int) -> Image.Image:
    """The artwork's box exactly, as RGBA pixels, with its longer side that many pixels long."""
    scale = longer_side / max(art.width, art.height)
    width, height = max(1, round(art.width * scale)), max(1, round(art.height * scale))
    stretched = Placed(art, Matrix(a=width / art.width, d=height / art.height))
    # Finding the system's fonts is slow, and only text in a user's SVG can call for them.
    has_text = any(
        isinstance(piece.art, Vector) and "<text" in piece.art.svg
        for piece in placements([stretched])
    )
    png = resvg_py.svg_to_bytes(
        to_svg(Page(width, height, (stretched,))),
        width=width,
        height=height,
        dpi=MM_PER_INCH,
        skip_system_fonts=not has_text,
        font_files=list(FONT_FILES.values()) if has_text else None,
        font_family=_FALLBACK_FAMILY,
        serif_family=_FALLBACK_FAMILY,
        sans_serif_family=_FALLBACK_FAMILY,
    )
    return Image.open(io.BytesIO(png)).convert("RGBA")
