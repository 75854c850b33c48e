"""Worksheets: a lesson's problems, the spaces to answer in, and their pages.

Answers are drawn on a layer of their own, so the pupils' pages and the key share one layout.
No space for an answer may take its size from that answer.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from random import Random
from typing import Any, TypeVar

from deckmaker.drawing.geometry import circle, joined, line, rectangle
from deckmaker.drawing.graphics import WHITE, Graphic, Group, Page, Shape
from deckmaker.typeset.boxes import INK, QUIET, RULE, Box, column, label, row, rule, spread
from deckmaker.typeset.prose import BODY, HEADING, SMALL, TITLE, Type
from deckmaker.units import POINT, Size
from deckmaker.wording import (
    Wording,
    in_alphabet,
    inflected,
    numeral,
    phrase,
    with_numerals,
    wording,
)

PEN = "#1440b4"
"""The colour of answers. They are bold too, to stand out in black and white."""
ANSWER = replace(BODY, colour=PEN, bold=True)
_LINE_PITCH = 7.5
"""The distance between lines that a pupil writes on."""
WRITING_HEIGHT = 5.0

_LAYER = "answers"
_REASON = Type(9.5 * POINT, PEN, bold=True, leading=_LINE_PITCH / (9.5 * POINT))

WIDTH = 172.0
"""A problem's width. A lesson is set once at it, and scaled for paper unlike A4 or Letter."""

T = TypeVar("T")

_NUMBER_COLUMN = 9.0
_FULL_WIDTH = WIDTH + _NUMBER_COLUMN
_TOP, _BOTTOM = 13.0, 18.0
_LEAST_GAP, _MOST_GAP = 5.0, 15.0
_TO_SAVE_A_PAGE = 0.98, 0.96, 0.94
"""The shares of its size at which a worksheet is set, if it then takes a page less."""
_SMALLEST_TRUE_SIZE = Size(210, 279.4)
"""A4's width and Letter's height: paper that covers both takes a lesson unscaled."""
_FOOTER = replace(SMALL, size=7 * POINT, colour=QUIET)


@dataclass(frozen=True)
class Problem:
    """A numbered problem, or the worked example. It is never split across pages."""

    name: str
    title: str
    body: Box


@dataclass(frozen=True)
class Lesson:
    title: str
    problems: tuple[Problem, ...]
    notes: Mapping[str, Any]
    """For the teacher, as wording: goal, materials, a plan of [minutes, activity], mistakes."""
    blanks: Mapping[str, object]
    """What fills the blanks in the notes."""
    credit: str
    has_example: bool = True
    """Whether the first problem is a worked example."""


@dataclass(frozen=True)
class Script:
    """One problem's wording, with what fills the blanks that the whole lesson shares."""

    name: str
    words: Mapping[str, Any]
    blanks: Mapping[str, object]

    def say(self, key: str = "text", width: float = WIDTH, /, **blanks: object) -> Box:
        """Sets one entry of the wording as a paragraph."""
        blanks = {**self.blanks, **blanks}
        return BODY(inflected(self.words[key], blanks), width, **with_numerals(blanks))

    def ask(
        self, key: str = "why", lines: int = 2, width: float = WIDTH, /, **blanks: object
    ) -> Box:
        """A question, over lines on which the key gives the reason."""
        blanks = {**self.blanks, **blanks}
        question, reason = (inflected(entry, blanks) for entry in self.words[key])
        blanks = with_numerals(blanks)
        return column(
            BODY(question, width, **blanks), _writing_lines(lines, width, reason, **blanks)
        )

    def problem(self, *parts: Box) -> Problem:
        return Problem(self.name, self.words["title"], column(*parts, gap=3))


def compose(
    template: str,
    makers: Sequence[Callable[[Script, T], Problem]],
    kit: T,
    credit: str = "",
    variants: Sequence[str] = (),
    **blanks: object,
) -> Lesson:
    """Makes a lesson, calling each maker with the kit and the template's section of its name.

    A variant is a table of the template, whose sections replace some entries of the usual ones.
    """
    words = wording(template)

    def section(name: str) -> dict[str, Any]:
        tables = (words, *(words[variant] for variant in variants))
        return {key: entry for table in tables for key, entry in table.get(name, {}).items()}

    # A problem that both levels have is told apart by its level, as in `intro_example`.
    names = [make.__name__.removeprefix("intro_").removeprefix("advanced_") for make in makers]
    scripts = (Script(name, section(name), blanks) for name in names)
    problems = (make(script, kit) for make, script in zip(makers, scripts, strict=True))
    return Lesson(words["title"], tuple(problems), section("notes"), blanks, credit)


def sample_until(
    rng: Random, things: Sequence[T], count: int, suitable: Callable[[list[T]], bool]
) -> list[T]:
    """Draws `count` different things, again and again until they are suitable."""
    while not suitable(sample := rng.sample(things, count)):
        pass
    return sample


