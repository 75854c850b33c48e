"""Finds the options that would have no effect, so that none is ever ignored."""

from collections.abc import Iterable, Iterator
from dataclasses import fields, replace

from deckmaker.errors import mention
from deckmaker.games.game import Game
from deckmaker.options import among_asked
from deckmaker.options.kinds import PathLike
from deckmaker.pipeline.options import Printing
from deckmaker.writers import FORMATS

_SETTLED_BY_THE_SHOP = f"the shop settles that for a {mention('preset')}."
_NO_SHEETS_WHEN_SINGLE = (
    f"it is for sheets, but {mention('layout', 'single')} has one card a page and no sheets. "
    "Leave one of them out."
)
ON_SHEETS = (
    *("paper", "spacing", "page_margin", "marks", "stagger", "cut_file", "cutter"),
    *("flip", "back_offset", "index", "box", "thickness"),
)

_RuledOut = Iterator[tuple[Iterable[str], str]]
"""Options, and why they do not apply. An option's first reason is the one that is given."""


def unused_options(game: Game, printing: Printing, format_name: str) -> dict[str, str]:
    """The options that were asked for and would have no effect, each with why."""
    reasons = unused_in_format(with_own_backs(game, printing, format_name), format_name)
    if game.has_own_backs and not (printing.box or printing.rules):
        designs = "back_colour", "back_image", "back_style", "dedication"
        reason = (
            f"each card has a back of its own. Add {mention('box')} to show it, or leave it out."
        )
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


def unused_in_format(printing: Printing, format_name: str) -> dict[str, str]:
    """The options that would have no effect on this format, each with why."""
    reasons: dict[str, str] = {}
    for names, reason in _ruled_out(printing, format_name):
        reasons |= among_asked(printing, (name for name in names if name not in reasons), reason)
    return reasons


def _ruled_out(printing: Printing, format_name: str) -> _RuledOut:
    form, output = FORMATS[format_name], f"{format_name} output"
    if form.needs != "sheets":
        yield [*ON_SHEETS, "layout"], f"{output} has no sheets. Leave it out, or write a PDF."
    elif printing.cutter and printing.layout != "single":
        yield from _ruled_out_by_cutter(printing, format_name)
    if not form.pixels:
        yield ["dpi"], f"{output} has no pixels. Add {mention('format', 'png')}."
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
        yield (
            ["flip", "back_offset"],
            f"{mention('layout', 'fold')} prints on one side. Leave one of them out.",
        )
    if not printing.has_backs(format_name):
        yield (
            ["flip", "back_offset"],
            f"it is for two-sided cards. Add {mention('backs')}, or leave it out.",
        )
    if not printing.has_backs(format_name) and not printing.box:
        yield (
            ["dedication"],
            f"it goes on backs and box. Add {mention('backs')} or {mention('box')}.",
        )
    if printing.back_style == "pictures":
        style = mention("back_style", "pictures")
        yield ["back_image"], f"{style} shows the deck's own pictures. Choose one of the two."
    if not printing.box:
        yield ["thickness"], f"it sizes the box. Add {mention('box')}, or leave it out."
    if printing.marks == "crop":
        yield ["stagger"], f"crop marks need straight rows. Choose other {mention('marks')}."


def _ruled_out_by_cutter(printing: Printing, format_name: str) -> _RuledOut:
    cutter = mention("cutter", printing.cutter)
    if printing.cutter == "cricut" and format_name != "cricut":
        yield ["cutter"], f"a Cricut takes a folder of PNG sheets, not {format_name}."
        return
    if printing.marks != "none":
        yield ["marks"], f"{cutter} needs no lines to cut along. Leave one of them out."
    yield ["cut_file"], f"{cutter} writes all that the machine needs. Leave one of them out."
    if printing.cutter == "cricut":
        yield ["layout", "flip", "back_offset"], f"{cutter} cuts backs out apart, to glue on."
        yield ["bleed", "page_margin", "stagger", "dpi"], f"{cutter} settles that."
    elif printing.layout == "fold":
        yield ["layout"], f"a fold would hide the marks that {cutter} prints."
