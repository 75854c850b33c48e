"""A two-sided sheet that shows a printer's errors of scale and of registration."""

from deckmaker.drawing.geometry import Path, Point, at, circle, joined, line
from deckmaker.drawing.graphics import BLACK, Graphic, Group, Page, Shape, Text
from deckmaker.messages import DeckmakerError
from deckmaker.sheets.pages import shifted
from deckmaker.typeset.boxes import RULE, TINT, column, label, row
from deckmaker.typeset.lettering import lettered
from deckmaker.typeset.prose import BODY, HEADING, SMALL, TITLE
from deckmaker.units import Size
from deckmaker.wording import wording

_MARGIN = 12.0
_RULER = 100
_SMALLEST_PAPER = Size(140, 200)
_REACH = 6
"""The largest offset that the scales show."""
_STAIR = 3.2
"""Scale lines grow by this much from one to the next, which makes room for their numbers."""
_INNER = 9.0
_ARM = _INNER + _STAIR * (2 * _REACH + 2)


def calibration_pages(paper: Size, flip: str, offset: Point) -> list[Page]:
    """A front with scales, and a back with a cross. Both are centred, so any flip aligns them."""
    if paper.width < _SMALLEST_PAPER.width or paper.height < _SMALLEST_PAPER.height:
        raise DeckmakerError("The calibration sheet needs A5 paper or larger.", option="paper")
    middle = at(paper.width / 2, paper.height / 2)
    front = (*_instructions(paper, flip), *_rulers(paper), Group(_scales(flip, offset), middle))
    cross = line((-_ARM, 0), (_ARM, 0)) + line((0, -_ARM), (0, _ARM))
    back = Page(*paper, (Group((Shape(cross, stroke=BLACK, weight=0.45),), middle),))
    return [Page(*paper, front), shifted(back, offset)]


def _instructions(paper: Size, flip: str) -> tuple[Graphic, ...]:
    left, width = _MARGIN + 12, paper.width - 2 * _MARGIN - 12
    words = wording("calibration")
    body = BODY if paper.height > 250 else SMALL
    above = column(
        TITLE(words["title"]),
        body(words["introduction"], width, edge=words["edges"][flip]),
        HEADING(words["scale"]),
        body(words["scale_text"], width, length=_RULER, percent=100 // _RULER),
        gap=2,
    ).within(width, paper.height / 2 - _ARM - _MARGIN - 16)
    blank = label("_______", body.size)
    command = row(
        label("--back-offset  ", body.size, "bold"), blank, label(" , ", body.size), blank
    )
    below = column(
        HEADING(words["offset"]),
        body(words["offset_text"], width),
        row(body(words["result"]), command.framed(2, TINT, None), gap=3),
        body(words["keep"], width),
        gap=2,
    )
    below = below.within(width, paper.height / 2 - 16 - _MARGIN)
    return above.at(left, _MARGIN + 13), below.at(left, paper.height / 2 + 16)


def _rulers(paper: Size) -> tuple[Graphic, ...]:
    ticks = joined(
        line((mm, 0), (mm, 4 if mm % 10 == 0 else 3 if mm % 5 == 0 else 1.8))
        for mm in range(_RULER + 1)
    )
    numbers = (Text(str(mm), mm, 7, 2.6, anchor="middle") for mm in range(0, _RULER + 1, 10))
    ruler: tuple[Graphic, ...] = (
        _hairline(ticks + line((0, 0), (_RULER, 0))),
        *numbers,
        lettered(Text(wording("calibration")["unit"], _RULER + 4, 7, 2.6)),
    )
    upright = at(_MARGIN - 2, paper.height / 2 + _RULER / 2, turn=-90)
    return Group(ruler, at(_MARGIN + 12, _MARGIN)), Group(ruler, upright)


def _scales(flip: str, offset: Point) -> tuple[Graphic, ...]:
    """Two scales, whose labels give the offset that would centre a cross seen at that line.

    Through the paper, the back is mirrored along one axis, and along that axis alone the cross
    appears on the side to which the back should move.
    """
    x_sign, y_sign = (1, -1) if flip == "long" else (-1, 1)
    graphics: list[Graphic] = [_hairline(circle(0, 0, 1.5))]
    for step in range(-_REACH, _REACH + 1):
        end = _INNER + _STAIR * (step + _REACH + 1)
        graphics += [
            _hairline(line((step, -_INNER + 2), (step, -end)), RULE),
            Text(_signed(x_sign * step + offset[0]), step - 0.4, 1.7 - end, 2.5, anchor="end"),
            _hairline(line((_INNER - 2, step), (end + 4, step)), RULE),
            Text(_signed(y_sign * step + offset[1]), end + 4, step - 0.3, 2.4, anchor="end"),
        ]
    labels = Text("X", _REACH + 2, -_ARM + 7, 6, "bold"), Text("Y", _ARM + 4, 2, 6, "bold")
    return (*graphics, *labels)


def _signed(value: float) -> str:
    """Writes an offset, with a decimal point in every language since it goes into a command."""
    return f"{round(value, 2):zg}".replace("-", "−")


def _hairline(path: Path, colour: str = BLACK) -> Shape:
    return Shape(path, stroke=colour, weight=0.12)
