"""Answers @media and @supports as a browser does that shows the drawing in a light theme."""

import operator
from collections.abc import Callable
from itertools import groupby, pairwise

from deckmaker.items.pictures.svg.properties import longhands, plain_value
from deckmaker.items.pictures.svg.values import (
    Ruler,
    Token,
    function,
    significant,
    split,
    text_of,
    unsupported,
    word,
)

_SCREEN = {"prefers-color-scheme": "light", "hover": "hover", "pointer": "fine", "color": "8"}
_SCREEN |= dict.fromkeys(("prefers-reduced-motion", "prefers-contrast"), "no-preference")
_SCREEN |= dict.fromkeys(("forced-colors", "inverted-colors", "-ms-high-contrast"), "none")
_SCREEN |= {"color-gamut": "srgb", "monochrome": "0", "dynamic-range": "standard"}
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_COMPARISONS |= {"=": operator.eq, ":": operator.eq, "min:": operator.ge, "max:": operator.le}


def media_applies(tokens: list[Token], size: tuple[float, float]) -> bool:
    return any(_holds(query, lambda test: _has(test, size)) for query in split(tokens))


def is_supported(tokens: list[Token]) -> bool:
    return _holds(significant(tokens), _is_valid)


def _holds(tokens: list[Token], test: Callable[[list[Token]], bool]) -> bool:
    words = [word(token) for token in tokens]
    if words[:1] == ["not"]:
        return not _holds(tokens[1:], test)
    answers = []
    for token in tokens:
        if token.type == "() block" and (inner := significant(token.content)):
            is_group = inner[0].type == "() block" or word(inner[0]) == "not"
            answers.append(_holds(inner, test) if is_group else test(inner))
        elif word(token) not in ("and", "or", "only"):
            answers.append(word(token) in ("all", "screen") or function(token) == "selector")
    return any(answers) if "or" in words else all(answers)


def _has(test: list[Token], size: tuple[float, float]) -> bool:
    name, (width, height) = word(test[0]), size
    features = _SCREEN | {"orientation": "landscape" if width > height else "portrait"}
    if name in features:
        is_on = features[name] not in ("none", "no-preference", "0")
        return features[name] == text_of(test[2:]).lower() if test[2:] else is_on
    sides = {"width": width, "height": height}
    bound = name[:3] if name.startswith(("min-", "max-")) else ""
    values, signs = [], []
    for is_sign, group in groupby(test, lambda token: token.type == "literal"):
        if is_sign:
            signs.append(_COMPARISONS.get(bound + "".join(token.value for token in group)))
        elif (token := next(group)).type in ("number", "dimension"):
            values.append(Ruler().length(token, 0))
        elif (side := word(token).removeprefix(f"{bound}-")) in sides:
            values.append(sides[side])
        else:
            raise unsupported(f"the media query ({text_of(test)})")
    return all(sign and sign(*pair) for sign, pair in zip(signs, pairwise(values), strict=False))


def _is_valid(test: list[Token]) -> bool:
    try:
        for name in longhands(word(test[0])):
            plain_value(name, " ".join(text_of([token]) for token in test[2:]), Ruler(), "black")
    except ValueError:
        return False
    return not word(test[0]).startswith(("-moz-", "-ms-"))
