"""Finds the cards that look different from those of an earlier version of a deck."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from deckmaker.cards.shapes import Artwork, CardShape
from deckmaker.deck import Card, Deck
from deckmaker.drawing.graphics import Art, Group, Placed, Raster, Sketch
from deckmaker.drawing.pixels import pixels_of
from deckmaker.lists.table import quoted
from deckmaker.messages import counted, listed
from deckmaker.pipeline.job import Draw, make_job
from deckmaker.pipeline.request import Request
from deckmaker.printing import Printing
from deckmaker.progress import Progress
from deckmaker.project import Project
from deckmaker.project.overriding import for_output, without

_ON_BACKS = ("title", "dedication", "back_style", "back_colour", "back_image")
_LONGEST_NAME = 40
_PHOTO_PIXELS = 500
"""Enough to show any change of frame or outline."""


class CardLook(NamedTuple):
    number: int
    name: str
    digest: str
    """Of all that is drawn on both of its sides."""


@dataclass(frozen=True)
class Changes:
    to_print: Sequence[int]
    """The numbers of the new and the changed cards."""
    removal: tuple[str, ...]
    """The note that names the cards to take out, if there are any."""

    def nothing_to_print(self, since: str) -> str:
        return f"No card is new or changed since {since}, so there is nothing to print."


def drawing_once(progress: Progress) -> Draw:
    """For comparing and printing one project: whichever comes second has the other's faces."""
    drawn: dict[CardShape, Artwork] = {}

    def draw(request: Request, cards: Sequence[Card], rule_cards: int) -> Artwork:
        if (shape := request.safe_shape) not in drawn:
            drawn[shape] = request.game.draw(cards, shape, progress)
        return replace(drawn[shape], faces={c.number: drawn[shape].faces[c.number] for c in cards})

    return draw


def card_looks(project: Project, progress: Progress, draw: Draw | None = None) -> list[CardLook]:
    """Takes each card once and alone, so that paper, bleed and copies make no difference."""
    others = [field.name for field in fields(Printing) if field.name not in _ON_BACKS]
    has_backs, plain = project.printing.has_backs("pdf"), without(project, others).printing
    printing = replace(plain, backs=True, format="svg") if has_backs else Printing(format="svg")
    run = for_output(replace(project, printing=printing), None, ())
    job = make_job(run, "svg", progress, draw).job

    @cache
    def art_digest(art: Art) -> str:
        if isinstance(art, Raster):
            is_file = isinstance(art.source, bytes)
            data = art.data if is_file else pixels_of(art, _PHOTO_PIXELS).tobytes()
            return sha256(data).hexdigest()
        return digest(art.width, art.height, *art.graphics if isinstance(art, Sketch) else [art])

    def visible(part: object) -> object:
        if isinstance(part, Placed):
            return art_digest(part.art), part.matrix
        if isinstance(part, Group):
            return digest(*part.graphics), part.matrix, part.clip
        return part

    def digest(*parts: object) -> str:
        return sha256(repr([*map(visible, parts)]).encode()).hexdigest()[:24]

    shape, backs = job.stack.shape, {name: digest(*face) for name, face in job.stack.backs.items()}
    return [
        CardLook(card.number, name, digest(shape, backs.get(piece.back or ""), *piece.front))
        for card, name, piece in zip(
            job.deck.cards, _names(job.deck), job.stack.pieces, strict=True
        )
    ]


def _names(deck: Deck) -> list[str]:
    """A sheet's cards go by the column of short words that best tells them apart."""
    if "columns" not in deck.details:
        return [f"card {card.number} ({listed(card.printed, most=3)})" for card in deck.cards]

    def names_in(cells: Sequence[str]) -> int:
        return len({c for c in cells if len(c) <= _LONGEST_NAME and any(map(str.isalpha, c))})

    column = max(zip(*(card.symbols for card in deck.cards), strict=True), key=names_in)
    return [
        quoted(" ".join((cell or " ".join(card.symbols)).split()))
        for card, cell in zip(deck.cards, column, strict=True)
    ]


def changes_between(old: Sequence[CardLook], new: Sequence[CardLook]) -> Changes:
    """A card's place in the deck does not count, and the number of its copies does."""
    gone = _surplus(old, new)
    names = Counter(card.name for card in gone)
    each = [f"{count} × {name}" if count > 1 else name for name, count in names.items()]
    note = f"Take {counted(len(gone), 'old card')} out of the deck: {listed(each, most=len(each))}."
    if len(gone) == len(old) > 1:
        note = f"Take all {len(old)} old cards out of the deck."
    return Changes([card.number for card in _surplus(new, old)], (note,) if gone else ())


def _surplus(cards: Sequence[CardLook], others: Sequence[CardLook]) -> list[CardLook]:
    unmatched, surplus = Counter(card.digest for card in others), []
    for card in cards:
        unmatched[card.digest] -= 1
        if unmatched[card.digest] < 0:
            surplus.append(card)
    return surplus
