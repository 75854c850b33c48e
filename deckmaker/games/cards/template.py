"""An SVG file becomes a list of parts, from the bottom up."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from fontTools.pens.areaPen import AreaPen
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path

from deckmaker.drawing.geometry import IDENTITY, Matrix, Point, at
from deckmaker.drawing.graphics import Art, Placed, Vector
from deckmaker.drawing.ink import art_in_ink
from deckmaker.drawing.pixels import rasterise
from deckmaker.games.cards import built_in
from deckmaker.games.cards.names import key, names_of
from deckmaker.messages import DeckmakerError, listed, mention
from deckmaker.options import refusal
from deckmaker.pictures.bitmaps import encoded
from deckmaker.pictures.limits import MOST_SVG_BYTES, UnusableError, check_bytes
from deckmaker.svg.cleaning import clean_svg, serialised
from deckmaker.svg.geometry import (
    GROUPS,
    from_attribute,
    natural_size,
    outline,
    stated_size,
    to_pixels,
    view_box,
)
from deckmaker.svg.parsing import LABEL, linked_elements
from deckmaker.svg.properties import ATTRIBUTES, INITIAL
from deckmaker.svg.values import Ruler
from deckmaker.units import MM_PER_INCH, Size

# Finds where a rectangle lies, even if it was saved as a path.

_LEAST_FILL = 0.85
"""The share of its box that a rectangle with round corners fills, and an ellipse does not."""


class Frame(NamedTuple):
    size: Size
    matrix: Matrix
    """Turns it and moves its middle into place, and never stretches or mirrors."""


def unit_square(element: Element) -> Matrix | None:
    """The map from the unit square to the element, if that is a rectangle."""
    if element.tag not in ("rect", "path", "polygon", "polyline"):
        return None
    drawn, box, area = RecordingPen(), BoundsPen(None), AreaPen()
    try:
        parse_path(outline(element, Ruler()).rstrip("zZ ") + "Z", drawn)
        drawn.replay(box)
        drawn.replay(area)
    except (ValueError, IndexError, AttributeError, TypeError, NotImplementedError):
        return None
    if not area.value:
        return None
    left, top, right, bottom = box.bounds
    corners = list(dict.fromkeys((round(x, 2), round(y, 2)) for _, p in drawn.value for x, y in p))
    if element.tag != "rect" and len(corners) == 4 and (turned := _through(corners)):
        return turned
    if abs(area.value) < _LEAST_FILL * (right - left) * (bottom - top):
        return None
    return Matrix(right - left, 0, 0, bottom - top, left, top)


def _through(corners: list[Point]) -> Matrix | None:
    """Such a path does not say which way is up, so its flattest side is taken to be the top."""
    a, b, c, d = (complex(*corner) for corner in corners)
    if abs(a + c - b - d) + abs(abs(a - c) - abs(b - d)) > 0.01 * abs(a - c):
        return None
    across, down = sorted((b - a, d - a), key=lambda side: abs(side.imag) / abs(side))
    across *= math.copysign(1, across.real)
    down *= math.copysign(1, down.imag)
    start = (a + c - across - down) / 2
    return Matrix(across.real, across.imag, down.real, down.imag, start.real, start.imag)


def frame(square: Matrix, turn: Matrix) -> Frame:
    """Where a map of the unit square lies, after the whole card's `turn`."""
    a, b, c, d, _, _ = square
    width, signed_area = math.hypot(a, b), a * d - b * c
    if signed_area < 0 and a < 0:
        a, b = -a, -b
    place = at(*square.apply((0.5, 0.5)), turn=math.degrees(math.atan2(b, a)))
    return Frame(Size(width, abs(signed_area) / width), turn @ place)


# An SVG file becomes a list of parts, from the bottom up.

_MM_PER_PIXEL = MM_PER_INCH / 96
_PHYSICAL = re.compile(r"(mm|cm|in|pt|pc|q)\s*$", re.IGNORECASE)
_DRAWN = {"rect", "path", "polygon", "polyline", "line", "circle", "ellipse"}
_DRAWN |= {"text", "image", "use", "svg", "switch"}
_LEAST_SIDE, _MOST_SIDE = 25, 600


@dataclass(frozen=True, eq=False)
class Part:
    """A shape, picture or text, with the groups that it lies in."""

    element: Element
    groups: tuple[Element, ...]
    matrix: Matrix
    """From its own units to millimetres on the template's page."""
    style: Mapping[str, str]

    @cached_property
    def names(self) -> tuple[str, ...]:
        return names_of(self.element)

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """All that a column can colour it by, the outermost group's first."""
        return tuple(key(name) for e in (*self.groups, self.element) for name in names_of(e))

    def has(self, *attributes: str) -> bool:
        """Whether it or a group around it has any of these effects."""
        chain = (*self.groups, self.element)
        return any(e.get(name, "none") not in ("none", "1") for e in chain for name in attributes)


