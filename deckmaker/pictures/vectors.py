"""Turns a user's SVG into artwork, trimmed to its ink and without a white page behind it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from xml.etree.ElementTree import Element

import numpy as np
from PIL import Image, ImageChops

from deckmaker.drawing.graphics import Vector
from deckmaker.drawing.ink import from_channels, lightness, recoloured
from deckmaker.drawing.pdf_shapes import opaquely_drawn
from deckmaker.drawing.pixels import encoded, on_white, rasterise
from deckmaker.pictures import Picture, Remark, Treatment, content
from deckmaker.pictures.bitmaps import background_of, cut_out, from_bitmap
from deckmaker.pictures.content import is_flag_shaped
from deckmaker.pictures.decoding import WHOLE, Window, decode, in_pixels
from deckmaker.pictures.limits import UnusableError, blank, check_bytes, damaged
from deckmaker.pictures.line_art import LINE_ART_SIDE, emboldened, is_sparse
from deckmaker.pictures.photos import edged
from deckmaker.svg import clean_svg, serialised
from deckmaker.svg.geometry import stated_size, view_box
from deckmaker.svg.parsing import IMPORTS, MOST_BYTES, MOST_ELEMENTS, SvgError
from deckmaker.svg.values import Box, number_list
from deckmaker.svg.work import most_pixels

_SIDE = 512
_PREVIEW_SIDE = 128
_SEARCH_SIDE = 1024
_EMBEDDED_SIDE = 2000
_UNBOUNDED: Box = (-2048, -2048, 8192, 8192)
"""Where to look for the ink of a drawing that states no size."""
_PLACEMENT = {"x", "y", "width", "height", "viewBox", "preserveAspectRatio"}
_CANNOT_BE_REPAINTED = re.compile(r'<image|<fe|rgba\(|context-| filter="(?!none)')
_UNREAD_IMPORT = Remark(
    "Drawn without the styles or fonts that it imports",
    "If it looks wrong, save it with its styles embedded, or export it as PNG.",
)
_MOST_NEW_ELEMENTS = 20_000
"""So many take about seven seconds to print."""


def from_svg(data: bytes, treatment: Treatment, *, is_in_project: bool = False) -> Picture:
    root = read_svg(data, MOST_ELEMENTS if is_in_project else _MOST_NEW_ELEMENTS)
    warnings = () if root.attrib.pop(IMPORTS, None) is None else (_UNREAD_IMPORT,)
    picture = _from_page(_on_its_page(root), treatment)
    return replace(picture, warnings=(*picture.warnings, *warnings))


def read_svg(
    data: bytes, most_elements: int = MOST_ELEMENTS, *, is_template: bool = False
) -> Element:
    """Parses and cleans an SVG file, or raises UnusableError."""
    check_bytes(len(data), MOST_BYTES)
    try:
        return clean_svg(data, _resaved, most_elements=most_elements, is_template=is_template)
    except SvgError as problem:
        raise UnusableError(str(problem)) from None


def users_vector(root: Element, width: float, height: float) -> Vector:
    """A cleaned drawing as artwork. Raises UnusableError if it would take too long to draw."""
    svg = serialised(root)
    try:
        return Vector(svg, width, height, foreign=True, most_pixels=most_pixels(svg))
    except SvgError as problem:
        raise UnusableError(str(problem)) from None


def stays_vector(art: Vector, ink: str) -> bool:
    # As pixels, text is alike in every format, whatever fonts the reader has.
    return "<text" not in art.svg and (ink == "colour" or not _CANNOT_BE_REPAINTED.search(art.svg))


def _resaved(data: bytes) -> tuple[str, bytes, tuple[int, int]]:
    """Saves an embedded bitmap afresh: of a modest size, in sRGB, and without its metadata."""
    decoded = decode(data, _EMBEDDED_SIDE)
    raster = encoded(decoded.image, "jpeg" if data.startswith(b"\xff\xd8") else "png")
    return raster.kind, raster.data, decoded.full_size


@dataclass(frozen=True)
class _Drawing:
    root: Element
    box: Box
    """The part to show."""
    page: Box | None
    stretch: float = 1
    """How much wider the file asks to be shown than its viewBox is."""

    def showing(self, window: Window) -> "_Drawing":
        (x, y, width, height), (left, top, right, bottom) = self.box, window
        box = x + left * width, y + top * height, (right - left) * width, (bottom - top) * height
        return replace(self, box=box)

    def art(self) -> Vector:
        width, height = self.box[2] * self.stretch, self.box[3]
        width, height = (_SIDE * side / max(width, height) for side in (width, height))
        shown = self.root
        if self.box != self.page and "%" in serialised(shown):
            # Percentages must go on referring to the page.
            page = self.page or (0, 0, _SIDE, _SIDE)
            inner = _viewport(shown, page, page)
            inner.set("overflow", "visible")
            (shown := Element("svg")).append(inner)
        return users_vector(_viewport(shown, (0, 0, width, height), self.box), width, height)


def _from_page(page: _Drawing, treatment: Treatment) -> Picture:
    drawing, preview = _trimmed(page)
    if content.is_blank(preview) and content.is_blank(_rendered(drawing.art(), _SEARCH_SIDE)):
        raise blank()
    if treatment.background == "keep":
        return _with_background((page if page.page else drawing).art(), treatment)
    if content.is_opaque(_cropped_to_ink(preview)):
        return _from_opaque(drawing, treatment)
    return _as_cut_out(drawing.art(), preview, treatment)


def _from_opaque(drawing: _Drawing, treatment: Treatment) -> Picture:
    """Treats a drawing that fills a rectangle, which may be a background or part of the subject."""
    if "<image" in drawing.art().svg:
        return _as_pixels(drawing.art(), treatment)
    closer = _rendered(drawing.art(), _SIDE)
    solid = closer.getchannel("A").point(lambda alpha: 255 * (alpha >= 250))
    window = content.inked_window(solid) or WHOLE
    image = closer.crop(in_pixels(window, closer.size))
    background = background_of(image, treatment.background)
    if background.is_kept:
        return replace(
            _with_background(drawing.showing(window).art(), treatment), notes=background.notes
        )
    if background.remove:
        return _as_pixels(drawing.art(), treatment)
    preview = _rendered(drawing.art(), _PREVIEW_SIDE)
    if _has_white_page(preview) and _remove_white_page(drawing, preview):
        drawing, preview = _trimmed(drawing)
    if _has_white_page(preview):  # It is no single shape.
        picture = _as_pixels(drawing.art(), treatment)
    else:
        picture = _as_cut_out(drawing.art(), preview, treatment)
    if not is_flag_shaped(*image.size):
        return replace(picture, warnings=background.warnings)
    if background.cut:
        return replace(picture, may_be_flag=image.width / image.height)
    return replace(picture, warnings=background.warnings, is_flag=content.has_varied_rim(image))


def _as_pixels(art: Vector, treatment: Treatment) -> Picture:
    return from_bitmap(encoded(opaquely_drawn(art, treatment.longest_side), "png").data, treatment)


def _as_cut_out(art: Vector, preview: Image.Image, treatment: Treatment) -> Picture:
    if is_sparse(preview) and (bold := emboldened(opaquely_drawn(art, treatment.longest_side))):
        return Picture(cut_out(bold, treatment, is_photo=False), is_photo=False)
    is_photo = "<image" in art.svg and content.is_textured(preview)
    if inked := _in_ink(art, treatment):
        return Picture(inked, is_photo)
    side = treatment.longest_side
    side = min(side, LINE_ART_SIDE) if treatment.ink == "outline" and not is_photo else side
    return Picture(cut_out(opaquely_drawn(art, side), treatment, is_photo), is_photo)


def _with_background(art: Vector, treatment: Treatment) -> Picture:
    if "<image" in art.svg or not (inked := _in_ink(art, treatment)):
        return _as_pixels(art, replace(treatment, background="keep"))
    return Picture(edged(inked), is_photo=False, is_flag=is_flag_shaped(art.width, art.height))


def _in_ink(art: Vector, treatment: Treatment) -> Vector | None:
    """None if it takes pixels."""
    if treatment.ink == "outline" or not stays_vector(art, treatment.ink):
        return None
    if treatment.ink == "colour":
        return art
    return recoloured(art, lambda colour: from_channels([255 * lightness(colour)] * 3))


def _on_its_page(root: Element) -> _Drawing:
    size = stated_size(root)
    if page := view_box(root):
        if size and root.get("preserveAspectRatio") == "none":
            return _Drawing(root, page, page, stretch=size[0] / size[1] * page[3] / page[2])
        return _Drawing(root, page, page)
    if size:
        return _Drawing(root, (0, 0, *size), (0, 0, *size))
    return _Drawing(root, _UNBOUNDED, None)


def _viewport(root: Element, place: Box, view: Box) -> Element:
    svg = Element("svg", {key: value for key, value in root.items() if key not in _PLACEMENT})
    svg.attrib |= zip(("x", "y", "width", "height"), map(number_list, place), strict=True)
    svg.attrib |= {"viewBox": number_list(*view), "preserveAspectRatio": "none"}
    svg.extend(root)
    return svg


def _trimmed(drawing: _Drawing) -> tuple[_Drawing, Image.Image]:
    """Trims wide empty borders, and gives a small rendering of what is left."""
    for _ in range(4):
        preview = _rendered(drawing.art(), _PREVIEW_SIDE)
        window = content.inked_window(preview, spare=1)
        if not window or not content.is_snug(window):
            # A fine line may be lost at this size, and must not be cut off.
            is_tiny = not window or max(window[2] - window[0], window[3] - window[1]) < 0.5
            closer = _rendered(drawing.art(), _SEARCH_SIDE) if is_tiny else preview
            window = content.inked_window(closer, spare=1)
        if not window:
            raise blank()
        if content.is_snug(window):
            break
        drawing = drawing.showing(window)
    return drawing, preview


def _rendered(art: Vector, longer_side: int) -> Image.Image:
    try:
        return rasterise(art, longer_side)
    except ValueError as error:
        raise damaged(str(error)) from None


def _cropped_to_ink(preview: Image.Image) -> Image.Image:
    return preview.crop(in_pixels(content.inked_window(preview) or WHOLE, preview.size))


def _has_white_page(preview: Image.Image) -> bool:
    inked = _cropped_to_ink(preview)
    return content.is_opaque(inked) and content.stands_on_white(inked)


def _remove_white_page(drawing: _Drawing, preview: Image.Image) -> bool:
    """Hide the lowest shapes, for as long as the drawing looks the same on white paper."""
    removed = False
    for parent, shape in list(islice(_shapes(drawing.root), 3)):
        position = list(parent).index(shape)
        parent.remove(shape)
        without = _rendered(drawing.art(), _PREVIEW_SIDE)
        if np.asarray(ImageChops.difference(on_white(preview), on_white(without))).max() > 8:
            parent.insert(position, shape)
            break
        removed = True
        if not _has_white_page(without):
            break
    return removed


def _shapes(parent: Element) -> Iterator[tuple[Element, Element]]:
    """Lists each shape that could be a page, with its parent, from the bottom up."""
    for child in parent:
        if child.tag in ("g", "svg", "switch", "a"):
            yield from _shapes(child)
        elif child.tag in ("rect", "path", "polygon", "use"):
            yield parent, child
