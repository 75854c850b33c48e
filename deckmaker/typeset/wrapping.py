"""Measures a paragraph's words, and fills lines with them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from deckmaker.typeset.breaks import LAST_RESORTS, takes_hyphen, word_breaks

Measure = Callable[[int, int, str], tuple[float, float]]
"""The width and height of a text from one index up to another, with an ending added."""


class Word(NamedTuple):
    """A stretch of a text that stays on one line, without the spaces after it."""

    start: int
    end: int
    width: float
    height: float
    space: float = 0
    """What it adds to its width when another word follows. Losing a hyphen takes width away."""
    ending: str = ""
    """The hyphen that it needs at the end of a line."""

    def joined_to(self, last: "Word") -> "Word":
        width = self.width + self.space + last.width
        return last._replace(start=self.start, width=width, height=max(self.height, last.height))


def measured_words(text: str, measure: Measure, widest: float) -> list[Word]:
    """The words of a text. Any that is wider than `widest` comes in parts."""

    def parts(start: int, stop: int, resort: int) -> Iterator[Word]:
        end = start + len(text[start:stop].rstrip(" "))
        ending = "-" if resort and takes_hyphen(text, stop) else ""
        width, height = measure(start, end, ending)
        if width <= widest or resort == len(LAST_RESORTS):
            yield Word(start, end, width, height, measure(start, stop, "")[0] - width, ending)
            return
        breaks = [start + index for index in LAST_RESORTS[resort](text[start:end])]
        for part in pairwise([start, *breaks, stop]):
            yield from parts(*part, resort + 1)

    return [word for span in pairwise([0, *word_breaks(text)]) for word in parts(*span, 0)]


def line_end(
    words: Sequence[Word], start: int, room: Callable[[float], float]
) -> tuple[int, float]:
    """The first word that does not fit, and the line's height. `room` is the width at a height."""
    used = height = 0.0
    width = float("inf")
    for end in range(start, len(words)):
        word = words[end]
        if word.height > height:
            width = room(word.height)
        if used + word.width > width:
            return end, height
        used, height = used + word.width + word.space, max(height, word.height)
    return len(words), height


def wrap(words: Sequence[Word], width: float) -> Iterator[Sequence[Word]]:
    """The words of each line. A word that is too wide has a line to itself."""
    start = 0
    while start < len(words):
        end = max(start + 1, line_end(words, start, lambda height: width)[0])
        yield words[start:end]
        start = end


def line_width(words: Sequence[Word]) -> float:
    return sum(word.width + word.space for word in words) - words[-1].space
