"""Separates a word from its article, and spells it out for the puzzles."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import regex

from deckmaker.items.dictionary.articles import articles, leading_articles
from deckmaker.typeset.twemoji import letters

Series = tuple[str, ...]

_FEWEST_LETTERS, _MOST_LETTERS = 3, 15
_REMARK = regex.compile(r"\([^)]*\)|\[[^\]]*\]|[¿¡?!]")
# Scripts without capitals join their letters, or have a sign for each syllable or word.
_SPELT = regex.compile(r"(?:\p{Cased}\p{M}*)+(?:[ '’-](?:\p{Cased}\p{M}*)+)*")
_ARTICLES_SHARE = 0.25
"""Of a list's words. Where fewer start with an article, it is chance, as in "as well"."""


@dataclass(frozen=True)
class Spelling:
    article: str
    word: str
    """Without its article, and without remarks such as a plural or "(f)"."""
    series: Series = ()
    """The articles among which the noun has decided. There are none for the like of "to"."""

    @property
    def is_for_puzzles(self) -> bool:
        return (
            bool(_SPELT.fullmatch(self.word))
            and _FEWEST_LETTERS <= len(self.capitals) <= _MOST_LETTERS
            and len(set(self.capitals)) > 1
        )

    @cached_property
    def capitals(self) -> tuple[str, ...]:
        """One for each cell of a grid.

        >>> "".join(Spelling("die", "Süß-Speise").capitals)
        'SÜßSPEISE'
        """
        return tuple(capital(letter) for letter in letters(self.word) if letter[0].isalpha())

    @property
    def lead(self) -> str:
        """The article with its space, which one that ends in an apostrophe does not have."""
        return f"{self.article} " if self.article[-1:].isalpha() else self.article


def capital(letter: str) -> str:
    """As SS, ß would take two cells and teach a wrong spelling."""
    upper = letter.upper()
    return upper if len(letters(upper)) == 1 and letter != "ı" else letter


def spellings(texts: Sequence[str], language: str) -> list[Spelling]:
    """By the articles of whichever language the list shows, or else those of the one given.

    >>> [(s.article, s.word) for s in spellings(["l'eau (f)", "la pomme de terre", "lait"], "en")]
    [("l'", 'eau'), ('la', 'pomme de terre'), ('', 'lait')]
    """
    readings = {code: [_spelling(text, code) for text in texts] for code in (*articles(), language)}
    found = {code: sum(bool(s.article) for s in reading) for code, reading in readings.items()}
    likeliest = max(found, key=lambda code: (found[code], code == language))
    is_clear = found[likeliest] >= max(2, _ARTICLES_SHARE * len(texts))
    return readings[likeliest if is_clear else language]


def _spelling(text: str, language: str) -> Spelling:
    text = " ".join(_REMARK.sub("", unicodedata.normalize("NFC", text)).split())
    # A capital I is the English word, far more often than it is the Italian article.
    for article, rest in () if text.startswith("I ") else leading_articles(text, language):
        return Spelling(text[: len(article.text)], rest.partition(",")[0].strip(), article.series)
    return Spelling("", text)
