"""The few tones of a card back, all derived from one colour."""

import colorsys
from dataclasses import dataclass, replace

from deckmaker.drawing.graphics import BLACK, WHITE
from deckmaker.drawing.ink import channels, from_hls, lightness, mixed

_PALE = 0.62
_NEARLY_BLACK = 0.14
_LIGHTEST_INK = 0.22
_GOLDEN_TURN = 0.381966
"""Steps of this share of the colour wheel keep any number of hues well apart."""


@dataclass(frozen=True)
class Tones:
    """What the templates paint with."""

    ground: str
    faint: str
    """This and the next two stand out from the ground more and more."""
    clear: str
    strong: str
    line: str
    """For strokes on the ground."""
    ink: str
    """For lettering and strokes on white."""
    solid: str
    """For areas on white."""
    pen: str = "none"
    """The line round every area, where lines are all that is printed."""

    @property
    def quiet(self) -> "Tones":
        """For a pattern that must not compete with pictures."""
        names = "faint", "clear", "strong", "line"
        faded = {name: mixed(self.ground, getattr(self, name), 0.22) for name in names}
        pen = self.pen if self.pen == "none" else faded["line"]
        return replace(self, **faded, pen=pen)


LINE_ART = Tones(WHITE, WHITE, WHITE, WHITE, line=BLACK, ink=BLACK, solid=WHITE, pen=BLACK)


def tones_of(colour: str) -> Tones:
    level = lightness(colour)
    ink = mixed(colour, BLACK, 1 - _LIGHTEST_INK / max(level, _LIGHTEST_INK))
    if level > _PALE:
        faint, clear, strong = (mixed(colour, BLACK, share) for share in (0.13, 0.32, 0.58))
    else:
        faint = mixed(colour, WHITE, 0.14) if level < _NEARLY_BLACK else mixed(colour, BLACK, 0.3)
        clear, strong = (mixed(colour, WHITE, share) for share in (0.42, 0.86))
    return Tones(colour, faint, clear, strong, line=strong, ink=ink, solid=colour)


def another_colour(colour: str, steps: int) -> str:
    """For a further set or pile: one that many steps round the colour wheel."""
    if not steps:
        return colour
    hue, level, saturation = colorsys.rgb_to_hls(*(n / 255 for n in channels(colour)))
    # Black, white and grey have no hue to turn, and a third way to differ helps a large class.
    level = min(max(level, 0.28), 0.4) + 0.05 * (steps % 3 - 1)
    return from_hls((hue + steps * _GOLDEN_TURN) % 1, level, max(saturation, 0.6))
