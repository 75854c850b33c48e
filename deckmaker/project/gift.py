"""The defaults that make a deck a gift."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from deckmaker.games.game import Game
from deckmaker.games.item_game import ItemGame
from deckmaker.games.list_game import ListGame
from deckmaker.messages import DeckmakerError, listed
from deckmaker.options import chosen, refusal
from deckmaker.options.kinds import PathLike
from deckmaker.printing import unused_for
from deckmaker.project import Project
from deckmaker.project.overriding import option_names, with_changes

_DEFAULTS: dict[str, Any] = {
    "backs": True,
    "box": True,
    "rules": True,
    "legend": True,
    "ring": True,
    "captions": True,
    "back_style": "pictures",
}
_PARTS = (*_DEFAULTS, "save")


def left_out_parts(listing: str) -> set[str]:
    """Reads a list such as "box,legend"."""
    names = option_names(listing)
    if unknown := sorted(names - {*_PARTS}):
        choices = listed((name.replace("_", "-") for name in _PARTS), "or")
        raise refusal("without", f"a gift has no {unknown[0]}. Choose from {choices}.")
    return names


def as_gift(
    project: Project, title: str, left_out: Collection[str], output: PathLike | None
) -> Project:
    """The project with that title and a gift's defaults, wherever it has no choice of its own."""
    try:
        titled = replace(project.printing, title=project.printing.title or title)
    except DeckmakerError as error:
        raise refusal("gift", error.message.partition(": ")[2]) from None
    project = replace(project, printing=titled)
    return with_changes(project, gift_options(project, left_out, output))


def gift_options(
    project: Project, left_out: Collection[str] = (), output: PathLike | None = None
) -> dict[str, Any]:
    """The defaults that suit the project. None is without effect, or takes an option's away."""
    game, printing = project.game, project.printing
    passed_over = {*left_out, *chosen(game), *chosen(printing), *_unsuited(game)}
    if {"backs", "box"} <= {*left_out}:
        passed_over.add("back_style")  # By itself, it would ask for backs.
    kept: dict[str, Any] = {}

    def unused(values: dict[str, Any]) -> set[str]:
        trial = with_changes(project, values)
        return set(unused_for(trial.game, trial.printing, output))

    for name, value in _DEFAULTS.items():
        is_open = name not in passed_over and name in vars(game) | vars(printing)
        if is_open and unused(kept | {name: value}) <= unused(kept):
            kept[name] = value
    return kept


def _unsuited(game: Game) -> list[str]:
    """The defaults that need photos, or photos with names, where the game has none."""
    from deckmaker.items.sources import read_items

    items = read_items(game).items if isinstance(game, ItemGame) else ()
    photos = [form for item in items for form in item.forms if form.file]
    if not photos:
        return ["ring", "captions", "back_style"]
    named = [photo for photo in photos if any(map(str.isalpha, photo.label))]
    have_names = 2 * len(named) >= len(photos) or any(photo.has_own_label for photo in named)
    # A caption would give away the word that a photo is paired with.
    is_paired = any(form.side for item in items for form in item.forms)
    is_paired |= isinstance(game, ListGame) and game.needs_two_forms
    return [] if have_names and not is_paired else ["captions"]
