"""Cards and pages as pictures for the browser. A card is packed once, when it is first shown."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from deckmaker.cards.shapes import Artwork, CardShape, Face
from deckmaker.deck import Card
from deckmaker.drawing.graphics import Page
from deckmaker.drawing.ink import in_ink
from deckmaker.drawing.svg import to_svg
from deckmaker.games.game import Game
from deckmaker.pipeline.job import assemble, contents
from deckmaker.pipeline.request import resolve_request
from deckmaker.printing import Printing
from deckmaker.progress import unreported
from deckmaker.sheets.pages import card_page
from deckmaker.studio.images import data_address
from deckmaker.studio.screen import for_screen
from deckmaker.writers import Job

_SAMPLES_AT = (0.47, 0.87, 0)
"""How far through the deck the sample cards lie. Its first few are often the plainest."""


@dataclass
class _Drawn:
    artwork: Artwork | None = None


@lru_cache(maxsize=16)
def _drawn(game: Game) -> _Drawn:
    return _Drawn()


def artwork(game: Game, cards: Sequence[Card]) -> Artwork:
    """It may hold further cards, which were drawn before. An edit packs no other card again."""
    edited = {layout.number for layout in game.layouts}
    packed = _artwork(game.with_layouts(()), [c for c in cards if c.number not in edited])
    if not edited & {card.number for card in cards}:
        return packed
    own = _artwork(game, [card for card in cards if card.number in edited])
    return replace(
        own, faces={**packed.faces, **own.faces}, warnings=own.warnings or packed.warnings
    )


def _artwork(game: Game, cards: Sequence[Card]) -> Artwork:
    drawn, shape = _drawn(game), game.card_shape()
    known = drawn.artwork or Artwork(shape, {})
    if missing := [card for card in cards if card.number not in known.faces]:
        with game.in_force():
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


def preview(game: Game, printing: Printing, page: int) -> Preview:
    """The very job that a download assembles, with only one page's cards and some samples drawn."""
    request = resolve_request(game, printing, replace(printing, format=None).format_for(None))
    cards, page = request.cards, max(page, 0)
    samples = dict.fromkeys(int(share * len(cards)) for share in _SAMPLES_AT)
    shown = [*(cards[place] for place in samples), *request.cards_on_page(page)]
    shown = list(dict.fromkeys(shown))
    if printing.preset:
        with game.in_force():
            drawn = request.game.draw(shown, request.safe_shape, unreported)
    else:
        drawn = artwork(game, shown)
    faces = {card.number: drawn.faces.get(card.number, ()) for card in cards}
    backs = {card.number: drawn.backs.get(card.number, ()) for card in cards if drawn.backs}
    with game.in_force():
        job = assemble(request, replace(drawn, faces=faces, backs=backs))
    pieces = [job.stack.pieces[place] for place in samples]
    back = [job.stack.backs[name] for name in [pieces[-1].back] if name]
    sides = [*(piece.front for piece in pieces), *back]
    numbers = [cards[place].number for place in samples]
    page = min(page, len(job.sheets) - 1)
    return Preview(contents(request, job), job, page, sides, numbers, request.with_backs)


def card_image(face: Face, shape: CardShape, ink: str = "colour") -> str:
    return page_image(card_page(in_ink(face, ink), shape))


def page_image(page: Page) -> str:
    """An address for an <img>, in which SVG can run no script."""
    svg = to_svg(replace(page, graphics=for_screen(page.graphics)))
    return data_address(svg.encode(), "svg+xml")
