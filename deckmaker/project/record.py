"""A project's one record: the plain values in deck.toml, the studio's page and its library."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from deckmaker.cards.layouts import layouts_from_records, layouts_to_records
from deckmaker.deck import Deck, Verdict
from deckmaker.games import GAMES, check
from deckmaker.games.cards import Cards
from deckmaker.games.game import Game, Stored
from deckmaker.games.item_game import ItemGame
from deckmaker.items.item import Form, Row, picture_form
from deckmaker.items.options import Photo
from deckmaker.items.sources import photo_forms
from deckmaker.messages import DeckmakerError, listed
from deckmaker.options import Option, Options, chosen, declared_options, file_options, refusal
from deckmaker.options.kinds import FileOrName, FilePaths, PathLike, Whole
from deckmaker.pictures.adjustment import adjustment_from, adjustment_record
from deckmaker.pictures.finding import SUFFIXES, PictureFile, picture_file
from deckmaker.printing import Printing
from deckmaker.project import Project
from deckmaker.project.archive import MANIFEST, Files, read_files, read_manifest, unpacked
from deckmaker.project.illustrations import (
    illustrated_table,
    illustrations_record,
    stored_illustrations,
)
from deckmaker.project.items import deal_record, read_deal, read_table, rows_in_use, table_record
from deckmaker.project.kept_masks import file_record, read_file
from deckmaker.project.migration import FORMAT, in_todays_format
from deckmaker.project.overriding import OF_ONE_COMPUTER, OF_ONE_PRINTING, source_options
from deckmaker.project.tables import (
    FindFile,
    KeepFile,
    Table,
    entry,
    refuse_unknown,
    without_blanks,
)
from deckmaker.typeset.kept_fonts import KeptFont

FOR_PHOTOS = ("crop", "background", "ring")
"""Options that wait in a record until its table has a photo."""
_OF_ONE_GAME = ("options", "printing", "deal", "layouts", "edits")
_OF_THE_STUDIO = ("illustrate", "illustrations")
_KEYS = ("format", "game", "name", "piles", "items", "pictures", "fonts", "other_games")


def project_record(project: Project, keep: KeepFile) -> Table:
    """The record of a project whose items are in its table, with each file passed to `keep`."""
    game, printing = project.game, project.printing
    settings = {"paper": printing.paper} | chosen(printing)
    record = {
        "format": FORMAT,
        "game": game.name,
        "name": project.name,
        "options": _option_records(type(game), chosen(game), keep),
        "printing": _option_records(Printing, settings, keep),
        "illustrate": project.illustrations.setting,
        "illustrations": illustrations_record(project.illustrations),
        **table_record(project.items, keep),
        "pictures": {
            name: keep(file) if file.mask is None else file_record(file, keep)
            for name, file in (game.stored.pictures or {}).items()
        },
        "fonts": [
            {"file": keep(font), "weight": font.weight}
            | ({"family": font.family, "italic": font.italic} if font.family else {})
            for font in game.stored.fonts
        ],
        **cards_record(game),
        "edits": layouts_to_records(game.stored.edits),
        "other_games": {
            name: part
            | {"options": _option_records(GAMES[name], part["options"], keep)}
            | {"printing": _option_records(Printing, part["printing"], keep)}
            for name, part in project.other_games.items()
        },
    }
    return without_blanks(record)


def cards_record(game: Game) -> Table:
    """The part of the record that fixes the cards: the deal and the layouts that still hold."""
    return {"deal": deal_record(game), "layouts": layouts_to_records(game.layouts)}


class RecordReader:
    """Makes a project of a record, which may come from anyone."""

    def __init__(self, record: Table, find: FindFile, source: str = "") -> None:
        """Complaints name the place in the `source` file, if there is one."""
        self._record, self._find, self._source = record, find, source
        with self._within("its top"):
            refuse_unknown(record, (*_KEYS, *_OF_ONE_GAME, *_OF_THE_STUDIO))
            self._kind = _game_called(entry(record, "game", str))
            self._name = entry(record, "name", str)
        with self._within("[options]"):
            self._options = self._checked_values(self._kind, entry(record, "options", dict))
        maths = self._options.get("maths")
        self._items = read_table(record, find, self._within, maths=maths)
        self._rows: tuple[Row, ...] = ()
        with self._within("illustrate or [illustrations]"):
            self._illustrations = stored_illustrations(record)
        if issubclass(self._kind, ItemGame):
            with self._within("[[items]]"):
                # A file has its pictures already, and a given deck its symbols.
                if not source and "from_file" not in entry(record, "deal", dict):
                    self._items, self._options, self._illustrations = illustrated_table(
                        self._items, self._kind, self._options, self._illustrations
                    )
                self._rows = rows_in_use(self._items, piles=entry(record, "piles", bool))
            self._drop_waiting_options()

    def project(self) -> Project:
        with self._within("[printing]"):
            values = self._checked_values(Printing, entry(self._record, "printing", dict))
            printing = Printing(**values)
        with self._within("[other_games]"):
            parts = entry(self._record, "other_games", dict)
            others = {name: self._other_game(name, part) for name, part in parts.items()}
        return Project(
            self._game(), printing, self._name, self._items, others, None, self._illustrations
        )

    def deck_and_verdict(self) -> tuple[Deck, Verdict]:
        """The project's cards, even if they break their game's rule, and the check of them."""
        if (deck := self._deal().deal) and (verdict := check(deck)).problems:
            return deck, verdict
        game = self.project().game
        return game.deal(), check(game)

    def _drop_waiting_options(self) -> None:
        forms = (form for row in self._rows for form in row)
        waiting = [] if any(form.file for form in forms) else [*FOR_PHOTOS]
        waiting += [] if self._rows else ["use_all"]
        self._options = {name: v for name, v in self._options.items() if name not in waiting}

    def _deal(self) -> Stored:
        with self._within("[deal]"):
            if not (record := entry(self._record, "deal", dict)):
                return Stored()
            now = self._kind.deal_fingerprint(self._options, self._rows)
            # One that has no fingerprint was written by hand, for the items that stand beside it.
            if (made_from := entry(record, "made_from", str) or now) != now:
                return Stored(dealt_from=made_from)
            files = file_options(self._kind)
            options = {name: value for name, value in self._options.items() if name not in files}
            deck = read_deal(record, self._kind, options, self._rows)
            return Stored(deck, None if "from_file" in record else now)

    def _game(self) -> Game:
        with self._within("[[layouts]] or [[edits]]"):
            layouts = layouts_from_records(self._record.get("layouts", []))
            edits = layouts_from_records(self._record.get("edits", []))
        with self._within("[[fonts]]"):
            fonts = tuple(map(self._font, entry(self._record, "fonts", list)))
        with self._within("[pictures]"):
            names = entry(self._record, "pictures", dict)
            pictures = {name: self._picture(each) for name, each in names.items()}
        stored = replace(self._deal(), pictures=pictures, fonts=fonts)
        values: Table = self._options | ({"item_rows": self._rows} if self._rows else {})
        # Unlike a deck's JSON, a record omits the usual value of these.
        omitted = ("edition", "crop") if issubclass(self._kind, ItemGame) else ("edition",)
        values = {name: getattr(self._kind, name) for name in omitted} | values
        with self._within("[options] or [deal]" if stored.deal else "[options]"):
            make = partial(self._kind.from_deck, stored.deal) if stored.deal else self._kind
            game = make(**values, stored=stored)
        layouts = tuple(each if each.made_from else game.stamped(each) for each in layouts)
        return game.with_layouts(layouts, edits)

    def _picture(self, record: Any) -> PictureFile:
        record = record if isinstance(record, dict) else {"file": record}
        refuse_unknown(record, ("file", "mask"))
        return read_file(record, self._find)

    def _font(self, record: Any) -> KeptFont:
        refuse_unknown(record, ("file", "weight", "family", "italic"))
        path = self._find(record.get("file")).path
        weight = Whole(0, 1000).read(record.get("weight"))
        family, italic = entry(record, "family", str), entry(record, "italic", bool)
        return KeptFont(str(path), int(weight), family.casefold(), italic)

    def _other_game(self, name: str, part: Any) -> Table:
        """Only its files are looked up. The rest is checked when that game is chosen again."""
        refuse_unknown(part, _OF_ONE_GAME)
        return without_blanks(part) | {
            "options": self._values(_game_called(name), entry(part, "options", dict)),
            "printing": self._values(Printing, entry(part, "printing", dict)),
        }

    def _checked_values(self, kind: type[Options], records: Table) -> Table:
        declared = {option.name: option for option in declared_options(kind)}
        return {name: declared[name].read(v) for name, v in self._values(kind, records).items()}

    def _values(self, kind: type[Options], records: Table) -> Table:
        """Options of that class, in which no path leads out of the project."""
        # The page may ask for some cards, or hold a printer's offset. A file does neither.
        options = _recorded_options(kind, OF_ONE_PRINTING if self._source else ())
        declared = {option.name: option for option in options}
        refuse_unknown(records, list(declared))
        values = dict(records)
        for name, value in records.items():
            try:
                if isinstance((option := declared[name]).kind, FilePaths):
                    photos = entry(records, name, list)
                    values[name] = [self._photo(each, option) for each in photos]
                elif is_file(option, value):
                    values[name] = self._find(value).path
            except DeckmakerError as error:
                raise refusal(name, error.message) from None
        return values

    def _photo(self, record: Any, option: Option) -> Photo | Path:
        record = {"file": record} if isinstance(record, str) else record
        refuse_unknown(record, ("file", "label", "adjust"))
        path, label = self._find(record.get("file")).path, record.get("label")
        adjustment = adjustment_from(record.get("adjust", {}))
        return path if option.is_searched else Photo._adjusted(path, label, adjustment)

    @contextmanager
    def _within(self, part: str) -> Iterator[None]:
        try:
            yield
        except DeckmakerError as error:
            if not self._source:
                raise
            fault = error.message.worded(lambda name, value: f"{name} {value}".strip())
            raise DeckmakerError(f"in {self._source}, at {part}: {fault}") from None


@contextmanager
def open_project(path: PathLike) -> Iterator[RecordReader]:
    """The reader of a .deck file or its folder. A refusal within the block names the path."""
    try:
        yield _reader_of(read_files(Path(path).expanduser()))
    except OSError as error:
        raise DeckmakerError(f"Cannot open {path}: {error.strerror or error}.") from None
    except DeckmakerError as error:
        raise DeckmakerError(f"Cannot open {path}: " + error.message) from None


def project_in(files: Files) -> Project:
    return _reader_of(files).project()


def _reader_of(files: Files) -> RecordReader:
    record = in_todays_format(read_manifest(files[MANIFEST]), files)
    if record.get("game") == Cards.name and isinstance(record.get("pictures", {}), dict):
        # A cell may also name a picture by its path in the project.
        paths = {name: name for name in sorted(files) if name.lower().endswith(tuple(SUFFIXES))}
        record["pictures"] = paths | record.get("pictures", {})
    return RecordReader(record, unpacked(files), MANIFEST)


def _game_called(name: str) -> type[Game]:
    if name not in GAMES:
        raise DeckmakerError(f"game is {name[:40]!r}, and this deckmaker knows {listed(GAMES)}.")
    return GAMES[name]


def _recorded_options(kind: type[Options], without: Collection[str]) -> list[Option]:
    absent = {*source_options(kind), *OF_ONE_COMPUTER, *without}
    return [option for option in declared_options(kind) if option.name not in absent]


def is_file(option: Option, value: object) -> bool:
    is_built_in = isinstance(option.kind, FileOrName) and value in option.kind.choices
    return option.names_files and not is_built_in


def _option_records(kind: type[Options], values: Table, keep: KeepFile) -> Table:
    records = {}
    for option in _recorded_options(kind, OF_ONE_PRINTING):
        if (value := values.get(option.name)) is None:
            continue
        if isinstance(option.kind, FilePaths):
            forms, _ = photo_forms(option.kind.read(value), option.name)
            value = [_photo_record(form, keep) for form in forms]
        elif is_file(option, value):
            value = keep(Path(value).expanduser())
        records[option.name] = value
    return records


def _photo_record(form: Form, keep: KeepFile) -> str | Table:
    assert form.file
    path, adjust = keep(form.file), adjustment_record(form.file.adjustment)
    is_named_so = form.label == picture_form(picture_file(Path(path)), "").label
    more = ({} if is_named_so else {"label": form.label}) | ({"adjust": adjust} if adjust else {})
    return {"file": path, **more} if more else path
