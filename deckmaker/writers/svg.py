"""Writes SVG files at true size: one a card, or one a sheet."""

import io
import math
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
from deckmaker.sheets.marks import outlines
from deckmaker.sheets.pages import card_pages
from deckmaker.units import photo_pixels
from deckmaker.writers import Files, Job
from deckmaker.writers.hidden_parts import hidden_mask, pruned_vector, views_of, wiped_raster

_USUAL_PIXELS = 1024
"""A photo gets a multiple of it, so that one copy serves many pages, and can be enlarged."""


def write(job: Job) -> Files:
    for name, page in card_pages(job.stack).items():
        cut = outlines(job.stack.shape, [at(page.width / 2, page.height / 2)])
        outlined = page if page.bleed else replace(page, graphics=(*page.graphics, cut))
        svg = to_svg(outlined, f"{job.title}: {name}", job.stack.credit, _as_seen(outlined))
        yield f"{job.deck.game}-{name}.svg", svg.encode()


def write_sheets(job: Job) -> Files:
    """One editable file a page, with art, cut lines and other marks on separate layers."""
    digits = max(2, len(str(len(job.sheets))))
    for number, page in enumerate((sheet.page for sheet in job.sheets), 1):
        svg = to_svg(page, f"{job.title}: page {number}", job.stack.credit, _as_seen(page))
        yield f"{job.deck.game}-page-{number:0{digits}}.svg", svg.encode()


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
            side = _USUAL_PIXELS * math.ceil(needed / _USUAL_PIXELS)
            mask = (hidden.size, hidden.tobytes()) if hidden else None
            seen = wiped_raster(seen, side, mask) or seen
        stored[art] = seen
    return stored


@cached_with_art
def _flattened(art: Vector, scale: float) -> Raster:
    from deckmaker.writers.pdf_objects import vector_pixels  # It loads the PDF libraries.

    (image := vector_pixels(art, scale)).save(png := io.BytesIO(), "png", compress_level=1)
    return Raster(png.getvalue(), "png", *image.size)
