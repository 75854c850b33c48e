"""Takes out of an SVG file what tells of its author, and leaves one that can still be edited."""

import re
from xml.dom.minidom import Comment, Element, ProcessingInstruction, Text, parseString

from deckmaker.drawing.svg import SVG_NAMESPACE
from deckmaker.svg.parsing import parse_svg

_DRAWN_NAMESPACES = (None, SVG_NAMESPACE, "http://www.w3.org/1999/xhtml")
_NOTES = ("metadata", "title", "desc", "script")
_NEEDED = ("label", "id", "groupmode", "role", "href", "space", "lang")
"""Of the attributes that have a prefix: the names of slots and layers, lines of text, and links."""
_COMMENT_OR_PATH = re.compile(
    r"""/\*.*?\*/|(?<=["'(])(?:file:|[A-Za-z]:)?[/\\][^"')]*[/\\]""", re.S
)


def bare_drawing(svg: bytes) -> bytes:
    """The drawing without metadata, comments or its editor's notes. It may raise SvgError."""
    parse_svg(svg)  # It refuses entities that grow, or that name other files.
    root = parseString(svg.lstrip()).documentElement
    assert root
    _strip(root)
    return root.toxml().encode()


def _strip(element: Element) -> None:
    for attribute in list(element.attributes.values()):
        is_editors = attribute.prefix not in (None, "xmlns") and attribute.localName not in _NEEDED
        is_link = element.localName == "a" and attribute.localName == "href"
        # draw.io keeps its whole document, with every page, in `content`.
        if is_editors or is_link or attribute.name == "content":
            element.removeAttribute(attribute.name)
    for child in list(element.childNodes):
        if isinstance(child, Element):
            if child.namespaceURI in _DRAWN_NAMESPACES and child.localName not in _NOTES:
                _strip(child)
            else:
                element.removeChild(child)
        elif isinstance(child, Comment | ProcessingInstruction):
            element.removeChild(child)
        elif isinstance(child, Text) and element.localName == "style":
            child.data = _COMMENT_OR_PATH.sub("", child.data)
