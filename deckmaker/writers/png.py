"""One PNG file a card, rendered from the same PDF drawing as the sheets."""

import io
from collections.abc import Iterator, Sequence
from contextlib import closing

import pypdfium2
from PIL import Image, PngImagePlugin

from deckmaker.drawing.coverage import using_pdfium
from deckmaker.drawing.geometry import Matrix
from deckmaker.drawing.graphics import Group, Page
from deckmaker.drawing.svg import MAKER
from deckmaker.sheets.single import card_pages
from deckmaker.units import MM_PER_INCH
from deckmaker.writers import Files, Job
from deckmaker.writers.pdf import to_pdf

_MOST_PIXELS_OVERSAMPLED = 8_000_000
"""Oversampling takes four times the memory."""


def write(job: Job) -> Files:
    pages = card_pages(job.stack)
    images = to_images(list(pages.values()), job.dpi)
    for done, (name, image) in enumerate(zip(pages, images, strict=True), 1):
        # With a bleed nothing is transparent, and some shops refuse a picture that could be.
        flat = image.convert("RGB") if job.stack.bleed else image
        yield f"{job.deck.game}-{name}.png", to_png(flat, job.dpi, job.stack.credit)
        job.progress("Writing cards", done / len(pages))


def to_images(pages: Sequence[Page], dpi: float) -> Iterator[Image.Image]:
    """Pages as RGBA pictures, each the nearest whole number of pixels wide and high."""
    snapped = [_on_whole_pixels(page, MM_PER_INCH / dpi) for page in pages]
    pdf = to_pdf(snapped, "", dpi=dpi)
    # pdfium leaves a turned image with ragged edges, a pixel or two out of place.
    pixels = max(page.width * page.height for page in pages) * (dpi / MM_PER_INCH) ** 2
    is_coarse = dpi <= 400 and pixels <= _MOST_PIXELS_OVERSAMPLED
    oversampling = 2 if b"/Subtype /Image" in pdf and is_coarse else 1
    # A hair under the true scale, because pdfium rounds the picture's size up.
    scale = oversampling * dpi / 72 * (1 - 1e-5)
    with using_pdfium:
        document = pypdfium2.PdfDocument(pdf)
    try:
        for number in range(len(pages)):
            yield _rendered(document, number, scale, oversampling)
    finally:
        with using_pdfium:
            document.close()


def _rendered(
    document: pypdfium2.PdfDocument, number: int, scale: float, oversampling: int
) -> Image.Image:
    # What is left open would be closed by the garbage collector, outside the lock.
    with (
        using_pdfium,
        closing(document[number]) as page,
        closing(page.render(scale=scale, fill_color=(255, 255, 255, 0))) as bitmap,
    ):
        image: Image.Image = bitmap.to_pil().reduce(oversampling)
        return image


def to_png(image: Image.Image, dpi: float, credit: str) -> bytes:
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Software", MAKER)
    if credit:
        notes.add_text("Copyright", credit)
    image.save(png := io.BytesIO(), "png", dpi=(dpi, dpi), pnginfo=notes)
    return png.getvalue()


def _on_whole_pixels(page: Page, pixel: float) -> Page:
    width, height = (pixel * round(side / pixel) for side in (page.width, page.height))
    stretch = Matrix(a=width / page.width, d=height / page.height)
    return Page(width, height, (Group(page.graphics, stretch),))
