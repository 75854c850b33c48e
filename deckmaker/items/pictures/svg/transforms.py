"""CSS transforms and SVG's transform attribute become matrices."""

import math
import re
from collections.abc import Mapping

from fontTools.misc.transform import Identity, Transform

from deckmaker.drawing.svg_paths import numbers
from deckmaker.items.pictures.svg.values import (
    Box,
    Ruler,
    Token,
    function,
    parts,
    quantity,
    significant,
    unsupported,
    word,
)

STEPS = "translate", "rotate", "scale", "transform"
PROPERTIES = (*STEPS, "transform-origin", "transform-box")
PAINT_TRANSFORMS = dict.fromkeys(("linearGradient", "radialGradient"), "gradientTransform")
PAINT_TRANSFORMS |= {"pattern": "patternTransform"}
_ANY_BOX = (0, 0, 1, 1)


def from_attribute(text: str) -> Transform:
    matrix = Identity
    for name, arguments in re.findall(r"\b(\w+)\s*\(([^()]*)\)", text):
        try:
            matrix = matrix.transform(_step(name.lower(), numbers(arguments)))
        except ValueError:
            return Identity
    return matrix


def from_style(style: Mapping[str, str], ruler: Ruler, box: Box) -> Transform:
    matrix = Identity
    for name in STEPS:
        matrix = matrix.transform(_property(name, parts(style.get(name, "none")), ruler, box))
    return matrix


def check(name: str, tokens: list[Token]) -> None:
    if name in STEPS:
        _property(name, tokens, Ruler(), _ANY_BOX)
    elif name == "transform-origin":
        Ruler().position(tokens, _ANY_BOX)


def about(matrix: Transform, x: float, y: float) -> Transform:
    return Identity.translate(x, y).transform(matrix).translate(-x, -y)


def _property(name: str, tokens: list[Token], ruler: Ruler, box: Box) -> Transform:
    if word(tokens[0]) == "none":
        return Identity
    if name == "rotate" and len(tokens) == 2:
        return _function(name + word(tokens[0]), tokens[1:], ruler, box)
    if name != "transform":
        return _function(name + "3d" * (len(tokens) > 2), tokens, ruler, box)
    if sum(function(token) in ("rotatex", "rotatey") for token in tokens) > 1:
        raise unsupported("a transform in three dimensions")
    matrix = Identity
    for token in tokens:
        arguments = [part for part in significant(getattr(token, "arguments", ())) if part != ","]
        matrix = matrix.transform(_function(function(token), arguments, ruler, box))
    return matrix


def _function(name: str, arguments: list[Token], ruler: Ruler, box: Box) -> Transform:
    if name in ("perspective", "matrix3d", "rotate3d"):
        raise unsupported(f"a transform in three dimensions, {name}()")
    needs_units = name.startswith(("translate", "rotate", "skew"))
    if needs_units and any(token.type == "number" and token.value for token in arguments):
        raise ValueError("no unit")
    if name.startswith("translate"):
        sides = (box[3],) if name == "translatey" else (*box[2:], 0)
        return _step(name, [ruler.length(*pair) for pair in zip(arguments, sides, strict=False)])
    if name == "rotate" and len(arguments) > 1:
        raise ValueError("only the attribute takes a centre")
    return _step(name, [quantity(token) for token in arguments])


def _step(name: str, values: list[float]) -> Transform:
    match name, *values:
        case "matrix", *six if len(six) == 6:
            return Transform(*values)
        case ("translate" | "translatex", _) | ("translate", _, _) | ("translate3d", _, _, _):
            return Identity.translate(*values[:2])
        case "translatey", _:
            return Identity.translate(0, values[0])
        case ("scale", _) | ("scale", _, _) | ("scale3d", _, _, _):
            return Identity.scale(*values[:2])
        case "scalex" | "scaley" | "rotatey" | "rotatex", _:
            factor = math.cos(math.radians(values[0])) if "rotate" in name else values[0]
            return Identity.scale(*((factor, 1) if name in ("scalex", "rotatey") else (1, factor)))
        case ("rotate" | "rotatez", _) | ("rotate", _, _, _):
            return about(Identity.rotate(math.radians(values[0])), *(values[1:] or (0, 0)))
        case ("skew" | "skewx", _) | ("skew", _, _):
            return Identity.skew(*map(math.radians, values))
        case "skewy", _:
            return Identity.skew(0, math.radians(values[0]))
        case "translatez" | "scalez", _:
            return Identity
    raise ValueError("not a transform")
