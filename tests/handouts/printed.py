"""Reads a worksheet's problems as a teacher does: by what is drawn, and where."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from math import inf
from random import Random

import pypdfium2

from deckmaker.drawing.geometry import IDENTITY, Path
from deckmaker.drawing.graphics import WHITE, Group, Placed, Shape, Text

PEN = "#1440b4"
LOWEST_CARD = 18
"""In millimetres. The boxes to write in are lower."""
GAPS = {"#": r"(\d+)(?!\d)", "@": r"([^\s«»<>]+)", "%": r"([^«»]+?)"}


@dataclass(frozen=True)
class Mark:
    """Words, a picture or a line. Words stand where they begin, and the others at their middle."""

    graphic: Text | Placed | Shape
    x: float
    y: float
    is_answer: bool
    text: str = ""
    path: Path | None = None


def marks_in(graphics, name_of, matrix=IDENTITY, is_answer=False):
    for graphic in graphics:
        if isinstance(graphic, Group):
            in_key = is_answer or graphic.layer == "answers"
            yield from marks_in(graphic.graphics, name_of, matrix @ graphic.matrix, in_key)
        elif isinstance(graphic, Text):
            start = matrix.apply((graphic.x, graphic.y - graphic.size / 3))
            yield Mark(graphic, *start, is_answer, graphic.text)
        elif isinstance(graphic, Placed):
            art = graphic.art
            middle = (matrix @ graphic.matrix).apply((art.width / 2, art.height / 2))
            yield Mark(graphic, *middle, is_answer, f"<{graphic.name or name_of(art)}>")
        elif graphic.path.steps:
            path = graphic.path.transformed(matrix)
            left, top, right, bottom = path.bounds
            yield Mark(graphic, (left + right) / 2, (top + bottom) / 2, is_answer, path=path)


class Area:
    """A part of the teacher's page."""

    def __init__(self, marks, bounds=(-inf, -inf, inf, inf)):
        self.bounds = self.left, self.top, self.right, self.bottom = bounds
        self.marks = [mark for mark in marks if self.holds(mark.x, mark.y)]

    def holds(self, x, y):
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def where(self, test):
        return Area(filter(test, self.marks), self.bounds)

    @property
    def given(self):
        return self.where(lambda mark: not mark.is_answer)

    @property
    def answers(self):
        return self.where(lambda mark: mark.is_answer)

    @property
    def words(self):
        return [m.text for m in self.marks if isinstance(m.graphic, Text) and m.text.strip()]

    @property
    def pictures(self):
        return [m.text[1:-1] for m in self.marks if isinstance(m.graphic, Placed)]

    @property
    def shapes(self):
        return [mark for mark in self.marks if mark.path]

    @cached_property
    def text(self):
        """Everything in one line, with each <picture> by name and the «answers» in quotes."""
        runs = groupby((m for m in self.marks if m.text.strip()), lambda mark: mark.is_answer)
        parts = (("«{}»" if key else "{}").format(" ".join(m.text for m in r)) for key, r in runs)
        return " ".join(" ".join(parts).split())

    def find_all(self, phrase):
        """What fills the phrase's gaps: # is a number, @ a word, and % anything."""
        pattern = r"\s*".join(GAPS.get(c, re.escape(c)) for c in phrase.replace(" ", ""))
        gaps = [c for c in phrase if c in GAPS]
        return [
            tuple(int(x) if gap == "#" else x for gap, x in zip(gaps, m.groups(), strict=True))
            for m in re.finditer(pattern, self.text)
        ]

    def find(self, phrase):
        found = self.find_all(phrase)
        assert len(found) == 1, f"{phrase!r} is not once in {self.text!r}"
        return found[0][0] if len(found[0]) == 1 else found[0]

    @cached_property
    def cards(self):
        """The large white outlines, in reading order."""
        found = []
        for mark in self.given.shapes:
            _, top, _, bottom = mark.path.bounds
            is_card = mark.graphic.fill == WHITE and bottom - top >= LOWEST_CARD
            if is_card and not any(card.holds(mark.x, mark.y) for card in found):
                found.append(Area(self.marks, mark.path.bounds))
        return sorted(found, key=lambda card: (round(card.top, 1), card.left))

    @cached_property
    def off_cards(self):
        return self.where(lambda mark: not any(card.holds(mark.x, mark.y) for card in self.cards))

    @cached_property
    def tables(self):
        """Each ruled grid, as rows of cells."""
        found = []
        for mark in self.given.shapes:
            rules = [part.bounds for part in mark.path.parts]
            xs = sorted(left for left, _, right, _ in rules if left == right)
            ys = sorted(top for _, top, _, bottom in rules if top == bottom)
            if len(xs) > 1 and len(ys) > 1:
                rows = (Area(self.marks, (xs[0], a, xs[-1], b)) for a, b in pairwise(ys))
                found.append(
                    [
                        [Area(r.marks, (a, r.top, b, r.bottom)) for a, b in pairwise(xs)]
                        for r in rows
                    ]
                )
        return found

    def under(self, card, depth=9, beyond=(0, 0)):
        """What stands under a card, and so far beyond its left and right sides."""
        left, right = card.left - beyond[0], card.right + beyond[1]
        return Area(self.marks, (left, card.bottom, right, card.bottom + depth))

    def above(self, card):
        """The line of text over a row of cards."""
        return Area(self.marks, (-inf, card.top - 8, inf, card.top))

    def after(self, card):
        """What stands to the right of a card, up to the next one."""
        in_line = (c.left for c in self.cards if c.left > card.left and abs(c.top - card.top) < 1)
        return Area(self.marks, (card.right, card.top, min(in_line, default=inf), card.bottom))

    @cached_property
    def rings(self):
        inked = (m for m in self.answers.shapes if m.graphic.stroke == PEN and not m.graphic.fill)
        return [Area(self.marks, mark.path.bounds) for mark in inked]

    def is_ringed(self, card):
        return any(
            r.holds(card.left, card.top) and r.holds(card.right, card.bottom) for r in self.rings
        )


