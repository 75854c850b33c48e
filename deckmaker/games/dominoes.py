"""Dominoes that make one closed loop, and so check themselves."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING

from deckmaker.cards.shapes import Face
from deckmaker.deck import Card, Deck, Verdict
from deckmaker.drawing.geometry import line, rectangle
from deckmaker.drawing.graphics import WHITE, Graphic, Page, Shape
from deckmaker.games.list_game import ListGame
from deckmaker.grouping import grouped
from deckmaker.messages import counted
from deckmaker.options.common import seed_option
from deckmaker.progress import unreported
from deckmaker.units import Size
from deckmaker.wording import phrase

if TYPE_CHECKING:
    from deckmaker.games.list_game.faces import Painter
    from deckmaker.games.list_game.pairs import Pair
    from deckmaker.items.item import Item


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

    def hands(self, items: Sequence[Sequence[Pair]]) -> list[Card]:
        from deckmaker.games.list_game.pairs import card_of

        rng, sets, cards = Random(self.seed), _fewest_sets(items), list[Card]()
        for number, pairs in enumerate(sets, 1):
            loop = _with_shared_words_joined(rng.sample(pairs, len(pairs)))
            hands = [(loop[n - 1][1], loop[n][0]) for n in range(len(loop))]
            pile = str(number) if len(sets) > 1 else None
            for hand in rng.sample(hands, len(hands)):
                cards.append(card_of(len(cards) + 1, *hand, pile=pile))
        return cards

    def false_matches(self, deck: Deck, items: Sequence[Item]) -> list[Pair]:
        """A word misleads only if it is on two dominoes of one set."""
        lefts = {(card.pile, card.symbols[0]): card for card in deck.cards}
        return [
            (question, answer)
            for question, answer in super().false_matches(deck, items)
            if any(
                lefts.get((card.pile, answer.name), card) != card
                for card in deck.cards
                if card.symbols[1] == question.name
            )
        ]

    @staticmethod
    def check(deck: Deck) -> Verdict:
        rule = "each right half is answered by exactly one left half, in one closed loop"
        if (count := len({card.pile for card in deck.cards})) > 1:
            rule = f"in each of the {count} numbered sets, {rule}"
        if odd := [card.number for card in deck.cards if not _has_two_halves(card)]:
            return Verdict(rule, tuple(f"Card {n} needs two symbols: left, right." for n in odd))
        problems = [
            f"{card.symbols[1]} on card {card.number} has {counted(len(answers), 'answer')}."
            for card, answers in _answers(deck).items()
            if len(answers) != 1
        ]
        if not problems and not all(_loops(deck)):
            problems.append("The dominoes do not make one loop through all of them.")
        return Verdict(rule, tuple(problems))

    def front(self, card: Card, painter: Painter) -> Face:
        width, height = painter.room
        half, middle = Size(width / 2 - 2.5, height), width / 4 + 1.25
        bar = Shape(line((0, -height / 2), (0, height / 2)), None, painter.colour, 1.2, (), True)
        halves = (
            painter.slot(card, 0, 1, half, (-middle, 0)),
            painter.slot(card, 1, 0, half, (middle, 0)),
        )
        return painter.frame, bar, *halves, *_set_mark(card, painter.colour)

    def further_rules(self) -> list[str]:
        return ["sets_rule"] if self.selection().deck.cards[0].pile else []

    def example_cards(self) -> Sequence[Card]:
        return _loops(self.selection().deck)[0][:2]

    def extra_pages(self, paper: Size, name: str) -> list[Page]:
        from deckmaker.cards.slots import card_box
        from deckmaker.handouts.gallery import gallery_pages

        shape, pages = self.card_shape(), []
        for loop in _loops(self.selection().deck):
            artwork = self.draw(loop, shape, unreported)
            entries = [(card_box(artwork.faces[card.number], shape, 44), "") for card in loop]
            pages += gallery_pages(phrase(self.name, "key"), entries, paper, artwork.credit)
        return pages


def _fewest_sets(items: Sequence[Sequence[Pair]]) -> list[list[Pair]]:
    """Shares the rows out evenly, so that no set has two of one item."""
    sets: list[dict[int, Pair]] = [{} for _ in range(max(map(len, items)))]
    for item, pairs in enumerate(items):
        for chosen, pair in zip(sorted(sets, key=len), pairs, strict=False):
            chosen[item] = pair
    for chosen in sets:
        # A set that is too small for a loop repeats rows of the others.
        for item, pairs in enumerate(items):
            if len(chosen) < Dominoes.fewest_items:
                chosen.setdefault(item, pairs[0])
    return [list(chosen.values()) for chosen in sets]


def _with_shared_words_joined(loop: Sequence[Pair]) -> list[Pair]:
    """Moves a row after the one whose answer reads as its question, so both are on one domino."""
    from deckmaker.games.list_game.pairs import reading

    words = [(reading(question), reading(answer)) for question, answer in loop]
    asking = {question: n for n, (question, _) in enumerate(words)}
    following = {n: asking[a] for n, (_, a) in enumerate(words) if asking.get(a, n) != n}
    followers, order = set(following.values()), dict[int, None]()
    for start in sorted(range(len(loop)), key=followers.__contains__):
        row = start
        while row not in order:
            order[row] = None
            row = following.get(row, row)
    return [loop[row] for row in order]


def _set_mark(card: Card, colour: str) -> tuple[Graphic, ...]:
    """The number of the domino's set, on the middle of its bar."""
    from deckmaker.typeset.boxes import label

    if not card.pile:
        return ()
    disc = Shape(rectangle(-2.3, -2.3, 4.6, 4.6, 2.3), WHITE, colour, 0.4)
    return disc, label(card.pile, 3, "bold", colour).within(3.6).centred_at(0, 0)


def _has_two_halves(card: Card) -> bool:
    return len(card.symbols) == 2 and all(card.symbols)


def _answers(deck: Deck) -> dict[Card, list[Card]]:
    """For each domino, those of its set whose left halves answer its right half."""
    from deckmaker.games.list_game.selection import item_finder

    item_of = item_finder(deck)
    lefts = grouped(((card.pile, item_of(card.symbols[0], 1)), card) for card in deck.cards)
    return {card: lefts.get((card.pile, item_of(card.symbols[1], 0)), []) for card in deck.cards}


def _loops(deck: Deck) -> list[list[Card]]:
    """Each set's dominoes in order from the first, or none unless that closes after the last."""
    answers, loops = _answers(deck), []
    for cards in grouped((card.pile, card) for card in deck.cards).values():
        loop = cards[:1]
        for _ in cards:
            loop.append(answers[loop[-1]][0])
        is_whole = len(set(loop)) == len(cards) and loop[0] == loop[-1]
        loops.append(loop[:-1] if is_whole else [])
    return loops
