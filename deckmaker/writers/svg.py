"""Writes SVG files at true size: one a card, or one a sheet."""

import io
from dataclasses import replace

from deckmaker.drawing.geometry import Matrix, at
from deckmaker.drawing.graphics import (
    Art,
    Graphic,
    Group,
    Page,
    Placed,
    Raster,
    Sketch,
    Vector,
    cached_with_art,
)
from deckmaker.drawing.svg import to_svg
from deckmaker.sheets.marks import outlines
from deckmaker.sheets.pages import card_pages
from deckmaker.writers import Files, Job
from deckmaker.writers.hidden_parts import hidden_mask, pruned_vector, views_of, wiped_raster


def write(job: Job) -> Files:
    for name, page in card_pages(job.stack).items():
        cut = outlines(job.stack.shape, [at(page.width / 2, page.height / 2)])
        outlined = page if page.bleed else replace(page, graphics=(*page.graphics, cut))
        svg = to_svg(_as_seen(outlined), f"{job.title}: {name}", job.stack.credit)
        yield f"{job.deck.game}-{name}.svg", svg.encode()


def write_sheets(job: Job) -> Files:
    """One editable file a page, with art, cut lines and other marks on separate layers."""
    digits = max(2, len(str(len(job.sheets))))
    for number, sheet in enumerate(job.sheets, 1):
        svg = to_svg(_as_seen(sheet.page), f"{job.title}: page {number}", job.stack.credit)
        yield f"{job.deck.game}-page-{number:0{digits}}.svg", svg.encode()


def _as_seen(page: Page) -> Page:
    """The page with nothing in its pictures but what it shows of them."""
    stored: dict[Art, Art] = {}
    for art, views in views_of([page]).items():
        hidden = hidden_mask(art, views)
        seen = pruned_vector(art, hidden) if isinstance(art, Vector) else art
        # Only drawing it tells which parts of a photo in a drawing are clipped or painted over.
        if isinstance(seen, Vector) and "<image" in seen.svg:
            seen = _flattened(seen, round(max(view.matrix.scale for view in views), 6))
        if isinstance(seen, Raster):
            seen = wiped_raster(seen, (hidden.size, hidden.tobytes()) if hidden else None) or seen
        stored[art] = seen

    def swapped(graphic: Graphic) -> Graphic:
        if isinstance(graphic, Group):
            return replace(graphic, graphics=tuple(map(swapped, graphic.graphics)))
        if not isinstance(graphic, Placed):
            return graphic
        if isinstance(art := graphic.art, Sketch):
            return replace(graphic, art=replace(art, graphics=tuple(map(swapped, art.graphics))))
        new = stored.get(art, art)
        stretch = Matrix(a=art.width / new.width, d=art.height / new.height)
        return Placed(new, graphic.matrix @ stretch, graphic.name)

    return replace(page, graphics=tuple(map(swapped, page.graphics))) if stored else page


@cached_with_art
def _flattened(art: Vector, scale: float) -> Raster:
    from deckmaker.writers.pdf_objects import vector_pixels  # It loads the PDF libraries.

    (image := vector_pixels(art, scale)).save(png := io.BytesIO(), "png", compress_level=1)
    return Raster(png.getvalue(), "png", *image.size)
