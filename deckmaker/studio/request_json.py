"""Reads the JSON that the page sends, and above all its project."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar

from flask import request

from deckmaker.games import GAMES
from deckmaker.games.cards import Cards
from deckmaker.games.game import Game, default_language
from deckmaker.games.item_game import ItemGame
from deckmaker.games.list_game import ListGame
from deckmaker.messages import DeckmakerError
from deckmaker.options import declared_options, environment_defaults
from deckmaker.printing import Printing, unused_for
from deckmaker.project import Project
from deckmaker.project.overriding import without
from deckmaker.project.record import RecordReader
from deckmaker.project.tables import Table
from deckmaker.studio.uploads import Uploads

T = TypeVar("T")

_CHOSEN_WITH_A_DOWNLOAD = ("format", "preset", "dpi")
_BLANK = {"forms": [{"kind": "text", "name": ""}]}


def field(source: Any, name: str, kind: type[T]) -> T:
    """One member of a JSON object from the browser. A missing one is empty, zero or false."""
    value = source.get(name, kind()) if isinstance(source, dict) else None
    if not isinstance(value, kind):
        raise DeckmakerError(f"The request's {name} is not in the expected form.")
    return value


def sent(name: str, kind: type[T]) -> T:
    return field(request.get_json(), name, kind)


def sent_project(*, whole: bool = False, waits_for_masks: bool = False) -> Project:
    """Unless it is wanted `whole`, it lacks what does not print, whose faults then stop nothing.

    Unless it `waits_for_masks`, a photo stays whole until the page sends its mask.
    """
    record, defaults = dict(sent("project", dict)), printing_defaults()
    typed = field(record, "printing", dict)
    idle = [*waiting_for_backs(typed), *(() if whole else _CHOSEN_WITH_A_DOWNLOAD)]
    record["printing"] = defaults | {name: v for name, v in typed.items() if name not in idle}
    record["options"] = default_language() | field(record, "options", dict)
    if not whole:
        record.pop("other_games", None)
        takes_items = issubclass(GAMES.get(field(record, "game", str), Game), ItemGame)
        items = field(record, "items", list) if takes_items else []
        # Blank ones hold the places, so that messages give each item its tile's number.
        record["items"] = [_BLANK if field(item, "left_out", bool) else item for item in items]
    if not waits_for_masks:
        record["items"] = list(map(_without_waiting, field(record, "items", list)))
    project = RecordReader(record, Uploads.of_app().file).project()
    if not whole and record["items"] and not project.items:
        raise DeckmakerError("Every item is blank or left out.")
    # What the environment sets applies only where it has a use.
    if untyped := defaults.keys() - typed:
        project = without(project, untyped & unused_for(project.game, project.printing).keys())
    # A layout follows its pictures' proportions, so a game that packs is previewed as it prints.
    if isinstance(game := project.game, Cards | ListGame) and not waits_for_masks:
        game = replace(game, stored=replace(game.stored, is_preview=True))
    return replace(project, game=known(game))


def _without_waiting(item: Any) -> Any:
    if not isinstance(item, dict) or not isinstance(forms := item.get("forms"), list):
        return item
    forms = [{"mask": False} | f if isinstance(f, dict) and "file" in f else f for f in forms]
    return item | {"forms": forms}


def printing_defaults() -> dict[str, str]:
    """Settings such as the paper, which the command line also takes from the environment."""
    return environment_defaults(declared_options(Printing))


def waiting_for_backs(printing: Table) -> list[str]:
    """The options that would bring backs with them, although Backs has been unticked."""
    if printing.get("backs") is not False:
        return []
    designs = [] if printing.get("box") else ["back_colour", "back_image", "back_style"]
    layout = [] if printing.get("layout") == "single" else ["layout"]
    return [name for name in designs + layout if printing.get(name)]


def known(game: Game) -> Game:
    """The same game, sharing the symbols that an earlier request has read for it."""
    first = _first_seen(game.with_layouts((), ()))
    return first.with_layouts(game.stored.layouts, game.stored.edits)


@lru_cache(maxsize=16)
def _first_seen(game: Game) -> Game:
    return game
