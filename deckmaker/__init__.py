"""Print-and-play decks for Spot It, ProSet and Hamilternion.

>>> deck = SpotIt(symbols=3).deal()
>>> len(deck.cards), check(deck).ok
(7, True)

The names in `__all__` are the public interface; the submodules are not.
"""

from typing import TYPE_CHECKING, Any

from deckmaker.deck import Card, Deck, Verdict, read_deck
from deckmaker.errors import DeckmakerError
from deckmaker.games import check
from deckmaker.games.game import Game
from deckmaker.games.hamilternion import Cayley, Hamilternion
from deckmaker.games.hamilternion.play import (
    HamilternionPlay,
    HamilternionRules,
    Move,
    computer_move,
)
from deckmaker.games.hamilternion.rules import PlayingCard, Product
from deckmaker.games.proset import ProSet
from deckmaker.games.proset.play import ProSetPlay
from deckmaker.games.spotit import SpotIt
from deckmaker.games.spotit.play import SpotItPlay
from deckmaker.games.turns import IllegalMoveError
from deckmaker.pipeline.options import Handout, Printing, TwoSided
from deckmaker.pipeline.saving import Report

if TYPE_CHECKING:
    from deckmaker.pipeline.build import build
    from deckmaker.pipeline.documents import (
        build_calibration,
        build_cayley,
        build_handout,
        build_icon_sheet,
        build_rules,
    )

__all__ = [
    "Card",
    "Cayley",
    "Deck",
    "DeckmakerError",
    "Game",
    "Hamilternion",
    "HamilternionPlay",
    "HamilternionRules",
    "Handout",
    "IllegalMoveError",
    "Move",
    "PlayingCard",
    "Printing",
    "ProSet",
    "ProSetPlay",
    "Product",
    "Report",
    "SpotIt",
    "SpotItPlay",
    "TwoSided",
    "Verdict",
    "build",
    "build_calibration",
    "build_cayley",
    "build_handout",
    "build_icon_sheet",
    "build_rules",
    "check",
    "computer_move",
    "read_deck",
]


def _load_builder(name: str) -> Any:
    """The builders bring in the drawing libraries, so they load on first use."""
    if name not in __all__:
        raise AttributeError(f"module 'deckmaker' has no attribute {name!r}")
    if name == "build":
        from deckmaker.pipeline.build import build

        return build
    from deckmaker.pipeline import documents

    return getattr(documents, name)


if not TYPE_CHECKING:
    __getattr__ = _load_builder
