"""Remembers what is worked out from artwork, without keeping the artwork alive."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

from deckmaker.drawing.graphics import Art

_Function = TypeVar("_Function", bound=Callable[..., Any])


def cached_with_art(function: _Function) -> _Function:
    """Keep results for as long as the first argument lives. They must not refer to it."""
    kept: WeakKeyDictionary[Art, dict[Hashable, Any]] = WeakKeyDictionary()

    @wraps(function)
    def cached(art: Art, *arguments: Hashable) -> Any:
        results = kept.setdefault(art, {})
        if arguments not in results:
            results[arguments] = function(art, *arguments)
        return results[arguments]

    return cast(_Function, cached)