@dataclass(frozen=True, eq=False)
class Template:
    name: str
    root: Element
    size: Size
    is_physical: bool
    matrix: Matrix
    """From the drawing's units to millimetres."""
    parts: tuple[Part, ...]

    @cached_property
    def by_id(self) -> dict[str | None, Element]:
        return {element.get("id"): element for element in self.root.iter()}

    def card_size(self) -> Size:
        if not self.is_physical:
            height = round(63 * self.size.height / self.size.width)
            raise DeckmakerError(
                f"{self.name} is measured in pixels, so its size on paper is not known. "
                f"Give the size of the cards, such as {mention('size', f'63x{height}mm')}.",
                option="size",
            )
        if min(self.size) < _LEAST_SIDE or max(self.size) > _MOST_SIDE:
            raise DeckmakerError(
                f"{self.name} is {self.size}, and a card's sides are from {_LEAST_SIDE} to "
                f"{_MOST_SIDE} mm. Scale it with {mention('size')}.",
                option="size",
            )
        return self.size


def read_template(path: Path, option: str) -> Template:
    try:
        if not path.is_file():
            names = f" The built-in templates are {listed(built_in.NAMES)}."
            raise refusal(option, f"there is no file {path}.{names * (option == 'template')}")
        status = path.stat()
        check_bytes(status.st_size, MOST_SVG_BYTES)
        return _read(path.absolute(), status.st_size, status.st_mtime_ns)
    except UnusableError as problem:
        # A template cannot be a PNG, as a picture can.
        told = re.sub(r",? or export it as PNG| Export it as PNG\.", "", str(problem))
        raise refusal(option, f"{path.name} {told}") from None
    except OSError as error:
        raise refusal(option, f"{path.name} cannot be read ({error.strerror}).") from None


@lru_cache(maxsize=4)
def _read(path: Path, *_version: int) -> Template:
    if path.suffix.lower() != ".svg":
        raise UnusableError("is not an SVG file. Save or export the design as SVG.")
    root = clean_svg(path.read_bytes())
    if not (stated_size(root) or view_box(root)):
        raise UnusableError("states no size. Give it a width and a height, or a viewBox.")
    size = Size(*(round(side * _MM_PER_PIXEL, 3) for side in natural_size(root)))
    if not 0 < min(size) <= max(size) < math.inf:
        raise UnusableError("has a page of no size.")
    is_physical = all(_PHYSICAL.search(root.get(side, "")) for side in ("width", "height"))
    matrix = Matrix(a=_MM_PER_PIXEL, d=_MM_PER_PIXEL) @ Matrix(*to_pixels(root))
    _unclip_page(root, matrix, size)
    parts = _parts(root, (), matrix, styled(INITIAL, root))
    return Template(path.name, root, size, is_physical, matrix, tuple(parts))


def covers_page(element: Element, matrix: Matrix, page: Size) -> bool:
    """Whether it is a rectangle with sharp corners that hides the whole page."""
    if element.tag != "rect" or any(float(element.get(radius, 0)) for radius in ("rx", "ry")):
        return False
    if not (square := unit_square(element)):
        return False
    (left, top), (right, bottom) = map((matrix @ square).apply, ((0, 0), (1, 1)))
    return max(left, top, page.width - right, page.height - bottom) < 0.1


def _unclip_page(root: Element, matrix: Matrix, page: Size) -> None:
    """Figma clips a frame at its edge, which would cut the bleed off."""
    clips = {
        f"url(#{clip.get('id')})"
        for clip in root.iter("clipPath")
        if len(clip) == 1
        and not (clip.get("transform") or clip[0].get("transform"))
        and covers_page(clip[0], matrix, page)
    }
    for group in root.findall("g"):
        if group.get("clip-path") in clips and not group.get("transform"):
            del group.attrib["clip-path"]


def styled(inherited: Mapping[str, str], element: Element) -> dict[str, str]:
    own = {name: value for name, value in element.items() if name in (*INITIAL, "xml:space")}
    return {**inherited, **own}


def _parts(
    parent: Element, groups: tuple[Element, ...], matrix: Matrix, inherited: Mapping[str, str]
) -> Iterator[Part]:
    for element in parent:
        if element.get("display") == "none":
            continue
        moved = element.get("transform")
        placed = matrix @ (Matrix(*from_attribute(moved)) if moved else IDENTITY)
        style = styled(inherited, element)
        # Illustrator wraps a whole drawing in a switch, which then has one branch.
        if element.tag in GROUPS and (element.tag != "switch" or len(element) == 1):
            yield from _parts(element, (*groups, element), placed, style)
        elif element.tag in _DRAWN and placed.scale > 0:
            yield Part(element, groups, placed, style)


# The art between a template's slots, as artwork that a file stores once for each colouring.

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
