"""The live line: what the user's own symbols can make."""

from typing import cast

from deckmaker.games.item_game import ItemGame
from deckmaker.items.merging import merged
from deckmaker.items.options import LISTS
from deckmaker.items.sources import as_pair, read_items, text_form, typed_emoji
from deckmaker.messages import DeckmakerError, counted
from deckmaker.studio.design import Design
from deckmaker.studio.games import views_of
from deckmaker.studio.sent_design import list_rows


def capacity(design: Design) -> str:
    """Nothing, for a deck with no symbols of the user's."""
    if design.rows:
        return "" if design.deck_file else _table_line(design)
    count, what = _own_items(design)
    return views_of(design.kind).capacity(design, count, what) if count else ""


def _table_line(design: Design) -> str:
    """The deck is really dealt, so the line cannot differ from what is printed."""
    rows = len(design.rows)
    try:
        count = len(read_items(cast(ItemGame, design.game)).items)
        made = views_of(design.kind).made(design, count)
    except DeckmakerError:
        return f"{counted(rows, 'item')}, and no deck yet."
    merging = f" (merged from {rows})" if count < rows else ""
    return f"{counted(count, 'item')}{merging} {'makes' if count == 1 else 'make'} {made}"


def _own_items(design: Design) -> tuple[int, str]:
    values = design.values
    if "emoji" in values:
        count = len(typed_emoji(str(values["emoji"])))
        return count, f"{count} emoji"
    for name in LISTS:
        if name in values:
            rows = list_rows(values[name], name, values)
            count = len(rows) if name == "words" else _merged_count(rows, paired=name == "pairs")
            what = counted(count, "item" if name == "forms" else name.removesuffix("s"))
            return count, what if count == len(rows) else f"{what} (merged from {len(rows)} rows)"
    return len(design.pictures), counted(len(design.pictures), "picture")


def _merged_count(cells: list[tuple[str, ...]], *, paired: bool) -> int:
    rows = [tuple(text_form(cell, "") for cell in row) for row in cells]
    return len(merged(list(map(as_pair, rows)) if paired else rows).rows)
