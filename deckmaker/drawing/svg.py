"""Graphics become an SVG document that needs no other file and no font."""

import base64
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from deckmaker.drawing.geometry import IDENTITY, Matrix, Path
from deckmaker.drawing.glyphs import outlines
from deckmaker.drawing.graphics import (
    Art,
    Graphic,
    Group,
    Page,
    Placed,
    Raster,
    Shape,
    Sketch,
    Text,
    Vector,
)
from deckmaker.own_output import MAKER, MAKER_ATTRIBUTE

SVG_NAMESPACE = "http://www.w3.org/2000/svg"
_NAMESPACES = {
    "xmlns": SVG_NAMESPACE,
    "xmlns:xlink": "http://www.w3.org/1999/xlink",
    "xmlns:inkscape": "http://www.inkscape.org/namespaces/inkscape",
}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def to_svg(
    page: Page,
    title: str = "",
    description: str = "",
    stand_ins: Mapping[Art, Raster | Vector] | None = None,
) -> str:
    """The page at its true size. Each piece of artwork is defined once and placed with <use>.

    A picture's stand-in is stored in its place, and stretched to fill its box.
    """
    width, height = _numbers(page.width), _numbers(page.height)
    size = {"width": f"{width}mm", "height": f"{height}mm", "viewBox": f"0 0 {width} {height}"}
    root = Element("svg", _NAMESPACES | size | {MAKER_ATTRIBUTE: MAKER})
    for tag, text in ("title", title), ("desc", description):
        if text:
            SubElement(root, tag).text = text
    _Document(SubElement(root, "defs"), stand_ins or {}).add(root, page.graphics)
    return _NOT_IN_XML.sub("\ufffd", ElementTree.tostring(root, encoding="unicode"))


@lru_cache(maxsize=256)
def path_data(path: Path) -> str:
    """The numbers are formatted all at once, as a page may have a hundred thousand.

    >>> path_data(Path((("M", ((100, -0.0001),)), ("L", ((0.25, -1.0006),)), ("Z", ()))))
    'M100 0L0.25 -1.001Z'
    """
    text = path.written({"M": "M%.3f %.3f ", "L": "L%.3f %.3f ", "C": "C" + "%.3f " * 6, "Z": "Z"})
    text = text.replace("-0.000", "0.000").replace(".000 ", "; ").replace("00 ", " ")
    text = text.replace("0 ", " ").replace(";", "")
    for verb in "MLCZ":
        text = text.replace(f" {verb}", verb)
    return text.rstrip()


@lru_cache(maxsize=512)
def _letters(text: Text) -> str:
    return path_data(outlines(text))


class _Document:
    def __init__(self, definitions: Element, stand_ins: Mapping[Art, Raster | Vector]) -> None:
        self._definitions, self._stand_ins = definitions, stand_ins
        self._ids: dict[Art, str] = {}

    def add(self, parent: Element, graphics: Iterable[Graphic]) -> None:
        for graphic in graphics:
            match graphic:
                case Placed():
                    link = {"xlink:href": f"#{self._id_of(graphic.art)}"}
                    name = {} if graphic.name is None else {"data-symbol": graphic.name}
                    SubElement(parent, "use", link | _transform(graphic.matrix) | name)
                case Shape():
                    SubElement(parent, "path", _paint(graphic), d=path_data(graphic.path))
                case Text():
                    paint = {"fill": graphic.colour, "aria-label": graphic.text}
                    SubElement(parent, "path", paint, d=_letters(graphic))
                case Group():
                    self.add(self._group(parent, graphic), graphic.graphics)

    def _group(self, parent: Element, group: Group) -> Element:
        attributes = _transform(group.matrix)
        if group.layer:
            attributes |= {"inkscape:groupmode": "layer", "inkscape:label": group.layer}
            attributes["id"] = group.layer
        if group.clip:
            clip = self._define("clipPath")
            SubElement(clip, "path", d=path_data(group.clip))
            attributes["clip-path"] = f"url(#{clip.get('id')})"
        return SubElement(parent, "g", attributes)

    def _define(self, tag: str) -> Element:
        return SubElement(self._definitions, tag, id=f"def{len(self._definitions)}")

    def _id_of(self, art: Art) -> str:
        if art not in self._ids:
            holder = self._define("g")
            self._ids[art] = holder.attrib["id"]
            box = {"width": _numbers(art.width), "height": _numbers(art.height)}
            stored = self._stand_ins.get(art, art)
            if isinstance(stored, Sketch):
                self.add(SubElement(holder, "svg", box), stored.graphics)
            elif isinstance(stored, Raster):
                _embed(holder, box, stored.kind, stored.data)
            elif stored.foreign:
                # As an image, a user's SVG runs no script and its styles reach nothing else.
                _embed(holder, box, "svg+xml", stored.svg.encode())
            else:
                holder.append(_inlined(stored.svg, box, id_prefix=self._ids[art]))
        return self._ids[art]


def _embed(parent: Element, box: dict[str, str], kind: str, data: bytes) -> None:
    link = {"xlink:href": f"data:image/{kind};base64,{base64.b64encode(data).decode()}"}
    SubElement(parent, "image", box | link, preserveAspectRatio="none")


def _inlined(svg: str, box: dict[str, str], id_prefix: str) -> Element:
    """Our own or Twemoji's SVG as a nested element, with ids that clash with no other's."""
    root = ElementTree.fromstring(re.sub(r'(\bid="|url\(#|href="#)', rf"\1{id_prefix}-", svg))
    for element in root.iter():
        element.tag = element.tag.removeprefix(f"{{{SVG_NAMESPACE}}}")
    root.attrib |= box
    return root


def _paint(shape: Shape) -> dict[str, str]:
    paint = {"fill": shape.fill or "none"}
    if shape.stroke:
        paint |= {"stroke": shape.stroke, "stroke-width": _numbers(shape.weight)}
        if shape.dash:
            paint["stroke-dasharray"] = _numbers(*shape.dash)
        if shape.rounded:
            paint |= {"stroke-linecap": "round", "stroke-linejoin": "round"}
    return paint


def _transform(matrix: Matrix) -> dict[str, str]:
    return {} if matrix == IDENTITY else {"transform": f"matrix({_numbers(*matrix, places=6)})"}


def _numbers(*values: float, places: int = 3) -> str:
    return " ".join(f"{value:z.{places}f}".rstrip("0").rstrip(".") for value in values)
