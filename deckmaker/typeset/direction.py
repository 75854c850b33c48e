"""The direction of each character, by the Unicode bidirectional algorithm (UAX 9).

A character's level is odd if it reads from right to left. Levels are found for a whole paragraph,
and each of its lines is then put in order by its share of them.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any
from unicodedata import bidirectional, category

import regex

from deckmaker.typeset.twemoji import letters

Levels = tuple[int, ...]

_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_ISOLATE = regex.compile("\u2068([^\u2068\u2069]*)\u2069")
_CONTROLS = {"", "B", "S", "BN", "LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_SIDES = {"L": "L", "R": "R", "EN": "R", "AN": "R"}


def isolated(text: str) -> str:
    """A user's text, marked so that it cannot reorder the sentence that it is put into."""
    return f"\u2068{text}\u2069" if _RIGHT_TO_LEFT.search(text) else text


def base_level(text: str) -> int:
    """1 if the first letter that has a direction reads from right to left, and else 0."""
    kinds = (kind for kind in map(bidirectional, text) if kind in ("L", "R", "AL"))
    return int(next(kinds, "L") != "L")


def levels_of(text: str, base: int | None = None) -> Levels:
    """A level for each character of a paragraph. Embedding and override controls are ignored."""
    if not base and not _RIGHT_TO_LEFT.search(text):
        return (0,) * len(text)
    levels = list(_plain_levels(_ISOLATE.sub(lambda match: "*" * len(match[0]), text), base))
    for match in _ISOLATE.finditer(text):
        inner = _plain_levels(match[0], None)
        levels[match.start() : match.end()] = (level + 2 for level in inner)
    return tuple(levels)


def _plain_levels(text: str, base: int | None) -> Levels:
    from bidi import algorithm as bidi

    base = base_level(text) if base is None else base
    # The algorithm sees a letter's first character, so that accents and joiners travel with it.
    clusters = letters(text)
    firsts = "".join("*" if bidirectional(c[0]) in _CONTROLS else c[0] for c in clusters)
    storage = bidi.get_empty_storage() | {"base_level": base, "base_dir": "LR"[base]}
    bidi.get_embedding_levels(firsts, storage)
    bidi.explicit_embed_and_overrides(storage)
    bidi.resolve_weak_types(storage)
    _resolve_brackets(storage["chars"], firsts, storage["base_dir"])
    bidi.resolve_neutral_types(storage, False)
    bidi.resolve_implicit_levels(storage, False)
    resolved = zip(storage["chars"], clusters, strict=True)
    return tuple(entry["level"] for entry, cluster in resolved for _ in cluster)


def visual_order(levels: Sequence[int]) -> list[int]:
    """The indices of a line's parts from left to right.

    >>> visual_order([0, 1, 2, 2, 1])
    [0, 4, 2, 3, 1]
    """
    order = list(range(len(levels)))
    for level in range(max(levels, default=0), 0, -1):
        runs = groupby(order, lambda index: levels[index] >= level)  # noqa: B023
        order = [index for turned, run in runs for index in list(run)[:: -1 if turned else 1]]
    return order


def _resolve_brackets(entries: list[dict[str, Any]], text: str, base: str) -> None:
    """Give both brackets of a pair one direction: rule N0, which `bidi.algorithm` lacks."""

    def sides(stretch: list[dict[str, Any]]) -> list[str]:
        return [_SIDES[entry["type"]] for entry in stretch if entry["type"] in _SIDES]

    for opening, closing in sorted(_bracket_pairs(text)):
        if inside := sides(entries[opening + 1 : closing]):
            before = [base, *sides(entries[:opening])][-1]
            entries[opening]["type"] = entries[closing]["type"] = base if base in inside else before


def _bracket_pairs(text: str) -> Iterator[tuple[int, int]]:
    from bidi.mirror import MIRRORED

    unclosed: list[tuple[str, int]] = []
    for index, character in enumerate(text):
        if category(character) == "Ps" and character in MIRRORED:
            unclosed.append((MIRRORED[character], index))
        elif any(closer == character for closer, _ in unclosed):
            closer, opening = unclosed.pop()
            while closer != character:
                closer, opening = unclosed.pop()
            yield opening, index
