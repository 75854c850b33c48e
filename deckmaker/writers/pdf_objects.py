"""Converts artwork into PDF forms and images, and adds them through reportlab's internals.

`drawImage` would compress pixels in the canvas's own thread, and decode each JPEG to name it.
"""

import io
import math
import re
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from functools import cache, lru_cache
from hashlib import sha256
from typing import Any

from PIL import Image, ImageChops, ImageFilter
from reportlab.pdfbase import pdfdoc
from reportlab.pdfbase.pdfdoc import PDFImageXObject

from deckmaker.drawing.graphics import Art, Raster, Vector, cached_with_art
from deckmaker.drawing.pdf_shapes import PlainShapes, plain_shapes
from deckmaker.drawing.pixels import on_white, pixel_size, pixels_of, rasterise
from deckmaker.units import MM_PER_INCH
from deckmaker.writers.hidden_parts import View, colours_in_sight, hidden_mask, pruned_vector, wiped

_FORM = {"Type": pdfdoc.PDFName("XObject"), "Subtype": pdfdoc.PDFName("Form")}

_ZLIB_LEVEL = 3
"""zlib's usual 6 takes over twice as long, to make a drawing a quarter smaller."""

_VECTOR_DPI = 600
_MOST_PIXELS_A_SIDE = 4000
_SPARE = {"jpeg": 1.2, "png": 1.5}
"""A picture may keep this many times the resolution needed. Resampling by less is slow, and
blurs a drawing's edges, after which it compresses no smaller."""
_CAIRO_SIDE = 720
"""Cairo rounds coordinates to 1/256, so artwork is converted at a generous size."""
_BEYOND_CAIROSVG = re.compile(r"<(?:\w+:)?(?:mask|filter|pattern|text|image)\b| filter=|mix-blend")


def convert_vector(
    art: Vector, scale: float, views: Sequence[View]
) -> PlainShapes | bytes | PDFImageXObject:
    """Plain shapes, a one-page PDF, or an image if cairo is missing or cairosvg gets it wrong."""
    hidden = hidden_mask(art, views) if art.foreign else None
    art = pruned_vector(art, hidden) if art.foreign else art
    if shapes := plain_shapes(art):
        return shapes
    cairosvg = _cairosvg()
    if cairosvg and (not art.foreign or _draws_it_right(cairosvg.svg2png, art)):
        with suppress(Exception):  # a path that resvg forgives may still stop cairosvg
            return _through_cairo(art, cairosvg.svg2pdf, _CAIRO_SIDE)
    return _from_pixels(wiped(vector_pixels(art, scale), hidden))


def vector_pixels(art: Vector, scale: float) -> Image.Image:
    return rasterise(art, _pixels_needed(art, scale, _VECTOR_DPI))


def convert_raster(art: Raster, scale: float, dpi: float, views: Sequence[View]) -> PDFImageXObject:
    """What is seen of the picture, at little more than the resolution of its largest use."""
    last, uses = _last_conversion(art), (scale, dpi, *views)
    if (image := last.get(uses)) is None:
        last.clear()
        image = last[uses] = _converted(art, scale, dpi, views)
    return copy(image)  # A document marks the objects that it holds.


@cached_with_art
def _last_conversion(_art: Raster) -> dict[object, PDFImageXObject]:
    """A deck that is built again has most of its pictures where they were."""
    return {}


def _converted(art: Raster, scale: float, dpi: float, views: Sequence[View]) -> PDFImageXObject:
    side = _pixels_needed(art, scale, dpi)
    most, hidden = _SPARE[art.kind] * side, hidden_mask(art, views)
    is_file, is_small = isinstance(art.source, bytes), max(art.width, art.height) <= most
    if is_file and is_small and art.kind == "jpeg" and not hidden:
        return _from_jpeg(art.data)
    image = pixels_of(art, most if is_small else side)
    if max(image.size) > most:
        # A short filter leaves no ripples beside a drawing's edges, so it also compresses faster.
        image = image.resize(pixel_size(art, side), Image.Resampling.HAMMING, reducing_gap=2)
    image = wiped(image, hidden)
    if art.kind == "jpeg":
        return _from_photo(image)
    return _from_pixels(image, _without_loss if is_file else _from_photo)


def _from_photo(image: Image.Image) -> PDFImageXObject:
    image.save(jpeg := io.BytesIO(), "jpeg", quality=90)
    return _from_jpeg(jpeg.getvalue())


def add_shapes_as_form(
    canvas: Any, name: str, shapes: PlainShapes, width: float, height: float
) -> None:
    states = {
        state: pdfdoc.PDFDictionary({"ca": opacity, "CA": opacity})
        for state, opacity in shapes.opacities.items()
    }
    entries = {
        "BBox": pdfdoc.PDFArray([0, 0, width, height]),
        "Resources": pdfdoc.PDFDictionary({"ExtGState": pdfdoc.PDFDictionary(states)}),
    }
    canvas._doc.addForm(name, _stream(_FORM | entries, shapes.operators.encode()))


