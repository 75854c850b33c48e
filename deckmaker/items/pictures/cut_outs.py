"""A user's marks for cutting a subject out of its picture."""

from dataclasses import dataclass

from deckmaker.errors import DeckmakerError
from deckmaker.items.pictures.values import Spot, invalid, number, spots

MOST_POINTS = 10_000
MOST_STROKES = 500
USUAL_WIDTH = 0.02
WIDTHS = (0.001, 0.25)


@dataclass(frozen=True)
class Stroke:
    """The path of a round brush. One point is a dab."""

    keeps: bool
    """Whether what it covers is kept, or else removed."""
    points: tuple[Spot, ...]
    width: float = USUAL_WIDTH
    """As a share of the picture's longer side."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "points", spots(self.points, 1, MOST_POINTS, "a stroke"))
        object.__setattr__(self, "width", number(self.width, *WIDTHS, "a stroke's width"))


@dataclass(frozen=True)
class CutOut:
    outline: tuple[Spot, ...]
    """A loose loop around the subject, or two opposite corners of a box."""
    strokes: tuple[Stroke, ...] = ()
    """Each overrides the outline and the strokes before it."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "outline", spots(self.outline, 2, MOST_POINTS, "the outline"))
        if any(len(set(shares)) == 1 for shares in zip(*self.outline, strict=True)):
            raise DeckmakerError("the outline encloses nothing. Draw it around the subject.")
        if len(self.strokes) > MOST_STROKES:
            raise invalid(f"a cut-out has at most {MOST_STROKES} strokes", len(self.strokes))
        if (points := sum(len(stroke.points) for stroke in self.strokes)) > MOST_POINTS:
            raise invalid(f"the strokes have at most {MOST_POINTS:,} points in all", points)

    @property
    def loop(self) -> tuple[Spot, ...]:
        if len(self.outline) > 2:
            return self.outline
        (left, top), (right, bottom) = self.outline
        return (left, top), (right, top), (right, bottom), (left, bottom)
