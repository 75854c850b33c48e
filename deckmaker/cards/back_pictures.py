"""A deck's own pictures on its backs and box: a wreath about the title, or rows of them."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, product

from deckmaker.cards.back_parts import Centrepiece, Inscription, Piece, Tones, block, cameo, plaques
from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import IDENTITY, Bounds, Matrix, Point, at, polar, rectangle
from deckmaker.drawing.graphics import WHITE, Art, Graphic, Group, Placed, Shape, centred
from deckmaker.typeset.boxes import Box
from deckmaker.units import Size

# A deck's own pictures on its backs and box: a wreath about the title, or rows of them.

_CLEAR_OF_CUT = 4.0
_OBLONG = 1.25
"""A card that is this many times as long as wide has rows at its ends, and no ring."""
_FEWEST, _USUAL, _MOST = 7, 10, 13
"""Pictures in a ring. A deck of 13 shows them all, so that nobody is left out."""
_MOST_IN_ROWS = 31
_SNUG = 0.95
"""The share of its place that a picture takes."""


def wreath(
    shape: CardShape, tones: Tones, pictures: Sequence[Art], emblem: Art, words: Inscription
) -> tuple[Graphic, ...]:
    """Pictures about the words, or about the emblem if there are no words."""
    inner = shape.grown(-min(_CLEAR_OF_CUT, 0.2 * shape.inradius))
    if max(shape.size) < _OBLONG * min(shape.size):
        centres, radius, middle = _ring(inner.inradius, len(pictures))
    else:
        centres, radius, middle = _ends(inner.size)
    if any(words):
        heart = _tablet(middle, tones, words)
    else:
        heart = (centred(emblem, IDENTITY, min(middle.size)),)
    return *_cameos(pictures, centres, radius, tones), *heart


def rows(room: Size, tones: Tones, pictures: Sequence[Art]) -> tuple[Graphic, ...]:
    """Nested rows that fill the room. Of many pictures, those that a wreath omits come first."""
    if len(pictures) > _MOST:
        pictures = [*pictures[_USUAL:], *pictures[:_USUAL]]
    wanted = min(max(len(pictures), _FEWEST), _MOST_IN_ROWS)
    plans = [_honeycomb(room, across, down) for across in range(2, 17) for down in range(1, 17)]
    centres, radius = max(
        (plan for plan in plans if len(plan[0]) >= wanted),
        key=lambda plan: (round(plan[1], 6), -len(plan[0])),
    )
    if len(pictures) == wanted < len(centres):
        # Nobody is shown twice to fill the last row, which closes up instead.
        centres = centres[:wanted]
        last = [x for x, y in centres if y == centres[-1][1]]
        shift = sum(last) / len(last)
        centres[-len(last) :] = [(x - shift, centres[-1][1]) for x in last]
    return _cameos(pictures, centres, radius, tones)


def _cameos(
    pictures: Sequence[Art], centres: Sequence[Point], radius: float, tones: Tones
) -> tuple[Graphic, ...]:
    places = zip(centres, cycle(pictures))
    return tuple(cameo(art, centre, _SNUG * radius, tones) for centre, art in places)


def _ring(reach: float, pictures: int) -> tuple[list[Point], float, CardShape]:
    """The pictures' centres and radius, and the room that is left between them."""
    # A few pictures go round several times.
    count = _USUAL if pictures > _MOST else pictures * math.ceil(_FEWEST / pictures)
    sine = math.sin(math.pi / max(count, _USUAL - 1))
    radius = reach * sine / (1 + sine)
    centres = [polar(reach - radius, 360 * n / count - 90) for n in range(count)]
    side = 2 * (reach - 2.06 * radius)
    return centres, radius, CardShape("circle", Size(side, side))


