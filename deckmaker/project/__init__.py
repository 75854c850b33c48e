"""A deck in one file, with all that it needs. docs/project-format.md describes it."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from deckmaker.deck import Deck
from deckmaker.games.game import Game
from deckmaker.messages import DeckmakerError
from deckmaker.options.kinds import PathLike
from deckmaker.printing import Printing
from deckmaker.progress import Progress, unreported
from deckmaker.safe_write import PROJECT_SUFFIX, save

if TYPE_CHECKING:
    from deckmaker.items.item import Form


@dataclass(frozen=True)
class Project:
    """A game and how to print it. Once saved, it has a fixed deal and needs no other file."""

    game: Game
    printing: Printing = field(default_factory=Printing)
    name: str = ""
    left_out: tuple[tuple[int, tuple[Form, ...]], ...] = field(default=(), repr=False)
    """The rows that are switched off, each after its position among all rows, counted from 0."""

    def save(self, path: PathLike, *, dealt: bool = True, progress: Progress = unreported) -> Path:
        """Write NAME.deck, whole or not at all. Unfinished work is saved with `dealt=False`."""
        from deckmaker.project.archive import zipped
        from deckmaker.project.storing import stored

        target = project_path(path)
        files, _ = stored(self, progress, dealt=dealt)
        return save([(target, zipped(files))])[0]

    @classmethod
    def load(cls, path: PathLike) -> Project:
        """Open a .deck file, or a folder that one was unzipped into."""
        from deckmaker.project.archive import read_files
        from deckmaker.project.loading import Contents

        with _opening(path):
            return Contents(read_files(Path(path).expanduser())).project()


def deck_in(path: PathLike) -> Deck:
    """A project's deal, even if it breaks its game's rule."""
    from deckmaker.project.archive import read_files
    from deckmaker.project.loading import Contents

    with _opening(path):
        return Contents(read_files(Path(path).expanduser())).deck()


def is_project(path: PathLike) -> bool:
    """Whether the path is meant as a project, and not as a deck's JSON."""
    is_named_so = Path(path).suffix.lower() in (PROJECT_SUFFIX, ".zip", ".toml")
    return is_named_so or os.path.isdir(path)  # noqa: PTH112 (is_dir raises on an odd name)


def project_path(path: PathLike) -> Path:
    """The suffix keeps a slip of the hand from replacing a list or a photo."""
    if Path(path).suffix.lower() != PROJECT_SUFFIX:
        raise DeckmakerError(
            f"Cannot save as {path}: a project's name ends in {PROJECT_SUFFIX}, "
            f"as in party{PROJECT_SUFFIX}.",
            option="save",
        )
    return Path(path).expanduser()


@contextmanager
def _opening(path: PathLike) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DeckmakerError(f"Cannot open {path}: {error.strerror or error}.") from None
    except DeckmakerError as error:
        raise DeckmakerError(f"Cannot open {path}: {error.message}") from None
