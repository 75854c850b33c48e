"""The two lines of small print and the scale bar at the edge of each sheet."""

from deckmaker.drawing.geometry import Matrix, at, joined, line
from deckmaker.drawing.graphics import Graphic, Group, Shape, Style, Text
from deckmaker.sheets.imposition import CAPTION_HEIGHT, UNPRINTABLE, Side
from deckmaker.typeset.lettering import lettered, lettered_width
from deckmaker.units import POINT, Size
from deckmaker.wording import phrase

_COLOUR = "#3c3c3c"
_TYPE_SIZE = 6 * POINT
_BASELINES = (1.7, 4.05)
USUAL_INSET = UNPRINTABLE + 1


def caption(
    page: Size, side: Side, title: str, facts: str, credit: str, inset: float = USUAL_INSET
) -> Group:
    """`inset` is how far it stays from the paper's corners."""
    matrix, length = _strip(page, side, inset)
    bar = 50 if length > 150 else 20
    words = phrase("sheets", "scale_bar", length=bar)
    advice = Text(words, length, _BASELINES[0], _TYPE_SIZE, "bold", _COLOUR, "end")
    room = length - max(bar, lettered_width(advice.text, advice.size, advice.style)) - 3
    left, foot = length - bar - 0.1, _BASELINES[1] + 0.3
    ticks = (line((left + x, foot), (left + x, foot - 1.4)) for x in range(0, bar + 1, 10))
    graphics = (
        _fitted(f"{title} · {facts}", _BASELINES[0], room, "bold"),
        _fitted(credit or phrase("sheets", "made_with"), _BASELINES[1], room, "regular"),
        lettered(advice),
        Shape(line((left, foot), (left + bar, foot)) + joined(ticks), stroke=_COLOUR, weight=0.2),
    )
    return Group(graphics, matrix)


def _strip(page: Size, side: Side, inset: float) -> tuple[Matrix, float]:
    """The strip's own frame, with its origin at the top left of the text, and its length."""
    width, height = page
    inner = UNPRINTABLE + CAPTION_HEIGHT
    return {
        "bottom": (at(inset, height - inner), width - 2 * inset),
        "left": (at(inner, inset, turn=90), height - 2 * inset),
        "right": (at(width - inner, height - inset, turn=-90), height - 2 * inset),
    }[side]


def _fitted(text: str, baseline: float, room: float, style: Style) -> Graphic:
    size = min(_TYPE_SIZE, room / max(lettered_width(text, 1, style), 1))
    return lettered(Text(text, 0, baseline, size, style, _COLOUR))
