"""Turns a list of translations round, if need be, so that pupils write the language they learn."""

from functools import lru_cache
from statistics import median

from deckmaker.items.dictionary import (
    dictionary,
    dictionary_languages,
    known_words,
    leading_articles,
)

_SIGNS = 0.25
"""The share of a column's words that must show a language."""
_LONGEST_PHRASE = 3
"""In words. Anything longer is more likely a definition or a question."""


def is_first_learnt(
    first: tuple[str, ...], second: tuple[str, ...], page: str, stated: str | None
) -> bool:
    """Whether the first column is in the `stated` language or, without one, is not in the page's.

    >>> is_first_learnt(("le chat", "la vie"), ("the cat", "the life"), "en", None)
    True
    """
    if stated and _translates(second, first, stated):
        return True
    return stated != page and _translates(first, second, page)


def _translates(words: tuple[str, ...], others: tuple[str, ...], language: str) -> bool:
    """Whether the others may be in that language, and the words are not."""
    if _is_foreign(others, language):
        return False
    # A language without a dictionary shows only in that none of its words is known.
    is_short = median(len(text.split()) for text in words) <= _LONGEST_PHRASE
    known = known_words(others, language)
    is_unknown = known >= max(3, _SIGNS * len(others)) and 5 * _signs(words, language) <= known
    return _is_foreign(words, language) or (is_short and is_unknown)


def _is_foreign(words: tuple[str, ...], page: str) -> bool:
    best = max(_signs(words, language) for language in dictionary_languages() if language != page)
    own = _signs(words, page)
    least = max(2, _SIGNS * len(words))
    return best >= max(least, 1.2 * own + 1) or _misspelt(words, page) >= least


@lru_cache(maxsize=64)  # A lesson asks the same for each of its parts.
def _signs(words: tuple[str, ...], language: str) -> int:
    """Counts the words and articles that the language has, less words with letters it has not."""
    articles = sum(any(leading_articles(word, language)) for word in words)
    return known_words(words, language) + articles - _misspelt(words, language)


def _misspelt(words: tuple[str, ...], language: str) -> int:
    names = "".join(entry.name for entry in dictionary(language).values()).lower()
    usual = {letter for letter in set(names) if letter.isascii() or names.count(letter) > 2}
    return sum(any(c.isalpha() and c not in usual for c in word.lower()) for word in words)
