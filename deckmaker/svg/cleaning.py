"""Leaves an SVG with only what is drawn, and with no way to reach a file or the network."""

import base64
import re
from collections.abc import Mapping
from urllib.parse import unquote_to_bytes
from xml.etree.ElementTree import Element, tostring

from deckmaker.drawing.svg import SVG_NAMESPACE
from deckmaker.pictures.bitmaps import encoded
from deckmaker.pictures.decoding import decode
from deckmaker.pictures.limits import MOST_SVG_DEPTH, MOST_SVG_NESTING, UnusableError, damaged
from deckmaker.svg.cascade import without_css
from deckmaker.svg.geometry import PAINT_TRANSFORMS
from deckmaker.svg.parsing import IMPORTS, LABEL, LOCAL_URL, links_outside, parse_svg
from deckmaker.svg.properties import ATTRIBUTES

# Spells out what a browser makes of loose links and broken paths, where renderers differ.

_EFFECTS = {"filter": "filter", "mask": "mask", "clip-path": "clipPath"}
_NUMBER = r"[\s,]*[-+]?(?:\d*\.\d+|\d+(?!\.))(?!\d)(?:[eE][-+]?\d+(?!\d))?"
_ARGUMENTS = {"hv": _NUMBER, "mlt": _NUMBER * 2, "sq": _NUMBER * 4, "c": _NUMBER * 6}
_ARGUMENTS["a"] = _NUMBER * 3 + r"[\s,]*[01]" * 2 + _NUMBER * 2
_COMMANDS = "|".join(f"[{letters}](?:{numbers})+" for letters, numbers in _ARGUMENTS.items())
_SOUND_PATH = re.compile(rf"(?:[\s,]*(?:z|{_COMMANDS}))*", re.IGNORECASE)


def repair(root: Element) -> None:
    by_id = {element.get("id"): element for element in root.iter()}
    for element in root.iter():
        _drop_dead_effects(element, by_id)
        if element.tag in PAINT_TRANSFORMS:
            _inherit(PAINT_TRANSFORMS[element.tag], element, by_id)
        elif element.tag == "path" and (sound := _SOUND_PATH.match(element.get("d", ""))):
            element.set("d", sound[0])  # A browser stops at the first mistake, even at "5.".


def _drop_dead_effects(element: Element, by_id: Mapping[str | None, Element]) -> None:
    """A browser draws the element without an effect that is missing, where resvg may hide it."""
    for name, tag in _EFFECTS.items():
        links = LOCAL_URL.findall(element.get(name, ""))
        if links and not any(link in by_id and by_id[link].tag == tag for link in links):
            del element.attrib[name]


def _inherit(name: str, paint: Element, by_id: Mapping[str | None, Element]) -> None:
    """From the gradient or pattern that it links to. resvg hands down all but the transform."""
    source = paint
    for _ in range(MOST_SVG_DEPTH):
        if name in source.attrib:
            paint.set(name, source.attrib[name])
            return
        if (link := source.get("href", "").strip()[1:]) not in by_id:
            return
        source = by_id[link]


# Leaves an SVG with only what is drawn, and with no way to reach a file or the network.

_NOT_DRAWN = {"script", "metadata", "title", "desc", "foreignObject", "flowRoot", "font-face"}
_NOT_DRAWN |= {"animate", "animateColor", "animateMotion", "animateTransform", "set", "cursor"}
_NOT_DRAWN |= {"style"}
_EMBEDDED_SIDE = 2000


def clean_svg(data: bytes, nesting: int = 0) -> Element:
    """Elements keep their ids, and the names that an editor shows as the attribute `LABEL`."""
    root = without_css(parse_svg(data))
    repair(root)
    for element in root.iter():
        _keep_drawn_children(element)
        if illustrators_name := element.get("data-name"):
            element.attrib.setdefault(LABEL, illustrators_name)
        element.attrib = {k: v for k, v in element.items() if _is_kept(k, v)}
        link = element.attrib.pop("href", "").strip()
        if link and element.tag != "a":
            element.set("xlink:href", _safe_link(element, link, nesting))
    return root


def serialised(root: Element) -> str:
    document = Element("svg", root.attrib, xmlns=SVG_NAMESPACE)
    document.set("xmlns:xlink", "http://www.w3.org/1999/xlink")
    document.extend(root)
    return tostring(document, encoding="unicode")


def _keep_drawn_children(parent: Element) -> None:
    """The words that follow a child are its tail, and must outlive it."""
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
        raise UnusableError(
            "has a text box that only its own editor can draw. "
            "Convert the text to paths, or export it as PNG."
        )
    return element.tag[0] != "{" and element.tag not in _NOT_DRAWN


def _is_kept(name: str, value: str) -> bool:
    # The cascade has checked the links of every property that is drawn.
    is_stray_link = name not in ATTRIBUTES and name != "href" and "url(" in value.lower()
    return name in (LABEL, IMPORTS) or not (name.startswith(("on", "data-")) or is_stray_link)


def _safe_link(element: Element, link: str, nesting: int) -> str:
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
    kind, data = _inner_svg(data, nesting) if "svg" in header else _inner_bitmap(data, element)
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def _inner_svg(data: bytes, nesting: int) -> tuple[str, bytes]:
    if nesting == MOST_SVG_NESTING:
        raise UnusableError(f"has drawings embedded more than {nesting} deep. Export it as PNG.")
    svg = serialised(clean_svg(data, nesting + 1))
    if "<text" in svg:
        raise UnusableError("has text in an embedded drawing. Export it as PNG.")
    return "svg+xml", svg.encode()


def _inner_bitmap(data: bytes, element: Element) -> tuple[str, bytes]:
    """Saved afresh, so that it is of a modest size, in sRGB, and says nothing of its camera."""
    decoded = decode(data, _EMBEDDED_SIDE)
    if element.tag == "image" and not {"width", "height"} & set(element.keys()):
        element.attrib |= zip(("width", "height"), map(str, decoded.full_size), strict=True)
    raster = encoded(decoded.image, "jpeg" if data.startswith(b"\xff\xd8") else "png")
    return raster.kind, raster.data
