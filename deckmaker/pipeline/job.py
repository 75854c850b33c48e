"""A request and its drawn cards become all that a writer needs."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from deckmaker.cards.back_parts import another_colour, dedication_size
from deckmaker.cards.backs import Back, back_art, set_mark
from deckmaker.cards.shapes import Artwork, Face
from deckmaker.cards.slots import card_box
from deckmaker.deck import Verdict
from deckmaker.drawing.graphics import Group, Page, Placed, Raster, placements
from deckmaker.drawing.ink import in_ink, page_in_ink
from deckmaker.drawing.pixels import on_white, rasterise
from deckmaker.games.game import Game, Sources
from deckmaker.handouts.gallery import gallery_pages
from deckmaker.messages import Message, counted, listed, mention, tag
from deckmaker.options import refusal
from deckmaker.pipeline import request as sheet_plan
from deckmaker.pipeline.request import Request, page_margin
from deckmaker.printing import Printing
from deckmaker.progress import Progress, unreported
from deckmaker.sheets.compose import compose
from deckmaker.sheets.marks import CORNER, USUAL_INSET, caption
from deckmaker.sheets.pages import Piece, Sheet, Stack, one_card_a_page
from deckmaker.sheets.paper import PRESETS, paper_name, paper_size
from deckmaker.typeset.lettering import isolated
from deckmaker.typeset.twemoji import looks_like_emoji
from deckmaker.units import POINT, photo_pixels
from deckmaker.wording import ENGLISH, in_alphabet, in_language, phrase
from deckmaker.writers import Job

# Gathers the cards to print: the chosen faces, rule cards and backs, once for each set.


def back_of(design: Back, copy: int, copies: int, pile: str | None = None) -> Back:
    """The back of one pile of one set, with a colour and a badge of its own."""
    badge = " ".join(filter(None, [in_alphabet(pile or ""), str(copy) if copies > 1 else ""]))
    steps = copy - 1 + (copies if pile == "B" else 0)
    return replace(design, colour=another_colour(design.colour, steps), badge=badge)


def stack(request: Request, artwork: Artwork, design: Back) -> Stack:
    game, with_backs, copies = request.game, request.with_backs, request.printing.copies
    shape, bleed = game.card_shape(), sheet_plan.bleed(request.printing, request.plan)
    fronts = [
        (f"{card.number:03}", artwork.faces[card.number], card.pile) for card in request.cards
    ]
    fronts += [(f"rules-{n}", face, None) for n, face in enumerate(request.rule_cards, 1)]
    own = {f"{number:03}": face for number, face in artwork.backs.items()}
    pieces, backs = [], dict[str, Face]()
    for copy in range(1, copies + 1):
        prefix = f"set{copy:02}-" if copies > 1 else ""
        mark = set_mark(copy, back_of(design, copy, copies).colour, shape) if copies > 1 else ()
        for name, face, pile in fronts:
            back = "-".join(filter(None, [f"{prefix}back", pile])) if with_backs else None
            if name in own:
                back = f"{name}-back"
                backs[back] = in_ink(own[name], game.ink) if copy == 1 else backs[back]
            elif back and back not in backs:
                art = back_art(back_of(design, copy, copies, pile), shape, bleed)
                backs[back] = in_ink(art, game.ink)
            pieces.append(Piece(prefix + name, in_ink(face + mark, game.ink), back, name in own))
    has_emoji = looks_like_emoji(design.title + design.dedication)
    credit = phrase("credits", "twemoji") if has_emoji else artwork.credit
    return Stack(shape, tuple(pieces), backs, bleed, credit, artwork.bleeds)


# The look of backs and box, from the options and the deck's artwork.

_MOST_BACK_PIXELS = 4000
"""Along its longer side. A PDF keeps no more of any picture."""
_FACE_FINDING_PIXELS = 1280


def back_design(game: Game, printing: Printing, artwork: Artwork) -> Back:
    back = Back(
        game.back_art,
        printing.back_colour or game.colour,
        printing.title or "",
        light=game.ink == "outline",
        dedication=printing.dedication or "",
    )
    if printing.back_style == "pictures":
        if not artwork.pictures:
            raise refusal(
                "back_style",
                f"this deck has no pictures to show. For one of your own, use "
                f"{mention('back_image')}.",
            )
        return replace(back, pictures=artwork.pictures)
    return _with_image(back, game, Path(printing.back_image)) if printing.back_image else back


def _with_image(back: Back, game: Game, path: Path) -> Back:
    from deckmaker.pictures import Treatment
    from deckmaker.pictures.faces import find_faces
    from deckmaker.pictures.finding import picture_file
    from deckmaker.pictures.reading import read_pictures

    # A wide photo that covers a tall card needs more pixels than the card is long.
    side = min(photo_pixels(2 * max(game.card_shape().size)), _MOST_BACK_PIXELS)
    files, treatment = [picture_file(path.expanduser())], Treatment(ink=game.ink, longest_side=side)
    (picture,) = read_pictures(files, treatment)
    if not picture.is_photo:
        return replace(back, picture=picture.art)
    if not picture.frame:
        # A portrait against a pale wall was cut out, and a back wants the wall too.
        (picture,) = read_pictures(files, replace(treatment, background="keep"))
    # Without its frame, whose round corners would show on the card.
    pieces = (piece.art for piece in placements([Placed(picture.art)]))
    photo = next((art for art in pieces if isinstance(art, Raster)), picture.art)
    pixels = min(_FACE_FINDING_PIXELS, round(max(photo.width, photo.height)))
    faces = find_faces(on_white(rasterise(photo, pixels)))
    return replace(back, picture=photo, cover=True, faces=faces)


# The pages that follow the cards: the game's own, the index and the boxes.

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
    from deckmaker.box import box_pages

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


# A request and its drawn cards become all that a writer needs.

_USUAL_DPI = 300
_SMALLEST_DEDICATION = 5
"""In points."""


def assemble(
    request: Request,
    artwork: Artwork | None,
    progress: Progress = unreported,
    sources: Sources | None = None,
) -> Job:
    """Cards are stacked with their backs and put on sheets. A format of data has no artwork."""
    game, printing, sources = request.game, request.printing, sources or request.game.sources()
    cards = phrase("deck", "cards", count=len(request.deck.cards))
    name = isolated(printing.title or game.printed_name)
    job = Job(
        title=phrase("deck", "title", name=name, cards=cards),
        deck=request.deck,
        stack=Stack(game.card_shape()),
        plan=request.plan,
        dpi=PRESETS[printing.preset].dpi if printing.preset else printing.dpi or _USUAL_DPI,
        inputs=(*sources.inputs, *([Path(printing.back_image)] if printing.back_image else [])),
        progress=progress,
        notes=[*sources.assurance(request.verdict), *sources.notes],
        warnings=[*sources.warnings, *_remarks(request.verdict, sources)],
    )
    if artwork is None:
        return job
    job.notes.extend(artwork.facts)
    job.warnings.extend(game.layout_warnings(request.cards, request.safe_shape))
    job.warnings.extend(artwork.warnings)
    design = back_design(game, printing, artwork)
    pieces = stack(request, artwork, design)
    if request.plan:
        extras = extra_sheets(request, artwork, design)
        sheets = compose(pieces, request.plan, job.title, extras)
        with in_language(ENGLISH):
            job.notes.extend(_sheet_notes(request, len(extras)))
    else:
        sheets = one_card_a_page(pieces) if printing.layout == "single" else []
    if printing.dedication:
        job.warnings.extend(_small_dedication(pieces, sheets))
    return replace(job, stack=pieces, sheets=sheets)


def contents(request: Request, job: Job) -> str:
    """What the job holds, for the summary."""
    printing, total = request.printing, len(request.deck.cards)
    cards = f"{len(request.cards)} of {total} cards" if printing.only else counted(total, "card")
    words = f"{printing.title or request.game.label}, {cards}"
    if job.stack.pieces:
        words += f" ({job.stack.shape})"
    if printing.copies > 1:
        words += f", in {printing.copies} sets"
    if request.plan:
        sheets = sum(sheet.number is not None for sheet in job.sheets)
        words += f" on {counted(sheets, 'sheet')} of {paper_name(printing.paper)}"
    return words


def _small_dedication(pieces: Stack, sheets: Sequence[Sheet]) -> Iterator[str]:
    drawn = [*pieces.backs.values(), *(s.page.graphics for s in sheets if s.number is None)]
    points = min(map(dedication_size, drawn), default=math.inf) / POINT
    if points < _SMALLEST_DEDICATION:
        yield (
            f"The dedication prints at {math.floor(10 * points) / 10:g} pt, which is hard to read. "
            f"Try fewer words or a larger {mention('size')}."
        )


def _remarks(verdict: Verdict, sources: Sources) -> list[str]:
    """The check knows names alone, so the rows that it means are found here."""
    forms = (form for item in sources.items for form in item.forms)
    tags = tag(form.row for form in forms if form.name in verdict.remarked_on)
    return [Message(remark + tags) for remark in verdict.remarks]


def _sheet_notes(request: Request, extras: int) -> Iterator[str]:
    game, printing, plan = request.game, request.printing, request.plan
    if plan and plan.advice:
        yield f"{plan.advice.capitalize()}."
    if plan and any(plan.back_offset):
        yield "The backs are moved by {:g},{:g} mm.".format(*plan.back_offset)
    if plan and printing.stagger and not plan.grid.staggered:
        yield "Staggering would save no paper here, so the rows are straight."
    names = [name for name in game.sheet_options if getattr(game, name)]
    if game.key_name and not printing.only:
        names.append(game.key_name)
    if names := names + [name for name in ("index", "box") if getattr(printing, name)]:
        sheets = "sheet is" if extras == 1 else f"{extras} sheets are"
        yield f"The last {sheets} for the {listed(names)}."
