"""The real cards, the symbols and the small decks that both lessons are made from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, zip_longest
from random import Random

from deckmaker.cards.shapes import Face
from deckmaker.cards.slots import card_box
from deckmaker.deck import Card
from deckmaker.drawing.geometry import Point, circle, joined, line, polar, polygon, rectangle
from deckmaker.drawing.graphics import WHITE, Graphic, Shape
from deckmaker.games.spotit import SpotIt
from deckmaker.games.spotit.faces import draw
from deckmaker.games.spotit.rules import PILES, Plan
from deckmaker.games.spotit.selection import Selection
from deckmaker.handouts.gallery import equated, symbol_box
from deckmaker.handouts.lesson import PEN, frame, key_only
from deckmaker.items.symbols import Symbol
from deckmaker.maths.difference_sets import plane_size, translate
from deckmaker.progress import unreported
from deckmaker.typeset.boxes import INK, QUIET, RULE, TINT, Box, column, label, row
from deckmaker.typeset.prose import BODY

# The real cards, the symbols and the small decks that both lessons are made from.

_TRIES = 60


@dataclass(frozen=True)
class Kit:
    """Symbols go by their point numbers. A pairs deck lends its left column to the diagrams."""

    game: SpotIt
    selection: Selection
    plan: Plan
    """The plane that the cards follow or, if there is none, one that their symbols could make."""
    rng: Random

    @property
    def dealt(self) -> tuple[Card, ...]:
        return self.selection.deck.cards

    def faces(self, cards: Sequence[Card]) -> dict[Card, Face]:
        drawn = draw(self.game, self.selection, cards, self.game.card_shape(), unreported).faces
        return {card: drawn[card.number] for card in cards}

    @cached_property
    def six_cards(self) -> dict[Card, Face]:
        """Cards with as many different matches as can be found, from the two piles by turns.

        A small deck may give fewer than six.
        """

        def drawn() -> list[Card]:
            piles = self.piles(self.dealt)
            drawn = (self.rng.sample(pile, min(len(pile), 6 // len(piles))) for pile in piles)
            return [card for turn in zip_longest(*drawn) for card in turn if card]

        def variety(cards: list[Card]) -> int:
            hands = [frozenset(self.selection.points(card)) for card in cards]
            return len({hand & other for hand, other in combinations(hands, 2)})

        return self.faces(max((drawn() for _ in range(_TRIES)), key=variety))

    def piles(self, cards: Sequence[Card]) -> list[list[Card]]:
        names = PILES if self.selection.has_piles else (None,)
        return [[card for card in cards if card.pile == name] for name in names]

    def card(self, face: Face, side: float) -> Box:
        return card_box(face, self.game.card_shape(), side)

    def symbol(self, point: int, height: float, width: float = 0, on: Card | None = None) -> Box:
        """In a box whose size does not give the symbol away; given a card, as that shows it."""
        width = width or height * (2.6 if self.has_words else 1.15)
        symbol = self.selection.shown_as(on, point) if on else self.selection.symbols()[point]
        return symbol_box(symbol, height, width).sized(width, height)

    def forms(self, point: int) -> list[Symbol]:
        """The ways in which the deck shows an item, such as both halves of a pair."""
        printed = {s.form.key for card in self.dealt for s in self.selection.shown(card)}
        symbols = self.selection.by_item[point]
        return [s for s in symbols if s.form.key in printed or not self.selection.has_forms]

    def equation(self, symbols: Sequence[Symbol], height: float, width: float) -> Box:
        boxes = [symbol_box(s, height, width) for s in {s.form.key: s for s in symbols}.values()]
        return row(*equated(boxes, BODY.size), gap=1.5).within(width)

    @cached_property
    def has_words(self) -> bool:
        return any(symbol.is_word for symbol in self.selection.all_symbols)

    def some_points(self, count: int) -> list[int]:
        return self.rng.sample(range(self.plan.cards), count)

    def small_deck(self, order: int) -> list[list[int]]:
        """A shuffled plane of that order, on some of this deck's symbols."""
        size = plane_size(order)
        points = self.some_points(size)
        return [
            self.rng.sample([points[p] for p in translate(order, shift)], order + 1)
            for shift in self.rng.sample(range(size), size)
        ]

    def small_card(self, points: Sequence[int], side: float, hidden: int = 0) -> Box:
        """A card of a small deck, with frames to draw in for its last `hidden` symbols.

        Pictures stand in a ring. Words are listed, which lets them be larger.
        """
        count = len(points)
        width, height = (0.86 * side, 0.8 * side / count) if self.has_words else (0.31 * side,) * 2
        boxes = [self.symbol(point, height, width) for point in points]
        boxes[count - hidden :] = [frame(box, width, height) for box in boxes[count - hidden :]]
        middle = side / 2
        if self.has_words:
            edge = rectangle(0, 0, side, side, 2)
            graphics = [column(*boxes, gap=0.03 * side).centred_at(middle, middle)]
        else:
            edge = circle(middle, middle, middle)
            first = -90 if count == 3 else -135
            places = (polar(0.25 * side, first + 360 * n / count) for n in range(count))
            graphics = [
                box.centred_at(middle + x, middle + y)
                for box, (x, y) in zip(boxes, places, strict=True)
            ]
        return Box(side, side, (Shape(edge, WHITE, QUIET, 0.25), *graphics))


# The Fano plane, and the clock on which a difference set turns.

FANO_LINES = ((0, 3, 1), (1, 4, 2), (2, 5, 0), (0, 6, 4), (1, 6, 5), (2, 6, 3), (3, 4, 5))
"""By place: three corners, the middles of three sides, and the centre. The circle is last."""


def fano_plane(symbols: Sequence[Box], radius: float) -> Box:
    """Seven symbols, in the places that `FANO_LINES` numbers. `radius` reaches to a corner."""
    corners = [polar(radius, 120 * n - 90) for n in range(3)]
    places = [*corners, *(polar(radius / 2, 120 * n - 30) for n in range(3)), (0, 0)]
    straight = joined(line(places[start], places[end]) for start, _, end in FANO_LINES[:-1])
    graphics: list[Graphic] = [Shape(straight + circle(0, 0, radius / 2), None, INK, 0.5)]
    width, height = symbols[0].width + 2, symbols[0].height + 3
    for symbol, (x, y) in zip(symbols, places, strict=True):
        plate = rectangle(x - width / 2, y - height / 2, width, height, height / 3)
        graphics += [Shape(plate, WHITE, RULE, 0.25), symbol.centred_at(x, y)]
    across = 2 * corners[1][0] + width
    placed = Box(0, 0, tuple(graphics)).at(across / 2, radius + height / 2)
    return Box(across, 1.5 * radius + height, (placed,))


def clock(size: int, marked: Sequence[int], radius: float, *, is_answer: bool = False) -> Box:
    """So many numbered points in a ring, with the marked ones joined up."""

    def place(point: int, distance: float = radius - 5) -> Point:
        return polar(distance, 360 * point / size - 90)

    figure = polygon(*map(place, sorted(marked)))
    shape = Shape(figure, TINT, PEN if is_answer else INK, 0.5, rounded=True)
    graphics: list[Graphic] = [
        Shape(circle(0, 0, radius - 5), None, RULE, 0.25),
        key_only(shape) if is_answer else shape,
    ]
    for point in range(size):
        number = label(str(point), 3.2).centred_at(*place(point, radius - 1.6))
        graphics += [Shape(circle(*place(point), 0.7), INK), number]
    return Box(2 * radius, 2 * radius, (Box(0, 0, tuple(graphics)).at(radius, radius),))
