"""Cards and pages as pictures for the browser. A card is packed once, when it is first shown."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from deckmaker.cards.faces import Artwork, Face
from deckmaker.cards.shapes import CardShape
from deckmaker.deck import Card
from deckmaker.drawing.graphics import Art, Page
from deckmaker.drawing.ink import in_ink
from deckmaker.drawing.svg import to_svg
from deckmaker.games.game import Game
from deckmaker.pipeline.job import assemble, contents
from deckmaker.pipeline.options import Printing
from deckmaker.pipeline.request import settle
from deckmaker.progress import unreported
from deckmaker.sheets.single import card_page
from deckmaker.studio.screen import for_screen
from deckmaker.writers import Job

_SAMPLES_AT = (0.47, 0.87, 0)
"""How far through the deck the sample cards lie. Its first few are often the plainest."""


@dataclass
class _Drawn:
    faces: dict[int, Face] = field(default_factory=dict)
    credit: str = ""
    warnings: tuple[str, ...] = ()
    pictures: tuple[Art, ...] = ()


@lru_cache(maxsize=16)
def _drawn(game: Game) -> _Drawn:
    return _Drawn()


def artwork(game: Game, cards: Sequence[Card]) -> Artwork:
    drawn, shape = _drawn(game), game.card_shape()
    if missing := [card for card in cards if card.number not in drawn.faces]:
        new = game.draw(missing, shape, unreported)
        drawn.credit, drawn.warnings = new.credit, drawn.warnings or new.warnings
        drawn.pictures = new.pictures
        drawn.faces.update(new.faces)
    faces = {card.number: drawn.faces[card.number] for card in cards}
    return Artwork(shape, faces, drawn.credit, warnings=drawn.warnings, pictures=drawn.pictures)


@dataclass(frozen=True)
class Preview:
    summary: str
    job: Job
    page: int
    samples: list[Face]


def preview(game: Game, printing: Printing, page: int) -> Preview:
    """The very job that a download assembles, with only one page's cards and some samples drawn."""
    request = settle(game, printing, "pdf")
    cards, page = request.cards, max(page, 0)
    samples = dict.fromkeys(int(share * len(cards)) for share in _SAMPLES_AT)
    shown = [*(cards[place] for place in samples), *request.cards_on_page(page)]
    drawn = artwork(game, list(dict.fromkeys(shown)))
    faces = {card.number: drawn.faces.get(card.number, ()) for card in cards}
    job = assemble(request, replace(drawn, faces=faces))
    fronts = [job.stack.pieces[place].front for place in samples]
    return Preview(contents(request, job), job, min(page, len(job.sheets) - 1), fronts)


def card_image(face: Face, shape: CardShape, ink: str = "colour") -> str:
    return page_image(card_page(in_ink(face, ink), shape))


def page_image(page: Page) -> str:
    """An address for an <img>, in which SVG can run no script."""
    svg = to_svg(replace(page, graphics=for_screen(page.graphics)))
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
