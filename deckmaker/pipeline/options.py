"""The options that turn a deck's cards into files."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from deckmaker.options import option
from deckmaker.options.colours import Colour
from deckmaker.options.common import seed_option, title_option
from deckmaker.options.kinds import CardNumbers, Choice, FilePath, Flag, PathLike, Whole, Words
from deckmaker.options.lengths import Length, Offset
from deckmaker.pipeline.saving import format_for
from deckmaker.sheets.paper import OnPaper
from deckmaker.sheets.presets import PRESETS
from deckmaker.writers import FORMATS, NAMED_FORMATS

LEVELS = ("intro", "advanced")


@dataclass(frozen=True, kw_only=True)
class TwoSided(OnPaper):
    """How a printer puts the back of a sheet behind its front."""

    flip: str | None = option(
        None, Choice("long", "short"), "The edge that the paper flips on.", "Backs", unset="long"
    )
    back_offset: str | tuple[float, float] | None = option(
        None,
        Offset(20),
        "Move the backs right and down; `deckmaker calibrate` finds by how much.",
        "Backs",
        environment="DECKMAKER_BACK_OFFSET",
    )

    @property
    def offset(self) -> tuple[float, float]:
        return Offset(20).read(self.back_offset or (0, 0))


@dataclass(frozen=True, kw_only=True)
class Printing(TwoSided):
    """How a deck is put on paper or into files. Nothing here changes how it is dealt."""

    format: str | None = option(
        None,
        Choice(*NAMED_FORMATS),
        "What to write. All but pdf and json fill a folder.",
        "Output",
        unset="from the output's extension, else pdf",
    )

    backs: bool = option(False, Flag(), "Add a back to every card.", "Backs")
    title: str | None = title_option("Backs", "Your name for the deck, on backs and box.")
    dedication: str | None = option(
        None, Words(100), "A line under the title on backs and box, as for a gift.", "Backs"
    )
    back_style: str | None = option(
        None,
        Choice("pattern", "pictures"),
        "What backs and box show: the game's pattern, or the deck's own photos or icons.",
        "Backs",
        unset="pattern",
    )
    back_colour: str | None = option(
        None, Colour(), "The colour of backs and box.", "Backs", unset="the game's own"
    )
    back_image: PathLike | None = option(None, FilePath(), "A picture for backs and box.", "Backs")
    layout: str | None = option(
        None,
        Choice("duplex", "separate", "fold", "single"),
        "Backs go on every other page, after all fronts, or beside the fronts to fold and glue. "
        "single gives a print shop one card a page.",
        "Backs",
        unset="duplex",
    )

    rules: bool = option(False, Flag(), "Add rule cards.", "A complete game")
    box: bool = option(False, Flag(), "Add a box to fold and glue.", "A complete game")
    thickness: float | None = option(
        None, Length(0.05, 5), "One card's thickness, for the box.", "A complete game", "0.3mm"
    )
    copies: int = option(1, Whole(1, 60), "Sets to print, each with its own mark.", "Classes")
    only: str | Iterable[int] | None = option(
        None, CardNumbers(), "Reprint just these cards, such as 12,30-33.", "Classes"
    )
    index: bool = option(False, Flag(), "Add a sheet of numbered thumbnails.", "Classes")

    cutter: str | None = option(
        None,
        Choice("silhouette", "cricut"),
        "Make the sheets and files for this cutting machine, with the steps to follow.",
        "Cutting",
    )
    marks: str | None = option(
        None,
        Choice("outline", "crop", "punch", "none"),
        "What guides the cut. A punch's guide lies outside the card.",
        "Cutting",
        unset="outline",
    )
    spacing: float | None = option(
        None, Length(0, 50), "The room between cards.", "Cutting", unset="2mm; rectangles touch"
    )
    bleed: float | None = option(
        None,
        Length(0, 10),
        "How far a card's background runs past the cut.",
        "Cutting",
        unset="what costs no slots",
    )
    page_margin: float | None = option(
        None, Length(0, 60), "The least room at the paper's edge.", "Cutting", unset="5mm"
    )
    stagger: bool = option(False, Flag(), "Nest circles or hexagons to save paper.", "Cutting")
    cut_file: bool = option(False, Flag(), "Also write the cuts alone, as SVG and DXF.", "Cutting")

    preset: str | None = option(None, Choice(*PRESETS), "PNG cards for a print shop.", "PNG cards")
    dpi: int | None = option(
        None, Whole(30, 1200), "The resolution of PNG cards.", "PNG cards", "300"
    )

    def has_backs(self, format_name: str) -> bool:
        """Whether backs were asked for, by name or by an option that only they explain."""
        decorated = (self.back_image or self.back_colour or self.back_style) and not self.box
        laid_out = self.layout not in (None, "single")
        required = self.preset or FORMATS[format_name].needs_backs
        return bool(self.backs or decorated or laid_out or required)

    def beyond_the_cards(self, format_name: str) -> list[str]:
        """The options that a reprint of lost cards does without."""
        extras = ["rules", "box", "thickness", "index"]
        if self.has_backs(format_name):
            return extras
        return [*extras, "back_image", "back_colour", "back_style", "dedication"]

    def has_sheets(self, format_name: str) -> bool:
        return FORMATS[format_name].needs == "sheets" and self.layout != "single"

    def format_for(self, output: PathLike | None) -> str:
        """The format that is asked for, here or by the output's name."""
        name = format_for(output, self.format or ("png" if self.preset else None), NAMED_FORMATS)
        is_open = not self.format and Path(output or "").suffix.lower() != f".{name}"
        is_for_cricut = self.cutter == "cricut" and not self.preset and self.layout != "single"
        return "cricut" if is_open and is_for_cricut else name


@dataclass(frozen=True, kw_only=True)
class Titled(OnPaper):
    """A document to hand out."""

    title: str | None = title_option("Handout")


@dataclass(frozen=True, kw_only=True)
class Handout(Titled):
    """Which worksheet to make."""

    level: str = option("intro", Choice(*LEVELS), "The easier worksheet, or the harder.", "Handout")
    versions: int = option(
        1, Whole(1, 26), "Lettered worksheets with different problems.", "Handout"
    )
    seed: int = seed_option("Handout", "other problems")
