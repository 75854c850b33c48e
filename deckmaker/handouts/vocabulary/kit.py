"""What every exercise is made with: the entries, and ways to show them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from random import Random
from typing import TypeVar

from deckmaker.drawing.geometry import at
from deckmaker.drawing.glyphs import Font
from deckmaker.drawing.graphics import Art, Placed
from deckmaker.handouts.lesson import PEN, WIDTH, WRITING_HEIGHT, Script, blank
from deckmaker.handouts.vocabulary.entries import Entry
from deckmaker.items.item import Form, Formula
from deckmaker.items.lettering import EM, formula_art
from deckmaker.typeset.boxes import INK, Box, column, row
from deckmaker.typeset.prose import BODY, Type
from deckmaker.units import POINT
from deckmaker.wording import wording

T = TypeVar("T")

WORD_SIZE = 12 * POINT
GUTTER = 6.0
_ANY_WIDTH = float("inf")


@dataclass(frozen=True)
class Kit:
    entries: Sequence[Entry]
    pictures: Mapping[Form, Art]
    font: Font | None
    is_intro: bool
    rng: Random

    def text(self, text: str, width: float = _ANY_WIDTH, colour: str = INK) -> Box:
        type_ = Type(WORD_SIZE, colour, bold=colour == PEN, leading=1.2, font=self.font)
        return type_("{text}", width, text=text)

    def form(self, form: Form, width: float, height: float, colour: str = INK) -> Box:
        """Type takes the lines that it needs, and a picture is at most `height` high."""
        content = form.content
        if not form.is_type:
            art = self.pictures[form]
            scale = min(height / art.height, min(width, 1.5 * height) / art.width)
        elif isinstance(content, Formula) and isinstance(content.shown, tuple):
            art = formula_art(content.shown, colour, self.font).bare
            scale = min(WORD_SIZE / EM, width / art.width)
        else:
            return self.text(form.text, width, colour)
        placed = Placed(art, at(0, 0, scale=scale), form.name)
        return Box(scale * art.width, scale * art.height, (placed,))

    def clue(self, entry: Entry, width: float, height: float) -> Box:
        boxes: list[Box] = []
        for form in entry.clue:
            boxes.append(self.form(form, width - sum(box.width + 2 for box in boxes), height))
        return row(*boxes, gap=2)

    def clues(self, entries: Sequence[Entry], widest: float, height: float) -> list[Box]:
        """All of one width, so that what follows them lines up."""
        boxes = [self.clue(entry, widest, height) for entry in entries]
        width = max(box.width for box in boxes)
        return [
            box.sized(width, height) if entry.is_pictured else Box(width, box.height, box.graphics)
            for entry, box in zip(entries, boxes, strict=True)
        ]

    def answer_line(self, entry: Entry, width: float) -> Box:
        return blank(self.form(entry.answer, max(width, 90), 0, PEN), width, self._writing_height)

    @cached_property
    def _writing_height(self) -> float:
        """A stacked fraction needs more than a word does."""
        formulas = (e.answer for e in self.entries if isinstance(e.answer.content, Formula))
        heights = (self.form(form, WIDTH, 0).height for form in formulas if form.is_type)
        return max([WRITING_HEIGHT, *heights])

    def room_to_write(self, entries: Sequence[Entry]) -> float:
        """For the longest of their answers, in a hand that is larger than type."""
        return 8 + 1.3 * max(self.form(entry.answer, WIDTH, 0).width for entry in entries)

    def bank(self, entries: Sequence[Entry]) -> Box:
        """Their answers in a box, on even lines and in an order that gives nothing away."""
        width = WIDTH - 5
        boxes = [self.form(entry.answer, width, 0) for entry in deranged(entries, self.rng)]
        for count in range(1, len(boxes) + 1):
            across = ceil(len(boxes) / count)
            rows = [row(*boxes[n : n + across], gap=8) for n in range(0, len(boxes), across)]
            if all(line.width <= width for line in rows):
                break
        return column(*rows, gap=1.5, align=0.5).sized(width).framed(2.5)


def instruction(script: Script, *keys: str, has_bank: bool = False) -> Box:
    sentences = [script.words[key] for key in keys]
    sentences += [wording("vocabulary")["bank"]["text"]] if has_bank else []
    return BODY(" ".join(sentences), WIDTH)


def deranged(things: Sequence[T], rng: Random) -> list[T]:
    """Two or more things, with none in its own place."""
    while True:
        order = rng.sample(range(len(things)), len(things))
        if all(place != number for place, number in enumerate(order)):
            return [things[number] for number in order]


def columns_for(width: float, most: int) -> tuple[int, float]:
    """How many cells of at least that width fit side by side, and how wide they then are."""
    across = max(1, min(most, int((WIDTH + GUTTER) / (width + GUTTER))))
    return across, (WIDTH + GUTTER) / across - GUTTER


def evenly(count: int, most: int) -> int:
    """How many to a row, for the fewest rows and the fullest last one.

    >>> evenly(5, 4), evenly(8, 4)
    (3, 4)
    """
    return ceil(count / ceil(count / most))


def in_rows(cells: Sequence[Box], across: int, width: float, gap: float = 2) -> Box:
    """Cells of that width, flush left."""
    fitted = [cell.within(width) for cell in cells]
    padded = [Box(width, cell.height, cell.graphics) for cell in fitted]
    rows = (row(*padded[n : n + across], gap=GUTTER) for n in range(0, len(padded), across))
    return column(*rows, gap=gap)
