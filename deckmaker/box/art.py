"""Draws the box: pattern, titles, glue marks, lines, and the instructions for folding it."""

from dataclasses import replace
from functools import lru_cache

from deckmaker.box.net import Border, Carton, Panel, Part
from deckmaker.cards.back_parts import bold_line
from deckmaker.cards.back_pictures import Surface, rows
from deckmaker.cards.backs import Back, pattern, photo_and_ornament
from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import Bounds, Path, arc, at, circle, joined, line, rectangle
from deckmaker.drawing.glyphs import CAP_HEIGHT
from deckmaker.drawing.graphics import BLACK, WHITE, Graphic, Group, Shape, Sketch, Text
from deckmaker.typeset.lettering import lettered, lettered_width
from deckmaker.typeset.prose import Type
from deckmaker.units import Size
from deckmaker.wording import in_alphabet, language, phrase, wording

BLEED = 1.5
_DASH = (1.6, 1.2)
_LANE = 1.8
"""The width of the plain strip that sets a dashed line off from the pattern."""
_GLUE_TINT = "#e6e6e6"
_MARK_REACH = 4.8
"""How far a seam's letter lies into its wall."""

NARROWEST_INSTRUCTIONS = 36.0
_TYPE_SIZE, _LEADING, _INDENT = 2.9, 3.7, 3.6
_STEP_TYPE = Type(_TYPE_SIZE, BLACK, leading=_LEADING / _TYPE_SIZE)
_BELOW_BASELINE = (_LEADING - CAP_HEIGHT * _TYPE_SIZE) / 2


def part_art(part: Part, carton: Carton, back: Back, subtitle: str) -> tuple[Graphic, ...]:
    """Draws a part of the box in the look of that back, whose title is the box's."""
    # Line art has no colour to bleed, and its lines would only hide the cuts and the folds.
    bleed = 0 if back.light else BLEED
    lanes = part.folds + part.outline if back.light else part.folds
    # A tuck shows through the thumb notch, so it takes the colour.
    tucks = joined(border.cut for border in part.borders_of("tuck"))
    return (
        *(Shape(tab.cut, WHITE if back.light else _GLUE_TINT) for tab in part.borders_of("tab")),
        Shape(tucks, back.tones.ground, back.tones.ground, 2 * BLEED, rounded=True),
        _patterned(part, carton, back, bleed),
        *(
            _wall(panel, part, carton, back, subtitle, bleed)
            if panel.is_wide
            else _narrow_side(panel, back)
            for panel in part.panels
        ),
        *(_cleared_notch(border, carton, bleed) for border in part.borders_of("notch")),
        Shape(lanes, None, back.tones.ground, _LANE),
        *(_glue_mark(border, carton) for border in part.borders_of("tab", "seam")),
        *_fold_lines(part.folds),
        *_cut_lines(part.outline),
    )


def instructions(width: float) -> Sketch:
    """The key to the lines and the steps to fold the box, wrapped to a width in millimetres."""
    return _instructions(width, language())


def _patterned(part: Part, carton: Carton, back: Back, bleed: float) -> Group:
    """One sheet of pattern under all the panels, so that it runs on round the corners."""
    inked = joined(panel.grown(bleed) for panel in part.panels)
    left, top, right, bottom = inked.bounds
    # Centred on the front wherever that lies, so that it runs on across seams as well.
    x, y = 1.5 * carton.width + carton.depth, carton.height / 2
    area = Size(2 * max(x - left, right - x), 2 * max(y - top, bottom - y))
    graphics = pattern(back, CardShape("rectangle", Size(carton.width, carton.height)), area)
    return Group((Group(graphics, at(x, y)),), clip=inked)


def _wall(
    panel: Panel, part: Part, carton: Carton, back: Back, subtitle: str, bleed: float
) -> Group:
    """The front or the rear. The rear has no title, and more of the deck's pictures."""
    centre = at(*panel.centre)
    if panel.name == "back":
        back, subtitle = replace(back, title="", dedication=""), ""
    if back.pictures and panel.name == "back":
        room = Size(panel.width - 2 * _MARK_REACH, panel.height - 2 * _MARK_REACH)
        return Group(rows(room, back.tones, back.pictures), centre)
    # The ornament keeps below the thumb notch.
    shape = CardShape("rectangle", Size(panel.width, 0.88 * panel.height))
    if back.pictures:
        shape = CardShape("rectangle", Size(panel.width - 2, panel.height - carton.notch + 3))
        centre @= at(0, carton.notch / 2 - 1.5)
    cut = CardShape("rectangle", Size(panel.width, panel.height))
    surface = Surface(cut, bleed, shape, _obstacles(panel, part, carton))
    photo, ornament = photo_and_ornament(back, surface, subtitle)
    photos = (_photo(photo, panel, part, bleed),) if photo else ()
    return Group((*photos, Group(ornament, centre)))


