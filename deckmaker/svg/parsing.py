"""Parses an SVG file into a tree within the limits, and follows the links between its elements."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml.ElementTree import DefusedXMLParser

from deckmaker.drawing.svg import SVG_NAMESPACE

MOST_BYTES = 30_000_000
MOST_ELEMENTS = 100_000
MOST_DEPTH = 100
_MOST_FILTER_STEPS = 500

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

ById = dict[str | None, Element]


class SvgError(Exception):
    """What is wrong with a drawing and the way out, worded to follow the file's name."""


def parse_svg(data: bytes) -> Element:
    """Parses a file, dropping SVG's namespace from names, and the attributes of editors."""
    uses = data.count(b"&")

    def check_entity(name: str, _: int, value: str | None, __: str, system: str, *___: str) -> None:
        # Illustrator declares entities for namespaces and styles, which are short and flat.
        if value is None:
            raise links_outside(system)
        if re.search("&(?!amp;|quot;|apos;|lt;|gt;)", value):
            raise too_complex("entities made of entities")
        if len(value) * uses > MOST_BYTES:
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
    check_complexity(root)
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
        return super().start(_plain_tag(tag), {k: v for k, v in renamed.items() if k[0] != "{"})

    def end(self, tag: str, /) -> Element:
        self._depth -= 1
        return super().end(_plain_tag(tag))

    def pi(self, target: str, text: str | None = None, /) -> Element:
        if target == "xml-stylesheet":
            raise links_outside("a style sheet")
        return super().pi(target, text)


def _plain_tag(tag: str) -> str:
    return tag.removeprefix(f"{{{SVG_NAMESPACE}}}")


def check_complexity(root: Element, *linked_trees: Element, most: int = MOST_ELEMENTS) -> None:
    """Refuses a drawing that is too much work: a few copies of copies can ask for billions."""
    by_id = elements_by_id(root, *linked_trees)
    counts: dict[Element, int] = {}

    def drawn(element: Element, depth: int) -> int:
        if element not in counts:
            counts[element] = 1  # Stands until the count is known, and so ends a loop of links.
            _check_size(0, depth)
            linked = _targets(element, by_id)
            counts[element] += sum(drawn(part, depth + 1) for part in (*element, *linked))
            _check_size(counts[element], depth, most)
        return counts[element]

    drawn(root, 1)
    if sum(len(filter_) for filter_ in root.iter("filter")) > _MOST_FILTER_STEPS:
        raise too_complex(f"more than {_MOST_FILTER_STEPS} filter steps")


def _check_size(count: int, depth: int, most: int = MOST_ELEMENTS) -> None:
    if count > most:
        raise too_complex(f"more than {most:,} elements, counting copies")
    if depth > MOST_DEPTH:
        raise too_complex(f"elements nested more than {MOST_DEPTH} deep")


def elements_by_id(*trees: Element) -> ById:
    return {element.get("id"): element for tree in trees for element in tree.iter()}


def drawn_elements(root: Element) -> list[Element]:
    """Lists the elements that are neither hidden, nor defined and never used."""
    by_id = elements_by_id(root)
    found, seen = [root], {root}
    for element in found:
        children = (child for child in element if child.tag not in _DRAWN_BY_LINK)
        for part in (*children, *_targets(element, by_id)):
            if part not in seen and part.get("display") != "none":
                seen.add(part)
                found.append(part)
    return found


def linked_elements(elements: Iterable[Element], by_id: ById) -> list[Element]:
    """Lists what these need in order to be drawn, such as gradients and what a `use` shows."""
    found: dict[Element, None] = {}
    waiting = list(elements)
    for element in waiting:
        for target in (target for inner in element.iter() for target in _targets(inner, by_id)):
            if target not in found:
                found[target] = None
                waiting.append(target)
    return list(found)


def _targets(element: Element, by_id: ById) -> list[Element]:
    link = element.get("href", element.get("xlink:href", "")).strip()[1:]
    names = link, *LOCAL_URL.findall(" ".join(element.attrib.values()))
    return [by_id[name] for name in names if name in by_id]


def damaged(detail: str) -> SvgError:
    return SvgError(f"is damaged ({detail}). Save or copy it again.")


def links_outside(target: str) -> SvgError:
    return SvgError(
        f"needs another file ({target.strip()[:60]}), and links are never followed. "
        "Save it with pictures and styles embedded, or export it as PNG."
    )


def too_complex(cause: str) -> SvgError:
    return SvgError(f"is too complex ({cause}). Export it as PNG.")


def unsupported(feature: str) -> SvgError:
    return SvgError(f"uses {feature[:60]}, which would not print as drawn. Export it as PNG.")
