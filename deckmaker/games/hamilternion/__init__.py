"""Hamilternion: playing cards that multiply."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING

from deckmaker.cards.faces import Artwork, Face
from deckmaker.cards.shapes import CardShape
from deckmaker.deck import Card, Deck
from deckmaker.drawing.graphics import Page
from deckmaker.errors import mention
from deckmaker.games.game import Game, HasLessons, HasRules
from deckmaker.games.hamilternion.check import check
from deckmaker.games.hamilternion.rules import PACK, PlayingCard, Product
from deckmaker.options import option, refuse
from deckmaker.options.kinds import Choice, Flag
from deckmaker.progress import Progress
from deckmaker.sheets.paper import OnPaper
from deckmaker.units import Size

if TYPE_CHECKING:
    from deckmaker.handouts.lesson import Lesson


@dataclass(frozen=True, kw_only=True)
class Suits(Product):
    """A product, and how its suits are coloured: shared by the cards and their tables."""

    four_colour: bool = option(False, Flag(), "Give each suit its own colour.", "Deck")


@dataclass(frozen=True, kw_only=True)
class Hamilternion(Suits, Game, HasRules, HasLessons):
    """Hamilternion: 52 playing cards, any two of which multiply to give a third."""

    name = "hamilternion"
    label = "Hamilternion"
    colour = "#9c1c2e"
    back_art = "hamilternion"

    check = staticmethod(check)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.ink != "colour":
            refuse(
                self,
                ["four_colour"],
                f"{mention('ink', self.ink)} has no colours. Leave one of them out.",
            )

    def _deal(self, progress: Progress) -> Deck:
        return Deck(self.name, tuple(Card(n, (str(card),)) for n, card in enumerate(PACK, 1)))

    def draw(self, cards: Sequence[Card], shape: CardShape, progress: Progress) -> Artwork:
        from deckmaker.games.hamilternion.faces import face
        from deckmaker.games.hamilternion.suits import Palette

        palette = Palette(self.four_colour, self.ink)
        faces = {c.number: face(PlayingCard.parse(*c.symbols), shape, self, palette) for c in cards}
        return Artwork(shape, faces)

    def rule_cards(self, shape: CardShape) -> list[Face]:
        from deckmaker.games.hamilternion.how_to_play import rule_cards

        return rule_cards(self, shape)

    def rule_sheet(self, paper: Size) -> Page:
        from deckmaker.games.hamilternion.how_to_play import rule_sheet

        return rule_sheet(self, paper)

    def lesson(self, level: str, rng: Random) -> "Lesson":
        from deckmaker.games.hamilternion.lessons import lesson

        return lesson(self, level, rng)


@dataclass(frozen=True, kw_only=True)
class Cayley(Suits, OnPaper):
    """Hamilternion's reference sheet, with the product of every two cards."""

    large: bool = option(False, Flag(), "Spread the big table over four pages.", "Sheets")
    format: str | None = option(
        None,
        Choice("pdf", "csv"),
        "What to write.",
        "Output",
        unset="from the output's extension, else pdf",
    )
