"""Refuses PNG cards that would take gigabytes. Tabletop Simulator's have a limit of their own."""

import math

from deckmaker.cards.shapes import CardShape
from deckmaker.errors import mention
from deckmaker.options import refusal
from deckmaker.pipeline.options import Printing
from deckmaker.units import MM_PER_INCH, PHOTO_DPI

_MOST_PIXELS_A_CARD = 55_000_000
"""Each takes about 15 bytes of memory. The largest card fits at the usual resolution."""
_MOST_PIXELS_IN_ALL = 10_000_000_000
"""Cards are written one by one, so these fill the disk and not the memory."""


def refuse_huge_pngs(shape: CardShape, printing: Printing, cards: int = 1) -> None:
    dpi, bleed = printing.dpi or PHOTO_DPI, printing.bleed or 0
    pixels = math.prod((s + 2 * bleed) / MM_PER_INCH * dpi for s in (shape.width, shape.height))
    if pixels > _MOST_PIXELS_A_CARD:
        highest = math.floor(dpi * math.sqrt(_MOST_PIXELS_A_CARD / pixels))
        raise refusal(
            "dpi",
            f"each card would have {math.ceil(pixels / 1e6):,} megapixels, and the limit is "
            f"{_MOST_PIXELS_A_CARD / 1e6:.0f}. Use {mention('dpi', highest)} or less, "
            f"a smaller {mention('size')}, or a PDF.",
        )
    if (total := pixels * cards * printing.copies) > _MOST_PIXELS_IN_ALL:
        raise refusal(
            "copies",
            f"the cards would have {math.ceil(total / 1e6):,} megapixels in all, and the limit is "
            f"{_MOST_PIXELS_IN_ALL / 1e6:,.0f}. Ask for fewer, a lower {mention('dpi')}, or a PDF.",
        )
