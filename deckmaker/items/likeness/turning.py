"""Finds text that reads as something else when it is turned, and so needs an underline."""

from collections.abc import Collection

import regex

_UPSIDE_DOWN = dict(zip("69bqdpnumwMW<>^", "96qbpdunwmWM><v", strict=True)) | {
    same: same for same in "018lIoOsSxXzZHN+-−=×÷:/ "
}
_ALWAYS_ON_THEIR_SIDES = frozenset("NZ")
_ON_THEIR_SIDES = ("EMW3", "CU", "HI", "+×", "L7", "8∞", "<>V")
"""Less alike, so they mislead only if the deck has the other."""

NEARLY_UPRIGHT = 45
"""Degrees. From this turn on, one symbol can lie as another does on its side."""

_WORD = regex.compile(r"\p{L}{2}")
_NO_NUMBER = regex.compile(r"(?<!\d)0\d")


def is_ambiguous(text: str, others: Collection[str], rotation: float = 180) -> bool:
    """Whether the text, turned, reads as another number, sum or letter, or one of the others.

    >>> [text for text in ("9", "19", "8", "69", "10", "d", "up", "mom") if is_ambiguous(text, [])]
    ['9', '19', 'd']
    >>> is_ambiguous("mom", ["wow"]), is_ambiguous("9", ["6"], rotation=20)
    (True, False)
    """
    if rotation < NEARLY_UPRIGHT:
        return False
    if text in _ALWAYS_ON_THEIR_SIDES:
        return True
    readings = {c for group in _ON_THEIR_SIDES if len(text) == 1 and text in group for c in group}
    if all(c in _UPSIDE_DOWN for c in text):
        turned = "".join(_UPSIDE_DOWN[c] for c in reversed(text))
        if turned != text and not _WORD.search(turned) and not _NO_NUMBER.search(turned):
            return True
        readings.add(turned)
    return any(reading != text and reading in others for reading in readings)
