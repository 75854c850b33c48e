"""Looks words up in the picture dictionary. A word is there or it is not: nothing is guessed."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from deckmaker.items.dictionary import dictionary, dictionary_languages, picture_topics
from deckmaker.items.dictionary.articles import articles, leading_articles
from deckmaker.typeset.twemoji import emoji_of

_GENDER_MARK = re.compile(r"\((?:n?[mf]|n|nt|pl|[mf]\.? ?pl)\.?\)$")
_BETWEEN_VARIANTS = re.compile(r"[,/()]")
_ENDING = re.compile(r'[-–¨"]+\w{0,3}|[aen]?s?')
"""As in "der Hund, -e", "der Apfel, ¨" and "rojo/a"."""
_TOPIC_SHARE = 0.25
"""Of a list's words, how many make a topic."""


@dataclass(frozen=True)
class Sense:
    """One picture that a word may mean."""

    emoji: str
    name: str
    article: str
    topics: frozenset[str]
    is_own_name: bool
    """The word is the picture's name or its plural, and not just a synonym."""


def senses_of(word: str, language: str) -> list[Sense]:
    """The likeliest first.

    >>> [sense.emoji for sense in senses_of("The Mice", "en")]
    ['🐭', '🖱️']
    """
    text = _GENDER_MARK.sub("", word.casefold().strip())
    head, *variants = (part.strip() for part in _BETWEEN_VARIANTS.split(text))
    senses = _phrase_senses(_plain(head), language)
    ignored = {each.text for each in articles().get(language, ()) if each.kind != "reflexive"}
    for variant in variants:
        if not _ENDING.fullmatch(variant) and variant not in ignored:
            same = {sense.emoji for sense in _phrase_senses(_plain(variant), language)}
            senses = [sense for sense in senses if sense.emoji in same]
    return senses


def senses_in_list(words: Sequence[str], language: str) -> dict[str, list[Sense]]:
    """For each word, those of its senses that suit what the other words are about."""
    senses = {word: senses_of(word, language) for word in words}
    topics = {word: {t for s in senses[word] for t in s.topics} for word in senses if senses[word]}
    counts = Counter(topic for each in topics.values() for topic in each)
    least = max(2, _TOPIC_SHARE * (len(topics) - 1))

    def support(sense: Sense) -> int:
        return max(counts[topic] for topic in sense.topics) - 1

    def suiting(offered: list[Sense]) -> list[Sense]:
        best = max(map(support, offered), default=0)
        kept = [sense for sense in offered if best < least or 2 * support(sense) > best]
        return sorted(kept, key=lambda sense: (not sense.is_own_name, -support(sense)))

    return {word: suiting(offered) for word, offered in senses.items()}


def known_words(words: Iterable[str], language: str) -> int:
    return sum(bool(senses_of(word, language)) for word in words)


def likeliest_language(words: Sequence[str], usual: str) -> str:
    """The usual one, unless another knows clearly more of the words."""
    needed = 1.2 * known_words(words, usual) + 2
    if needed > len(words):
        return usual
    known = {language: known_words(words, language) for language in dictionary_languages()}
    best = max(known, key=known.__getitem__)
    return best if known[best] >= needed else usual


def _phrase_senses(phrase: str, language: str) -> list[Sense]:
    if senses := _listed_senses(phrase, language):
        return senses
    for article, rest in leading_articles(phrase, language):
        if article.kind != "reflexive" and (senses := _listed_senses(rest, language)):
            if article.kind == "infinitive":
                return [sense for sense in senses if not sense.article]
            # "The orange" is no colour.
            return [sense for sense in senses if sense.article] or senses
    return []


def _plain(text: str) -> str:
    """Accents stay, as they tell words apart: papa and papá."""
    folded = unicodedata.normalize("NFC", text).casefold().replace("’", "'").replace("œ", "oe")
    return " ".join(folded.replace("-", " ").split()).strip(" .!¡")


@cache
def _index(language: str) -> Mapping[str, Sequence[str]]:
    """The keys of each word's pictures."""
    index: dict[str, list[str]] = defaultdict(list)
    for key, entry in dictionary(language).items():
        if key.endswith(".svg"):  # Our own drawings are there only to be named.
            continue
        for word in {_plain(word) for word in (entry.name, entry.plural, *entry.other_words)}:
            index[word].append(key)
    return {word: keys for word, keys in index.items() if word}


def _listed_senses(word: str, language: str) -> list[Sense]:
    def sense(key: str) -> Sense:
        entry = dictionary(language)[key]
        is_own_name = word in (_plain(entry.name), _plain(entry.plural))
        return Sense(emoji_of(key), entry.name, entry.article, picture_topics()[key], is_own_name)

    return sorted(map(sense, _index(language).get(word, ())), key=lambda s: not s.is_own_name)
