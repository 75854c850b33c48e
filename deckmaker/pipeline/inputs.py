"""Lists the files that a run reads, so that it replaces none of them."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from deckmaker.games.game import Game
from deckmaker.options import Options, file_options
from deckmaker.project import Project
from deckmaker.project.archive import MANIFEST


def named_files(options: Options) -> Iterator[Path]:
    """Those that options name, and a deck's JSON. `Sources` has those found by reading them."""
    for name in file_options(type(options)):
        value = getattr(options, name)
        for each in value if isinstance(value, tuple) else [value]:
            if isinstance(each, str | Path) and (path := Path(each).expanduser()).is_file():
                yield path
    if isinstance(options, Game) and options.deck and options.deck.file:
        yield options.deck.file


def project_inputs(project: Project) -> Iterator[Path]:
    """The files that its options name, and those that it was loaded from."""
    yield from (*named_files(project.game), *named_files(project.printing))
    if not (origin := project.origin):
        return
    yield origin
    folder = origin.parent if origin.name == MANIFEST else origin
    for manifest in [*folder.glob(MANIFEST)] or folder.glob(f"*/{MANIFEST}"):
        yield from (manifest, manifest.parent)
        # The folder may also hold earlier output, which the manifest does not name.
        with suppress(OSError):
            text, top = manifest.read_bytes(), manifest.parent
            for path in filter(Path.is_file, top.rglob("*")):
                if path.relative_to(top).as_posix().encode(errors="replace") in text:
                    yield path
