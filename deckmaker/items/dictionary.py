"""The picture dictionary under assets/dictionary/: what each picture is called, by language.

A picture's key is a Twemoji code, such as "1f34e", or the path of one of our own drawings. A word
is looked up without its article and grammatical remarks. Only missing accents are made good.
"""

import re
import tomllib
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from deckmaker.grouping import grouped
from deckmaker.resources import asset
from deckmaker.typeset.twemoji import emoji_of

_TOPICS = "pictures"

_BETWEEN_VARIANTS = re.compile(r"[,;/()\[\]]")
_REMARK = re.compile(
    r"""
    [-–¨"]+\w{0,3} (?:[ -]+\w{1,3})? | [äöü]?-?(?:e[nrs]?|n|nen|se|s|x)? | as?  # Hund, -e; rojo/a
    | (?:(?:n?[mfn]|nt|masc|fem|sg|sing|pl|plur|singular|plural|nur|only|kein|no)\b[. ]*|[mf]pl\.?)+
    """,
    re.VERBOSE,
)
"""An ending, a gender or a number."""
_SHORTEST_UNACCENTED = 5
"""A shorter phrase is often a word in its own right, as "mais" is beside "maïs"."""
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_TOPIC_SHARE = 0.25
"""Of a list's words, how many make a topic."""


@dataclass(frozen=True)
class Entry:
    """What one language calls a picture."""

    article: str
    name: str
    plural: str
    other_words: tuple[str, ...]
    """Synonyms, regional words and other inflections, with their plurals."""


class Article(NamedTuple):
    """A small word that may stand before a word in a list, such as "the" or "to"."""

    text: str
    kind: str
    """Its key in articles.toml: series, others, infinitive or reflexive."""
    series: tuple[str, ...] = ()
    """The articles among which the noun decides, if it is one of them."""


@dataclass(frozen=True)
class Sense:
    """One picture that a word may mean."""

    picture: str
    """An emoji, or the path of one of our drawings."""
    name: str
    article: str
    topics: frozenset[str]
    is_own_name: bool
    """The word is the picture's name or its plural, and not just a synonym."""


def picture_of(key: str) -> str:
    """The emoji, or the path of one of our drawings."""
    return key if key.endswith(".svg") else emoji_of(key)


def picture_name(key: str, language: str) -> str | None:
    """A picture's everyday name, without an article, if the dictionary has one in the language.

    >>> picture_name("1f34e", "en")
    'apple'
    """
    entry = dictionary(language).get(key)
    return entry.name if entry and key not in _unnamed() else None


def senses_of(word: str, language: str) -> list[Sense]:
    """The pictures that a word may mean, the likeliest first.

    >>> [sense.picture for sense in senses_of("The Mice", "en")]
    ['🐭', '🖱️']
    """
    first, *others = (part.strip() for part in _BETWEEN_VARIANTS.split(word.casefold()))
    ignored = {each.text for each in articles().get(language, ()) if each.kind != "reflexive"}
    if not first and others and others[0] in ignored:  # As in "(to) fly".
        first, others = " ".join(others[:2]), others[2:]
    variants = [part for part in others if part not in ignored and not _REMARK.fullmatch(part)]
    senses, *rest = (_phrase_senses(_normalised(part), language) for part in (first, *variants))
    return shared_senses(senses, rest)


def shared_senses(senses: Sequence[Sense], others: Sequence[Sequence[Sense]]) -> list[Sense]:
    """Those of the senses whose picture each of the others has too."""
    return [s for s in senses if all(s.picture in (o.picture for o in each) for each in others)]


def senses_in_list(words: Sequence[str], language: str) -> dict[str, list[Sense]]:
    """For each word, those of its senses that suit what the other words are about."""
    senses = {word: senses_of(word, language) for word in words}
    topics = {word: {t for s in senses[word] for t in s.topics} for word in senses if senses[word]}
    counts = Counter(topic for each in topics.values() for topic in each)
    least = max(2, _TOPIC_SHARE * (len(topics) - 1))

    def support(sense: Sense) -> int:
        return max(counts[topic] for topic in sense.topics) - 1

    def on_topic(word: str, offered: list[Sense]) -> list[Sense]:
        best = max(map(support, offered), default=0)
        if best < least and _normalised(word) in _doubtful_words().get(language, ()):
            return []
        kept = [sense for sense in offered if best < least or 2 * support(sense) > best]
        return sorted(kept, key=lambda sense: (not sense.is_own_name, -support(sense)))

    return {word: on_topic(word, offered) for word, offered in senses.items()}


def known_words(words: Iterable[str], language: str) -> int:
    return sum(bool(senses_of(word, language)) for word in words)


def likeliest_language(words: Sequence[str], usual: str) -> str:
    """The `usual` language, unless another knows clearly more of the words."""
    needed = 1.2 * known_words(words, usual) + 2
    if needed > len(words):
        return usual
    known = {language: known_words(words, language) for language in dictionary_languages()}
    best = max(known, key=known.__getitem__)
    return best if known[best] >= needed else usual


