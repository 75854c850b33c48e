"""Refuses large photos on huge cards before decoding any, as they would take gigabytes."""

import io
from collections.abc import Collection

from PIL import Image

from deckmaker.items.pictures.finding import PictureFile
from deckmaker.items.pictures.reading import picture_bytes
from deckmaker.items.quiet import without_warnings
from deckmaker.options import refusal

_MOST_PIXELS = 200_000_000
"""Each takes 6 to 8 bytes until the deck is written."""


def refuse_too_many_pixels(files: Collection[PictureFile], card_side: int) -> None:
    """A picture keeps the pixels that it needs to span about half a card, if it has so many."""
    side = card_side / 2
    if len(files) * side**2 <= _MOST_PIXELS:
        return
    pixels = 0.0
    for file in files:
        pixels += _pixels_kept(file, side)
        if pixels > _MOST_PIXELS:
            raise refusal(
                "size",
                f"on cards this large, the {len(files)} pictures would come to more than the "
                f"limit of {_MOST_PIXELS / 1e6:.0f} megapixels. Use smaller cards, or copies of "
                f"the pictures at most {int((_MOST_PIXELS / len(files)) ** 0.5):,} pixels long.",
            )


def _pixels_kept(file: PictureFile, side: float) -> float:
    if file.is_svg:
        return 0
    data = picture_bytes(file)
    try:
        with without_warnings("PIL"), Image.open(io.BytesIO(data)) as image:
            return image.width * image.height * min(1, side / max(image.size)) ** 2
    except Exception:  # A camera's own format, or too large for Pillow to open unasked.
        return side**2
