"""The games. A new one is a package beside these and an entry in `GAMES`."""

from dataclasses import replace

from deckmaker.deck import Deck, Verdict
from deckmaker.games.bingo import Bingo
from deckmaker.games.cards import Cards
from deckmaker.games.dominoes import Dominoes
from deckmaker.games.flashcards import Flashcards
from deckmaker.games.game import Game
from deckmaker.games.hamilternion import Hamilternion
from deckmaker.games.jigsaw import Jigsaw
from deckmaker.games.memory import Memory
from deckmaker.games.proset import ProSet
from deckmaker.games.spotit import SpotIt
from deckmaker.messages import DeckmakerError, listed

CLASSICS: tuple[type[Game], ...] = (SpotIt, ProSet, Hamilternion)
_OTHERS: tuple[type[Game], ...] = (Memory, Bingo, Dominoes, Jigsaw, Flashcards, Cards)
GAMES = {game.name: game for game in (*CLASSICS, *_OTHERS)}


def game_of(deck: Deck) -> type[Game]:
    if deck.game not in GAMES:
        raise DeckmakerError(f"The deck's game is {deck.game!r}, not {listed(GAMES, 'or')}.")
    return GAMES[deck.game]


def check(deck: Deck | Game) -> Verdict:
    """Test a deck against its game's rule, over every card or pair of cards.

    Given a game, this also tests the paper: every row is printed, and no symbol is hidden or
    prints as another does.
    """
    if not isinstance(deck, Game):
        return game_of(deck).verdict(deck)
    verdict, admission = deck.verdict_on_paper(), deck.sources().admission
    return replace(verdict, faults=(*verdict.faults, admission)) if admission else verdict
