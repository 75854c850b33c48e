"""Flash cards."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from deckmaker.cards.shapes import Face
from deckmaker.deck import Card, Deck, Verdict, repeated
from deckmaker.drawing.geometry import line
from deckmaker.drawing.graphics import Graphic, Shape
from deckmaker.games.list_game import ListGame
from deckmaker.messages import DeckmakerError, listed
from deckmaker.options import option
from deckmaker.options.kinds import Flag
from deckmaker.units import Size

if TYPE_CHECKING:
    from deckmaker.games.list_game.faces import Painter
    from deckmaker.games.list_game.pairs import Pair

_CAPTION_SHARE = 0.3
"""Of a one-sided card's height, for the word under a picture."""


@dataclass(frozen=True, kw_only=True)
class Flashcards(ListGame):
    """Flash cards: one form of an item on the front, and another behind or below it."""

    name = "flashcards"
    label = "Flash cards"
    colour = "#1456c8"
    usual_size = Size(88, 63)
    matches_items = False
    usual_illustrating = ("piles", "only")
    needs_two_forms = True
    fewest_items = 1

    one_sided: bool = option(
        False, Flag(), "Put both sides on the front, as a picture above its word.", "Cards"
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.words and not (self.one_sided or self.illustrate or self.deck):
            self._illustrate_lone_words()

    def _illustrate_lone_words(self) -> None:
        """Adds pictures to a list with no second side, unless it is of sounds or sight words."""
        if self.has_own_backs:
            return
        with suppress(DeckmakerError):
            trial = replace(self, one_sided=True, illustrate="auto")
            if self.keeps_pictures([len(card.symbols) > 1 for card in trial.undrawn[0].cards]):
                vars(self).update(vars(trial))

    @staticmethod
    def keeps_pictures(are_pictured: Sequence[bool]) -> bool:
        """Whether enough lone words found a picture to be given them unasked."""
        return 2 * sum(are_pictured) >= len(are_pictured)

    @classmethod
    def inapplicable_options(cls) -> dict[str, str]:
        return {
            **super().inapplicable_options(),
            "allow_alike": "flash cards may always look alike.",
        }

    @property
    def has_own_backs(self) -> bool:
        with suppress(DeckmakerError):  # Dealing reports it.
            return not self.one_sided and any(card.symbols[1:] for card in self.undrawn[0].cards)
        return True

    @property
    def has_drawing_frames(self) -> bool:
        return not self.one_sided

    @property
    def underlines(self) -> bool:
        return self.has_own_backs and self.edition == 1

    def takes_lone_words(self, are_all_alone: bool) -> bool:
        return self.one_sided or are_all_alone

    def hands(self, items: Sequence[Sequence[Pair]]) -> list[Card]:
        from deckmaker.games.list_game.pairs import card_of

        pairs = (pair for pairs in items for pair in pairs)
        # A word that found no picture is its own answer.
        sides = (
            [front]
            if front == back or (self.one_sided and front.content == back.content)
            else [front, back]
            for front, back in pairs
        )
        return [card_of(number, *forms) for number, forms in enumerate(sides, 1)]

    @staticmethod
    def check(deck: Deck) -> Verdict:
        problems = [
            f"Card {card.number} needs two symbols, its front and its back, or a front alone."
            for card in deck.cards
            if len(card.symbols) > 2 or not all(card.symbols)
        ]
        fronts = repeated(name for card in deck.cards for name in card.symbols[:1])
        remarks = [f"More than one card has {listed(fronts)} on its front."] if fronts else []
        has_backs = all(len(card.symbols) == 2 for card in deck.cards)
        has_backs &= not Flashcards._recorded_options(deck).get("one_sided")
        rule = "each card has a front" + (" and a back" if has_backs else "")
        return Verdict(rule, tuple(problems), tuple(remarks), tuple(fronts))

    def front(self, card: Card, painter: Painter) -> Face:
        if self.has_own_backs:
            return painter.frame, painter.slot(card, 0, 0, painter.room)
        shown = [self.selection().symbol(n, side) for side, n in enumerate(card.printed) if n]
        shown.sort(key=lambda symbol: symbol.is_word)
        shares = [1.0] if len(shown) == 1 else [0.5, 0.5]
        if not shown[0].is_word and shown[-1].is_word:
            shares = [1 - _CAPTION_SHARE, _CAPTION_SHARE]
        (width, height), face = painter.room, list[Graphic]([painter.frame])
        if shares == [0.5, 0.5] and shown[0].is_word:  # They would read as one phrase.
            face.append(Shape(line((-width / 2, 0), (width / 2, 0)), None, painter.colour, 0.3))
        for symbol, share, way in zip(shown, shares, (-1, 1), strict=False):
            middle = 0, way * (1 - share) * height / 2
            largest = height if len(symbol.form.text) <= 3 else 0.4 * height
            face.append(painter.symbol(symbol, Size(width, share * height), middle, largest))
        return tuple(face)

    def rule_words(self) -> Mapping[str, Any]:
        words = super().rule_words()
        return words if self.has_own_backs else {**words, **words["one_sided"]}

    def back(self, card: Card, painter: Painter) -> Face:
        """The back has no frame, which would show how far the printer drifts."""
        return tuple(painter.form(name, 1, painter.room) for name in card.symbols[1:])
