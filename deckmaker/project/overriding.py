"""What becomes of a project's options when others are given, for good or for one run."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from deckmaker.items.options import READING, SOURCES, ItemOptions
from deckmaker.messages import listed
from deckmaker.options import Options, OptionsT, chosen, declared_options, refusal, refuse_unused
from deckmaker.options.kinds import PathLike
from deckmaker.printing import unused_for
from deckmaker.project import Project
from deckmaker.writers import FORMATS

OF_ONE_PRINTING = ("only", "back_offset")
"""Printing options that belong to one occasion or one printer, and are not saved."""
OF_ONE_COMPUTER = ("model",)
"""Options that no project or page may set, and that are not saved."""
_CHOOSING_A_FORMAT = {"format", "preset", "cutter"}


def source_options(kind: type[Options]) -> list[str]:
    """Those that name and read items, for which a project has the items themselves."""
    return [*SOURCES, *READING] if issubclass(kind, ItemOptions) else []


def with_changes(project: Project, typed: Mapping[str, Any]) -> Project:
    """The project with these options changed, and every other as it was."""
    game, printing = project.game, project.printing
    reason = "a project holds its own items. Change them in the studio, or in its deck.toml."
    refuse_unused({name: reason for name in source_options(type(game)) if name in typed})
    own = _changes(game, typed)
    if game.deck:
        refuse_unused({n: "this deck is already dealt." for n in game.dealing_options if n in own})
    if "shape" in own:
        own = {"corner_radius": 0, **own}
    if typed.keys() & _CHOOSING_A_FORMAT:
        stays_png = typed.get("format") == "png"
        printing = at_defaults(printing, ["format"] if stays_png else ["format", "preset"])
    game = replace(game, **own) if own else game
    return replace(project, game=game, printing=replace(printing, **_changes(printing, typed)))


def option_names(listing: str) -> set[str]:
    """Reads a list such as "box,back-image"."""
    return {name.lstrip("-").replace("-", "_") for name in listing.replace(",", " ").split()}


def without_options(project: Project, listing: str) -> Project:
    """Those in a list such as "box,back-image" go back to their defaults."""
    names = option_names(listing)
    saved = {*chosen(project.game), *chosen(project.printing)} - set(project.game.dealing_options)
    if unknown := sorted(names - saved):
        choices = listed((name.replace("_", "-") for name in sorted(saved)), "or")
        way_on = f"Choose from {choices}." if saved else "It has nothing to leave out."
        raise refusal("without", f"the project cannot leave out {unknown[0]}. {way_on}")
    return without(project, names)


def for_output(project: Project, output: PathLike | None, typed: Collection[str]) -> Project:
    """The project as one run prints it. An option with no use there is dropped, unless typed."""
    named = Path(output or "").suffix.lower().removeprefix(".")
    if named in FORMATS:
        project = without(project, {"format", *["preset"] * (named != "png")} - {*typed})
    if project.printing.only:
        # Whoever has lost a card still has the box, the rules and the other sheets.
        printing = replace(project.printing, backs=project.printing.backs or "box" in typed)
        extras = {*printing.beyond_the_cards("pdf"), *project.game.sheet_options}
        project = without(project, extras - {*typed})
    return without(project, unused_for(project.game, project.printing, output).keys() - typed)


def without(project: Project, names: Collection[str]) -> Project:
    """The project with these options at their defaults."""
    game, printing = at_defaults(project.game, names), at_defaults(project.printing, names)
    return replace(project, game=game, printing=printing)


def at_defaults(options: OptionsT, names: Collection[str]) -> OptionsT:
    """If none changes, it is the same object, which may have read the user's files already."""
    defaults = {o.name: o.default for o in declared_options(type(options)) if o.name in names}
    return replace(options, **defaults) if defaults.keys() & chosen(options) else options


def _changes(options: Options, typed: Mapping[str, Any]) -> dict[str, Any]:
    declared = (o for o in declared_options(type(options)) if o.name in typed)
    return {
        o.name: typed[o.name]
        for o in declared
        if not o.reads_as(typed[o.name], getattr(options, o.name))
    }
