"""What a game may add to the studio. Its scripts are in pages/games/NAME/."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Generic, TypeVar

from flask import Blueprint

from deckmaker.cards.shapes import Face
from deckmaker.deck import Card, Deck
from deckmaker.games.game import Game, Stored
from deckmaker.games.item_game import ItemGame
from deckmaker.handouts.rule_sheet import Paragraph, Section
from deckmaker.messages import DeckmakerError, counted
from deckmaker.options.kinds import Whole
from deckmaker.project.record import FOR_PHOTOS
from deckmaker.studio.builders import Builder
from deckmaker.studio.forms import SHARED_OPTIONS
from deckmaker.studio.request_json import field, sent, sent_project
from deckmaker.typeset.prose import styled_text

G = TypeVar("G", bound=Game)


class Views(Generic[G]):
    """As it stands, this adds nothing. A game overrides what it has."""

    tabs: ClassVar[tuple[str, ...]] = ()
    """The views beside Make, "explore" and "play", which its index.js exports."""
    up_front: ClassVar[tuple[str, ...]] = ()
    """Its options that are not folded away."""
    own_options: ClassVar[tuple[str, ...]] = ()
    """Options that other games share, and this one keeps to itself."""
    downloads: ClassVar[Mapping[str, Builder]] = {}

    def __init__(self, kind: type[G]) -> None:
        self.kind = kind
        self.routes = Blueprint(kind.name, __name__)
        """Served under /api/NAME."""

    def schema(self) -> dict[str, Any]:
        """Further keys of the schema, for its scripts."""
        return {}

    def shared_options(self) -> set[str]:
        """Those whose values it takes over from the game that was chosen before it."""
        # How the table's photos are framed says nothing about another game's pictures.
        framing = () if issubclass(self.kind, ItemGame) else FOR_PHOTOS
        return SHARED_OPTIONS - {*framing, *self.own_options}

    def made(self, game: G, count: int) -> str:
        """Ends the sentence "So many items make", for the `count` items of the table."""
        return f"{counted(len(game.deal().cards), 'card')}."

    def ways(self, game: G) -> list[dict[str, Any]]:
        """What can be done with an odd number of items: a `label`, what it `makes`, `values`."""
        return []

    def symbol_names(self, game: G, card: Card) -> Sequence[str]:
        """What a player would call the things on a card."""
        return card.printed

    def about_face(self, game: G, card: Card, face: Face) -> dict[str, Any]:
        return {}

    def rule_text(self, game: G) -> list[Section]:
        """What "How to play" says."""
        return []

    def suits_lessons(self, game: G) -> bool:
        """Whether the game's worksheets can be set on this deck."""
        return True

    def rules_of_play(self, game: G) -> object:
        """What a game in progress depends on, besides the cards. Its `repr` is compared."""
        return None

    def is_as_dealt(self, game: G) -> bool:
        """Whether a given deck's numbers mean what they do in a new one."""
        return _holdings(game.deal()) == _holdings(replace(game, stored=Stored()).deal())

    def sent_game(self) -> G:
        """The game to explore or play."""
        game = sent_project().game
        if not isinstance(game, self.kind):
            raise DeckmakerError(f"This needs a {self.kind.label} deck.")
        if game.given_deck and not self.is_as_dealt(game):
            raise DeckmakerError(
                "This deck can be printed, but not explored or played here: that needs its cards "
                "and their numbers just as deckmaker deals them."
            )
        return game


def _holdings(deck: Deck) -> dict[int, set[str]]:
    return {card.number: set(card.symbols) for card in deck.cards}


def sent_cards(game: Game) -> list[Card]:
    """The cards whose numbers were sent, in that order."""
    cards = game.deal().cards
    return [card for number in sent("numbers", list) for card in cards if card.number == number]


def sent_players() -> int:
    return int(Whole(1, 2).read(field(sent("settings", dict), "players", int)))


def described_section(section: Section) -> dict[str, Any]:
    """Printed rules for the page. A line is texts and their styles, so that it reads no markup."""
    paragraphs = [block for block in section.blocks if isinstance(block, Paragraph)]
    return {
        "heading": section.heading and styled_text(section.heading.wording, section.heading.blanks),
        "paragraphs": [
            {"line": styled_text(text.wording, text.blanks), "isSmall": text.small_print}
            for text in paragraphs
        ],
    }
