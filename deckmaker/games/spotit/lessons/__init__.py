"""Spot It's worksheets."""

from random import Random

from deckmaker.games.spotit import SpotIt
from deckmaker.games.spotit.lessons import advanced, intro
from deckmaker.games.spotit.lessons.kit import Kit
from deckmaker.handouts.lesson import Lesson, compose
from deckmaker.items.symbols import credits
from deckmaker.options import refusal

_FEWEST_CARDS = 7


def lesson(game: SpotIt, level: str, rng: Random) -> Lesson:
    if game.cards and game.cards < _FEWEST_CARDS:
        raise refusal("cards", f"a worksheet needs a deck of at least {_FEWEST_CARDS} cards.")
    selection = game.selection()
    return compose(
        f"spotit/lesson_{level}",
        (intro if level == "intro" else advanced).PROBLEMS,
        Kit(game, rng),
        credits(selection.all_symbols),
        order=selection.plan.order,
        line=selection.plan.order + 1,
        size=selection.plan.cards,
        symbols=selection.plan.symbols,
    )
