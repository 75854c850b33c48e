"""Exercises on sums of two whole numbers, on clocks and on fractions."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from deckmaker.drawing.geometry import at, line
from deckmaker.drawing.graphics import Placed, Shape
from deckmaker.formulas.diagrams import diagram_art
from deckmaker.formulas.tree import Clock
from deckmaker.grouping import evenly
from deckmaker.handouts.lesson import PEN, WIDTH, Problem, Script, blank, frame, key_only
from deckmaker.handouts.vocabulary.entries import Entry
from deckmaker.handouts.vocabulary.exercises import (
    Exercise,
    Fact,
    Kit,
    columns_for,
    in_columns,
    in_rows,
)
from deckmaker.maths.algebra import GAP
from deckmaker.typeset.boxes import INK, Box, column, row
from deckmaker.wording import wording

_SUM = re.compile(r"(\d+) ?([-+−×x*·÷:]) ?(\d+) ?= ?(\d+)")
_SIGNS = {"x": "×", "*": "×", "-": "−"}
_CLOCK, _PIE = 27.0, 21.0


class _Sum(NamedTuple):
    left: str
    sign: str
    right: str
    result: str


def _sum(entry: Entry) -> _Sum | None:
    if not (entry.is_sum and entry.answer.name.isdecimal()):
        return None
    question = entry.clue[-1].name
    asked = question if re.search(GAP, question) else f"{question.rstrip(' =')} = ?"
    match = _SUM.fullmatch(re.sub(GAP, entry.answer.name, asked))
    return match and _Sum(match[1], _SIGNS.get(match[2], match[2]), match[3], match[4])


def missing_number(kit: Kit) -> Exercise:
    def suits(entry: Entry) -> bool:
        # Any number would do in 0 × __ = 0.
        found = _sum(entry)
        return bool(found and (found.sign in "+−" or int(found.result)))

    return Exercise(
        "missing_number", _missing_number, 12, suits, asks=Fact.MEANING, shows=_shown(kit)
    )


def _missing_number(kit: Kit, script: Script, entries: Sequence[Entry]) -> Problem:
    sums = list(filter(None, map(_sum, entries)))
    room = 6 + max(kit.text(number).width for s in sums for number in (s.left, s.right))
    # In one times table, the number that is the same throughout is not worth asking for.
    lefts, rights = {s.left for s in sums}, {s.right for s in sums}
    places = [place for place, seen in ((0, lefts), (2, rights)) if len(seen) > 1] or [2]
    cells = []
    for left, sign, right, result in sums:
        parts = [left, sign, right, "=", result]
        boxes = list(map(kit.text, parts))
        hidden = places[-1] if kit.is_intro else kit.rng.choice(places)
        boxes[hidden] = frame(kit.text(parts[hidden], colour=PEN), room, 8)
        cells.append(row(*boxes, gap=1.5))
    return script.problem(script.say(), in_columns(cells, 4, gap=3))


def right_or_wrong(kit: Kit) -> Exercise:
    return Exercise(
        "right_or_wrong", _right_or_wrong, 9, _sum, asks=Fact.MEANING, shows=Fact.MEANING
    )


def _right_or_wrong(kit: Kit, script: Script, entries: Sequence[Entry]) -> Problem:
    sums = list(filter(None, map(_sum, entries)))
    wrong = kit.rng.sample(sums, len(sums) // 2)
    room = 10 + max(kit.text(found.result).width for found in sums)
    cells = []
    for found in sums:
        is_wrong = found in wrong
        shown = kit.text(str(kit.rng.choice(_slips(found))) if is_wrong else found.result)
        stroke = Shape(line((-0.5, shown.height), (shown.width + 0.5, 0)), stroke=PEN, weight=0.5)
        marks = (key_only(stroke),) if is_wrong else ()
        question = kit.text(f"{found.left} {found.sign} {found.right} =")
        claim = Box(shown.width, shown.height, (*shown.graphics, *marks))
        correction = blank(kit.text(found.result, colour=PEN) if is_wrong else Box(0, 0), room)
        cells.append(row(question, claim, correction, gap=1.5))
    return script.problem(script.say(), in_columns(cells, 3))


def _slips(found: _Sum) -> list[int]:
    """Likely wrong answers: a product's neighbours in the tables, or a miscount."""
    result = int(found.result)
    steps = (int(found.left), int(found.right)) if found.sign in "×·" and result else (1, 2)
    return [slip for step in steps for slip in (result - step, result + step) if slip >= 0]


