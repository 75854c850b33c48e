"""Sheets for a Cricut, whose software prints a picture and cuts around what is not transparent."""

from collections.abc import Sequence
from dataclasses import replace

from deckmaker.cards.shapes import SHAPES, CardShape, Face
from deckmaker.drawing.graphics import Group, Page
from deckmaker.grouping import in_batches
from deckmaker.messages import advice
from deckmaker.options import refusal
from deckmaker.sheets.imposition import Grid, centres_within
from deckmaker.sheets.marks import card_edges, outlines
from deckmaker.sheets.pages import Sheet, Stack, card_on_white, upright
from deckmaker.units import MM_PER_INCH, Size

# Cricut's own figures are larger, but their corners are notched. See docs/cutting-machines.md.
_AREAS = {
    "letter": Size(6.75 * MM_PER_INCH, 9.25 * MM_PER_INCH),
    "a4": Size(6.5 * MM_PER_INCH, 9.25 * MM_PER_INCH),
}
LEAST_GAP = 1.0
"""Cards that touch would be cut out as one."""


def impose_for_cricut(shape: CardShape, paper: str, between: float) -> Grid:
    """The most cards that Print Then Cut takes, either way round and nested if that holds more."""
    if paper not in _AREAS:
        raise refusal("paper", f"sheets for a Cricut are made for {' or '.join(_AREAS)}.")
    area = _AREAS[paper]
    grids = [
        _grid(shape, page, between, stagger)
        for stagger in (False, SHAPES[shape.name].nests)
        for page in (area, Size(area.height, area.width))
    ]
    best = max(grids, key=lambda grid: len(grid.slots))
    if not best.slots:
        raise refusal(
            "size",
            f"a {shape} does not fit in the {area} that a Cricut prints and cuts. "
            + advice("Choose a smaller one, or leave out --cutter."),
        )
    return best


def compose_for_cricut(stack: Stack, grid: Grid, extras: Sequence[Sheet]) -> list[Sheet]:
    """Sheets of fronts, and of backs to glue on, as the software cannot align two sides."""
    sheets = []
    for number, batch in enumerate(in_batches(stack.pieces, len(grid.slots)), 1):
        name = f"sheet-{number:02}"
        sheets.append(_sheet([piece.front for piece in batch], stack.shape, grid, name))
        if backs := [stack.backs[piece.back] for piece in batch if piece.back]:
            sheets.append(_sheet(backs, stack.shape, grid, f"{name}-backs"))
    return [replace(sheet, number=number) for number, sheet in enumerate([*sheets, *extras], 1)]


def _grid(shape: CardShape, page: Size, between: float, stagger: bool) -> Grid:
    room = Size(page.width - shape.width, page.height - shape.height)
    centres = centres_within(room, shape, between, stagger)
    slots = tuple((x + shape.width / 2, y + shape.height / 2) for x, y in centres)
    return Grid(page, slots, "bottom", stagger)


def _sheet(faces: Sequence[Face], shape: CardShape, grid: Grid, name: str) -> Sheet:
    """A page that ends where its cards do, as the software trims a picture before sizing it."""
    slots, edge = grid.slots[: len(faces)], shape.outline
    cards = tuple(card_on_white(face, edge, slot) for face, slot in zip(faces, slots, strict=True))
    width, height = map(max, zip(*slots, strict=True))
    frames = grid.frames[: len(faces)]
    layers = Group(cards, layer="art"), Group((outlines(shape, frames),), layer="cut")
    page = Page(width + shape.width / 2, height + shape.height / 2, layers)
    return upright(Sheet(page, card_edges(shape, frames), picture=name))
