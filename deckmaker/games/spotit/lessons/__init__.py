"""Spot It's worksheets."""

from dataclasses import replace
from random import Random

from deckmaker.deck import Card
from deckmaker.games.spotit import SpotIt
from deckmaker.games.spotit.lessons import advanced, intro
from deckmaker.games.spotit.lessons.kit import Kit
from deckmaker.games.spotit.rules import FULL_PLANS, Plan, largest_plan
from deckmaker.games.spotit.selection import Selection
from deckmaker.handouts.lesson import Lesson, compose
from deckmaker.items.symbols import credits
from deckmaker.messages import DeckmakerError
from deckmaker.options import refusal

_FEWEST_CARDS = 7


def lesson(game: SpotIt, level: str, rng: Random) -> Lesson:
    if game.cards and game.cards < _FEWEST_CARDS:
        raise refusal("cards", f"a worksheet needs a deck of at least {_FEWEST_CARDS} cards.")
    own = selection = game.selection()
    if not (plan := plan_to_study(own)):
        raise DeckmakerError(
            f"A worksheet needs a deck of at least {FULL_PLANS[0].pictures} symbols and 3 cards."
        )
    if level != "intro" and not own.plane:
        selection = _full_deck(own, plan)
    applies = {"forms": selection.has_forms, "no_plane": not own.plane}
    return compose(
        f"spotit/lesson_{level}",
        (intro if level == "intro" else advanced).PROBLEMS,
        Kit(game, selection, plan, rng),
        credits(own.all_symbols),
        [variant for variant in applies if applies[variant]],
        order=plan.order,
        line=plan.order + 1,
        size=plan.cards,
        symbols=plan.symbols,
    )


def plan_to_study(selection: Selection) -> Plan | None:
    """The deck's own plane, or else the largest that its symbols make. None if it is too small."""
    if len(selection.deck.cards) < 3:
        return None
    return selection.plane or largest_plan(len(selection.by_item))


def _full_deck(selection: Selection, plan: Plan) -> Selection:
    """The plane on a deck's first items, each in its first form."""
    symbols = selection.symbols()[: plan.cards]
    cards = tuple(
        Card(shift + 1, tuple(symbols[point].name for point in plan.points(shift)))
        for shift in range(plan.cards)
    )
    deck = replace(selection.deck, cards=cards, details={})
    return Selection(deck, plan, tuple((symbol,) for symbol in symbols), selection.sources)
