"""What comes before serving: which library, a project to open, and whether a studio is running."""

import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from deckmaker.studio.library.folder import Library
from deckmaker.studio.library.opening import import_project
from deckmaker.studio.uploads import Uploads


def library_at(chosen: Path | None) -> Path:
    return (chosen or user_data_path("deckmaker", appauthor=False)).expanduser().absolute()


def imported(project: Path, folder: Path) -> str:
    """The identity of the project's copy in that library, where a running studio finds it too."""
    library = Library(folder)
    with TemporaryDirectory(prefix="deckmaker-", ignore_cleanup_errors=True) as uploads:
        return import_project(project, library, Uploads(Path(uploads), library.files))


@contextmanager
def first_address(library: Path, own: str) -> Iterator[str]:
    """The address of the studio that has this library open, which is `own` if none has.

    The system frees the lock of a killed studio, so the address that it left is never used.
    """
    # Several computers may share a library, and cannot reach each other's studios.
    name = f".studio-{socket.gethostname()}"
    note, address = library / f"{name}.address", own
    with ExitStack() as held:
        # A library that cannot be written to is for the page to report.
        with suppress(OSError):
            library.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(library / f"{name}.starting"):
                try:
                    held.enter_context(FileLock(library / f"{name}.running", blocking=False))
                except Timeout:
                    address = note.read_text(encoding="utf-8")
                else:
                    note.touch(mode=0o600)
                    held.callback(note.unlink, missing_ok=True)
                    note.write_text(own, encoding="utf-8")
        yield address
