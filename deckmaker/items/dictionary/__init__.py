"""The picture dictionary under assets/dictionary/: what each picture is called, by language.

A picture's key is a Twemoji code, such as "1f34e", or the path of one of our own drawings.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from deckmaker.resources import asset

_TOPICS = "pictures"


@dataclass(frozen=True)
class Entry:
    """What one language calls a picture."""

    article: str
    name: str
    plural: str
    other_words: tuple[str, ...]
    """Synonyms, regional words and other inflections, with their plurals."""


def picture_name(key: str, language: str) -> str | None:
    """A picture's everyday name, without an article, if the dictionary has one in the language.

    >>> picture_name("1f34e", "en")
    'apple'
    """
    entry = dictionary(language).get(key)
    return entry.name if entry else None


@cache
def dictionary_languages() -> tuple[str, ...]:
    files = [file.name for file in asset("dictionary").iterdir() if file.name.endswith(".tsv")]
    return tuple(sorted({file.removesuffix(".tsv") for file in files} - {_TOPICS}))


@cache
def dictionary(language: str) -> Mapping[str, Entry]:
    """By key. It is empty for a language that has no file."""
    rows = _rows(language) if language in dictionary_languages() else []
    return {key: _entry(*cells) for key, *cells in rows}


@cache
def picture_topics() -> Mapping[str, frozenset[str]]:
    return {key: frozenset(topics.split()) for key, topics in _rows(_TOPICS)}


def _rows(name: str) -> list[list[str]]:
    lines = asset(f"dictionary/{name}.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]


def _entry(article: str, name: str, plural: str = "", other_words: str = "") -> Entry:
    words = map(str.strip, other_words.replace("/", ",").split(","))
    return Entry(article, name, plural, tuple(filter(None, words)))
