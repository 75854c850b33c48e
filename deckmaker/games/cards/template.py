"""An SVG file becomes a list of parts, from the bottom up."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from xml.etree.ElementTree import Element

from deckmaker.drawing.geometry import IDENTITY, Matrix
from deckmaker.errors import DeckmakerError, listed, mention
from deckmaker.games.cards import built_in
from deckmaker.games.cards.names import key, names_of
from deckmaker.games.cards.rectangles import unit_square
from deckmaker.items.pictures.limits import MOST_SVG_BYTES, UnusableError, check_bytes
from deckmaker.items.pictures.svg.bounds import GROUPS
from deckmaker.items.pictures.svg.cleaning import clean_svg
from deckmaker.items.pictures.svg.properties import INITIAL
from deckmaker.items.pictures.svg.transforms import from_attribute
from deckmaker.items.pictures.svg.viewports import natural_size, stated_size, to_pixels, view_box
from deckmaker.options import refusal
from deckmaker.units import MM_PER_INCH, Size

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
