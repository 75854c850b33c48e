"""A user's SVG becomes a tree of plain SVG elements, within the limits."""

import re
from collections.abc import Iterable, Mapping
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml.ElementTree import DefusedXMLParser

from deckmaker.drawing.svg import SVG_NAMESPACE
from deckmaker.pictures import limits
from deckmaker.pictures.limits import UnusableError, damaged

LABEL = "data-inkscape-label"
"""The attribute that holds the name that an element was given in Inkscape."""
IMPORTS = "data-imports"
"""The attribute that marks a drawing whose styles import a sheet, which is left unread."""
_KEPT_ATTRIBUTES = {
    "{http://www.inkscape.org/namespaces/inkscape}label": LABEL,
    "{http://www.serif.com/}id": LABEL,
    "{http://www.w3.org/1999/xlink}href": "href",
    "{http://www.w3.org/XML/1998/namespace}space": "xml:space",
}
_DRAWN_BY_LINK = {"defs", "symbol", "clipPath", "mask", "marker", "pattern", "filter", "hatch"}
_DRAWN_BY_LINK |= {"linearGradient", "radialGradient", "meshgradient", "metadata", "foreignObject"}
LOCAL_URL = re.compile(r"""url\(\s*["']?#([^"')\s]+)""")


def links_outside(target: str) -> UnusableError:
    return UnusableError(
        f"needs another file ({target.strip()[:60]}), and links are never followed. "
        "Save it with pictures and styles embedded, or export it as PNG."
    )


def parse_svg(data: bytes) -> Element:
    """SVG's own tags and attributes lose their namespace, and editors' attributes are dropped."""
    limits.check_bytes(len(data), limits.MOST_SVG_BYTES)
    uses = data.count(b"&")

    def check_entity(name: str, _: int, value: str | None, __: str, system: str, *___: str) -> None:
        # Illustrator declares entities for namespaces and styles, which are short and flat.
        if value is None:
            raise links_outside(system)
        if re.search("&(?!amp;|quot;|apos;|lt;|gt;)", value):
            raise too_complex("entities made of entities")
        if len(value) * uses > limits.MOST_SVG_BYTES:
            raise too_complex("entities that grow past the limit on its size")

    parser = DefusedXMLParser(target=_Builder(), forbid_entities=False)
    parser.parser.EntityDeclHandler = check_entity
    try:
        parser.feed(data.lstrip())
        root: Element = parser.close()
    except (ParseError, ValueError, LookupError) as error:
        raise damaged(str(error) if data else "an empty file") from None
    if root.tag != "svg":
        raise damaged("not an SVG drawing")
    check_work(root)
    return root


class _Builder(TreeBuilder):
    def __init__(self) -> None:
        super().__init__()
        self._count = self._depth = 0
        self._ids: set[str] = set()

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        self._count += 1
        self._depth += 1
        _check_size(self._count, self._depth)
        renamed = {_KEPT_ATTRIBUTES.get(key, key): value for key, value in attributes.items()}
        if renamed.get("id") in self._ids:
            del renamed["id"]  # A browser links to the first of that name, and resvg to the last.
        elif "id" in renamed:
            self._ids.add(renamed["id"])
        return super().start(_plain(tag), {k: v for k, v in renamed.items() if k[0] != "{"})

    def end(self, tag: str, /) -> Element:
        self._depth -= 1
        return super().end(_plain(tag))

    def pi(self, target: str, text: str | None = None, /) -> Element:
        if target == "xml-stylesheet":
            raise links_outside("a style sheet")
        return super().pi(target, text)


def _plain(tag: str) -> str:
    return tag.removeprefix(f"{{{SVG_NAMESPACE}}}")


def check_work(root: Element, *spare: Element) -> None:
    """Count an element as often as it is drawn: a few copies of copies can ask for billions."""
    by_id = {element.get("id"): element for tree in (root, *spare) for element in tree.iter()}
    counts: dict[Element, int] = {}

    def drawn(element: Element, depth: int) -> int:
        if element not in counts:
            counts[element] = 1  # Stands until the count is known, and so ends a loop of links.
            _check_size(0, depth)
            linked = [by_id[name] for name in _links(element) if name in by_id]
            counts[element] += sum(drawn(part, depth + 1) for part in (*element, *linked))
            _check_size(counts[element], depth)
        return counts[element]

    drawn(root, 1)
    if sum(len(filter_) for filter_ in root.iter("filter")) > limits.MOST_SVG_FILTER_STEPS:
        raise too_complex(f"more than {limits.MOST_SVG_FILTER_STEPS} filter steps")


def drawn_elements(root: Element) -> list[Element]:
    """Those that have a part in the picture: neither hidden, nor defined and never used."""
    by_id = {element.get("id"): element for element in root.iter()}
    found, seen = [root], {root}
    for element in found:
        linked = [by_id[name] for name in _links(element) if name in by_id]
        for part in (*(child for child in element if child.tag not in _DRAWN_BY_LINK), *linked):
            if part not in seen and part.get("display") != "none":
                seen.add(part)
                found.append(part)
    return found


def linked_elements(
    elements: Iterable[Element], by_id: Mapping[str | None, Element]
) -> list[Element]:
    """All that these need in order to be drawn, such as gradients and what a `use` shows."""
    found: dict[Element, None] = {}
    waiting = list(elements)
    for element in waiting:
        for name in (name for inner in element.iter() for name in _links(inner)):
            if name in by_id and by_id[name] not in found:
                found[by_id[name]] = None
                waiting.append(by_id[name])
    return list(found)


def _links(element: Element) -> list[str]:
    return [
        element.get("href", element.get("xlink:href", "")).strip()[1:],
        *LOCAL_URL.findall(" ".join(element.attrib.values())),
    ]


def _check_size(count: int, depth: int) -> None:
    if count > limits.MOST_SVG_ELEMENTS:
        raise too_complex(f"more than {limits.MOST_SVG_ELEMENTS:,} elements, counting copies")
    if depth > limits.MOST_SVG_DEPTH:
        raise too_complex(f"elements nested more than {limits.MOST_SVG_DEPTH} deep")


def too_complex(cause: str) -> UnusableError:
    return UnusableError(f"is too complex ({cause}). Export it as PNG.")
