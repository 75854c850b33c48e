"""Card backs: an all-over pattern, which shows no drift, under an emblem, a title and a badge.

A game's folder in templates/ holds back_tile.svg and back_emblem.svg. A tile draws its motifs
whole, overhanging its cell where need be, so that no join shows between one cell and the next.
"""

import math
from dataclasses import asdict, dataclass
from functools import lru_cache

from deckmaker.cards.back_parts import (
    LINE_ART,
    Inscription,
    Tones,
    bold_line,
    centrepiece,
    tones_of,
)
from deckmaker.cards.back_pictures import Surface, covering_photo, head_boxes, mounted_photo, wreath
from deckmaker.cards.shapes import CardShape, Face
from deckmaker.drawing.geometry import Bounds, at, circle, rectangle
from deckmaker.drawing.graphics import (
    WHITE,
    Art,
    Graphic,
    Group,
    Placed,
    Shape,
    Sketch,
    Vector,
    centred,
)
from deckmaker.resources import fill_template
from deckmaker.typeset.lettering import lettered_width
from deckmaker.units import Size
from deckmaker.wording import phrase

_TEMPLATE_SIDE = 100
_TILE_REACH = 0.75
"""How far a tile's motifs may lie from its centre, in cells."""


@dataclass(frozen=True)
class Back:
    """The look of a deck's backs."""

    folder: str
    """In templates/."""
    colour: str
    title: str = ""
    picture: Art | None = None
    badge: str = ""
    """A very short mark, which tells one pile or set from another."""
    light: bool = False
    """Whether to draw black lines on white."""
    cover: bool = False
    """Whether the picture takes the place of the pattern too, and not only of the emblem."""
    faces: tuple[Bounds, ...] = ()
    """Those in a picture that covers, from brow to chin, as shares of it."""
    dedication: str = ""
    pictures: tuple[Art, ...] = ()
    """The deck's own, to be shown about the words."""

    @property
    def tones(self) -> Tones:
        return LINE_ART if self.light else tones_of(self.colour)

    @property
    def photo(self) -> Art | None:
        return self.picture if self.cover else None


def back_art(back: Back, shape: CardShape, bleed: float) -> Face:
    """The back, as one piece of artwork that fills the card's bounding box and its bleed."""
    surface = Surface(shape, bleed, room=shape)
    area, (photo, ornament) = surface.area, photo_and_ornament(back, surface)
    graphics = (*(photo or pattern(back, shape, area)), *ornament)
    sketch = Sketch((Group(graphics, at(area.width / 2, area.height / 2)),), *area)
    return (Placed(sketch, at(-area.width / 2, -area.height / 2)),)


def pattern(back: Back, shape: CardShape, area: Size) -> tuple[Graphic, ...]:
    """The pattern of cards of that shape, over an area centred on the origin and a little more."""
    pitch = 2.7 * math.sqrt(min(shape.size))
    # A whole number of cells to the card lets the pattern run on from one card to the next.
    cell = Size(*(side / max(1, round(side / pitch)) for side in (shape.width, shape.height)))
    scale = math.sqrt(cell.width * cell.height) / _TEMPLATE_SIDE
    tones = back.tones.quiet if back.pictures or back.faces else back.tones
    tile = _tile(back.folder, tones, Size(cell.width / scale, cell.height / scale))
    across, down = (
        math.ceil(side / 2 / step + _TILE_REACH) for side, step in zip(area, cell, strict=True)
    )
    tiles = [
        Placed(tile, at((column - 1) * cell.width, (row - 1) * cell.height, scale=scale))
        for row in range(1 - down, down)
        for column in range(1 - across, across)
    ]
    ground = rectangle(-area.width, -area.height, 2 * area.width, 2 * area.height)
    return (Shape(ground, back.tones.ground), *tiles)


def photo_and_ornament(
    back: Back, surface: Surface, subtitle: str = ""
) -> tuple[tuple[Graphic, ...], tuple[Graphic, ...]]:
    """The photo that covers the area, if one does, and what is drawn on top."""
    shape = surface.room
    texts = back.title, back.dedication, subtitle, back.badge
    tones, words = back.tones, Inscription(*(text.strip() for text in texts))
    if photo := back.photo:
        heads = head_boxes(photo, back.faces)
        if cover := covering_photo(photo, heads, surface, tones, words):
            return (cover[0],), cover[1]
        return (), mounted_photo(photo, heads, shape, tones, words)
    emblem = _emblem(back.folder, tones, back.picture)
    if back.pictures:
        return (), wreath(shape, tones, back.pictures, emblem, words)
    return (), centrepiece(shape, tones, emblem, words)


def set_mark(copy: int, colour: str, shape: CardShape) -> Face:
    """A tiny label at the foot of a face, by which several printed sets are sorted again."""
    text, size, height = phrase("deck", "set_mark", number=copy), 1.75, 1.7
    width, middle = lettered_width(text, size, "bold") + height, shape.reach(90)
    while shape.depth((width / 2 - height / 2, middle)) < 1.9:
        middle -= 0.05
    pill = rectangle(-width / 2, middle - height / 2, width, height, height / 2)
    return Shape(pill, colour), bold_line(text, size, WHITE, middle)


@lru_cache(maxsize=16)
def _tile(folder: str, tones: Tones, cell: Size) -> Vector:
    """One cell of the pattern, in the middle of a box twice as wide and twice as high."""
    svg = fill_template(f"{folder}/back_tile.svg", w=cell.width, h=cell.height, **asdict(tones))
    return Vector(svg, 2 * cell.width, 2 * cell.height)


def _emblem(folder: str, tones: Tones, picture: Art | None) -> Art:
    """A round medallion: the game's own, or a white one that holds the user's drawing."""
    if picture is None:
        svg = fill_template(f"{folder}/back_emblem.svg", **asdict(tones))
        return Vector(svg, _TEMPLATE_SIDE, _TEMPLATE_SIDE)
    diagonal = math.hypot(picture.width, picture.height)
    graphics = (
        Shape(circle(50, 50, 48.5), WHITE, tones.ink, 2),
        centred(picture, at(50, 50), 93 * max(picture.width, picture.height) / diagonal),
    )
    return Sketch(graphics, _TEMPLATE_SIDE, _TEMPLATE_SIDE)
