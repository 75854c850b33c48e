"""The command line that makes the same deck, and the files that it names."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from deckmaker.games.game import Game, Stored, default_language
from deckmaker.games.item_game import ItemGame
from deckmaker.items.arguments import option_for
from deckmaker.items.item import Form, Row
from deckmaker.items.options import LISTS, Photo
from deckmaker.items.sources import names_a_picture, read_items
from deckmaker.messages import DeckmakerError, flag
from deckmaker.options import declared_options
from deckmaker.options.kinds import FilePaths, Flag
from deckmaker.pictures.adjustment import UNADJUSTED
from deckmaker.pictures.finding import natural_key
from deckmaker.pictures.metadata import SIGNATURES, without_metadata
from deckmaker.project import Project
from deckmaker.shell import command_text
from deckmaker.studio.request_json import known, printing_defaults
from deckmaker.studio.uploads import Uploads, portable_stem

_PICTURES_FOLDER = "my-pictures"
_UNCROPPED: dict[str, Any] = {"crop": "none"}
_HIDING_NOTHING = (".txt", ".csv", ".tsv", ".ttf", ".otf", ".ttc", ".otc")


@dataclass(frozen=True)
class Command:
    line: str
    files: dict[str, Path]
    """The uploads and typed lists, by where the line looks for them."""
    builds_project: bool = False


def matching_command(project: Project) -> Command:
    game = _without_project(project.game)
    if game and all(map(_can_be_shared, (plain := _with_options(game, project)).files.values())):
        return plain
    return Command(command_text(["deckmaker", "build", project_file_name(project)]), {}, True)


def deck_stem(project: Project) -> str:
    """What its files are named after: its name, or else the title that it prints."""
    return portable_stem(project.name) or portable_stem(project.printing.title or "")


def project_file_name(project: Project) -> str:
    return f"{deck_stem(project) or project.game.name}.deck"


def shared_content(file: Path) -> bytes:
    """One of a command's files, without personal data. It prints just as the upload does."""
    data = file.read_bytes()
    return without_metadata(data) if data.startswith(SIGNATURES) else data


def _can_be_shared(file: Path) -> bool:
    """Other kinds of file may hide personal data, which only a project leaves out."""
    if file.suffix.lower() in _HIDING_NOTHING:
        return True
    with file.open("rb") as content:
        return content.read(max(map(len, SIGNATURES))).startswith(SIGNATURES)


def _with_options(game: Game, project: Project) -> Command:
    words, files = ["deckmaker", game.name], dict[str, Path]()
    usual = printing_defaults() | default_language()
    for options in game, project.printing:
        for option in declared_options(type(options)):
            value = getattr(options, option.name)
            default = usual.get(option.name, option.default)
            if value in (None, ()) or option.reads_as(default, value):
                continue
            if option.name in LISTS:
                (path,) = map(Path, value)
                files[path.name], value = path, path.name
            elif isinstance(option.kind, FilePaths) and not _is_a_set(value):
                files |= _in_one_folder([Path(getattr(each, "path", each)) for each in value])
                value = _PICTURES_FOLDER
            elif isinstance(option.kind, FilePaths):
                (value,) = value
            elif option.names_files and Path(value).is_absolute():
                files[Path(value).name], value = Path(value), Path(value).name
            if option.name == game.argument or _needs_no_flag(game, option.name):
                words.insert(2, "./" * value.startswith("-") + value)
            elif value is False:
                words.append(flag(f"no_{option.name}"))
            elif isinstance(option.kind, Flag):
                words.append(option.flag)
            else:
                words += [option.flag, option.kind.show(value)]
    return Command(command_text(words), files)


def _needs_no_flag(game: Game, option: str) -> bool:
    """Whether the option's value, given plainly as material, is read in the same way."""
    if not isinstance(game, ItemGame) or option not in LISTS:
        return option == "icons"
    try:
        return all(option_for(path, game) == option for path in getattr(game, option))
    except DeckmakerError:
        return False


