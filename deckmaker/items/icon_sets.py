"""The built-in sets. Printed decks depend on their order, so a released list only ever grows.

A set is a file of a description and then rows. A row gives a Twemoji code, the path of one of our
drawings or text in quotes; then a tab; then the name.
"""

from dataclasses import dataclass
from functools import cache

from deckmaker.drawing.graphics import Vector
from deckmaker.items.item import Entry, Icon, Word
from deckmaker.resources import asset
from deckmaker.typeset.twemoji import CREDIT, twemoji

DEFAULT = "default"
_DRAWING_SIDE = 36


@dataclass(frozen=True)
class IconSet:
    name: str
    description: str
    entries: tuple[Entry, ...]


@cache
def icon_set_names() -> tuple[str, ...]:
    files = [file.name for file in asset("icon_sets").iterdir() if file.name.endswith(".tsv")]
    names = [file.removesuffix(".tsv") for file in files]
    return tuple(sorted(names, key=lambda name: (name != DEFAULT, name)))


@cache
def icon_set(name: str) -> IconSet:
    heading, *rows = asset(f"icon_sets/{name}.tsv").read_text(encoding="utf-8").splitlines()
    entries = (
        Entry(label, _content(source), f"the {name} set")
        for source, label in (row.split("\t") for row in rows)
    )
    return IconSet(name, heading.removeprefix("# "), tuple(entries))


@cache
def short_names() -> dict[Icon, str]:
    """What the built-in sets call their pictures."""
    entries = (entry for name in icon_set_names() for entry in icon_set(name).entries)
    return {entry.content: entry.name for entry in entries if isinstance(entry.content, Icon)}


def _content(source: str) -> Word | Icon:
    if source.startswith('"'):
        return Word(source.strip('"'))
    if source.endswith(".svg"):
        svg = asset(source).read_text(encoding="utf-8")
        return Icon(Vector(svg, _DRAWING_SIDE, _DRAWING_SIDE))
    return Icon(twemoji(source), CREDIT)
