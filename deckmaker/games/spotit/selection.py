"""Matches the symbols at hand to a size of deck."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from deckmaker.errors import DeckmakerError, counted, listed, mention
from deckmaker.games.game import Sources
from deckmaker.games.spotit.options import SpotItOptions
from deckmaker.games.spotit.rules import FULL_PLANS, PILES, Plan, largest_plan, next_plan
from deckmaker.items.icon_sets import DEFAULT, icon_set, icon_set_names
from deckmaker.items.item import Entry
from deckmaker.items.pictures.finding import PictureFile
from deckmaker.items.sources import Reader
from deckmaker.items.symbols import Look, Symbol, Workshop, words_among
from deckmaker.options import refuse
from deckmaker.progress import Progress
from deckmaker.typeset.fonts import users_font
from deckmaker.units import MM_PER_INCH, PHOTO_DPI

_USUAL_PLAN = Plan(8)


@dataclass(frozen=True)
class Selection:
    """A plan, and a symbol for each of its points and decoys: in two columns for a pairs deck."""

    plan: Plan
    columns: tuple[tuple[Symbol, ...], ...]
    sources: Sources

    def symbols(self, pile: str | None = None) -> tuple[Symbol, ...]:
        return self.columns[PILES.index(pile) if pile else 0]

    @property
    def all_symbols(self) -> list[Symbol]:
        return [symbol for column in self.columns for symbol in column]


def select(options: SpotItOptions, progress: Progress) -> Selection:
    reader = Reader(options.encoding, options.header)
    own = _own_columns(options, reader)
    stock = [] if options.pairs else _stock(options, own[0])
    plan = _plan(options, len(own[0]), len(stock))
    columns = [(column + stock)[: plan.pictures] for column in own]
    used = [entry for column in columns for entry in column]
    if not any(isinstance(entry.content, PictureFile) for entry in used):
        refuse(options, ["crop"], "it crops your own photos, and this deck has none.")
    if not (words := words_among(used)) and not options.captions:
        refuse(options, ["font"], "it sets words and captions, and this deck has neither.")

    workshop = Workshop(look_of(options), progress)
    symbols = tuple(workshop.make(column, words, n) for n, column in enumerate(columns))
    notes = (*reader.notes, *_size_notes(options, plan, own[0]), *workshop.notes)
    warnings = (*workshop.warnings, *_false_matches(columns))
    return Selection(plan, symbols, Sources(notes, warnings, tuple(reader.inputs)))


def _own_columns(options: SpotItOptions, reader: Reader) -> list[list[Entry]]:
    if options.pairs:
        rows = reader.rows(str(options.pairs), columns=2)
        return [reader.distinct([row[side] for row in rows]) for side in (0, 1)]
    folders = [source for source in options.icon_sources if source not in icon_set_names()]
    entries = [entry for folder in folders for entry in reader.pictures(folder)]
    entries += reader.emoji(options.emoji or "")
    if options.words:
        entries += [entry for (entry,) in reader.rows(str(options.words), columns=1)]
    return [reader.distinct(entries)]


def _stock(options: SpotItOptions, own: Sequence[Entry]) -> list[Entry]:
    """Built-in symbols to follow the user's own. Several sets take turns, and none repeats one."""
    names = [source for source in options.icon_sources if source in icon_set_names()]
    turns = zip_longest(*(icon_set(name).entries for name in names))
    offered = [entry for turn in turns for entry in turn if entry]
    if options.fill or not (options.icon_sources or options.emoji or options.words):
        offered += icon_set(DEFAULT).entries
    stock, taken = [], {key for entry in own for key in (entry.name.lower(), entry.content)}
    for entry in offered:
        if taken.isdisjoint((entry.name, entry.content)):
            stock.append(entry)
            taken |= {entry.name, entry.content}
    return stock


def _plan(options: SpotItOptions, own: int, stock: int) -> Plan:
    possible = largest_plan(own + stock)
    if options.symbols_a_card:
        plan = Plan(options.symbols_a_card)
    elif possible and stock:
        # Built-in pictures make room for all of the user's own, and else stop at the usual size.
        roomy = next_plan(own - 1) or FULL_PLANS[-1]
        only_filling = own and not set(options.icon_sources) & set(icon_set_names())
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


def look_of(options: SpotItOptions) -> Look:
    room = max(options.card_shape().size) - 2 * options.margin
    return Look(
        ink=options.ink,
        crop=options.crop,
        captions=options.captions,
        font=users_font(str(options.font)) if options.font else None,
        longest_side=math.ceil(max(room, 25) / MM_PER_INCH * PHOTO_DPI),
    )


def _size_notes(options: SpotItOptions, plan: Plan, own: Sequence[Entry]) -> list[str]:
    notes = []
    if plan.has_decoys:
        notes.append(
            f"No full deck has {plan.symbols} symbols a card, so each card has "
            f"{plan.symbols - 1} that can match and one decoy that is on no other card."
        )
    if spare := [entry.name for entry in own[plan.pictures :]]:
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


def _false_matches(columns: Sequence[Sequence[Entry]]) -> list[str]:
    """Warn of a question that is also another row's answer."""
    questions = {entry.content: entry for entry in columns[0]}
    return [
        f"{answer.name} is a question in {question.place} and an answer in {answer.place}, "
        "so it will seem to match itself."
        for answer in columns[-1]
        if (question := questions.get(answer.content, answer)).place != answer.place
    ]