def add_page_as_form(canvas: Any, name: str, pdf: bytes, width: float, height: float) -> None:
    """Define a form that fills the box from (0, 0) to (width, height), with y pointing down."""
    from pypdf import PdfReader  # Slow to load, and most decks do without.

    page = PdfReader(io.BytesIO(pdf)).pages[0]
    page_width, page_height = float(page.mediabox.width), float(page.mediabox.height)
    entries = {
        "BBox": pdfdoc.PDFArray([0, 0, page_width, page_height]),
        "Matrix": pdfdoc.PDFArray([width / page_width, 0, 0, -height / page_height, 0, height]),
        # Without its own resources a form stays valid, but its gradients turn black.
        "Resources": _copied(page["/Resources"], canvas._doc),
    }
    contents = page.get_contents()
    data = b"" if contents is None else contents.get_data()
    canvas._doc.addForm(name, _stream(_FORM | entries, data))


def draw_image(canvas: Any, image: PDFImageXObject) -> None:
    """Draws an image in the unit square. Equal images are stored once."""
    if not canvas.hasForm(image.name):
        if soft_mask := getattr(image, "soft_mask", None):
            image.smask = canvas._doc.Reference(copy(soft_mask))
        canvas._doc.addForm(image.name, image)
    canvas.doForm(image.name)


@cache
def _cairosvg() -> Any:
    """The module, or None without cairo. Python would repeat a failed import for each picture."""
    try:
        import cairosvg
    except (ImportError, OSError):
        return None
    return cairosvg


@lru_cache(maxsize=32)
def _draws_it_right(svg2png: Callable[..., bytes], art: Vector) -> bool:
    """Whether cairosvg agrees with resvg. It draws many features wrongly without complaint."""
    if _BEYOND_CAIROSVG.search(art.svg):
        return False
    try:
        drawn = Image.open(io.BytesIO(_through_cairo(art, svg2png, 128))).convert("RGBA")
    except Exception:  # cairosvg fails in every possible way on SVG that it does not follow
        return False
    difference = ImageChops.difference(on_white(drawn), on_white(rasterise(art, 128)))
    # The two smooth edges differently; a real mistake is more than a pixel wide.
    return max(difference.filter(ImageFilter.BoxBlur(1)).tobytes()) < 40


@cached_with_art  # A worksheet and its key have the same pictures.
def _through_cairo(art: Vector, convert: Callable[..., bytes], longer_side: int) -> bytes:
    width, height = pixel_size(art, longer_side)
    return convert(art.svg.encode(), output_width=width, output_height=height)


def _without_loss(pixels: Image.Image) -> PDFImageXObject:
    return _deflated(pixels, "DeviceRGB")


def _from_pixels(
    pixels: Image.Image, store: Callable[[Image.Image], PDFImageXObject] = _without_loss
) -> PDFImageXObject:
    """Wraps an RGBA image as `_from_jpeg` does. `store` is for its colours."""
    image = store(colours_in_sight(pixels))
    image.soft_mask = _deflated(pixels.getchannel("A"), "DeviceGray")
    image.name = _name(
        f"{image.width} ".encode() + image.streamContent + image.soft_mask.streamContent
    )
    return image


def _deflated(pixels: Image.Image, colour_space: str) -> PDFImageXObject:
    image = PDFImageXObject("")
    image.width, image.height = pixels.size
    image.colorSpace, image.bitsPerComponent, image._filters = colour_space, 8, ("FlateDecode",)
    image.streamContent = zlib.compress(pixels.tobytes(), _ZLIB_LEVEL)
    return image


def _name(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


def _pixels_needed(art: Art, scale: float, dpi: float) -> int:
    inches = max(art.width, art.height) * scale / MM_PER_INCH
    return min(math.ceil(inches * dpi), _MOST_PIXELS_A_SIDE)


def _from_jpeg(data: bytes) -> PDFImageXObject:
    """Wraps a JPEG for one document, named by its content. Any thread may do this."""
    image = PDFImageXObject(_name(data))
    image.loadImageFromJPEG(io.BytesIO(data))
    return image


def _stream(entries: dict[str, Any], data: bytes) -> Any:
    return pdfdoc.PDFStream(pdfdoc.PDFDictionary(entries), data, filters=[pdfdoc.PDFZCompress])


def _copied(source: Any, document: Any) -> Any:
    from pypdf import generic

    source = source.get_object()
    if isinstance(source, generic.ArrayObject):
        return pdfdoc.PDFArray([_copied(member, document) for member in source])
    if not isinstance(source, generic.DictionaryObject):
        source.write_to_stream(written := io.BytesIO())
        return written.getvalue()
    entries = {
        key[1:]: _copied(value, document)
        for key, value in source.items()
        if key not in ("/Length", "/Filter", "/DecodeParms")
    }
    if isinstance(source, generic.StreamObject):
        return document.Reference(_stream(entries, source.get_data()))
    return pdfdoc.PDFDictionary(entries)
