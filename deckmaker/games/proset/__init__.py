"""ProSet, or Projective Set: its options, its dots, and where they go on a card."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import Any

from deckmaker.cards.shapes import Artwork, CardShape, Face
from deckmaker.deck import Card, Deck
from deckmaker.drawing.geometry import (
    Path,
    Point,
    arc,
    at,
    circle,
    joined,
    polar,
    polygon,
    rectangle,
)
from deckmaker.drawing.graphics import BLACK, WHITE, Graphic, Group, Shape, Sketch, centred
from deckmaker.games.game import Dealt, Game, HasLessons, HasRules, Sources
from deckmaker.games.proset.rules import DOTS, check, dots_of, vector_of
from deckmaker.messages import counted, mention
from deckmaker.options import option, refusal
from deckmaker.options.common import refuse_without_colour
from deckmaker.options.kinds import Colour, Colours, Whole
from deckmaker.progress import Progress

_USUAL_COLOURS = ("#d55e00", "#e69f00", "#f0e442", "#009e73", "#0072b2", "#cc79a7", "#1d1d24")
"""Okabe and Ito's, which stay apart under the common kinds of colour blindness."""

_MARK_NAMES = ("triangle", "plus", "star", "square", "moon", "ring", "stripes")
_LEAST_DIFFERENCE = 25
"""In CIELAB. The closest two of the usual colours are 33 apart."""

_FEWEST_DOTS = 3

_MARGIN = 3.2
_DOT_RADIUS = 0.43
"""A dot's radius, as a share of the distance between neighbouring places."""
_ROWS = {3: (1, 2), 4: (2, 2), 5: (2, 1, 2), 6: (2, 2, 2), 7: (2, 3, 2)}

_DARK = "#1d1d24"
_PALE = 0.52
"""A dot lighter than this takes a dark mark."""


@dataclass(frozen=True, kw_only=True)
class ProSet(Game, HasRules, HasLessons):
    """ProSet: find cards on which every dot appears an even number of times."""

    name = "proset"
    label = "ProSet"
    colour = "#3b3f9e"
    back_art = "proset"
    dealing_options = ("dots",)

    dots: int = option(6, Whole(_FEWEST_DOTS, len(DOTS)), "Kinds of dot; 6 make 63 cards.", "Deck")
    colours: Sequence[str] = option(
        (),
        Colours(),
        "A colour for each kind of dot, by name or code, such as teal,gold,#1f4e8c.",
        "Deck",
        unset="ones that suit colour-blind players",
    )

    check = staticmethod(check)

    def __post_init__(self) -> None:
        super().__post_init__()
        refuse_without_colour(self, self.ink, "colours")
        if (given := len(self.colours)) not in (0, self.dots):
            could_deal = self.deck is None and _FEWEST_DOTS <= given <= len(DOTS)
            instead = ", or use " + mention("dots", given) if could_deal else ""
            raise refusal(
                "colours",
                f"the deck has {self.dots} kinds of dot, and this is {counted(given, 'colour')}. "
                f"Give {self.dots}, with commas between them" + instead + ".",
            )

    @classmethod
    def _recorded_options(cls, deck: Deck) -> dict[str, Any]:
        """Adds `dots`, which counts up to the last kind of dot that the deck shows."""
        shown = {name for card in deck.cards for name in card.symbols}
        needed = max(_FEWEST_DOTS, vector_of(shown.intersection(DOTS)).bit_length())
        named = deck.details.get("dots")
        listed = min(len(named), len(DOTS)) if isinstance(named, list) else 0
        return super()._recorded_options(deck) | {"dots": max(needed, listed)}

    def _deal(self, progress: Progress) -> Dealt:
        cards = tuple(Card(vector, dots_of(vector)) for vector in range(1, 2**self.dots))
        deck = self.deck or Deck(self.name, cards, {"dots": list(DOTS[: self.dots])})
        alike = _lookalike_warnings(self.colours) if self.ink == "colour" else ()
        return Dealt(deck, Sources(warnings=tuple(alike)))

    def draw(self, cards: Sequence[Card], shape: CardShape, progress: Progress) -> Artwork:
        return Artwork(shape, {c.number: face(vector_of(c.symbols), self, shape) for c in cards})

    def dot(self, bit: int) -> Sketch:
        """One kind of dot, as this deck prints it."""
        colour = Colour().read((self.colours or _USUAL_COLOURS)[bit])
        return _dot(bit, colour, hollow=self.ink == "outline")


def dot_names(colours: Sequence[str]) -> tuple[str, ...]:
    """What to call each dot: by its colour if all have names of their own, or else by its mark.

    >>> dot_names(["teal", "gold", "navy"]), dot_names(["teal", "gold", "#102030"])
    (('teal', 'gold', 'navy'), ('triangle', 'plus', 'star'))
    """
    if not colours:
        return DOTS
    are_names = all(map(str.isalpha, colours)) and len(set(colours)) == len(colours)
    return tuple(colours) if are_names else _MARK_NAMES[: len(colours)]


def _lookalike_warnings(colours: Sequence[str]) -> list[str]:
    """A warning for every two colours that look alike."""
    return [
        mention("colours") + f": {first} and {second} are hard to tell apart, so players must go "
        "by the dots' marks. Make one lighter or darker."
        for first, second in combinations(colours, 2)
        if math.dist(_cielab(first), _cielab(second)) < _LEAST_DIFFERENCE
    ]


def _cielab(colour: str) -> tuple[float, float, float]:
    from PIL import Image

    swatch = Image.new("RGB", (1, 1), Colour().read(colour)).convert("LAB")
    light, red, yellow = (band.tobytes()[0] for band in swatch.split())
    return light / 2.55, red - 128, yellow - 128


