"""Sheets for a Cricut, whose software prints a picture and cuts around what is not transparent."""

from collections.abc import Sequence
from dataclasses import replace

from deckmaker.cards.shapes import SHAPES, CardShape, Face
from deckmaker.drawing.geometry import at
from deckmaker.drawing.graphics import WHITE, Group, Page, Shape
from deckmaker.messages import mention
from deckmaker.options import refusal
from deckmaker.sheets.imposition import Grid, centres_within
from deckmaker.sheets.marks import outlines
from deckmaker.sheets.pages import Sheet, Stack, upright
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
            f"Choose a smaller one, or leave out {mention('cutter')}.",
        )
    return best


def _grid(shape: CardShape, page: Size, between: float, stagger: bool) -> Grid:
    room = Size(page.width - shape.width, page.height - shape.height)
    centres = centres_within(room, shape, between, stagger)
    slots = tuple((x + shape.width / 2, y + shape.height / 2) for x, y in centres)
    return Grid(page, slots, "bottom", stagger)


def compose_for_cricut(stack: Stack, grid: Grid, extras: Sequence[Sheet]) -> list[Sheet]:
    """The software chooses where a picture prints, so backs are cut out too, to be glued on."""
    sheets = []
    for number, start in enumerate(range(0, len(stack.pieces), len(grid.slots)), 1):
        batch, name = stack.pieces[start : start + len(grid.slots)], f"sheet-{number:02}"
        sheets.append(_sheet([piece.front for piece in batch], stack.shape, grid, name))
        if backs := [stack.backs[piece.back] for piece in batch if piece.back]:
            sheets.append(_sheet(backs, stack.shape, grid, f"{name}-backs"))
    return [replace(sheet, number=number) for number, sheet in enumerate([*sheets, *extras], 1)]


def _sheet(faces: Sequence[Face], shape: CardShape, grid: Grid, name: str) -> Sheet:
    """It ends where its cards do, because the software trims a picture before it is sized."""
    slots, edge = grid.slots[: len(faces)], shape.outline
    cuts = tuple(edge.transformed(at(*slot)) for slot in slots)
    cards = tuple(
        Group((Shape(edge, WHITE), Group(face, clip=edge)), at(*slot))
        for face, slot in zip(faces, slots, strict=True)
    )
    width, height = map(max, zip(*slots, strict=True))
    layers = Group(cards, layer="art"), Group((outlines(shape, slots),), layer="cut")
    page = Page(width + shape.width / 2, height + shape.height / 2, layers)
    return upright(Sheet(page, cuts, picture=name))
