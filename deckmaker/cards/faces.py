"""Drawn cards, as games hand them to sheets and writers."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.graphics import Art, Graphic

Face = tuple[Graphic, ...]
"""One side of a card, without its cut line, in millimetres from the card's centre."""


@dataclass(frozen=True)
class Artwork:
    """The faces of a deck, by card number."""

    shape: CardShape
    faces: Mapping[int, Face]
    credit: str = ""
    facts: tuple[str, ...] = ()
    """Measurements for the build's summary."""
    warnings: tuple[str, ...] = ()
    pictures: tuple[Art, ...] = ()
    """Those of the whole deck, whichever cards were drawn, for its backs and box."""
    backs: Mapping[int, Face] = field(default_factory=dict)
    """For a game whose cards each have a back of their own."""
    bleeds: bool = False
    """Whether the faces run past the cut, so that they must be trimmed to the bleed."""
