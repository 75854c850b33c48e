"""Measures text in the house font and turns it into outlines, so it is alike in every format."""

import pathlib
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

import font_source_sans_pro
import uharfbuzz as hb

from deckmaker.drawing.geometry import Matrix, Path, Step, at, joined
from deckmaker.drawing.graphics import Anchor, Placed, Shape, Sketch, Style, Text

CAP_HEIGHT = 0.656
"""The height of capitals and digits, in ems: half of it below a point centres them there."""

FONT_FILES: dict[Style, str] = {
    "regular": font_source_sans_pro.font_files_ttf["SourceSansPro"],
    "bold": font_source_sans_pro.font_files_ttf["SourceSansProBold"],
    "italic": font_source_sans_pro.font_files_ttf["SourceSansProIt"],
    "bold-italic": font_source_sans_pro.font_files_ttf["SourceSansProBoldIt"],
    "black": font_source_sans_pro.font_files_ttf["SourceSansProBlack"],
}

_GLYPH_MARGIN = 0.2

SHARE_BEFORE_ANCHOR: dict[Anchor, float] = {"start": 0, "middle": 0.5, "end": 1}


class Glyph(NamedTuple):
    """A letter's shape, and where in a line its origin is."""

    path: Path
    x: float
    y: float

    @property
    def outline(self) -> Path:
        return self.path.transformed(Matrix(1, 0, 0, 1, self.x, self.y))


class Font:
    """One face of a font file, at one weight. Its measurements are in ems.

    Threads can share one, since nothing changes it and each call has its own buffer or pen.
    """

    def __init__(
        self,
        path: str,
        weight: int | None = None,
        *,
        face: int = 0,
        is_mapped: bool = False,
        ligatures: bool = True,
        slanted: bool = False,
        thickened: bool = False,
    ) -> None:
        """Mapping the file saves reading it, but Windows then lets nobody move or delete it."""
        self.path, self.face, self._ligatures = path, face, ligatures
        blob = (
            hb.Blob.from_file_path(path)
            if is_mapped
            else _read(path, pathlib.Path(path).stat().st_mtime_ns)
        )
        self._font = hb.Font(hb.Face(blob, face))
        if weight:
            self._font.set_variations({"wght": weight})
        if slanted:
            self._font.synthetic_slant = 0.2
        if thickened:
            self._font.synthetic_bold = 0.03, 0.015, False
        self._unit = 1 / self._font.face.upem
        self._outline = lru_cache(maxsize=512)(partial(_glyph_outline, self._font))

    def in_style(self, style: Style) -> "Font":
        """The face that sets this style. A lone face sets them all."""
        return self

    @property
    def is_usable(self) -> bool:
        return bool(self._font.face.glyph_count)

    def has(self, character: str) -> bool:
        """Whether the font can draw it. Bitmap fonts claim characters that have no outline."""
        glyph = self._font.get_nominal_glyph(ord(character))
        return bool(glyph) and (character.isspace() or not self._outline(glyph).is_empty)

    def shape(self, text: str, *, backwards: bool = False, plain: bool = False) -> list[Any]:
        """Glyphs and their positions. `plain` sets them one after another, as a PDF's text is."""
        buffer = hb.Buffer()
        buffer.add_str(text)
        buffer.guess_segment_properties()
        buffer.direction = "rtl" if backwards else "ltr"
        hb.shape(self._font, buffer, {"kern": not plain, "liga": self._ligatures and not plain})
        return list(zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True))

    def width(self, glyphs: list[Any]) -> float:
        return float(sum(position.x_advance for _, position in glyphs) * self._unit)

    def in_line(self, glyphs: list[Any], left: float = 0) -> Iterator[Glyph]:
        """What `shape` gave, with each glyph in its place. Those without ink are left out."""
        x, unit = 0.0, self._unit
        for glyph, position in glyphs:
            if not (path := self._outline(glyph.codepoint)).is_empty:
                yield Glyph(path, left + (x + position.x_offset) * unit, -position.y_offset * unit)
            x += position.x_advance


def placed_glyphs(glyphs: Iterable[Glyph], colour: str) -> Iterator[Placed]:
    """The glyphs as artwork, of which a file stores each once."""
    for path, x, y in glyphs:
        art, left, top = _glyph_sketch(path, colour)
        yield Placed(art, Matrix(1, 0, 0, 1, x + left, y + top))


@lru_cache(maxsize=16)
def _read(path: str, _modified: int) -> hb.Blob:
    return hb.Blob(pathlib.Path(path).read_bytes())


def _glyph_outline(font: hb.Font, glyph: int) -> Path:
    steps: list[Step] = []
    pen = hb.DrawFuncs()
    pen.set_move_to_func(lambda x, y, _: steps.append(("M", ((x, y),))))
    pen.set_line_to_func(lambda x, y, _: steps.append(("L", ((x, y),))))
    pen.set_cubic_to_func(lambda *n: steps.append(("C", (n[0:2], n[2:4], n[4:6]))))
    pen.set_close_path_func(lambda _: steps.append(("Z", ())))
    font.draw_glyph(glyph, pen, None)
    unit = 1 / font.face.upem
    return Path(Path(tuple(steps)).transformed(Matrix(a=unit, d=-unit)).steps)


@lru_cache(maxsize=2048)
def _glyph_sketch(path: Path, colour: str) -> tuple[Sketch, float, float]:
    """The artwork, and where its corner is."""
    left, top, right, bottom = path.bounds
    # Artwork is cut off at its edges, which would thin the letter's own.
    x, y = left - _GLYPH_MARGIN, top - _GLYPH_MARGIN
    size = right - left + 2 * _GLYPH_MARGIN, bottom - top + 2 * _GLYPH_MARGIN
    return Sketch((Shape(path.transformed(at(-x, -y)), colour),), *size), x, y


@cache
def house_font(style: Style) -> Font:
    return Font(FONT_FILES[style])


def text_width(text: str, size: float, style: Style = "regular") -> float:
    return _width_in_ems(text, style) * size


def left_edge(text: Text) -> float:
    """Where the line begins, whatever its anchor."""
    return text.x - SHARE_BEFORE_ANCHOR[text.anchor] * text_width(text.text, text.size, text.style)


def outlines(text: Text) -> Path:
    font = house_font(text.style)
    path = joined(glyph.outline for glyph in font.in_line(font.shape(text.text, plain=True)))
    return path.transformed(at(left_edge(text), text.y, scale=text.size))


@lru_cache(maxsize=2048)
def _width_in_ems(text: str, style: Style) -> float:
    font = house_font(style)
    return font.width(font.shape(text, plain=True))
