"""Reads the JSON that the browser sends."""

from typing import Any, TypeVar

from flask import request

from deckmaker.messages import DeckmakerError

T = TypeVar("T")


def field(source: Any, name: str, kind: type[T]) -> T:
    """One member of a JSON object from the browser. A missing one is empty, zero or false."""
    value = source.get(name, kind()) if isinstance(source, dict) else None
    if not isinstance(value, kind):
        raise DeckmakerError(f"The request's {name} is not in the expected form.")
    return value


def sent(name: str, kind: type[T]) -> T:
    return field(request.get_json(), name, kind)