# Faces: every dot has its own place, under an arrow that shows which way is up.


@dataclass(frozen=True)
class Places:
    """Where the dots go on a card, in the order of `DOTS`."""

    centres: tuple[Point, ...]
    radius: float


def face(vector: int, game: ProSet, shape: CardShape) -> Face:
    """The card for a vector. An absent dot leaves a faint ring, so places are easy to compare."""
    found, hollow = places(game.dots, shape), game.ink == "outline"
    graphics: list[Graphic] = [_arrow(shape, BLACK if hollow else _DARK)]
    for bit, (x, y) in enumerate(found.centres):
        if vector >> bit & 1:
            graphics.append(centred(game.dot(bit), at(x, y), 2 * found.radius, DOTS[bit]))
        else:
            ring = circle(x, y, 0.16 * found.radius)
            graphics.append(Shape(ring, None, BLACK if hollow else "#b4b4bc", 0.03 * found.radius))
    return tuple(graphics)


@lru_cache(maxsize=64)
def _dot(bit: int, colour: str, *, hollow: bool = False) -> Sketch:
    """A coloured dot, with a mark that survives a grey photocopy and any turn."""
    from deckmaker.drawing.ink import lightness

    mark, mark_colour = _MARKS[bit], _DARK if lightness(colour) > _PALE else WHITE
    if hollow:
        colour, mark_colour = WHITE, BLACK
    graphics: tuple[Graphic, ...] = (
        Shape(circle(0, 0, 0.97), colour, BLACK if hollow else _DARK, 0.05),
        Shape(mark, mark_colour, mark_colour, 0.08, rounded=True),
    )
    return Sketch((Group(graphics, at(1, 1)),), 2, 2)


@lru_cache(maxsize=32)
def places(dots: int, shape: CardShape) -> Places:
    """The arrangement that gives the largest dots: rows, columns or a ring."""
    rows = _in_rows(_ROWS[dots])
    columns = [(y, x) for x, y in rows]
    fitted = (_fitted(pattern, shape) for pattern in (rows, _in_a_ring(dots), columns))
    return max(fitted, key=lambda found: round(found.radius, 1))


def _in_rows(lengths: tuple[int, ...]) -> list[Point]:
    pitch = 1 if len(set(lengths)) == 1 else math.sqrt(3) / 2
    return [
        (n - (length - 1) / 2, pitch * (row - (len(lengths) - 1) / 2))
        for row, length in enumerate(lengths)
        for n in range(length)
    ]


def _in_a_ring(dots: int) -> list[Point]:
    """The ring leaves a gap at the top for the arrow; a seventh dot takes the middle."""
    around = min(dots, 6)
    radius = 0.5 / math.sin(math.pi / around)
    ring = [polar(radius, 360 * (n - 0.5) / around - 90) for n in range(around)]
    return ring + [(0, 0)] * (dots - around)


def _fitted(pattern: list[Point], shape: CardShape) -> Places:
    """The pattern at the largest spacing that clears the edge and the arrow."""
    arrow, arrow_size = _arrow_place(shape)
    drop = arrow_size if shape.is_box else 0
    edge = max(_MARGIN, (0.2 if shape.is_box else 0.13) * shape.inradius)
    spacing = shape.inradius
    while True:
        centres = tuple((spacing * x, spacing * y + drop) for x, y in pattern)
        found = Places(centres, _DOT_RADIUS * spacing)
        if all(
            shape.depth(centre) >= found.radius + edge
            and math.dist(centre, arrow) >= found.radius + 2 * arrow_size
            for centre in found.centres
        ):
            return found
        spacing *= 0.995


def _arrow_place(shape: CardShape) -> tuple[Point, float]:
    size = 0.06 * shape.inradius
    y = -shape.height / 2
    while shape.depth((0, y)) < _MARGIN + 1.3 * size:
        y += 0.1
    return (0, y), size


@lru_cache(maxsize=32)
def _arrow(shape: CardShape, colour: str) -> Shape:
    centre, size = _arrow_place(shape)
    head = polygon((0, -1), (1.5, 0.8), (0, 0.25), (-1.5, 0.8)).transformed(at(*centre, scale=size))
    return Shape(head, colour, colour, 0.2 * size, rounded=True)


# The dots' marks.


def _star(points: int, outer: float, inner: float) -> Path:
    radii = [outer, inner] * points
    return polygon(*(polar(radius, 180 * n / points - 90) for n, radius in enumerate(radii)))


def _plus(reach: float, half_width: float) -> Path:
    arm = [(half_width, -half_width), (reach, -half_width), (reach, half_width)]
    return polygon(*(at(0, 0, turn=90 * n).apply(corner) for n in range(4) for corner in arm))


def _crescent() -> Path:
    outer, inner = arc((0, 0), 0.5, 60, 300), arc((0.426, 0), 0.467, 248, 112)
    return Path((*outer.steps, *inner.steps[1:], ("Z", ()))).transformed(at(0.05, 0, turn=-30))


def _ring() -> Path:
    # The inner circle runs the other way round, which leaves a hole.
    return circle(0, 0, 0.48) + arc((0, 0), 0.3, 360, 0)


_MARKS = (
    _star(3, 0.54, 0.27),
    _plus(0.48, 0.11),
    _star(5, 0.56, 0.24),
    rectangle(-0.34, -0.34, 0.68, 0.68),
    _crescent(),
    _ring(),
    joined(rectangle(-0.4, y, 0.8, 0.1) for y in (-0.35, -0.05, 0.25)),
)
