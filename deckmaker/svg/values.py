"""Reads CSS values: tokens, lengths, angles, variables and colours.

A ValueError means that a value is invalid, so that a browser would pass over it. An SvgError means
that a browser would draw it, and we cannot.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import tinycss2
from tinycss2.color4 import Color, parse_color

from deckmaker.svg.parsing import too_complex, unsupported

if TYPE_CHECKING:
    import coloraide

Token = Any
Box = tuple[float, float, float, float]
"""Left, top, width and height, as in a viewBox."""
Variables = Mapping[str, str | None]

PIXELS_PER_UNIT = {
    "px": 1,
    "pt": 4 / 3,
    "pc": 16,
    "in": 96,
    "mm": 96 / 25.4,
    "cm": 96 / 2.54,
    "rem": 16,
}
_DEGREES = {"deg": 1, "grad": 0.9, "rad": 180 / math.pi, "turn": 360}
_SUMS: dict[str, Callable[[list[float]], float]] = {"calc": sum, "min": min, "max": max}
_SUMS["clamp"] = lambda terms: sorted(terms)[1]
_SIDES = {"left": 0, "top": 0, "center": 0.5, "right": 1, "bottom": 1}
_COLOUR_NAMES = {
    "rebeccapurple": "#639",
    "graytext": "gray",
    "linktext": "#00e",
    "buttonface": "#efefef",
}
_COLOUR_NAMES |= dict.fromkeys(("canvastext", "windowtext", "buttontext", "fieldtext"), "black")
_COLOUR_NAMES |= dict.fromkeys(("canvas", "window", "field"), "white")
_SPACES = {"xyz": "xyz-d65"}
_LONGEST_VALUE = 10_000
"""Variables made of variables can double in length at each step."""


def tokens_of(css: str) -> list[Token]:
    """Splits a value into tokens, without its spaces and comments."""
    return significant(tinycss2.parse_component_value_list(css))


def significant(tokens: Iterable[Token]) -> list[Token]:
    return [token for token in tokens if token.type not in ("whitespace", "comment")]


def text_of(tokens: Iterable[Token]) -> str:
    tokens = list(tokens)
    if any(token.type == "error" for token in tokens):
        raise ValueError("unbalanced brackets or quotes")
    return str(tinycss2.serialize(t for t in tokens if t.type != "comment")).strip()


def word(token: Token) -> str:
    """The keyword in lower case, or "" for any other token."""
    return str(token.lower_value) if token.type == "ident" else ""


def function(token: Token) -> str:
    """The function's name in lower case, or "" for any other token."""
    return str(token.lower_name) if token.type == "function" else ""


def split(tokens: Iterable[Token], separator: str = ",") -> list[list[Token]]:
    groups: list[list[Token]] = [[]]
    for token in significant(tokens):
        if token == separator or word(token) == separator:
            groups.append([])
        else:
            groups[-1].append(token)
    return groups


def urls(tokens: Iterable[Token]) -> Iterator[str]:
    for token in tokens:
        if token.type == "url":
            yield token.value.strip()
        elif function(token) in ("url", "src"):
            yield "".join(t.value for t in token.arguments if t.type == "string").strip()
        else:
            yield from urls(getattr(token, "arguments", getattr(token, "content", ())))


def number_list(*numbers: float) -> str:
    return " ".join(f"{number:.9g}" for number in numbers)


@dataclass(frozen=True)
class Ruler:
    """What relative lengths refer to at one place in a drawing."""

    view: tuple[float, float] = (300, 150)
    font_size: float = 16

    def length(self, token: Token, whole: float) -> float:
        half = self.font_size / 2
        return quantity(
            token, whole, PIXELS_PER_UNIT | {"em": self.font_size, "ex": half, "ch": half}
        )

    def whole(self, name: str) -> float:
        """What 100% is for the attribute."""
        if name in ("x", "cx", "rx", "x1", "x2", "width"):
            return self.view[0]
        if name in ("y", "cy", "ry", "y1", "y2", "height"):
            return self.view[1]
        return math.hypot(*self.view) / math.sqrt(2)

    def measure(self, attributes: Mapping[str, str], name: str, default: float = 0) -> float:
        try:
            return self.length(tokens_of(attributes.get(name, ""))[0], self.whole(name))
        except (ValueError, IndexError):
            return default

    def position(self, tokens: list[Token], box: Box) -> tuple[float, float]:
        """A point such as `center`, `top left` or `10px 50%`."""
        if len(tokens) == 4:
            raise unsupported("a position of four parts")
        across, down, *_ = *tokens, *tokens_of("center center")
        if word(across) in ("top", "bottom") or word(down) in ("left", "right"):
            if not (word(across) and word(down)):
                raise ValueError("only keywords may come in either order")
            across, down = down, across
        x, y = (
            _SIDES[word(token)] * side if word(token) in _SIDES else self.length(token, side)
            for token, side in ((across, box[2]), (down, box[3]))
        )
        return box[0] + x, box[1] + y


