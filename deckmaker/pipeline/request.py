"""The first step: options are checked against each other, and the deck is dealt and checked."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from deckmaker.cards.shapes import SHAPES, CardShape, Face
from deckmaker.deck import Card, Deck, Verdict
from deckmaker.drawing.graphics import Page
from deckmaker.games.game import Game, HasRules
from deckmaker.messages import listed, mention
from deckmaker.options import refusal, refuse, refuse_unused
from deckmaker.options.kinds import CardNumbers
from deckmaker.printing import Printing, unused_options, with_own_backs
from deckmaker.progress import Progress, unreported
from deckmaker.sheets import marks as silhouette
from deckmaker.sheets.compose import SheetPlan
from deckmaker.sheets.cricut import LEAST_GAP, impose_for_cricut
from deckmaker.sheets.imposition import UNPRINTABLE, Spacing, impose
from deckmaker.sheets.marks import PUNCH_GUIDE
from deckmaker.sheets.paper import PRESETS, paper_size
from deckmaker.units import MM_PER_INCH, PHOTO_DPI

# Refuses PNG cards that would take gigabytes. Tabletop Simulator's have a limit of their own.

_MOST_PIXELS_A_CARD = 55_000_000
"""Each takes about 15 bytes of memory. The largest card fits at the usual resolution."""
_MOST_PIXELS_IN_ALL = 10_000_000_000
"""Cards are written one by one, so these fill the disk and not the memory."""


def refuse_huge_pngs(shape: CardShape, printing: Printing, cards: int = 1) -> None:
    dpi, bleed = printing.dpi or PHOTO_DPI, printing.bleed or 0
    pixels = math.prod((s + 2 * bleed) / MM_PER_INCH * dpi for s in (shape.width, shape.height))
    if pixels > _MOST_PIXELS_A_CARD:
        highest = math.floor(dpi * math.sqrt(_MOST_PIXELS_A_CARD / pixels))
        raise refusal(
            "dpi",
            f"each card would have {math.ceil(pixels / 1e6):,} megapixels, and the limit is "
            f"{_MOST_PIXELS_A_CARD / 1e6:.0f}. Use {mention('dpi', highest)} or less, "
            f"a smaller {mention('size')}, or a PDF.",
        )
    if (total := pixels * cards * printing.copies) > _MOST_PIXELS_IN_ALL:
        raise refusal(
            "copies",
            f"the cards would have {math.ceil(total / 1e6):,} megapixels in all, and the limit is "
            f"{_MOST_PIXELS_IN_ALL / 1e6:,.0f}. Ask for fewer, a lower {mention('dpi')}, or a PDF.",
        )


# Settles the sheets that the options describe.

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


# The first step: options are checked against each other, and the deck is dealt and checked.

_BY_TURNS = (None, "duplex", "single")
"""The layouts in which a page of backs follows each page of fronts."""


@dataclass(frozen=True)
class Request:
    """All that is settled before any card is drawn."""

    game: Game
    printing: Printing
    format: str
    plan: SheetPlan | None
    deck: Deck
    verdict: Verdict

    @property
    def with_backs(self) -> bool:
        return self.printing.has_backs(self.format)

    @cached_property
    def cards(self) -> Sequence[Card]:
        """Those that are to be printed."""
        if self.printing.only is None:
            return self.deck.cards
        wanted = CardNumbers().read(self.printing.only)
        numbers = sorted(card.number for card in self.deck.cards)
        if unknown := [number for number in wanted if number not in numbers]:
            is_run = numbers == list(range(1, len(numbers) + 1))
            has = f"1 to {len(numbers)}" if is_run else listed(numbers, most=133)
            raise refusal("only", f"the deck has no card {listed(unknown, 'or')}. It has {has}.")
        return [card for card in self.deck.cards if card.number in wanted]

    @property
    def safe_shape(self) -> CardShape:
        """The shape to draw on: for a print shop, small enough that ink stays in its safe zone."""
        # A pixel to spare, as smoothing spreads an edge over two.
        safe = PRESETS[self.printing.preset].safe + 0.1 if self.printing.preset else 0
        return self.game.card_shape().grown(min(0, self.game.clear_edge - safe))

    @cached_property
    def rule_cards(self) -> list[Face]:
        if self.printing.rules and isinstance(self.game, HasRules):
            return self.game.rule_cards(self.safe_shape)
        return []

    def game_pages(self) -> list[Page]:
        """A reprint of a few cards needs no second key."""
        if self.game.key_name and self.printing.only:
            return []
        return self.game.extra_pages(paper_size(self.printing.paper))

    def cards_on_page(self, page: int) -> Sequence[Card]:
        """The cards whose faces a page shows, counted from 0. Any later page is like the last."""
        one_set: list[Card | None] = [*self.cards, *(None for _ in self.rule_cards)]
        pieces = one_set * self.printing.copies
        a_sheet = len(self.plan.grid.slots) if self.plan else 1
        sheet = page // 2 if self.with_backs and self.printing.layout in _BY_TURNS else page
        if sheet * a_sheet >= len(pieces) and self.printing.index:
            return self.cards
        start = min(sheet, (len(pieces) - 1) // a_sheet) * a_sheet
        return list(dict.fromkeys(filter(None, pieces[start : start + a_sheet])))


def resolve_request(
    game: Game, printing: Printing, format_name: str, progress: Progress = unreported
) -> Request:
    if printing.preset and format_name != "png":
        raise refusal("preset", f"it writes a folder of PNG cards, not {format_name}.")
    refuse_unused(unused_options(game, printing, format_name))
    printing = with_own_backs(game, printing, format_name)
    if printing.preset:
        preset = PRESETS[printing.preset]
        size = "{:.4f}x{:.4f}".format(*preset.size)
        game = replace(game, shape=preset.shape, size=size, corner_radius=0)
    plan = None
    if printing.has_sheets(format_name):
        plan = plan_sheets(game.card_shape(), printing, with_backs=printing.has_backs(format_name))
    if format_name == "png":
        refuse_huge_pngs(game.card_shape(), printing)
    deck = game.deal(progress)
    request = Request(game, printing, format_name, plan, deck, game.checked(deck))
    if format_name == "png":
        refuse_huge_pngs(game.card_shape(), printing, len(request.cards))
    return request
