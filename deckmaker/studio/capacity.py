"""The live line: what the user's own symbols can make, and what the next size needs."""

from deckmaker.errors import counted
from deckmaker.games.spotit.rules import largest_plan, next_plan
from deckmaker.items.sources import typed_emoji
from deckmaker.studio.design import LIST_COLUMNS, Design, list_rows


def capacity(design: Design) -> str:
    """Nothing, for a deck with no symbols of the user's."""
    count, what = _own_items(design)
    if not count:
        return ""
    now, larger = largest_plan(count), next_plan(count)
    if now:
        line = f"{what} make {now.cards} cards of {now.symbols} symbols"
        spare = 0 if design.values.get("fill") else count - now.pictures
        line += f", with {spare} left over." if spare else "."
    else:
        line = f"{what} so far."
    if larger:
        size = f"{larger.cards} cards" + f" of {larger.symbols}" * bool(now)
        line += (
            f" Add {larger.pictures - count} more for {'the smallest deck, ' * (not now)}{size}."
        )
    return line


def _own_items(design: Design) -> tuple[int, str]:
    values = design.values
    if "emoji" in values:
        count = len(typed_emoji(str(values["emoji"])))
        return count, f"{count} emoji"
    for name in LIST_COLUMNS:
        if name in values:
            count = len(list_rows(values[name], name, values))
            return count, counted(count, name.removesuffix("s"))
    return len(design.pictures), counted(len(design.pictures), "picture")
