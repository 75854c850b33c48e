"""What becomes of a project's options when others are given."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from deckmaker.games.game import Game
from deckmaker.games.item_game import ItemGame
from deckmaker.items.options import READING, SOURCES
from deckmaker.messages import listed
from deckmaker.options import (
    Options,
    chosen,
    declared_options,
    refusal,
    refuse_unused,
    with_defaults,
)
from deckmaker.options.kinds import PathLike
from deckmaker.printing import Printing, unused_for
from deckmaker.project import Project
from deckmaker.safe_write import format_for
from deckmaker.writers import FORMATS

_MOVING_NOTHING = ("size", "corner_radius", "ink", "allow_alike")


def source_options(game: type[Game]) -> list[str]:
    """Those that name and read items, for which a project has the items themselves."""
    return [*SOURCES, *READING] if issubclass(game, ItemGame) else []


def with_options_changed(game: Game, typed: Mapping[str, Any]) -> Game:
    """An option that changes the symbols or their packing lays the cards out afresh."""
    reason = "a project holds its own items. Change them in the studio, or in its deck.toml."
    refuse_unused({name: reason for name in source_options(type(game)) if name in typed})
    declared = {option.name: option for option in declared_options(type(game))}
    changed = {n: v for n, v in typed.items() if not declared[n].reads_as(v, getattr(game, n))}
    if "shape" in changed:
        changed = {"corner_radius": 0, **changed}
    has_captions = isinstance(game, ItemGame) and game.captions
    wording = () if has_captions else ("language", "word_language")
    if changed.keys() - {*_MOVING_NOTHING, *wording, *game.sheet_options}:
        changed["layouts"] = ()
    return replace(game, **changed)


def _default_values(options: Options, names: Collection[str]) -> dict[str, Any]:
    return {o.name: o.default for o in declared_options(type(options)) if o.name in names}


def without_options(project: Project, listing: str) -> Project:
    """Those in a list such as "box,back-image" go back to their defaults."""
    game, printing = project.game, project.printing
    names = {name.lstrip("-").replace("-", "_") for name in listing.replace(",", " ").split()}
    saved = {*chosen(game), *chosen(printing)} - set(game.dealing_options)
    if unknown := sorted(names - saved):
        choices = listed((name.replace("_", "-") for name in sorted(saved)), "or")
        advice = f"Choose from {choices}." if saved else "It has nothing to leave out."
        raise refusal("without", f"the project cannot leave out {unknown[0]}. {advice}")
    game = with_options_changed(game, _default_values(game, names))
    printing = replace(printing, **_default_values(printing, names))
    return replace(project, game=game, printing=printing)


def with_overrides(
    project: Project,
    own: Mapping[str, Any],
    typed: Mapping[str, Any],
    output: PathLike | None,
    defaults: Mapping[str, Any],
) -> Project:
    """With the options that were typed, of which `own` are its game's. Saved ones give way."""
    if "only" in typed and "save" not in typed:
        project = _as_a_reprint(project, typed)
    game = with_options_changed(project.game, own)
    printing = overridden(game, project.printing, typed, output, defaults)
    idle = unused_for(game, printing, output).keys() - typed
    game = with_options_changed(game, _default_values(game, idle))
    return replace(project, game=game, printing=printing)


def _as_a_reprint(project: Project, typed: Mapping[str, Any]) -> Project:
    """Whoever has lost a card still has the box, the rules and the other sheets."""
    game, saved = project.game, project.printing
    wanted = replace(saved, backs=saved.backs or any(map(typed.get, ("backs", "box"))))
    printing = replace(saved, **_default_values(saved, wanted.beyond_the_cards("pdf")))
    game = with_options_changed(game, _default_values(game, game.sheet_options))
    return replace(project, game=game, printing=printing)


def overridden(
    game: Game,
    saved: Printing,
    typed: Mapping[str, Any],
    output: PathLike | None = None,
    defaults: Mapping[str, Any] = {},
) -> Printing:
    """What is typed, over what was saved, over the defaults. Only what is typed must apply."""
    values = {**defaults, **chosen(saved), "paper": saved.paper}
    names_a_format = Path(output or "").suffix.lower().removeprefix(".") in FORMATS
    if names_a_format or typed.keys() & {"format", "preset", "cutter"}:
        values.pop("format", None)
        if format_for(output, typed.get("format"), FORMATS) != "png":
            values.pop("preset", None)
    return with_defaults(Printing, typed, values, lambda p: unused_for(game, p, output))
