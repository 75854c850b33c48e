"""Lays out pictures on backs and boxes: a wreath, rows, or one photo with every head clear."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, product

from deckmaker.cards.back_parts import (
    Centrepiece,
    Inscription,
    Piece,
    Tones,
    inscription_box,
    plaques,
)
from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import (
    IDENTITY,
    Bounds,
    Matrix,
    Path,
    Point,
    at,
    circle,
    joined,
    polar,
    polygon,
    rectangle,
)
from deckmaker.drawing.graphics import (
    WHITE,
    Art,
    Graphic,
    Group,
    Placed,
    Raster,
    Shape,
    Sticker,
    cached_with_art,
    centred,
    placements,
)
from deckmaker.drawing.pixels import on_white, rasterise, without_photos
from deckmaker.typeset.boxes import Box
from deckmaker.units import Size

_WREATH_CLEAR_OF_CUT = 4.0
_OBLONG = 1.25
"""A card that is this many times as long as wide has rows at its ends, and no ring."""
_FEWEST_IN_RING, _USUAL_IN_RING, _MOST_IN_RING = 7, 10, 13
"""Pictures in a ring. A deck of 13 shows them all, so that nobody is left out."""
_MOST_IN_ROWS = 31
_SNUG = 0.95
"""The share of its place that a picture takes."""

_PHOTO_CLEAR_OF_CUT = 3.2
"""Backs drift, and print shops ask for an eighth of an inch."""
_ZOOMS = 1, 1.15, 1.3, 1.5
"""A closer look leaves more room to move the photo."""
_LETTERING_PLACES = (1, 1), (1, 0.85), (-1, 1), (1, 0.7), (-1, 0.85), (-1, 0.7)
"""At the foot or the head of the card, and how large, best first."""
_OFFSET_STEPS = 8
_PHOTO_BORDER = 2.2

_FACE_FINDING_PIXELS = 240
"""A face that is too small to find at this size is too small for a wreath."""
_TRACING_PIXELS = 160
_SOLID = 0.93
"""The share of its hull that a framed photo fills."""
# As shares of the cameo's radius.
_RIM, _EDGE, _ON_DISC = 0.065, 0.025, 0.86


@dataclass(frozen=True)
class Surface:
    """An area to decorate, measured from its centre: a card's back, or a wall of the box."""

    cut: CardShape
    bleed: float
    room: CardShape
    """The part that is for words and emblems."""
    obstacles: tuple[Bounds, ...] = ()
    """What will be cut out of it or printed over it."""

    @property
    def area(self) -> Size:
        return Size(self.cut.width + 2 * self.bleed, self.cut.height + 2 * self.bleed)


def best_first(pictures: Sequence[Art]) -> tuple[Art, ...]:
    """Puts the best portraits first, where a wreath takes them, and then other stickers."""
    if len(pictures) <= _USUAL_IN_RING:
        return tuple(pictures)
    return tuple(sorted(pictures, key=lambda art: (-_face_size(art), not isinstance(art, Sticker))))


def wreath(
    shape: CardShape, tones: Tones, pictures: Sequence[Art], emblem: Art, words: Inscription
) -> tuple[Graphic, ...]:
    """Pictures about the words, or about the emblem if there are no words."""
    inner = shape.grown(-min(_WREATH_CLEAR_OF_CUT, 0.2 * shape.inradius))
    if max(shape.size) < _OBLONG * min(shape.size):
        centres, radius, middle = _ring(inner.inradius, len(pictures))
    else:
        centres, radius, middle = _end_rows(inner.size)
    if any(words):
        heart = _title_panel(middle, tones, words)
    else:
        heart = (centred(emblem, IDENTITY, min(middle.size)),)
    return *_cameos(pictures, centres, radius, tones), *heart


def rows(room: Size, tones: Tones, pictures: Sequence[Art]) -> tuple[Graphic, ...]:
    """Nested rows that fill the room. Of many pictures, those that a wreath omits come first."""
    if len(pictures) > _MOST_IN_RING:
        pictures = [*pictures[_USUAL_IN_RING:], *pictures[:_USUAL_IN_RING]]
    wanted = min(max(len(pictures), _FEWEST_IN_RING), _MOST_IN_ROWS)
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


