"""What is printed on a part of the box: pattern, titles, glue marks and lines."""

from dataclasses import dataclass, replace

from deckmaker.drawing.geometry import Path, at, circle, joined, rectangle
from deckmaker.drawing.items import BLACK, WHITE, Group, Item, Shape, Text
from deckmaker.drawing.text import CAP_HEIGHT
from deckmaker.layout.backs import Back, covering, ornament, pattern
from deckmaker.layout.shapes import CardShape
from deckmaker.resources import wording
from deckmaker.sheets.box_net import Border, Carton, Panel, Part
from deckmaker.symbols.lettering import lettered, lettered_width
from deckmaker.units import Size

BLEED = 1.5
_DASH = (1.6, 1.2)
_GLUE_TINT = "#e6e6e6"


@dataclass(frozen=True)
class Livery:
    """The look of a box. The back's title is the box's."""

    back: Back
    subtitle: str


def part_art(part: Part, carton: Carton, livery: Livery) -> tuple[Item, ...]:
    tones = livery.back.tones
    tabs = [border for border in part.borders if border.kind == "tab"]
    # A tuck shows through the thumb notch, so it takes the colour.
    tucks = joined(border.cut for border in part.borders if border.kind == "tuck")
    return (
        *(Shape(tab.cut, WHITE if livery.back.light else _GLUE_TINT) for tab in tabs),
        Shape(tucks, tones.ground, tones.ground, 2 * BLEED, rounded=True),
        _patterned(part, carton, livery.back),
        *(_panel_art(panel, livery) for panel in part.panels),
        *(_glue_mark(border, carton) for border in part.borders if border.letter),
        *fold_lines(part.folds),
        *cut_lines(part.outline),
    )


def cut_lines(path: Path) -> tuple[Shape, ...]:
    """Black on white, which shows on any colour."""
    return Shape(path, None, WHITE, 0.5, rounded=True), Shape(path, None, BLACK, 0.22, rounded=True)


def fold_lines(path: Path) -> tuple[Shape, ...]:
    return Shape(path, None, WHITE, 0.45, _DASH), Shape(path, None, BLACK, 0.18, _DASH)


def _patterned(part: Part, carton: Carton, back: Back) -> Group:
    """One sheet of pattern under all the panels, so that it runs on round the corners."""
    inked = joined(panel.grown(BLEED) for panel in part.panels)
    left, top, right, bottom = inked.bounds
    # Centred on the front wherever that lies, so that it runs on across seams as well.
    x, y = 1.5 * carton.width + carton.depth, carton.height / 2
    area = Size(2 * max(x - left, right - x), 2 * max(y - top, bottom - y))
    items = pattern(back, CardShape("rectangle", Size(carton.width, carton.height)), area)
    return Group((Group(items, at(x, y)),), clip=inked)


def _panel_art(panel: Panel, livery: Livery) -> Group:
    size = Size(panel.width, panel.height)
    if panel.name in ("front", "back"):
        return Group(_face(size, livery, is_front=panel.name == "front"), at(*panel.centre))
    # The lid hangs on the back, so its lettering is upside down until the box is shut.
    turn = {"lid": 180, "base": 0}.get(panel.name, 90 * (panel.height > panel.width))
    room = Size(size.height, size.width) if turn == 90 else size
    return Group(_label(room, livery.back), at(*panel.centre, turn=turn))


def _face(size: Size, livery: Livery, *, is_front: bool) -> tuple[Item, ...]:
    back = livery.back if is_front else replace(livery.back, title="")
    # The ornament keeps below the thumb notch.
    shape = CardShape("rectangle", Size(size.width, 0.88 * size.height))
    items = ornament(back, shape, livery.subtitle if is_front else "")
    if not back.photo:
        return items
    frame = rectangle(-size.width / 2, -size.height / 2, *size)
    return (Group((covering(back.photo, size),), clip=frame), *items)


def _label(room: Size, back: Back) -> tuple[Item, ...]:
    """The title on one line, to be read on a shelf."""
    text = " · ".join(filter(None, (back.title.strip(), back.badge.strip())))
    if not text:
        return ()
    ems = lettered_width(text, 1, "bold") + 1.4
    em = min(7, 0.36 * room.height, 0.84 * room.width / ems)
    width, height, ink = ems * em, 1.6 * em, back.tones.ink
    return (
        Shape(rectangle(-width / 2, -height / 2, width, height, 0.35 * em), WHITE, ink, 0.06 * em),
        lettered(Text(text, 0, CAP_HEIGHT * em / 2, em, "bold", ink, "middle")),
    )


def _glue_mark(border: Border, carton: Carton) -> Group:
    """A large letter on a tab, or a small one on the edge that the tab goes behind."""
    items: tuple[Item, ...]
    if border.kind == "tab":
        em = min(4, 0.55 * carton.tab)
        text, y = f"{wording('box')['glue']} {border.letter}", -(carton.tab + BLEED) / 2
        items = (Text(text, 0, y + CAP_HEIGHT * em / 2, em, "bold", BLACK, "middle"),)
    else:
        letter = Text(border.letter, 0, 2.2 + CAP_HEIGHT * 1.2, 2.4, "bold", BLACK, "middle")
        items = Shape(circle(0, 2.2, 1.5), WHITE, BLACK, 0.1), letter
    return Group(items, border.frame @ at(border.length / 2, 0))
