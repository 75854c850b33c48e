"""Decodes a text file, or shows the readings to choose from if its encoding is in doubt."""

import re

from deckmaker.lists.table import SAVE_AS_UTF8, quoted
from deckmaker.messages import DeckmakerError, advice, listed, mention

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WESTERN = "cp1252"
_CODE_PAGES = (
    *(f"cp{page}" for page in (*range(1250, 1259), 874, 932, 949)),
    *("mac-roman", "gb18030", "big5hkscs"),
)
_SURE, _NOISE = 0.2, 0.01
"""Confidences. A few words score low in any encoding, and "7 × 8" best as "7 Ч 8"."""
_IN_A_WORD = re.compile(r"[^\W\d_][^\x00-\x7f]|[^\x00-\x7f][^\W\d_]")
_SELDOM_WESTERN = re.compile("[ðþýÐÞÝ]|³[a-z]|[a-z][¹¿][a-z]")
"""What Turkish, Czech and Polish letters turn into."""


def decode(data: bytes, encoding: str | None) -> tuple[str, tuple[str, ...]]:
    """The text, and a note if its encoding was a guess."""
    name = encoding or _detect_encoding(data)
    try:
        text = data.decode(name)
    except LookupError:
        raise DeckmakerError(
            mention("encoding", name) + " is not known. Try utf-8, windows-1252 or mac-roman.",
            option="encoding",
        ) from None
    except UnicodeError:
        remedy = "Try another encoding" if encoding else advice("Name its --encoding")
        raise DeckmakerError(
            f"it is not {name} text. " + remedy + f", or save it as {SAVE_AS_UTF8}."
        ) from None
    if encoding or name in _UNICODE or text.isascii():
        return text, ()
    return text, (
        f"it is not UTF-8, so it was read as {_usual_name(name)}, which gives {_sample(text, 8)}. "
        f"If that is wrong, save it as {SAVE_AS_UTF8}, " + advice("or name it with --encoding."),
    )


def _detect_encoding(data: bytes) -> str:
    import chardet  # Slow to load, and most files are UTF-8.

    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        compat_names=False,
        include_encodings=_UNICODE + _CODE_PAGES,
    )
    # One control character makes a short file look binary. Once read, its line can be named.
    best, confidence = guesses[0]["encoding"] or "utf-8", guesses[0]["confidence"]
    if best in _UNICODE:
        return best
    scores = {guess["encoding"] or "": guess["confidence"] for guess in guesses}
    western = data.decode(_WESTERN, "replace")
    is_outscored = confidence > max(2 * scores.get(_WESTERN, 0), _NOISE)
    if is_outscored and confidence >= _SURE:
        return best
    is_doubtful = _SELDOM_WESTERN.search(western) or (is_outscored and _IN_A_WORD.search(western))
    if _WESTERN in scores and not is_doubtful:
        return _WESTERN
    readings: dict[str, str] = {}
    for name in [name for name in scores if name in _CODE_PAGES][:4]:
        readings.setdefault(_sample(data.decode(name, "replace"), 3), name)
    if _WESTERN in scores:
        readings.setdefault(_sample(western, 3), _WESTERN)
    message = f"it is not UTF-8, and can be read in several ways. Save it as {SAVE_AS_UTF8}, "
    message += "or choose the right one:"
    for words, name in readings.items():
        message += "\n  " + mention("encoding", _usual_name(name)) + f" gives {words}"
    raise DeckmakerError(message, option="encoding")


def _usual_name(encoding: str) -> str:
    return encoding.replace("cp125", "windows-125")


def _sample(text: str, most: int) -> str:
    """The first words that depend on the encoding."""
    words = dict.fromkeys(word for word in re.split(r'[ \t\r\n,;"]+', text) if not word.isascii())
    return listed(map(quoted, words), most=most)