def head_boxes(photo: Art, faces: Iterable[Bounds]) -> tuple[Bounds, ...]:
    """Grows faces, given as shares of the photo, into whole heads in the photo's units."""
    from deckmaker.pictures.framing import HEAD, around_face  # It loads every decoder.

    return tuple(around_face(face, (photo.width, photo.height), HEAD) for face in faces)


def covering_photo(
    photo: Art,
    heads: Sequence[Bounds],
    surface: Surface,
    tones: Tones,
    words: Inscription,
) -> tuple[Placed, tuple[Graphic, ...]] | None:
    """Places the photo over the whole area, with lettering. None if a head would be hidden."""
    area, lettering = surface.area, plaques(surface.room, tones, words, low=bool(heads))
    least = max(area.width / photo.width, area.height / photo.height)
    if not heads:
        # A photo's subject is usually in its middle, so lettering sinks as far as it can.
        placed = centred(photo, IDENTITY, least * max(photo.width, photo.height))
        return placed, Centrepiece.of(surface.room, lettering).pushed(1).graphics
    places = [p for zoom in _ZOOMS for p in _photo_placements(photo, heads, surface, zoom * least)]
    for way, size in _LETTERING_PLACES if places else ():
        stack = Centrepiece.of(surface.room, lettering, size).pushed(way)
        taken = [*stack.bounds, *surface.obstacles]
        for place in places:
            if not any(_overlap(_moved(head, place), other) for head in heads for other in taken):
                return Placed(photo, place), stack.graphics
    return None


def mounted_photo(
    photo: Art, heads: Sequence[Bounds], shape: CardShape, tones: Tones, words: Inscription
) -> tuple[Graphic, ...]:
    """Crops the photo to its heads, and sets it with a white border above the words."""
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
    outer = Size(across + 2 * _PHOTO_BORDER, down + 2 * _PHOTO_BORDER)
    mat = rectangle(-outer.width / 2, -outer.height / 2, *outer, _PHOTO_BORDER)
    graphics = (
        Shape(mat, WHITE, tones.ink, 0.5),
        Group((Placed(photo, place),), clip=rectangle(-across / 2, -down / 2, across, down)),
    )
    return Centrepiece.of(shape, [Piece(graphics, *outer, _PHOTO_BORDER), *lettering]).graphics


def _ring(reach: float, pictures: int) -> tuple[list[Point], float, CardShape]:
    """The pictures' centres and radius, and the room that is left between them."""
    # A few pictures go round several times.
    count = (
        _USUAL_IN_RING
        if pictures > _MOST_IN_RING
        else pictures * math.ceil(_FEWEST_IN_RING / pictures)
    )
    sine = math.sin(math.pi / max(count, _USUAL_IN_RING - 1))
    radius = reach * sine / (1 + sine)
    centres = [polar(reach - radius, 360 * n / count - 90) for n in range(count)]
    side = 2 * (reach - 2.06 * radius)
    return centres, radius, CardShape("circle", Size(side, side))


def _end_rows(room: Size) -> tuple[list[Point], float, CardShape]:
    """As `_ring`, with three pictures and then two at each end of an oblong."""
    short, long = sorted(room)
    radius = min(short / 6, long / 11)
    across, first = short / 2 - radius, long / 2 - radius
    second = first - math.sqrt(max(4 * radius**2 - across**2 / 4, radius**2))
    end = [(x, first) for x in (-across, 0, across)] + [(-across / 2, second), (across / 2, second)]
    centres = [(x, way * y) for way in (-1, 1) for x, y in end]
    middle = Size(short, min(2 * (second - 1.15 * radius), 1.5 * short))
    if room.width > room.height:
        centres, middle = [(y, x) for x, y in centres], Size(middle.height, middle.width)
    return centres, radius, CardShape("rectangle", middle, 0.16 * min(middle))


def _title_panel(shape: CardShape, tones: Tones, words: Inscription) -> tuple[Graphic, ...]:
    """The words on white of that shape, within a fine line."""
    unit = shape.inradius / 50
    room = shape.grown(-(12 if shape.is_box else 8) * unit)

    def scale_of(lines: Box) -> float:
        return min(room.largest_box(lines.width / lines.height).width / lines.width, 2.6 * unit)

    lines = max(
        (inscription_box(words, tones.ink, width) for width in (48, 62, 80, 105)), key=scale_of
    )
    return (
        Shape(shape.outline, WHITE, tones.ink, 1.2 * unit),
        Shape(shape.grown(-4 * unit).outline, None, tones.ink, 0.6 * unit),
        lines.scaled(scale_of(lines)).centred_at(0, 0),
    )


