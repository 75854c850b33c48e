"""Everything that is printed on paper is worded in the catalogues under templates/wording/.

A language is a folder there. Wording is looked up when it is used, in the language then in force,
so whatever caches something worded must have `language()` in its key.
"""

import gettext
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from deckmaker.messages import DeckmakerError, listed
from deckmaker.resources import template

ENGLISH = "en"

Wording = str | Mapping[str, Any]
"""Text with blanks, or a table of its plural forms."""

_LANGUAGES = template("wording")
_ENGLISH_NAMES = {
    "de": "German",
    "es": "Spanish",
    "fr": "French",
    "it": "Italian",
    "pt": "Portuguese",
}
_IN_FORCE = ContextVar("language", default=ENGLISH)
_plural_rule = lru_cache(maxsize=16)(gettext.c2py)


def language() -> str:
    return _IN_FORCE.get()


def languages() -> list[str]:
    """Their codes, with English first."""
    return sorted(_folders_in(str(_LANGUAGES)), key=lambda code: (code != ENGLISH, code))


def own_name(code: str) -> str:
    """What a language calls itself."""
    return str(_catalogue(code, "names")["language"])


def english_name(code: str) -> str:
    """What messages call a language."""
    return _ENGLISH_NAMES.get(code) or own_name(code)


@contextmanager
def in_language(code: str) -> Iterator[None]:
    """Puts a language in force, for this thread alone."""
    if code not in (codes := languages()):
        raise DeckmakerError(f"There is no wording in {code!r}. Choose {listed(codes, 'or')}.")
    token = _IN_FORCE.set(code)
    try:
        yield
    finally:
        _IN_FORCE.reset(token)


def wording(name: str) -> dict[str, Any]:
    """A catalogue, such as "box" or "spotit/rules"."""
    return _catalogue(language(), name)


def phrase(catalogue: str, key: str, /, **blanks: object) -> str:
    """Plain text with its blanks filled.

    >>> phrase("deck", "cards", count=1), phrase("deck", "cards", count=57)
    ('1 card', '57 cards')
    """
    return inflected(wording(catalogue)[key], blanks).format_map(with_numerals(blanks))


def inflected(entry: Wording, blanks: Mapping[str, Any]) -> str:
    """The plural form that suits the blank named by the table's `by`, or else `count`.

    A form may be a table in its turn, for a sentence with two numbers.
    """
    while not isinstance(entry, str):
        plural = wording("language")["plural"]
        choice = _plural_rule(plural["rule"])(blanks[entry.get("by", "count")])
        entry = entry[plural["forms"][choice]]
    return entry


def numeral(number: float) -> str:
    """A number as the language writes it.

    >>> numeral(215.9), numeral(210.0), numeral(-2704)
    ('215.9', '210', '−2704')
    """
    marks = wording("language")["numbers"]
    signs = {".": marks["decimal"], ",": marks["thousands"], "-": marks["minus"]}
    return "".join(signs.get(character, character) for character in f"{number:z,.12g}")


def times_sign() -> str:
    return str(wording("language")["numbers"]["times"])


def with_numerals(blanks: Mapping[str, object]) -> dict[str, object]:
    return {
        name: numeral(value) if isinstance(value, int | float) else value
        for name, value in blanks.items()
    }


def series(items: Iterable[str]) -> str:
    """Items with commas between them, or whatever the language has for those."""
    return str(wording("language")["lists"]["separator"]).join(items)


def enumerated(items: Iterable[str]) -> str:
    """Items as a sentence lists them.

    >>> enumerated("abc"), enumerated("ab"), enumerated("a")
    ('a, b and c', 'a and b', 'a')
    """
    words = list(items)
    if len(words) < 2:
        return series(words)
    return str(wording("language")["lists"]["all"]).format(most=series(words[:-1]), last=words[-1])


def in_alphabet(letters: str) -> str:
    """Capitals that serve as labels, such as a pile's A or B, in the language's own alphabet."""
    own = dict(zip(ascii_uppercase, wording("language")["alphabet"], strict=False))
    return "".join(own.get(letter, letter) for letter in letters)


@lru_cache(maxsize=1)
def _folders_in(parent: str) -> list[str]:
    return [folder.name for folder in Path(parent).iterdir() if folder.is_dir()]


@lru_cache(maxsize=128)
def _catalogue(code: str, name: str) -> dict[str, Any]:
    file = _LANGUAGES.joinpath(f"{code}/{name}.toml")
    try:
        return tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise DeckmakerError(f"Cannot read the wording in {file}: {reason}.") from None