def leading_articles(phrase: str, language: str) -> Iterator[tuple[Article, str]]:
    """Each article that the phrase may start with, and the rest of the phrase.

    >>> [(article.text, rest) for article, rest in leading_articles("De l’eau", "fr")]
    [("de l'", 'eau')]
    """
    for article in articles().get(language, ()):
        start = article.text if article.text.endswith("'") else f"{article.text} "
        if phrase[: len(start)].lower().replace("’", "'") == start:
            yield article, phrase[len(start) :].strip()


@cache
def dictionary_languages() -> tuple[str, ...]:
    files = [file.name for file in asset("dictionary").iterdir() if file.name.endswith(".tsv")]
    return tuple(sorted({file.removesuffix(".tsv") for file in files} - {_TOPICS}))


@cache
def dictionary(language: str) -> Mapping[str, Entry]:
    """A language's entries by key. It is empty for a language that has no file."""
    rows = _rows(language) if language in dictionary_languages() else []
    return {key: _entry(*cells) for key, *cells in rows}


@cache
def picture_topics() -> Mapping[str, frozenset[str]]:
    return {key: frozenset(topics.split()) for key, topics, *_ in _rows(_TOPICS)}


@cache
def _unnamed() -> frozenset[str]:
    return frozenset(key for key, _, *marks in _rows(_TOPICS) if "unnamed" in marks)


@cache
def _doubtful_words() -> Mapping[str, Sequence[str]]:
    table = tomllib.loads(asset("dictionary/doubtful.toml").read_text(encoding="utf-8"))
    return {language: list(map(_normalised, words)) for language, words in table.items()}


def _rows(name: str) -> list[list[str]]:
    lines = asset(f"dictionary/{name}.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]


def _entry(article: str, name: str, plural: str = "", other_words: str = "") -> Entry:
    words = map(str.strip, other_words.replace("/", ",").split(","))
    return Entry(article, name, plural, tuple(filter(None, words)))


@cache
def articles() -> Mapping[str, tuple[Article, ...]]:
    """The articles of each language."""
    tables = tomllib.loads(asset("dictionary/articles.toml").read_text(encoding="utf-8"))
    return {
        language: (
            *(Article(text, "series", (*s,)) for s in table.pop("series", ()) for text in s),
            *(Article(text, kind) for kind, texts in table.items() for text in texts),
        )
        for language, table in tables.items()
    }


def _phrase_senses(phrase: str, language: str) -> list[Sense]:
    def senses_of_word(word: str) -> list[Sense]:
        if word not in _index(language) and len(phrase) >= _SHORTEST_UNACCENTED:
            word = _accented(language).get(word, word)
        return _listed_senses(word, language)

    if senses := senses_of_word(phrase):
        return senses
    for article, rest in leading_articles(phrase, language):
        if article.kind != "reflexive" and (senses := senses_of_word(rest)):
            if article.kind == "infinitive":
                return [sense for sense in senses if not sense.article]
            # "The orange" is no colour.
            return [sense for sense in senses if sense.article] or senses
    return []


@cache
def _accented(language: str) -> Mapping[str, str]:
    """Words by how they are typed without accents, where that fits just one."""
    fitting = defaultdict(list)
    for word in _index(language):
        # German spells its umlauts out: a Bar is no Bär.
        spelt = word.translate(_UMLAUTS) if language == "de" else word
        parts = unicodedata.normalize("NFD", spelt)
        fitting["".join(part for part in parts if not unicodedata.combining(part))].append(word)
    return {typed: words[0] for typed, words in fitting.items() if len(words) == 1}


def bare_word(phrase: str) -> str:
    """A word as files are matched to it: without capitals, remarks or an article.

    >>> bare_word("L’École (f)"), bare_word("the_teddy-bear")
    ('école', 'teddy bear')
    """
    word = _normalised(_BETWEEN_VARIANTS.split(phrase.replace("_", " "))[0])
    rests = (rest for code in articles() for _, rest in leading_articles(word, code))
    return min(rests, key=len, default=word)


def _normalised(text: str) -> str:
    """The text as it is looked up. Accents stay, as they tell papa from papá."""
    folded = unicodedata.normalize("NFC", text).casefold().replace("’", "'").replace("œ", "oe")
    return " ".join(folded.replace("-", " ").split()).strip(" .!¡")


@cache
def _index(language: str) -> Mapping[str, Sequence[str]]:
    """The keys of each word's pictures."""
    return grouped(
        (word, key)
        for key, entry in dictionary(language).items()
        if not key.startswith("shapes/")  # These are there only to be named.
        for word in {*map(_normalised, (entry.name, entry.plural, *entry.other_words))} - {""}
    )


def _listed_senses(word: str, language: str) -> list[Sense]:
    def sense(key: str) -> Sense:
        entry = dictionary(language)[key]
        is_own_name = word in (_normalised(entry.name), _normalised(entry.plural))
        return Sense(picture_of(key), entry.name, entry.article, picture_topics()[key], is_own_name)

    return sorted(map(sense, _index(language).get(word, ())), key=lambda s: not s.is_own_name)
