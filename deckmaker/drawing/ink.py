"""Colour drawings become grey ones, or line art."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from PIL import ImageColor

from deckmaker.drawing.items import (
    BLACK,
    WHITE,
    Art,
    Group,
    Item,
    Placed,
    Shape,
    Sketch,
    Text,
    Vector,
)

_PAINT = re.compile(r'\b(fill|stroke|stop-color)="(?!none|url)([^"]+)"')
_PEN = 0.7 / 36
"""The width of a colouring-book line, as a share of the picture."""


def in_ink(items: Iterable[Item], ink: str) -> tuple[Item, ...]:
    """The items in grey, unless the ink is colour. Users' pictures are read in their ink."""
    return tuple(items if ink == "colour" else map(_grey_item, items))


def art_in_ink(art: Art, ink: str) -> Art:
    return art if ink == "colour" else _grey_art(art)


@lru_cache(maxsize=512)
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


def lightness(colour: str) -> float:
    """From 0 for black to 1 for white."""
    return int(str(ImageColor.getcolor(colour, "L"))) / 255


def _grey(colour: str) -> str:
    # Darker than a plain conversion, in which yellow all but vanishes.
    return "#" + f"{round(255 * lightness(colour) ** 1.15):02x}" * 3


def _grey_item(item: Item) -> Item:
    match item:
        case Placed():
            return replace(item, art=_grey_art(item.art))
        case Shape(fill=fill, stroke=stroke):
            return replace(item, fill=fill and _grey(fill), stroke=stroke and _grey(stroke))
        case Text():
            return replace(item, colour=_grey(item.colour))
        case Group():
            return replace(item, items=tuple(map(_grey_item, item.items)))


@lru_cache(maxsize=1024)
def _grey_art(art: Art) -> Art:
    if isinstance(art, Sketch):
        return replace(art, items=tuple(map(_grey_item, art.items)))
    if isinstance(art, Vector) and not art.foreign:
        return replace(art, svg=_PAINT.sub(lambda m: f'{m[1]}="{_grey(m[2])}"', art.svg))
    return art
