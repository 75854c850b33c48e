"""Replaces var() by the values of custom properties."""

from collections.abc import Callable, Mapping
from contextlib import suppress

import tinycss2

from deckmaker.items.pictures.svg.parsing import too_complex
from deckmaker.items.pictures.svg.values import Token, function, significant

Variables = Mapping[str, str | None]

_LONGEST_VALUE = 10_000
"""Variables made of variables can double in length at each step."""


def defined(own: Mapping[str, str], inherited: Variables) -> Variables:
    """The variables in force on an element. One that depends on itself has no value."""
    done: dict[str, str | None] = {}

    def value_of(name: str) -> str | None:
        if own.get(name, "inherit") in ("inherit", "unset"):
            return inherited.get(name)
        if name not in done:
            done[name] = None
            with suppress(ValueError):
                done[name] = None if own[name] == "initial" else substituted(own[name], value_of)
        return done[name]

    return {**inherited, **{name: value_of(name) for name in own}} if own else inherited


def substituted(css: str, value_of: Callable[[str], str | None]) -> str:
    def joined(tokens: list[Token]) -> str:
        pieces, length = [], 0
        for token in tokens:
            pieces.append(replaced(token))
            if (length := length + len(pieces[-1])) > _LONGEST_VALUE:
                raise too_complex("a variable that grows too long")
        return "".join(pieces)

    def replaced(token: Token) -> str:
        if token.type == "error":
            raise ValueError("unbalanced brackets or quotes")
        if function(token) == "var":
            name, *_ = significant(token.arguments)
            if (value := value_of(name.serialize())) is None:
                value = joined(token.arguments[token.arguments.index(",") + 1 :])
            return f" {value} "
        if token.type == "function":
            return f"{token.name}({joined(token.arguments)})"
        return f"({joined(token.content)})" if token.type == "() block" else str(token.serialize())

    if "var(" not in css.lower():
        return css
    return joined(tinycss2.parse_component_value_list(css)).strip()
