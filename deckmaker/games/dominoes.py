"""Dominoes that make one closed loop, and so check themselves."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING

from deckmaker.cards.shapes import Face
from deckmaker.deck import Card, Deck, Verdict
from deckmaker.drawing.geometry import line
from deckmaker.drawing.graphics import Page, Shape
from deckmaker.games.list_game import ListGame
from deckmaker.messages import counted
from deckmaker.options.common import seed_option
from deckmaker.progress import unreported
from deckmaker.units import Size
from deckmaker.wording import phrase

if TYPE_CHECKING:
    from deckmaker.games.list_game.faces import Painter
    from deckmaker.items.item import Form


@dataclass(frozen=True, kw_only=True)
class Dominoes(ListGame):
    """Dominoes: each right half is answered by one left half, in a loop through all items."""

    name = "dominoes"
    label = "Dominoes"
    colour = "#c2410c"
    usual_size = Size(90, 45)
    dealing_options = ("seed",)
    key_name = "key"
    needs_two_forms = True
    fewest_items = 3

    seed: int = seed_option("Deck", "another deal")

    def hands(self, pairs: Sequence[tuple[Form, Form]]) -> list[tuple[str, str]]:
        rng = Random(self.seed)
        loop = rng.sample(pairs, len(pairs))
        hands = [(loop[n - 1][1].name, loop[n][0].name) for n in range(len(loop))]
        return rng.sample(hands, len(hands))

    @staticmethod
    def check(deck: Deck) -> Verdict:
        rule = "each right half is answered by exactly one left half, in one closed loop"
        if odd := [card.number for card in deck.cards if not _has_two_halves(card)]:
            return Verdict(rule, tuple(f"Card {n} needs two symbols: left, right." for n in odd))
        problems = [
            f"{card.symbols[1]} on card {card.number} has {counted(len(answers), 'answer')}."
            for card, answers in _answers(deck).items()
            if len(answers) != 1
        ]
        if not problems and not _loop(deck):
            problems.append("The dominoes do not make one loop through all of them.")
        return Verdict(rule, tuple(problems))

    def front(self, card: Card, painter: Painter) -> Face:
        width, height = painter.room
        half, middle = Size(width / 2 - 2.5, height), width / 4 + 1.25
        bar = Shape(line((0, -height / 2), (0, height / 2)), None, painter.colour, 1.2, (), True)
        left, right = card.symbols
        halves = (
            painter.form(left, 1, half, (-middle, 0)),
            painter.form(right, 0, half, (middle, 0)),
        )
        return painter.frame(), bar, *halves

    def example_cards(self) -> Sequence[Card]:
        return _loop(self.selection().deck)[:2]

    def extra_pages(self, paper: Size) -> list[Page]:
        from deckmaker.cards.slots import card_box
        from deckmaker.handouts.gallery import gallery_pages

        loop, shape = _loop(self.selection().deck), self.card_shape()
        artwork = self.draw(loop, shape, unreported)
        entries = [(card_box(artwork.faces[card.number], shape, 44), "") for card in loop]
        return gallery_pages(phrase(self.name, "key"), entries, paper, artwork.credit)


def _has_two_halves(card: Card) -> bool:
    return len(card.symbols) == 2 and all(card.symbols)


def _answers(deck: Deck) -> dict[Card, list[Card]]:
    """For each domino, those whose left halves answer its right half."""
    from deckmaker.games.list_game.selection import item_finder

    item_of, lefts = item_finder(deck), defaultdict(list)
    for card in deck.cards:
        lefts[item_of(card.symbols[0], 1)].append(card)
    return {card: lefts[item_of(card.symbols[1], 0)] for card in deck.cards}


def _loop(deck: Deck) -> list[Card]:
    """The dominoes in order from the first, or none unless that closes after the last."""
    answers, loop = _answers(deck), list(deck.cards[:1])
    while loop and len(loop) <= len(deck.cards):
        loop.append(answers[loop[-1]][0])
    is_whole = len(set(loop)) == len(deck.cards) and loop[:1] == loop[-1:]
    return loop[:-1] if is_whole else []