def inverse(kit: Kit) -> Exercise:
    """Asks for 56 ÷ 8 in place of 7 × 8, and for 10 − 3 in place of 3 + 7."""

    def suits(entry: Entry) -> bool:
        found = _sum(entry)
        return bool(found and (found.sign == "+" or (found.sign in "×·" and int(found.result))))

    return Exercise("inverse", _inverse, 12, suits, asks=Fact.MEANING, shows=_shown(kit))


def _inverse(kit: Kit, script: Script, entries: Sequence[Entry]) -> Problem:
    sums = list(filter(None, map(_sum, entries)))
    room = 10 + max(kit.text(found.result).width for found in sums)
    cells = []
    for left, sign, right, result in sums:
        given, wanted = (left, right) if kit.subject == "bonds" else (right, left)
        undone = "−" if sign == "+" else wording("sums")["divided_by"]
        question = kit.text(f"{result} {undone} {given} =")
        cells.append(row(question, blank(kit.text(wanted, colour=PEN), room), gap=1.5))
    return script.problem(script.say(), in_columns(cells, 4))


def _shown(kit: Kit) -> Fact:
    """A bond's total is no secret, but the result of any other sum is."""
    return Fact.NONE if kit.subject == "bonds" else Fact.MEANING


def read_diagrams(kit: Kit) -> Exercise:
    shown = Fact.WORD if kit.is_intro else Fact.NONE
    most = 6 if kit.is_intro and kit.subject == "fractions" else 12
    name = f"read_{kit.subject}"
    return Exercise(name, _read_diagrams, most, lambda e: e.diagram, Fact.MEANING, shown)


def _read_diagrams(kit: Kit, script: Script, entries: Sequence[Entry]) -> Problem:
    most, _ = columns_for(min(kit.room_to_write(entries), WIDTH / 4), 6)
    across, width = columns_for(0, evenly(len(entries), most))
    cells = [column(_diagram(e, width), kit.answer_line(e, width), gap=2) for e in entries]
    bank = [kit.bank(entries)] if kit.is_intro else []
    return script.problem(script.say(), *bank, in_rows(cells, across, width))


def draw_diagrams(kit: Kit) -> Exercise:
    most = 6 if kit.is_intro else 12
    name = f"draw_{kit.subject}"
    return Exercise(name, _draw_diagrams, most, lambda e: e.diagram, Fact.MEANING, Fact.WORD)


def _draw_diagrams(kit: Kit, script: Script, entries: Sequence[Entry]) -> Problem:
    across, width = columns_for(0, evenly(len(entries), 4 if kit.subject == "clocks" else 6))
    tasks = [kit.form(entry.answer, width, 0) for entry in entries]
    height = max(task.height for task in tasks)
    cells = [
        column(_diagram(entry, width, is_asked=True), task.sized(width, height), gap=1)
        for entry, task in zip(entries, tasks, strict=True)
    ]
    return script.problem(script.say(), in_rows(cells, across, width))


def _diagram(entry: Entry, width: float, *, is_asked: bool = False) -> Box:
    """The entry's clock or pie. One that is asked for is blank, except on the key."""
    assert entry.diagram
    height = _CLOCK if isinstance(entry.diagram, Clock) else _PIE
    art = diagram_art(entry.diagram, INK, is_blank=is_asked)
    scale = min(height / art.height, width / art.width)
    place, name = at(0, 0, scale=scale), entry.clue[0].name
    given = Placed(art, place, "" if is_asked else name)
    solved = [key_only(Placed(diagram_art(entry.diagram, PEN), place, name))] if is_asked else []
    return Box(scale * art.width, scale * art.height, (given, *solved)).sized(width, height)