def quantity(token: Token, whole: float = 1, units: Mapping[str, float] = _DEGREES) -> float:
    """Evaluates a number, a value in `units`, a percentage of `whole`, or a calc() of those."""
    if token.type == "number":
        return float(token.value)
    if token.type == "percentage":
        return float(token.value) / 100 * whole
    if token.type == "dimension" and token.lower_unit in units:
        return float(token.value) * units[token.lower_unit]
    if token.type == "() block":
        return _sum(significant(token.content), whole, units)
    if function(token) in _SUMS:
        return float(
            _SUMS[function(token)]([_sum(t, whole, units) for t in split(token.arguments)])
        )
    if token.type in ("function", "dimension") or word(token) in ("pi", "e"):
        raise unsupported(f"the value {token.serialize()}")
    raise ValueError("not a number")


def _sum(tokens: list[Token], whole: float, units: Mapping[str, float]) -> float:
    terms: list[float] = []
    for sign, token in zip(["+", *tokens[1::2]], tokens[::2], strict=True):
        value = quantity(token, whole, units)
        if sign in ("+", "-"):
            terms.append(value if sign == "+" else -value)
        elif sign == "*" or (sign == "/" and value):
            terms[-1] *= value if sign == "*" else 1 / value
        else:
            raise ValueError("not a sum")
    return sum(terms)


def resolve_variables(own: Mapping[str, str], inherited: Variables) -> Variables:
    """Works out the variables in force on an element. One that depends on itself has no value."""
    done: dict[str, str | None] = {}

    def value_of(name: str) -> str | None:
        if own.get(name, "inherit") in ("inherit", "unset"):
            return inherited.get(name)
        if name not in done:
            done[name] = None
            with suppress(ValueError):
                done[name] = (
                    None if own[name] == "initial" else substitute_variables(own[name], value_of)
                )
        return done[name]

    return {**inherited, **{name: value_of(name) for name in own}} if own else inherited


def substitute_variables(css: str, value_of: Callable[[str], str | None]) -> str:
    """Replaces each var() by its value or its default."""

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


def plain_colour(token: Token, current: str) -> str:
    """Writes any CSS colour in sRGB, as a browser shows it in a light theme."""
    colour = _read_colour(token, current)
    if colour.space in ("srgb", "hsl", "hwb"):
        channels = colour.to("srgb").coordinates
    else:
        channels = _convertible(colour).convert("srgb").coords(nans=False)
    return _colour_text(channels, colour.alpha)


def in_linear_light(plain: str) -> str:
    colour = parse_color(plain)
    return _colour_text(_convertible(colour).convert("srgb-linear").coords(), colour.alpha)


def _colour_text(channels: Iterable[float], alpha: float) -> str:
    red, green, blue = (int(min(max(channel, 0), 1) * 255 + 0.5) for channel in channels)
    if alpha < 1:
        return f"rgba({red},{green},{blue},{alpha:.4f})"
    return f"#{red:02x}{green:02x}{blue:02x}"


def _read_colour(token: Token, current: str) -> Color:
    if name := (_COLOUR_NAMES | {"currentcolor": current}).get(word(token)):
        return parse_color(name)
    if function(token) == "light-dark":
        (light,), _ = split(token.arguments)
        return _read_colour(light, current)
    if function(token) == "color-mix":
        return _mixed(token, current)
    if colour := parse_color(token):
        return colour
    if function(token) == "contrast-color" or any(
        function(part) or word(part) == "from" for part in getattr(token, "arguments", ())
    ):
        raise unsupported(f"the colour {token.serialize()}")
    raise ValueError("not a colour")


def _mixed(token: Token, current: str) -> Color:
    *method, first, second = split(token.arguments)
    _, space, hue, *_ = *map(word, method[0] if method else tokens_of("in oklab")), "shorter"
    colours, shares = [], []
    for part in first, second:
        (colour,) = (t for t in part if t.type != "percentage")
        colours.append(_convertible(_read_colour(colour, current)))
        shares.append(next((t.value / 100 for t in part if t.type == "percentage"), None))
    one = shares[0] if shares[0] is not None else 0.5 if shares[1] is None else 1 - shares[1]
    other = 1 - one if shares[1] is None else shares[1]
    if one + other <= 0:
        raise ValueError("nothing to mix")
    mix = colours[0].mix(
        colours[1], other / (one + other), space=_SPACES.get(space, space), hue=hue
    )
    return Color("srgb", mix.convert("srgb").coords(nans=False), mix.alpha() * min(one + other, 1))


def _convertible(colour: Color) -> "coloraide.Color":
    import coloraide

    colour = colour.to("srgb" if colour.space in ("hsl", "hwb") else colour.space)
    return coloraide.Color(colour.space, colour.coordinates, colour.alpha)
