"""ProSet, or Projective Set."""

from collections.abc import Sequence
from dataclasses import dataclass

from deckmaker.cards.faces import Artwork
from deckmaker.cards.shapes import CardShape
from deckmaker.deck import Card, Deck
from deckmaker.games.game import Game
from deckmaker.games.proset.rules import DOTS, check, dots_of
from deckmaker.options import option
from deckmaker.options.kinds import Whole
from deckmaker.progress import Progress, unreported


@dataclass(frozen=True, kw_only=True)
class ProSet(Game):
    """ProSet: find cards on which every dot appears an even number of times."""

    name = "proset"
    label = "ProSet"
    colour = "#3b3f9e"

    dots: int = option(6, Whole(3, len(DOTS)), "Kinds of dot; 6 make 63 cards.", "Deck")

    check = staticmethod(check)

    def deal(self, progress: Progress = unreported) -> Deck:
        cards = [Card(vector, dots_of(vector)) for vector in range(1, 2**self.dots)]
        return self._deck(cards, dots=list(DOTS[: self.dots]))

    def draw(self, cards: Sequence[Card], shape: CardShape, progress: Progress) -> Artwork:
        from deckmaker.games.proset.faces import face

        hollow = self.ink == "outline"
        faces = {card.number: face(card.number, self.dots, shape, hollow=hollow) for card in cards}
        return Artwork(shape, faces)
