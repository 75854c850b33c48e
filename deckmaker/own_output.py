"""Recognises the files that deckmaker wrote, in this release or an earlier one, by content."""

import re
from contextlib import suppress
from pathlib import Path

from deckmaker.deck import Deck
from deckmaker.messages import DeckmakerError

MAKER, MAKER_ATTRIBUTE = "deckmaker", "data-generator"
"""The mark on pictures and PDFs."""
MARK_WITHIN = 8192
"""So many bytes at the start of a file tell what kind of output it may be."""

_PNG = rb"\x89PNG\r\n\x1a\n\0\0\0\rIHDR.{17}.*?tEXtSoftware\0" + MAKER.encode()
_SVG = rb"<svg\s[^>]*" + f'{MAKER_ATTRIBUTE}="{MAKER}"'.encode()
_PICTURE = re.compile(_PNG + rb"|(?:[^<]|<[?!])*" + _SVG, re.DOTALL)
_STARTS = (
    _PNG,
    _SVG,  # An editor that saves it again puts a declaration first.
    rb"  0\nSECTION\n.*\$VERSIONGUID\n  2\n\{[0-]{36}\}",  # A DXF cut file, with its blank id
    rb'\{\n "SaveName": [^\n]*\n "ObjectStates": .*"https://deckmaker\.invalid/',
    rb",AC,2C,3C,[^\n]*\r\nAC,",  # The Cayley table
    rb"Cutting these cards with a Silhouette\n",
    rb"Loading this deck in Tabletop Simulator\n",
    rb"\xef\xbb\xbf[^\n]*: Twemoji, [^\n]*CC BY 4\.0\n\Z",  # The pictures' credit
)
_START = re.compile(b"|".join(_STARTS), re.DOTALL)


def is_own_picture(start: bytes) -> bool:
    """Whether a file that starts so is a PNG or an SVG of deckmaker's, even one since edited."""
    return bool(_PICTURE.match(start))


def is_own_output(path: Path) -> bool:
    """Whether deckmaker wrote the file, and no other program shows signs of having changed it."""
    with path.open("rb") as file:
        start = file.read(MARK_WITHIN)
        if start.startswith(b"%PDF"):
            return _is_own_pdf(start + file.read())
        if start.startswith(b'{\n  "format": '):
            return _is_own_deck(start + file.read())
    return bool(_START.match(start))


def _is_own_pdf(content: bytes) -> bool:
    # A viewer that adds comments keeps the creator, but appends to the file or writes it anew.
    trailer = content.rpartition(b"\ntrailer")[2]
    is_as_written = b"% ReportLab generated" in trailer and trailer.count(b"%%EOF") == 1
    return is_as_written and b"/Prev" not in trailer and f"/Creator ({MAKER})".encode() in content


def _is_own_deck(content: bytes) -> bool:
    with suppress(DeckmakerError):
        deck = Deck.from_json(content)
        return "options" in deck.details and deck.to_json().encode() == content
    return False
