"""The few tones of a card back, all derived from one colour."""

from dataclasses import dataclass, replace

from PIL import ImageColor

from deckmaker.drawing.graphics import BLACK, WHITE
from deckmaker.drawing.ink import lightness

_PALE = 0.62
_NEARLY_BLACK = 0.14
_LIGHTEST_INK = 0.22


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
        faded = {name: _mixed(self.ground, getattr(self, name), 0.22) for name in names}
        pen = self.pen if self.pen == "none" else faded["line"]
        return replace(self, **faded, pen=pen)


LINE_ART = Tones(WHITE, WHITE, WHITE, WHITE, line=BLACK, ink=BLACK, solid=WHITE, pen=BLACK)


def tones_of(colour: str) -> Tones:
    level = lightness(colour)
    ink = _mixed(colour, BLACK, 1 - _LIGHTEST_INK / max(level, _LIGHTEST_INK))
    if level > _PALE:
        faint, clear, strong = (_mixed(colour, BLACK, share) for share in (0.13, 0.32, 0.58))
    else:
        faint = _mixed(colour, WHITE, 0.14) if level < _NEARLY_BLACK else _mixed(colour, BLACK, 0.3)
        clear, strong = (_mixed(colour, WHITE, share) for share in (0.42, 0.86))
    return Tones(colour, faint, clear, strong, line=strong, ink=ink, solid=colour)


def _mixed(colour: str, other: str, share: float) -> str:
    channels = zip(ImageColor.getrgb(colour), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(own + share * (added - own)):02x}" for own, added in channels)
