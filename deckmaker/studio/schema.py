"""What the browser builds its forms from: the options as they are declared."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from deckmaker.drawing.graphics import Page
from deckmaker.games import GAMES
from deckmaker.games.game import Game
from deckmaker.games.hamilternion import Cayley
from deckmaker.games.hamilternion.play import HamilternionRules
from deckmaker.games.spotit.rules import SYMBOLS_A_CARD, Plan
from deckmaker.items.icon_sets import icon_set, icon_set_names
from deckmaker.items.symbols import Look, draw_symbols
from deckmaker.options import GROUPS, Option, declared_options
from deckmaker.options.kinds import Choice, Flag, Measurements
from deckmaker.pipeline.options import Handout
from deckmaker.studio.design import form_options, printing_defaults
from deckmaker.studio.previews import page_image
from deckmaker.studio.uploads import MOST_UPLOAD_BYTES, TOO_LARGE
from deckmaker.typeset.boxes import picture, row


def schema() -> dict[str, Any]:
    games = [
        {
            "name": game.name,
            "label": game.label,
            "about": str(game.__doc__).partition(": ")[2],
            "options": _described(_with_own_defaults(game)),
        }
        for game in GAMES.values()
    ]
    plans = [
        {"symbols": p.symbols, "cards": p.cards, "pictures": p.pictures, "decoys": p.has_decoys}
        for p in map(Plan, SYMBOLS_A_CARD)
    ]
    return {
        "games": games,
        "groups": GROUPS,
        "plans": plans,
        "themes": list(map(_theme, icon_set_names())),
        "handout": _described(declared_options(Handout)),
        "cayley": _described(declared_options(Cayley)),
        "hamilternionRules": _described(declared_options(HamilternionRules)),
        "upload": {"mostBytes": MOST_UPLOAD_BYTES, "tooLarge": TOO_LARGE},
    }


def _with_own_defaults(game: type[Game]) -> list[Option]:
    """The options, each saying what it comes to for this game on this computer."""
    size, _, shape = str(game().card_shape()).rpartition(" ")
    usual = {"size": size, "shape": shape} | printing_defaults()
    return [
        replace(o, default=None, unset=usual[o.name]) if o.name in usual else o
        for o in form_options(game)
    ]


def _described(options: Iterable[Option]) -> list[dict[str, Any]]:
    return [
        {
            "name": option.name,
            "kind": type(option.kind).__name__,
            "help": option.help,
            "group": option.group,
            "default": "" if isinstance(option.kind, Flag) else option.shown_default,
            "isSet": option.default is not None,
            "choices": _choices(option),
        }
        for option in options
    ]


def _choices(option: Option) -> list[str]:
    if isinstance(option.kind, Measurements):
        return list(option.kind.names)
    return list(option.kind.choices) if isinstance(option.kind, Choice) else []


def _theme(name: str) -> dict[str, Any]:
    found = icon_set(name)
    symbols = [symbol for (symbol,) in draw_symbols(found.items[:3], Look()).by_item]
    strip = row(
        *(picture(symbol.art, 10 - 2 * symbol.is_word).sized(10, 10) for symbol in symbols), gap=1
    )
    return {
        "name": name,
        "about": found.description,
        "count": len(found.items),
        "image": page_image(Page(strip.width, strip.height, strip.graphics)),
    }
