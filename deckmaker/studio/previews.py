"""Cards and pages as pictures for the browser. A card is packed once, when it is first shown."""

import base64
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from deckmaker.cards.faces import Artwork, Face
from deckmaker.cards.shapes import CardShape
from deckmaker.deck import Card
from deckmaker.drawing.graphics import Graphic, Group, Page
from deckmaker.drawing.ink import in_ink
from deckmaker.drawing.svg import to_svg
from deckmaker.games.game import Game
from deckmaker.pipeline.build import prepare
from deckmaker.pipeline.options import Printing
from deckmaker.progress import Progress, unreported
from deckmaker.sheets.single import card_page
from deckmaker.studio.screen import for_screen
from deckmaker.writers import Job

_STAND_IN = "card "
_SAMPLES_AT = (0.47, 0.87, 0)
"""How far through the deck the sample cards lie. Its first few are often the plainest."""


@dataclass
class _Drawn:
    faces: dict[int, Face] = field(default_factory=dict)
    credit: str = ""
    warnings: tuple[str, ...] = ()


@lru_cache(maxsize=16)
def _drawn(game: Game) -> _Drawn:
    return _Drawn()


def artwork(game: Game, cards: Sequence[Card]) -> Artwork:
    drawn, shape = _drawn(game), game.card_shape()
    if missing := [card for card in cards if card.number not in drawn.faces]:
        new = game.draw(missing, shape, unreported)
        drawn.credit, drawn.warnings = new.credit, drawn.warnings or new.warnings
        drawn.faces.update(new.faces)
    faces = {card.number: drawn.faces[card.number] for card in cards}
    return Artwork(shape, faces, drawn.credit, warnings=drawn.warnings)


@dataclass(frozen=True)
class Preview:
    job: Job
    page: int
    samples: list[Face]


def preview(game: Game, printing: Printing, page: int) -> Preview:
    """The very job that a download prepares, with only one page's cards and a few samples drawn.

    A first pass, with a marker for each face, finds out which cards are on that page.
    """

    def markers(cards: Sequence[Card], shape: CardShape, progress: Progress) -> Artwork:
        return Artwork(
            shape, {c.number: (Group((), layer=f"{_STAND_IN}{c.number}"),) for c in cards}
        )

    sheets = prepare(game, printing, "pdf", unreported, markers).sheets
    page = min(max(page, 0), len(sheets) - 1)
    shown = set(_marked(sheets[page].page.graphics))
    samples: list[int] = []

    def some(cards: Sequence[Card], shape: CardShape, progress: Progress) -> Artwork:
        samples.extend(dict.fromkeys(int(share * len(cards)) for share in _SAMPLES_AT))
        real = artwork(game, [c for n, c in enumerate(cards) if n in samples or c.number in shown])
        return replace(real, faces={card.number: real.faces.get(card.number, ()) for card in cards})

    job = prepare(game, printing, "pdf", unreported, some)
    return Preview(job, page, [job.stack.pieces[place].front for place in samples])


def _marked(graphics: Iterable[Graphic]) -> Iterator[int]:
    for group in (graphic for graphic in graphics if isinstance(graphic, Group)):
        if group.layer and group.layer.startswith(_STAND_IN):
            yield int(group.layer.removeprefix(_STAND_IN))
        yield from _marked(group.graphics)


def card_image(face: Face, shape: CardShape, ink: str = "colour") -> str:
    return page_image(card_page(in_ink(face, ink), shape))


def page_image(page: Page) -> str:
    """An address for an <img>, in which SVG can run no script."""
    svg = to_svg(replace(page, graphics=for_screen(page.graphics)))
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
