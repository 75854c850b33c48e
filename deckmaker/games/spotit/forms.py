"""Chooses which of its forms an item shows on each card."""

from collections import Counter
from collections.abc import Sequence

from deckmaker.items.item import Form, Item

Use = tuple[int, int]
"""An item's position, and the side of it that a card shows."""


def share_out(items: Sequence[Item], cards: Sequence[Sequence[Use]]) -> list[list[Form]]:
    """A form for each use. An item's forms take turns; those beyond its uses are left out.

    Printed decks depend on the turns.
    """
    total = Counter(use for card in cards for use in card)
    so_far: Counter[Use] = Counter()

    def next_form(use: Use) -> Form:
        position, side = use
        forms = items[position].on_side(side)[: total[use]]
        so_far[use] += 1
        # Items start at different forms, or the first cards would show nothing but first forms.
        return forms[(position + so_far[use] - 1) % len(forms)]

    return [[next_form(use) for use in card] for card in cards]