def _is_a_set(sources: Sequence[Any]) -> bool:
    return isinstance(sources[0], str) and not Path(sources[0]).is_absolute()


def _in_one_folder(pictures: Sequence[Path]) -> dict[str, Path]:
    # Pictures that share a name need folders, and numbered ones keep the order of the deal.
    names_clash = len({path.name.casefold() for path in pictures}) < len(pictures)
    return {
        f"{_PICTURES_FOLDER}/{f'{number}/' * names_clash}{path.name}": path
        for number, path in enumerate(pictures, 1)
    }


def _without_project(game: Game) -> Game | None:
    """Turns the table's items into command-line options, where that loses nothing."""
    stored = game.stored
    if stored.edits or stored.fonts or stored.pictures or game.given_deck:
        return None
    for option in declared_options(type(game)):
        is_list = isinstance(option.kind, FilePaths) and not option.is_searched
        if is_list and not _is_like_a_folder(getattr(game, option.name) or ()):
            return None
    rows = game.item_rows if isinstance(game, ItemGame) else ()
    if not rows and not game.deck:
        return game
    source = _likely_source(rows) if rows else {}
    if rows and not source:
        return None
    in_place_of_rows = {"item_rows": (), **source} if rows else {}
    try:
        plain = known(replace(game, stored=Stored(), **in_place_of_rows))
        if rows and not isinstance(source.get("icons"), str):
            if _items(plain) != _items(game):
                return None
            if not game.deck:
                return plain
        # No crop changes the deal, and stickers would wait for the model.
        has_photos = isinstance(source.get("icons"), list)
        dealer = known(replace(plain, **_UNCROPPED)) if has_photos else plain
        return plain if dealer.dealt_cards() == game.dealt_cards() else None
    except DeckmakerError:
        return None


def _is_like_a_folder(photos: Sequence[Photo]) -> bool:
    paths = [Path(photo.path) for photo in photos]
    are_plain = all(photo.label is None and photo.adjustment == UNADJUSTED for photo in photos)
    return are_plain and paths == _in_folder_order(paths)


def _in_folder_order(paths: Sequence[Path]) -> list[Path]:
    return sorted(paths, key=lambda path: (natural_key(path.stem), path.name))


def _likely_source(rows: Sequence[Row]) -> dict[str, Any]:
    """Whether this option reads back as the same rows is for the caller to see."""
    forms = [form for row in rows for form in row]
    are_single, has_answers = len(forms) == len(rows), any(form.side for form in forms)
    if themes := {form.icon_set for form in forms if form.icon_set}:
        is_one_theme = are_single and all(form.icon_set for form in forms) and len(themes) == 1
        return {"icons": themes.pop()} if is_one_theme else {}
    if files := [form.file.path for form in forms if form.file]:
        return {"icons": _in_folder_order(files)} if are_single and len(files) == len(forms) else {}
    if any(names_a_picture(form.name) for form in forms):
        return {}
    add_text = Uploads.of_app().add_text
    if any(form.is_illustration for form in forms):
        words = add_text("words.txt", "".join(f"{row[0].label}\n" for row in rows))
        return {
            "words": words,
            "illustrate": "piles" if has_answers else "only" if are_single else "mixed",
        }
    name = "words" if are_single else "pairs" if has_answers else "forms"
    text = "".join("\t".join(form.name for form in row) + "\n" for row in rows)
    return {name: add_text(f"{name}.txt", text)}


def _items(game: Game) -> object:
    """All of the items that shows in print."""
    assert isinstance(game, ItemGame)
    return [
        [(form.key, form.label, _without_mask(form)) for form in item.forms]
        for item in read_items(game).items
    ]


def _without_mask(form: Form) -> object:
    """The command finds the same mask again."""
    return replace(form.file, mask=None) if form.file else form.content
