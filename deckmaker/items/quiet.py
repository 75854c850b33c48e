"""Keeps a library's warnings from users, who can do nothing about them."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

# All threads share the filters. Two that restored them out of turn would leave one behind.
_filtering = RLock()


@contextmanager
def without_warnings(package: str) -> Iterator[None]:
    with _filtering, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module=rf"{package}\b")
        yield
