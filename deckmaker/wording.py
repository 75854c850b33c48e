"""Everything that is printed on paper is worded in the catalogues under templates/wording/."""

import tomllib
from functools import cache
from typing import Any

from deckmaker.resources import template_text


@cache
def wording(name: str) -> dict[str, Any]:
    """A catalogue, such as "box" or "spotit/rules"."""
    return tomllib.loads(template_text(f"wording/en/{name}.toml"))


def phrase(catalogue: str, key: str, /, **blanks: object) -> str:
    """Plain text with its blanks filled. A table of plural forms is chosen from by `count`."""
    entry = wording(catalogue)[key]
    if isinstance(entry, dict):
        entry = entry["one" if blanks["count"] == 1 else "other"]
    return str(entry).format(**blanks)
