"""One thing to spot."""

from dataclasses import dataclass

from deckmaker.drawing.items import Art


@dataclass(frozen=True)
class Symbol:
    name: str
    art: Art
    credit: str = ""
    """The line that sheets showing this symbol must carry."""
