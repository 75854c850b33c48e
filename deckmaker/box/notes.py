"""The key to the box's lines, and the steps to put it together."""

from collections.abc import Iterator
from functools import lru_cache

from deckmaker.box.art import cut_lines, fold_lines
from deckmaker.drawing.geometry import line
from deckmaker.drawing.glyphs import text_width
from deckmaker.drawing.graphics import Graphic, Sketch, Text
from deckmaker.wording import language, wording

NARROWEST = 36.0
_TYPE_SIZE, _LEADING, _INDENT = 2.9, 3.7, 3.6


def notes(width: float) -> Sketch:
    """The notes, in millimetres, wrapped to a width of at least `NARROWEST`."""
    return _notes(width, language())


@lru_cache(maxsize=64)
def _notes(width: float, _language: str) -> Sketch:
    words = wording("box")
    graphics: list[Graphic] = [Text(words["heading"], 0, 3, 3.6, "bold")]
    y = 3 + 1.2 * _LEADING
    for x, name, drawn in (0.3, "cut", cut_lines), (17, "fold", fold_lines):
        graphics += (
            *drawn(line((x, y - 1), (x + 7.2, y - 1))),
            Text(words[name], x + 8.5, y, _TYPE_SIZE),
        )
    for number, step in enumerate(words["steps"], 1):
        y += 0.6
        graphics.append(Text(str(number), 0, y + _LEADING, _TYPE_SIZE, "bold"))
        for text in _wrapped(step, width - _INDENT):
            y += _LEADING
            graphics.append(Text(text, _INDENT, y, _TYPE_SIZE))
    return Sketch(tuple(graphics), width, y + 1)


def _wrapped(paragraph: str, width: float) -> Iterator[str]:
    text, *words = paragraph.split()
    for word in words:
        if text_width(f"{text} {word}", _TYPE_SIZE) > width:
            yield text
            text = word
        else:
            text += f" {word}"
    yield text
