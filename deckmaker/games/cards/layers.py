"""The art between a template's slots, as artwork that a file stores once for each colouring."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from xml.etree.ElementTree import Element, SubElement

from deckmaker.drawing.geometry import Matrix
from deckmaker.drawing.graphics import Art, Placed, Vector
from deckmaker.drawing.ink import art_in_ink
from deckmaker.drawing.pixels import rasterise
from deckmaker.errors import DeckmakerError
from deckmaker.games.cards.template import Part, Template, covers_page
from deckmaker.items.pictures.bitmaps import encoded
from deckmaker.items.pictures.svg.cleaning import serialised
from deckmaker.items.pictures.svg.parsing import LABEL, linked_elements
from deckmaker.items.pictures.svg.properties import ATTRIBUTES
from deckmaker.units import MM_PER_INCH, Size

Paints = Mapping[str, str | None]
"""A part's new fill or stroke, or both."""

_UNITS_PER_MM = 8
_DPI, _MOST_PIXELS = 600, 4000
_NEEDS_PIXELS = {"image", "filter", "mask", "pattern", "text"}
_CANNOT_BE_REPAINTED = re.compile(r"<image|<fe|rgba\(|context-")


def needs_pixels(part: Part, template: Template) -> bool:
    """Such parts get a layer of their own, so that their neighbours stay vectors."""
    own = [*(Element("g", group.attrib) for group in part.groups), part.element]
    used = (*own, *linked_elements(own, template.by_id))
    return any(inner.tag in _NEEDS_PIXELS for element in used for inner in element.iter())


def layer(
    template: Template, parts: Sequence[tuple[Part, Paints]], fit: Matrix, reach: Size, ink: str
) -> Placed:
    """The parts, placed on the card by `fit`, as far as a box of `reach` about its middle."""
    width, height = (side * _UNITS_PER_MM for side in reach)
    to_art = Matrix(_UNITS_PER_MM, 0, 0, _UNITS_PER_MM, width / 2, height / 2)
    root = Element("svg", width=f"{width:g}", height=f"{height:g}")
    root.set("viewBox", f"0 0 {width:g} {height:g}")
    defs = SubElement(root, "defs")
    page = SubElement(root, "g", {k: v for k, v in template.root.items() if k in ATTRIBUTES})
    page.set("transform", _written(to_art @ fit @ template.matrix))
    copies: dict[Element, Element] = {}
    for part, paints in parts:
        parent = page
        for group in part.groups:
            if group not in copies:
                copies[group] = SubElement(parent, "g", _unnamed(group))
            parent = copies[group]
        copy = SubElement(parent, part.element.tag, _unnamed(part.element))
        copy.text, copy[:] = part.element.text, part.element
        copy.attrib |= {name: colour or "none" for name, colour in paints.items()}
        if _is_background(part, template):
            _grow(copy, max(reach) / (fit @ part.matrix).scale)
    defs.extend(linked_elements([page], template.by_id))
    art = _in_ink(Vector(serialised(root), width, height, foreign=True), ink, template)
    across, down = reach.width / art.width, reach.height / art.height
    return Placed(art, Matrix(across, 0, 0, down, -reach.width / 2, -reach.height / 2))


def _unnamed(element: Element) -> dict[str, str]:
    """Links lead to the originals, which are among the definitions."""
    return {name: value for name, value in element.items() if name not in ("id", LABEL)}


def _written(matrix: Matrix) -> str:
    return f"matrix({' '.join(f'{number:.9g}' for number in matrix)})"


def _is_background(part: Part, template: Template) -> bool:
    """A plain rectangle that covers the page, and so can be carried on into the bleed."""
    is_plain = part.style["stroke"] == "none" and not part.style["fill"].startswith("url")
    return is_plain and covers_page(part.element, part.matrix, template.size)


def _grow(rectangle: Element, by: float) -> None:
    for name, change in ("x", -by), ("y", -by), ("width", 2 * by), ("height", 2 * by):
        rectangle.set(name, f"{float(rectangle.get(name, 0)) + change:.9g}")


def _in_ink(art: Vector, ink: str, template: Template) -> Art:
    # As pixels, text is alike in every format, whatever fonts the reader has.
    if "<text" not in art.svg and (ink == "colour" or not _CANNOT_BE_REPAINTED.search(art.svg)):
        repainted = art_in_ink(replace(art, foreign=False), ink)
        assert isinstance(repainted, Vector)
        return replace(repainted, foreign=True)
    inches = max(art.width, art.height) / _UNITS_PER_MM / MM_PER_INCH
    try:
        image = rasterise(art, min(math.ceil(inches * _DPI), _MOST_PIXELS))
    except ValueError as error:
        raise DeckmakerError(f"{template.name} cannot be drawn: {error}.") from None
    return encoded(image if ink == "colour" else image.convert("LA").convert("RGBA"), "png")
