"""What a user has decided about one picture, in place of what would be chosen for it."""

from collections.abc import Hashable
from dataclasses import dataclass

from deckmaker.errors import DeckmakerError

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
    cut_out: Hashable | None = None

    def __post_init__(self) -> None:
        if self.centre and not (len(self.centre) == 2 and all(0 <= x <= 1 for x in self.centre)):
            raise DeckmakerError("A picture's centre is two numbers from 0 to 1: across and down.")
        if self.zoom is not None and not 1 <= self.zoom <= MOST_ZOOM:
            raise DeckmakerError(f"A picture's zoom is a number from 1 to {MOST_ZOOM}.")
        if not isinstance(self.turns, int):
            raise DeckmakerError("A picture's turns are a whole number of quarter turns.")
        if self.shape not in (None, *SHAPES):
            raise DeckmakerError(f"A picture's shape is one of {', '.join(SHAPES)}.")
        object.__setattr__(self, "centre", tuple(self.centre) if self.centre else None)
        object.__setattr__(self, "turns", self.turns % 4)

    @property
    def sets_frame(self) -> bool:
        return any(choice is not None for choice in (self.centre, self.zoom, self.shape))


UNADJUSTED = Adjustment()
