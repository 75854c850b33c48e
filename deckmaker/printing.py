"""The options that turn a deck's cards into files."""

from dataclasses import dataclass

from deckmaker.options import Choice, Whole, option
from deckmaker.sheets.paper import OnPaper
from deckmaker.writers import FORMATS


@dataclass(frozen=True, kw_only=True)
class Printing(OnPaper):
    """How a deck is put on paper or into files. Nothing here changes what is on a card."""

    format: str | None = option(
        None,
        Choice(*FORMATS),
        "What to write. svg and png fill a folder with one file a card.",
        "Output",
        unset="from the output's extension, else pdf",
    )
    dpi: int = option(300, Whole(30, 1200), "The resolution of PNG cards.", "Output")
