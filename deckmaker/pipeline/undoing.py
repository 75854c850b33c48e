"""What must be put right if the program is stopped on the spot, with no chance to unwind."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_pending: list[Callable[[], object]] = []


@contextmanager
def if_stopped(undo: Callable[[], object]) -> Iterator[None]:
    """`undo` may be called between any two steps of the block, so it must suit all of them."""
    _pending.append(undo)
    try:
        yield
    finally:
        _pending.remove(undo)


def undo_pending() -> None:
    for undo in _pending[::-1]:
        with suppress(OSError):
            undo()
