"""Estimates the work of drawing an SVG as pixels, to bound the size at which that is done.

Work is counted in steps, of which an ordinary computer takes about a thousand million a second.
"""

import re
from base64 import b64decode
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from deckmaker.drawing.geometry import Matrix
from deckmaker.drawing.svg_paths import numbers
from deckmaker.svg.geometry import (
    CONTAINERS,
    SHAPES,
    inner_matrix,
    natural_size,
    outline,
    path_bounds,
    stroke_width,
)
from deckmaker.svg.parsing import LOCAL_URL, MOST_DEPTH, elements_by_id, parse_svg, too_complex

_MOST_STEPS = 1.5e9
"""For one rendering. A picture is drawn several times, but only once or twice at full size."""
_SIDES = range(4000, 699, -100)
_FEW_SHAPES = 100
"""So many are not measured, and count as filling the page."""
_LEAVES = {*SHAPES, "text"}

# Steps for each pixel.
_FILL, _PAINT, _LAYER, _FILTER_STEP, _NEIGHBOUR, _OCTAVE = 1, 12, 10, 30, 4, 80
_SLOW_STEPS = {"feGaussianBlur": 80, "feDropShadow": 100, "feDiffuseLighting": 100}
_SLOW_STEPS |= {"feSpecularLighting": 150}
_FINE_BLUR = 0.002
"""A blur of under two pixels is worked out by a slower method."""
_DASH, _WIDE_DASH = 5000, 2_000_000
"""Steps for each dash at any size, and for one as wide as the page."""
_WIDEST = 25
"""The renderer works on at most so many times the page's area."""


@lru_cache(maxsize=2)  # Reading a picture asks about the same drawing several times.
def most_pixels(svg: str) -> int:
    """The longest side at which a cleaned drawing may be drawn. Raises SvgError."""
    work = _Work(parse_svg(svg.encode()))
    for side in _SIDES:
        if work.fixed + work.by_area * side**2 + work.by_area_squared * side**4 <= _MOST_STEPS:
            return side
    raise too_complex("filters, layers or dashes that would take too long to draw")