def problems_of(game, level, seed, name_of=lambda art: ""):
    """The first problem of each name. `name_of` recognises artwork that has no name."""
    problems = game.lesson(level, Random(seed)).problems
    first = {p.name: next(q for q in problems if q.name == p.name) for p in problems}
    return {name: Area(marks_in(p.body.graphics, name_of)) for name, p in first.items()}


def cell_texts(table):
    return [[cell.text for cell in row] for row in table]


def numbers_in(text):
    return [int(digits) for digits in re.findall(r"\d+", text)]


def in_batches(items, size):
    return list(zip(*[iter(items)] * size, strict=True))


def drawn_in(pdf, pages):
    """The letters on those pages in the order drawn, and how many other things are there."""
    letters, others = "", 0
    with pypdfium2.PdfDocument(pdf) as document:
        for page in list(document)[pages]:
            text_page = page.get_textpage()
            for thing in page.get_objects(max_depth=1, textpage=text_page):
                if isinstance(thing, pypdfium2.PdfTextObj):
                    letters += thing.extract()
                else:
                    others += 1
    return "".join(letters.split()), others


def assert_only_the_key_has_the_answers(run, command, game, level):
    """The two PDFs hold, letter for letter, the problems with their answers and without."""
    run(f"handout {command} --level {level} --seed 3 -o sheet.pdf")
    pupils, in_pupils = drawn_in("sheet.pdf", slice(None))
    key, in_key = drawn_in("sheet-key.pdf", slice(-1))  # Its last page has the notes.
    problems = list(problems_of(game, level, "3 A").values())[1:]
    for problem in problems:
        solved, unsolved = ("".join("".join(a.words).split()) for a in (problem, problem.given))
        assert solved in key
        assert unsolved in pupils
        assert solved == unsolved or solved not in pupils
    assert in_key - in_pupils == sum(len(p.answers.pictures + p.answers.shapes) for p in problems)
