"""What a deck keeps of the project that it was imported from, while it still applies.

The page holds the items and options. The deal, the places, the faces' frames and the lettering stay
in the project, so a card prints as it was saved until something that it follows from is changed.
"""

import filecmp
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from deckmaker.games.game import Game
from deckmaker.games.item_game import ItemGame
from deckmaker.items.item import Form
from deckmaker.items.options import Photo
from deckmaker.options import Option, Options, declared_options
from deckmaker.options.kinds import FileOrName, FilePaths
from deckmaker.pictures.finding import PictureFile
from deckmaker.project import Project
from deckmaker.project.overriding import with_options_changed
from deckmaker.studio.uploads import upload_name


@lru_cache(maxsize=4)
def uploaded_project(path: Path) -> Project:
    return Project.load(path)


def files_of(options: Options, option: Option) -> list[tuple[str, Path]]:
    """An option's files, each after the name that its game knows it by."""
    value = getattr(options, option.name)
    if not value or (isinstance(option.kind, FileOrName) and value in option.kind.choices):
        return []
    if not isinstance(option.kind, FilePaths):
        return [(Path(value).name, Path(value))]
    return [_named(source) for source in value]


def _named(source: str | Photo) -> tuple[str, Path]:
    path = Path(source.path if isinstance(source, Photo) else source)
    label = isinstance(source, Photo) and source.label
    return (label + path.suffix if label else path.name), path


def saved_files(game: Game, option: Option) -> list[tuple[str, Path]]:
    """In place of the folders that an option searched, a project has what was found there."""
    if not option.is_searched:
        return files_of(game, option)
    pictures = dict(game.enclosed or {})
    # Each picture is also enclosed under its own path, which its cell need not use.
    aliased = {file.path for name, file in pictures.items() if name != file.label}
    others = (o for o in declared_options(type(game)) if o.names_files and o is not option)
    taken = aliased | {path for other in others for _, path in files_of(game, other)}
    return [(n, f.path) for n, f in pictures.items() if n != f.label or f.path not in taken]


def as_imported(game: Game, saved: Game) -> Game:
    if type(game) is not type(saved):
        return game
    kept: dict[str, Any] = {"kept_fonts": saved.kept_fonts}
    changed, has_other_files = dict[str, Any](), False
    for option in declared_options(type(game)):
        now, was = getattr(game, option.name), getattr(saved, option.name)
        if not option.names_files:
            changed |= {} if option.reads_as(now, was) else {option.name: now}
        elif not _are_same(files_of(game, option), saved_files(saved, option)):
            has_other_files = True
        elif isinstance(option.kind, FilePaths) and now:
            # The page's list of pictures holds neither their folders nor their adjustments.
            kept |= {option.name: was, "enclosed": saved.enclosed}
    if isinstance(game, ItemGame):
        frames = {(form.row, form.name): form for form in _forms(saved)}
        kept["rows"] = tuple(
            tuple(_framed(form, frames.get((form.row, form.name))) for form in row)
            for row in game.rows
        )
    is_dealt_anew = any(
        name in changed or (getattr(game, name) and not getattr(saved, name))
        for name in game.dealing_options
    )
    if saved.deck and not (game.deck or is_dealt_anew) and _names(game) == _names(saved):
        kept["deck"] = saved.deck
        if saved.layouts and not has_other_files and with_options_changed(saved, changed).layouts:
            redrawn = set(_redrawn(game, saved))
            kept["layouts"] = tuple(
                layout
                for layout in saved.layouts
                if redrawn.isdisjoint(place.symbol for place in layout.places)
            )
    return replace(game, **kept)


def _are_same(uploads: list[tuple[str, Path]], saved: list[tuple[str, Path]]) -> bool:
    return len(uploads) == len(saved) and all(
        any(upload.name == upload_name(name) and filecmp.cmp(upload, path) for _, upload in uploads)
        for name, path in saved
    )


def _forms(game: Game) -> list[Form]:
    return [form for row in game.rows for form in row] if isinstance(game, ItemGame) else []


def _names(game: Game) -> list[object]:
    return [(form.row, form.key, form.icon_set, type(form.content)) for form in _forms(game)]


def _framed(form: Form, saved: Form | None) -> Form:
    if saved and isinstance(form.content, PictureFile) and isinstance(saved.content, PictureFile):
        return replace(form, content=replace(form.content, framed=saved.content.framed))
    return form


def _redrawn(game: Game, saved: Game) -> Iterator[str]:
    """The names of the pictures that now have another outline."""
    has_captions = isinstance(game, ItemGame) and game.captions
    for now, was in zip(_forms(game), _forms(saved), strict=True):
        if isinstance(now.content, PictureFile) and isinstance(was.content, PictureFile):
            is_relabelled = has_captions and now.label != was.label
            if is_relabelled or now.content.adjustment != was.content.adjustment:
                yield now.name
