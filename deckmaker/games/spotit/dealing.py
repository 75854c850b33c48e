"""Deals Spot It: picks a size of deck for the items, puts them on cards, and says what is spare."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from deckmaker.deck import Card, Deck
from deckmaker.games.spotit.options import SpotItOptions
from deckmaker.games.spotit.rules import FULL_PLANS, PILES, Plan, largest_plan, next_plan, piles
from deckmaker.items.icon_sets import built_in_items
from deckmaker.items.item import Form, Item, Material, explained_by
from deckmaker.items.sources import named_sets, read_items
from deckmaker.maths.projective_planes import Design, design_for, even_shifts, singer
from deckmaker.messages import DeckmakerError, Message, advice, counted, listed, mention
from deckmaker.options import refusal

_Use = tuple[int, int]
"""An item's position, and the side of it that a card shows."""

_USUAL_PLAN = Plan(8)
_FEWEST_ITEMS, _MOST_ITEMS = FULL_PLANS[0].pictures, FULL_PLANS[-1].pictures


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
            size = _size_for_all(options, len(items))
        else:
            size = _plan_for(options, len(own.items), len(stock))
    details: dict[str, Any]
    if isinstance(size, Plan):
        items, lines = items[: size.pictures], _lines(options, size)
        notes = [*_plan_notes(options, size, own.items)]
        details = {"order": size.order, "difference_set": list(singer(size.order))}
    else:
        numbers = range(1, len(size.cards) + 1)
        lines = list(map(_Line, numbers, size.cards, size.piles))
        notes, details = [_design_note(options, size, len(items))], {}
    names = [item.id for item in items]
    points = size.cards if isinstance(size, Plan) else len(items)
    details |= {"points": names[:points], "decoys": names[points:]}
    if options.is_paired:
        details["pairs"] = [[item.id, item.on_side(1)[0].name] for item in items]
    cards = _cards(lines, items, paired=options.is_paired)
    notes += _unprinted_note(lines, cards, items)
    return Deck(options.name, cards, details), replace(own, items=items, notes=(*own.notes, *notes))


def size_using(count: int, *, paired: bool) -> Design | Plan:
    return design_for(count, paired=paired) or next_plan(count - 1) or FULL_PLANS[-1]


def described(size: Design | Plan) -> str:
    if isinstance(size, Plan):
        return f"{size.cards} cards of {size.symbols} symbols"
    return f"{len(size.cards)} cards of {listed(dict.fromkeys(size.sizes), 'or')} symbols"


def _choose_forms(items: Sequence[Item], cards: Sequence[Sequence[_Use]]) -> list[list[Form]]:
    """Chooses the form that each item shows on each card, taking an item's forms in turn.

    Forms beyond an item's number of cards are left out. Printed decks depend on this order.
    """
    total = Counter(use for card in cards for use in card)
    so_far: Counter[_Use] = Counter()

    def next_form(use: _Use) -> Form:
        position, side = use
        forms = items[position].on_side(side)[: total[use]]
        so_far[use] += 1
        # Items start at different forms, or the first cards would show nothing but first forms.
        return forms[(position + so_far[use] - 1) % len(forms)]

    return [[next_form(use) for use in card] for card in cards]


def _size_for_all(options: SpotItOptions, count: int) -> Design | Plan:
    """The deck that uses exactly so many items."""
    if not options.has_sources:
        raise refusal("use_all", advice("give your items too, as with --words or --icons."))
    if not _FEWEST_ITEMS <= count <= _MOST_ITEMS:
        way = f"Add {_FEWEST_ITEMS - count} more" if count < _FEWEST_ITEMS else "Leave some out"
        raise refusal(
            "use_all",
            f"a deck takes {_FEWEST_ITEMS} to {counted(_MOST_ITEMS, _noun(options))}, and there "
            f"are {count}. {way}.",
        )
    return size_using(count, paired=options.is_paired)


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


def _design_note(options: SpotItOptions, design: Design, count: int) -> str:
    uses = [sum(item in card for card in design.cards) for item in (count - 1, 0)]
    note = f"All {counted(count, _noun(options))} are used, on {described(design)}."
    if uses[0] == uses[1]:
        return note
    return f"{note} The first is on {uses[1]} cards, and the last on {uses[0]}."


def _plan_notes(options: SpotItOptions, plan: Plan, own: Sequence[Item]) -> Iterator[str]:
    if plan.has_decoys:
        yield (
            f"No full deck has {plan.symbols} symbols a card, so each card has "
            f"{plan.symbols - 1} that can match and one decoy that is on no other card."
        )
    if spare := own[plan.pictures :]:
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
        yield note + (advice("; --fill adds built-in pictures.") if can_fill else ".")
    design = design_for(len(own), paired=options.is_paired)
    if design and len(own) >= plan.pictures and not (options.symbols_a_card or options.cards):
        yield mention("use_all") + f" makes {described(design)}, in which all {len(own)} come up."


def _noun(options: SpotItOptions) -> str:
    if options.is_paired:
        return "pair"
    return "item" if options.words or options.forms or options.item_rows else "picture"


def _lines(options: SpotItOptions, plan: Plan) -> list[_Line]:
    if (options.cards or 0) > plan.cards:
        raise refusal(
            "cards",
            f"{plan.symbols} symbols a card make at most {plan.cards} cards. "
            + advice("Ask for fewer cards or more --symbols."),
        )
    shifts = even_shifts(plan.order, options.cards or plan.cards)
    pile_of = piles(plan.order, shifts) if options.is_paired else dict.fromkeys(shifts, PILES[0])
    return [_Line(shift + 1, plan.points(shift), PILES.index(pile_of[shift])) for shift in shifts]


def _cards(lines: Sequence[_Line], items: Sequence[Item], *, paired: bool) -> tuple[Card, ...]:
    has_choice = any(len(item.forms) > (2 if paired else 1) for item in items)
    shown = _choose_forms(items, [[(point, line.side) for point in line.points] for line in lines])
    return tuple(
        Card(
            number,
            tuple(items[point].on_side(side)[0].name for point in points),
            PILES[side] if paired else None,
            tuple(form.name for form in forms) if has_choice else None,
        )
        for (number, points, side), forms in zip(lines, shown, strict=True)
    )


def _unprinted_note(
    lines: Sequence[_Line], cards: Sequence[Card], items: Sequence[Item]
) -> Iterator[str]:
    printed = {
        (line.side, name) for line, card in zip(lines, cards, strict=True) for name in card.printed
    }
    further = (form for item in items for side in (0, 1) for form in item.on_side(side)[1:])
    if rest := [form for form in further if form.key not in printed]:
        note = f"No room for {counted(len(rest), 'form')}, as an item shows one on each of its "
        names = listed((form.name for form in rest), most=133)
        yield Message(note + "cards: " + names + ".", rows=(form.row for form in rest))
