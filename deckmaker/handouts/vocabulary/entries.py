"""Turns items into entries: something for a pupil to write, and the clue that asks for it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import regex

from deckmaker.formulas.tree import Clock, Dots, Pie
from deckmaker.handouts.vocabulary.direction import is_first_learnt
from deckmaker.items.dictionary import articles, leading_articles
from deckmaker.items.item import Form, Formula, Item, Word, word_form
from deckmaker.items.likeness import caseless
from deckmaker.items.merging import OPERATION, RowValues
from deckmaker.items.photo_names import printed_name
from deckmaker.items.sources import text_form
from deckmaker.lists.sums import are_sums, worked_out
from deckmaker.maths.algebra import GAP
from deckmaker.maths.arithmetic import values
from deckmaker.options.common import WithWords
from deckmaker.typeset.twemoji import letters

Series = tuple[str, ...]
_Asked = tuple[tuple[Form, ...], Form]
"""A clue and its answer."""

_FEWEST_LETTERS, _MOST_LETTERS = 3, 15
_REMARK = regex.compile(r"\([^)]*\)|\[[^\]]*\]|[¿¡?!]")
# Scripts without capitals join their letters, or have a sign for each syllable or word.
_SPELT = regex.compile(r"(?:\p{Cased}\p{M}*)+(?:[ '’-](?:\p{Cased}\p{M}*)+)*")
_ARTICLES_SHARE = 0.25
"""If a smaller share of the words starts with an article, it is chance, as in "as well"."""

_LETTER = regex.compile(r"\p{L}")
_SYLLABLE = re.compile(
    r"(?:qu|[b-df-hj-np-tv-z]{1,3})([aeiouäöü]{1,2}(?:[b-df-hj-np-tv-z]{1,3}e?)?)"
)
_SMALLEST_FAMILY = 3
_TIMES = re.compile(r"\d+ ?[×x*·] ?\d+")
_BOND = re.compile(r"(\d+ ?\+ ?\?|\? ?\+ ?\d+) ?= ?\d+")
_UNKNOWN = regex.compile(r"(?<!\p{L})[a-z](?!\p{L})")
_NUMBER = re.compile(r"[-−]?(\d+ )?[\d.,]+(/\d+| ?%)?")


@dataclass(frozen=True)
class Spelling:
    article: str
    word: str
    """Without its article, and without remarks such as a plural or "(f)"."""
    series: Series = ()
    """The set that its article is from, such as der, die and das. Empty for the like of "to"."""

    @property
    def is_for_puzzles(self) -> bool:
        return (
            bool(_SPELT.fullmatch(self.word))
            and _FEWEST_LETTERS <= len(self.capitals) <= _MOST_LETTERS
            and len(set(self.capitals)) > 1
        )

    @cached_property
    def capitals(self) -> tuple[str, ...]:
        """The word's letters as capitals, one for each cell of a grid.

        >>> "".join(Spelling("die", "Süß-Speise").capitals)
        'SÜßSPEISE'
        """
        return tuple(capital(letter) for letter in letters(self.word) if letter[0].isalpha())

    @property
    def rime(self) -> str:
        """The ending that a short word of one syllable shares with its rhymes.

        >>> Spelling("", "Chat").rime, Spelling("", "carrot").rime
        ('at', '')
        """
        match = _SYLLABLE.fullmatch(self.word.lower())
        return match[1] if match and not self.article else ""

    @property
    def lead(self) -> str:
        """The article with its space, which one that ends in an apostrophe does not have."""
        return f"{self.article} " if self.article[-1:].isalpha() else self.article


@dataclass(frozen=True, eq=False)
class Entry:
    clue: tuple[Form, ...]
    """A picture, a question, both or neither."""
    answer: Form
    spelling: Spelling

    @property
    def is_pictured(self) -> bool:
        """Whether the answer is what its clue shows, and so a label for it."""
        return self.is_asked and not any(form.is_type for form in self.clue)

    @property
    def is_asked(self) -> bool:
        """Whether there is a clue, with an answer that can be written."""
        return bool(self.clue) and self.answer.is_type

    @cached_property
    def is_sum(self) -> bool:
        row = RowValues.of((*self.clue, self.answer))
        return row.is_equation and not row.disagrees

    @property
    def diagram(self) -> Clock | Pie | None:
        """The clock or pie that is its whole clue."""
        content = self.clue[0].content if len(self.clue) == 1 else None
        shown = content.shown if isinstance(content, Formula) else None
        return shown if isinstance(shown, Clock | Pie) else None

    @property
    def is_maths(self) -> bool:
        """Dots beside a number's name only teach the word."""
        contents = (form.content for form in (*self.clue, self.answer))
        formulas = (each.shown for each in contents if isinstance(each, Formula))
        return self.is_sum or any(not isinstance(shown, Dots) for shown in formulas)

    @property
    def is_algebra(self) -> bool:
        """Whether it has an unknown in its answer, or in an equation that is to be solved."""
        question = self.clue[-1].name if self.is_sum else ""
        is_equation = "=" in question.rstrip("= ?") and not re.search(GAP, question)
        return self.is_sum and (is_equation or bool(_UNKNOWN.search(self.answer.name)))

    @property
    def is_conversion(self) -> bool:
        """Whether it asks for a number in another form, as 1/2 may ask for 50% or for 2/4."""
        return self.is_sum and bool(_NUMBER.fullmatch(self.clue[-1].name))

    @cached_property
    def meanings(self) -> frozenset[Hashable]:
        """What it shows and what it comes to. Entries that share any could be confused."""
        shown = ((0, form) for form in self.clue)
        seen = {
            (side, caseless(form.text) if form.is_type else form.content)
            for side, form in (*shown, (1, self.answer))
        }
        return frozenset(seen | (values(self.answer.name) if self.is_sum else set()))


