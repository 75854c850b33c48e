"""Writes PNG files, rendered from the PDF drawing: one a card, or sheets for a Cricut."""

import io
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, nullcontext
from dataclasses import replace

import pypdfium2
from PIL import Image, PngImagePlugin

from deckmaker.drawing.geometry import Matrix
from deckmaker.drawing.graphics import Group, Page
from deckmaker.drawing.pixels import using_pdfium
from deckmaker.messages import about_output, listed
from deckmaker.own_output import MAKER
from deckmaker.parallel import in_parallel
from deckmaker.sheets.pages import card_pages
from deckmaker.sheets.paper import paper_name
from deckmaker.units import MM_PER_INCH
from deckmaker.writers import STEPS, Files, Job
from deckmaker.writers.pdf import to_pdf

_MOST_PIXELS_IF_SMALL = 8_000_000
"""Oversampling and threads each take several times the memory."""

_CRICUT_STEPS = """\
Cutting these cards with a Cricut

In Design Space, with the Print Then Cut page size set to {paper}:

1. Upload a sheet. Remove no background, and keep it as one flat Print Then Cut image.
2. Add it to the canvas. It arrives at the wrong size: with the proportions locked, type in
   its width from the list below, and check that the height agrees.
3. Choose Make, and print from Design Space, which adds its own marks. Leave Add Bleed on,
   and do not let the printer scale the page.
4. Put the page on the mat as Design Space shows it, and cut.

Measure a card ({shape}) from the first sheet before you print the rest.
{backs}
Width x height
{sizes}
"""
_CRICUT_BACKS = (
    "The backs are cut out like the fronts. Glue each to the card that had the same place.\n"
)


def write(job: Job) -> Files:
    pages = {f"{job.deck.game}-{name}.png": page for name, page in card_pages(job.stack).items()}
    # With a bleed nothing is transparent, and some shops refuse a picture that could be.
    finish = (lambda image: image.convert("RGB")) if job.stack.bleed else (lambda image: image)
    return _pngs(job, pages, finish, "Writing cards")


def write_for_cricut(job: Job) -> Files:
    """Transparent sheets for Print Then Cut, with the size to type in for each."""
    game, credit = job.deck.game, job.stack.credit
    pages = {f"{game}-{s.picture}.png": _art_alone(s.page) for s in job.sheets if s.picture}
    yield from _pngs(job, pages, _with_hard_edges, "Writing sheets")
    yield f"{game}-{STEPS}", _cricut_steps(job, pages).encode()
    by_size = defaultdict(list)
    for name, page in pages.items():
        by_size[_size_to_type(page)].append(name)
    job.notes.append(
        about_output(f"{game}-{STEPS} says how to print and cut them in Design Space.")
    )
    for size, names in by_size.items():
        job.notes.append(about_output(f"Type in {size} for " + listed(names, most=2) + "."))
    if extras := [sheet.page for sheet in job.sheets if not sheet.picture]:
        job.notes.append(
            about_output(f"Print {game}-extras.pdf as usual. It is not for the Cricut.")
        )
        yield f"{game}-extras.pdf", to_pdf(extras, job.title, credit=credit)


def to_images(pages: Sequence[Page], dpi: float) -> Iterator[Image.Image]:
    """Pages as RGBA pictures, each the nearest whole number of pixels wide and high."""
    snapped = [_on_whole_pixels(page, MM_PER_INCH / dpi) for page in pages]
    pdf = to_pdf(snapped, "", dpi=dpi)
    # pdfium leaves a turned image with ragged edges, a pixel or two out of place.
    is_coarse = dpi <= 400 and _are_small(pages, dpi)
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


def to_png(image: Image.Image, dpi: float, credit: str) -> bytes:
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Software", MAKER)
    if credit:
        notes.add_text("Copyright", credit)
    # Looking only for runs takes half the time, and a card is much the same size.
    image.save(png := io.BytesIO(), "png", dpi=(dpi, dpi), pnginfo=notes, compress_type=zlib.Z_RLE)
    return png.getvalue()


def _pngs(
    job: Job, pages: dict[str, Page], finish: Callable[[Image.Image], Image.Image], task: str
) -> Files:
    def encode(image: Image.Image) -> bytes:
        return to_png(finish(image), job.dpi, job.stack.credit)

    images, are_small = to_images([*pages.values()], job.dpi), _are_small(pages.values(), job.dpi)
    with in_parallel(encode, images) if are_small else nullcontext(map(encode, images)) as pngs:
        for done, file in enumerate(zip(pages, pngs, strict=True), 1):
            yield file
            job.progress(task, done / len(pages))


def _are_small(pages: Iterable[Page], dpi: float) -> bool:
    area = max(page.width * page.height for page in pages)
    return area * (dpi / MM_PER_INCH) ** 2 <= _MOST_PIXELS_IF_SMALL


def _art_alone(page: Page) -> Page:
    """The page without its cut lines, which are only for previews."""
    art = (g for g in page.graphics if isinstance(g, Group) and g.layer == "art")
    return replace(page, graphics=tuple(art))


def _with_hard_edges(image: Image.Image) -> Image.Image:
    """Makes each pixel opaque or clear, so that the software cannot choose where to cut."""
    image.putalpha(image.getchannel("A").point(lambda alpha: 255 * (alpha >= 128)))
    return image


def _cricut_steps(job: Job, pages: dict[str, Page]) -> str:
    assert job.plan
    return _CRICUT_STEPS.format(
        paper=paper_name(job.plan.paper),
        shape=job.stack.shape,
        backs=_CRICUT_BACKS if job.stack.backs else "",
        sizes="\n".join(f"  {name}: {_size_to_type(page)}" for name, page in pages.items()),
    )


def _size_to_type(page: Page) -> str:
    inches = f"{page.width / MM_PER_INCH:.3f} x {page.height / MM_PER_INCH:.3f} in"
    return f"{inches} ({page.width / 10:.2f} x {page.height / 10:.2f} cm)"


def _on_whole_pixels(page: Page, pixel: float) -> Page:
    width, height = (pixel * round(side / pixel) for side in (page.width, page.height))
    stretch = Matrix(a=width / page.width, d=height / page.height)
    return Page(width, height, (Group(page.graphics, stretch),))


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
