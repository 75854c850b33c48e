"""A project's files, which may come from anyone, become a project."""

from typing import Any

from deckmaker.cards.layouts import layouts_from_records
from deckmaker.deck import Deck
from deckmaker.games import GAMES, check
from deckmaker.games.game import Game
from deckmaker.games.item_game import ItemGame
from deckmaker.messages import DeckmakerError, listed
from deckmaker.options import file_options
from deckmaker.options.kinds import Whole
from deckmaker.pictures.finding import SUFFIXES, PictureFile
from deckmaker.printing import Printing
from deckmaker.project import Project
from deckmaker.project.archive import MANIFEST, Files
from deckmaker.project.deals import read_deal, refuse_stale, refuse_unsuited
from deckmaker.project.items import read_rows
from deckmaker.project.manifest import (
    OF_ONE_PRINTING,
    Table,
    entry,
    read_manifest,
    refuse_unknown,
    within,
)
from deckmaker.project.option_values import option_values
from deckmaker.project.overriding import source_options
from deckmaker.project.unpacking import unpacked
from deckmaker.typeset.kept_fonts import KeptFont


class Contents:
    def __init__(self, files: Files) -> None:
        self._values = values = read_manifest(files[MANIFEST])
        self._files = unpacked(files)
        with within("its top"):
            if (name := entry(values, "game", str)) not in GAMES:
                raise DeckmakerError(
                    f"game is {name[:40]!r}, and this deckmaker knows {listed(GAMES, 'and')}."
                )
            self._kind, self._name = GAMES[name], entry(values, "name", str)
            items = entry(values, "items", list)
            if items and not issubclass(self._kind, ItemGame):
                raise DeckmakerError(f"{self._kind.label} takes no items.")
        self._rows, self._left_out = read_rows(items, self._files)
        with within("[options]"):
            records, spent = entry(values, "options", dict), source_options(self._kind)
            self._options = option_values(self._kind, spent, records, self._files)

    def project(self) -> Project:
        with within("[printing]"):
            records = entry(self._values, "printing", dict)
            printing = Printing(**option_values(Printing, OF_ONE_PRINTING, records, self._files))
        return Project(self._game(self._deal()), printing, self._name, self._left_out)

    def deck(self) -> Deck:
        deck = self._deal()
        return deck if deck and not check(deck).ok else self.project().game.deal()

    def _deal(self) -> Deck | None:
        if "deal" not in self._values:
            return None
        files = file_options(self._kind)
        options = {name: value for name, value in self._options.items() if name not in files}
        with within("[deal]"):
            record = entry(self._values, "deal", dict)
            refuse_stale(record, self._kind, options, "layouts" in self._values)
            return read_deal(record, self._kind, options, self._rows)

    def _game(self, deck: Deck | None) -> Game:
        with within("[[layouts]]"):
            layouts = layouts_from_records(self._values.get("layouts", []))
            if deck:
                refuse_unsuited(layouts, deck)
        with within("[[fonts]]"):
            fonts = tuple(map(self._font, entry(self._values, "fonts", list)))
        given: Table = {"layouts": layouts, "kept_fonts": fonts, "enclosed": self._pictures()}
        given |= self._options | ({"rows": self._rows} if self._rows else {})
        with within("[options] or [deal]" if deck else "[options]"):
            return self._kind.from_deck(deck, **given) if deck else self._kind(**given)

    def _pictures(self) -> dict[str, PictureFile]:
        """Each is known by its path, and by any name that [pictures] gives it."""
        paths = {name: name for name in self._files.names if name.lower().endswith(tuple(SUFFIXES))}
        with within("[pictures]"):
            paths |= entry(self._values, "pictures", dict)
            return {name: self._files.picture(path) for name, path in sorted(paths.items())}

    def _font(self, record: Any) -> KeptFont:
        refuse_unknown(record, ("file", "weight", "family", "italic"))
        path, weight = (
            self._files.path(record.get("file")),
            Whole(0, 1000).read(record.get("weight")),
        )
        family, italic = entry(record, "family", str), entry(record, "italic", bool)
        return KeptFont(str(path), int(weight), family.casefold(), italic)
