"""Writes paths, and SVG that has only plain shapes, as the operators of a PDF.

Nearly all of our drawings and many icons qualify. That is several times quicker than cairosvg,
and needs no cairo library.
"""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from PIL import ImageColor

from deckmaker.drawing.geometry import Matrix, Path, at
from deckmaker.drawing.graphics import BLACK, Shape, Vector, cached_with_art
from deckmaker.drawing.svg_paths import numbers, read_path, read_transform

_STEPS = {"M": "%.3f %.3f m", "L": "%.3f %.3f l", "C": "%.3f %.3f " * 3 + "c", "Z": "h"}

_INHERITED = {
    "fill": BLACK,
    "fill-rule": "nonzero",
    "stroke": "none",
    "stroke-width": "1",
    "stroke-linecap": "butt",
    "stroke-linejoin": "miter",
}
_SHAPES = {
    "path": {"d"},
    "polygon": {"points"},
    "circle": {"cx", "cy", "r"},
    "ellipse": {"cx", "cy", "rx", "ry"},
    "rect": {"x", "y", "width", "height", "rx"},
}
_ANYWHERE = {*_INHERITED, "id", "transform", "clip-path", "clip-rule"}
_VIEWPORT = {"x", "y", "width", "height", "viewBox", "preserveAspectRatio"}
_ATTRIBUTES = {
    "svg": {*_INHERITED, *_VIEWPORT, "{http://www.w3.org/XML/1998/namespace}space"},
    "g": _ANYWHERE,
    **{tag: {*_ANYWHERE, *own, "opacity"} for tag, own in _SHAPES.items()},
}
_CAPS, _JOINS = ("butt", "round", "square"), ("miter", "round", "bevel")

_TRUSTED = {
    "d": re.compile(r"(?!.*(?<![.\d])\d{6})\s*[Mm][^eE]*", re.DOTALL),
    "fill": re.compile(r"#(?:[0-9a-fA-F]{3}){1,2}"),
    **dict.fromkeys(["cx", "cy", "r", "rx", "ry"], re.compile(r"\d{0,5}\.\d+|\d{1,5}")),
}
"""All that a user's drawing may have. Its paths have been repaired, but may hold vast numbers."""


@dataclass(frozen=True)
class PlainShapes:
    operators: str
    """They draw in the artwork's box."""
    opacities: Mapping[str, float]
    """By the names that the operators use."""


@cached_with_art
def plain_shapes(art: Vector) -> PlainShapes | None:
    """Converts a drawing to PDF operators. None if it has more than plain shapes."""
    root = ElementTree.fromstring(art.svg)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    if art.foreign and not _is_simple(art, root):
        return None
    reader = _Reader(root)
    try:
        left, top, width, height = numbers(root.get("viewBox", ""))
        scale = min(art.width / width, art.height / height)
        fit = at(art.width / 2, art.height / 2, scale=scale)
        fit @= at(-left - width / 2, -top - height / 2)
        operators = [transform(fit), "4 M", *reader.drawn(root, _INHERITED)]
    except ValueError:
        return None
    return PlainShapes("\n".join(operators), reader.opacities)


def trace(path: Path) -> str:
    numbers = [number for _, points in path.steps for point in points for number in point]
    return " ".join([_STEPS[verb] for verb, _ in path.steps]) % tuple(numbers)


def transform(matrix: Matrix) -> str:
    return "%.6f %.6f %.6f %.6f %.4f %.4f cm" % matrix  # noqa: UP031 (twice as quick)


@lru_cache(maxsize=1024)
def colours(fill: str | None, stroke: str | None = None) -> str:
    return " ".join(
        " ".join([*(f"{level / 255:.4f}" for level in ImageColor.getrgb(colour)[:3]), operator])
        for colour, operator in ((fill, "rg"), (stroke, "RG"))
        if colour
    )


def painted(shape: Shape) -> str:
    if not shape.path.steps:
        return ""
    paint = colours(shape.fill, shape.stroke)
    if shape.stroke:
        dash, ends = " ".join(f"{length:.4f}" for length in shape.dash), int(shape.rounded)
        paint += f" {shape.weight:.5f} w [{dash}] 0 d {ends} J {ends} j"
    return f"{paint} {trace(shape.path)} {_painting(shape.fill, shape.stroke)}"


