"""The command line that makes the same deck, and the files that it names."""

from dataclasses import dataclass
from pathlib import Path

from deckmaker.games.game import default_language
from deckmaker.options.kinds import FilePath, FilePaths, Flag
from deckmaker.shell import command_text
from deckmaker.studio.design import Design, form_options, printing_defaults
from deckmaker.studio.plain_sources import with_plain_sources

_PICTURES_FOLDER = "my-pictures"


@dataclass(frozen=True)
class Command:
    line: str
    files: dict[str, Path]
    """The uploads and typed lists, by where the line looks for them."""
    builds_project: bool = False


def matching_command(design: Design) -> Command:
    if plain := with_plain_sources(design):
        return Command(_line(plain), _named_files(plain))
    line = command_text(["deckmaker", "build", _as_argument(f"{design.kind.name}.deck")])
    return Command(line, {}, builds_project=True)


def _line(design: Design) -> str:
    words, defaults = ["deckmaker", *_subcommand(design)], printing_defaults() | default_language()
    for option in form_options(design.kind):
        given = design.values.get(option.name, option.default)
        value = option.read(given)
        # A default must be said if the environment or the deck may set something else.
        is_preset = option.name in defaults or design.deck_file
        overrides = is_preset and option.name in design.values and value is not False
        if value == option.default and not overrides:
            continue
        if isinstance(option.kind, FilePaths):
            value = _PICTURES_FOLDER if isinstance(given, list) else given
        elif isinstance(option.kind, FilePath):
            value = Path(value).name
        if option.name == design.kind.argument:
            words.append(_as_argument(value))
            continue
        words += [option.flag] + [option.kind.show(value)] * (not isinstance(option.kind, Flag))
    return command_text(words)


def _subcommand(design: Design) -> list[str]:
    if not design.deck_file:
        return [design.kind.name]
    return ["build", _as_argument(design.deck_file.name)]


def _as_argument(file_name: str) -> str:
    return "./" * file_name.startswith("-") + file_name


def _named_files(design: Design) -> dict[str, Path]:
    given = [design.deck_file, *design.values.values()]
    files = {path.name: path for path in given if isinstance(path, Path)}
    pictures = design.pictures
    # Pictures that share a name need folders, and numbered ones keep the order of the deal.
    names_clash = len({path.name.casefold() for path in pictures}) < len(pictures)
    for number, path in enumerate(pictures, 1):
        files[f"{_PICTURES_FOLDER}/{f'{number}/' * names_clash}{path.name}"] = path
    return files
