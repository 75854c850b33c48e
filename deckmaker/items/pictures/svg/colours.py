"""Every CSS colour becomes sRGB, as a browser shows it in a light theme."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tinycss2.color4 import Color, parse_color

from deckmaker.items.pictures.svg.values import Token, function, parts, split, unsupported, word

if TYPE_CHECKING:
    import coloraide

_NAMES = {"rebeccapurple": "#639", "graytext": "gray", "linktext": "#00e", "buttonface": "#efefef"}
_NAMES |= dict.fromkeys(("canvastext", "windowtext", "buttontext", "fieldtext"), "black")
_NAMES |= dict.fromkeys(("canvas", "window", "field"), "white")
_SPACES = {"xyz": "xyz-d65"}


def plain_colour(token: Token, current: str) -> str:
    colour = _parsed(token, current)
    if colour.space in ("srgb", "hsl", "hwb"):
        channels = colour.to("srgb").coordinates
    else:
        channels = _convertible(colour).convert("srgb").coords(nans=False)
    return _written(channels, colour.alpha)


def in_linear_light(plain: str) -> str:
    colour = parse_color(plain)
    return _written(_convertible(colour).convert("srgb-linear").coords(), colour.alpha)


def _written(channels: Iterable[float], alpha: float) -> str:
    red, green, blue = (int(min(max(channel, 0), 1) * 255 + 0.5) for channel in channels)
    if alpha < 1:
        return f"rgba({red},{green},{blue},{alpha:.4f})"
    return f"#{red:02x}{green:02x}{blue:02x}"


def _parsed(token: Token, current: str) -> Color:
    if name := (_NAMES | {"currentcolor": current}).get(word(token)):
        return parse_color(name)
    if function(token) == "light-dark":
        (light,), _ = split(token.arguments)
        return _parsed(light, current)
    if function(token) == "color-mix":
        return _mixed(token, current)
    if colour := parse_color(token):
        return colour
    if function(token) == "contrast-color" or any(
        function(part) or word(part) == "from" for part in getattr(token, "arguments", ())
    ):
        raise unsupported(f"the colour {token.serialize()}")
    raise ValueError("not a colour")


def _convertible(colour: Color) -> "coloraide.Color":
    import coloraide

    colour = colour.to("srgb" if colour.space in ("hsl", "hwb") else colour.space)
    return coloraide.Color(colour.space, colour.coordinates, colour.alpha)


def _mixed(token: Token, current: str) -> Color:
    *method, first, second = split(token.arguments)
    _, space, hue, *_ = *map(word, method[0] if method else parts("in oklab")), "shorter"
    colours, shares = [], []
    for part in first, second:
        (colour,) = (t for t in part if t.type != "percentage")
        colours.append(_convertible(_parsed(colour, current)))
        shares.append(next((t.value / 100 for t in part if t.type == "percentage"), None))
    one = shares[0] if shares[0] is not None else 0.5 if shares[1] is None else 1 - shares[1]
    other = 1 - one if shares[1] is None else shares[1]
    if one + other <= 0:
        raise ValueError("nothing to mix")
    mix = colours[0].mix(
        colours[1], other / (one + other), space=_SPACES.get(space, space), hue=hue
    )
    return Color("srgb", mix.convert("srgb").coords(nans=False), mix.alpha() * min(one + other, 1))