def _cameos(
    pictures: Sequence[Art], centres: Sequence[Point], radius: float, tones: Tones
) -> tuple[Graphic, ...]:
    places = zip(centres, cycle(pictures))
    return tuple(_cameo(art, centre, _SNUG * radius, tones) for centre, art in places)


def _cameo(art: Art, centre: Point, radius: float, tones: Tones) -> Group:
    """Draws a picture on white: a rim round a framed photo or a sticker, or else a disc."""
    (x, y), reach, hull = _silhouette(art)
    scale = (1 - _RIM if hull else _ON_DISC) / reach
    place = at(-scale * x, -scale * y, scale=scale)
    edge = hull.transformed(place) if hull else circle(0, 0, 1 - _RIM)
    # Drawn in hundredths, as files keep few decimals.
    edge, place = edge.transformed(at(0, 0, scale=100)), at(0, 0, scale=100) @ place
    graphics = (
        Shape(edge, None, tones.ink, 200 * (_RIM + _EDGE), rounded=True),
        Shape(edge, WHITE, WHITE, 200 * _RIM, rounded=True),
        Placed(art, place),
    )
    return Group(graphics, at(*centre, scale=radius / 100 / (1 + _EDGE)))


@cached_with_art
def _face_size(art: Art) -> float:
    """The width of the largest face, as a share of the circle round the picture."""
    if not (photo := photo_in(art)):
        return 0
    if isinstance(art, Sticker):
        share = art.face_share()
    else:
        from deckmaker.pictures.masks import faces_among

        faces = faces_among(on_white(rasterise(photo.art, _FACE_FINDING_PIXELS)))
        share = max((right - left for left, _, right, _ in faces), default=0)
    widest = share * photo.art.width * photo.matrix.scale
    return widest / (2 * _silhouette(art)[1]) if widest > 0 else 0


def photo_in(art: Art) -> Placed | None:
    return next((each for each in placements([Placed(art)]) if isinstance(each.art, Raster)), None)


@cached_with_art
def _silhouette(art: Art) -> tuple[Point, float, Path | None]:
    """The centre and radius of the least circle round the ink, and a photo's outline."""
    import cv2
    import numpy as np

    from deckmaker.drawing.pdf_shapes import coverage

    outline = without_photos(art) if isinstance(art, Sticker) else art
    alpha = np.asarray(coverage(outline, _TRACING_PIXELS))
    inked = alpha >= min(128, alpha.max())
    pixel = max(art.width, art.height) / _TRACING_PIXELS
    loops, _ = cv2.findContours(inked.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    hull = cv2.convexHull(np.concatenate(loops).astype(np.float32) + 0.5)
    (x, y), radius = cv2.minEnclosingCircle(hull)
    centre, reach = (pixel * x, pixel * y), pixel * (radius + 0.5)
    if isinstance(art, Sticker):
        traced = (pixel * (cv2.approxPolyDP(loop, 0.8, True)[:, 0] + 0.5) for loop in loops)
        edges = (polygon(*map(tuple, loop.tolist())) for loop in traced if len(loop) > 2)
        return centre, reach, joined(edges)
    if not photo_in(art) or inked.sum() < _SOLID * cv2.contourArea(hull):
        return centre, reach, None
    if cv2.contourArea(hull) > 0.97 * np.pi * radius**2:
        return centre, reach, circle(*centre, reach)
    return centre, reach, polygon(*((x, y) for x, y in (pixel * hull[:, 0]).tolist()))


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


def _photo_placements(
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


def _union(boxes: Sequence[Bounds]) -> Bounds:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _offsets(photo: float, area: float, card: float, start: float, end: float) -> list[float]:
    """Along one axis, places for the photo's first edge."""
    reach = card / 2 - _PHOTO_CLEAR_OF_CUT - 1e-6
    low, high = max(area / 2 - photo, -reach - start), min(-area / 2, reach - end)
    if low > high + 1e-9:
        return []
    return sorted(
        {round(low + (high - low) * step / _OFFSET_STEPS, 9) for step in range(_OFFSET_STEPS + 1)}
    )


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


def _clamped(value: float, low: float, high: float) -> float:
    return max(low, min(value, high))
