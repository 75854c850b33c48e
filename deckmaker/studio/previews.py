"""Cards, pages and pictures for the browser. A card is packed once, when it is first shown."""

import base64
import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from flask import Response

from deckmaker.cards.shapes import Artwork, CardShape, Face
from deckmaker.deck import Card
from deckmaker.drawing.graphics import (
    Art,
    Page,
    Raster,
    cached_with_art,
    placements,
)
from deckmaker.drawing.ink import in_ink
from deckmaker.drawing.pixels import encoded, rasterise
from deckmaker.drawing.svg import to_svg
from deckmaker.games.game import Game
from deckmaker.parallel import in_parallel
from deckmaker.pipeline.job import make_job
from deckmaker.pipeline.request import Request
from deckmaker.progress import unreported
from deckmaker.project import Project
from deckmaker.sheets.pages import card_page
from deckmaker.writers import Job

_SIDES = 250, 500
"""In pixels. A photo is reduced to few sizes, so that one copy serves many cards."""
_PIXELS_A_MM = 6
_QUALITY = 80
_SAMPLES_AT = (0.47, 0.87, 0)
"""How far through the deck the sample cards lie. Its first few are often the plainest."""
_BY_TURNS = (None, "duplex", "single")
"""The layouts in which a page of backs follows each page of fronts."""


@dataclass
class _Drawn:
    artwork: Artwork | None = None


@lru_cache(maxsize=16)
def _drawn(game: Game) -> _Drawn:
    return _Drawn()


def artwork(game: Game, cards: Sequence[Card]) -> Artwork:
    """It may hold further cards, which were drawn before."""
    drawn, shape = _drawn(game), game.card_shape()
    known = drawn.artwork or Artwork(shape, {})
    if missing := [card for card in cards if card.number not in known.faces]:
        with game.language_and_fonts():
            new = game.draw(missing, shape, unreported)
        known = drawn.artwork = replace(
            new,
            faces={**known.faces, **new.faces},
            backs={**known.backs, **new.backs},
            facts=(),
            bleeds=known.bleeds or new.bleeds,
            warnings=known.warnings or new.warnings,
        )
    return known


@dataclass(frozen=True)
class Preview:
    summary: str
    job: Job
    page: int
    samples: list[Face]
    sample_numbers: list[int]
    """Of the cards among the samples, which a back may follow."""
    has_backs: bool


def preview(project: Project, page: int) -> Preview:
    """The very job that a download makes, with only one page's cards and some samples drawn."""
    page, samples = max(page, 0), dict[int, int]()

    def draw(request: Request, cards: Sequence[Card], rule_cards: int) -> Artwork:
        places = (int(share * len(cards)) for share in _SAMPLES_AT)
        samples.update({place: cards[place].number for place in places})
        on_page = _cards_on_page(request, cards, rule_cards, page)
        shown = list(dict.fromkeys([*(cards[place] for place in samples), *on_page]))
        if request.printing.preset:
            drawn = request.game.draw(shown, request.safe_shape, unreported)
        else:
            drawn = artwork(request.game, shown)
        faces = {card.number: drawn.faces.get(card.number, ()) for card in cards}
        backs = {card.number: drawn.backs.get(card.number, ()) for card in cards if drawn.backs}
        return replace(drawn, faces=faces, backs=backs)

    made = make_job(project, project.printing.format_for(None), draw=draw)
    job, has_backs = made.job, made.request.with_backs
    pieces = [job.stack.pieces[place] for place in samples]
    back = [job.stack.backs[name] for name in [pieces[-1].back] if name]
    sides, page = [*(piece.front for piece in pieces), *back], min(page, len(job.sheets) - 1)
    return Preview(made.contents, job, page, sides, list(samples.values()), has_backs)


def _cards_on_page(
    request: Request, cards: Sequence[Card], rule_cards: int, page: int
) -> Sequence[Card]:
    """The cards whose faces a page shows, counted from 0. Any later page is like the last."""
    printing, one_set = request.printing, [*cards, *[None] * rule_cards]
    pieces, a_sheet = one_set * printing.copies, len(request.plan.grid.slots) if request.plan else 1
    sheet = page // 2 if request.with_backs and printing.layout in _BY_TURNS else page
    if sheet * a_sheet >= len(pieces) and printing.index:
        return cards
    start = min(sheet, (len(pieces) - 1) // a_sheet) * a_sheet
    return [card for card in pieces[start : start + a_sheet] if card]


def card_image(face: Face, shape: CardShape, ink: str = "colour") -> str:
    return page_image(card_page(in_ink(face, ink), shape), _SIDES[-1] / max(shape.size))


def page_image(page: Page, pixels_a_mm: float = _PIXELS_A_MM) -> str:
    """An address for an <img>, in which SVG can run no script.

    Photos are reduced. At a printer's resolution, a deck would be hundreds of megabytes.
    """
    sides: dict[Raster, int] = {}
    for piece in placements(page.graphics):
        if isinstance(art := piece.art, Raster) and max(art.width, art.height) > _SIDES[-1]:
            shown = pixels_a_mm * piece.matrix.scale * max(art.width, art.height)
            sides[art] = max(sides.get(art, 0), _SIDES[shown > _SIDES[0]])
    with in_parallel(lambda art: _reduced(art, sides[art]), sides) as reduced:
        lighter: dict[Art, Raster] = dict(zip(sides, reduced, strict=True))
    return data_address(to_svg(page, stand_ins=lighter).encode(), "svg+xml")


def image_response(content: bytes | str, kind: str) -> Response:
    """For an address that always gives the same picture, so that the browser may keep it."""
    headers = {"Cache-Control": "private, max-age=86400"}
    return Response(content, mimetype=f"image/{kind}", headers=headers)


def data_address(content: bytes, kind: str) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def png_of(art: Art, longer_side: int, compress_level: int = 6) -> bytes:
    rasterise(art, longer_side).save(png := io.BytesIO(), "png", compress_level=compress_level)
    return png.getvalue()


@cached_with_art
def _reduced(art: Raster, side: int) -> Raster:
    image = rasterise(art, side)
    if image.getchannel("A").getextrema() == (255, 255):
        return encoded(image.convert("RGB"), "jpeg", _QUALITY)
    # As a PNG, a sticker would be nine times as large.
    image.save(file := io.BytesIO(), "webp", quality=_QUALITY, method=0)
    return Raster(file.getvalue(), "webp", *image.size)
