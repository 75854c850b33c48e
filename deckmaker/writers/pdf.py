"""Pages become a PDF in which each piece of artwork is stored once."""

import io
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from threading import Lock

from reportlab import rl_config
from reportlab.lib.colors import toColor
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.pdfdoc import PDFImageXObject
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from deckmaker.drawing.geometry import IDENTITY, Path
from deckmaker.drawing.glyphs import FONT_FILES, left_edge
from deckmaker.drawing.graphics import (
    Art,
    Graphic,
    Group,
    Page,
    Placed,
    Raster,
    Shape,
    Sketch,
    Style,
    Text,
    Vector,
    placements,
)
from deckmaker.drawing.svg import MAKER
from deckmaker.parallel import in_parallel
from deckmaker.units import PHOTO_DPI, POINT
from deckmaker.writers import Files, Job
from deckmaker.writers.images import compressed, draw_image
from deckmaker.writers.pdf_art import as_image, converted

rl_config.useA85 = 0  # Binary streams are smaller, and much quicker to write.

# All documents share reportlab's fonts, and saving one moves a cursor through each font's file.
_using_fonts = Lock()

_colour = lru_cache(toColor)  # It tries every other notation before "#rrggbb".


def write(job: Job) -> Files:
    pages = [sheet.page for sheet in job.sheets]
    flip = job.plan.flip if job.plan and job.plan.layout == "duplex" else None
    yield "", to_pdf(pages, job.title, credit=job.stack.credit, flip=flip)


def to_pdf(
    pages: Sequence[Page],
    title: str,
    *,
    dpi: float = PHOTO_DPI,
    credit: str = "",
    flip: str | None = None,
) -> bytes:
    """The same pages always give the same bytes. Pictures keep no more than `dpi`.

    With `flip`, the print dialog is asked to start two-sided, on that edge.
    """
    canvas = Canvas(output := io.BytesIO(), invariant=1, initialFontName=_font("regular"))
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject(credit)
    canvas.setCreator(MAKER)
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("DisplayDocTitle", "true")
    if flip:
        canvas.setViewerPreference("Duplex", f"DuplexFlip{flip.capitalize()}Edge")
    painter = _Painter(canvas)
    scales = _largest_scales(pages)
    rasters = [art for art in scales if isinstance(art, Raster)]
    with in_parallel(lambda art: compressed(as_image(art, scales[art], dpi)), rasters) as images:
        for art, scale in scales.items():
            painter.define(art, next(images) if isinstance(art, Raster) else _content(art, scale))
    for page in pages:
        canvas.setPageSize((page.width / POINT, page.height / POINT))
        if page.bleed is not None:
            canvas.setBleedBox(_inset(page, 0))
            canvas.setTrimBox(_inset(page, page.bleed))
        canvas.transform(1 / POINT, 0, 0, -1 / POINT, 0, page.height / POINT)
        painter.draw(page.graphics)
        canvas.showPage()
    with _using_fonts:
        canvas.save()
    return output.getvalue()


def _inset(page: Page, by: float) -> list[float]:
    return [length / POINT for length in (by, by, page.width - by, page.height - by)]


def _largest_scales(pages: Sequence[Page]) -> dict[Art, float]:
    """Each piece of artwork, after those inside it, with the most millimetres its unit covers."""
    scales: dict[Art, float] = {}
    for placed in placements(graphic for page in pages for graphic in page.graphics):
        scales[placed.art] = max(scales.get(placed.art, 0), placed.matrix.scale)
    return scales


def _content(art: Sketch | Vector, scale: float) -> Sketch | bytes | PDFImageXObject:
    if isinstance(art, Sketch):
        return art
    content = converted(art, scale)
    return content if isinstance(content, bytes) else compressed(content)


def _font(style: Style) -> str:
    with _using_fonts:
        return _registered(style)


@cache
def _registered(style: Style) -> str:
    pdfmetrics.registerFont(TTFont(name := f"deckmaker-{style}", FONT_FILES[style]))
    return name


class _Painter:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._forms: dict[Art, str] = {}

    def define(self, art: Art, content: Sketch | bytes | PDFImageXObject) -> None:
        canvas = self._canvas
        name = self._forms[art] = f"art{len(self._forms)}"
        if isinstance(content, bytes):
            from deckmaker.writers.forms import add_page_as_form  # Slow, and photos do without.

            add_page_as_form(canvas, name, content, art.width, art.height)
            return
        canvas.beginForm(name, 0, 0, art.width, art.height)
        if isinstance(content, Sketch):
            self.draw(content.graphics)
        else:
            canvas.transform(art.width, 0, 0, -art.height, 0, art.height)
            draw_image(canvas, content)
        canvas.endForm()

    def draw(self, graphics: Iterable[Graphic]) -> None:
        canvas = self._canvas
        for graphic in graphics:
            canvas.saveState()
            match graphic:
                case Placed():
                    canvas.transform(*graphic.matrix)
                    canvas.doForm(self._forms[graphic.art])
                case Shape():
                    self._shape(graphic)
                case Text():
                    self._text(graphic)
                case Group():
                    if graphic.matrix != IDENTITY:
                        canvas.transform(*graphic.matrix)
                    if graphic.clip:
                        canvas.addLiteral(f"{_operators(graphic.clip)} W n")
                    self.draw(graphic.graphics)
            canvas.restoreState()

    def _shape(self, shape: Shape) -> None:
        canvas = self._canvas
        if shape.fill:
            canvas.setFillColor(_colour(shape.fill))
        if shape.stroke:
            canvas.setStrokeColor(_colour(shape.stroke))
            canvas.setLineWidth(shape.weight)
            canvas.setDash(list(shape.dash))
            canvas.setLineCap(int(shape.rounded))
            canvas.setLineJoin(int(shape.rounded))
        paint = ("B" if shape.stroke else "f") if shape.fill else ("S" if shape.stroke else "n")
        if shape.path.steps:
            canvas.addLiteral(f"{_operators(shape.path)} {paint}")

    def _text(self, text: Text) -> None:
        line = self._canvas.beginText()
        line.setTextTransform(1, 0, 0, -1, left_edge(text), text.y)
        line.setFont(_font(text.style), text.size)
        line.setFillColor(_colour(text.colour))
        line.textOut(text.text)
        self._canvas.drawText(line)


_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}


def _operators(path: Path) -> str:
    return " ".join(
        "".join(f"{x:z.3f} {y:z.3f} " for x, y in points) + _OPERATORS[verb]
        for verb, points in path.steps
    )
