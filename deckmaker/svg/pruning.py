"""Takes out of a cleaned drawing what is hidden, unused or off its page, and all names."""

import re
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from deckmaker.drawing.geometry import Bounds, Matrix
from deckmaker.drawing.svg_paths import numbers
from deckmaker.svg import serialised
from deckmaker.svg.geometry import (
    CONTAINERS,
    SHAPES,
    inner_matrix,
    outline,
    path_bounds,
    stroke_width,
)
from deckmaker.svg.parsing import LOCAL_URL, drawn_elements, elements_by_id, linked_elements

_LINK = "{http://www.w3.org/1999/xlink}href"
_NAMES = re.compile(r"\{|data-|aria-|(class|name|title|role|lang)$")
_REACHES_FURTHER = re.compile("filter|marker")


def pruned(root: Element, shown: Bounds) -> str:
    """The document with what it draws within `shown`. It must have no text, and is changed."""
    for element in root.iter():
        element.tag, element.text, element.tail = element.tag.rpartition("}")[2], None, None
        if _LINK in element.attrib:
            element.set("xlink:href", element.attrib.pop(_LINK))
    reused = set(linked_elements([root], elements_by_id(root)))
    for element in list(_unseen(root, Matrix(), {}, shown, reused)):
        element.set("display", "none")
    _keep_only(root, set(drawn_elements(root)))
    ids = {e.get("id"): f"i{n}" for n, e in enumerate(root.iter()) if "id" in e.attrib}
    for element in root.iter():
        element.attrib = {
            name: _renamed(name, value, ids)
            for name, value in element.items()
            if not _NAMES.match(name)
        }
    return serialised(root)


def _unseen(
    element: Element, matrix: Matrix, outer: Mapping[str, str], shown: Bounds, reused: set[Element]
) -> Iterator[Element]:
    """The elements that leave no mark, and whose size no effect depends on."""
    if element in reused or any(map(_REACHES_FURTHER.match, element.attrib)):
        return
    style, matrix = {**outer, **element.attrib}, matrix @ inner_matrix(element)
    if numbers(element.get("opacity", "")) == [0] and element.tag != "svg":
        yield element
    elif element.tag in SHAPES:
        if style.get("visibility", "visible") != "visible" or _misses(
            element, matrix, style, shown
        ):
            yield element
    elif element.tag in CONTAINERS - {"switch"} and "mask" not in element.attrib:
        for child in element:
            yield from _unseen(child, matrix, style, shown, reused)


def _misses(shape: Element, matrix: Matrix, style: Mapping[str, str], shown: Bounds) -> bool:
    if any("%" in value for value in style.values()):
        return False
    path, (left, top, right, bottom) = outline(shape), shown
    # Most shapes start in sight, and need no measuring.
    if len(start := numbers(path[:80])) > 2:
        x, y = matrix.apply((start[0], start[1]))
        if left <= x <= right and top <= y <= bottom:
            return False
    mitre = max(numbers(style.get("stroke-miterlimit", "")), default=4)
    if not (box := path_bounds(path, matrix, stroke_width(style) * mitre)):
        return False
    return box[2] < left or box[0] > right or box[3] < top or box[1] > bottom


def _keep_only(parent: Element, drawn: set[Element]) -> bool:
    """Keeps what is drawn and what holds it. Returns whether this element is either."""
    parent[:] = [child for child in parent if _keep_only(child, drawn)]
    return parent in drawn or len(parent) > 0


def _renamed(name: str, value: str, ids: dict[str | None, str]) -> str:
    if name == "id":
        return ids[value]
    if name == "xlink:href" and value.startswith("#"):
        return "#" + ids.get(value[1:], "none")
    return LOCAL_URL.sub(lambda url: url[0].removesuffix(url[1]) + ids.get(url[1], "none"), value)
