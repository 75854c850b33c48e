"""Print-and-play decks for Spot It, ProSet and Hamilternion.

>>> deck = SpotIt(symbols=3).deal()
>>> len(deck.cards), check(deck).ok
(7, True)

The names in `__all__` are the public interface; the submodules are not.
"""

# Nothing is imported here, not even typing: until the command line runs, Ctrl-C is not in hand.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from deckmaker.deck import Card, Deck, Verdict, read_deck
    from deckmaker.games import check
    from deckmaker.games.bingo import Bingo
    from deckmaker.games.cards import Cards
    from deckmaker.games.dominoes import Dominoes
    from deckmaker.games.flashcards import Flashcards
    from deckmaker.games.game import Game
    from deckmaker.games.hamilternion import Cayley, Hamilternion
    from deckmaker.games.hamilternion.rules import (
        HamilternionPlay,
        HamilternionRules,
        Move,
        PlayingCard,
        Product,
        computer_move,
    )
    from deckmaker.games.jigsaw import Jigsaw
    from deckmaker.games.memory import Memory
    from deckmaker.games.proset import ProSet
    from deckmaker.games.proset.rules import ProSetPlay
    from deckmaker.games.spotit import SpotIt
    from deckmaker.games.spotit.rules import SpotItPlay
    from deckmaker.games.turns import IllegalMoveError
    from deckmaker.items.options import Photo
    from deckmaker.messages import DeckmakerError
    from deckmaker.pipeline.build import build
    from deckmaker.pipeline.documents import (
        build_calibration,
        build_cayley,
        build_handout,
        build_icon_sheet,
        build_rules,
    )
    from deckmaker.pipeline.lesson_pack import lesson
    from deckmaker.pipeline.vocabulary import Vocabulary
    from deckmaker.printing import Handout, Printing, TwoSided
    from deckmaker.project import Project
    from deckmaker.safe_write import Report

__all__ = [
    "Bingo",
    "Card",
    "Cards",
    "Cayley",
    "Deck",
    "DeckmakerError",
    "Dominoes",
    "Flashcards",
    "Game",
    "Hamilternion",
    "HamilternionPlay",
    "HamilternionRules",
    "Handout",
    "IllegalMoveError",
    "Jigsaw",
    "Memory",
    "Move",
    "Photo",
    "PlayingCard",
    "Printing",
    "ProSet",
    "ProSetPlay",
    "Product",
    "Project",
    "Report",
    "SpotIt",
    "SpotItPlay",
    "TwoSided",
    "Verdict",
    "Vocabulary",
    "build",
    "build_calibration",
    "build_cayley",
    "build_handout",
    "build_icon_sheet",
    "build_rules",
    "check",
    "computer_move",
    "lesson",
    "read_deck",
]

_HOMES = {
    "deck": ("Card", "Deck", "Verdict", "read_deck"),
    "messages": ("DeckmakerError",),
    "games": ("check",),
    "games.game": ("Game",),
    "games.flashcards": ("Flashcards",),
    "games.dominoes": ("Dominoes",),
    "games.jigsaw": ("Jigsaw",),
    "games.cards": ("Cards",),
    "games.bingo": ("Bingo",),
    "games.memory": ("Memory",),
    "games.hamilternion": ("Cayley", "Hamilternion"),
    "games.hamilternion.rules": (
        "HamilternionPlay",
        "HamilternionRules",
        "Move",
        "PlayingCard",
        "Product",
        "computer_move",
    ),
    "games.proset": ("ProSet",),
    "games.proset.rules": ("ProSetPlay",),
    "games.spotit": ("SpotIt",),
    "games.spotit.rules": ("SpotItPlay",),
    "games.turns": ("IllegalMoveError",),
    "items.options": ("Photo",),
    "pipeline.build": ("build",),
    "pipeline.documents": (
        "build_calibration",
        "build_cayley",
        "build_handout",
        "build_icon_sheet",
        "build_rules",
    ),
    "printing": ("Handout", "Printing", "TwoSided"),
    "project": ("Project",),
    "safe_write": ("Report",),
    "pipeline.lesson_pack": ("lesson",),
    "pipeline.vocabulary": ("Vocabulary",),
}


def _load(name: str) -> object:
    from importlib import import_module

    for module, names in _HOMES.items():
        if name in names:
            globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
            return globals()[name]
    raise AttributeError(f"module 'deckmaker' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


if not TYPE_CHECKING:
    __getattr__ = _load
