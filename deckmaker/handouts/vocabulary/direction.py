"""Turns a list of translations round, if need be, so that pupils write the language they learn."""

from collections.abc import Sequence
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
    first: Sequence[str], second: Sequence[str], page: str, stated: str | None
) -> bool:
    """Whether the first column is in the `stated` language or, without one, is not in the page's.

    >>> is_first_learnt(["le chat", "la vie"], ["the cat", "the life"], "en", None)
    True
    """
    if stated:
        return _fit(first, stated, page) > _fit(second, stated, page)
    if _is_foreign(second, page):
        return False
    # A language that we lack shows only in that the page's is on the other side alone.
    is_short = median(len(words.split()) for words in first) <= _LONGEST_PHRASE
    known = known_words(second, page)
    is_unknown = known >= max(3, _SIGNS * len(second)) and not _signs(first, page) > known / 5
    return _is_foreign(first, page) or (is_short and is_unknown)


def _fit(words: Sequence[str], language: str, page: str) -> int:
    rival = _signs(words, page) if language != page else 0
    return _signs(words, language) - rival


def _is_foreign(words: Sequence[str], page: str) -> bool:
    best = max(_signs(words, language) for language in dictionary_languages() if language != page)
    own = _signs(words, page)
    least = max(2, _SIGNS * len(words))
    return best >= max(least, 1.2 * own + 1) or _misspelt(words, page) >= least


def _signs(words: Sequence[str], language: str) -> int:
    """Counts the words and articles that the language has, less words with letters it has not."""
    articles = sum(any(leading_articles(word, language)) for word in words)
    return known_words(words, language) + articles - _misspelt(words, language)


def _misspelt(words: Sequence[str], language: str) -> int:
    names = "".join(entry.name for entry in dictionary(language).values()).lower()
    usual = {letter for letter in set(names) if letter.isascii() or names.count(letter) > 2}
    return sum(any(c.isalpha() and c not in usual for c in word.lower()) for word in words)
