"""Deals Spot It: picks a size of deck for the items, puts them on cards, and says what is spare."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from deckmaker.deck import Card, Deck
from deckmaker.games.spotit.forms import Line, further_lines, in_best_order, shown_forms
from deckmaker.games.spotit.options import SpotItOptions
from deckmaker.games.spotit.rules import FULL_PLANS, PILES, Plan, largest_plan, next_plan, piles
from deckmaker.items.icon_sets import built_in_items, icon_set
from deckmaker.items.item import Item, Material, explained_by
from deckmaker.items.sources import named_sets, read_items
from deckmaker.maths.projective_planes import Design, design_for, even_shifts, singer
from deckmaker.messages import (
    DeckmakerError,
    Message,
    advice,
    counted,
    listed,
    mention,
    routine,
    terminal_advice,
)
from deckmaker.options import refusal

_USUAL_PLAN = Plan(8)
_FEWEST_ITEMS, _MOST_ITEMS = FULL_PLANS[0].pictures, FULL_PLANS[-1].pictures
_MANY_MORE_CARDS = 10


def deal(options: SpotItOptions) -> tuple[Deck, Material]:
    """A new deck, and its items in the order of their points."""
    own = read_items(options)
    fill = options.fill or not options.has_sources
    stock = built_in_items(named_sets(options), own.items, fill=fill)
    with explained_by(own.causes):
        size, items = _size_and_items(options, own.items, stock)
    details: dict[str, Any]
    if isinstance(size, Plan):
        items, lines = items[: size.pictures], _lines(options, size)
        notes = [*_plan_notes(options, size, own.items, items)]
        details = {"order": size.order, "difference_set": list(singer(size.order))}
    else:
        numbers = range(1, len(size.cards) + 1)
        lines = list(map(Line, numbers, size.cards, size.piles))
        notes, details = [*_design_notes(options, size, len(items))], {}
    if options.edition > 1 and not options.wants_full_deck:
        items = in_best_order(items, lines)
        if options.is_paired and (further := list(further_lines(items, lines))):
            lines, details = [*lines, *further], {}
            added = counted(len(further), "card")
            notes.append(f"Added {added}, so that every question and answer is printed.")
    names = [item.id for item in items]
    points = size.cards if isinstance(size, Plan) else len(items)
    details |= {"points": names[:points], "decoys": names[points:]}
    if options.is_paired:
        details["pairs"] = [[item.id, item.on_side(1)[0].name] for item in items]
    cards = _cards(lines, items, paired=options.is_paired)
    return Deck(options.name, cards, details), replace(own, items=items, notes=(*own.notes, *notes))


def reprint_note(options: SpotItOptions, deck: Deck, items: int) -> str:
    """Says which deck some cards belong to, since the same items make more than one."""
    note = f"For the deck of {counted(len(deck.cards), 'card')} and {counted(items, 'item')}."
    full = largest_plan(items)
    if full and not (options.deck or options.use_all or "order" in deck.details):
        return f"{note} If yours has {full.cards} of each, " + advice("add --full-deck.")
    return note


def described(size: Design | Plan) -> str:
    if isinstance(size, Plan):
        return f"{size.cards} cards of {size.symbols} symbols"
    return f"{len(size.cards)} cards of {listed(dict.fromkeys(size.sizes), 'or')} symbols"


def _size_and_items(
    options: SpotItOptions, own: Sequence[Item], stock: Sequence[Item]
) -> tuple[Design | Plan, tuple[Item, ...]]:
    """The deck to deal, and the items in the order in which they take its places."""
    items = (*own, *stock)
    if options.use_all and options.has_sources:
        return _size_for_all(options, len(items)), items
    plan = _plan_for(options, len(own), len(stock))
    if options.wants_full_deck:
        return plan, items
    # The smallest plane's two piles cannot both show all seven pairs.
    if options.is_paired and options.edition > 1 and len(items) == _FEWEST_ITEMS:
        return _size_for_all(options, len(items)), items
    may_go = _of_whole_sets(own) | {item.id for item in stock}
    if (needed := sum(item.id not in may_go for item in own)) > plan.pictures:
        return _size_for_all(options, needed if needed > _MOST_ITEMS else len(items)), items
    if all(item.id in may_go for item in items[plan.pictures :]):
        return plan, items
    return plan, tuple(sorted(items, key=lambda item: item.id in may_go))


def _of_whole_sets(items: Sequence[Item]) -> set[str]:
    """The ids of items that are there because a whole built-in set is, as in a project's table."""
    sets = {item.id: item.forms[0].icon_set for item in items if len(item.forms) == 1}
    # A set adds no picture that has the name of an earlier item.
    names = {item.id.lower() for item in items}
    whole = {
        name
        for name in set(sets.values())
        if name and all(item.id.lower() in names for item in icon_set(name).items)
    }
    return {identity for identity, name in sets.items() if name in whole}


