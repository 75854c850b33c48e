"""Settles the sheets that the options describe, and the pages that follow the cards."""

from collections.abc import Iterator
from dataclasses import replace

from deckmaker.box.pages import box_pages
from deckmaker.cards.backs import Back
from deckmaker.cards.faces import Artwork
from deckmaker.cards.miniature import card_box
from deckmaker.cards.shapes import SHAPES, CardShape
from deckmaker.drawing.graphics import Page
from deckmaker.drawing.ink import in_ink
from deckmaker.errors import counted
from deckmaker.games.game import Game
from deckmaker.handouts.gallery import gallery_pages
from deckmaker.options import refusal, refuse
from deckmaker.pipeline.options import Printing
from deckmaker.pipeline.stack import back_of
from deckmaker.sheets.caption import caption
from deckmaker.sheets.compose import SheetPlan
from deckmaker.sheets.imposition import UNPRINTABLE, Spacing, impose
from deckmaker.sheets.marks import PUNCH_GUIDE
from deckmaker.sheets.paper import paper_name, paper_size
from deckmaker.sheets.pieces import Sheet

USUAL_BLEED = 3.0
_ROOM_FOR_SCISSORS = 2.0
_USUAL_THICKNESS = 0.3
_THUMBNAIL = 26


def plan_sheets(shape: CardShape, printing: Printing, *, with_backs: bool) -> SheetPlan:
    if not SHAPES[shape.name].nests:
        refuse(printing, ["stagger"], f"a {shape.name} does not nest; circles and hexagons do.")
    punch = printing.marks == "punch"
    between = _between(shape, printing, least=2 * PUNCH_GUIDE * punch)
    spacing = Spacing(
        between,
        _margin(printing),
        overhang=PUNCH_GUIDE * punch,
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


def free_bleed(plan: SheetPlan) -> float:
    """The bleed that costs no slots: into the spacing, or around a block of touching cards."""
    return min(plan.between / 2, USUAL_BLEED) or USUAL_BLEED


def _between(shape: CardShape, printing: Printing, least: float) -> float:
    if printing.spacing is None:
        usual = 0 if shape.is_box else _ROOM_FOR_SCISSORS
        return max(usual, least, 2 * (printing.bleed or 0))
    if printing.spacing < least:
        raise refusal(
            "spacing", f"a punch needs {least:g} mm, or a neighbour's guide ends up on the card."
        )
    return printing.spacing


def _margin(printing: Printing) -> float:
    return UNPRINTABLE if printing.page_margin is None else printing.page_margin


def extra_sheets(
    game: Game, printing: Printing, artwork: Artwork, design: Back, cards: int, rule_cards: int
) -> list[Sheet]:
    """The game's own pages, the index and the boxes."""
    paper = paper_size(printing.paper)
    pages = game.extra_pages(paper)
    if printing.index:
        thumbnails = [
            (card_box(face, artwork.shape, _THUMBNAIL), str(number))
            for number, face in artwork.faces.items()
        ]
        title = f"{printing.title or game.label}: the cards by number"
        pages += gallery_pages(title, thumbnails, paper, artwork.credit)
    boxes = _boxes(game, printing, design, cards, rule_cards) if printing.box else ()
    sheets = [*map(Sheet, pages), *boxes]
    return [
        replace(s, page=replace(s.page, graphics=in_ink(s.page.graphics, game.ink))) for s in sheets
    ]


def _boxes(
    game: Game, printing: Printing, design: Back, cards: int, rule_cards: int
) -> Iterator[Sheet]:
    """A box for each set. It holds the whole deck, whichever cards are being printed."""
    shape, title, count = game.card_shape(), printing.title or game.label, cards + rule_cards
    subtitle = " · ".join([game.label] * bool(printing.title) + [counted(cards, "card")])
    thickness, paper = printing.thickness or _USUAL_THICKNESS, paper_size(printing.paper)
    for copy in range(1, printing.copies + 1):
        back = back_of(design, copy, printing.copies)
        parts = box_pages(shape, count, thickness, back, title, subtitle, paper, _margin(printing))
        for number, part in enumerate(parts, 1):
            facts = f"box, sheet {number} of {len(parts)} · {paper_name(printing.paper)}"
            graphics = (*part.art, caption(part.size, part.caption, title, facts, ""))
            yield Sheet(Page(*part.size, graphics), part.cuts.parts, part.folds.parts)
