"""Matches the number of items at hand to a size of deck, and tells of the other ways."""

from collections.abc import Iterator, Sequence

from deckmaker.errors import DeckmakerError, counted, listed, mention, tag
from deckmaker.games.spotit.options import SpotItOptions
from deckmaker.games.spotit.rules import FULL_PLANS, Plan, largest_plan, next_plan
from deckmaker.items.item import Item
from deckmaker.items.sources import named_sets
from deckmaker.maths.linear_spaces import Design, design_for
from deckmaker.options import refusal

_USUAL_PLAN = Plan(8)
_FEWEST_ITEMS, _MOST_ITEMS = FULL_PLANS[0].pictures, FULL_PLANS[-1].pictures


def size_for_all(options: SpotItOptions, count: int) -> Design | Plan:
    """The deck that uses exactly so many items."""
    if not options.has_sources:
        raise refusal(
            "use_all", f"give your items too, as with {mention('words')} or {mention('icons')}."
        )
    if not _FEWEST_ITEMS <= count <= _MOST_ITEMS:
        way = f"Add {_FEWEST_ITEMS - count} more" if count < _FEWEST_ITEMS else "Leave some out"
        raise refusal(
            "use_all",
            f"a deck takes {_FEWEST_ITEMS} to {counted(_MOST_ITEMS, _noun(options))}, and there "
            f"are {count}. {way}.",
        )
    return size_using(count, paired=options.is_paired)


def size_using(count: int, *, paired: bool) -> Design | Plan:
    return design_for(count, paired=paired) or next_plan(count - 1) or FULL_PLANS[-1]


def plan_for(options: SpotItOptions, own: int, stock: int) -> Plan:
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
        if not (options.is_paired or options.fill):
            ways.append(f"top up from the default set with {mention('fill')}")
        raise DeckmakerError(
            f"{plan.symbols} symbols a card need {counted(plan.pictures, _noun(options))}, and "
            f"there are {own + stock}. You can {listed(ways, 'or')}.",
            option="symbols",
        )
    return plan


def design_note(options: SpotItOptions, design: Design, count: int) -> str:
    uses = [sum(item in card for card in design.cards) for item in (count - 1, 0)]
    note = f"All {counted(count, _noun(options))} are used, on {described(design)}."
    if uses[0] == uses[1]:
        return note
    return f"{note} The first is on {uses[1]} cards, and the last on {uses[0]}."


def plan_notes(options: SpotItOptions, plan: Plan, own: Sequence[Item]) -> Iterator[str]:
    if plan.has_decoys:
        yield (
            f"No full deck has {plan.symbols} symbols a card, so each card has "
            f"{plan.symbols - 1} that can match and one decoy that is on no other card."
        )
    if spare := own[plan.pictures :]:
        yield (
            f"Left out {counted(len(spare), _noun(options))}, for {described(plan)}: "
            f"{listed((item.forms[0].title for item in spare), most=45)}."
            + tag((form.row for item in spare for form in item.forms), "left_out")
        )
    if 0 < len(own) < plan.pictures:
        yield f"Topped up with {plan.pictures - len(own)} from the built-in sets."
    elif own and (larger := next_plan(len(own))):
        missing = larger.pictures - len(own)
        note = f"{missing} more would make {described(larger)}"
        can_fill = spare and not (options.is_paired or options.fill or options.symbols_a_card)
        yield f"{note}; {mention('fill')} adds built-in pictures." if can_fill else f"{note}."
    design = design_for(len(own), paired=options.is_paired)
    if design and len(own) >= plan.pictures and not (options.symbols_a_card or options.cards):
        yield f"{mention('use_all')} makes {described(design)}, in which all {len(own)} come up."


def described(size: Design | Plan) -> str:
    if isinstance(size, Plan):
        return f"{size.cards} cards of {size.symbols} symbols"
    return f"{len(size.cards)} cards of {listed(dict.fromkeys(size.sizes), 'or')} symbols"


def _noun(options: SpotItOptions) -> str:
    if options.is_paired:
        return "pair"
    return "item" if options.words or options.forms or options.rows else "picture"
