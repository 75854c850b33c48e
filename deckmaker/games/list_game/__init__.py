"""What the games that put every item of a list into slots have in common."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import ModuleType
from typing import TYPE_CHECKING, Any, ClassVar, cast

from deckmaker.cards.shapes import Artwork, CardShape, Face
from deckmaker.deck import Card, Deck
from deckmaker.games.game import Dealt, HasRules
from deckmaker.games.item_game import ItemGame
from deckmaker.messages import Message, listed
from deckmaker.progress import Progress, unreported
from deckmaker.wording import wording

if TYPE_CHECKING:
    from deckmaker.games.list_game.faces import Painter
    from deckmaker.games.list_game.pairs import Pair
    from deckmaker.games.list_game.selection import Selection
    from deckmaker.items.item import Item, Material


@dataclass(frozen=True, kw_only=True)
class ListGame(ItemGame, HasRules):
    """A game says how it deals, what its rule is, and where its cards have their slots."""

    holds_sets = False
    usual_illustrating = ("mixed", "only")
    needs_two_forms: ClassVar[bool] = False
    fewest_items: ClassVar[int] = 2
    prints_undealt_items: ClassVar[bool] = False
    """Whether an item that is on no card still shows, as on a caller's sheet."""

    @property
    def has_drawing_frames(self) -> bool:
        """Whether a word that found no picture is paired with a frame to draw one in."""
        return True

    @property
    def underlines(self) -> bool:
        """Whether a card may be seen upside down, so that a 6 needs a line to tell it from a 9."""
        return True

    def takes_lone_words(self, are_all_alone: bool) -> bool:
        """Whether a word may go without a second form, though the game `needs_two_forms`."""
        return False

    @abstractmethod
    def hands(self, items: Sequence[Sequence[Pair]]) -> Sequence[Card]:
        """The cards, from two forms of each row of each item. A row with one has it twice."""

    def false_matches(self, deck: Deck, items: Sequence[Item]) -> list[Pair]:
        """Each question that a player could match with the same word as another row's answer."""
        from deckmaker.games.list_game.pairs import shared_words

        return shared_words(items) if self.matches_items else []

    def shortfalls(self, dealt: Dealt) -> Iterator[str]:
        yield from super().shortfalls(dealt)
        if shared := self.false_matches(dealt.deck, dealt.sources.items):
            words = listed(dict.fromkeys(question.text for question, _ in shared))
            text = f"A question in one row and an answer in another, so it matches twice: {words}."
            yield Message(text, rows=(form.row for pair in shared for form in pair), mark="alike")

    @abstractmethod
    def front(self, card: Card, painter: Painter) -> Face: ...

    def back(self, card: Card, painter: Painter) -> Face:
        """For a game that `has_own_backs`."""
        raise NotImplementedError

    @cached_property
    def undrawn(self) -> tuple[Deck, Material]:
        """The cards and their items, before any symbol is drawn. Some defaults depend on them."""
        from deckmaker.games.list_game.selection import read_and_deal

        with self.language_and_fonts():
            return read_and_deal(self)

    def _deal(self, progress: Progress) -> Selection:
        from deckmaker.games.list_game.selection import select

        return select(self, progress)

    def selection(self, progress: Progress = unreported) -> Selection:
        """The deck and its symbols."""
        return cast("Selection", self.dealt(progress))

    def draw(self, cards: Sequence[Card], shape: CardShape, progress: Progress) -> Artwork:
        from deckmaker.games.list_game.faces import draw

        return draw(self, cards, shape, progress)

    def _how_to_play(self) -> ModuleType:
        from deckmaker.games.list_game import faces

        return faces

    def rule_words(self) -> Mapping[str, Any]:
        return wording(self.name)

    def further_rules(self) -> Sequence[str]:
        """The catalogue's keys for those that only some decks need."""
        return ()

    def example_cards(self) -> Sequence[Card]:
        """Those that the rule sheet shows."""
        return self.selection().deck.cards[:2]
