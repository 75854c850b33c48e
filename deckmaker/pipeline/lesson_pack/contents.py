"""Numbers a lesson's pages, and draws the first, which says what to print."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from deckmaker.drawing.geometry import rectangle
from deckmaker.drawing.graphics import WHITE, Graphic, Group, Page, Shape
from deckmaker.drawing.ink import lightness, page_in_ink
from deckmaker.typeset.boxes import INK, QUIET, RULE, Box, column, label, row, rule, spread
from deckmaker.typeset.prose import BODY, HEADING, SMALL, TITLE
from deckmaker.units import POINT, Size
from deckmaker.wording import phrase, series, wording

MARGIN = 9.5
"""Cards leave this much for a photocopier's edge, and for the page's number."""
_WIDTH, _TOP, _INDENT = 180.0, 16.0, 14.5
_THUMBNAIL, _FIGURE, _GAP = 26.0, 17.0, 4.0
_TEXT = _WIDTH - _THUMBNAIL - 3 * _FIGURE - 2 * _GAP
_FINE_PEN = 0.3
_MOST_LETTERS_LISTED = 330
_ADVICE = replace(BODY, size=9.5 * POINT)
_ASIDE = replace(_ADVICE, colour=QUIET)


@dataclass(frozen=True)
class Part:
    kind: str
    """The key of what the first page says about it."""
    title: str
    players: str
    pages: Sequence[Page]
    copies: int = 1
    key: Sequence[Page] = ()
    sets: int = 1

    @property
    def sheets(self) -> int:
        return self.copies * len(self.pages)


class Book(NamedTuple):
    title: str
    pages: list[Page]
    bookmarks: dict[int, str]
    sheets: int
    """For the whole class, without the first page."""


def bound(
    parts: Sequence[Part], title: str | None, names: Sequence[str], pupils: int, paper: Size
) -> Book:
    """The first page, the parts and then their keys."""
    title, keys = title or phrase("lesson", "title"), list[Page]()
    pages, lines, bookmarks = list[Page](), [], {0: phrase("lesson", "contents")}

    def add(part: Part) -> None:
        bookmarks[len(pages) + 1] = part.title
        lines.append(_line(part, len(pages) + 2))
        for page in part.pages:
            stamp = phrase("lesson", "stamp", number=len(pages) + 2, count=part.copies)
            pages.append(_headed(page, stamp, align=1))

    for part in parts:
        for index, key in enumerate(part.key):
            number = len(pages) + 2 + index * len(part.pages) // len(part.key)
            keys.append(_headed(key, phrase("lesson", "key_to", number=number), align=0))
        add(part)
    if keys:
        parts = [*parts, Part("keys", phrase("lesson", "keys"), "", keys)]
        add(parts[-1])
    sheets = sum(part.sheets for part in parts)
    sheet = column(_masthead(title, names, pupils), *lines, _total(sheets), gap=2.2)
    sheet = sheet.within(paper.width * 6 / 7, paper.height - 2 * _TOP)
    first = Page(*paper, (sheet.at((paper.width - sheet.width) / 2, _TOP),))
    return Book(title, [first, *pages], bookmarks, sheets)


def _headed(page: Page, text: str, align: float) -> Page:
    """With small print in its top margin: on the left for 0, and on the right for 1."""
    stamp = label(text, 7.5 * POINT)
    placed = stamp.at(
        _INDENT + align * (page.width - 2 * _INDENT - stamp.width), MARGIN - 0.8 - stamp.height
    )
    return replace(page, graphics=(*map(_for_copying, page.graphics), placed))


def _for_copying(graphic: Graphic) -> Graphic:
    """Strengthens pale hairlines, such as those to cut along, which a photocopier would lose."""
    match graphic:
        case Group():
            return replace(graphic, graphics=tuple(map(_for_copying, graphic.graphics)))
        case Shape(stroke=str(stroke), weight=weight) if stroke != WHITE and weight <= _FINE_PEN:
            return replace(graphic, stroke=min(stroke, QUIET, key=lightness), weight=_FINE_PEN)
    return graphic


def _masthead(title: str, names: Sequence[str], pupils: int) -> Box:
    words, shown = wording("lesson"), [name.replace(" ", "\u00a0") for name in names if name]
    while len(series(shown)) > _MOST_LETTERS_LISTED:
        shown[-2:] = ["…"]
    pupils_box = HEADING.plain(phrase("lesson", "pupils", count=pupils)).framed(2)
    heading = replace(TITLE, size=26 * POINT).plain(title)
    heads = [replace(SMALL, bold=True)(words[key]) for key in ("pages", "copies", "sheets")]
    return column(
        spread(heading.within(_WIDTH - pupils_box.width - _GAP), pupils_box, width=_WIDTH),
        _ASIDE.plain(series(shown), _WIDTH),
        Box(0, 1),
        _with_figures(replace(SMALL, bold=True)(words["contents"]), heads),
        rule(_WIDTH, INK, 0.5),
        gap=2,
    )


def _line(part: Part, first: int) -> Box:
    page, last = page_in_ink(part.pages[0], "grey"), first + len(part.pages) - 1
    edge = Shape(rectangle(0, 0, page.width, page.height), None, RULE, 2)
    thumbnail = Box(page.width, page.height, (*page.graphics, edge)).within(_THUMBNAIL, _THUMBNAIL)
    advice = wording("lesson")["advice"][part.kind]
    if part.sets > 1:
        advice += " " + phrase("lesson", "sets", count=part.sets)
    heading = row(HEADING.plain(part.title), _ASIDE(part.players or " "), gap=3, align=0.7)
    text = column(heading.within(_TEXT), _ADVICE(advice, _TEXT), gap=0.6)
    figures = [
        BODY(f"{first}–{last}" if last > first else str(first)),
        HEADING(f"× {part.copies}"),
        BODY(str(part.sheets)),
    ]
    left = row(thumbnail.sized(_THUMBNAIL, _THUMBNAIL), text, gap=_GAP)
    return column(_with_figures(left, figures), rule(_WIDTH), gap=2.2)


def _total(sheets: int) -> Box:
    words = wording("lesson")
    total = _with_figures(HEADING(words["total"]), [HEADING(str(sheets))])
    return column(total, _ASIDE(words["printing"], _WIDTH), gap=2)


def _with_figures(left: Box, figures: Sequence[Box]) -> Box:
    cells = row(*(figure.within(_FIGURE - 1).sized(_FIGURE) for figure in figures))
    return spread(left, cells, width=_WIDTH)
