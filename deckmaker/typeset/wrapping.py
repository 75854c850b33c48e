"""Breaks a paragraph into measured words, in any script, and fills lines with them.

A break is the index at which the next line would start.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import regex

from deckmaker.typeset.twemoji import letters

# French sets a space inside its quotation marks and before its tall punctuation.
_WORD = regex.compile(r"(?:« +)?[^ ]*(?: +[!?;:»]+[.,]?(?![^ ]))* *")
_UNSPACED = regex.compile(r"[\p{Line_Break=ID}\p{Line_Break=SA}\p{Emoji_Presentation}\u200b\u3000]")
_THAI = regex.compile(r"\p{Thai}+")
_INSIDE_SYLLABLE = regex.compile(
    r"(?<=[\p{Logical_Order_Exception}\p{InSC=Invisible_Stacker}\u0e31\u0eb1])"
    r"|(?=[\p{M}\p{InSC=Vowel_Dependent}ๆໆฯ])(?!\p{Logical_Order_Exception})"
    r"|(?=.[\u0e34\u0e38]?[\u0e4c\u0ecc\u103a])"  # A silenced or final consonant.
)
_BESIDE_PUNCTUATION = regex.compile(r"(?<=[\p{Ps}\p{Pi}])|(?=[ \p{Pe}\p{Pf}\p{Term}])")
_VOWEL = "[aeiouyà-æè-ïò-öø-ýаеёиоуыэюяіαεηιουωά-ίό-ώ]"
_SYLLABLE = regex.compile(
    rf"(?<=\p{{L}}{{3}})(?<={_VOWEL}\p{{L}}*)"
    r"(?!(?<=[cpst])h|(?<=s)ch|(?<=sch)[lmnrw]|(?<=c)k|(?<=[bcdfgpt])r)"
    rf"(?=(?:sch[lmnrw]?|[cpst]h|ck|[bcdfgpt]r|(?!{_VOWEL})\p{{L}}){_VOWEL}\p{{L}}{{2}})",
    regex.IGNORECASE,
)
_INSIDE_WORD = regex.compile(r"(?<=\p{Cased}[\p{M}\u00ad]*)(?=\p{Cased})")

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
        ending = "-" if resort and _takes_hyphen(text, stop) else ""
        width, height = measure(start, end, ending)
        if width <= widest or resort == len(_LAST_RESORTS):
            yield Word(start, end, width, height, measure(start, stop, "")[0] - width, ending)
            return
        breaks = [start + index for index in _LAST_RESORTS[resort](text[start:end])]
        for part in pairwise([start, *breaks, stop]):
            yield from parts(*part, resort + 1)

    return [word for span in pairwise([0, *word_breaks(text)]) for word in parts(*span, 0)]


def wrap(words: Sequence[Word], width: float) -> Iterator[Sequence[Word]]:
    """The words of each line. A word that is too wide has a line to itself."""
    start = 0
    while start < len(words):
        end = max(start + 1, line_end(words, start, lambda height: width)[0])
        yield words[start:end]
        start = end


def wrap_evenly(words: Sequence[Word], width: float) -> Iterator[Sequence[Word]]:
    """As many lines as `wrap` makes, with the longest as short as it can be."""
    lines = list(wrap(words, width))
    while (longest := max(map(line_width, lines))) <= width:
        width = 0.99 * longest - 1e-6
        narrower = list(wrap(words, width))
        if len(narrower) > len(lines):
            break
        lines = narrower
    return iter(lines)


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


def line_width(words: Sequence[Word]) -> float:
    return sum(word.width + word.space for word in words) - words[-1].space


def word_breaks(text: str) -> list[int]:
    """The breaks between words, and the end. Scripts with spaces break only at them."""
    breaks: list[int] = []
    for word in _WORD.finditer(text):
        if _UNSPACED.search(word[0]):
            breaks += (word.start() + index for index in _unicode_breaks(word[0]))
        if word[0]:
            breaks.append(word.end())
    return breaks


def _takes_hyphen(text: str, index: int) -> bool:
    """Whether a line that ends here cuts a word in a script that marks the cut."""
    return bool(_INSIDE_WORD.match(text, index))


@lru_cache(maxsize=128)
def _unicode_breaks(word: str) -> tuple[int, ...]:
    """Those of UAX 14, such as after a hyphen or an ideograph, and those between Thai words."""
    from uniseg.linebreak import line_break_boundaries

    breaks = {*line_break_boundaries(word), *_thai_breaks(word)}
    return tuple(index for index in _letter_breaks(word) if index in breaks)


def _syllable_breaks(word: str) -> tuple[int, ...]:
    """Before the consonant that opens a syllable: a guess, since the language is not known."""
    return tuple(match.start() for match in _SYLLABLE.finditer(word))


def _letter_breaks(word: str) -> tuple[int, ...]:
    starts = accumulate(map(len, letters(word)[:-1]))
    return tuple(
        index
        for index in starts
        if not _INSIDE_SYLLABLE.match(word, index) and not _BESIDE_PUNCTUATION.match(word, index)
    )


_LAST_RESORTS = (_unicode_breaks, _syllable_breaks, _letter_breaks)
"""Ways to find breaks inside a word that is too long for any line, the least harmful first."""


def _thai_breaks(text: str) -> Iterator[int]:
    for run in _THAI.finditer(text):
        index = run.start()
        for word in _thai_splitter()(run[0]):
            yield index
            index += len(word)
        yield index


@cache
def _thai_splitter() -> Callable[[str], list[str]]:
    import budoux

    return budoux.load_default_thai_parser().parse