class _Extent(NamedTuple):
    """An upper bound on where something lies, with the page's longer side as the unit."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def area(self) -> float:
        return min(self.right - self.left, 5) * min(self.bottom - self.top, 5)


_PAGE = _Extent(0, 0, 1, 1)


class _Work:
    def __init__(self, root: Element) -> None:
        self.fixed = self.by_area = self.by_area_squared = 0.0
        self._by_id, self._open = elements_by_id(root), set[Element]()
        tags = [element.tag for element in root.iter()]
        self._measures = len(tags) > _FEW_SHAPES or bool({"filter", "use", "image"} & {*tags})
        scale = 1 / max(natural_size(root))
        self._add(root, Matrix(a=scale, d=scale), {})

    def _add(self, element: Element, matrix: Matrix, outer: Mapping[str, str]) -> _Extent | None:
        """Counts the work of drawing an element, and gives its extent."""
        if element in self._open or len(self._open) > MOST_DEPTH:
            return None
        if element.get("display") == "none":
            return None
        self._open.add(element)
        matrix @= inner_matrix(element)
        style = {**outer, **element.attrib}
        if element.tag in _LEAVES:
            extent = _extent(element, matrix, style) if self._measures else _PAGE
            self.by_area += _painting(extent, matrix, style)
            self._add_embedded(element, extent)
            dash = _DASH + _WIDE_DASH * stroke_width(style) * matrix.scale
            self.fixed += dash * _dashes(element, style)
            parts = [extent]
        else:
            found = (self._add(part, matrix, style) for part in self._parts(element))
            parts = list(filter(None, found))
        if parts:
            lefts, tops, rights, bottoms = zip(*parts, strict=True)
            extent = _Extent(min(lefts), min(tops), max(rights), max(bottoms))
            self._add_effects(element, matrix, extent)
        self._open.remove(element)
        return extent if parts else None

    def _add_embedded(self, image: Element, extent: _Extent) -> None:
        header, _, payload = _link(image).partition(",")
        if header.startswith("data:image/svg"):
            inner = _Work(parse_svg(b64decode(payload)))
            area = max(extent.right - extent.left, extent.bottom - extent.top) ** 2
            self.fixed += inner.fixed
            self.by_area += inner.by_area * area
            self.by_area_squared += inner.by_area_squared * area**2

    def _parts(self, element: Element) -> list[Element]:
        if element.tag == "use":
            target = self._by_id.get(_link(element)[1:])
            return [] if target is None else [target]
        return [child for child in element if child.tag in (*_LEAVES, *CONTAINERS, "use")]

    def _linked(self, element: Element, *names: str) -> Iterator[Element]:
        links = LOCAL_URL.findall(" ".join(element.get(name, "") for name in names))
        return (self._by_id[link] for link in links if link in self._by_id)

    def _add_effects(self, element: Element, matrix: Matrix, extent: _Extent) -> None:
        if element.get("opacity", "1") != "1":
            self.by_area += _LAYER * extent.area
        markers = "marker-start", "marker-mid", "marker-end"
        for source in self._linked(element, "mask", "clip-path", "fill", "stroke", *markers):
            if source.tag in ("mask", "clipPath"):
                self.by_area += _LAYER * extent.area
            self._add(source, matrix, {})
        functions = len(re.findall(r"(?<!url)(?<!rgb)(?<!rgba)\(", element.get("filter", "")))
        self.by_area += functions * _SLOW_STEPS["feDropShadow"] * extent.area
        for filter_ in self._linked(element, "filter"):
            self._add_filter(filter_, matrix, extent)

    def _add_filter(self, filter_: Element, matrix: Matrix, extent: _Extent) -> None:
        width, height = _first(filter_, "width", 1.2), _first(filter_, "height", 1.2)
        is_absolute = filter_.get("filterUnits") == "userSpaceOnUse"
        if is_absolute and {"width", "height"} <= filter_.attrib.keys():
            is_share = "%" in filter_.attrib["width"]
            area = width * height * (1 if is_share else matrix.scale**2)
        else:
            area = width * height * (1 if is_absolute else extent.area)
        area = min(abs(area), _WIDEST)
        is_relative = filter_.get("primitiveUnits") == "objectBoundingBox"
        unit = extent.area**0.5 if is_relative else matrix.scale
        inherited = self._by_id.get(_link(filter_)[1:], filter_)
        for step in filter_ if len(filter_) else inherited:
            steps: float = _SLOW_STEPS.get(step.tag, _FILTER_STEP) * max(1, len(step) / 2)
            if (
                "stdDeviation" in step.attrib
                and _first(step, "stdDeviation", 0) * unit < _FINE_BLUR
            ):
                steps *= 4
            elif step.tag == "feTurbulence":
                steps += _OCTAVE * abs(_first(step, "numOctaves", 1))
            elif step.tag == "feConvolveMatrix":
                steps += 2 * _NEIGHBOUR * len(numbers(step.get("kernelMatrix", "")))
            elif step.tag == "feMorphology":
                radius = max(numbers(step.get("radius", "")), default=0) or 1
                self.by_area_squared += _NEIGHBOUR * area * min(2 * radius * unit, 5) ** 2
            elif _link(step).startswith("data:"):
                self._add_embedded(step, extent)
            elif (image := self._by_id.get(_link(step)[1:])) is not None:
                self._add(image, matrix, {})
            self.by_area += steps * area


def _first(element: Element, name: str, default: float) -> float:
    value = element.get(name, "")
    return next(iter(numbers(value)), default) / (100 if value.endswith("%") else 1)


def _link(element: Element) -> str:
    return element.get("href", "#")


def _painting(extent: _Extent, matrix: Matrix, style: Mapping[str, str]) -> float:
    """The steps to fill and stroke a shape, for each pixel of the page."""
    area = min(extent.area, 1)
    if style.get("fill") == "none":
        width = stroke_width(style) * matrix.scale
        area = min(area, 2 * width * (extent.right - extent.left + extent.bottom - extent.top))
    paints = style.get("fill", "") + style.get("stroke", "")
    opacities = {style.get(name, "1") for name in ("fill-opacity", "stroke-opacity")}
    is_blended = "url(" in paints or "rgba(" in paints or opacities != {"1"}
    return area * (_PAINT if is_blended else _FILL)


def _dashes(shape: Element, style: Mapping[str, str]) -> float:
    """About how many dashes its outline has."""
    if not (period := sum(numbers(style.get("stroke-dasharray", "")))):
        return 0
    left, top, right, bottom = path_bounds(outline(shape), Matrix()) or (0, 0, 0, 0)
    return 2 * (right - left + bottom - top) / abs(period)


def _extent(shape: Element, matrix: Matrix, style: Mapping[str, str]) -> _Extent:
    if shape.tag == "text":
        size, x, y = _first(shape, "font-size", 16), _first(shape, "x", 0), _first(shape, "y", 0)
        path = f"M{x} {y - size}l{size * len(''.join(shape.itertext()).strip())} {2 * size}"
    else:
        path = outline(shape)
    box = path_bounds(path, matrix, stroke_width(style) / 2)
    return _Extent(*box) if box else _PAGE
