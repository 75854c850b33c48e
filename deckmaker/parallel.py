"""Shares work between threads, for libraries that let go of Python's lock while they run.

Processes would run a user's script again on Windows, and would each need memory of their own.
"""

import functools
import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import closing, nullcontext
from contextvars import copy_context
from typing import TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
THREADS = min(_CORES or 1, 6)
"""A core each, up to a number that bounds the memory. No result depends on how many there are."""


class cached_property(functools.cached_property[_Result]):  # noqa: N801
    """Without the lock by which, until Python 3.12, all of a class's objects take turns."""

    lock = property(lambda _: nullcontext(), lambda *_: None)


def in_parallel(
    work: Callable[[_Item], _Result], items: Iterable[_Item]
) -> closing[Generator[_Result, None, None]]:
    """For a `with` block: results and errors as `map` gives them, in the items' order.

    Leaving the block drops the work that has not begun, and waits for the rest, so each piece
    should be short. The work sees the caller's context, such as the language.
    """
    return closing(_results(work, items))


def _results(
    work: Callable[[_Item], _Result], items: Iterable[_Item]
) -> Generator[_Result, None, None]:
    from concurrent.futures import Future, ThreadPoolExecutor

    pool, pending = ThreadPoolExecutor(THREADS), deque[Future[_Result]]()
    try:
        for item in items:
            pending.append(pool.submit(copy_context().run, work, item))
            if len(pending) > 2 * THREADS:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
