"""Finds words that players could not tell apart."""

import unicodedata
from collections.abc import Hashable, Iterable, Iterator, Sequence

import regex

from deckmaker.drawing.graphics import WHITE, Art, Graphic, Group, Placed, Shape, Sketch
from deckmaker.items.likeness import Finding, Likeness, sharing

_TWINS = {
    # Each character, and those of Cyrillic, Greek or typography that print as it does.
    **dict(zip("ABEHKMOPTX", zip("АВЕНКМОРТХ", "ΑΒΕΗΚΜΟΡΤΧ", strict=True), strict=True)),
    **dict(zip("CJNSZacehijpsxyΓΠΦμ", "СЈΝЅΖасеһіјрѕхуГПФµ", strict=True)),
    "I": "ІӀΙ",
    "Y": "ҮΥ",
    "o": "оο",
    "-": "‐‑‒–−",
    "'": "‘’ʼ",
    '"': "“”",
    "/": "⁄∕",
    "·": "⋅∙",
}
_AS_LATIN = str.maketrans({twin: plain for plain, twins in _TWINS.items() for twin in twins})
# Joiners and tags are kept where they choose an emoji or an Arabic or Indic letter's shape.
_UNSEEN = regex.compile(r"(?![\u200c\u200d\U000e0020-\U000e007f])\p{Default_Ignorable_Code_Point}")
_SPACED_SIGN = regex.compile(r" ?([\p{Sm}*/:·-]) ?")
_TIMES = regex.compile(r"(?<=\d) ?[x×*·] ?(?=\d)")


def alike_words(texts: Sequence[str], arts: Sequence[Art]) -> Iterator[Finding]:
    yield from sharing(map(as_read, texts), Likeness.SAME)
    # A font may draw different characters alike, as one of capitals does.
    yield from sharing((tuple(_outlines([Placed(art)])) for art in arts), Likeness.SAME)
    yield from sharing(map(caseless, texts), Likeness.CASE)
    yield from sharing((_TIMES.sub("×", caseless(text)) for text in texts), Likeness.NEARLY)


def caseless(text: str) -> str:
    return as_read(text.lower())


def as_read(text: str) -> str:
    """The text without the differences that a reader would not see.

    >>> as_read("x  −\\u200b 1"), as_read("x²")
    ('x-1', 'x²')
    """
    letters = unicodedata.normalize("NFD", _UNSEEN.sub("", text)).translate(_AS_LATIN)
    return str(_SPACED_SIGN.sub(r"\1", " ".join(letters.split())))


def _outlines(graphics: Iterable[Graphic]) -> Iterator[Hashable]:
    """A word's letters and emoji, without its colour or the paper behind it."""
    for graphic in graphics:
        match graphic:
            case Group(graphics=inner) | Placed(art=Sketch(graphics=inner)):
                yield from _outlines(inner)
            case Shape(fill=fill) if fill != WHITE:
                yield graphic.path
            case Placed():
                yield graphic
