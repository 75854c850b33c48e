"""The games. A new one is a package beside these and an entry in `GAMES`."""

from dataclasses import replace

from deckmaker.deck import Deck, Verdict, common_problems
from deckmaker.errors import DeckmakerError, listed
from deckmaker.games.game import Game
from deckmaker.games.hamilternion import Hamilternion
from deckmaker.games.proset import ProSet
from deckmaker.games.spotit import SpotIt

GAMES: dict[str, type[Game]] = {game.name: game for game in (SpotIt, ProSet, Hamilternion)}


def check(deck: Deck) -> Verdict:
    """Test a deck against its game's rule, over every card or pair of cards."""
    if deck.game not in GAMES:
        raise DeckmakerError(f"The deck's game is {deck.game!r}, not {listed(GAMES, 'or')}.")
    verdict = GAMES[deck.game].check(deck)
    return replace(verdict, problems=(*common_problems(deck), *verdict.problems))
