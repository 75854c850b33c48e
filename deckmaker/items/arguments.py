"""Sorts the material that is given plainly into the options that would have named it."""

import os
from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from deckmaker.grouping import grouped
from deckmaker.items.icon_sets import icon_set_names
from deckmaker.items.options import LISTS, Photo
from deckmaker.items.photo_names import is_list_of_names
from deckmaker.items.sources import holds_pictures, names_a_picture, typed_emoji
from deckmaker.lists.built_in import EXAMPLES, is_built_in
from deckmaker.lists.guessing import plain_width
from deckmaker.lists.options import ListOptions
from deckmaker.messages import DeckmakerError, listed, mention, terminal_advice
from deckmaker.pictures.finding import PictureFile, find_pictures
from deckmaker.safe_write import PROJECT_SUFFIX
from deckmaker.shell import command_text
from deckmaker.typeset.twemoji import looks_like_emoji


def sorted_material(
    material: Sequence[str | Photo], options: ListOptions, beside: Sequence[str | Photo] = ()
) -> dict[str, list[Any]]:
    """The material, by the name of the option that reads each part. Options gave those `beside`."""
    by_option = grouped(
        (option_for(each, options, [*material, *beside]), each) for each in material
    )
    if "pairs" in by_option and len(by_option) > 1:
        pairs = by_option.pop("pairs")[0]
        other, *_ = next(iter(by_option.values()))
        raise DeckmakerError(
            f"{pairs} is a list of pairs, and {getattr(other, 'path', other)} is not. Leave one "
            "out or, to mix them with each pair as one item, give the pairs with "
            + mention("forms")
            + "."
        )
    return by_option


def option_for(
    source: str | Photo, options: ListOptions, beside: Sequence[str | Photo] = ()
) -> str:
    if isinstance(source, Photo):
        return "icons"
    path = Path(os.path.expanduser(source))  # noqa: PTH111 (Path's raises on an unknown user)
    exists = os.path.exists(path)  # noqa: PTH110 (Path.exists raises on an overlong name)
    if source in icon_set_names() or is_built_in(source):
        option = "pairs" if is_built_in(source) else "icons"
        if exists and path.is_dir():
            raise DeckmakerError(
                f"{source} is both a folder here and a built-in set. Give ./{source} for the "
                "folder, or " + mention(option, source) + " for the set."
            )
        return option
    if not exists:
        if not _is_emoji(source):
            raise _not_found(source, path)
        return "emoji"
    if path.suffix.lower() in (PROJECT_SUFFIX, ".json"):
        command = command_text(["deckmaker", "build", source])
        raise DeckmakerError(
            f"{source} is not a list or a picture."
            + terminal_advice(f" To print a saved deck, run: {command}")
        )
    if holds_pictures(path) or names_a_picture(source):
        return "icons"
    if (photos := _pictures_among(beside)) and is_list_of_names(path, photos, options):
        return "names"
    width = plain_width(path, options)
    return next(name for name in LISTS if LISTS[name] == width)


def _pictures_among(sources: Sequence[str | Photo]) -> list[PictureFile]:
    typed = (source.path if isinstance(source, Photo) else source for source in sources)
    paths = (Path(path) for path in map(os.path.expanduser, typed) if os.path.exists(path))  # noqa: PTH110
    holders = (path for path in paths if holds_pictures(path) or names_a_picture(path.name))
    return [file for path in holders for file in find_pictures(path).files]


def _is_emoji(text: str) -> bool:
    """Some, such as ❤ and ☀, are typed as plain signs."""
    found = typed_emoji(text)
    return bool(found) and all(
        looks_like_emoji(c) or not (c.isascii() or c.isalnum()) for c in found
    )


def _not_found(source: str, path: Path) -> DeckmakerError:
    is_bare = source == path.stem
    known = {name: name for name in icon_set_names() if is_bare}
    known |= {name.partition(":")[0]: name for name in EXAMPLES if is_bare}
    with suppress(OSError, ValueError):
        known |= {near.name.casefold(): str(near) for near in sorted(path.parent.iterdir())}
    if close := get_close_matches(path.name.casefold().partition(":")[0], known, n=1, cutoff=0.7):
        way_on = f"Did you mean {known[close[0]]}?"
    elif is_bare:
        way_on = f"Words go in a list file. The sets are {listed(icon_set_names())}."
    else:
        way_on = f"It was looked for in {path.absolute().parent}."
    kinds = "file, folder or built-in set" if is_bare else "file or folder"
    return DeckmakerError(f"There is no {kinds} called {source}. {way_on}", option="material")