def _obstacles(panel: Panel, part: Part, carton: Carton) -> tuple[Bounds, ...]:
    """The thumb notch and the seams' letters, from the wall's centre."""
    x, y = panel.centre
    return tuple(
        circle(0, 0, carton.notch + 1 if border.kind == "notch" else _MARK_REACH)
        .transformed(at(-x, -y) @ border.middle)
        .bounds
        for border in part.borders_of("notch", "seam")
        if border.panel == panel
    )


def _photo(photo: tuple[Graphic, ...], panel: Panel, part: Part, bleed: float) -> Group:
    """The photo on a wall, bleeding over its cut edges but stopping at its folds."""
    fringes = joined(
        rectangle(0, -bleed, border.length, 2 * bleed).transformed(border.frame)
        for border in part.borders_of("plain", "seam", "notch")
        if border.panel == panel
    )
    return Group((Group(photo, at(*panel.centre)),), clip=panel.grown(0) + fringes)


def _narrow_side(panel: Panel, back: Back) -> Group:
    # The lid hangs on the back, so its lettering is upside down until the box is shut.
    turn = {"lid": 180, "base": 0}.get(panel.name, 90 if panel.height > panel.width else 0)
    room = Size(panel.height, panel.width) if turn == 90 else Size(panel.width, panel.height)
    return Group(_label(room, back), at(*panel.centre, turn=turn))


def _label(room: Size, back: Back) -> tuple[Graphic, ...]:
    """The title on one line, to be read on a shelf."""
    text = " · ".join(filter(None, (back.title.strip(), back.badge.strip())))
    if not text:
        return ()
    ems = lettered_width(text, 1, "bold") + 1.4
    em = min(7, 0.36 * room.height, 0.84 * room.width / ems)
    width, height, ink = ems * em, 1.6 * em, back.tones.ink
    return (
        Shape(rectangle(-width / 2, -height / 2, width, height, 0.35 * em), WHITE, ink, 0.06 * em),
        bold_line(text, em, ink),
    )


def _cleared_notch(border: Border, carton: Carton, bleed: float) -> Group:
    """Bare paper in the thumb notch, whose cut is easily overlooked in the pattern."""
    radius = carton.notch - bleed
    hole = arc((0, 0), radius, 0, 180) + rectangle(-radius, -BLEED - 0.1, 2 * radius, BLEED + 0.2)
    return Group((Shape(hole, WHITE),), border.middle)


def _glue_mark(border: Border, carton: Carton) -> Group:
    """A large letter on a tab, or a small one on the edge that the tab goes behind."""
    letter = in_alphabet(border.letter)
    if border.kind != "tab":
        disc = Shape(circle(0, 2.7, 1.9), WHITE, BLACK, 0.1)
        return Group((disc, bold_line(letter, 3, BLACK, 2.7)), border.middle)
    text, em = phrase("box", "glue", letter=letter), min(4, 0.55 * carton.tab)
    return Group((bold_line(text, em, BLACK, -(carton.tab + BLEED) / 2),), border.middle)


def _fold_lines(path: Path) -> tuple[Shape, ...]:
    return Shape(path, None, WHITE, 0.45, _DASH), Shape(path, None, BLACK, 0.18, _DASH)


def _cut_lines(path: Path) -> tuple[Shape, ...]:
    """Draws cuts in black on white, which shows on any colour."""
    return Shape(path, None, WHITE, 0.5, rounded=True), Shape(path, None, BLACK, 0.22, rounded=True)


@lru_cache(maxsize=64)
def _instructions(width: float, _language: str) -> Sketch:
    words = wording("box")
    size = min(3.6, width / lettered_width(words["heading"], 1, "bold"))
    graphics: list[Graphic] = [lettered(Text(words["heading"], 0, 3, size, "bold"))]
    y = 3 + 1.2 * _LEADING
    x = 0.3
    for name, drawn in ("cut", _cut_lines), ("fold", _fold_lines):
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
        paragraph = _STEP_TYPE.plain(step, width - _INDENT)
        graphics.append(paragraph.at(_INDENT, y + _BELOW_BASELINE))
        y += paragraph.height
    return Sketch(tuple(graphics), width, y + 1)