def _ends(room: Size) -> tuple[list[Point], float, CardShape]:
    """As `_ring`, with three pictures and then two at each end of an oblong."""
    short, long = sorted(room)
    radius = min(short / 6, long / 11)
    across, first = short / 2 - radius, long / 2 - radius
    second = first - math.sqrt(max(4 * radius**2 - across**2 / 4, radius**2))
    end = [
        (-across, first),
        (0, first),
        (across, first),
        (-across / 2, second),
        (across / 2, second),
    ]
    centres = [(x, way * y) for way in (-1, 1) for x, y in end]
    middle = Size(short, min(2 * (second - 1.15 * radius), 1.5 * short))
    if room.width > room.height:
        centres, middle = [(y, x) for x, y in centres], Size(middle.height, middle.width)
    return centres, radius, CardShape("rectangle", middle, 0.16 * min(middle))


def _honeycomb(room: Size, across: int, down: int) -> tuple[list[Point], float]:
    """Rows of `across` and of one fewer by turns, and the largest radius that they allow."""
    radius = min(room.width / 2 / across, room.height / (2 + math.sqrt(3) * (down - 1)))
    step_x = min((room.width - 2 * radius) / (across - 1), 2.5 * radius)
    step_y = min((room.height - 2 * radius) / max(1, down - 1), 2.2 * radius)
    centres = [
        (step_x * (n - (across - line % 2 - 1) / 2), step_y * (line - (down - 1) / 2))
        for line in range(down)
        for n in range(across - line % 2)
    ]
    return centres, radius


def _tablet(shape: CardShape, tones: Tones, words: Inscription) -> tuple[Graphic, ...]:
    """The words on white of that shape, within a fine line."""
    unit = shape.inradius / 50
    room = shape.grown(-(12 if shape.is_box else 8) * unit)

    def scale_of(lines: Box) -> float:
        return min(room.largest_box(lines.width / lines.height).width / lines.width, 2.6 * unit)

    lines = max((block(words, tones.ink, width) for width in (48, 62, 80, 105)), key=scale_of)
    return (
        Shape(shape.outline, WHITE, tones.ink, 1.2 * unit),
        Shape(shape.grown(-4 * unit).outline, None, tones.ink, 0.6 * unit),
        lines.scaled(scale_of(lines)).centred_at(0, 0),
    )


# Lays out one photo and a back's words so that every head is whole and uncovered.

_PHOTO_CLEAR_OF_CUT = 3.2
"""Backs drift, and print shops ask for an eighth of an inch."""
_ZOOMS = 1, 1.15, 1.3, 1.5
"""A closer look leaves more room to move the photo."""
_LETTERING = (1, 1), (1, 0.85), (-1, 1), (1, 0.7), (-1, 0.85), (-1, 0.7)
"""At the foot or the head of the card, and how large, best first."""
_STEPS = 8
_MAT = 2.2


@dataclass(frozen=True)
class Surface:
    """What is to be dressed: a card's back, or a wall of the box. All is about its centre."""

    cut: CardShape
    bleed: float
    room: CardShape
    """The part that is for words and emblems."""
    obstacles: tuple[Bounds, ...] = ()
    """What will be cut out of it or printed over it."""

    @property
    def area(self) -> Size:
        return Size(self.cut.width + 2 * self.bleed, self.cut.height + 2 * self.bleed)


def heads(photo: Art, faces: Iterable[Bounds]) -> tuple[Bounds, ...]:
    """Faces, given as shares of the photo, with their hair and chins and in the photo's units."""
    from deckmaker.pictures.framing import HEAD, around_face  # It loads every decoder.

    return tuple(around_face(face, (photo.width, photo.height), HEAD) for face in faces)


def covering(
    photo: Art,
    heads: Sequence[Bounds],
    surface: Surface,
    tones: Tones,
    words: Inscription,
) -> tuple[Placed, tuple[Graphic, ...]] | None:
    """The photo over the whole area and the lettering on it, unless some head would suffer."""
    area, lettering = surface.area, plaques(surface.room, tones, words, low=bool(heads))
    least = max(area.width / photo.width, area.height / photo.height)
    if not heads:
        # A photo's subject is usually in its middle, so lettering sinks as far as it can.
        placed = centred(photo, IDENTITY, least * max(photo.width, photo.height))
        return placed, Centrepiece.of(surface.room, lettering).pushed(1).graphics
    places = [p for zoom in _ZOOMS for p in _places(photo, heads, surface, zoom * least)]
    for way, size in _LETTERING if places else ():
        stack = Centrepiece.of(surface.room, lettering, size).pushed(way)
        taken = [*stack.bounds, *surface.obstacles]
        for place in places:
            if not any(_overlap(_moved(head, place), other) for head in heads for other in taken):
                return Placed(photo, place), stack.graphics
    return None


