"""Settles the sheets that the options describe."""

from deckmaker.cards.shapes import SHAPES, CardShape
from deckmaker.options import refusal, refuse
from deckmaker.pipeline.options import Printing
from deckmaker.sheets.compose import SheetPlan
from deckmaker.sheets.imposition import UNPRINTABLE, Spacing, impose
from deckmaker.sheets.marks import PUNCH_GUIDE
from deckmaker.sheets.paper import paper_size
from deckmaker.sheets.presets import PRESETS

_USUAL_BLEED = 3.0
_ROOM_FOR_SCISSORS = 2.0


def plan_sheets(shape: CardShape, printing: Printing, *, with_backs: bool) -> SheetPlan:
    if not SHAPES[shape.name].nests:
        refuse(printing, ["stagger"], f"a {shape.name} does not nest; circles and hexagons do.")
    guide = PUNCH_GUIDE if printing.marks == "punch" else 0
    between = _between(shape, printing, least=2 * guide)
    spacing = Spacing(
        between,
        page_margin(printing),
        overhang=guide,
        stagger=printing.stagger,
        fold=printing.layout == "fold",
    )
    return SheetPlan(
        impose(shape, paper_size(printing.paper), spacing),
        printing.paper,
        between,
        marks=printing.marks or "outline",
        layout=(printing.layout or "duplex") if with_backs else None,
        flip=printing.flip or "long",
        back_offset=printing.offset,
    )


def bleed(printing: Printing, plan: SheetPlan | None) -> float:
    if printing.preset:
        return PRESETS[printing.preset].bleed
    if printing.bleed is not None:
        return printing.bleed
    if plan:
        # What costs no slots: into the spacing, or around a block of touching cards.
        return min(plan.between / 2, _USUAL_BLEED) or _USUAL_BLEED
    return _USUAL_BLEED if printing.layout == "single" else 0


def _between(shape: CardShape, printing: Printing, least: float) -> float:
    if printing.spacing is None:
        usual = 0 if shape.is_box else _ROOM_FOR_SCISSORS
        return max(usual, least, 2 * (printing.bleed or 0))
    if printing.spacing < least:
        raise refusal(
            "spacing", f"a punch needs {least:g} mm, or a neighbour's guide ends up on the card."
        )
    return printing.spacing


def page_margin(printing: Printing) -> float:
    return UNPRINTABLE if printing.page_margin is None else printing.page_margin
