"""The page's `deck.edits`, which is a game's layouts as records by card number."""

from collections.abc import Mapping, Sequence
from typing import Any

from deckmaker.cards.layouts import CardLayout, layouts_from_records, layouts_to_records


def layouts_from_edits(edits: Mapping[str, Any]) -> tuple[CardLayout, ...]:
    return tuple(sorted(layouts_from_records(list(edits.values())), key=lambda each: each.number))


def edits_from_layouts(layouts: Sequence[CardLayout]) -> dict[str, Any]:
    return {str(record["card"]): record for record in layouts_to_records(layouts)}
