"""The built-in sets. Printed decks depend on their order, so a released list only ever grows."""

from functools import cache

from deckmaker.resources import asset
from deckmaker.symbols.symbol import Symbol
from deckmaker.symbols.twemoji import CREDIT, twemoji


@cache
def icon_set_names() -> tuple[str, ...]:
    return tuple(sorted(file.name.removesuffix(".tsv") for file in asset("icon_sets").iterdir()))


@cache
def icon_set(name: str) -> tuple[Symbol, ...]:
    _, *rows = asset(f"icon_sets/{name}.tsv").read_text(encoding="utf-8").splitlines()
    entries = (row.split("\t") for row in rows)
    return tuple(Symbol(label, twemoji(code), CREDIT) for code, label in entries)
