"""Memory, also known as Concentration or Pairs."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from deckmaker.cards.shapes import Face
from deckmaker.deck import Card, Deck, Verdict
from deckmaker.games.list_game import ListGame
from deckmaker.grouping import grouped
from deckmaker.messages import counted

if TYPE_CHECKING:
    from deckmaker.games.list_game.faces import Painter
    from deckmaker.games.list_game.pairs import Pair
    from deckmaker.items.item import Key


@dataclass(frozen=True, kw_only=True)
class Memory(ListGame):
    """Memory: two cards a row, in different forms if it has them."""

    name = "memory"
    label = "Memory"
    colour = "#7b2fbf"
    usual_shape = "square"
    usual_width = 60

    def hands(self, items: Sequence[Sequence[Pair]]) -> list[Card]:
        from deckmaker.games.list_game.pairs import card_of
        from deckmaker.games.list_game.selection import refuse_shared_words
        from deckmaker.items.likeness import on_both_sides

        forms = [(item, form) for item, rows in enumerate(items) for row in rows for form in row]
        # A card does not say which side it shows, so even --allow-alike lets no name be shared.
        named = [(form.name, item, (item, form)) for item, form in forms]
        shared = ((first, later) for (m, later), (n, first) in on_both_sides(named, named) if n < m)
        refuse_shared_words([*dict.fromkeys(shared)])
        return [card_of(number, form) for number, (_, form) in enumerate(forms, 1)]

    @staticmethod
    def check(deck: Deck) -> Verdict:
        from deckmaker.items.records import records_in

        problems = [
            f"Card {card.number} needs exactly one symbol."
            for card in deck.cards
            if not _has_one_symbol(card)
        ]
        groups = _matching_cards(deck)
        keys = {key for forms in records_in(deck) for key in forms}
        problems += [
            f"Card {card.number} ({card.symbols[0]}) matches {counted(len(others), 'card')}."
            for card, *others in groups
            if len(others) != 1 and not _pair_off([card, *others], keys)
        ]
        rule = "each card matches exactly one other"
        if any(len(cards) > 2 for cards in groups):
            rule = "each question has an answer card, and any of the equal ones matches it"
        return Verdict(rule, tuple(problems))

    def further_rules(self) -> list[str]:
        groups = _matching_cards(self.selection().deck)
        return ["equal_rule"] if any(len(cards) > 2 for cards in groups) else []

    def front(self, card: Card, painter: Painter) -> Face:
        # A picture may be paired with its own name, and then the later card has the word.
        first = next(c for c in self.selection().deck.cards if c.symbols == card.symbols)
        return painter.frame, painter.slot(card, 0, int(card != first), painter.room)


def _has_one_symbol(card: Card) -> bool:
    return len(card.symbols) == 1 and all(card.symbols)


def _matching_cards(deck: Deck) -> list[list[Card]]:
    """The cards of each item."""
    from deckmaker.games.list_game.selection import item_finder

    item_of, cards = item_finder(deck), filter(_has_one_symbol, deck.cards)
    return list(grouped((item_of(card.symbols[0], 0), card) for card in cards).values())


def _pair_off(cards: Sequence[Card], keys: Collection[Key]) -> bool:
    """Whether the cards of an item of several rows make pairs, with an answer to each question."""
    names = [card.symbols[0] for card in cards]
    answers = sum((0, name) not in keys for name in names)
    questions = sum((1, name) not in keys for name in names)
    is_even = not answers or 2 * max(questions, answers) <= len(names)
    return len(names) % 2 == 0 and len(set(names)) > 1 and is_even
