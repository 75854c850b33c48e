"""Finds the picture that a cell names."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from unicodedata import normalize

from deckmaker.errors import DeckmakerError
from deckmaker.items.lists.table import quoted
from deckmaker.items.pictures.finding import PictureFile, find_pictures, typed_file

Finder = Callable[[str], PictureFile | None]
_Steps = tuple[str, ...]
"""A path's names, from the file's own outwards."""


def in_folder(folder: Path, cell: str) -> PictureFile | None:
    file = typed_file(cell, folder)
    try:
        return file if file.path.is_file() else None
    except OSError:
        return None


class GivenPictures:
    """Pictures that may have lost their folders, and so are known by how their paths end."""

    def __init__(self, sources: Iterable[Path]) -> None:
        self._by_name = defaultdict[str, dict[PictureFile, _Steps]](dict)
        self._taken: dict[PictureFile, str] = {}
        for file in (file for source in sources for file in find_pictures(source).files):
            steps = _steps(file.label)
            # The last is what the folder or zip happens to be called.
            self._by_name[steps[0]][file] = steps[:-1] or steps

    def __call__(self, cell: str) -> PictureFile | None:
        wanted = _steps(cell)
        misfits = {
            file: abs(len(steps) - len(wanted))
            for file, steps in self._by_name[wanted[0]].items()
            if _agree(steps, wanted)
        }
        best = [file for file, misfit in misfits.items() if misfit == min(misfits.values())]
        if not best:
            return None
        if len(best) > 1:
            raise DeckmakerError(f"{len(best)} pictures are called {quoted(cell)}. Rename one.")
        other = self._taken.setdefault(best[0], cell)
        if not _agree(_steps(other), wanted):
            raise DeckmakerError(
                f"{quoted(cell)} and {quoted(other)} would be the same picture. Rename one."
            )
        return best[0]


def _steps(path: str) -> _Steps:
    names = normalize("NFC", path).casefold().replace("\\", "/").split("/")
    return tuple(name for name in reversed(names) if name not in ("", ".", ".."))


def _agree(one: _Steps, other: _Steps) -> bool:
    return all(a == b for a, b in zip(one, other, strict=False))
