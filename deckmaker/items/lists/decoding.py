"""Turns the bytes of a list into text."""

import re

import chardet

from deckmaker.errors import DeckmakerError, listed, mention
from deckmaker.items.lists.table import quoted

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# A list is too short to tell code pages apart: given a second one, "7 × 8" becomes "7 Ч 8".
_CANDIDATES = ("ascii", *_UNICODE, "cp1252")
_RESAVE = 'save it as UTF-8 (in Excel, "CSV UTF-8")'


def decode(data: bytes, encoding: str | None) -> tuple[str, tuple[str, ...]]:
    """The text, and a note if its encoding was a guess."""
    name = encoding or _detect(data)
    try:
        text = data.decode(name)
    except LookupError:
        raise DeckmakerError(
            f"{mention('encoding', name)} is not known. Try utf-8, windows-1252 or mac-roman.",
            option="encoding",
        ) from None
    except UnicodeError:
        advice = "Try another encoding" if encoding else f"Name its {mention('encoding')}"
        raise DeckmakerError(f"it is not {name} text. {advice}, or {_RESAVE}.") from None
    if encoding or name in _UNICODE or text.isascii():
        return text, ()
    words = dict.fromkeys(word for word in re.split(r'[\s,;"]+', text) if not word.isascii())
    shown = f", which gives {listed(map(quoted, words), most=8)}" if words else ""
    return text, (
        f"it is not UTF-8, so it was read as {name.replace('cp', 'windows-')}{shown}. "
        f"If that is wrong, {_RESAVE}, or name it with {mention('encoding')}, such as windows-1250 "
        "(Central European), windows-1251 (Cyrillic) or mac-roman.",
    )


def _detect(data: bytes) -> str:
    guess = chardet.detect(
        data, max_bytes=len(data) + 1, compat_names=False, include_encodings=_CANDIDATES
    )
    # One control character makes a short file look binary. Once read, its line can be named.
    return guess["encoding"] or "utf-8"
