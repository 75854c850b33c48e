"""Where artwork has ink. pdfium finds that for plain shapes ten times as quickly as resvg."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing

from PIL import Image

from deckmaker.drawing.geometry import Matrix, rectangle
from deckmaker.drawing.glyphs import outlines
from deckmaker.drawing.graphics import (
    Art,
    Graphic,
    Group,
    Placed,
    Shape,
    Sketch,
    Text,
    Vector,
    placements,
)
from deckmaker.drawing.pdf_operators import painted, trace, transform
from deckmaker.drawing.pdf_shapes import plain_shapes
from deckmaker.drawing.pdfium import using_pdfium
from deckmaker.drawing.pixels import pixel_size, rasterise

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
