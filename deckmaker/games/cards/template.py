"""Reads an SVG template as a list of parts, with their names and where their rectangles lie."""

import math
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from xml.etree.ElementTree import Element

from fontTools.pens.areaPen import AreaPen
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.recordingPen import RecordingPen

from deckmaker.cards.slots import LEADING
from deckmaker.drawing.geometry import Bounds, Matrix, Point
from deckmaker.drawing.svg_paths import draw_path, read_transform
from deckmaker.games.cards import built_in
from deckmaker.messages import DeckmakerError, advice, listed, mention
from deckmaker.options import refusal
from deckmaker.pictures.finding import PictureFile
from deckmaker.pictures.limits import UnusableError, check_bytes
from deckmaker.pictures.reading import picture_bytes
from deckmaker.pictures.vectors import read_svg
from deckmaker.svg.geometry import (
    GROUPS,
    SHAPES,
    inner_matrix,
    natural_size,
    outline,
    path_bounds,
    stated_size,
    to_pixels,
    view_box,
)
from deckmaker.svg.parsing import LABEL, LOCAL_URL, MOST_BYTES, ById, elements_by_id
from deckmaker.svg.properties import INITIAL
from deckmaker.units import MM_PER_INCH, POINT, Size

_LEAST_FILL = 0.85
"""The share of its box that a rectangle with round corners fills, and an ellipse does not."""
_MM_PER_PIXEL = MM_PER_INCH / 96
_PHYSICAL = re.compile(r"(mm|cm|in|pt|pc|q)\s*$", re.IGNORECASE)
_DRAWN = {"rect", "path", "polygon", "polyline", "line", "circle", "ellipse"}
_DRAWN |= {"text", "image", "use", "svg", "switch"}
_LEAST_SIDE, _MOST_SIDE = 25, 600

_AUTOMATIC = re.compile(r"(rect(angle)?|path|polygon|vector|shape|xmlid|svgid|<\w+>)?[-\d ]*")
_COPY = re.compile(r"(_\d+_?|-\d+)$")
"""What Illustrator, Figma and Inkscape add to an id that is taken."""
_ACROSS = {"left": 0, "centre": 0.5, "center": 0.5, "right": 1}
_DOWN = {"top": 0, "middle": 0.5, "bottom": 1}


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
        return _names_of(self.element)

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """The keys by which a column can colour it, from the outermost group's to its own."""
        return tuple(name_key(name) for e in (*self.groups, self.element) for name in _names_of(e))

    def goes_by(self, key: str) -> bool:
        """Whether it, or a group around it, has that name."""
        return any(key in _keys_of(element) for element in (*self.groups, self.element))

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
    def by_id(self) -> ById:
        return elements_by_id(self.root)

    def revealing(self, keys: Collection[str]) -> "Template":
        """The template with the elements of these names, though they were hidden in the editor."""
        style = inherited_style(INITIAL, self.root)
        return replace(self, parts=tuple(_parts(self.root, (), self.matrix, style, keys)))

    def clips_of(self, part: Part) -> Iterator[Bounds]:
        """A box in the part's own units round each clip over it that is a single shape."""
        matrix = part.matrix.inverse @ self.matrix
        for element in *part.groups, part.element:
            matrix @= inner_matrix(element)
            for name in LOCAL_URL.findall(element.get("clip-path", "")):
                clip = self.by_id[name]
                is_measurable = len(clip) == 1 and clip[0].tag in SHAPES
                if is_measurable and clip.get("clipPathUnits") != "objectBoundingBox":
                    placed = matrix @ inner_matrix(clip) @ inner_matrix(clip[0])
                    yield from filter(None, [path_bounds(outline(clip[0]), placed)])

    def card_size(self) -> Size:
        if not self.is_physical:
            height = round(63 * self.size.height / self.size.width)
            raise DeckmakerError(
                f"{self.name} is measured in pixels, so its size on paper is not known. "
                "Give the size of the cards, such as " + mention("size", f"63x{height}mm") + ".",
                option="size",
            )
        if min(self.size) < _LEAST_SIDE or max(self.size) > _MOST_SIDE:
            raise DeckmakerError(
                f"{self.name} is {self.size}, and a card's sides are from {_LEAST_SIDE} to "
                f"{_MOST_SIDE} mm. " + advice("Scale it with --size."),
                option="size",
            )
        return self.size


