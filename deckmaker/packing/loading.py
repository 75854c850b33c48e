"""Loads the compiled search on a thread of its own, so that pictures can be read meanwhile."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache
from importlib import import_module
from threading import Event, Lock

from deckmaker.progress import COMPILING, Progress

_is_compiling = Event()
_beginning = Lock()


def load_search() -> Future[None]:
    """Begins, unless it has begun."""
    with _beginning:  # Two threads that import Numba at once can wait for each other for ever.
        return _begun()


@cache
def _begun() -> Future[None]:
    import_module("numpy")  # Two threads cannot safely import it at once.
    pool = ThreadPoolExecutor(1)
    loading = pool.submit(_load)
    pool.shutdown(wait=False)
    return loading


def wait_for_search(progress: Progress) -> None:
    """Says so if the search is in no cache, as in the first run."""
    loading = load_search()
    while not loading.done() and not _is_compiling.is_set():
        wait([loading], timeout=0.1)
    if not loading.done():
        progress(COMPILING, 0)
    loading.result()


def _load() -> None:
    from numba.core import event

    class Watcher(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            _is_compiling.set()

        def on_end(self, _: object) -> None: ...

    with event.install_listener("numba:compile", Watcher()):
        import_module("deckmaker.packing.search")
