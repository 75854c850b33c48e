"""Where artwork has ink. pdfium finds that for plain shapes ten times as quickly as resvg."""

import io
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from threading import RLock
from weakref import WeakKeyDictionary

from PIL import Image

from deckmaker.drawing.geometry import Matrix, rectangle
from deckmaker.drawing.glyphs import outlines
from deckmaker.drawing.graphics import (
    Art,
    Graphic,
    Group,
    Placed,
    Raster,
    Shape,
    Sketch,
    Text,
    Vector,
    placements,
)
from deckmaker.drawing.pdf_shapes import painted, plain_shapes, trace, transform
from deckmaker.drawing.pixels import on_white, pixel_size, rasterise

# The lock that every call to pdfium needs.

# pdfium crashes if two threads call it at once, even on different documents. The lock is
# re-entrant because the garbage collector may finish an abandoned generator at any moment.
using_pdfium = RLock()


# Where artwork has ink. pdfium finds that for plain shapes ten times as quickly as resvg.

_FILL, _FAR_AWAY = re.compile(r" (?=f\*?$)", re.MULTILINE), " -30000 -30000 m -29999 -30000 l "
"""pdfium rounds a path that is only an upright rectangle to whole pixels, and so loses ink."""
_DOCUMENT = """%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 {width} {height}] /Contents 4 0 R>> endobj
4 0 obj <</Length {length}>> stream
{operators}
endstream endobj
trailer <</Root 1 0 R>>
"""


def coverage(art: Art, longer_side: int) -> Image.Image:
    """The alpha of `rasterise`, except that translucent or very fine ink may count for more."""
    pieces = (piece.art for piece in placements([Placed(art)]))
    if not all(
        isinstance(p, Sketch) or (isinstance(p, Vector) and plain_shapes(p)) for p in pieces
    ):
        return rasterise(art, longer_side).getchannel("A")
    import pypdfium2  # Bitmaps do without.

    width, height = pixel_size(art, longer_side)
    to_page = Matrix(a=width / art.width, d=-height / art.height, f=height)
    operators = _FILL.sub(_FAR_AWAY, "\n".join([transform(to_page), *_contents(art)]))
    pdf = _DOCUMENT.format(width=width, height=height, length=len(operators), operators=operators)
    # What is left open would be closed by the garbage collector, outside the lock.
    with (
        using_pdfium,
        closing(pypdfium2.PdfDocument(pdf.encode())) as document,
        closing(document[0]) as page,
        closing(page.render(fill_color=(0, 0, 0, 0), rev_byteorder=True)) as bitmap,
    ):
        alpha: Image.Image = bitmap.to_pil().getchannel("A")
        return alpha


def _contents(art: Art) -> Iterator[str]:
    if isinstance(art, Sketch):
        yield from _drawn(art.graphics)
    elif isinstance(art, Vector) and (shapes := plain_shapes(art)):
        yield shapes.operators


def _drawn(graphics: Iterable[Graphic]) -> Iterator[str]:
    for graphic in graphics:
        yield "q"
        match graphic:
            case Placed(art, matrix):
                yield f"{transform(matrix)} {trace(rectangle(0, 0, art.width, art.height))} W n"
                yield from _contents(art)
            case Shape():
                yield painted(graphic)
            case Text():
                yield painted(Shape(outlines(graphic), graphic.colour))
            case Group():
                yield transform(graphic.matrix)
                if graphic.clip:
                    yield f"{trace(graphic.clip)} W n"
                yield from _drawn(graphic.graphics)
        yield "Q"


# What comparing and packing need of a bitmap, kept so that neither has to decode it again.

_THUMBNAIL_SIDE = 96


@dataclass(frozen=True)
class _Digest:
    thumbnail: Image.Image
    deflated_alpha: bytes


_digests: WeakKeyDictionary[Raster, _Digest] = WeakKeyDictionary()


def digested(png: Raster, pixels: Image.Image) -> Raster:
    """The same artwork, from one who has its pixels at hand. This changes no result."""
    _digests[png] = _digest(png, pixels)
    return png


def thumbnail(art: Art) -> Image.Image:
    """As it looks on paper, in RGB."""
    if isinstance(art, Raster) and art.kind == "png":
        return _digest_of(art).thumbnail
    return on_white(rasterise(art, _THUMBNAIL_SIDE))


def alpha_of(art: Raster) -> Image.Image:
    alpha = zlib.decompress(_digest_of(art).deflated_alpha)
    return Image.frombytes("L", (art.width, art.height), alpha)


def _digest_of(art: Raster) -> _Digest:
    return _digests.get(art) or _digests.setdefault(
        art, _digest(art, Image.open(io.BytesIO(art.data)))
    )


def _digest(art: Raster, pixels: Image.Image) -> _Digest:
    pixels = pixels if pixels.mode == "RGBA" else pixels.convert("RGBA")
    size = pixel_size(art, _THUMBNAIL_SIDE)
    small = on_white(pixels).resize(size, Image.Resampling.BILINEAR, reducing_gap=2)
    return _Digest(small, zlib.compress(pixels.getchannel("A").tobytes(), 1))
