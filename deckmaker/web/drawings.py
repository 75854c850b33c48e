"""Cards and pages as pictures for the browser. A card is packed once, when it is first shown."""

import base64
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from deckmaker.building import prepare
from deckmaker.deck import Card
from deckmaker.drawing.ink import in_ink
from deckmaker.drawing.items import Group, Item, Page
from deckmaker.drawing.svg import to_svg
from deckmaker.games.game import Game
from deckmaker.layout.faces import Artwork, Face
from deckmaker.layout.shapes import CardShape
from deckmaker.printing import Printing
from deckmaker.progress import Progress, unreported
from deckmaker.sheets.single import card_page
from deckmaker.writers import Job

_STAND_IN = "card "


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


def preview(game: Game, printing: Printing, page: int, samples: int) -> tuple[Job, int]:
    """The very job that a download prepares, with only one page's cards and the first few drawn.

    A first pass, with a marker for each face, finds out which cards are on that page.
    """

    def markers(cards: Sequence[Card], shape: CardShape, progress: Progress) -> Artwork:
        return Artwork(
            shape, {c.number: (Group((), layer=f"{_STAND_IN}{c.number}"),) for c in cards}
        )

    sheets = prepare(game, printing, "pdf", unreported, markers).sheets
    page = min(max(page, 0), len(sheets) - 1)
    shown = set(_marked(sheets[page].page.items))

    def some(cards: Sequence[Card], shape: CardShape, progress: Progress) -> Artwork:
        real = artwork(game, [c for n, c in enumerate(cards) if n < samples or c.number in shown])
        return replace(real, faces={card.number: real.faces.get(card.number, ()) for card in cards})

    return prepare(game, printing, "pdf", unreported, some), page


def _marked(items: Iterable[Item]) -> Iterator[int]:
    for group in (item for item in items if isinstance(item, Group)):
        if group.layer and group.layer.startswith(_STAND_IN):
            yield int(group.layer.removeprefix(_STAND_IN))
        yield from _marked(group.items)


def card_image(face: Face, shape: CardShape, ink: str = "colour") -> str:
    return page_image(card_page(in_ink(face, ink), shape))


def page_image(page: Page) -> str:
    """An address for an <img>, in which SVG can run no script."""
    return "data:image/svg+xml;base64," + base64.b64encode(to_svg(page).encode()).decode()