@dataclass(frozen=True)
class SlotStyle:
    """How a slot is filled, as the words after the column's name ask."""

    across: float = 0.5
    down: float = 0.5
    type_size: float | None = None
    bold: bool = False
    covers: bool = False
    italic: bool = False
    plain: bool = False
    """Whether markup is printed as it is typed."""
    font: str = ""
    leading: float = LEADING


def read_template(path: Path, option: str) -> Template:
    try:
        if not path.is_file():
            names = f" The built-in templates are {listed(built_in.NAMES)}."
            raise refusal(option, f"there is no file {path}.{names * (option == 'template')}")
        check_bytes(path.stat().st_size, MOST_BYTES)
        return parse_template(path.name, path.read_bytes())
    except UnusableError as problem:
        raise template_refusal(option, path.name, problem) from None
    except OSError as error:
        raise refusal(option, f"{path.name} cannot be read ({error.strerror}).") from None


def read_named_template(file: PictureFile) -> Template:
    """Reads one that a row names."""
    try:
        return parse_template(Path(file.label).name, picture_bytes(file))
    except UnusableError as problem:
        raise DeckmakerError(_reason(file.label, problem)) from None


def template_refusal(option: str, name: str, problem: UnusableError) -> DeckmakerError:
    return refusal(option, _reason(name, problem))


def _reason(name: str, problem: UnusableError) -> str:
    # A template cannot be a PNG, as a picture can.
    return f"{name} " + re.sub(r",? or export it as PNG| Export it as PNG\.", "", str(problem))


@lru_cache(maxsize=16)
def parse_template(name: str, data: bytes) -> Template:
    if not name.lower().endswith(".svg"):
        raise UnusableError("is not an SVG file. Save or export the design as SVG.")
    root = read_svg(data, is_template=True)
    if not (stated_size(root) or view_box(root)):
        raise UnusableError("states no size. Give it a width and a height, or a viewBox.")
    size = Size(*(round(side * _MM_PER_PIXEL, 3) for side in natural_size(root)))
    if not 0 < min(size) <= max(size) < math.inf:
        raise UnusableError("has a page of no size.")
    is_physical = all(_PHYSICAL.search(root.get(side, "")) for side in ("width", "height"))
    matrix = Matrix(a=_MM_PER_PIXEL, d=_MM_PER_PIXEL) @ Matrix(*to_pixels(root))
    _unclip_page(root, matrix, size)
    parts = _parts(root, (), matrix, inherited_style(INITIAL, root))
    return Template(name, root, size, is_physical, matrix, tuple(parts))


def _unclip_page(root: Element, matrix: Matrix, page: Size) -> None:
    """Removes the clip that Figma puts at the edge of a frame, which would cut off the bleed."""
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


def _parts(
    parent: Element,
    groups: tuple[Element, ...],
    matrix: Matrix,
    inherited: Mapping[str, str],
    revealed: Collection[str] = (),
) -> Iterator[Part]:
    for element in parent:
        if element.get("display") == "none" and _keys_of(element).isdisjoint(revealed):
            continue
        placed = matrix @ Matrix(*read_transform(element.get("transform", "")))
        style = inherited_style(inherited, element)
        # Illustrator wraps a whole drawing in a switch, which then has one branch.
        if element.tag in GROUPS and (element.tag != "switch" or len(element) == 1):
            yield from _parts(element, (*groups, element), placed, style, revealed)
        elif element.tag in _DRAWN and placed.scale > 0:
            yield Part(element, groups, placed, style)


def inherited_style(inherited: Mapping[str, str], element: Element) -> dict[str, str]:
    own = {name: value for name, value in element.items() if name in (*INITIAL, "xml:space")}
    return {**inherited, **own}


