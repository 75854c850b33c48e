"""Repaints drawings in grey or as line art, and mixes colours, which are written #rrggbb."""

import colorsys
import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from PIL import ImageColor

from deckmaker.drawing.graphics import (
    BLACK,
    WHITE,
    Art,
    Graphic,
    Group,
    Page,
    Placed,
    Shape,
    Sketch,
    Text,
    Vector,
    cached_with_art,
)

_PAINT = re.compile(r'\b(fill|stroke|stop-color)="(?!none|url)([^"]+)"')
_PEN = 0.7 / 36
"""The width of a colouring-book line, as a share of the picture."""
_PALEST_UNDER_WHITE = 0.183
"""A luminance. On any paler colour, black has the contrast that white lacks."""


def in_ink(graphics: Iterable[Graphic], ink: str) -> tuple[Graphic, ...]:
    """The graphics in grey, unless the ink is colour. Users' pictures are read in their ink."""
    return tuple(graphics if ink == "colour" else map(_grey_graphic, graphics))


def page_in_ink(page: Page, ink: str) -> Page:
    return replace(page, graphics=in_ink(page.graphics, ink))


def art_in_ink(art: Art, ink: str) -> Art:
    return art if ink == "colour" else _grey_art(art)


@cached_with_art
def line_art(art: Vector) -> Vector:
    """A picture made of flat shapes, with each shape painted white and outlined in black."""
    pen = _PEN * max(art.width, art.height)
    shapes = re.sub(r' [\w-]*opacity="[^"]*"', "", art.svg[art.svg.index(">") + 1 :])
    shapes = _PAINT.sub(lambda m: f'{m[1]}="{BLACK if m[1] == "stroke" else WHITE}"', shapes)
    width, height = art.width + pen, art.height + pen
    root = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-pen / 2} {-pen / 2} {width} {height}" '
        f'fill="{WHITE}" stroke="{BLACK}" stroke-width="{pen}" stroke-linejoin="round">'
    )
    return Vector(root + shapes, width, height)


def recoloured(art: Vector, change: Callable[[str], str]) -> Vector:
    """The drawing with the colour of each fill, stroke and gradient changed."""
    return replace(art, svg=_PAINT.sub(lambda m: f'{m[1]}="{change(m[2])}"', art.svg))


def lightness(colour: str) -> float:
    """From 0 for black to 1 for white."""
    return int(str(ImageColor.getcolor(colour, "L"))) / 255


def ink_on(colour: str) -> str:
    """White or else black, for a contrast of 4.5 to 1 with the colour, as WCAG measures it.

    >>> ink_on("#1fc71f") == BLACK, ink_on("#1663d6") == WHITE
    (True, True)
    """
    red, green, blue = (((level / 255 + 0.055) / 1.055) ** 2.4 for level in channels(colour))
    return BLACK if 0.2126 * red + 0.7152 * green + 0.0722 * blue > _PALEST_UNDER_WHITE else WHITE


def channels(colour: str) -> bytes:
    """Red, green and blue, from 0 to 255."""
    return bytes.fromhex(colour[1:])


def from_channels(values: Iterable[float]) -> str:
    return "#" + bytes(map(round, values)).hex()


def from_hls(hue: float, lightness: float, saturation: float) -> str:
    """The colour of that hue, lightness and saturation, each from 0 to 1."""
    return from_channels(255 * share for share in colorsys.hls_to_rgb(hue, lightness, saturation))


def mixed(colour: str, other: str, share: float) -> str:
    """Mixes in that share of another colour.

    >>> mixed("#ff0000", "#ffffff", 0.2)
    '#ff3333'
    """
    pairs = zip(channels(colour), channels(other), strict=True)
    return from_channels(own + share * (added - own) for own, added in pairs)


def _grey_graphic(graphic: Graphic) -> Graphic:
    match graphic:
        case Placed():
            return replace(graphic, art=_grey_art(graphic.art))
        case Shape(fill=fill, stroke=stroke):
            return replace(graphic, fill=fill and _grey(fill), stroke=stroke and _grey(stroke))
        case Text():
            return replace(graphic, colour=_grey(graphic.colour))
        case Group():
            return replace(graphic, graphics=tuple(map(_grey_graphic, graphic.graphics)))


def _grey_art(art: Art) -> Art:
    if isinstance(art, Sketch) or (isinstance(art, Vector) and not art.foreign):
        return _repainted(art)
    return art


@cached_with_art
def _repainted(art: Sketch | Vector) -> Art:
    if isinstance(art, Sketch):
        return replace(art, graphics=tuple(map(_grey_graphic, art.graphics)))
    return recoloured(art, _grey)


def _grey(colour: str) -> str:
    # Darker than a plain conversion, in which yellow all but vanishes.
    return "#" + f"{round(255 * lightness(colour) ** 1.15):02x}" * 3
