"""A deck as the page describes it, and the library's game and printing for it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from deckmaker.cards.layouts import CardLayout
from deckmaker.deck import Deck
from deckmaker.games import game_of
from deckmaker.games.game import Game
from deckmaker.items.item import Row
from deckmaker.items.options import LISTS, TypedList
from deckmaker.messages import DeckmakerError
from deckmaker.options import Option, declared_options, environment_defaults, options_from
from deckmaker.pictures.finding import natural_key
from deckmaker.printing import Printing
from deckmaker.studio.library.imported import as_imported, uploaded_project
from deckmaker.studio.table import Rows

FOR_PHOTOS = ("crop", "background", "ring")
_MOST_DECK_MB = 10


@dataclass(frozen=True)
class Design:
    """A game and the values of its options and of `Printing`'s, with uploads as paths."""

    kind: type[Game]
    values: dict[str, Any]
    deck_file: Path | None = None
    """An opened deck, to print in place of dealing one."""
    rows: Rows = ()
    """The table of items."""
    layouts: tuple[CardLayout, ...] = ()
    """Those of the cards that were edited."""
    project: Path | None = None
    """The project that it was imported from."""
    name: str = ""
    left_out: tuple[tuple[int, Row], ...] = ()
    """As in a `Project`. Only an export needs them."""

    @cached_property
    def game(self) -> Game:
        game = self._unedited_game
        by_card = {layout.number: layout for layout in (*game.layouts, *self.layouts)}
        return game.with_layouts(list(by_card.values())) if self.layouts else game

    @property
    def _unedited_game(self) -> Game:
        declared = declared_options(self.kind)
        # With no place to search, a game would look for files on this computer.
        own: dict[str, Any] = {option.name: () for option in declared if option.is_searched}
        own |= {o.name: self.values[o.name] for o in declared if o.name in self.values}
        own |= {name: TypedList(own[name]) for name in LISTS if name in own}
        if self.rows:
            own["rows"] = self.rows
        if self.deck_file:
            return _known(self.kind.from_deck(uploaded_deck(self.deck_file), **own))
        if self.project:
            return _known(as_imported(self.kind(**own), uploaded_project(self.project).game))
        return _known(self.kind(**own))

    @property
    def printing(self) -> Printing:
        return options_from(Printing, self.values)

    @property
    def pictures(self) -> list[Path]:
        lists = (value for value in self.values.values() if isinstance(value, list))
        return [path for paths in lists for path in paths if isinstance(path, Path)]


def form_options(game: type[Game]) -> list[Option]:
    options, inapplicable = declared_options(game), game.inapplicable_options()
    return [o for o in (*options, *declared_options(Printing)) if o.name not in inapplicable]


@lru_cache(maxsize=4)
def uploaded_deck(path: Path) -> Deck:
    """A sound deck. It is read as text, with no folder, so the files that it names stay shut."""
    try:
        if path.stat().st_size > _MOST_DECK_MB * 1e6:
            raise DeckmakerError(f"it is over {_MOST_DECK_MB} MB, far more than any deck.")
        deck = Deck.from_json(path.read_bytes())
    except DeckmakerError as error:
        raise DeckmakerError(f"Cannot read {path.name}: {error.message}") from None
    game_of(deck).checked(deck, path.name)
    return deck


def in_dealing_order(uploads: Iterable[Path]) -> list[Path]:
    """As the same pictures would be read from a folder."""
    return sorted(uploads, key=lambda path: (natural_key(path.stem), path.name))


def printing_defaults() -> dict[str, str]:
    """Settings such as the paper, which the command line also takes from the environment."""
    return environment_defaults(declared_options(Printing))


@lru_cache(maxsize=16)
def _known(game: Game) -> Game:
    """The first equal game that was seen, which has read its symbols already."""
    return game
