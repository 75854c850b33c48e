"""Turns an editor's text box into a slot, with the box's own font, size and alignment."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from deckmaker.cards.slots import LEADING
from deckmaker.drawing.geometry import Matrix
from deckmaker.games.cards.template import SlotStyle, read_slot_name
from deckmaker.games.cards.text import BLANK, TextElement
from deckmaker.svg.text_boxes import TextBox

_ABOVE_MIDDLE = 0.33
"""How far the middle of a line lies above its baseline, in ems."""
_TAGS = {"regular": "", "bold": "b", "black": "b", "italic": "i", "bold-italic": "bi"}


@dataclass(frozen=True)
class BoxText:
    """What a text box says, and the slot that says it."""

    wording: str
    square: Matrix
    """From the unit square to the template's page."""
    style: SlotStyle
    colour: str | None
    is_as_drawn: bool
    """Whether it has one font, size and colour, and no outline or spacing."""

    def filled(self, cells: Iterable[str]) -> str:
        """The wording with a cell in each blank, in order."""
        rest = iter(cells)
        text = BLANK.sub(lambda _: next(rest), self.wording)
        return re.sub(r"<([bi])>(?:<i></i>)?</\1>", "", text).strip()


def box_text(text: TextElement, box: TextBox) -> BoxText:
    runs = text.runs()
    pen = next((pen for words, pen in runs if BLANK.search(words)), runs[0][1])
    inked = [pen for words, pen in runs if words.strip()] or [pen]
    shared = set("bi").intersection(*(_TAGS[each.style] for each in inked))
    wording = "".join(_tagged(words, {*_TAGS[each.style]} - shared) for words, each in runs)
    leading = _leading(box.line_height, pen.size)
    left, top, right, bottom = box.bounds
    top -= box.starts_at_baseline * (leading / 2 + _ABOVE_MIDDLE) * pen.size
    top, bottom = _on_page(top, bottom, box.down, text)
    named = [style for name in text.part.names if (style := read_slot_name(name)[1])]
    words = {word for name in text.part.names for word in name.casefold().split()}
    # Inkscape has no vertical alignment, so the name may give one.
    down = named[0].down if named and words & {"top", "middle", "bottom"} else box.down
    style = SlotStyle(
        box.across,
        down,
        pen.size * text.part.matrix.scale,
        bold="b" in shared,
        italic="i" in shared,
        plain=any(style.plain for style in named),
        font=pen.family if pen.font else "",
        leading=leading,
    )
    # Inkscape hides the words that overflow, which so have no fill.
    looks = {(each.family, each.size, each.fill or pen.fill) for each in inked}
    return BoxText(
        box.wording or wording,
        text.part.matrix @ Matrix(right - left, 0, 0, bottom - top, left, top),
        style,
        pen.fill,
        len(looks) == 1 and not any(each.stroke or each.spacing for each in inked),
    )


def _tagged(words: str, tags: set[str]) -> str:
    for tag in sorted(tags, reverse=True):
        words = re.sub(r"\S(.*\S)?", rf"<{tag}>\g<0></{tag}>", words)
    return words


def _leading(line_height: str, type_size: float) -> float:
    if not (found := re.fullmatch(r"(\d*\.?\d+)(%|px|em|)", line_height)) or not type_size:
        return LEADING
    leading = float(found[1]) / {"%": 100, "px": type_size}.get(found[2], 1)
    # Inkscape sets it to nearly nothing where each line has its own.
    return leading if leading > 0.5 else LEADING


def _on_page(top: float, bottom: float, down: float, text: TextElement) -> tuple[float, float]:
    """Shortens a box that runs off the page, and keeps the line that its text is aligned to."""
    _, page_top, _, page_bottom = text.page
    line = top + down * (bottom - top)
    rooms = (line - page_top, down), (page_bottom - line, 1 - down)
    height = min(bottom - top, *(room / share for room, share in rooms if share and room > 0), 1e4)
    return line - down * height, line + (1 - down) * height
