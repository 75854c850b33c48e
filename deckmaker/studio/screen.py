"""Photos at a screen's resolution. At a printer's, a deck would be hundreds of megabytes."""

from collections.abc import Iterable
from dataclasses import replace

from deckmaker.drawing.geometry import Matrix
from deckmaker.drawing.graphics import (
    Art,
    Graphic,
    Group,
    Placed,
    Raster,
    Sketch,
    cached_with_art,
    placements,
)
from deckmaker.drawing.pixels import rasterise
from deckmaker.pictures.bitmaps import encoded

_MOST_PIXELS = 500
"""Half of a usual photo, which a JPEG decodes at with no resampling."""
_JPEG_QUALITY = 80


def for_screen(graphics: Iterable[Graphic]) -> tuple[Graphic, ...]:
    return tuple(map(_graphic, graphics))


def _graphic(graphic: Graphic) -> Graphic:
    if isinstance(graphic, Group):
        return replace(graphic, graphics=for_screen(graphic.graphics))
    if isinstance(graphic, Placed) and any(_is_heavy(piece.art) for piece in placements([graphic])):
        return replace(graphic, art=_lighter(graphic.art))
    return graphic


def _is_heavy(art: Art) -> bool:
    return isinstance(art, Raster) and max(art.width, art.height) > _MOST_PIXELS


@cached_with_art
def _lighter(art: Art) -> Art:
    """Remembered, so that a photo is reduced once, and stored once on a page."""
    graphics = for_screen(art.graphics) if isinstance(art, Sketch) else (_reduced(art),)
    return Sketch(graphics, art.width, art.height)


def _reduced(art: Art) -> Placed:
    image = rasterise(art, _MOST_PIXELS)
    if image.getchannel("A").getextrema() != (255, 255):
        small = encoded(image, "png")
    else:
        small = encoded(image.convert("RGB"), "jpeg", _JPEG_QUALITY)
    return Placed(small, Matrix(a=art.width / small.width, d=art.height / small.height))
