"""The small words that may stand before a word in a list, for looking it up and for spelling it."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from deckmaker.resources import asset


class Article(NamedTuple):
    text: str
    kind: str
    """Its key in articles.toml: series, others, infinitive or reflexive."""
    series: tuple[str, ...] = ()
    """The articles among which the noun decides, if it is one of them."""


@cache
def articles() -> Mapping[str, tuple[Article, ...]]:
    """By language."""
    tables = tomllib.loads(asset("dictionary/articles.toml").read_text(encoding="utf-8"))
    return {
        language: (
            *(Article(text, "series", (*s,)) for s in table.pop("series", ()) for text in s),
            *(Article(text, kind) for kind, texts in table.items() for text in texts),
        )
        for language, table in tables.items()
    }


def leading_articles(phrase: str, language: str) -> Iterator[tuple[Article, str]]:
    """Each article that the phrase may start with, and the rest of the phrase.

    >>> [(article.text, rest) for article, rest in leading_articles("De l’eau", "fr")]
    [("de l'", 'eau')]
    """
    for article in articles().get(language, ()):
        start = article.text if article.text.endswith("'") else f"{article.text} "
        if phrase[: len(start)].lower().replace("’", "'") == start:
            yield article, phrase[len(start) :].strip()
