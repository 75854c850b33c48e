"""Options as the browser's controls need them."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from deckmaker.games.game import Game, default_language
from deckmaker.games.item_game import ItemGame
from deckmaker.items.options import ItemOptions
from deckmaker.options import Option, chosen, declared_options
from deckmaker.options.kinds import Choice, FileOrName, Flag, Measurements
from deckmaker.printing import Printing
from deckmaker.studio.design import FOR_PHOTOS, form_options, printing_defaults
from deckmaker.studio.views import Views

_LABELS = {
    "courts": "Court card photos",
    "data": "Spreadsheet",
    "dpi": "DPI",
    "four_colour": "Four colours",
    "leaders_choice": "Leader’s choice",
    "plain": "An ordinary pack",
    "symbols": "Symbols on each card",
}
"""For the options that a form does not call by their names."""
_HELP = {"back_offset": "Move the backs right and down. The printer test sheet finds by how much."}
"""In place of help that names a command."""
_SHARED = {
    *(option.name for options in (ItemOptions, Printing) for option in declared_options(options)),
    *("ink", "ring"),
} - {"only"}
"""The options that stay when the game changes."""


def label(option: str) -> str:
    return _LABELS.get(option) or option.replace("_", " ").capitalize()


def with_own_defaults(game: Game) -> list[Option]:
    """The options, each saying what it comes to for this game on this computer."""
    size, _, shape = str(game.card_shape()).rpartition(" ")
    usual = {"size": size, "shape": shape} | printing_defaults() | default_language()
    recorded = chosen(game)

    def own(option: Option) -> Option:
        if option.name in recorded:
            return replace(option, default=recorded[option.name])
        if option.name in usual:
            return replace(option, default=None, unset=usual[option.name])
        return option

    return list(map(own, form_options(type(game))))


def shared_options(views: Views[Any]) -> set[str]:
    shared = _SHARED - set(views.unshared)
    # How the table's photos are framed says nothing about another game's pictures.
    return shared if issubclass(views.kind, ItemGame) else shared - set(FOR_PHOTOS)


def described(options: Iterable[Option], shared: Collection[str] = ()) -> list[dict[str, Any]]:
    return [
        {
            "name": option.name,
            "label": label(option.name),
            "kind": type(option.kind).__name__,
            "help": _HELP.get(option.name, option.help),
            "group": option.group,
            "default": "" if isinstance(option.kind, Flag) else option.shown_default,
            "isSet": option.default is not None,
            "choices": _choices(option),
            "isShared": option.name in shared,
        }
        for option in options
    ]


def _choices(option: Option) -> list[str]:
    if isinstance(option.kind, Measurements):
        return list(option.kind.names)
    return list(option.kind.choices) if isinstance(option.kind, Choice | FileOrName) else []
