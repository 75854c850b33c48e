"""Writes SVG files at true size: one a card, or one a sheet."""

import io
import math
from collections.abc import Iterable
from dataclasses import replace

from deckmaker.drawing.geometry import at
from deckmaker.drawing.graphics import (
    Art,
    Page,
    Raster,
    Vector,
    cached_with_art,
)
from deckmaker.drawing.svg import to_svg
from deckmaker.parallel import in_parallel
from deckmaker.sheets.marks import outlines
from deckmaker.sheets.pages import card_pages
from deckmaker.units import photo_pixels
from deckmaker.writers import Files, Job
from deckmaker.writers.hidden_parts import hidden_mask, pruned_vector, views_of, wiped_raster

_USUAL_PIXELS = {"jpeg": 1024, "png": 512}
"""A photo gets a multiple, so that one copy serves many pages. A JPEG has some to spare."""


def write(job: Job) -> Files:
    def outlined(page: Page) -> Page:
        cut = outlines(job.stack.shape, [at(page.width / 2, page.height / 2)])
        return page if page.bleed else replace(page, graphics=(*page.graphics, cut))

    pages = card_pages(job.stack).items()
    return _files(job, ((name, name, outlined(page)) for name, page in pages))


def write_sheets(job: Job) -> Files:
    """One editable file a page, with art, cut lines and other marks on separate layers."""
    digits, sheets = max(2, len(str(len(job.sheets)))), enumerate(job.sheets, 1)
    return _files(job, ((f"page-{n:0{digits}}", f"page {n}", sheet.page) for n, sheet in sheets))


def _files(job: Job, pages: Iterable[tuple[str, str, Page]]) -> Files:
    """Each page comes after the end of its file's name, and of its title."""

    def file(named: tuple[str, str, Page]) -> tuple[str, bytes]:
        name, title, page = named
        svg = to_svg(page, f"{job.title}: {title}", job.stack.credit, _as_seen(page))
        return f"{job.deck.game}-{name}.svg", svg.encode()

    with in_parallel(file, pages) as files:
        yield from files


def _as_seen(page: Page) -> dict[Art, Raster | Vector]:
    """For each of the page's pictures, a copy with nothing but what the page shows of it."""
    stored: dict[Art, Raster | Vector] = {}
    for art, views in views_of([page]).items():
        hidden, scale = hidden_mask(art, views), max(view.matrix.scale for view in views)
        seen = pruned_vector(art, hidden) if isinstance(art, Vector) else art
        # Only drawing it tells which parts of a photo in a drawing are clipped or painted over.
        if isinstance(seen, Vector) and "<image" in seen.svg:
            seen = _flattened(seen, round(scale, 6))
        if isinstance(seen, Raster):
            needed = photo_pixels(scale * max(art.width, art.height))
            side = math.ceil(needed / _USUAL_PIXELS[seen.kind]) * _USUAL_PIXELS[seen.kind]
            mask = (hidden.size, hidden.tobytes()) if hidden else None
            seen = wiped_raster(seen, side, mask) or seen
        stored[art] = seen
    return stored


@cached_with_art
def _flattened(art: Vector, scale: float) -> Raster:
    from deckmaker.writers.pdf_objects import vector_pixels  # It loads the PDF libraries.

    (image := vector_pixels(art, scale)).save(png := io.BytesIO(), "png", compress_level=1)
    return Raster(png.getvalue(), "png", *image.size)
