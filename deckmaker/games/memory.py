"""Memory, also known as Concentration or Pairs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from deckmaker.cards.shapes import Face
from deckmaker.deck import Card, Deck, Verdict, repeated
from deckmaker.games.list_game import ListGame
from deckmaker.messages import DeckmakerError, Message, counted, listed

if TYPE_CHECKING:
    from deckmaker.games.list_game.faces import Painter
    from deckmaker.items.item import Form


@dataclass(frozen=True, kw_only=True)
class Memory(ListGame):
    """Memory: two cards an item, in different forms if it has them."""

    name = "memory"
    label = "Memory"
    colour = "#7b2fbf"
    usual_shape = "square"
    usual_width = 60

    def hands(self, pairs: Sequence[tuple[Form, Form]]) -> list[tuple[str]]:
        places = [(form.name, number) for number, pair in enumerate(pairs) for form in pair]
        if shared := repeated(name for name, _ in dict.fromkeys(places)):
            message = (
                f"{listed(shared)} would be on the cards of more than one pair, so that cards "
                "which look the same would not match. Change or remove one of the rows."
            )
            rows = (form.row for pair in pairs for form in pair if form.name in shared)
            raise DeckmakerError(Message(message, rows=rows, mark="repeated"))
        return [(name,) for name, _ in places]

    @staticmethod
    def check(deck: Deck) -> Verdict:
        from deckmaker.games.list_game.selection import item_finder

        item_of, by_item, problems = item_finder(deck), defaultdict(list), []
        for card in deck.cards:
            if len(card.symbols) == 1 and card.symbols[0]:
                by_item[item_of(card.symbols[0], 0)].append(card)
            else:
                problems.append(f"Card {card.number} needs exactly one symbol.")
        problems += [
            f"Card {card.number} ({card.symbols[0]}) matches {counted(len(others), 'card')}."
            for card, *others in by_item.values()
            if len(others) != 1
        ]
        return Verdict("each card matches exactly one other", tuple(problems))

    def front(self, card: Card, painter: Painter) -> Face:
        # A picture may be paired with its own name, and then the later card has the word.
        first = next(c for c in self.selection().deck.cards if c.symbols == card.symbols)
        return painter.frame(), painter.form(card.symbols[0], int(card != first), painter.room)
