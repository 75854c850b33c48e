"""What a game's lesson consists of, and how its wording becomes problems."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from deckmaker.drawing.geometry import joined, line, rectangle
from deckmaker.drawing.graphics import WHITE, Graphic, Group, Shape
from deckmaker.typeset.boxes import RULE, Box, column
from deckmaker.typeset.prose import BODY, Type
from deckmaker.units import POINT
from deckmaker.wording import inflected, numeral, with_numerals, wording

# Room to write, with the answer that the teacher's copy shows there.
#
# are the same, and no room for an answer may take its size from that answer.

PEN = "#1440b4"
"""The colour of answers. They are bold too, to stand out in black and white."""
ANSWER = replace(BODY, colour=PEN, bold=True)
LINE_PITCH = 7.5
"""Between lines that a pupil writes on."""
WRITING_HEIGHT = 5.0

_LAYER = "answers"
_REASON = Type(9.5 * POINT, PEN, bold=True, leading=LINE_PITCH / (9.5 * POINT))


def key_only(*graphics: Graphic) -> Group:
    """Graphics that only the teacher's copy shows."""
    return Group(graphics, layer=_LAYER)


def without_answers(graphics: Iterable[Graphic]) -> tuple[Graphic, ...]:
    return tuple(
        replace(graphic, graphics=without_answers(graphic.graphics))
        if isinstance(graphic, Group)
        else graphic
        for graphic in graphics
        if not (isinstance(graphic, Group) and graphic.layer == _LAYER)
    )


def space(answer: Box | str | int, width: float, height: float) -> Box:
    """An unmarked space, such as a table's cell, with the answer in its middle."""
    if isinstance(answer, int):
        answer = numeral(answer)
    box = answer if isinstance(answer, Box) else ANSWER("{text}", text=answer)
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


def writing_lines(count: int, width: float, reason: str, /, **blanks: object) -> Box:
    """Ruled lines. The teacher's copy has the reason, given as wording, written on them."""
    height = count * LINE_PITCH
    rules = joined(line((0, n * LINE_PITCH), (width, n * LINE_PITCH)) for n in range(1, count + 1))
    answer = key_only(_REASON(reason, width, **blanks).within(width, height).at(0, 1.4))
    return Box(width, height, (Shape(rules, stroke=RULE, weight=0.15), answer))


def ringed(box: Box, is_answer: bool = True, padding: float = 0.8) -> Box:
    """A box that the teacher's copy rings, if it is an answer. Its size does not change."""
    width, height = box.width + 2 * padding, box.height + 2 * padding
    ring = rectangle(-padding, -padding, width, height, min(3, height / 2, width / 2))
    marks = (key_only(Shape(ring, stroke=PEN, weight=0.7)),) if is_answer else ()
    return replace(box, graphics=(*box.graphics, *marks))


# What a game's lesson consists of, and how its wording becomes problems.

WIDTH = 172.0
"""Of a problem. A lesson is set once at this width, and scaled to paper unlike A4 or Letter."""

_Kit = TypeVar("_Kit")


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
            BODY(question, width, **blanks), writing_lines(lines, width, reason, **blanks)
        )

    def problem(self, *parts: Box) -> Problem:
        return Problem(self.name, self.words["title"], column(*parts, gap=3))


def compose(
    template: str,
    makers: Sequence[Callable[[Script, _Kit], Problem]],
    kit: _Kit,
    credit: str = "",
    variants: Sequence[str] = (),
    **blanks: object,
) -> Lesson:
    """Each maker gets the game's kit, and the section of the template that bears its name.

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