def subject_of(entries: Sequence[Entry]) -> str:
    """What most of the entries are about, as the catalogue's `titles` name it."""
    rimes = Counter(
        entry.spelling.rime for entry in entries if not entry.is_asked or entry.is_pictured
    )

    def asks(pattern: re.Pattern[str]) -> Callable[[Entry], object]:
        return lambda entry: entry.is_sum and pattern.fullmatch(entry.clue[-1].name)

    tests: dict[str, Callable[[Entry], object]] = {
        "clocks": lambda entry: isinstance(entry.diagram, Clock),
        "fractions": lambda entry: isinstance(entry.diagram, Pie),
        "tables": asks(_TIMES),
        "bonds": asks(_BOND),
        "sums": lambda entry: entry.is_maths,
        "letters": lambda e: (
            not e.clue and _SPELT.fullmatch(e.answer.text) and not e.answer.text[2:]
        ),
        "phonics": lambda e: e.spelling.rime and rimes[e.spelling.rime] >= _SMALLEST_FAMILY,
    }
    shares = {name: sum(map(bool, map(test, entries))) for name, test in tests.items()}
    # A few products do not make a mixed list of sums into times tables.
    least = {name: len(entries) * (0.9 if name in ("tables", "bonds") else 0.5) for name in tests}
    return next((name for name in tests if shares[name] > least[name]), "words")


def entries_of(items: Sequence[Item], options: WithWords) -> tuple[list[Entry], list[Item]]:
    """The entries, and the pictures that make none for want of a name."""
    has_sums = are_sums([item.id for item in items])
    by_item = [list(_clues_and_answers(item, has_sums)) for item in items]
    pairs = _towards_the_language_learnt([pair for found in by_item for pair in found], options)
    language = options.language_of_words
    texts = [answer.text if isinstance(answer.content, Word) else "" for _, answer in pairs]
    entries = [Entry(*pair, s) for pair, s in zip(pairs, spellings(texts, language), strict=True)]
    return entries, [item for item, found in zip(items, by_item, strict=True) if not found]


def spellings(texts: Sequence[str], language: str) -> list[Spelling]:
    """Splits off articles: those of the language that the texts show, or else of the one given.

    >>> [(s.article, s.word) for s in spellings(["l'eau (f)", "la pomme de terre", "lait"], "en")]
    [("l'", 'eau'), ('la', 'pomme de terre'), ('', 'lait')]
    """
    readings = {code: [_spelling(text, code) for text in texts] for code in (*articles(), language)}
    found = {code: sum(bool(s.article) for s in reading) for code, reading in readings.items()}
    likeliest = max(found, key=lambda code: (found[code], code == language))
    is_clear = found[likeliest] >= max(2, _ARTICLES_SHARE * len(texts))
    return readings[likeliest if is_clear else language]


def capital(letter: str) -> str:
    """Capitalises a letter, except the like of ß, which as SS would teach a wrong spelling."""
    upper = letter.upper()
    return upper if len(letters(upper)) == 1 and letter != "ı" else letter


def _spelling(text: str, language: str) -> Spelling:
    text = " ".join(_REMARK.sub("", unicodedata.normalize("NFC", text)).split())
    # A capital I is the English word, far more often than it is the Italian article.
    for article, rest in () if text.startswith("I ") else leading_articles(text, language):
        return Spelling(text[: len(article.text)], rest.partition(",")[0].strip(), article.series)
    return Spelling("", text)


def _towards_the_language_learnt(pairs: list[_Asked], options: WithWords) -> list[_Asked]:
    def is_worded(clue: Sequence[Form], answer: Form) -> bool:
        forms = (*clue[-1:], answer)
        return bool(clue) and all(
            isinstance(f.content, Word) and _LETTER.search(f.text) for f in forms
        )

    worded = [(clue[-1].text, answer.text) for clue, answer in pairs if is_worded(clue, answer)]
    first, second = (tuple(pair[side] for pair in worded) for side in (0, 1))
    if not (worded and is_first_learnt(first, second, options.language, options.word_language)):
        return pairs
    return [((*c[:-1], a), c[-1]) if is_worded(c, a) else (c, a) for c, a in pairs]


def _clues_and_answers(item: Item, has_sums: bool) -> Iterator[_Asked]:
    texts = [form for form in item.forms if form.is_type]
    if len({form.text for form in texts}) == 1:
        texts = texts[:1]  # A word that stands in for its own picture is no clue to itself.
    pictures = [form for form in item.forms if not form.is_type]
    if len(texts) > 1:
        answer = next((form for form in texts if form.side), texts[1])
        # An item that was merged from several rows has each row's question.
        questions = [form for form in texts if not form.side] if answer.side else texts[:1]
        yield from (((*pictures[:1], question), answer) for question in questions)
    elif texts and pictures:
        yield (pictures[0],), texts[0]
    elif texts:
        (form,) = texts
        solved = worked_out(form.name) if has_sums or OPERATION.search(form.name) else None
        yield ((form,), text_form(solved[1], form.place, maths=True)) if solved else ((), form)
    elif answers := item.on_side(1):
        yield (pictures[0],), answers[0]
    elif _has_a_name(pictures[0]):
        yield (pictures[0],), word_form(item.label, pictures[0].place)


def _has_a_name(picture: Form) -> bool:
    if isinstance(picture.content, Formula) or not picture.label:
        return False
    return picture.has_own_label or bool(printed_name(picture.label))
