"""Exercises on sums of two whole numbers."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from deckmaker.drawing.geometry import line
from deckmaker.drawing.graphics import Shape
from deckmaker.handouts.lesson import PEN, Problem, Script, blank, frame, key_only
from deckmaker.handouts.vocabulary.dealing import Exercise, Fact
from deckmaker.handouts.vocabulary.entries import Entry
from deckmaker.handouts.vocabulary.kit import Kit, columns_for, in_rows
from deckmaker.typeset.boxes import Box, row

_SUM = re.compile(r"(\d+) ?([-+−×x*·÷:]) ?(\d+) ?(?:= ?[?_]*)?")
_SIGNS = {"x": "×", "*": "×", "-": "−"}


class _Sum(NamedTuple):
    left: str
    sign: str
    right: str
    result: str


def _sum(entry: Entry) -> _Sum | None:
    match = entry.is_sum and _SUM.fullmatch(entry.clue[-1].name)
    if not (match and entry.answer.name.isdecimal()):
        return None
    return _Sum(match[1], _SIGNS.get(match[2], match[2]), match[3], entry.answer.name)


def missing_number(kit: Kit) -> Exercise:
    def suits(entry: Entry) -> bool:
        """Any number would do in 0 × __ = 0."""
        found = _sum(entry)
        return bool(found and (found.sign in "+−" or int(found.result)))

    draw = partial(_missing_number, kit)
    return Exercise("missing_number", draw, 12, suits, asks=Fact.MEANING, shows=Fact.MEANING)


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
    across, width = columns_for(max(cell.width for cell in cells), 4)
    return script.problem(script.say(), in_rows(cells, across, width, gap=3))


def right_or_wrong(kit: Kit) -> Exercise:
    draw = partial(_right_or_wrong, kit)
    return Exercise("right_or_wrong", draw, 9, _sum, asks=Fact.MEANING, shows=Fact.MEANING)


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
        cells.append(
            row(
                kit.text(f"{found.left} {found.sign} {found.right} ="),
                Box(shown.width, shown.height, (*shown.graphics, *marks)),
                blank(kit.text(found.result, colour=PEN) if is_wrong else Box(0, 0), room),
                gap=1.5,
            )
        )
    across, width = columns_for(max(cell.width for cell in cells), 3)
    return script.problem(script.say(), in_rows(cells, across, width))


def _slips(found: _Sum) -> list[int]:
    """A product's neighbours in the tables, or a miscount."""
    result = int(found.result)
    steps = (int(found.left), int(found.right)) if found.sign in "×·" and result else (1, 2)
    return [slip for step in steps for slip in (result - step, result + step) if slip >= 0]
