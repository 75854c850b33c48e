"""The one description of a deck, and its `.deck` file. docs/project-format.md has the record."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from deckmaker.games.game import Game
from deckmaker.options.kinds import PathLike
from deckmaker.printing import Printing
from deckmaker.progress import Progress, unreported
from deckmaker.safe_write import PROJECT_SUFFIX

if TYPE_CHECKING:
    from deckmaker.items.item import Row


class TableRow(NamedTuple):
    """One item of a project's table."""

    forms: Row
    is_left_out: bool = False
    typed: Row = ()
    """Its forms as they were before pictures were found for words, if those changed it."""
    wants_no_picture: bool = False


class Illustrations(NamedTuple):
    """How pictures were found for the words of a table."""

    setting: str = ""
    """As it was chosen in the studio, if it was."""
    mode: str = "none"
    made_from: str = ""
    pictures: Mapping[str, str] = {}
    notes: Sequence[str] = ()
    warnings: Sequence[str] = ()


@dataclass(frozen=True)
class Project:
    """A game and how to print it. Once saved, it has a fixed deal and needs no other file."""

    game: Game
    printing: Printing = field(default_factory=Printing)
    name: str = ""
    items: tuple[TableRow, ...] = field(default=(), repr=False)
    """All of them, whether or not the game uses them. It is empty while options name the files."""
    other_games: Mapping[str, Any] = field(default_factory=dict, repr=False, hash=False)
    """By name, the part of the record that each game had when another was chosen in its place."""
    origin: Path | None = field(default=None, compare=False, repr=False)
    """The file or folder that it was loaded from, which only saving it may replace."""
    illustrations: Illustrations = field(default=Illustrations(), compare=False, repr=False)
    """The pictures themselves are among the `items`, and are saved there."""

    def save(
        self,
        path: PathLike,
        *,
        dealt: bool = True,
        force: bool = False,
        progress: Progress = unreported,
    ) -> Path:
        """Write NAME.deck, whole or not at all. Unfinished work is saved with `dealt=False`."""
        from deckmaker.pipeline.save import save_project

        return save_project(self, path, dealt=dealt, force=force, progress=progress)

    @classmethod
    def load(cls, path: PathLike) -> Project:
        """Open a .deck file, or a folder that one was unzipped into."""
        from deckmaker.project.record import open_project

        with open_project(path) as reader:
            return replace(reader.project(), origin=Path(path).expanduser().absolute())


def is_project(path: PathLike) -> bool:
    """Whether the path is meant as a project, and not as a deck's JSON."""
    is_named_so = Path(path).suffix.lower() in (PROJECT_SUFFIX, ".zip", ".toml")
    return is_named_so or os.path.isdir(path)  # noqa: PTH112 (is_dir raises on an odd name)
