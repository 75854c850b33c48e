"""Options as the browser's controls need them."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from deckmaker.games.game import Game, default_language
from deckmaker.items.options import ItemOptions
from deckmaker.options import UNLISTED, Option, declared_options
from deckmaker.options.kinds import Choice, FileOrName, Flag, Measurements
from deckmaker.printing import Printing
from deckmaker.project.overriding import OF_ONE_COMPUTER, source_options
from deckmaker.studio.request_json import printing_defaults

_LABELS = {
    "courts": "Court card photos",
    "data": "Spreadsheet",
    "dpi": "DPI",
    "fill": "Fill up with pictures",
    "format": "Other formats",
    "forms": "Several forms",
    "four_colour": "Four colours",
    "full_deck": "Leave some out",
    "illustrate": "Pictures for words",
    "large": "Cayley sheet, large",
    "leaders_choice": "Leader’s choice",
    "no_maths": "Maths: No",
    "one_sided": "One-sided",
    "plain": "An ordinary pack",
    "preset": "For a print shop",
    "symbols": "Symbols on each card",
    "use_all": "Use them all",
    "words": "Single items",
}
"""For the options that a form does not call by their names."""
_HELP = {"back_offset": "Move the backs right and down. The printer test sheet finds by how much."}
"""In place of help that names a command."""
_PRINTING = {option.name for option in declared_options(Printing)}
SHARED_OPTIONS = {
    *(option.name for options in (ItemOptions, Printing) for option in declared_options(options)),
    *("ink", "ring"),
} - {"only"}
"""The options that stay when the game changes."""


def label(option: str) -> str:
    return _LABELS.get(option) or option.replace("_", " ").capitalize()


def form_options(game: type[Game]) -> list[Option]:
    """Those that a project of this game can have."""
    absent = {*game.inapplicable_options(), *source_options(game), *OF_ONE_COMPUTER}
    declared = (*declared_options(game), *declared_options(Printing))
    return [o for o in declared if o.name not in absent and o.group != UNLISTED]


def with_usual_values(game: type[Game]) -> list[Option]:
    """The options, each saying what it comes to for this game on this computer."""
    size, _, shape = str(game().card_shape()).rpartition(" ")
    usual = {"size": size, "shape": shape, "crop": getattr(game, "usual_crop", "none")}
    usual |= printing_defaults() | default_language()
    return [
        replace(option, default=None, unset=usual[option.name]) if option.name in usual else option
        for option in form_options(game)
    ]


def described(options: Iterable[Option], shared: Collection[str] = ()) -> list[dict[str, Any]]:
    return [
        {
            "name": option.name,
            "label": label(option.name),
            "kind": type(option.kind).__name__,
            "help": _HELP.get(option.name, option.help),
            "group": option.group,
            "default": option.shown_default if type(option.kind) is not Flag else "",
            "isSet": option.default is not None,
            "choices": _choices(option),
            "isShared": option.name in shared,
            "table": "printing" if option.name in _PRINTING else "options",
        }
        for option in options
    ]


def _choices(option: Option) -> list[str]:
    if isinstance(option.kind, Measurements):
        return list(option.kind.names)
    return list(option.kind.choices) if isinstance(option.kind, Choice | FileOrName) else []
