"""What a user has decided about one picture, in place of what would be chosen for it."""

from dataclasses import dataclass

from deckmaker.errors import DeckmakerError, listed
from deckmaker.items.pictures.cut_outs import CutOut
from deckmaker.items.pictures.values import invalid, number, spot

SHAPES = ("circle", "oval", "square", "rounded", "whole")
MOST_ZOOM = 20


@dataclass(frozen=True, kw_only=True)
class Adjustment:
    """Whatever is None is chosen automatically."""

    centre: tuple[float, float] | None = None
    """Across and down, as shares of the upright picture, before `turns`."""
    zoom: float | None = None
    """At 1 the frame is the largest of its shape that the picture fills; at 2, half as wide."""
    turns: int = 0
    """Quarter turns, clockwise."""
    shape: str | None = None
    """One of `SHAPES`."""
    cut_out: CutOut | None = None

    def __post_init__(self) -> None:
        if self.centre is not None:
            object.__setattr__(self, "centre", spot(self.centre, "the centre"))
        if self.zoom is not None:
            object.__setattr__(self, "zoom", number(self.zoom, 1, MOST_ZOOM, "the zoom"))
        # A limit catches degrees, of which 180 would otherwise do nothing.
        if not (turns := number(self.turns, -4, 4, "the quarter turns")).is_integer():
            raise invalid("the quarter turns must be a whole number", self.turns)
        object.__setattr__(self, "turns", int(turns) % 4)
        if self.shape is not None and not (isinstance(self.shape, str) and self.shape in SHAPES):
            raise invalid(f"the shape must be {listed(SHAPES, 'or')}", self.shape)
        if self.cut_out and self.sets_frame:
            raise DeckmakerError("a cut-out has no frame, so it takes no centre, zoom or shape.")

    @property
    def sets_frame(self) -> bool:
        return any(choice is not None for choice in (self.centre, self.zoom, self.shape))


UNADJUSTED = Adjustment()
