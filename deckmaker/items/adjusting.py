"""Puts the photos that a program has adjusted among the other items."""

import os
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from deckmaker.items.item import Form, adjusted, picture_form
from deckmaker.items.material import Row
from deckmaker.items.photo import Photo
from deckmaker.items.pictures.finding import (
    SUFFIXES,
    PictureFile,
    find_pictures,
    picture_file,
    typed_file,
)
from deckmaker.options import refusal


def with_photos(entries: Sequence[Row | Photo], option: str = "icons") -> list[Row]:
    """A photo of a file that some row shows adjusts it there, so the deal stays as it was.

    Any other photo is a row of its own, as is a second one of the same file.
    """
    rows = [[] if isinstance(entry, Photo) else list(entry) for entry in entries]
    by_name = defaultdict(list)
    for row in rows:
        for column, form in enumerate(row):
            if isinstance(form.content, PictureFile):
                by_name[form.content.name.casefold()].append((row, column, form, form.content))
    for own_row, photo in zip(rows, entries, strict=True):
        if not isinstance(photo, Photo):
            continue
        path = Path(photo.path).expanduser()
        namesakes = by_name[picture_file(path).name.casefold()]
        found = [(row, column, form) for row, column, form, file in namesakes if _is_at(file, path)]
        untouched = [(row, column, form) for row, column, form in found if row[column] is form]
        for row, column, form in untouched:
            row[column] = adjusted(form, photo.label, photo.adjustment)
        if not untouched:
            form = found[0][2] if found else _loose_form(path, option)
            own_row.append(adjusted(form, photo.label, photo.adjustment))
    return [tuple(row) for row in rows if row]


def photo_forms(sources: Sequence[str | Photo], option: str) -> tuple[list[Form], list[str]]:
    """The pictures that an option's folders, zips and photos give, and the other files' labels."""
    entries: list[Row | Photo] = []
    skipped: list[str] = []
    for source in sources:
        if isinstance(source, Photo):
            entries.append(source)
            continue
        if not (path := Path(source).expanduser()).exists():
            raise refusal(option, f"there is no {path}. Give a folder or a zip of photos.")
        found = find_pictures(path)
        if not found.files:
            raise refusal(option, f"{path} holds no pictures of your own.")
        entries += [(picture_form(file, file.label),) for file in found.files]
        skipped += [*found.skipped, *found.own_output]
    return [form for (form,) in with_photos(entries, option)], skipped


def _is_at(file: PictureFile, path: Path) -> bool:
    """A zip's member is at the zip's path followed by its own, as if the zip were a folder."""
    inside = () if file.member is None else PurePosixPath(file.label).parts[1:]
    with suppress(OSError, ValueError):
        outer = Path(*path.parts[: len(path.parts) - len(inside)])
        return outer.joinpath(*inside) == path and outer.samefile(file.path)
    return False


def _loose_form(path: Path, option: str) -> Form:
    if not os.path.isfile(path):  # noqa: PTH113 (is_file raises on an odd name)
        raise refusal(option, f"there is no file {path}. A Photo names one picture file.")
    if path.suffix.lower() not in SUFFIXES:
        raise refusal(option, f"{path} is not a picture. A Photo names one picture file.")
    file = typed_file(str(path), Path())
    return picture_form(file, file.label)
