"""Measures text and turns it into outlines, so that it is alike in every format."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import font_source_sans_pro
import uharfbuzz as hb

from deckmaker.drawing.geometry import Matrix, Path, Point, Step, at, joined
from deckmaker.drawing.items import Anchor, Style, Text

CAP_HEIGHT = 0.656
"""The height of capitals and digits, in ems: half of it below a point centres them there."""

FONT_FILES: dict[Style, str] = {
    "regular": font_source_sans_pro.font_files_ttf["SourceSansPro"],
    "bold": font_source_sans_pro.font_files_ttf["SourceSansProBold"],
    "italic": font_source_sans_pro.font_files_ttf["SourceSansProIt"],
    "bold-italic": font_source_sans_pro.font_files_ttf["SourceSansProBoldIt"],
    "black": font_source_sans_pro.font_files_ttf["SourceSansProBlack"],
}

_SHARE_BEFORE_ANCHOR: dict[Anchor, float] = {"start": 0, "middle": 0.5, "end": 1}

# A PDF's selectable text is set glyph after glyph, and outlines must match it.
_PLAIN = {"kern": False, "liga": False}


@dataclass(frozen=True)
class _Line:
    glyphs: tuple[tuple[Any, int, Point], ...]
    width: float


def text_width(text: str, size: float, style: Style = "regular") -> float:
    return _shaped(text, style).width * size


def left_edge(text: Text) -> float:
    """Where the line begins, whatever its anchor."""
    return text.x - _SHARE_BEFORE_ANCHOR[text.anchor] * text_width(text.text, text.size, text.style)


def outlines(text: Text) -> Path:
    origin = at(left_edge(text), text.y, scale=text.size)
    return joined(
        _glyph(font, glyph).transformed(origin @ at(*offset))
        for font, glyph, offset in _shaped(text.text, text.style).glyphs
    )


@cache
def _font(style: Style) -> Any:
    return hb.Font(hb.Face(hb.Blob.from_file_path(FONT_FILES[style])))


@lru_cache(maxsize=4096)
def _shaped(text: str, style: Style) -> _Line:
    font = _font(style)
    em = font.face.upem
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    hb.shape(font, buffer, _PLAIN)
    glyphs, x = [], 0.0
    for glyph, step in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
        glyphs.append((font, glyph.codepoint, (x + step.x_offset / em, -step.y_offset / em)))
        x += step.x_advance / em
    return _Line(tuple(glyphs), x)


@cache
def _glyph(font: Any, glyph: int) -> Path:
    """A glyph's outline, in ems."""
    steps: list[Step] = []
    pen = hb.DrawFuncs()
    pen.set_move_to_func(lambda x, y, _: steps.append(("M", ((x, y),))))
    pen.set_line_to_func(lambda x, y, _: steps.append(("L", ((x, y),))))
    pen.set_cubic_to_func(lambda *n: steps.append(("C", (n[0:2], n[2:4], n[4:6]))))
    pen.set_close_path_func(lambda _: steps.append(("Z", ())))
    font.draw_glyph(glyph, pen, None)
    unit = 1 / font.face.upem
    return Path(tuple(steps)).transformed(Matrix(a=unit, d=-unit))
