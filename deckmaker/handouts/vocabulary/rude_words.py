"""What letters that fall by chance must not spell."""

import tomllib
import unicodedata
from functools import cache

from deckmaker.resources import asset


@cache
def rude_words() -> tuple[str, ...]:
    """Those of every language, since pupils know more than the one that they are being taught."""
    by_language = tomllib.loads(asset("rude_words.toml").read_text("utf-8"))
    return tuple(sorted({word for words in by_language.values() for word in words.split()}))


@cache
def plain(letter: str) -> str:
    """Small, and without its accent."""
    return unicodedata.normalize("NFD", letter)[0].lower()
