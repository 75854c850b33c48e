"""The CSS properties that change a drawing, and how each is written as an attribute."""

import re
from functools import lru_cache

from deckmaker.svg.geometry import TRANSFORM_PROPERTIES, check_transform
from deckmaker.svg.parsing import links_outside, unsupported
from deckmaker.svg.values import (
    Ruler,
    Token,
    function,
    in_linear_light,
    number_list,
    plain_colour,
    quantity,
    split,
    text_of,
    tokens_of,
    urls,
    word,
)


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_COLOURS = _names("fill stroke color stop-color flood-color lighting-color background-color")
_OPACITIES = _names("opacity fill-opacity stroke-opacity stop-opacity flood-opacity")
_LENGTHS = _names("stroke-width stroke-dashoffset stroke-dasharray letter-spacing word-spacing")
_MARKERS = _names("marker-start marker-mid marker-end")
_BOXED = _names("rect image use svg foreignObject")
GEOMETRY = dict.fromkeys(("x", "y", "width", "height"), _BOXED)
GEOMETRY |= dict.fromkeys(("cx", "cy"), _names("circle ellipse"))
GEOMETRY |= dict.fromkeys(("rx", "ry"), _names("rect ellipse"))
GEOMETRY |= {"r": _names("circle"), "d": _names("path")}
"""The properties that are sizes of shapes, each with the elements that have it."""

_KEYWORDS = {
    "fill-rule": "nonzero evenodd",
    "clip-rule": "nonzero evenodd",
    "stroke-linecap": "butt round square",
    "stroke-linejoin": "miter round bevel",
    "visibility": "visible hidden collapse",
    "text-anchor": "start middle end",
    "transform-box": "view-box fill-box stroke-box content-box border-box",
}
INITIAL = {name: words.split()[0] for name, words in _KEYWORDS.items() if name != "transform-box"}
INITIAL |= dict.fromkeys(("stroke", "stroke-dasharray", *_MARKERS), "none")
INITIAL |= dict.fromkeys(("fill-opacity", "stroke-opacity", "stroke-width"), "1")
INITIAL |= dict.fromkeys(("stroke-dashoffset", "letter-spacing", "word-spacing"), "0")
INITIAL |= dict.fromkeys(("font-style", "font-weight", "font-variant", "paint-order"), "normal")
INITIAL |= {"fill": "black", "color": "black", "stroke-miterlimit": "4", "font-size": "16"}
INITIAL |= {"font-family": "serif"}
"""The inherited properties, each with its initial value."""

ATTRIBUTES = (_COLOURS - {"background-color"}) | _OPACITIES | INITIAL.keys()
ATTRIBUTES |= _names("""alignment-baseline baseline-shift clip-path color-interpolation-filters
    direction display dominant-baseline filter font-stretch image-rendering mask mask-type overflow
    shape-rendering text-decoration text-rendering transform-origin unicode-bidi vector-effect
    writing-mode""")
"""The properties that a file may also give as attributes."""
ONLY_IN_STYLE = _names("mix-blend-mode isolation font-kerning")
UNSUPPORTED = _names("""offset offset-path backdrop-filter text-shadow text-transform zoom
    box-shadow border-radius background-image mask-size mask-position""")
_KNOWN = ATTRIBUTES | _COLOURS | GEOMETRY.keys() | ONLY_IN_STYLE | UNSUPPORTED
_KNOWN |= {*TRANSFORM_PROPERTIES, "white-space"}
WIDE_KEYWORDS = _names("inherit initial unset revert revert-layer")

_ALIASES = {"mask-image": "mask", "background": "background-color"}
_ALIASES |= {"text-decoration-line": "text-decoration"}
_FONT_SIZES = {"xx-small": 9, "x-small": 10, "small": 13, "medium": 16, "large": 18}
_FONT_SIZES |= {"x-large": 24, "xx-large": 32, "xxx-large": 48}
_FONT_PARTS = "font-style", "font-variant", "font-weight", "font-size", "font-family"
_ALREADY_PLAIN = re.compile(r"none|#(?:[0-9a-fA-F]{3}){1,2}")


def longhands(name: str) -> tuple[str, ...]:
    """Lists the properties that a declaration sets, of those that change a drawing."""
    name = _ALIASES.get(name.removeprefix("-webkit-"), name.removeprefix("-webkit-"))
    if name in ("font", "marker"):
        return _FONT_PARTS if name == "font" else tuple(sorted(_MARKERS))
    return (name,) if name in _KNOWN else ()


