"""Tells which shapes of Han characters a deck needs: those of Chinese, Japanese or Korean.

Scripts have the names that fonts give them: sc and tc for simplified and traditional Chinese, jp
and kr.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

# These are slow to compile, and most decks do without.
_HAN = "[\u3400-\u9fff]"
_KANA = "[\u3041-\u30fa]"
_HANGUL = "[\uac00-\ud7a3]"
_EAST_ASIAN = "[\u2e80-\ud7a3\uf900-\ufaff\uff00-\uffef]"
_CHARACTER_SETS = {"sc": "gb2312", "tc": "big5", "jp": "shift_jis"}
_USUAL = "sc"
_SCRIPT = ContextVar[Callable[[], str]]("han_script", default=lambda: _USUAL)


@contextmanager
def written_like(words: Callable[[], Iterable[str]]) -> Iterator[None]:
    """Within the context, the script is that of these words, which are read only if it matters."""
    token = _SCRIPT.set(cache(lambda: script_of("".join(words()))))
    try:
        yield
    finally:
        _SCRIPT.reset(token)


def deck_script() -> str:
    return _SCRIPT.get()()


def han_script(text: str) -> str:
    """The deck's script, if it makes a difference to this text."""
    return deck_script() if not text.isascii() and re.search(_EAST_ASIAN, text) else _USUAL


def script_of(text: str) -> str:
    """By its kana or hangul, or else by the national character set that holds most of it.

    >>> [script_of(text) for text in ("骨头", "骨頭", "骨 ほね", "駅 図", "骨 뼈")]
    ['sc', 'tc', 'jp', 'jp', 'kr']
    """
    if re.search(f"{_KANA}|{_HANGUL}", text):
        return "jp" if re.search(_KANA, text) else "kr"
    han = "".join(re.findall(_HAN, text))
    return max(_CHARACTER_SETS, key=lambda name: len(han.encode(_CHARACTER_SETS[name], "ignore")))