# Spaces to answer in.


def key_only(*graphics: Graphic) -> Group:
    """Graphics that only the teacher's copy shows."""
    return Group(graphics, layer=_LAYER)


def without_answers(key: Iterable[Page]) -> list[Page]:
    """The pupils' pages."""
    return [replace(page, graphics=_unanswered(page.graphics)) for page in key]


def _unanswered(graphics: Iterable[Graphic]) -> tuple[Graphic, ...]:
    return tuple(
        replace(graphic, graphics=_unanswered(graphic.graphics))
        if isinstance(graphic, Group)
        else graphic
        for graphic in graphics
        if not (isinstance(graphic, Group) and graphic.layer == _LAYER)
    )


def space(answer: Box | str | int, width: float, height: float) -> Box:
    """An unmarked space, such as a table's cell, with the answer in its middle."""
    if isinstance(answer, int):
        answer = numeral(answer)
    box = answer if isinstance(answer, Box) else ANSWER.plain(answer)
    fitted = box.within(width, height)
    return Box(width, height, (key_only(fitted.centred_at(width / 2, height / 2)),))


def blank(answer: Box | str | int, width: float = 14, height: float = WRITING_HEIGHT) -> Box:
    """A short line to write on, which can stand in a sentence."""
    rule = Shape(line((0.5, height + 1), (width - 0.5, height + 1)), stroke=RULE, weight=0.25)
    return Box(width, height + 2.5, (rule, space(answer, width - 1, height).at(0.5, 1.1)))


def frame(answer: Box | str | int, width: float, height: float) -> Box:
    """A box to write or draw in."""
    edge = Shape(rectangle(0, 0, width, height, 1.2), WHITE, RULE, 0.3)
    return Box(width, height, (edge, space(answer, width - 1.6, height - 1.6).at(0.8, 0.8)))


def _writing_lines(count: int, width: float, reason: str, /, **blanks: object) -> Box:
    """Ruled lines. The teacher's copy has the reason, given as wording, written on them."""
    height = count * _LINE_PITCH
    rules = joined(
        line((0, n * _LINE_PITCH), (width, n * _LINE_PITCH)) for n in range(1, count + 1)
    )
    answer = key_only(_REASON(reason, width, **blanks).within(width, height).at(0, 1.4))
    return Box(width, height, (Shape(rules, stroke=RULE, weight=0.15), answer))


def ringed(box: Box, is_answer: bool = True, padding: float = 0.8) -> Box:
    """A box that the teacher's copy rings, if it is an answer. Its size does not change."""
    width, height = box.width + 2 * padding, box.height + 2 * padding
    ring = rectangle(-padding, -padding, width, height, min(3, height / 2, width / 2))
    marks = (key_only(Shape(ring, stroke=PEN, weight=0.7)),) if is_answer else ()
    return replace(box, graphics=(*box.graphics, *marks))


# Pages.


def worksheet_pages(
    lesson: Lesson, paper: Size, version: str = "", *, is_numbered: bool = True
) -> list[Page]:
    """Lays a lesson out with its answers. `without_answers` makes the pupils' pages of these."""
    if version:
        version = phrase("worksheet", "version", letter=in_alphabet(version))
    numbered = enumerate(lesson.problems, 0 if lesson.has_example else 1)
    blocks = [_block(problem, number) for number, problem in numbered]
    blocks[0] = column(_masthead(lesson.title, version), blocks[0], gap=_LEAST_GAP)
    scale = _scale_for(paper)
    while not (pages := _paginated(blocks, _room(paper, scale))):
        scale *= 0.98
    for share in _TO_SAVE_A_PAGE:
        if len(fewer := _paginated(blocks, _room(paper, share * scale))) < len(pages):
            pages, scale = fewer, share * scale
            break
    running_title = " · ".join(filter(None, [lesson.title, version]))
    count = len(pages) if is_numbered else None
    return [
        _page(boxes, paper, scale, _footer(running_title, lesson.credit, number, count))
        for number, boxes in enumerate(pages, 1)
    ]


