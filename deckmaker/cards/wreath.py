"""A deck's own pictures on its backs and box: a wreath about the title, or rows of them."""

import math
from collections.abc import Sequence
from itertools import cycle

from deckmaker.cards.back_colours import Tones
from deckmaker.cards.cameos import cameo
from deckmaker.cards.inscription import Inscription, block
from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import IDENTITY, Point, polar
from deckmaker.drawing.graphics import WHITE, Art, Graphic, Shape, centred
from deckmaker.typeset.boxes import Box
from deckmaker.units import Size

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
