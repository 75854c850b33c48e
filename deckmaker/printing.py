"""The options that turn a deck's cards into files, and which of them would have no effect."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, replace
from pathlib import Path

from deckmaker.games.game import Game
from deckmaker.messages import advice, mention
from deckmaker.options import among_asked, option
from deckmaker.options.common import seed_option, title_option
from deckmaker.options.kinds import (
    CardNumbers,
    Choice,
    Colour,
    FilePath,
    Flag,
    Length,
    Offset,
    PathLike,
    Whole,
    Words,
)
from deckmaker.safe_write import format_for
from deckmaker.sheets.paper import PRESETS, OnPaper
from deckmaker.writers import FORMATS, NAMED_FORMATS

LEVELS = ("intro", "advanced")
_SETTLED_BY_THE_SHOP = advice("the shop settles that for a --preset.")
_NO_SHEETS_WHEN_SINGLE = advice(
    "it is for sheets, but --layout=single has one card a page and no sheets. "
    "Leave one of them out."
)
_TWO_SIDED = ("flip", "back_offset")
ON_SHEETS = (
    *("paper", "spacing", "page_margin", "marks", "stagger", "cut_file", "cutter"),
    *(*_TWO_SIDED, "index", "box", "thickness"),
)

_RuledOut = Iterator[tuple[Iterable[str], str]]
"""Options, and why they do not apply. An option's first reason is the one that is given."""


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


def unused_options(game: Game, printing: Printing, format_name: str) -> dict[str, str]:
    """The options that were asked for and would have no effect, each with why."""
    reasons: dict[str, str] = {}
    with_backs = with_own_backs(game, printing, format_name)
    for names, reason in _ruled_out(with_backs, format_name):
        reasons |= among_asked(with_backs, (name for name in names if name not in reasons), reason)
    if game.has_own_backs and not (printing.box or printing.rules):
        designs = "back_colour", "back_image", "back_style", "dedication"
        reason = advice("each card has a back of its own. Add --box to show it, or leave it out.")
        reasons |= among_asked(printing, designs, reason)
    if printing.preset:
        reasons |= among_asked(game, ["shape", "size", "corner_radius"], _SETTLED_BY_THE_SHOP)
    if not printing.has_sheets(format_name):
        reason = "it adds a sheet, and this output has none. Write a PDF."
        if printing.layout == "single":
            reason = _NO_SHEETS_WHEN_SINGLE
        reasons |= among_asked(game, game.sheet_options, reason)
    for name, reason in game.inapplicable_options().items():
        reasons |= among_asked(printing, [name], reason)
    return reasons


def with_own_backs(game: Game, printing: Printing, format_name: str) -> Printing:
    is_drawn = FORMATS[format_name].needs != "deck"
    return replace(printing, backs=True) if game.has_own_backs and is_drawn else printing


def unused_for(game: Game, printing: Printing, output: PathLike | None = None) -> dict[str, str]:
    """As `unused_options`, in the format that the options or the output's name ask for."""
    return unused_options(game, printing, printing.format_for(output))


def _ruled_out(printing: Printing, format_name: str) -> _RuledOut:
    form, output = FORMATS[format_name], f"{format_name} output"
    if form.needs != "sheets":
        yield [*ON_SHEETS, "layout"], f"{output} has no sheets. Leave it out, or write a PDF."
    elif printing.cutter and printing.layout != "single":
        yield from _ruled_out_by_cutter(printing, format_name)
    if not form.pixels:
        yield ["dpi"], output + advice(" has no pixels. Add --format=png.")
    if form.needs == "deck":
        others = (field.name for field in fields(printing) if field.name != "format")
        yield others, f"{output} holds the deal and no artwork."
    if form.needs_backs:
        yield ["bleed", "copies"], f"{output} is not printed."
    if printing.preset:
        yield ["dpi", "bleed", "copies"], _SETTLED_BY_THE_SHOP
    if printing.layout == "single":
        yield ON_SHEETS, _NO_SHEETS_WHEN_SINGLE
    if printing.layout == "fold":
        yield _TWO_SIDED, advice("--layout=fold prints on one side. Leave one of them out.")
    if not printing.has_backs(format_name):
        yield _TWO_SIDED, advice("it is for two-sided cards. Add --backs, or leave it out.")
    if not printing.has_backs(format_name) and not printing.box:
        yield ["dedication"], advice("it goes on backs and box. Add --backs or --box.")
    if printing.back_style == "pictures":
        style = mention("back_style", printing.back_style)
        yield ["back_image"], style + " shows the deck's own pictures. Choose one of the two."
    if not printing.box:
        yield ["thickness"], advice("it sizes the box. Add --box, or leave it out.")
    if printing.marks == "crop":
        yield ["stagger"], advice("crop marks need straight rows. Choose other --marks.")


def _ruled_out_by_cutter(printing: Printing, format_name: str) -> _RuledOut:
    cutter = mention("cutter", printing.cutter)
    if printing.cutter == "cricut" and format_name != "cricut":
        yield ["cutter"], f"a Cricut takes a folder of PNG sheets, not {format_name}."
        return
    if printing.marks != "none":
        yield ["marks"], cutter + " needs no lines to cut along. Leave one of them out."
    yield ["cut_file"], cutter + " writes all that the machine needs. Leave one of them out."
    if printing.cutter == "cricut":
        yield ["layout", *_TWO_SIDED], cutter + " cuts backs out apart, to glue on."
        yield ["bleed", "page_margin", "stagger", "dpi"], cutter + " settles that."
    elif printing.layout == "fold":
        yield ["layout"], "a fold would hide the marks that " + cutter + " prints."
