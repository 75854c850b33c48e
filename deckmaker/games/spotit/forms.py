"""Shares out the forms of items among cards, so that each is printed and meets another form."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from math import comb
from typing import NamedTuple

from deckmaker.items.item import Form, Item

_Counts = tuple[int, int]
"""How many there are among the questions, and how many among the answers."""


class Line(NamedTuple):
    """A card, with its items as their positions."""

    number: int
    points: Sequence[int]
    side: int


def in_best_order(items: Sequence[Item], lines: Sequence[Line]) -> tuple[Item, ...]:
    """Moves the items with the most forms to the points that are on the most cards.

    Two items change places only for a gain, so an order that is already best stays.
    """
    uses, order = _uses(lines), list(items)
    cards = [(uses[point, 0], uses[point, 1]) for point in range(len(items))]
    forms = {item.id: (len(item.on_side(0)), len(item.on_side(1))) for item in items}

    def cost(*placings: tuple[Item, int]) -> list[int]:
        costs = (_cost(forms[item.id], cards[point]) for item, point in placings)
        return list(map(sum, zip(*costs, strict=True)))

    has_moved = len(set(forms.values())) > 1
    while has_moved:
        has_moved = False
        for a, b in combinations(range(len(order)), 2):
            if cost((order[a], b), (order[b], a)) < cost((order[a], a), (order[b], b)):
                order[a], order[b], has_moved = order[b], order[a], True
    return tuple(order)


def further_lines(items: Sequence[Item], lines: Sequence[Line]) -> Iterator[Line]:
    """Copies of a pairs deck's cards, for the forms that have none yet.

    Cards of one pile never meet, so two of them may hold the same items.
    """
    uses = _uses(lines)
    waiting = Counter({(p, side): len(items[p].on_side(side)) for p, side in uses}) - uses
    number = max(line.number for line in lines)
    while waiting:
        line = max(lines, key=lambda line: (waiting & _uses([line])).total())
        waiting -= _uses([line])
        number += 1
        yield line._replace(number=number)


def shown_forms(items: Sequence[Item], lines: Sequence[Line]) -> list[list[Form]]:
    """The form that each item shows on each card, taking an item's forms in turn.

    Forms beyond an item's number of cards are left out. Printed decks depend on this order.
    """
    total = _uses(lines)
    so_far: Counter[tuple[int, int]] = Counter()

    def next_form(point: int, side: int) -> Form:
        forms = items[point].on_side(side)[: total[point, side]]
        so_far[point, side] += 1
        # Items start at different forms, or the first cards would show nothing but first forms.
        return forms[(point + so_far[point, side] - 1) % len(forms)]

    return [[next_form(point, line.side) for point in line.points] for line in lines]


def _uses(lines: Sequence[Line]) -> Counter[tuple[int, int]]:
    """The number of cards that show each side of each point."""
    return Counter((point, line.side) for line in lines for point in line.points)


@cache
def _cost(forms: _Counts, cards: _Counts) -> tuple[int, int]:
    """An item's forms that find no card, and the meetings in which one of them matches itself."""
    unprinted = sum(max(wanted - room, 0) for wanted, room in zip(forms, cards, strict=True))
    questions, answers = forms
    turns = Counter(card % questions for card in range(cards[0]))
    return unprinted, 0 if answers else sum(comb(count, 2) for count in turns.values())
