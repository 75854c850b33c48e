"""Runs the studio on this computer alone, and clears up after it."""

import logging
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import waitress
from platformdirs import user_data_path

from deckmaker.options import refusal
from deckmaker.studio.app import create_app

HOST = "127.0.0.1"
_USUAL_PORT = 8157


@dataclass(frozen=True)
class Server:
    address: str
    serve: Callable[[], None]
    """Answers requests until Ctrl-C."""


@contextmanager
def running(port: int | None, library: Path | None) -> Iterator[Server]:
    library = (library or user_data_path("deckmaker", appauthor=False)).expanduser().absolute()
    # Being stopped, or losing the terminal, removes the uploads just as Ctrl-C does.
    for name in "SIGTERM", "SIGHUP":
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    temporary = TemporaryDirectory(prefix="deckmaker-", ignore_cleanup_errors=True)
    with _listener(port) as listener, temporary as folder:
        app = create_app(Path(folder), library)
        server = waitress.create_server(app, sockets=[listener], threads=6)
        port, secret = listener.getsockname()[1], app.config["LIBRARY_SECRET"]
        yield Server(f"http://{HOST}:{port}/?token={secret}", server.run)


def _listener(port: int | None) -> socket.socket:
    try:
        return socket.create_server((HOST, _USUAL_PORT if port is None else port))
    except OSError:
        if port is None:
            return _listener(0)
        raise refusal(
            "port", f"port {port} is in use or not allowed. Choose another, or leave it out."
        ) from None
