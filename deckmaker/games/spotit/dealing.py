"""Matches the items at hand to a size of deck, and deals them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from deckmaker.deck import Card, Deck
from deckmaker.errors import DeckmakerError, counted, listed, mention
from deckmaker.games.spotit.options import SpotItOptions
from deckmaker.games.spotit.rules import FULL_PLANS, PILES, Plan, largest_plan, next_plan, piles
from deckmaker.items.icon_sets import built_in_items
from deckmaker.items.item import Item
from deckmaker.items.sources import Material, explained_by, named_sets, read_items
from deckmaker.maths.difference_sets import even_shifts, singer
from deckmaker.options import refusal

_USUAL_PLAN = Plan(8)


def deal(options: SpotItOptions) -> tuple[Deck, Material]:
    """A new deck, and its items in the order of their points."""
    own = read_items(options)
    fill = options.fill or not options.has_sources
    stock = built_in_items(named_sets(options), own.items, fill=fill)
    with explained_by(own.causes):
        plan = _plan(options, len(own.items), len(stock))
    items = (*own.items, *stock)[: plan.pictures]
    notes = (*own.notes, *_size_notes(options, plan, own.items))
    deck = Deck(options.name, _cards(options, plan, items), _details(options, plan, items))
    return deck, replace(own, items=items, notes=notes)


def _cards(options: SpotItOptions, plan: Plan, items: Sequence[Item]) -> tuple[Card, ...]:
    if (options.cards or 0) > plan.cards:
        raise refusal(
            "cards",
            f"{plan.symbols} symbols a card make at most {plan.cards} cards. "
            f"Ask for fewer cards or more {mention('symbols')}.",
        )
    shifts = even_shifts(plan.order, options.cards or plan.cards)
    pile_of = piles(plan.order, shifts) if options.pairs else {}
    cards = []
    for shift in shifts:
        side = PILES.index(pile_of[shift]) if pile_of else 0
        names = tuple(items[point].forms[side].name for point in plan.points(shift))
        cards.append(Card(shift + 1, names, pile_of.get(shift)))
    return tuple(cards)


def _details(options: SpotItOptions, plan: Plan, items: Sequence[Item]) -> dict[str, Any]:
    details: dict[str, Any] = {
        "order": plan.order,
        "difference_set": list(singer(plan.order)),
        "points": [item.id for item in items[: plan.cards]],
        "decoys": [item.id for item in items[plan.cards :]],
    }
    if options.pairs:
        details["pairs"] = [[form.name for form in item.forms] for item in items]
    return details


def _plan(options: SpotItOptions, own: int, stock: int) -> Plan:
    possible = largest_plan(own + stock)
    if options.symbols_a_card:
        plan = Plan(options.symbols_a_card)
    elif possible and stock:
        # Built-in pictures make room for all of the user's own, and else stop at the usual size.
        roomy = next_plan(own - 1) or FULL_PLANS[-1]
        only_filling = own and not named_sets(options)
        wanted = max(roomy.symbols, 0 if only_filling else _USUAL_PLAN.symbols)
        plan = Plan(min(wanted, possible.symbols))
    else:
        plan = possible or FULL_PLANS[0]
    if (short := plan.pictures - own - stock) > 0:
        ways = [f"add {short} more"]
        if possible:
            ways.append(f"use {mention('symbols', possible.symbols)} for {possible.cards} cards")
        if not (options.pairs or options.fill):
            ways.append(f"top up from the default set with {mention('fill')}")
        raise DeckmakerError(
            f"{plan.symbols} symbols a card need {counted(plan.pictures, _noun(options))}, and "
            f"there are {own + stock}. You can {listed(ways, 'or')}.",
            option="symbols",
        )
    return plan


def _noun(options: SpotItOptions) -> str:
    return "pair" if options.pairs else "item" if options.words else "picture"


def _size_notes(options: SpotItOptions, plan: Plan, own: Sequence[Item]) -> list[str]:
    notes = []
    if plan.has_decoys:
        notes.append(
            f"No full deck has {plan.symbols} symbols a card, so each card has "
            f"{plan.symbols - 1} that can match and one decoy that is on no other card."
        )
    if spare := [item.id for item in own[plan.pictures :]]:
        notes.append(f"Left out {counted(len(spare), _noun(options))}: {listed(spare, most=45)}.")
    if 0 < len(own) < plan.pictures:
        notes.append(f"Topped up with {plan.pictures - len(own)} from the built-in sets.")
    elif own and (larger := next_plan(len(own))):
        can_fill = spare and not (options.pairs or options.fill or options.symbols_a_card)
        notes.append(
            f"{larger.pictures - len(own)} more would make {larger.cards} cards "
            f"of {larger.symbols} symbols."
            + (
                f" To use all of yours, {mention('fill')} adds built-in pictures."
                if can_fill
                else ""
            )
        )
    return notes