def notes_page(lesson: Lesson, level: str, paper: Size) -> Page:
    words, notes, blanks = wording("worksheet")["notes"], lesson.notes, lesson.blanks
    text = replace(BODY, size=11 * POINT, leading=1.42)

    def paragraph(entry: Wording, width: float) -> Box:
        return text(inflected(entry, blanks), width, **with_numerals(blanks))

    def hanging(marker: Box, indent: float, entry: Wording) -> Box:
        body = paragraph(entry, _FULL_WIDTH - indent)
        return row(marker.flush_left(indent), body, align=0)

    times = pairwise(accumulate((minutes for minutes, _ in notes["plan"]), initial=0))
    sections = {
        "goal": [paragraph(notes["goal"], _FULL_WIDTH)],
        "materials": [hanging(text("•"), 5, item) for item in notes["materials"]],
        "plan": [
            hanging(replace(text, bold=True)(words["minutes"], start=start, end=end), 25, activity)
            for (start, end), (_, activity) in zip(times, notes["plan"], strict=True)
        ],
        "mistakes": [hanging(text("•"), 5, item) for item in notes["mistakes"]],
    }
    ages = wording("worksheet")["levels"][level]
    subtitle = label(f"{lesson.title} · {ages}", text.size, colour=QUIET).within(_FULL_WIDTH)
    boxes = [column(TITLE(words["title"]), subtitle, rule(_FULL_WIDTH, INK, 0.5), gap=2)]
    boxes += [column(HEADING(words[name]), *parts, gap=2.2) for name, parts in sections.items()]
    scale = _scale_for(paper)
    while column(*boxes, gap=_LEAST_GAP).height > _room(paper, scale):
        scale *= 0.98
    return _page(boxes, paper, scale, _footer(words["title"], "", 1, 1))


def _scale_for(paper: Size) -> float:
    return min(paper.width / _SMALLEST_TRUE_SIZE.width, paper.height / _SMALLEST_TRUE_SIZE.height)


def _room(paper: Size, scale: float) -> float:
    return paper.height / scale - _TOP - _BOTTOM


def _paginated(blocks: Sequence[Box], room: float) -> list[Sequence[Box]]:
    """The fewest pages, filled as evenly as the order allows; none if a block is too tall."""

    def height(boxes: Sequence[Box]) -> float:
        return sum(box.height + _LEAST_GAP for box in boxes) - _LEAST_GAP

    def cost(pages: Sequence[Sequence[Box]]) -> tuple[int, float]:
        return len(pages), sum(height(page) ** 2 for page in pages)

    best: list[list[Sequence[Box]]] = [[]]  # For each number of the first blocks.
    for end in range(1, len(blocks) + 1):
        starts = [start for start in range(end) if height(blocks[start:end]) <= room]
        if not starts:
            return []
        best.append(min(([*best[start], blocks[start:end]] for start in starts), key=cost))
    return best[-1]


def _page(boxes: Sequence[Box], paper: Size, scale: float, footer: Box) -> Page:
    room = _room(paper, scale)
    gap = min(_MOST_GAP, (room - sum(box.height for box in boxes)) / max(1, len(boxes) - 1))
    left = (paper.width / scale - _FULL_WIDTH) / 2
    graphics = column(*boxes, gap=gap).at(left, _TOP), footer.at(left, _TOP + room + 4)
    return Page(*paper, Box(*paper, graphics).scaled(scale).graphics)


def _masthead(title: str, version: str) -> Box:
    def field(name: str, length: float) -> Box:
        return row(BODY(wording("worksheet")[name]), column(Box(0, 3.2), rule(length)), gap=2)

    fields = spread(field("name", 105), field("date", 42), width=_FULL_WIDTH)
    indent = BODY(wording("worksheet")["name"]).width + 4.5
    stamp = key_only(ANSWER(wording("worksheet")["key"]).at(indent, -0.8))
    badge = HEADING(version).framed(1.5) if version else Box(0, 0)
    heading = TITLE.plain(title).within(_FULL_WIDTH - 32)
    return column(
        replace(fields, graphics=(*fields.graphics, stamp)),
        column(spread(heading, badge, width=_FULL_WIDTH), rule(_FULL_WIDTH, INK, 0.5), gap=1.5),
        gap=5,
    )


def _block(problem: Problem, number: int) -> Box:
    title = problem.title if number else phrase("worksheet", "example", title=problem.title)
    heading = replace(HEADING, size=12 * POINT).plain(title)
    content, middle = column(heading, problem.body, gap=1.2), heading.height / 2
    if number:
        digits = label(str(number), 10.5 * POINT, "bold", WHITE).centred_at(3.1, middle)
        marker = Box(_NUMBER_COLUMN, 0, (Shape(circle(3.1, middle, 3.1), INK), digits))
    else:
        bar = Shape(line((3.1, 1), (3.1, content.height)), stroke=RULE, weight=1.4, rounded=True)
        marker = Box(_NUMBER_COLUMN, 0, (bar,))
    return row(marker, content, align=0)


def _footer(title: str, credit: str, number: int, pages: int | None) -> Box:
    room = _FULL_WIDTH - 25
    left = column(_FOOTER.plain(title).within(room), _FOOTER.plain(credit, room))
    if pages is None:
        return left
    right = _FOOTER.plain(phrase("worksheet", "page", number=number, count=pages))
    return spread(left, right, width=_FULL_WIDTH, align=0)
