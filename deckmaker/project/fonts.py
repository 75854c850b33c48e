"""A project keeps the outlines of the letters that it prints, and no more of any font."""

import unicodedata
from collections.abc import Collection
from pathlib import Path

import uharfbuzz as hb

from deckmaker.drawing.glyphs import Font
from deckmaker.messages import DeckmakerError

SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")

_SHAPING_TABLES = (b"kern", b"kerx", b"morx", b"mort")
"""These go by glyph numbers, which therefore stay as they are."""
_LICENCE_NAMES = (13, 14)
_BITMAP_TABLES = (b"CBDT", b"CBLC", b"sbix")


def stored_font(path: str, runs: Collection[tuple[str, bool]]) -> tuple[str, bytes]:
    """A suffix, and a font that sets these stretches of text just as the whole one does."""
    font, face, wanted = Font(path), hb.Face(hb.Blob.from_file_path(path)), hb.SubsetInput()
    for text, backwards in runs:
        spellings = text + unicodedata.normalize("NFC", text) + unicodedata.normalize("NFD", text)
        wanted.unicode_set.update(map(ord, spellings))
        wanted.glyph_set.update(g.codepoint for g, _ in font.shape(text, backwards=backwards))
    flags = hb.SubsetFlags
    wanted.flags = flags.RETAIN_GIDS | flags.NO_HINTING | flags.PASSTHROUGH_UNRECOGNIZED
    for table in _SHAPING_TABLES:
        wanted.drop_table_tag_set.discard(int.from_bytes(table))
    wanted.drop_table_tag_set.update(map(int.from_bytes, _BITMAP_TABLES))
    wanted.name_id_set.update(_LICENCE_NAMES)
    try:
        data = bytes(hb.subset(face, wanted).blob.data)
    except RuntimeError:
        raise DeckmakerError(
            f"Cannot copy the letters of {Path(path).name}, which may be damaged. Use another font."
        ) from None
    return ".otf" if data.startswith(b"OTTO") else ".ttf", data
