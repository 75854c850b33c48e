"""Where a line may end, in any script. A break is the index at which the next line would start."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache

import regex

# French sets a space inside its quotation marks and before its tall punctuation.
_WORD = regex.compile(r"(?:« +)?[^ ]*(?: +[!?;:»]+[.,]?(?![^ ]))* *")
_UNSPACED = regex.compile(r"[\p{Line_Break=ID}\p{Line_Break=SA}\p{Emoji_Presentation}\u200b\u3000]")
_THAI = regex.compile(r"\p{Thai}+")
_LETTER = regex.compile(r"\X")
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


def word_breaks(text: str) -> list[int]:
    """The breaks between words, and the end. Scripts with spaces break only at them."""
    breaks: list[int] = []
    for word in _WORD.finditer(text):
        if _UNSPACED.search(word[0]):
            breaks += (word.start() + index for index in _unicode_breaks(word[0]))
        if word[0]:
            breaks.append(word.end())
    return breaks


def takes_hyphen(text: str, index: int) -> bool:
    """Whether a line that ends here cuts a word in a script that marks the cut."""
    return bool(_INSIDE_WORD.match(text, index))


@lru_cache(maxsize=128)
def _unicode_breaks(word: str) -> tuple[int, ...]:
    """Those of UAX 14, such as after a hyphen or an ideograph, and those between Thai words."""
    from uniseg.linebreak import line_break_boundaries

    breaks = {*line_break_boundaries(word), *_thai_breaks(word)}
    return tuple(index for index in _letter_breaks(word) if index in breaks)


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


def _syllable_breaks(word: str) -> tuple[int, ...]:
    """Before the consonant that opens a syllable: a guess, since the language is not known."""
    return tuple(match.start() for match in _SYLLABLE.finditer(word))


def _letter_breaks(word: str) -> tuple[int, ...]:
    starts = [letter.start() for letter in _LETTER.finditer(word)][1:]
    return tuple(
        index
        for index in starts
        if not _INSIDE_SYLLABLE.match(word, index) and not _BESIDE_PUNCTUATION.match(word, index)
    )


LAST_RESORTS = (_unicode_breaks, _syllable_breaks, _letter_breaks)
"""Ways to find breaks inside a word that is too long for any line, the least harmful first."""
