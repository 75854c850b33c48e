"""Checks a project's options against each other, and plans the sheets that they describe."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from deckmaker.cards.shapes import SHAPES, CardShape
from deckmaker.deck import Card, Deck
from deckmaker.games.game import Game
from deckmaker.messages import advice, listed, mention
from deckmaker.options import refusal, refuse, refuse_unused
from deckmaker.options.kinds import CardNumbers
from deckmaker.printing import Printing, unused_options, with_own_backs
from deckmaker.project import Project
from deckmaker.sheets.compose import SheetPlan
from deckmaker.sheets.cricut import LEAST_GAP, impose_for_cricut
from deckmaker.sheets.imposition import UNPRINTABLE, Spacing, impose
from deckmaker.sheets.marks import CORNER, INSET, MAT, PUNCH_GUIDE
from deckmaker.sheets.paper import PRESETS, paper_size
from deckmaker.units import MM_PER_INCH, PHOTO_DPI

_MOST_PIXELS_A_CARD = 55_000_000
"""Each takes about 15 bytes of memory. The largest card fits at the usual resolution."""
_MOST_PIXELS_IN_ALL = 10_000_000_000
"""Cards are written one by one, so these fill the disk and not the memory."""
_USUAL_BLEED = 3.0
_USUAL_GAP = 2.0


@dataclass(frozen=True)
class Request:
    """A project's options, as they apply to one format."""

    game: Game
    printing: Printing
    format: str
    shape: CardShape
    plan: SheetPlan | None

    @property
    def with_backs(self) -> bool:
        return self.printing.has_backs(self.format)

    @property
    def safe_shape(self) -> CardShape:
        """The shape to draw on: for a print shop, small enough that ink stays in its safe zone."""
        # A pixel to spare, as smoothing spreads an edge over two.
        safe = PRESETS[self.printing.preset].safe + 0.1 if self.printing.preset else 0
        return self.shape.grown(min(0, self.game.clear_edge - safe))

    @property
    def bleed(self) -> float:
        if self.printing.preset:
            return PRESETS[self.printing.preset].bleed
        if self.plan:
            return _sheet_bleed(self.printing, self.plan.between)
        if self.printing.bleed is not None:
            return self.printing.bleed
        return _USUAL_BLEED if self.printing.layout == "single" else 0


def resolve_request(project: Project, format_name: str) -> Request:
    game, printing = project.game, project.printing
    if printing.preset and format_name != "png":
        raise refusal("preset", f"it writes a folder of PNG cards, not {format_name}.")
    refuse_unused(unused_options(game, printing, format_name))
    printing = with_own_backs(game, printing, format_name)
    if printing.preset:
        preset = PRESETS[printing.preset]
        size = "{:.4f}x{:.4f}".format(*preset.size)
        game = replace(game, shape=preset.shape, size=size, corner_radius=0)
    shape, plan = game.card_shape(), None
    if printing.has_sheets(format_name):
        plan = _plan_sheets(shape, printing, with_backs=printing.has_backs(format_name))
    if format_name == "png":
        _refuse_huge_pngs(shape, printing)
    return Request(game, printing, format_name, shape, plan)


def cards_to_print(request: Request, deck: Deck) -> Sequence[Card]:
    cards, only = deck.cards, request.printing.only
    if only is not None:
        wanted, numbers = CardNumbers().read(only), sorted(card.number for card in cards)
        if unknown := [number for number in wanted if number not in numbers]:
            is_run = numbers == list(range(1, len(numbers) + 1))
            has = f"1 to {len(numbers)}" if is_run else listed(numbers, most=133)
            raise refusal("only", f"the deck has no card {listed(unknown, 'or')}. It has {has}.")
        cards = tuple(card for card in cards if card.number in wanted)
    if request.format == "png":
        _refuse_huge_pngs(request.shape, request.printing, len(cards))
    return cards


def _refuse_huge_pngs(shape: CardShape, printing: Printing, cards: int = 1) -> None:
    """They would take gigabytes. Tabletop Simulator's have a limit of their own."""
    dpi, bleed = printing.dpi or PHOTO_DPI, printing.bleed or 0
    pixels = math.prod((s + 2 * bleed) / MM_PER_INCH * dpi for s in (shape.width, shape.height))
    if pixels > _MOST_PIXELS_A_CARD:
        highest = math.floor(dpi * math.sqrt(_MOST_PIXELS_A_CARD / pixels))
        raise refusal(
            "dpi",
            f"each card would have {math.ceil(pixels / 1e6):,} megapixels, and the limit is "
            f"{_MOST_PIXELS_A_CARD / 1e6:.0f}. Use "
            + mention("dpi", highest)
            + advice(" or less, a smaller --size, or a PDF."),
        )
    if (total := pixels * cards * printing.copies) > _MOST_PIXELS_IN_ALL:
        raise refusal(
            "copies",
            f"the cards would have {math.ceil(total / 1e6):,} megapixels in all, and the limit is "
            f"{_MOST_PIXELS_IN_ALL / 1e6:,.0f}. "
            + advice("Ask for fewer, a lower --dpi, or a PDF."),
        )


def _plan_sheets(shape: CardShape, printing: Printing, *, with_backs: bool) -> SheetPlan:
    if not SHAPES[shape.name].nests:
        refuse(printing, ["stagger"], f"a {shape.name} does not nest; circles and hexagons do.")
    if printing.cutter == "cricut":
        return _for_cricut(shape, printing)
    if printing.cutter == "silhouette":
        width, height = (round(side, 1) for side in paper_size(printing.paper))
        if width > MAT.width or height > MAT.height:
            raise refusal("paper", "a Silhouette's largest mat is 12 × 24 in, which holds A3.")
    guide = PUNCH_GUIDE if printing.marks == "punch" else 0
    between = _between(shape, printing, least=2 * guide)
    spacing = Spacing(
        between,
        page_margin(printing),
        overhang=guide,
        stagger=printing.stagger,
        fold=printing.layout == "fold",
        corner=CORNER + _sheet_bleed(printing, between) if printing.cutter else 0,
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


def _sheet_bleed(printing: Printing, between: float) -> float:
    if printing.bleed is not None:
        return printing.bleed
    # What costs no slots: into the spacing, or around a block of touching cards.
    return min(between / 2, _USUAL_BLEED) or _USUAL_BLEED


def _between(shape: CardShape, printing: Printing, least: float) -> float:
    if printing.spacing is None:
        usual = 0 if (shape.is_box or shape.is_triangle) and not printing.cutter else _USUAL_GAP
        return max(usual, least, 2 * (printing.bleed or 0))
    if printing.spacing < least:
        raise refusal(
            "spacing", f"a punch needs {least:g} mm, or a neighbour's guide ends up on the card."
        )
    return printing.spacing


def page_margin(printing: Printing) -> float:
    if printing.cutter != "silhouette":
        return UNPRINTABLE if printing.page_margin is None else printing.page_margin
    if printing.page_margin is not None and printing.page_margin < INSET:
        reason = f"a Silhouette cuts only within its marks, {INSET:g} mm from the edge."
        raise refusal("page_margin", reason)
    return printing.page_margin or INSET