def _is_simple(art: Vector, root: Element) -> bool:
    """Whether it is only filled shapes, at a scale that suits a PDF's few decimals."""
    box = numbers(root.get("viewBox", ""))
    if len(box) != 4 or min(box[2:]) < 8 or max(map(abs, box)) > 20000:
        return False
    is_undistorted = math.isclose(box[2] * art.height, box[3] * art.width, rel_tol=1e-6)
    return (
        is_undistorted
        and {*root.keys()} <= _VIEWPORT
        and all(
            (part.tag == "g" or (_SHAPES.get(part.tag, {""}) <= {*part.keys()} and not len(part)))
            and all(
                name in _TRUSTED and _TRUSTED[name].fullmatch(value) for name, value in part.items()
            )
            for child in root
            for part in child.iter()
        )
    )


class _Reader:
    """Turns SVG elements into operators, and raises ValueError at any that it does not know."""

    def __init__(self, root: Element) -> None:
        self._clips = {f"url(#{clip.get('id')})": clip for clip in root.iter("clipPath")}
        self.opacities: dict[str, float] = {}

    def drawn(self, element: Element, inherited: Mapping[str, str]) -> Iterator[str]:
        if element.tag in ("defs", "clipPath"):
            return
        own = element.attrib
        if element.tag not in _ATTRIBUTES or not own.keys() <= _ATTRIBUTES[element.tag]:
            raise ValueError(element.tag)
        style = {name: own.get(name, value) for name, value in inherited.items()}
        yield "q"
        if "transform" in own:
            yield transform(Matrix(*read_transform(own["transform"])))
        if "clip-path" in own:
            yield self._clipped(self._clips[own["clip-path"]])
        if element.tag in _SHAPES:
            yield from self._painted(element, style)
        for child in element:
            yield from self.drawn(child, style)
        yield "Q"

    def _clipped(self, clip: Element) -> str:
        (shape,) = clip
        if clip.keys() != ["id"] or not shape.attrib.keys() <= _SHAPES.get(shape.tag, set()):
            raise ValueError(clip.tag)
        return f"{trace(read_path(_path_data(shape)))} W n"

    def _painted(self, shape: Element, style: Mapping[str, str]) -> Iterator[str]:
        weight = float(style["stroke-width"])
        fill = None if style["fill"] == "none" else style["fill"]
        stroke = None if style["stroke"] == "none" or not weight else style["stroke"]
        if opacity := shape.get("opacity"):
            if fill and stroke:
                raise ValueError("the fill would show through the stroke")
            self.opacities[name := f"alpha{len(self.opacities)}"] = float(opacity)
            yield f"/{name} gs"
        if stroke:
            cap, join = _CAPS.index(style["stroke-linecap"]), _JOINS.index(style["stroke-linejoin"])
            yield f"{weight:.4f} w {cap} J {join} j"
        if outline := trace(read_path(_path_data(shape))):
            rule = "*" if fill and style["fill-rule"] == "evenodd" else ""
            yield f"{colours(fill, stroke)} {outline} {_painting(fill, stroke)}{rule}"


def _path_data(shape: Element) -> str:
    def lengths(*names: str) -> list[float]:
        return [float(shape.get(name, 0)) for name in names]

    match shape.tag:
        case "path":
            return shape.get("d", "")
        case "polygon":
            return f"M{shape.get('points')}Z"
        case "circle" | "ellipse":
            x, y, rx, ry = lengths(
                "cx", "cy", *(("r", "r") if "r" in shape.attrib else ("rx", "ry"))
            )
            half = f"A{rx} {ry} 0 0 1"
            return f"M{x + rx} {y}{half} {x - rx} {y}{half} {x + rx} {y}Z"
        case "rect":
            x, y, width, height, radius = lengths("x", "y", "width", "height", "rx")
            rx, ry = min(radius, width / 2), min(radius, height / 2)
            across, down, corner = width - 2 * rx, height - 2 * ry, f"a{rx} {ry} 0 0 1"
            return (
                f"M{x + rx} {y}h{across}{corner} {rx} {ry}v{down}{corner} {-rx} {ry}"
                f"h{-across}{corner} {-rx} {-ry}v{-down}{corner} {rx} {-ry}Z"
            )
    raise ValueError(shape.tag)


def _painting(fill: str | None, stroke: str | None) -> str:
    return ("B" if stroke else "f") if fill else ("S" if stroke else "n")
