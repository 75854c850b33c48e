"""Gathers what is printed besides the faces: backs, sets, the index and the boxes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from deckmaker.cards.back_parts import another_colour
from deckmaker.cards.back_pictures import best_first, photo_in
from deckmaker.cards.backs import Back, back_art, set_mark
from deckmaker.cards.shapes import Artwork, Face
from deckmaker.cards.slots import card_box
from deckmaker.deck import Card
from deckmaker.drawing.graphics import Group, Page
from deckmaker.drawing.ink import in_ink
from deckmaker.drawing.pixels import on_white, rasterise
from deckmaker.handouts.gallery import gallery_pages
from deckmaker.messages import advice
from deckmaker.options import refusal
from deckmaker.pictures import Treatment
from deckmaker.pictures.finding import picture_file
from deckmaker.pipeline.request import Request, page_margin
from deckmaker.sheets.marks import CORNER, USUAL_INSET, caption
from deckmaker.sheets.pages import Piece, Sheet, Stack
from deckmaker.sheets.paper import paper_name, paper_size
from deckmaker.typeset.lettering import isolated
from deckmaker.typeset.twemoji import looks_like_emoji
from deckmaker.units import photo_pixels
from deckmaker.wording import in_alphabet, phrase

_MOST_BACK_PIXELS = 4000
"""Along its longer side. A PDF keeps no more of any picture."""
_FACE_FINDING_PIXELS = 1280
_USUAL_THICKNESS = 0.3
_THUMBNAIL = 26


def back_design(request: Request, artwork: Artwork) -> Back:
    """The look of backs and box."""
    game, printing = request.game, request.printing
    back = Back(
        game.back_art,
        printing.back_colour or game.colour,
        printing.title or "",
        light=game.ink == "outline",
        dedication=printing.dedication or "",
    )
    if printing.back_style == "pictures":
        if not artwork.pictures:
            reason = "this deck has no pictures to show. For one of your own, use --back-image."
            raise refusal("back_style", advice(reason))
        pictures = best_first(artwork.pictures) if game.edition > 1 else artwork.pictures
        return replace(back, pictures=pictures)
    return _with_image(back, request, Path(printing.back_image)) if printing.back_image else back


def back_pixels(request: Request) -> int:
    """A wide photo that covers a tall card needs more pixels than the card is long."""
    return min(photo_pixels(2 * max(request.shape.size)), _MOST_BACK_PIXELS)


def _with_image(back: Back, request: Request, path: Path) -> Back:
    from deckmaker.pictures.masks import faces_among
    from deckmaker.pictures.reading import read_pictures

    files = [picture_file(path.expanduser())]
    treatment = Treatment(ink=request.game.ink, longest_side=back_pixels(request))
    (picture,) = read_pictures(files, treatment)
    if not picture.is_photo:
        return replace(back, picture=picture.art)
    if not picture.frame:
        # A portrait against a pale wall was cut out, and a back wants the wall too.
        (picture,) = read_pictures(files, replace(treatment, background="keep"))
    # Without its frame, whose round corners would show on the card.
    photo = (photo_in(picture.art) or picture).art
    pixels = min(_FACE_FINDING_PIXELS, round(max(photo.width, photo.height)))
    faces = picture.faces or faces_among(on_white(rasterise(photo, pixels)))
    return replace(back, picture=photo, cover=True, faces=faces)


def stack_cards(
    request: Request, cards: Sequence[Card], artwork: Artwork, rules: Sequence[Face], design: Back
) -> Stack:
    """The faces and the rule cards with their backs, once for each set."""
    ink, copies, shape = request.game.ink, request.printing.copies, request.shape
    fronts = [(f"{card.number:03}", artwork.faces[card.number], card.pile) for card in cards]
    fronts += [(f"rules-{n}", face, None) for n, face in enumerate(rules, 1)]
    own = {f"{number:03}": face for number, face in artwork.backs.items()}
    pieces, backs = [], dict[str, Face]()
    for copy in range(1, copies + 1):
        prefix = f"set{copy:02}-" if copies > 1 else ""
        mark = set_mark(copy, _back_of(design, copy, copies).colour, shape) if copies > 1 else ()
        for name, face, pile in fronts:
            back = "-".join(filter(None, [f"{prefix}back", pile])) if request.with_backs else None
            if name in own:
                back = f"{name}-back"
                backs[back] = in_ink(own[name], ink) if copy == 1 else backs[back]
            elif back and back not in backs:
                art = back_art(_back_of(design, copy, copies, pile), shape, request.bleed)
                backs[back] = in_ink(art, ink)
            pieces.append(Piece(prefix + name, in_ink(face + mark, ink), back, name in own))
    has_emoji = looks_like_emoji(design.title + design.dedication)
    credit = phrase("credits", "twemoji") if has_emoji else artwork.credit
    return Stack(shape, tuple(pieces), backs, request.bleed, credit, artwork.bleeds)


def _back_of(design: Back, copy: int, copies: int, pile: str | None = None) -> Back:
    """The back of one pile of one set, with a colour and a badge of its own."""
    badge = " ".join(filter(None, [in_alphabet(pile or ""), str(copy) if copies > 1 else ""]))
    steps = copy - 1 + (copies if pile == "B" else 0)
    return replace(design, colour=another_colour(design.colour, steps), badge=badge)


def index_sheets(request: Request, artwork: Artwork, name: str) -> list[Sheet]:
    edge = artwork.shape.outline if artwork.bleeds else None
    thumbnails = [
        (card_box((Group(face, clip=edge),), artwork.shape, _THUMBNAIL), str(number))
        for number, face in artwork.faces.items()
    ]
    title, paper = phrase("deck", "index", name=name), paper_size(request.printing.paper)
    return list(map(Sheet, gallery_pages(title, thumbnails, paper, artwork.credit)))


def box_sheets(
    request: Request, design: Back, credit: str, cards: int, rule_cards: int
) -> Iterator[Sheet]:
    """A box for each set. It holds the whole deck, whichever cards are being printed."""
    from deckmaker.box import box_pages

    printing, game_name = request.printing, request.game.printed_name
    title, subtitle = printing.title or game_name, request.game.printed_count(cards)
    if printing.title:
        subtitle = f"{game_name} · {subtitle}"
    credit = credit if design.pictures else ""
    if looks_like_emoji(design.dedication):
        credit = phrase("credits", "twemoji")
    count, thickness = cards + rule_cards, printing.thickness or _USUAL_THICKNESS
    paper, margin = paper_size(printing.paper), page_margin(printing)
    if printing.cutter == "silhouette":
        margin = max(margin, CORNER)
    inset = request.plan.caption_inset if request.plan else USUAL_INSET
    for copy in range(1, printing.copies + 1):
        back = _back_of(design, copy, printing.copies)
        parts = box_pages(request.shape, count, thickness, back, title, subtitle, paper, margin)
        for number, part in enumerate(parts, 1):
            place = phrase("deck", "box_sheet", number=number, count=len(parts))
            facts = f"{place} · {paper_name(printing.paper)}"
            small_print = caption(part.size, part.caption, isolated(title), facts, credit, inset)
            graphics = (*part.art, small_print)
            yield Sheet(Page(*part.size, graphics), part.cuts.parts, part.folds.parts)
