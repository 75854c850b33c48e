"""Jigsaws of triangles or squares, in which each question faces its answer across an edge."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from deckmaker.cards.shapes import CardShape, Face
from deckmaker.deck import Card, Deck, Verdict
from deckmaker.drawing.graphics import Page
from deckmaker.games.list_game import ListGame
from deckmaker.options import option, refusal
from deckmaker.options.common import seed_option
from deckmaker.options.kinds import Choice, Measurements
from deckmaker.units import Size, parse_size

if TYPE_CHECKING:
    from deckmaker.games.list_game.faces import Painter
    from deckmaker.games.list_game.pairs import Pair
    from deckmaker.items.item import Item

_USUAL_SIDES = {3: 100, 4: 85}
"""A sheet of A4 or Letter holds nine such triangles, or six squares."""


@dataclass(frozen=True, kw_only=True)
class Jigsaw(ListGame):
    """Jigsaw: triangles or squares that fit in one way, each question to its answer."""

    name = "jigsaw"
    label = "Jigsaw"
    piece = "piece"
    colour = "#0f766e"
    dealing_options = ("shape", "seed")
    key_name = "key"
    needs_two_forms = True
    fewest_items = 1

    shape: str | None = option(
        None, Choice("triangle", "square"), "The shape of the pieces.", "Cards", unset="triangle"
    )
    size: str | None = option(
        None,
        Measurements({}, least=40, most=600),
        "The length of a piece's side.",
        "Cards",
        unset="100mm for triangles, 85mm for squares",
    )
    seed: int = seed_option("Deck", "another deal")

    @classmethod
    def inapplicable_options(cls) -> dict[str, str]:
        return super().inapplicable_options() | {
            "preset": "a print shop's cards are not the shape of a jigsaw's pieces.",
            "stagger": "a jigsaw's pieces already share their cuts.",
        }

    @property
    def sides(self) -> int:
        if self.deck and self.deck.cards:
            return 4 if len(self.deck.cards[0].symbols) == 4 else 3
        return 4 if self.shape == "square" else 3

    def _sharp_shape(self) -> CardShape:
        side, other = parse_size(self.size or str(_USUAL_SIDES[self.sides]), {})
        if side != other:
            raise refusal("size", "a piece takes one length, such as 85mm.")
        if self.sides == 4:
            return CardShape("square", Size(side, side))
        return CardShape("triangle", Size(side / math.sqrt(3), side / math.sqrt(3)))

    def hands(self, items: Sequence[Sequence[Pair]]) -> list[Card]:
        from deckmaker.games.jigsaw.matching import pieces_for

        return pieces_for(items, self.sides, self.seed)

    def false_matches(self, deck: Deck, items: Sequence[Item]) -> list[Pair]:
        """None, as the proof of one solution allows for words that are in several rows."""
        return []

    @staticmethod
    def check(deck: Deck) -> Verdict:
        from deckmaker.games.jigsaw.matching import problems

        rule = "the pieces fit together in exactly one way, with each question facing its answer"
        return Verdict(rule, tuple(problems(deck)))

    def front(self, card: Card, painter: Painter) -> Face:
        from deckmaker.games.jigsaw.faces import piece

        return piece(card, painter)

    def rule_cards(self, shape: CardShape) -> list[Face]:
        return super().rule_cards(CardShape("circle", shape.size) if shape.is_triangle else shape)

    def example_cards(self) -> Sequence[Card]:
        from deckmaker.games.jigsaw.matching import neighbours

        return neighbours(self.selection().deck)

    def extra_pages(self, paper: Size, name: str) -> list[Page]:
        from deckmaker.games.jigsaw.faces import key_pages

        return key_pages(self, paper)
