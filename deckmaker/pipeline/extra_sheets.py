"""The pages that follow the cards: the game's own, the index and the boxes."""

from collections.abc import Iterator
from dataclasses import replace

from deckmaker.cards.backs import Back
from deckmaker.cards.faces import Artwork
from deckmaker.cards.miniature import card_box
from deckmaker.drawing.graphics import Group, Page
from deckmaker.drawing.ink import page_in_ink
from deckmaker.handouts.gallery import gallery_pages
from deckmaker.pipeline.request import Request
from deckmaker.pipeline.sheet_plan import page_margin
from deckmaker.pipeline.stack import back_of
from deckmaker.sheets.caption import USUAL_INSET, caption
from deckmaker.sheets.paper import paper_name, paper_size
from deckmaker.sheets.pieces import Sheet
from deckmaker.sheets.silhouette import CORNER
from deckmaker.typeset.direction import isolated
from deckmaker.typeset.twemoji import looks_like_emoji
from deckmaker.wording import phrase

_USUAL_THICKNESS = 0.3
_THUMBNAIL = 26


def extra_sheets(request: Request, artwork: Artwork, design: Back) -> list[Sheet]:
    game, printing = request.game, request.printing
    paper = paper_size(printing.paper)
    pages = request.game_pages()
    if printing.index:
        edge = artwork.shape.outline if artwork.bleeds else None
        thumbnails = [
            (card_box((Group(face, clip=edge),), artwork.shape, _THUMBNAIL), str(number))
            for number, face in artwork.faces.items()
        ]
        title = phrase("deck", "index", name=isolated(printing.title or game.printed_name))
        pages += gallery_pages(title, thumbnails, paper, artwork.credit)
    credit = artwork.credit if design.pictures else ""
    if looks_like_emoji(design.dedication):
        credit = phrase("credits", "twemoji")
    sheets = [*map(Sheet, pages), *(_boxes(request, design, credit) if printing.box else ())]
    return [replace(sheet, page=page_in_ink(sheet.page, game.ink)) for sheet in sheets]


def _boxes(request: Request, design: Back, credit: str) -> Iterator[Sheet]:
    """A box for each set. It holds the whole deck, whichever cards are being printed."""
    from deckmaker.box.pages import box_pages

    game, printing, cards = request.game, request.printing, len(request.deck.cards)
    shape, title = game.card_shape(), printing.title or game.printed_name
    subtitle = phrase("deck", "cards", count=cards)
    if printing.title:
        subtitle = f"{game.printed_name} · {subtitle}"
    count, thickness = cards + len(request.rule_cards), printing.thickness or _USUAL_THICKNESS
    paper, margin = paper_size(printing.paper), page_margin(printing)
    if printing.cutter == "silhouette":
        margin = max(margin, CORNER)
    inset = request.plan.caption_inset if request.plan else USUAL_INSET
    for copy in range(1, printing.copies + 1):
        back = back_of(design, copy, printing.copies)
        parts = box_pages(shape, count, thickness, back, title, subtitle, paper, margin)
        for number, part in enumerate(parts, 1):
            place = phrase("deck", "box_sheet", number=number, count=len(parts))
            facts = f"{place} · {paper_name(printing.paper)}"
            small_print = caption(part.size, part.caption, isolated(title), facts, credit, inset)
            graphics = (*part.art, small_print)
            yield Sheet(Page(*part.size, graphics), part.cuts.parts, part.folds.parts)
