"""Keeps a library's warnings from users, who can do nothing about them."""

import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock

# All threads share the filters, so the first to come saves them and the last to go restores them.
_counting = Lock()
_saved_filters = ExitStack()
_users: list[str] = []


@contextmanager
def without_warnings(package: str) -> Iterator[None]:
    with _counting:
        if not _users:
            _saved_filters.enter_context(warnings.catch_warnings())
        # Adding a filter again would take it away for a moment.
        if package not in _users:
            warnings.filterwarnings("ignore", module=rf"{package}\b")
        _users.append(package)
    try:
        yield
    finally:
        with _counting:
            _users.remove(package)
            if not _users:
                _saved_filters.close()
