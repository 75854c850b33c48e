"""The live line: what the user's own symbols can make."""

from deckmaker.errors import counted
from deckmaker.items.merging import merged
from deckmaker.items.options import LISTS
from deckmaker.items.sources import as_pair, text_form, typed_emoji
from deckmaker.studio.design import Design, list_rows
from deckmaker.studio.games import views_of


def capacity(design: Design) -> str:
    """Nothing, for a deck with no symbols of the user's."""
    count, what = _own_items(design)
    return views_of(design.kind).capacity(design, count, what) if count else ""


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
