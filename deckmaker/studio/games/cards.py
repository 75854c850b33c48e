"""Custom cards in the studio: their files come first."""

from collections.abc import Mapping
from pathlib import Path
from typing import ClassVar

from deckmaker.games.cards import Cards
from deckmaker.options import options_from
from deckmaker.progress import Progress
from deckmaker.safe_write import Report
from deckmaker.studio.builders import Builder, Offer
from deckmaker.studio.design import Design
from deckmaker.studio.views import Views

_STARTER = Offer("Sample sheet and template", {}, "To make your own design")


def _starter(design: Design, folder: Path, progress: Progress) -> Report:
    files = options_from(Cards, design.values).write_starter(folder / "starter")
    note = "Edit the sheet, and the SVG in Inkscape or Figma. Then add them here."
    return Report(files, "", (note,), ())


class _Views(Views[Cards]):
    up_front = ("data", "pictures", "template", "back_template")
    downloads: ClassVar[Mapping[str, Builder]] = {"starter": Builder(_starter, offers=(_STARTER,))}


views = _Views(Cards)