def mounted(
    photo: Art, heads: Sequence[Bounds], shape: CardShape, tones: Tones, words: Inscription
) -> tuple[Graphic, ...]:
    """The part of the photo that has the heads, as a print with a white edge above the words."""
    left, top, right, bottom = _union(heads)
    tallest = max(head[3] - head[1] for head in heads)
    width = max(right - left + 0.5 * tallest, 2.4 * tallest)
    height = max(bottom - top + 0.9 * tallest, 0.62 * width)
    width, height = min(width, photo.width), min(height, photo.height)
    x = _clamped((left + right - width) / 2, 0, photo.width - width)
    y = _clamped(top - 0.3 * (height - (bottom - top)), 0, photo.height - height)
    lettering = plaques(shape, tones, words, low=True)
    # The print is made too large for the card, so that the words shrink a little with it.
    room = Size(*(100 * side / min(shape.size) for side in shape.size))
    scale = min(room.width / width, (0.8 if lettering else 1) * room.height / height)
    across, down = scale * width, scale * height
    place = at(-across / 2 - scale * x, -down / 2 - scale * y, scale=scale)
    outer = Size(across + 2 * _MAT, down + 2 * _MAT)
    mat = rectangle(-outer.width / 2, -outer.height / 2, *outer, _MAT)
    graphics = (
        Shape(mat, WHITE, tones.ink, 0.5),
        Group((Placed(photo, place),), clip=rectangle(-across / 2, -down / 2, across, down)),
    )
    return Centrepiece.of(shape, [Piece(graphics, *outer, _MAT), *lettering]).graphics


def _places(
    photo: Art, heads: Sequence[Bounds], surface: Surface, scale: float
) -> Iterator[Matrix]:
    """Where the photo hides the area and has its heads on the card, best composed first."""
    shape, area = surface.cut, surface.area
    left, top, right, bottom = (scale * edge for edge in _union(heads))
    xs = _offsets(scale * photo.width, area.width, shape.width, left, right)
    ys = _offsets(scale * photo.height, area.height, shape.height, top, bottom)
    best_x, best_y = -(left + right) / 2, -(top + bottom) / 2 - 0.12 * shape.height
    for x, y in sorted(product(xs, ys), key=lambda p: abs(p[0] - best_x) + abs(p[1] - best_y)):
        place = at(x, y, scale=scale)
        if all(_is_inside(_moved(head, place), shape) for head in heads):
            yield place


def _offsets(photo: float, area: float, card: float, start: float, end: float) -> list[float]:
    """Along one axis, places for the photo's first edge."""
    reach = card / 2 - _PHOTO_CLEAR_OF_CUT - 1e-6
    low, high = max(area / 2 - photo, -reach - start), min(-area / 2, reach - end)
    if low > high + 1e-9:
        return []
    return sorted({round(low + (high - low) * step / _STEPS, 9) for step in range(_STEPS + 1)})


def _is_inside(head: Bounds, shape: CardShape) -> bool:
    """A head is round enough to leave the corners of its box empty."""
    left, top, right, bottom = head
    corner = 0.3 * min(right - left, bottom - top)
    centres = product((left + corner, right - corner), (top + corner, bottom - corner))
    return all(shape.depth(centre) >= corner + _PHOTO_CLEAR_OF_CUT for centre in centres)


def _moved(bounds: Bounds, matrix: Matrix) -> Bounds:
    return *matrix.apply(bounds[:2]), *matrix.apply(bounds[2:])


def _overlap(one: Bounds, other: Bounds) -> bool:
    return all(one[n] < other[n + 2] and other[n] < one[n + 2] for n in (0, 1))


def _union(boxes: Sequence[Bounds]) -> Bounds:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _clamped(value: float, low: float, high: float) -> float:
    return max(low, min(value, high))
