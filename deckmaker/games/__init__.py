"""The games. A new one is a package beside these and an entry in `GAMES`."""

from deckmaker.deck import Deck, Verdict
from deckmaker.games.bingo import Bingo
from deckmaker.games.cards import Cards
from deckmaker.games.dominoes import Dominoes
from deckmaker.games.flashcards import Flashcards
from deckmaker.games.game import Game
from deckmaker.games.hamilternion import Hamilternion
from deckmaker.games.memory import Memory
from deckmaker.games.proset import ProSet
from deckmaker.games.spotit import SpotIt
from deckmaker.messages import DeckmakerError, listed

CLASSICS: tuple[type[Game], ...] = (SpotIt, ProSet, Hamilternion)
_OTHERS: tuple[type[Game], ...] = (Memory, Bingo, Dominoes, Flashcards, Cards)
GAMES = {game.name: game for game in (*CLASSICS, *_OTHERS)}


def game_of(deck: Deck) -> type[Game]:
    if deck.game not in GAMES:
        raise DeckmakerError(f"The deck's game is {deck.game!r}, not {listed(GAMES, 'or')}.")
    return GAMES[deck.game]


def check(deck: Deck) -> Verdict:
    """Test a deck against its game's rule, over every card or pair of cards."""
    return game_of(deck).verdict(deck)
