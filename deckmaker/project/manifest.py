"""deck.toml, to and from plain values."""

import json
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any, TypeVar

import tomlkit

from deckmaker.messages import DeckmakerError, listed
from deckmaker.project.archive import MANIFEST

T = TypeVar("T")
Table = dict[str, Any]

FORMAT = 1
OF_ONE_PRINTING = ("only", "back_offset")
"""Printing options that belong to one occasion or one printer, and are not saved."""

_KEYS = (
    *("format", "game", "name", "options", "printing"),
    *("items", "pictures", "fonts", "deal", "layouts"),
)
_HEADING = (
    "A deckmaker project. `deckmaker build FOLDER` prints it.",
    "To deal the items again, delete [deal] and every [[layouts]].",
)
_LONGEST_LINE = 80
_WANTED = {
    str: "text in quotes",
    bool: "true or false",
    list: "a list in [square brackets]",
    dict: "a table",
}


def write_manifest(values: Table) -> bytes:
    document = tomlkit.document()
    for line in _HEADING:
        document.add(tomlkit.comment(line))
    for key, value in {"format": FORMAT, **values}.items():
        if value and isinstance(value, list):
            document.add(tomlkit.nl())
            document[key] = tomlkit.aot()
            document[key].extend(map(_table, value))
        elif value:
            document[key] = _table(value) if isinstance(value, dict) else value
    return tomlkit.dumps(document).encode()


def read_manifest(content: bytes) -> Table:
    try:
        # json knows text by its byte order mark, which Notepad adds.
        text = content.decode(json.detect_encoding(content))
        values = tomllib.loads(unicodedata.normalize("NFC", text))
    except UnicodeDecodeError:
        raise DeckmakerError(f"{MANIFEST} is not UTF-8 text. Save it again as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise DeckmakerError(f"{MANIFEST} is not valid TOML: {error}.") from None
    if type(version := values.get("format")) is not int or version < 1:
        raise DeckmakerError(f"{MANIFEST} must start with the line: format = {FORMAT}")
    if version > FORMAT:
        raise DeckmakerError(
            f"a newer deckmaker saved it, in format {version}. Upgrade deckmaker to open it."
        )
    with within("its top"):
        refuse_unknown(values, _KEYS)
    return values


def entry(table: Table, key: str, kind: type[T]) -> T:
    """The value, or an empty one of that kind if it is left out."""
    if not isinstance(value := table.get(key, kind()), kind):
        raise DeckmakerError(f"{key} must be {_WANTED[kind]}.")
    return value


def refuse_unknown(table: object, known: Sequence[str]) -> None:
    if not isinstance(table, dict):
        raise DeckmakerError(f"it must be a table, with {listed(known, 'or')}.")
    for key in (key for key in table if key not in known):
        near = get_close_matches(key[:40], known, 1)
        advice = f"Did you mean {near[0]}?" if near else "Remove it, or upgrade deckmaker."
        raise DeckmakerError(f"{key[:40]!r} is not known. {advice}")


@contextmanager
def within(part: str) -> Iterator[None]:
    """A complaint says where in the manifest to look, and names options as they are there."""
    try:
        yield
    except DeckmakerError as error:
        told = error.message.worded(lambda name, value: f"{name} {value}".strip())
        raise DeckmakerError(f"in {MANIFEST}, at {part}: {told}") from None


def _table(values: Mapping[str, Any]) -> Any:
    table = tomlkit.table()
    for key, value in values.items():
        if value is not None:
            table[key] = item = _inline(value)
            if isinstance(value, list | tuple) and len(value) > 1:
                item.multiline(len(item.as_string()) > _LONGEST_LINE)
    return table


def _inline(value: Any) -> Any:
    """TOML has no null, so such a value is left out."""
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: _inline(inner) for key, inner in value.items() if inner is not None})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(_inline(inner) for inner in value if inner is not None)
        return array
    return tomlkit.item(float(value) if isinstance(value, float) else value)