def part_of_font(name: str, css: str) -> str:
    """Picks one property out of the `font` shorthand."""
    tokens = tokens_of(css)
    found = dict.fromkeys(_FONT_PARTS, "normal")
    for index, token in enumerate(tokens):
        if token.type in ("dimension", "percentage", "function") or word(token) in _FONT_SIZES:
            family = tokens[index + (3 if "/" in tokens else 1) :]
            found["font-family"] = " ".join(text_of([part]) for part in family)
            return (found | {"font-size": token.serialize()})[name]
        if token.type == "number" or word(token) in ("bold", "bolder", "lighter"):
            found["font-weight"] = token.serialize()
        elif word(token) in ("italic", "oblique", "small-caps"):
            found["font-variant" if word(token) == "small-caps" else "font-style"] = word(token)
    raise ValueError("no font size")


def plain_value(name: str, css: str, ruler: Ruler, colour: str) -> str:
    """Writes a value in the form that every renderer reads. `colour` is currentColor."""
    if name in ("fill", "stroke") and _ALREADY_PLAIN.fullmatch(css):
        return css
    return (_cached_plain_value if len(css) < 200 else _plain_value)(name, css, ruler, colour)


def _plain_value(name: str, css: str, ruler: Ruler, colour: str) -> str:
    first, *rest = tokens = tokens_of(css)
    for address in urls(tokens):
        if not re.fullmatch(r"#[^/\\]*|", address):
            raise (
                unsupported(f"a picture in {name}")
                if address.startswith("data:")
                else links_outside(address)
            )
    if name in UNSUPPORTED and word(first) != "none" and css not in ("0", "0px", "1", "normal"):
        raise unsupported(f"the style {name}")
    if name in _COLOURS:
        return _paint(name, tokens, colour)
    if name in _OPACITIES:
        return number_list(min(max(quantity(first), 0), 1))
    if name == "font-size":
        sizes = _FONT_SIZES | {"larger": ruler.font_size * 1.2, "smaller": ruler.font_size / 1.2}
        return number_list(sizes.get(word(first)) or ruler.length(first, ruler.font_size))
    if name == "d":
        return "".join(t.value for t in getattr(first, "arguments", ()) if t.type == "string")
    if name in _LENGTHS or name in GEOMETRY:
        if word(first) in ("none", "normal", "auto"):
            return word(first)
        return number_list(*(ruler.length(t, ruler.whole(name)) for t in tokens if t != ","))
    if name in _KEYWORDS and (rest or word(first) not in _KEYWORDS[name].split()):
        raise ValueError("no such keyword")
    if name in TRANSFORM_PROPERTIES:
        check_transform(name, tokens)
    if name == "mask" and (rest or not (word(first) == "none" or any(urls(tokens)))):
        raise unsupported(f"the mask {css}")
    if name == "filter":
        return " ".join(_filter(token, ruler, colour) for token in tokens)
    if name == "font-family":
        return css
    return " ".join(_link(token) or word(token) or text_of([token]) for token in tokens)


_cached_plain_value = lru_cache(maxsize=4096)(_plain_value)


def _link(token: Token) -> str:
    return "".join(f"url({address})" for address in urls([token]))


def _paint(name: str, tokens: list[Token], colour: str) -> str:
    # Inkscape puts a printer's colour after the sRGB one.
    first, *rest = (token for token in tokens if function(token) != "icc-color")
    if name == "background-color" and (rest or function(first).endswith("gradient")):
        raise unsupported("a background that is more than a colour")
    if link := _link(first):
        return f"{link} {_paint(name, rest, colour)}" if rest else link
    if rest:
        raise ValueError("more than one colour")
    if name in ("fill", "stroke") and word(first) in ("none", "context-fill", "context-stroke"):
        return word(first)
    return plain_colour(first, colour)


def _filter(token: Token, ruler: Ruler, colour: str) -> str:
    if function(token) != "drop-shadow":
        return _link(token) or word(token) or text_of([token])
    lengths = []
    for part in split(token.arguments)[0]:
        if part.type in ("number", "dimension") or function(part) == "calc":
            lengths.append(ruler.length(part, 0))
        else:
            colour = plain_colour(part, colour)
    # resvg takes a shadow's colour to be linear, and would lighten it.
    return f"drop-shadow({in_linear_light(colour)} {number_list(*lengths)})"
