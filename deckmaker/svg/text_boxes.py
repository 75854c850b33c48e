"""Reads the text boxes of Inkscape and draw.io, and marks each on an ordinary text element."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple
from xml.etree.ElementTree import Element

from deckmaker.drawing.geometry import Bounds, Matrix
from deckmaker.drawing.svg_paths import numbers
from deckmaker.svg.geometry import SHAPES, inner_matrix, outline, path_bounds
from deckmaker.svg.parsing import LOCAL_URL, ById, elements_by_id

_MARK = "text-box"
_XHTML = "{http://www.w3.org/1999/xhtml}"
_ENDLESS = 1e6
_SHARES = {"center": 0.5, "middle": 0.5, "end": 1, "right": 1, "flex-end": 1}
_EMPHASES = {"b": "b", "strong": "b", "i": "i", "em": "i"}


class TextBox(NamedTuple):
    """In the units of its text element."""

    bounds: Bounds
    across: float
    down: float = 0
    line_height: str = ""
    wording: str = ""
    """Its whole text, if the element has only the start of it."""
    starts_at_baseline: bool = False
    is_laid_out: bool = False
    """Whether the element has each line in its place, and so needs wrapping only for blanks."""


def text_box(element: Element) -> TextBox | None:
    return TextBox(*json.loads(element.attrib[_MARK])) if _MARK in element.attrib else None


def mark_text_boxes(root: Element) -> None:
    """Works on a file that is parsed and not yet cleaned, which would drop what is read here."""
    by_id, shape = elements_by_id(root), None
    for element in list(root.iter()):
        element.attrib.pop(_MARK, None)
    for element in list(root.iter()):
        # A box that cannot be read is left as any other program would show it.
        with suppress(ValueError, IndexError, KeyError):
            if element.tag in SHAPES:
                shape = element
            elif element.tag == "text":
                _mark_wrapped(element, by_id)
            elif element.tag == "flowRoot" and "".join(element.itertext()).strip():
                _mark_flowed(element, by_id)
            elif element.tag == "switch" and len(element) == 2:
                _mark_label(element, shape)


def _mark(text: Element, box: TextBox) -> None:
    if box.bounds[0] < box.bounds[2] and box.bounds[1] < box.bounds[3]:
        text.set(_MARK, json.dumps(box, allow_nan=False))


def _style(*elements: Element) -> dict[str, str]:
    """Editors write these properties on the element itself. A later element overrides."""
    pairs = (rule.partition(":") for e in elements for rule in e.get("style", "").split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs}


def _across(style: dict[str, str]) -> float:
    return _SHARES.get(style.get("text-align", style.get("text-anchor", "")), 0)


def _bounds(shape: Element) -> Bounds:
    if shape.tag in SHAPES and (box := path_bounds(outline(shape), inner_matrix(shape))):
        return box
    raise ValueError("not a shape")


def _mark_wrapped(text: Element, by_id: ById) -> None:
    """Inkscape 1's text in a shape, or of a set width."""
    style = _style(text)
    across, height = _across(style), style.get("line-height", "")
    if links := LOCAL_URL.findall(style.get("shape-inside", "")):
        left, top, right, bottom = _bounds(by_id[links[0]])
        gap = max(numbers(style.get("shape-padding", "")), default=0)
        inside = left + gap, top + gap, right - gap, bottom - gap
        _mark(text, TextBox(inside, across, 0, height, is_laid_out=True))
    elif width := numbers(style.get("inline-size", ""))[0]:
        x, y = (numbers(text.get(name, "0"))[0] for name in "xy")
        bounds = x - across * width, y, x + (1 - across) * width, _ENDLESS
        _mark(text, TextBox(bounds, across, 0, height, starts_at_baseline=True, is_laid_out=True))


def _mark_flowed(flow: Element, by_id: ById) -> None:
    """Inkscape 0.92's flowed text, which becomes a text element."""
    shape, paragraphs = flow.findall("flowRegion/*")[0], flow.findall(".//flowPara")
    bounds = _bounds(by_id[shape.get("href", "")[1:]] if shape.tag == "use" else shape)
    style = _style(flow, paragraphs[0])
    _mark(flow, TextBox(bounds, _across(style), 0, style.get("line-height", "")))
    flow.tag, flow.text, flow[:] = "text", None, paragraphs
    flow.attrib |= {"xml:space": "preserve", "x": str(bounds[0]), "y": str(bounds[1])}
    for paragraph in paragraphs:
        for span in paragraph.iter():
            span.tag = "tspan"
        paragraph.tail = "\n"


def _mark_label(switch: Element, shape: Element | None) -> None:
    """A draw.io label: HTML that is placed by one line's height, and follows its shape."""
    html, text = switch
    if (html.tag, text.tag) != ("foreignObject", "text"):
        return
    style = _style(html[0])
    left, y, width = (numbers(style[n])[0] for n in ("margin-left", "padding-top", "width"))
    if width <= 1:  # It does not wrap.
        return
    top, bottom = y - _ENDLESS, y + _ENDLESS
    box = shape is not None and path_bounds(outline(shape), Matrix())
    if box and box[0] <= left + width / 2 <= box[2] and box[1] <= y <= box[3]:
        top, bottom = box[1], box[3]
    down = _SHARES.get(style.get("align-items", "").removeprefix("unsafe "), 0)
    room = min(y - top, bottom - y)
    top, bottom = {0: (y, bottom), 0.5: (y - room, y + room), 1: (top, y)}[down]
    wording = re.sub(r" *\n *", "\n", "".join(_words(html))).strip()
    wording = re.sub(r"\n?\r[\r ]*", "\n", wording)
    across = _across(_style(*html.iter()))
    _mark(text, TextBox((left, top, left + width, bottom), across, down, wording=wording))


def _words(html: Element) -> Iterator[str]:
    """Its text, with bold and italic as tags, and a carriage return at each edge of a block."""
    tag = html.tag.removeprefix(_XHTML)
    edge = "\r" * (tag in ("div", "p", "li"))
    yield "\n" if tag == "br" else f"<{_EMPHASES[tag]}>" if tag in _EMPHASES else edge
    yield re.sub(r"\s+", " ", html.text or "")
    for child in html:
        yield from _words(child)
        yield re.sub(r"\s+", " ", child.tail or "")
    yield f"</{_EMPHASES[tag]}>" if tag in _EMPHASES else edge
