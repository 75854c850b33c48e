"""A game's rules as sections of paragraphs and figures, and their layout on one page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from deckmaker.drawing.graphics import Page
from deckmaker.typeset.boxes import INK, QUIET, Box, column, label, row, rule, spread
from deckmaker.typeset.prose import BODY, HEADING, SMALL
from deckmaker.units import POINT, Size
from deckmaker.wording import Wording, inflected, with_numerals

HIGHLIGHT = "#ffd95a"
"""Behind whatever an illustration points out. A dark line goes round it, for grey printers."""

_BODY = replace(BODY, leading=1.27)
_HEADING = replace(HEADING, size=12 * POINT, leading=1.2)
_SMALL_PRINT = replace(SMALL, colour=QUIET, leading=1.2)
_MARGIN_SHARE = 0.062
_GUTTER, _GAP = 7.0, 4.5
_ASIDE_SCALE = 0.8
_NARROWEST, _WIDEST = 160.0, 300.0
"""The page is set at a width between these, and then scaled to the paper."""


@dataclass(frozen=True)
class Paragraph:
    """Wording from templates/, and what fills its blanks."""

    wording: str
    blanks: Mapping[str, object] = field(default_factory=dict)
    small_print: bool = False

    @classmethod
    def of(
        cls, entry: Wording, blanks: Mapping[str, object], *, small_print: bool = False
    ) -> "Paragraph":
        """For wording with numbers in its blanks, which may have plural forms."""
        return cls(inflected(entry, blanks), with_numerals(blanks), small_print)


@dataclass(frozen=True)
class Section:
    heading: Paragraph | None
    blocks: tuple[Paragraph | Box, ...]

    def opened_by(self, figure: Box) -> "Section":
        return Section(self.heading, (figure, *self.blocks))

    def followed_by(self, *blocks: Paragraph | Box) -> "Section":
        return Section(self.heading, (*self.blocks, *blocks))


@dataclass(frozen=True)
class Band:
    """Columns side by side, each a run of sections. `shares` are their relative widths."""

    columns: Sequence[Sequence[Section]]
    heading: str = ""
    shares: Sequence[float] = ()


@dataclass(frozen=True)
class RuleSheet:
    title: str
    tagline: str
    bands: Sequence[Band]
    small_print: Sequence[Paragraph]
    aside: Sequence[Band] = ()
    """What a first game can do without. It comes last, smaller and in a frame."""

    def page(self, paper: Size) -> Page:
        """Lays the sheet out in the largest type that the paper has room for."""
        margin = _MARGIN_SHARE * min(paper)
        room = Size(paper.width - 2 * margin, paper.height - 2 * margin)
        narrow, width = _NARROWEST, _WIDEST
        while width - narrow > 2.5:
            middle = (narrow + width) / 2
            height = column(*_parts(self, middle), gap=_GAP).height
            fits = height <= middle * room.height / room.width
            narrow, width = (narrow, middle) if fits else (middle, width)
        parts = _parts(self, width)
        spare = width * room.height / room.width - sum(part.height for part in parts)
        gap = min(max(_GAP, spare / (len(parts) - 1)), 3 * _GAP)
        content = column(*parts, gap=gap).scaled(room.width / width).within(*room)
        return Page(*paper, (content.at((paper.width - content.width) / 2, margin),))


def section(words: Mapping[str, Any], /, **blanks: object) -> Section:
    """A section from a TOML table with a `heading` and a list of paragraphs, `text`."""
    paragraphs = tuple(Paragraph.of(text, blanks) for text in words.get("text", ()))
    return Section(Paragraph.of(words["heading"], blanks), paragraphs)


def captioned(figure: Box, caption: Wording, /, **blanks: object) -> Box:
    return column(figure, _SMALL_PRINT(inflected(caption, blanks), **blanks), gap=0.8, align=0.5)


def _parts(sheet: RuleSheet, width: float) -> list[Box]:
    title, tagline = label(sheet.title, 32 * POINT, "black"), label(sheet.tagline, 4.2, "italic")
    if title.width + _GUTTER + tagline.width <= width:
        head = spread(title, tagline.sized(height=8), width=width, align=1)
    else:
        head = column(title.within(width), tagline.within(width).sized(height=7))
    notes = [_SMALL_PRINT(note.wording, width, **note.blanks) for note in sheet.small_print]
    return [
        column(head, rule(width, INK, 0.6), gap=0.5),
        *(_band(band, width) for band in sheet.bands),
        *([_aside(sheet.aside, width)] if sheet.aside else []),
        column(rule(width), column(*notes), gap=1.5),
    ]


def _aside(bands: Sequence[Band], width: float) -> Box:
    inside = width / _ASIDE_SCALE - 2 * _GAP
    return column(*(_band(b, inside) for b in bands), gap=3).framed(_GAP).scaled(_ASIDE_SCALE)


def _band(band: Band, width: float) -> Box:
    shares = band.shares or [1] * len(band.columns)
    unit = (width - _GUTTER * (len(shares) - 1)) / sum(shares)
    columns = [
        column(*(_section(section, share * unit) for section in sections), gap=3)
        for sections, share in zip(band.columns, shares, strict=True)
    ]
    body = row(*columns, gap=_GUTTER, align=0)
    if not band.heading:
        return body
    heading = label(band.heading, 15 * POINT, "black")
    return column(row(heading, rule(width - heading.width - 3), gap=3), body, gap=1.8)


def _section(section: Section, width: float) -> Box:
    boxes = [_block(block, width) for block in section.blocks]
    if heading := section.heading:
        boxes.insert(0, _HEADING(heading.wording, width, **heading.blanks))
    return column(*boxes, gap=1.3)


def _block(block: Paragraph | Box, width: float) -> Box:
    if isinstance(block, Box):
        figure = block.within(width)
        return figure.sized(width, figure.height + 1.5)
    text = (_SMALL_PRINT if block.small_print else _BODY)(block.wording, width, **block.blanks)
    return replace(text, width=width)
