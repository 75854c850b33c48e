"""Faces, marks and captions come together as pages."""

from deckmaker.drawing.geometry import at
from deckmaker.drawing.items import Group, Item, Page
from deckmaker.layout.faces import Artwork
from deckmaker.layout.shapes import CardShape
from deckmaker.sheets.caption import caption
from deckmaker.sheets.imposition import Grid, impose
from deckmaker.sheets.marks import crop_marks, outlines
from deckmaker.sheets.paper import paper_name, paper_size

_ROOM_FOR_SCISSORS = 2.0


def plan_sheets(shape: CardShape, paper: str) -> Grid:
    return impose(shape, paper_size(paper), 0 if shape.is_box else _ROOM_FOR_SCISSORS)


def compose(artwork: Artwork, grid: Grid, paper: str, title: str) -> list[Page]:
    faces, a_sheet = list(artwork.faces.values()), len(grid.slots)
    batches = [faces[start : start + a_sheet] for start in range(0, len(faces), a_sheet)]
    pages = []
    for number, batch in enumerate(batches, 1):
        slots = grid.slots[: len(batch)]
        items: list[Item] = [Group(f, at(*slot)) for f, slot in zip(batch, slots, strict=True)]
        items.append(outlines(artwork.shape, slots))
        if artwork.shape.is_box:
            items.append(crop_marks(artwork.shape, slots, grid))
        heading = f"{title} · sheet {number} of {len(batches)} · {paper_name(paper)}"
        items.append(caption(grid, heading, artwork.credit or "Made with deckmaker"))
        pages.append(Page(*grid.page, tuple(items)))
    return pages
