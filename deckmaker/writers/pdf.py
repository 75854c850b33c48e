"""Pages become a PDF in which each piece of artwork is stored once."""

import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from threading import Lock
from typing import TypeAlias

from reportlab import rl_config
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.pdfdoc import PDFImageXObject, xObjectName
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from deckmaker.drawing.geometry import IDENTITY, Matrix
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
)
from deckmaker.drawing.pdf_shapes import PlainShapes, colours, painted, trace, transform
from deckmaker.own_output import MAKER
from deckmaker.parallel import in_parallel
from deckmaker.units import PHOTO_DPI, POINT
from deckmaker.writers import Files, Job
from deckmaker.writers.hidden_parts import views_of
from deckmaker.writers.pdf_objects import (
    add_page_as_form,
    add_shapes_as_form,
    convert_raster,
    convert_vector,
    draw_image,
)

rl_config.useA85 = 0  # Binary streams are smaller, and much quicker to write.

# All documents share reportlab's fonts, and saving one moves a cursor through each font's file.
_using_fonts = Lock()

_Content: TypeAlias = Sketch | PlainShapes | bytes | PDFImageXObject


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
    bookmarks: Mapping[int, str] | None = None,
) -> bytes:
    """The same pages always give the same bytes. Pictures keep little more than `dpi`.

    With `flip`, the print dialog is asked to start two-sided, on that edge. `bookmarks` name pages,
    counted from 0.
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
    scales, views = _largest_scales(pages), views_of(pages)
    rasters = [art for art in scales if isinstance(art, Raster)]
    with in_parallel(
        lambda art: convert_raster(art, scales[art], dpi, views[art]), rasters
    ) as images:
        for art, scale in scales.items():
            if isinstance(art, Vector):
                painter.define(art, convert_vector(art, scale, views[art]))
            else:
                painter.define(art, next(images) if isinstance(art, Raster) else art)
    for number, page in enumerate(pages):
        canvas.setPageSize((page.width / POINT, page.height / POINT))
        if bookmarks and number in bookmarks:
            canvas.bookmarkPage(str(number))
            canvas.addOutlineEntry(bookmarks[number], str(number))
            canvas.showOutline()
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

    def visit(graphics: Iterable[Graphic], outer: float) -> None:
        for graphic in graphics:
            if isinstance(graphic, Group):
                visit(graphic.graphics, outer * graphic.matrix.scale)
            elif isinstance(graphic, Placed):
                art, scale = graphic.art, outer * graphic.matrix.scale
                if scale > scales.get(art, -1):
                    visit(art.graphics if isinstance(art, Sketch) else (), scale)
                    scales[art] = scale

    for page in pages:
        visit(page.graphics, 1)
    return scales


def _font(style: Style) -> str:
    with _using_fonts:
        return _registered(style)


@cache
def _registered(style: Style) -> str:
    pdfmetrics.registerFont(TTFont(name := f"deckmaker-{style}", FONT_FILES[style]))
    return name


class _Painter:
    """Writes most operators itself, since the canvas's own methods take several times as long."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._forms: dict[Art, str] = {}
        self._lines: dict[tuple[str, Style, float], str] = {}

    def define(self, art: Art, content: _Content) -> None:
        canvas = self._canvas
        name = self._forms[art] = f"art{len(self._forms)}"
        if isinstance(content, PlainShapes):
            add_shapes_as_form(canvas, name, content, art.width, art.height)
        elif isinstance(content, bytes):
            add_page_as_form(canvas, name, content, art.width, art.height)
        else:
            canvas.beginForm(name, 0, 0, art.width, art.height)
            if isinstance(content, Sketch):
                self.draw(content.graphics)
            else:
                canvas.transform(art.width, 0, 0, -art.height, 0, art.height)
                draw_image(canvas, content)
            canvas.endForm()

    def draw(self, graphics: Iterable[Graphic]) -> None:
        """Fills the page or the form that has been begun."""
        operators: list[str] = []
        used: dict[str, None] = {}
        self._write(graphics, operators.append, used)
        self._canvas.addLiteral("\n".join(operators))
        self._canvas._formsinuse += used

    def _write(
        self, graphics: Iterable[Graphic], write: Callable[[str], None], used: dict[str, None]
    ) -> None:
        for graphic in graphics:
            match graphic:
                case Placed():
                    used[name := self._forms[graphic.art]] = None
                    write(f"q {transform(graphic.matrix)}\n/{xObjectName(name)} Do\nQ")
                case Shape():
                    write(f"q {painted(graphic)}\nQ")
                case Text():
                    write(f"q {self._text(graphic)}\nQ")
                case Group():
                    write("q" if graphic.matrix == IDENTITY else f"q {transform(graphic.matrix)}")
                    if graphic.clip:
                        write(f"{trace(graphic.clip)} W n")
                    self._write(graphic.graphics, write, used)
                    write("Q")

    def _text(self, text: Text) -> str:
        if (key := (text.text, text.style, text.size)) not in self._lines:
            line = self._canvas.beginText()
            line.setFont(_font(text.style), text.size)
            line.textOut(text.text)
            self._lines[key] = line.getCode()
        place = Matrix(1, 0, 0, -1, left_edge(text), text.y)
        return f"{transform(place)} {colours(text.colour)} {self._lines[key]}"
