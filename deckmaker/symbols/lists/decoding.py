"""Turns the bytes of a list into text."""

import re

import chardet

from deckmaker.errors import DeckmakerError, listed
from deckmaker.symbols.lists.table import quoted

# What Excel and Notepad save. Each further candidate makes short Western lists harder to guess.
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CANDIDATES = ("ascii", *_UNICODE, "cp1252", "cp1251")
_RESAVE = 'save it as UTF-8 (in Excel, "CSV UTF-8")'


def decode(data: bytes, encoding: str | None) -> tuple[str, tuple[str, ...]]:
    """The text, and a note if its encoding was a guess."""
    name = encoding or _detect(data)
    try:
        text = data.decode(name)
    except LookupError:
        raise DeckmakerError(
            f"--encoding {name} is not known. Try utf-8, windows-1252 or mac-roman.",
            option="encoding",
        ) from None
    except UnicodeError:
        raise DeckmakerError(
            f"it is not {name} text. Name its encoding with --encoding, or {_RESAVE}."
        ) from None
    if encoding or name in _UNICODE or text.isascii():
        return text, ()
    words = dict.fromkeys(word for word in re.split(r'[\s,;"]+', text) if not word.isascii())
    shown = f", which gives {listed(map(quoted, words), most=8)}" if words else ""
    return text, (
        f"it is not UTF-8, so it was read as {name.replace('cp', 'windows-')}{shown}. "
        f"If that is wrong, name the encoding with --encoding, or {_RESAVE}.",
    )


def _detect(data: bytes) -> str:
    guess = chardet.detect(
        data, max_bytes=len(data) + 1, compat_names=False, include_encodings=_CANDIDATES
    )
    if guess["encoding"] is None:
        raise DeckmakerError("it is not text. Save the list as .txt, .csv or .xlsx.")
    return guess["encoding"]
