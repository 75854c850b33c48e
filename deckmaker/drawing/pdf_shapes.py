"""Writes paths, and SVG that has only plain shapes, as the operators of a PDF.

Nearly all of our drawings and many icons qualify. That is several times quicker than cairosvg,
and needs no cairo library. pdfium also renders their masks ten times as quickly as resvg.
"""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from PIL import Image, ImageColor

from deckmaker.drawing.geometry import Matrix, Path, at, rectangle
from deckmaker.drawing.glyphs import outlines
from deckmaker.drawing.graphics import (
    BLACK,
    Art,
    Graphic,
    Group,
    Placed,
    Raster,
    Shape,
    Sketch,
    Text,
    Vector,
    cached_with_art,
    placements,
)
from deckmaker.drawing.pixels import pixel_size, rasterise, scaled_alpha, using_pdfium
from deckmaker.drawing.svg_paths import numbers, read_path, read_transform

_STEPS = {"M": "%.3f %.3f m ", "L": "%.3f %.3f l ", "C": "%.3f %.3f " * 3 + "c ", "Z": "h "}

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


FAINTEST_INK = 8
"""Alpha below this, 3%, does not show in print."""
_STENCIL_SIDE = 512

_BEFORE_FILL, _FAR_AWAY = (
    re.compile(r" (?=f\*?$)", re.MULTILINE),
    " -30000 -30000 m -29999 -30000 l ",
)
"""pdfium rounds a path that is only an upright rectangle to whole pixels, and so loses ink."""
_ONE_PAGE_PDF = """%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 {width} {height}] /Contents 4 0 R>> endobj
4 0 obj <</Length {length}>> stream
{operators}
endstream endobj
trailer <</Root 1 0 R>>
"""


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


def coverage(art: Art, longer_side: int) -> Image.Image:
    """Renders a mask of the ink. Translucent or very fine ink may count for more than it is."""
    if isinstance(art, Raster):
        return scaled_alpha(art, longer_side)
    return opaquely_drawn(art, longer_side).getchannel("A")


def opaquely_drawn(art: Art, longer_side: int) -> Image.Image:
    """As `rasterise`, but plain shapes may lose their translucency, and bitmaps their colours."""
    pieces = (piece.art for piece in placements([Placed(art)]))
    if not all(plain_shapes(piece) for piece in pieces if isinstance(piece, Vector)):
        return rasterise(art, longer_side)
    import pypdfium2  # Bitmaps do without.

    width, height = pixel_size(art, longer_side)
    to_page = Matrix(a=width / art.width, d=-height / art.height, f=height)
    operators = _BEFORE_FILL.sub(_FAR_AWAY, "\n".join([transform(to_page), *_art_operators(art)]))
    pdf = _ONE_PAGE_PDF.format(
        width=width, height=height, length=len(operators), operators=operators
    )
    # What is left open would be closed by the garbage collector, outside the lock.
    with (
        using_pdfium,
        closing(pypdfium2.PdfDocument(pdf.encode())) as document,
        closing(document[0]) as page,
        closing(page.render(fill_color=(0, 0, 0, 0), rev_byteorder=True)) as bitmap,
    ):
        image: Image.Image = bitmap.to_pil().copy()
        return image


def trace(path: Path) -> str:
    return path.written(_STEPS).rstrip()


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
    if shape.path.is_empty:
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
        return f"{_traced(_path_data(shape))} W n"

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
        if outline := _traced(_path_data(shape)):
            rule = "*" if fill and style["fill-rule"] == "evenodd" else ""
            yield f"{colours(fill, stroke)} {outline} {_painting(fill, stroke)}{rule}"


@lru_cache(maxsize=512)  # Our own drawings share many shapes, and come in several inks.
def _traced(data: str) -> str:
    return trace(read_path(data))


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


def _art_operators(art: Art) -> Iterator[str]:
    if isinstance(art, Sketch):
        yield from _graphics_operators(art.graphics)
    elif isinstance(art, Raster):
        yield _stencil(art)
    elif shapes := plain_shapes(art):
        yield shapes.operators


def _stencil(art: Raster) -> str:
    """Paints wherever the bitmap has ink that would show."""
    alpha = scaled_alpha(art, _STENCIL_SIDE)
    bits = alpha.point([0] * FAINTEST_INK + [255] * (256 - FAINTEST_INK), "1").tobytes().hex()
    fit = transform(Matrix(a=art.width, d=-art.height, f=art.height))
    return f"{fit} BI /W {alpha.width} /H {alpha.height} /IM true /D [1 0] /F /AHx ID {bits}> EI"


def _graphics_operators(graphics: Iterable[Graphic]) -> Iterator[str]:
    for graphic in graphics:
        yield "q"
        match graphic:
            case Placed(art, matrix):
                yield f"{transform(matrix)} {trace(rectangle(0, 0, art.width, art.height))} W n"
                yield from _art_operators(art)
            case Shape():
                yield painted(graphic)
            case Text():
                yield painted(Shape(outlines(graphic), graphic.colour))
            case Group():
                yield transform(graphic.matrix)
                if graphic.clip:
                    yield f"{trace(graphic.clip)} W n"
                yield from _graphics_operators(graphic.graphics)
        yield "Q"
