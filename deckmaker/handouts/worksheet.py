"""A lesson becomes pages: the worksheet with its answers, and the teacher's notes."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, combinations, pairwise

from deckmaker.drawing.geometry import circle, line
from deckmaker.drawing.graphics import WHITE, Page, Shape
from deckmaker.handouts.lesson import ANSWER, WIDTH, Lesson, Problem, key_only
from deckmaker.typeset.boxes import INK, QUIET, RULE, Box, column, label, row, rule, spread
from deckmaker.typeset.prose import BODY, HEADING, SMALL, TITLE
from deckmaker.units import POINT, Size
from deckmaker.wording import Wording, in_alphabet, inflected, phrase, with_numerals, wording

_NUMBER_COLUMN = 9.0
_FULL_WIDTH = WIDTH + _NUMBER_COLUMN
_TOP, _BOTTOM = 13.0, 18.0
_LEAST_GAP, _MOST_GAP = 5.0, 15.0
_MOST_PAGES = 4
_TO_SAVE_A_PAGE = 0.98, 0.96, 0.94
"""The shares of its size at which a worksheet is set, if it then takes a page less."""
_SMALLEST_TRUE_SIZE = Size(210, 279.4)
"""A4's width and Letter's height: paper that covers both takes a lesson unscaled."""
_FOOTER = replace(SMALL, size=7 * POINT, colour=QUIET)


def worksheet_pages(lesson: Lesson, paper: Size, version: str = "") -> list[Page]:
    """The teacher's pages. Without their answers, they are the pupils'."""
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
    return [
        _page(boxes, paper, scale, _footer(running_title, lesson.credit, number, len(pages)))
        for number, boxes in enumerate(pages, 1)
    ]


def notes_page(lesson: Lesson, level: str, paper: Size) -> Page:
    words, notes, blanks = wording("worksheet")["notes"], lesson.notes, lesson.blanks
    text = replace(BODY, size=11 * POINT, leading=1.42)

    def paragraph(entry: Wording, width: float) -> Box:
        return text(inflected(entry, blanks), width, **with_numerals(blanks))

    def hanging(marker: Box, indent: float, entry: Wording) -> Box:
        body = paragraph(entry, _FULL_WIDTH - indent)
        return row(replace(marker, width=indent), body, align=0)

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
    """The fewest pages, filled as evenly as the order allows; none if too many are needed."""

    def height(boxes: Sequence[Box]) -> float:
        return sum(box.height + _LEAST_GAP for box in boxes) - _LEAST_GAP

    for breaks in range(_MOST_PAGES):
        splits = (
            [blocks[start:end] for start, end in pairwise((0, *places, len(blocks)))]
            for places in combinations(range(1, len(blocks)), breaks)
        )
        if fitting := [pages for pages in splits if max(map(height, pages)) <= room]:
            return min(fitting, key=lambda pages: sum(height(page) ** 2 for page in pages))
    return []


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
    tag = HEADING(version).framed(1.5) if version else Box(0, 0)
    heading = TITLE("{title}", title=title).within(_FULL_WIDTH - 32)
    return column(
        replace(fields, graphics=(*fields.graphics, stamp)),
        column(spread(heading, tag, width=_FULL_WIDTH), rule(_FULL_WIDTH, INK, 0.5), gap=1.5),
        gap=5,
    )


def _block(problem: Problem, number: int) -> Box:
    title = problem.title if number else phrase("worksheet", "example", title=problem.title)
    heading = replace(HEADING, size=12 * POINT)("{title}", title=title)
    content, middle = column(heading, problem.body, gap=1.2), heading.height / 2
    if number:
        digits = label(str(number), 10.5 * POINT, "bold", WHITE).centred_at(3.1, middle)
        marker = Box(_NUMBER_COLUMN, 0, (Shape(circle(3.1, middle, 3.1), INK), digits))
    else:
        bar = Shape(line((3.1, 1), (3.1, content.height)), stroke=RULE, weight=1.4, rounded=True)
        marker = Box(_NUMBER_COLUMN, 0, (bar,))
    return row(marker, content, align=0)


def _footer(title: str, credit: str, number: int, pages: int) -> Box:
    room = _FULL_WIDTH - 25
    left = column(
        _FOOTER("{title}", title=title).within(room), _FOOTER("{text}", room, text=credit)
    )
    right = _FOOTER("{text}", text=phrase("worksheet", "page", number=number, count=pages))
    return spread(left, right, width=_FULL_WIDTH, align=0)
