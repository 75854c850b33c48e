"""Writes the styles that depend on geometry: transforms, clipping shapes and unscaled strokes."""

import math
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from fontTools.misc.transform import Identity, Transform

from deckmaker.drawing.svg_paths import numbers
from deckmaker.items.pictures.svg import transforms
from deckmaker.items.pictures.svg.bounds import bounds, rounded_box
from deckmaker.items.pictures.svg.clipping import clip_shape
from deckmaker.items.pictures.svg.values import Box, Ruler, parts, unsupported, word, written
from deckmaker.items.pictures.svg.viewports import natural_size, to_pixels

_MOVES = {*transforms.STEPS, "transform-origin"}


class Style(NamedTuple):
    own: dict[str, str]
    inherited: dict[str, str]
    """The value in force of every property that is inherited."""
    ruler: Ruler


class Placement:
    def __init__(self, root: Element, styles: dict[Element, Style]) -> None:
        self._root, self._styles = root, styles
        self._by_id = {element.get("id"): element for element in root.iter()}
        self._parents = {child: parent for parent in root.iter() for child in parent}
        self._clips = Element("defs")

    def apply(self, drawn: list[Element]) -> None:
        inner = drawn[:0:-1]  # A group's box depends on where its children are.
        for element in inner:
            if _MOVES & self._styles[element].own.keys():
                name = transforms.PAINT_TRANSFORMS.get(element.tag, "transform")
                box = self._box(element, self._styles[element].own.get("transform-box", "view-box"))
                element.set(name, _matrix(self._transform(element, name, box, "0 0")))
        for element in inner:
            self._clip(element)
            if self._styles[element].own.get("vector-effect") == "non-scaling-stroke":
                self._unscale_stroke(element)
        self._place_root()
        if len(self._clips):
            self._root.append(self._clips)

    def _transform(self, element: Element, attribute: str, box: Box, origin: str) -> Transform:
        own, _, ruler = self._styles[element]
        matrix = transforms.from_style(own, ruler, box)
        if "transform" not in own:
            matrix = matrix.transform(transforms.from_attribute(element.get(attribute, "")))
        point = ruler.position(parts(own.get("transform-origin", origin)), box)
        return transforms.about(matrix, *point)

    def _box(self, element: Element, kind: str) -> Box:
        ruler = self._styles[element].ruler
        if element is self._root:
            return 0, 0, *natural_size(element)
        if kind == "view-box":
            return 0, 0, *ruler.view

        def margin(shape: Element) -> float:
            style = self._styles[shape].inherited
            is_bare = (
                kind in ("fill-box", "content-box", "padding-box") or style["stroke"] == "none"
            )
            return 0 if is_bare else ruler.measure(style, "stroke-width") / 2

        return bounds(element, self._by_id, ruler, margin)

    def _clip(self, element: Element) -> Element | None:
        """Replace a clipping shape by a link to a new clipPath."""
        css = element.get("clip-path", "none")
        if css == "none" or css.startswith("url("):
            return None
        tokens = parts(css)
        box = self._box(element, next(filter(None, map(word, tokens)), "stroke-box"))
        shape = next((token for token in tokens if not word(token)), parts("inset(0)")[0])
        clip = SubElement(self._clips, "clipPath", id=f"deckmaker-clip-{len(self._clips)}")
        try:
            clip.append(clip_shape(shape, box, self._styles[element].ruler))
        except (ValueError, IndexError):
            raise unsupported(f"the clipping shape {css}") from None
        element.set("clip-path", f"url(#{clip.get('id')})")
        return clip

    def _unscale_stroke(self, shape: Element) -> None:
        """Give the stroke the width that it has when the drawing is at its natural size."""
        style = self._styles[shape].inherited
        if style["stroke"] == "none":
            return
        matrix, element = Identity, shape
        while element is not self._root:
            if element.tag in ("svg", "defs", "symbol", "marker", "pattern"):
                raise unsupported("a non-scaling stroke in a reused part")
            matrix = transforms.from_attribute(element.get("transform", "")).transform(matrix)
            element = self._parents[element]
        matrix = to_pixels(self._root).transform(matrix)
        scale = math.hypot(matrix.xx, matrix.xy)
        if not scale or not math.isclose(scale, math.hypot(matrix.yx, matrix.yy), rel_tol=0.1):
            raise unsupported("a non-scaling stroke on a stretched shape")
        for name in "stroke-width", "stroke-dasharray", "stroke-dashoffset":
            if lengths := numbers(style[name]):
                shape.set(name, written(*(length / scale for length in lengths)))

    def _place_root(self) -> None:
        """A browser styles the root as a box on a page: in pixels, and about its centre."""
        root, own = self._root, self._styles[self._root].own
        is_moved = {*transforms.STEPS, "clip-path"} & {*own, *root.keys()}
        colour = own.get("background-color", "")
        has_background = colour and not colour.endswith(",0.0000)")
        if not is_moved and not has_background:
            return
        box, pixels = self._box(root, "view-box"), to_pixels(root)
        back = pixels.inverse()
        matrix = back.transform(self._transform(root, "transform", box, "center")).transform(pixels)
        root.attrib.pop("transform", None)
        group = Element("g", transform=_matrix(matrix))
        if (clip := self._clip(root)) is not None:
            clip.set("transform", _matrix(back))
            group.set("clip-path", root.attrib.pop("clip-path"))
        page = {"d": rounded_box(box, [(0, 0)] * 4), "transform": _matrix(back)}
        SubElement(SubElement(self._clips, "clipPath", id="deckmaker-page"), "path", page)
        SubElement(group, "g", {"clip-path": "url(#deckmaker-page)"}).extend(root)
        root[:] = [group]
        if has_background:
            root.insert(0, Element("path", page, fill=colour, stroke="none"))


def _matrix(matrix: Transform) -> str:
    return f"matrix({written(*matrix)})"