def _size_for_all(options: SpotItOptions, count: int) -> Design | Plan:
    """The deck that uses exactly so many items."""
    if _FEWEST_ITEMS <= count <= _MOST_ITEMS:
        design = design_for(count, paired=options.is_paired)
        return design or next_plan(count - 1) or FULL_PLANS[-1]
    if count < _FEWEST_ITEMS:
        ways = f"Add {_FEWEST_ITEMS - count} more."
    else:
        ways = f"Take {count - _MOST_ITEMS:,} away, "
        if options.words or options.pairs or options.forms:
            ways += terminal_advice(advice("choose part of the list as with --rows=1-40, "))
        ways += advice("or use --full-deck") + f" for the first {_MOST_ITEMS}."
    raise DeckmakerError(
        f"A deck takes {_FEWEST_ITEMS} to {counted(_MOST_ITEMS, _noun(options))}, and there are "
        f"{count:,}. " + ways,
        option="use_all" if options.use_all else None,
    )


def _plan_for(options: SpotItOptions, own: int, stock: int) -> Plan:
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
            ways.append(
                "use " + mention("symbols", possible.symbols) + f" for {possible.cards} cards"
            )
        if not (options.is_paired or options.fill):
            ways.append(advice("top up from the default set with --fill"))
        raise DeckmakerError(
            f"{plan.symbols} symbols a card need {counted(plan.pictures, _noun(options))}, and "
            f"there are {own + stock}. You can " + listed(ways, "or") + ".",
            option="symbols",
        )
    return plan


def _design_notes(options: SpotItOptions, design: Design, count: int) -> Iterator[str]:
    first, last = (sum(item in card for card in design.cards) for item in (0, count - 1))
    note = f"All {counted(count, _noun(options))} are used, on {described(design)}."
    uneven = f" An item is on {last} to {first} cards." if first != last else ""
    yield routine(note + uneven)
    full, cards = largest_plan(count), len(design.cards)
    if full and not options.use_all and full.cards - cards >= max(_MANY_MORE_CARDS, cards / 3):
        spare = count - full.pictures
        last_ones = counted(spare, _noun(options)) if spare > 1 else _noun(options)
        yield mention("full_deck") + f" makes {full.cards} cards, without the last {last_ones}."


def _plan_notes(
    options: SpotItOptions, plan: Plan, own: Sequence[Item], dealt: Sequence[Item]
) -> Iterator[str]:
    if plan.has_decoys:
        yield (
            f"No full deck has {plan.symbols} symbols a card, so each card has "
            f"{plan.symbols - 1} that can match and one decoy that is on no other card."
        )
    used = {item.id for item in dealt}
    if spare := [item for item in own if item.id not in used]:
        titles = listed((item.forms[0].title for item in spare), most=45)
        note = f"Left out {counted(len(spare), _noun(options))}, for {described(plan)}: "
        rows = (form.row for item in spare for form in item.forms)
        yield Message(note + titles + ".", rows=rows, mark="left_out")
    if 0 < len(own) < plan.pictures:
        yield f"Topped up with {plan.pictures - len(own)} from the built-in sets."
    elif own and (larger := next_plan(len(own))):
        missing = larger.pictures - len(own)
        note = f"{missing} more would make {described(larger)}"
        can_fill = spare and not (options.is_paired or options.fill or options.symbols_a_card)
        yield routine(note + (advice("; --fill adds built-in pictures.") if can_fill else "."))
    design = design_for(len(own), paired=options.is_paired)
    if design and len(own) >= plan.pictures and not options.wants_full_deck:
        yield mention("use_all") + f" makes {described(design)}, in which all {len(own)} come up."


def _noun(options: SpotItOptions) -> str:
    if options.is_paired:
        return "pair"
    return "item" if options.words or options.forms or options.item_rows else "picture"


def _lines(options: SpotItOptions, plan: Plan) -> list[Line]:
    if (options.cards or 0) > plan.cards:
        raise refusal(
            "cards",
            f"{plan.symbols} symbols a card make at most {plan.cards} cards. "
            + advice("Ask for fewer cards or more --symbols."),
        )
    shifts = even_shifts(plan.order, options.cards or plan.cards)
    pile_of = piles(plan.order, shifts) if options.is_paired else dict.fromkeys(shifts, PILES[0])
    return [Line(shift + 1, plan.points(shift), PILES.index(pile_of[shift])) for shift in shifts]


def _cards(lines: Sequence[Line], items: Sequence[Item], *, paired: bool) -> tuple[Card, ...]:
    has_choice = any(len(item.forms) > (2 if paired else 1) for item in items)
    shown = shown_forms(items, lines)
    return tuple(
        Card(
            number,
            tuple(items[point].on_side(side)[0].name for point in points),
            PILES[side] if paired else None,
            tuple(form.name for form in forms) if has_choice else None,
        )
        for (number, points, side), forms in zip(lines, shown, strict=True)
    )
