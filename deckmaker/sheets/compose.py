"""Composes cards, marks and captions into sheets, in printing order."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from deckmaker.cards.shapes import Face
from deckmaker.drawing.geometry import Path, Point, line, rectangle
from deckmaker.drawing.graphics import WHITE, Group, Page, Shape
from deckmaker.grouping import in_batches
from deckmaker.sheets.cricut import compose_for_cricut
from deckmaker.sheets.imposition import CAPTION_REACH, Grid
from deckmaker.sheets.marks import (
    CAPTION_INSET,
    USUAL_INSET,
    caption,
    card_edges,
    cut_marks,
    fold_line,
    with_registration_marks,
)
from deckmaker.sheets.pages import Piece, Sheet, Stack, flipped, shifted, upright
from deckmaker.sheets.paper import paper_name
from deckmaker.wording import phrase, wording


@dataclass(frozen=True)
class SheetPlan:
    grid: Grid
    paper: str
    between: float
    marks: str
    layout: str | None
    """Where the backs go: duplex, separate or fold. None if there are none."""
    flip: str
    back_offset: Point
    cutter: str | None = None

    @property
    def caption_inset(self) -> float:
        return CAPTION_INSET if self.cutter == "silhouette" else USUAL_INSET

    @property
    def two_sided(self) -> bool:
        return self.layout in ("duplex", "separate")

    @property
    def advice(self) -> str:
        if self.layout == "fold":
            return phrase("sheets", "fold")
        return wording("sheets")[self.layout][self.flip] if self.layout else ""


def compose(stack: Stack, plan: SheetPlan, title: str, extras: Sequence[Sheet] = ()) -> list[Sheet]:
    """The pages in printing order. `extras` follow the cards, and are printed on one side only."""
    if plan.cutter == "cricut":
        return compose_for_cricut(stack, plan.grid, extras)
    sheets = _in_order(stack, plan, title, extras)
    return with_registration_marks(sheets, stack.bleed) if plan.cutter == "silhouette" else sheets


def _in_order(stack: Stack, plan: SheetPlan, title: str, extras: Sequence[Sheet]) -> list[Sheet]:
    batches = in_batches(stack.pieces, len(plan.grid.slots))
    fronts, backs = [], []
    for number, batch in enumerate(batches, 1):
        grid = replace(plan.grid, slots=plan.grid.slots[: len(batch)])
        place = phrase("sheets", "front", number=number, count=len(batches))
        facts = " · ".join(filter(None, [place, paper_name(plan.paper), plan.advice]))
        small_print = caption(
            grid.page, grid.caption, title, facts, stack.credit, plan.caption_inset
        )
        fronts.append(replace(_front(stack, batch, grid, plan, small_print), number=number))
        if plan.two_sided:
            behind = phrase("sheets", "back", number=number, count=len(batches))
            backs.append(_back(stack, batch, grid.mirrored(), plan, title, behind))
    extras = [replace(sheet, number=number) for number, sheet in enumerate(extras, len(fronts) + 1)]
    if any(plan.back_offset):
        fronts = [upright(sheet) for sheet in fronts]
        backs = [Sheet(shifted(upright(sheet).page, plan.back_offset)) for sheet in backs]
    if plan.layout != "duplex":
        return [*fronts, *backs, *extras]
    blanks = [Sheet(replace(sheet.page, graphics=())) for sheet in extras]
    return [side for sides in zip(fronts + extras, backs + blanks, strict=True) for side in sides]


def _front(
    stack: Stack, batch: Sequence[Piece], grid: Grid, plan: SheetPlan, small_print: Group
) -> Sheet:
    fronts, middle = [piece.front for piece in batch], grid.page.width / 2
    art = list(map(Group, fronts, grid.frames))
    if stack.fronts_bleed:
        right = middle if plan.layout == "fold" else math.inf
        art = [_with_bleed(stack, fronts, grid, plan.between, right=right)]
    cuts = card_edges(stack.shape, grid.frames)
    lines, marks = cut_marks(plan.marks, stack.shape, grid, folded=plan.layout == "fold")
    folds: tuple[Path, ...] = ()
    if plan.layout == "fold":
        art.append(_backs(stack, batch, grid.mirrored(), plan.between, middle))
        folds = (line((middle, CAPTION_REACH), (middle, grid.page.height - CAPTION_REACH)),)
        marks += (fold_line(folds[0]),)
    layers = (
        Group(tuple(art), layer="art"),
        Group(lines, layer="cut"),
        Group((*marks, small_print), layer="marks"),
    )
    return Sheet(Page(*grid.page, layers), cuts, folds)


def _with_bleed(
    stack: Stack,
    faces: Sequence[Face],
    grid: Grid,
    between: float,
    left: float = 0,
    right: float = math.inf,
) -> Group:
    """Each face with its whole bleed, and then again as far as halfway to its neighbours."""
    reaches = sorted({stack.bleed, min(stack.bleed, between / 2)}, reverse=True)
    layers = []
    for reach in reaches:
        edge = stack.shape.grown(reach).outline
        # A neighbour's bleed must not show through where a face leaves the paper bare.
        paper = [Shape(edge, WHITE)] if stack.fronts_bleed and reach < stack.bleed else []
        for face, frame in zip(faces, grid.frames, strict=True):
            layers.append(Group((*paper, *face), frame, edge))
    width, height = grid.page
    if grid.caption == "right":
        width -= CAPTION_REACH
    elif grid.caption == "bottom":
        height -= CAPTION_REACH
    return Group(tuple(layers), clip=rectangle(left, 0, min(width, right) - left, height))


def _backs(
    stack: Stack, batch: Sequence[Piece], grid: Grid, between: float, left: float = 0
) -> Group:
    backs = [stack.backs[piece.back] if piece.back else () for piece in batch]
    return _with_bleed(stack, backs, grid, between, left)


def _back(
    stack: Stack, batch: Sequence[Piece], grid: Grid, plan: SheetPlan, title: str, facts: str
) -> Sheet:
    """The back of a sheet. It has no cut lines: any drift would leave them on the cards."""
    art = _backs(stack, batch, grid, plan.between)
    small_print = caption(grid.page, grid.caption, title, facts, "", plan.caption_inset)
    layers = Group((art,), layer="art"), Group((small_print,), layer="marks")
    return Sheet(flipped(Page(*grid.page, layers), plan.flip))
