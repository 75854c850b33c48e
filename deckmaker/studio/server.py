"""Starts the studio on this computer alone, one for each library, and clears up after it."""

import logging
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

import waitress
from filelock import FileLock, Timeout
from platformdirs import user_data_path

from deckmaker.options import refusal
from deckmaker.packing.loading import load_search
from deckmaker.studio.app import create_app
from deckmaker.studio.library.folder import Library
from deckmaker.studio.library.routes import import_project
from deckmaker.studio.scratch import scratch_folder
from deckmaker.studio.uploads import MOST_UPLOAD_BYTES, Uploads

HOST = "127.0.0.1"
_USUAL_PORT = 8157
# Waitress would buffer on disk, and drop the connection without a word if that is full.
_NO_TEMPORARY_FILES = {"inbuf_overflow": MOST_UPLOAD_BYTES, "outbuf_overflow": MOST_UPLOAD_BYTES}


@dataclass(frozen=True)
class Server:
    address: str
    serve: Callable[[], None] | None
    """Answers requests until Quit or Ctrl-C. A studio that was running already has none."""

    def showing(self, deck: str, problem: str = "") -> str:
        """The address at which the page opens that saved deck, and reports that problem."""
        asked = {name: text for name, text in [("deck", deck), ("problem", problem)] if text}
        return f"{self.address}&{urlencode(asked, errors='replace')}".removesuffix("&")


@contextmanager
def running(port: int | None, library: Path, licences: Path | None = None) -> Iterator[Server]:
    """The library's one studio or, if a port is asked for, a further one."""
    # Being stopped, or losing the terminal, removes the uploads just as Ctrl-C does.
    for name in "SIGTERM", "SIGHUP":
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with _listener(port) as listener, scratch_folder() as folder:
        app = create_app(folder, library)
        app.config["LICENCES"] = licences
        own = f"http://{HOST}:{listener.getsockname()[1]}/?token={app.config['LIBRARY_SECRET']}"
        with first_address(library, own) if port is None else nullcontext(own) as address:
            if address == own:
                load_search()  # The first preview packs its cards.
                server = waitress.create_server(
                    app, sockets=[listener], threads=6, **_NO_TEMPORARY_FILES
                )
                yield Server(own, server.run)
            else:
                yield Server(address, None)


def _listener(port: int | None) -> socket.socket:
    try:
        return socket.create_server((HOST, _USUAL_PORT if port is None else port))
    except OSError:
        if port is None:
            return _listener(0)
        raise refusal(
            "port", f"port {port} is in use or not allowed. Choose another, or leave it out."
        ) from None


def library_at(chosen: Path | None) -> Path:
    return (chosen or user_data_path("deckmaker", appauthor=False)).expanduser().absolute()


def imported(project: Path, folder: Path) -> str:
    """The identity of the project's copy in that library, where a running studio finds it too."""
    library = Library(folder)
    with scratch_folder() as uploads:
        return import_project(project, library, Uploads(uploads, library.files))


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