def name_key(name: str) -> str:
    """The form in which names are compared: without case, and with Illustrator's _ as a space."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().replace("_", " ").split())


def _names_of(element: Element) -> tuple[str, ...]:
    """Its label, its id, and the id that it may be a copy of.

    >>> _names_of(Element("rect", id="Rules_x20_left_1_"))
    ('Rules left_1_', 'Rules left')
    """
    name = re.sub(r"_x([0-9A-F]{2,4})_", lambda m: chr(int(m[1], 16)), element.get("id", ""))
    with suppress(UnicodeError):  # Figma writes each byte of UTF-8 as a character.
        name = name.encode("latin-1").decode()
    label = element.get(LABEL, "")
    # A duplicate that was given a label is no longer what its id says.
    return tuple(dict.fromkeys(filter(None, (label, name, "" if label else _COPY.sub("", name)))))


def _keys_of(element: Element) -> set[str]:
    """Its names, with and without any words that style a slot."""
    return {key for name in _names_of(element) for key in (name_key(name), read_slot_name(name)[0])}


def is_automatic(name: str) -> bool:
    """Whether an editor gave the name, as with rect123."""
    return bool(_AUTOMATIC.fullmatch(name_key(name)))


def read_slot_name(name: str, columns: Collection[str] = ()) -> tuple[str, SlotStyle | None]:
    """Splits a slot's name into its column's key, and the style if any words follow that.

    >>> read_slot_name("Top left 9pt")[0], read_slot_name("Top left 9pt", ["top left"])[0]
    ('top', 'top left')
    """
    words = re.sub(r"(?<=\d) pt\b", "pt", name_key(name)).split()
    style = None
    while len(words) > 1 and " ".join(words) not in columns:
        if changed := _with_word(style or SlotStyle(), words[-1]):
            style, words = changed, words[:-1]
        elif named := re.fullmatch(r"(.+) font[ :=]+(.+)", " ".join(words)):
            style, words = replace(style or SlotStyle(), font=named[2]), named[1].split()
        else:
            break
    return " ".join(words), style


def _with_word(style: SlotStyle, word: str) -> SlotStyle | None:
    if word in _ACROSS:
        return replace(style, across=_ACROSS[word])
    if word in _DOWN:
        return replace(style, down=_DOWN[word])
    if word in ("bold", "regular"):
        return replace(style, bold=word == "bold")
    if word == "italic":
        return replace(style, italic=True)
    if word == "plain":
        return replace(style, plain=True)
    if word == "cover":
        return replace(style, covers=True)
    if size := re.fullmatch(r"([1-9]\d{0,2}(?:[.,]\d+)?)pt", word):
        return replace(style, type_size=float(size[1].replace(",", ".")) * POINT)
    return None


def unit_square(element: Element) -> Matrix | None:
    """Maps the unit square to the element, if that is a rectangle, even one saved as a path."""
    if element.tag not in ("rect", "path", "polygon", "polyline"):
        return None
    drawn, box, area = RecordingPen(), BoundsPen(None), AreaPen()
    try:
        draw_path(outline(element).rstrip("zZ ") + "Z", drawn)
        drawn.replay(box)
        drawn.replay(area)
    except (ValueError, IndexError, AttributeError, TypeError, NotImplementedError):
        return None
    if not area.value:
        return None
    left, top, right, bottom = box.bounds
    corners = list(dict.fromkeys((round(x, 2), round(y, 2)) for _, p in drawn.value for x, y in p))
    if element.tag != "rect" and len(corners) == 4 and (turned := _square_through(corners)):
        return turned
    if abs(area.value) < _LEAST_FILL * (right - left) * (bottom - top):
        return None
    return Matrix(right - left, 0, 0, bottom - top, left, top)


def _square_through(corners: list[Point]) -> Matrix | None:
    """Maps the unit square to four corners of a rectangle, with its flattest side as the top."""
    a, b, c, d = (complex(*corner) for corner in corners)
    if abs(a + c - b - d) + abs(abs(a - c) - abs(b - d)) > 0.01 * abs(a - c):
        return None
    across, down = sorted((b - a, d - a), key=lambda side: abs(side.imag) / abs(side))
    across *= math.copysign(1, across.real)
    down *= math.copysign(1, down.imag)
    start = (a + c - across - down) / 2
    return Matrix(across.real, across.imag, down.real, down.imag, start.real, start.imag)


def covers_page(element: Element, matrix: Matrix, page: Size) -> bool:
    """Whether it is a rectangle with sharp corners that hides the whole page."""
    if element.tag != "rect" or any(float(element.get(radius, 0)) for radius in ("rx", "ry")):
        return False
    if not (square := unit_square(element)):
        return False
    (left, top), (right, bottom) = map((matrix @ square).apply, ((0, 0), (1, 1)))
    return max(left, top, page.width - right, page.height - bottom) < 0.1
