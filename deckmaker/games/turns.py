"""Shuffling, calling and winning, for the games that can be played on screen."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from deckmaker.messages import DeckmakerError

T = TypeVar("T")


class IllegalMoveError(DeckmakerError):
    """A move that the rules do not allow now."""


class Play(ABC):
    """The state of a game. It never changes: each move returns the next state."""

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    @property
    @abstractmethod
    def scores(self) -> tuple[int, ...]: ...

    @property
    def winners(self) -> tuple[int, ...]:
        """Nobody until the game is over, and more than one player in a draw."""
        return leaders(self.scores) if self.is_over else ()


class Race(Play):
    """A game without turns, in which anyone may call who is not `waiting` after a wrong call."""

    waiting: frozenset[int]

    def _check_caller(self, player: int) -> None:
        if self.is_over:
            raise IllegalMoveError("The game is over.")
        if player not in range(len(self.scores)):
            raise IllegalMoveError(f"There is no player {player}; they are numbered from 0.")
        if player in self.waiting:
            raise IllegalMoveError("After a wrong call, wait until someone else has called.")

    def _waiting_after_wrong_call(self, player: int) -> frozenset[int]:
        """The caller, unless there is nobody else to call."""
        return frozenset([player] if len(self.scores) > 1 else [])


def shuffled(cards: Iterable[T], seed: int) -> tuple[T, ...]:
    """The same order for the same seed, in every version of Python."""
    rng = Random(seed).random
    return tuple(sorted(cards, key=lambda _: rng()))


def changed(values: Sequence[T], index: int, value: T) -> tuple[T, ...]:
    return (*values[:index], value, *values[index + 1 :])


def leaders(scores: Sequence[int]) -> tuple[int, ...]:
    """The players with the highest score."""
    return tuple(player for player, score in enumerate(scores) if score == max(scores))
