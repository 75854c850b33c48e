"""Flash cards."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from deckmaker.cards.shapes import Face
from deckmaker.deck import Card, Deck, Verdict, repeated
from deckmaker.games.list_game import ListGame
from deckmaker.messages import listed
from deckmaker.units import Size

if TYPE_CHECKING:
    from deckmaker.games.list_game.faces import Painter
    from deckmaker.games.list_game.pairs import Pair


@dataclass(frozen=True, kw_only=True)
class Flashcards(ListGame):
    """Flash cards: one form of an item on the front, and another on the back."""

    name = "flashcards"
    label = "Flash cards"
    colour = "#1456c8"
    usual_size = Size(88, 63)
    matches_items = False
    usual_illustrating = ("piles", "only")
    needs_two_forms = True
    fewest_items = 1

    @classmethod
    def inapplicable_options(cls) -> dict[str, str]:
        return {
            **super().inapplicable_options(),
            "allow_alike": "flash cards may always look alike.",
        }

    @property
    def has_own_backs(self) -> bool:
        return True

    def hands(self, items: Sequence[Sequence[Pair]]) -> list[Card]:
        from deckmaker.games.list_game.pairs import card_of

        pairs = (pair for pairs in items for pair in pairs)
        return [card_of(number, *pair) for number, pair in enumerate(pairs, 1)]

    @staticmethod
    def check(deck: Deck) -> Verdict:
        problems = [
            f"Card {card.number} needs two symbols: its front and its back."
            for card in deck.cards
            if len(card.symbols) != 2 or not all(card.symbols)
        ]
        fronts = repeated(name for card in deck.cards for name in card.symbols[:1])
        remarks = [f"More than one card has {listed(fronts)} on its front."] if fronts else []
        return Verdict(
            "each card has a front and a back", tuple(problems), tuple(remarks), tuple(fronts)
        )

    def front(self, card: Card, painter: Painter) -> Face:
        return painter.frame(), painter.slot(card, 0, 0, painter.room)

    def back(self, card: Card, painter: Painter) -> Face:
        """The back has no frame, which would show how far the printer drifts."""
        return (painter.form(card.symbols[1], 1, painter.room),)
