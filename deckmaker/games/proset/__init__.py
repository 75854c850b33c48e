"""ProSet, or Projective Set."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any

from deckmaker.cards.faces import Artwork, Face
from deckmaker.cards.shapes import CardShape
from deckmaker.deck import Card, Deck
from deckmaker.drawing.graphics import Page, Sketch
from deckmaker.errors import counted, mention
from deckmaker.games.abilities import HasLessons, HasRules
from deckmaker.games.game import Game, Sources
from deckmaker.games.proset.colours import USUAL_COLOURS, confusions
from deckmaker.games.proset.rules import DOTS, check, dots_of, vector_of
from deckmaker.options import option, refusal
from deckmaker.options.colours import Colour, Colours
from deckmaker.options.common import refuse_without_colour
from deckmaker.options.kinds import Whole
from deckmaker.progress import Progress
from deckmaker.units import Size

if TYPE_CHECKING:
    from deckmaker.handouts.lesson import Lesson

_FEWEST_DOTS = 3


@dataclass(frozen=True, kw_only=True)
class ProSet(Game, HasRules, HasLessons):
    """ProSet: find cards on which every dot appears an even number of times."""

    name = "proset"
    label = "ProSet"
    colour = "#3b3f9e"
    back_art = "proset"
    dealing_options = ("dots",)

    dots: int = option(6, Whole(_FEWEST_DOTS, len(DOTS)), "Kinds of dot; 6 make 63 cards.", "Deck")
    colours: Sequence[str] = option(
        (),
        Colours(),
        "A colour for each kind of dot, by name or code, such as teal,gold,#1f4e8c.",
        "Deck",
        unset="ones that suit colour-blind players",
    )

    check = staticmethod(check)

    def __post_init__(self) -> None:
        super().__post_init__()
        refuse_without_colour(self, self.ink, "colours")
        if (given := len(self.colours)) not in (0, self.dots):
            could_deal = self.deck is None and _FEWEST_DOTS <= given <= len(DOTS)
            instead = f", or use {mention('dots', given)}" if could_deal else ""
            raise refusal(
                "colours",
                f"the deck has {self.dots} kinds of dot, and this is {counted(given, 'colour')}. "
                f"Give {self.dots}, with commas between them{instead}.",
            )

    @classmethod
    def _recorded_options(cls, deck: Deck) -> dict[str, Any]:
        """A card has a place for every dot up to the last that the deck shows."""
        shown = {name for card in deck.cards for name in card.symbols}
        needed = max(_FEWEST_DOTS, vector_of(shown.intersection(DOTS)).bit_length())
        named = deck.details.get("dots")
        places = min(len(named), len(DOTS)) if isinstance(named, list) else 0
        return super()._recorded_options(deck) | {"dots": max(needed, places)}

    def _deal(self, progress: Progress) -> Deck:
        cards = tuple(Card(vector, dots_of(vector)) for vector in range(1, 2**self.dots))
        return Deck(self.name, cards, {"dots": list(DOTS[: self.dots])})

    def draw(self, cards: Sequence[Card], shape: CardShape, progress: Progress) -> Artwork:
        from deckmaker.games.proset.faces import face

        return Artwork(shape, {c.number: face(vector_of(c.symbols), self, shape) for c in cards})

    def dot(self, bit: int) -> Sketch:
        """One kind of dot, as this deck prints it."""
        from deckmaker.games.proset.dots import dot

        colour = Colour().read((self.colours or USUAL_COLOURS)[bit])
        return dot(bit, colour, hollow=self.ink == "outline")

    def sources(self) -> Sources:
        alike = confusions(self.colours) if self.ink == "colour" else ()
        return Sources(warnings=(*self.deck_warnings(), *alike))

    def rule_cards(self, shape: CardShape) -> list[Face]:
        from deckmaker.games.proset.how_to_play import rule_cards

        return rule_cards(self, shape)

    def rule_sheet(self, paper: Size, title: str | None = None) -> Page:
        from deckmaker.games.proset.how_to_play import rule_sheet

        return rule_sheet(self, paper, title)

    def lesson(self, level: str, rng: Random) -> "Lesson":
        from deckmaker.games.proset.lessons import lesson

        return lesson(self, level, rng)
