"""The key to the box's lines, and the steps to put it together."""

from functools import lru_cache

from deckmaker.box.art import cut_lines, fold_lines
from deckmaker.drawing.geometry import line
from deckmaker.drawing.glyphs import CAP_HEIGHT
from deckmaker.drawing.graphics import BLACK, Graphic, Sketch, Text
from deckmaker.typeset.lettering import lettered, lettered_width
from deckmaker.typeset.prose import Type
from deckmaker.wording import language, wording

NARROWEST = 36.0
_TYPE_SIZE, _LEADING, _INDENT = 2.9, 3.7, 3.6
_STEP = Type(_TYPE_SIZE, BLACK, leading=_LEADING / _TYPE_SIZE)
_BELOW_BASELINE = (_LEADING - CAP_HEIGHT * _TYPE_SIZE) / 2


def notes(width: float) -> Sketch:
    """The notes, in millimetres, wrapped to a width of at least `NARROWEST`."""
    return _notes(width, language())


@lru_cache(maxsize=64)
def _notes(width: float, _language: str) -> Sketch:
    words = wording("box")
    size = min(3.6, width / lettered_width(words["heading"], 1, "bold"))
    graphics: list[Graphic] = [lettered(Text(words["heading"], 0, 3, size, "bold"))]
    y = 3 + 1.2 * _LEADING
    x = 0.3
    for name, drawn in ("cut", cut_lines), ("fold", fold_lines):
        length = 8.5 + lettered_width(words[name], _TYPE_SIZE)
        if x + length > width:
            x, y = 0.3, y + _LEADING
        graphics += (
            *drawn(line((x, y - 1), (x + 7.2, y - 1))),
            lettered(Text(words[name], x + 8.5, y, _TYPE_SIZE)),
        )
        x += length + 4
    for number, step in enumerate(words["steps"], 1):
        y += 0.6
        graphics.append(Text(str(number), 0, y + _LEADING, _TYPE_SIZE, "bold"))
        paragraph = _STEP("{step}", width - _INDENT, step=step)
        graphics.append(paragraph.at(_INDENT, y + _BELOW_BASELINE))
        y += paragraph.height
    return Sketch(tuple(graphics), width, y + 1)
