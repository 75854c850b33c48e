"""Cleans a user's SVG into plain elements and attributes, which every renderer draws alike.

What is left has no CSS, nothing that is not drawn, and no way to reach a file or the network.
"""

import base64
import re
from collections.abc import Callable
from urllib.parse import unquote_to_bytes
from xml.etree.ElementTree import Element, tostring

from deckmaker.drawing.svg import SVG_NAMESPACE
from deckmaker.svg.cascade import inline_styles
from deckmaker.svg.geometry import PAINT_TRANSFORMS
from deckmaker.svg.parsing import (
    IMPORTS,
    LABEL,
    LOCAL_URL,
    MOST_DEPTH,
    MOST_ELEMENTS,
    ById,
    SvgError,
    check_complexity,
    damaged,
    elements_by_id,
    links_outside,
    parse_svg,
)
from deckmaker.svg.properties import ATTRIBUTES
from deckmaker.svg.text_boxes import mark_text_boxes

_NOT_DRAWN = {"script", "metadata", "title", "desc", "foreignObject", "flowRoot", "font-face"}
_NOT_DRAWN |= {"animate", "animateColor", "animateMotion", "animateTransform", "set", "cursor"}
_NOT_DRAWN |= {"style"}
_MOST_NESTING = 3
_EFFECTS = {"filter": "filter", "mask": "mask", "clip-path": "clipPath"}
_NUMBER = r"[\s,]*[-+]?(?:\d*\.\d+|\d+(?!\.))(?!\d)(?:[eE][-+]?\d+(?!\d))?"
_ARGUMENTS = {"hv": _NUMBER, "mlt": _NUMBER * 2, "sq": _NUMBER * 4, "c": _NUMBER * 6}
_ARGUMENTS["a"] = _NUMBER * 3 + r"[\s,]*[01]" * 2 + _NUMBER * 2
_COMMANDS = "|".join(f"[{letters}](?:{numbers})+" for letters, numbers in _ARGUMENTS.items())
_VALID_PATH = re.compile(rf"(?:[\s,]*(?:z|{_COMMANDS}))*", re.IGNORECASE)

Resave = Callable[[bytes], tuple[str, bytes, tuple[int, int]]]
"""Saves an embedded bitmap afresh. Gives its format, its bytes and its original size in pixels."""


def clean_svg(
    data: bytes,
    resave: Resave,
    nesting: int = 0,
    *,
    most_elements: int = MOST_ELEMENTS,
    is_template: bool = False,
) -> Element:
    """Parses and cleans a file, or raises SvgError.

    Elements keep their ids, and the names that an editor shows as the attribute `LABEL`.
    A template also keeps its text boxes, which `text_box` reads.
    """
    check_complexity(parsed := parse_svg(data), most=most_elements)
    if is_template:
        mark_text_boxes(parsed)
    root = inline_styles(parsed)
    _repair(root)
    for element in root.iter():
        _keep_drawn_children(element)
        if illustrators_name := element.get("data-name"):
            element.attrib.setdefault(LABEL, illustrators_name)
        element.attrib = {k: v for k, v in element.items() if _is_kept(k, v)}
        link = element.attrib.pop("href", "").strip()
        if link and element.tag != "a":
            element.set("xlink:href", _safe_link(element, link, resave, nesting))
    return root


def serialised(root: Element) -> str:
    document = Element("svg", root.attrib, xmlns=SVG_NAMESPACE)
    document.set("xmlns:xlink", "http://www.w3.org/1999/xlink")
    document.extend(root)
    return tostring(document, encoding="unicode")


def _repair(root: Element) -> None:
    """Spells out what a browser makes of dead links and broken paths, where renderers differ."""
    by_id = elements_by_id(root)
    for element in root.iter():
        _drop_dead_effects(element, by_id)
        if element.tag in PAINT_TRANSFORMS:
            _inherit_transform(PAINT_TRANSFORMS[element.tag], element, by_id)
        elif element.tag == "path" and (valid := _VALID_PATH.match(element.get("d", ""))):
            element.set("d", valid[0])  # A browser stops at the first mistake, even at "5.".


def _drop_dead_effects(element: Element, by_id: ById) -> None:
    """Drops a link to a missing effect, which a browser ignores and resvg may draw as nothing."""
    for name, tag in _EFFECTS.items():
        links = LOCAL_URL.findall(element.get(name, ""))
        if links and not any(link in by_id and by_id[link].tag == tag for link in links):
            del element.attrib[name]


def _inherit_transform(name: str, paint: Element, by_id: ById) -> None:
    """Copies the transform of a linked gradient or pattern, which resvg does not hand down."""
    source = paint
    for _ in range(MOST_DEPTH):
        if name in source.attrib:
            paint.set(name, source.attrib[name])
            return
        if (link := source.get("href", "").strip()[1:]) not in by_id:
            return
        source = by_id[link]


def _keep_drawn_children(parent: Element) -> None:
    """Removes the children that are not drawn, and keeps the text that follows them."""
    kept: list[Element] = []
    for child in parent:
        if _is_drawn(child, parent):
            kept.append(child)
        elif child.tail and kept:
            kept[-1].tail = (kept[-1].tail or "") + child.tail
        elif child.tail:
            parent.text = (parent.text or "") + child.tail
    parent[:] = kept


def _is_drawn(element: Element, parent: Element) -> bool:
    """Whether to keep the element. One whose loss would change the picture is refused."""
    if element.tag.endswith("XInclude}include"):
        raise links_outside(element.get("href", ""))
    is_text_box = element.tag in ("foreignObject", "flowRoot") and parent.tag != "switch"
    if is_text_box and "".join(element.itertext()).strip():
        raise SvgError(
            "has a text box that only its own editor can draw. "
            "Convert the text to paths, or export it as PNG."
        )
    return element.tag[0] != "{" and element.tag not in _NOT_DRAWN


def _is_kept(name: str, value: str) -> bool:
    # The cascade has checked the links of every property that is drawn.
    is_stray_link = name not in ATTRIBUTES and name != "href" and "url(" in value.lower()
    return name in (LABEL, IMPORTS) or not (name.startswith(("on", "data-")) or is_stray_link)


def _safe_link(element: Element, link: str, resave: Resave, nesting: int) -> str:
    # A renderer that finds no such element may try the link as a path.
    if element.tag != "image" and re.fullmatch(r"#[^/\\]*", link):
        return link
    if element.tag not in ("image", "feImage") or not link.lower().startswith("data:"):
        raise links_outside(link)
    header, _, payload = link.partition(",")
    data = unquote_to_bytes(payload)
    try:
        data = base64.b64decode(data + b"==") if "base64" in header else data
    except ValueError:
        raise damaged("a picture inside it is cut short") from None
    if "svg" in header:
        kind, data = "svg+xml", _embedded_svg(data, resave, nesting)
    else:
        kind, data, size = resave(data)
        if element.tag == "image" and not {"width", "height"} & set(element.keys()):
            element.attrib |= zip(("width", "height"), map(str, size), strict=True)
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def _embedded_svg(data: bytes, resave: Resave, nesting: int) -> bytes:
    if nesting == _MOST_NESTING:
        raise SvgError(f"has drawings embedded more than {nesting} deep. Export it as PNG.")
    svg = serialised(clean_svg(data, resave, nesting + 1))
    if "<text" in svg:
        raise SvgError("has text in an embedded drawing. Export it as PNG.")
    return svg.encode()
