"""Where each card's symbols go: as its layout says, or else as the packer finds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from deckmaker.cards.places import CardLayout, Place
from deckmaker.cards.shapes import CardShape
from deckmaker.deck import Card
from deckmaker.drawing.geometry import Matrix
from deckmaker.drawing.graphics import Art
from deckmaker.games.spotit.labels import footer_height
from deckmaker.games.spotit.options import SpotItOptions
from deckmaker.games.spotit.selection import Selection
from deckmaker.items.plates import EM, Plated
from deckmaker.packing.pack import pack
from deckmaker.packing.settings import Packing
from deckmaker.progress import Progress

_GAP_BETWEEN_WORDS = 3


def body(art: Art) -> Art:
    """What the packer needs to see of the artwork."""
    return art.plate if isinstance(art, Plated) else art


@dataclass(frozen=True)
class Placer:
    """Places a deck's symbols on cards of one shape."""

    options: SpotItOptions
    selection: Selection
    shape: CardShape

    def matrices(self, cards: Sequence[Card], progress: Progress) -> dict[int, list[Matrix]]:
        """By card, the map from each symbol's artwork to the card."""
        kept = {card.number: layout for card in cards if (layout := self.kept(card))}
        packed = self._packed([card for card in cards if card.number not in kept], progress)
        return packed | {
            card.number: self._matrices(card, kept[card.number])
            for card in cards
            if card.number in kept
        }

    def layouts(self, cards: Sequence[Card], progress: Progress) -> tuple[CardLayout, ...]:
        kept = {card.number: layout for card in cards if (layout := self.kept(card))}
        packed = self._packed([card for card in cards if card.number not in kept], progress)
        return tuple(kept.get(c.number) or self._layout(c, packed[c.number]) for c in cards)

    def kept(self, card: Card) -> CardLayout | None:
        """The card's own layout at this size, if it has one that applies."""
        layout = next((each for each in self.options.layouts if each.suits(card, self.shape)), None)
        return layout and layout.fitted(card, self.shape, self.options.margin)

    @cached_property
    def packing(self) -> Packing:
        options = self.options
        has_words = any(symbol.is_word for symbol in self.selection.all_symbols)
        usual_gap = _GAP_BETWEEN_WORDS if has_words else Packing.gap
        has_footer = options.numbers or self.selection.has_piles
        return Packing(
            gap=usual_gap if options.gap is None else options.gap,
            margin=options.margin,
            size_ratio=options.size_ratio,
            rotation=options.rotation,
            effort=options.effort,
            seed=options.seed,
            footer=footer_height(self.shape, options.margin) if has_footer else 0,
            min_size=options.min_size or 0,
        )

    def _arts(self, card: Card) -> list[Art]:
        return [symbol.art for symbol in self.selection.shown(card)]

    def _bodies(self, card: Card) -> list[Art]:
        return [body(art) for art in self._arts(card)]

    def _ems(self, cards: Sequence[Card]) -> Mapping[Art, float]:
        arts = (art for card in cards for art in self._arts(card))
        return {art.plate: EM for art in arts if isinstance(art, Plated)}

    def _packed(self, cards: Sequence[Card], progress: Progress) -> dict[int, list[Matrix]]:
        bodies = {card.number: self._bodies(card) for card in cards}
        return pack(bodies, self.shape, self.packing, progress, self._ems(cards))

    def _layout(self, card: Card, matrices: Sequence[Matrix]) -> CardLayout:
        places = tuple(map(Place.of, card.printed, self._arts(card), matrices))
        return CardLayout(card.number, self.shape.name, self.shape.size, places)

    def _matrices(self, card: Card, layout: CardLayout) -> list[Matrix]:
        return list(map(Place.matrix, layout.places, self._arts(card)))
