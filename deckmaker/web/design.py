"""Turns the form that the browser sends into the library's options, and into a command line."""

import shlex
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from flask import request

from deckmaker.errors import DeckmakerError
from deckmaker.games import GAMES
from deckmaker.games.game import Game
from deckmaker.kinds import Choice, FilePath, FilePaths, Flag
from deckmaker.options import Option, declared_options, options_from, refusal
from deckmaker.printing import Printing
from deckmaker.symbols.icon_sets import DEFAULT, icon_set_names
from deckmaker.symbols.lists.reading import read_list
from deckmaker.symbols.pictures.finding import natural_key
from deckmaker.symbols.sources import names_a_picture
from deckmaker.symbols.twemoji import letters
from deckmaker.web.uploads import Uploads

T = TypeVar("T")

LIST_COLUMNS = {"words": 1, "pairs": 2}
_PICTURES_FOLDER = "my-pictures"


def field(source: Any, name: str, kind: type[T]) -> T:
    """One member of a JSON object from the browser. A missing one is empty, zero or false."""
    value = source.get(name, kind()) if isinstance(source, dict) else None
    if not isinstance(value, kind):
        raise DeckmakerError(f"The request's {name} is not in the expected form.")
    return value


def sent(name: str, kind: type[T]) -> T:
    return field(request.get_json(), name, kind)


@dataclass(frozen=True)
class Design:
    """A game and the values of its options and of `Printing`'s, with uploads as paths."""

    kind: type[Game]
    values: dict[str, Any]
    own_items: int | None = None
    """How many symbols or pairs the user supplied, if the deck is made from their own."""

    @property
    def game(self) -> Game:
        return _known(options_from(self.kind, self.values))

    @property
    def printing(self) -> Printing:
        return options_from(Printing, self.values)

    def command_line(self) -> str:
        """For the same deck, with the user's files in the current folder."""
        words = ["deckmaker", self.kind.name]
        for option in form_options(self.kind):
            value = option.read(self.values.get(option.name, option.default))
            if value == option.default:
                continue
            if isinstance(option.kind, FilePaths):
                value = value[0] if value[0] in icon_set_names() else _PICTURES_FOLDER
            elif isinstance(option.kind, FilePath):
                value = Path(value).name
            words += [option.flag] + [option.kind.show(value)] * (not isinstance(option.kind, Flag))
        return shlex.join(words)


def form_options(game: type[Game]) -> list[Option]:
    return [*declared_options(game), *declared_options(Printing)]


def sent_design() -> Design:
    form = sent("design", dict)
    kind = GAMES[Choice(*GAMES).read(field(form, "game", str))]
    typed = {k: v for k, v in field(form, "values", dict).items() if v not in ("", None)}
    values = {o.name: _value(o, typed[o.name]) for o in form_options(kind) if o.name in typed}
    if values.get("icons") == DEFAULT:
        del values["icons"]
    return Design(kind, values, _count_own_items(values))


def _value(option: Option, typed: Any) -> Any:
    """No path is taken from the browser: such an option is text, tokens or a built-in name."""
    uploads = Uploads.of_app()
    if option.name in LIST_COLUMNS:
        return uploads.add_text(f"{option.name}.txt", str(typed))
    if isinstance(option.kind, FilePaths) and typed in icon_set_names():
        return typed
    try:
        if isinstance(option.kind, FilePaths):
            paths = map(uploads.path, typed if isinstance(typed, list) else [typed])
            return sorted(paths, key=lambda path: (natural_key(path.stem), path.name))
        return uploads.path(typed) if isinstance(option.kind, FilePath) else typed
    except DeckmakerError as error:
        raise refusal(option.name, str(error)) from None


def _count_own_items(values: dict[str, Any]) -> int | None:
    counts = [len(values["icons"])] if isinstance(values.get("icons"), list) else []
    if "emoji" in values:
        counts.append(sum(letter not in " ,;\n" for letter in letters(str(values["emoji"]))))
    counts += [
        len(list_rows(values[name], name, values)) for name in LIST_COLUMNS if name in values
    ]
    return sum(counts) if counts else None


def list_rows(path: Path, option: str, values: dict[str, Any]) -> list[tuple[str, ...]]:
    """A list's rows, read just as the deck will read them, and refused if any names a file."""
    reading = options_from(GAMES["spotit"], {option: path} | _reading_options(values))
    try:
        listing = read_list(path, columns=LIST_COLUMNS[option], **_reading_options(vars(reading)))
    except DeckmakerError as error:
        raise DeckmakerError(str(error), option=option) from None
    for row in listing.rows:
        if any(map(names_a_picture, row.cells)):
            raise DeckmakerError(
                f"{row.place.capitalize()} names a picture file. The studio opens no file on this "
                "computer: add pictures under Photos, or use the command line.",
                option=option,
            )
    return [row.cells for row in listing.rows]


def _reading_options(values: dict[str, Any]) -> dict[str, Any]:
    return {name: values[name] for name in ("encoding", "header") if name in values}


@lru_cache(maxsize=16)
def _known(game: Game) -> Game:
    """The first equal game that was seen, which has read its symbols already."""
    return game
