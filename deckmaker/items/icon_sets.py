"""The built-in sets. Printed decks depend on their order, so a released list only ever grows.

A set is a file of a description and then rows. A row gives a Twemoji code, the path of one of our
drawings or text in quotes; then a tab; then the name.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest

from deckmaker.items.item import Form, Icon, Item, Word, built_in_icon
from deckmaker.resources import asset
from deckmaker.typeset.twemoji import twemoji

DEFAULT = "default"


@dataclass(frozen=True)
class IconSet:
    name: str
    description: str
    items: tuple[Item, ...]


@cache
def icon_set_names() -> tuple[str, ...]:
    files = [file.name for file in asset("icon_sets").iterdir() if file.name.endswith(".tsv")]
    names = [file.removesuffix(".tsv") for file in files]
    return tuple(sorted(names, key=lambda name: (name != DEFAULT, name)))


@cache
def icon_set(name: str) -> IconSet:
    heading, *rows = asset(f"icon_sets/{name}.tsv").read_text(encoding="utf-8").splitlines()
    items = (
        Item.of(
            Form(label, label, _content(source), f"the {name} set", name, picture=_picture(source))
        )
        for source, label in (row.split("\t") for row in rows)
    )
    return IconSet(name, heading.removeprefix("# "), tuple(items))


def built_in_items(names: Sequence[str], own: Sequence[Item], *, fill: bool = False) -> list[Item]:
    """Items to follow the user's own. The sets take turns, and no item repeats an earlier one.

    With `fill`, the default set follows them.
    """
    turns = zip_longest(*(icon_set(name).items for name in names))
    offered = [item for turn in turns for item in turn if item]
    if fill:
        offered += icon_set(DEFAULT).items
    items, taken = [], {key for item in own for key in (item.id.lower(), item.forms[0].content)}
    pictures = [form for item in own for form in item.forms if form.is_illustration]
    taken |= {key for form in pictures for key in (form.label.lower(), form.content)}
    for item in offered:
        if taken.isdisjoint(keys := (item.id, item.forms[0].content)):
            items.append(item)
            taken.update(keys)
    return items


@cache
def short_names() -> dict[Icon, str]:
    """What the built-in sets call their pictures."""
    forms = (item.forms[0] for name in icon_set_names() for item in icon_set(name).items)
    return {form.content: form.label for form in forms if isinstance(form.content, Icon)}


def _picture(source: str) -> str:
    if source.startswith('"'):
        return ""
    if source.endswith(".svg"):
        return source
    return "".join(chr(int(point, 16)) for point in source.split("-"))


def _content(source: str) -> Word | Icon:
    if source.startswith('"'):
        return Word(source.strip('"'))
    return built_in_icon(source) or Icon(twemoji(source))
