"""Settles the sheets that the options describe."""

from deckmaker.cards.shapes import SHAPES, CardShape
from deckmaker.options import refusal, refuse
from deckmaker.pipeline.options import Printing
from deckmaker.sheets import silhouette
from deckmaker.sheets.compose import SheetPlan
from deckmaker.sheets.cricut import LEAST_GAP, impose_for_cricut
from deckmaker.sheets.imposition import UNPRINTABLE, Spacing, impose
from deckmaker.sheets.marks import PUNCH_GUIDE
from deckmaker.sheets.paper import paper_size
from deckmaker.sheets.presets import PRESETS

_USUAL_BLEED = 3.0
_USUAL_GAP = 2.0


def plan_sheets(shape: CardShape, printing: Printing, *, with_backs: bool) -> SheetPlan:
    if not SHAPES[shape.name].nests:
        refuse(printing, ["stagger"], f"a {shape.name} does not nest; circles and hexagons do.")
    if printing.cutter == "cricut":
        return _for_cricut(shape, printing)
    guide = PUNCH_GUIDE if printing.marks == "punch" else 0
    between = _between(shape, printing, least=2 * guide)
    spacing = Spacing(
        between,
        page_margin(printing),
        overhang=guide,
        stagger=printing.stagger,
        fold=printing.layout == "fold",
        corner=silhouette.CORNER + _sheet_bleed(printing, between) if printing.cutter else 0,
    )
    return SheetPlan(
        impose(shape, paper_size(printing.paper), spacing),
        printing.paper,
        between,
        marks=printing.marks or ("none" if printing.cutter else "outline"),
        layout=(printing.layout or "duplex") if with_backs else None,
        flip=printing.flip or "long",
        back_offset=printing.offset,
        cutter=printing.cutter,
    )


def _for_cricut(shape: CardShape, printing: Printing) -> SheetPlan:
    between = _USUAL_GAP if printing.spacing is None else printing.spacing
    if between < LEAST_GAP:
        raise refusal("spacing", f"a Cricut needs {LEAST_GAP:g} mm, or it cuts cards out as one.")
    grid = impose_for_cricut(shape, printing.paper, between)
    return SheetPlan(grid, printing.paper, between, "none", None, "long", (0, 0), "cricut")


def bleed(printing: Printing, plan: SheetPlan | None) -> float:
    if printing.preset:
        return PRESETS[printing.preset].bleed
    if plan:
        return _sheet_bleed(printing, plan.between)
    if printing.bleed is not None:
        return printing.bleed
    return _USUAL_BLEED if printing.layout == "single" else 0


def _sheet_bleed(printing: Printing, between: float) -> float:
    if printing.bleed is not None:
        return printing.bleed
    # What costs no slots: into the spacing, or around a block of touching cards.
    return min(between / 2, _USUAL_BLEED) or _USUAL_BLEED


def _between(shape: CardShape, printing: Printing, least: float) -> float:
    if printing.spacing is None:
        usual = 0 if shape.is_box and not printing.cutter else _USUAL_GAP
        return max(usual, least, 2 * (printing.bleed or 0))
    if printing.spacing < least:
        raise refusal(
            "spacing", f"a punch needs {least:g} mm, or a neighbour's guide ends up on the card."
        )
    return printing.spacing


def page_margin(printing: Printing) -> float:
    if printing.cutter != "silhouette":
        return UNPRINTABLE if printing.page_margin is None else printing.page_margin
    if printing.page_margin is not None and printing.page_margin < silhouette.INSET:
        reason = f"a Silhouette cuts only within its marks, {silhouette.INSET:g} mm from the edge."
        raise refusal("page_margin", reason)
    return printing.page_margin or silhouette.INSET
