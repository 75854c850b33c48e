"""A loaded project's files lie in a private folder until the program ends."""

import atexit
import hashlib
import shutil
import tempfile
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from threading import Lock

from deckmaker.messages import DeckmakerError
from deckmaker.pictures.finding import PictureFile, picture_file
from deckmaker.project.archive import MANIFEST, Files, inside
from deckmaker.safe_write import if_stopped

_LOCK = Lock()


@dataclass(frozen=True)
class Unpacked:
    folder: Path
    names: frozenset[str]

    def path(self, name: object) -> Path:
        """Where a file that the manifest names now lies."""
        if not isinstance(name, str):
            raise DeckmakerError("a file's path goes in quotes.")
        if (name := inside(name)) not in self.names:
            raise DeckmakerError(f"the project has no file {name}.")
        return self.folder / name

    def picture(self, name: object) -> PictureFile:
        path = self.path(name)
        return replace(picture_file(path), label=path.relative_to(self.folder).as_posix())


def unpacked(files: Files) -> Unpacked:
    """Projects with the same files share a folder, so their pictures are read only once."""
    names = sorted(files.keys() - {MANIFEST})
    digest = hashlib.sha256(repr([(name, len(files[name])) for name in names]).encode())
    for name in names:
        digest.update(files[name])
    with _LOCK:
        folder = _private_folder() / digest.hexdigest()[:20]
        if not folder.exists():
            draft = Path(tempfile.mkdtemp(dir=folder.parent))
            for name in names:
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(files[name])
            draft.rename(folder)
    return Unpacked(folder, frozenset(names))


@cache
def _private_folder() -> Path:
    folder = Path(tempfile.mkdtemp(prefix="deckmaker-project-")).resolve()
    remove = partial(shutil.rmtree, folder, ignore_errors=True)
    atexit.register((for_life := ExitStack()).close)
    for_life.callback(remove)
    for_life.enter_context(if_stopped(remove))
    return folder
