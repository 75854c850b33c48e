"""The suit signs and their colours."""

from dataclasses import dataclass
from functools import lru_cache

from deckmaker.drawing.graphics import BLACK, Art, Vector
from deckmaker.resources import fill_template

INK, RED, GREEN, BLUE = "#16161d", "#d3261c", "#009a80", "#1c48c4"
_TWO_COLOURS = {"C": INK, "H": RED, "S": INK, "D": RED}
# The green is light and bluish and the blue is deep, so neither passes for the red or for the
# other with a colour-blind player.
_FOUR_COLOURS = _TWO_COLOURS | {"C": GREEN, "D": BLUE}


@dataclass(frozen=True)
class Palette:
    """How the suits are coloured. `ink` is "colour", "grey" or "outline"."""

    four_colour: bool = False
    ink: str = "colour"

    @property
    def outline(self) -> bool:
        """Whether to draw black lines on white, for photocopying and colouring in."""
        return self.ink == "outline"

    @property
    def line(self) -> str:
        """The colour of the pictures' outlines."""
        return BLACK if self.outline else "#1f1b2b"

    def colour(self, suit: str) -> str:
        if self.outline:
            return BLACK
        return (_FOUR_COLOURS if self.four_colour else _TWO_COLOURS)[suit]


@lru_cache(maxsize=32)
def pip(suit: str, colour: str, *, hollow: bool = False) -> Art:
    """A suit's sign, in a square box."""
    svg = fill_template("hamilternion/pip.svg", suit=suit, colour=colour, hollow=hollow)
    return Vector(svg, 100, 100)
