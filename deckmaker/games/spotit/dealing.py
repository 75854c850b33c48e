"""Deals items to cards."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from deckmaker.deck import Card, Deck
from deckmaker.errors import counted, listed, mention, tag
from deckmaker.games.spotit.forms import share_out
from deckmaker.games.spotit.options import SpotItOptions
from deckmaker.games.spotit.rules import PILES, Plan, piles
from deckmaker.games.spotit.sizing import design_note, plan_for, plan_notes, size_for_all
from deckmaker.items.icon_sets import built_in_items
from deckmaker.items.item import Item
from deckmaker.items.material import Material, explained_by
from deckmaker.items.sources import named_sets, read_items
from deckmaker.maths.difference_sets import even_shifts, singer
from deckmaker.options import refusal


class _Line(NamedTuple):
    """A card, with its items as numbers."""

    number: int
    points: Sequence[int]
    side: int


def deal(options: SpotItOptions) -> tuple[Deck, Material]:
    """A new deck, and its items in the order of their points."""
    own = read_items(options)
    fill = options.fill or not options.has_sources
    stock = built_in_items(named_sets(options), own.items, fill=fill)
    items = (*own.items, *stock)
    with explained_by(own.causes):
        if options.use_all:
            size = size_for_all(options, len(items))
        else:
            size = plan_for(options, len(own.items), len(stock))
    details: dict[str, Any]
    if isinstance(size, Plan):
        items, lines = items[: size.pictures], _lines(options, size)
        notes = [*plan_notes(options, size, own.items)]
        details = {"order": size.order, "difference_set": list(singer(size.order))}
    else:
        numbers = range(1, len(size.cards) + 1)
        lines = list(map(_Line, numbers, size.cards, size.piles))
        notes, details = [design_note(options, size, len(items))], {}
    names, points = (
        [item.id for item in items],
        size.cards if isinstance(size, Plan) else len(items),
    )
    details |= {"points": names[:points], "decoys": names[points:]}
    if options.is_paired:
        details["pairs"] = [[item.id, item.on_side(1)[0].name] for item in items]
    cards = _cards(lines, items, paired=options.is_paired)
    notes += _unprinted(lines, cards, items)
    return Deck(options.name, cards, details), replace(own, items=items, notes=(*own.notes, *notes))


def _lines(options: SpotItOptions, plan: Plan) -> list[_Line]:
    if (options.cards or 0) > plan.cards:
        raise refusal(
            "cards",
            f"{plan.symbols} symbols a card make at most {plan.cards} cards. "
            f"Ask for fewer cards or more {mention('symbols')}.",
        )
    shifts = even_shifts(plan.order, options.cards or plan.cards)
    pile_of = piles(plan.order, shifts) if options.is_paired else dict.fromkeys(shifts, PILES[0])
    return [_Line(shift + 1, plan.points(shift), PILES.index(pile_of[shift])) for shift in shifts]


def _cards(lines: Sequence[_Line], items: Sequence[Item], *, paired: bool) -> tuple[Card, ...]:
    has_choice = any(len(item.forms) > (2 if paired else 1) for item in items)
    shown = share_out(items, [[(point, line.side) for point in line.points] for line in lines])
    return tuple(
        Card(
            number,
            tuple(items[point].on_side(side)[0].name for point in points),
            PILES[side] if paired else None,
            tuple(form.name for form in forms) if has_choice else None,
        )
        for (number, points, side), forms in zip(lines, shown, strict=True)
    )


def _unprinted(
    lines: Sequence[_Line], cards: Sequence[Card], items: Sequence[Item]
) -> Iterator[str]:
    printed = {
        (line.side, name) for line, card in zip(lines, cards, strict=True) for name in card.printed
    }
    further = (form for item in items for side in (0, 1) for form in item.on_side(side)[1:])
    if rest := [form for form in further if form.key not in printed]:
        yield (
            f"No room for {counted(len(rest), 'form')}, as an item shows one on each of its "
            f"cards: {listed((form.name for form in rest), most=133)}."
            + tag(form.row for form in rest)
        )
