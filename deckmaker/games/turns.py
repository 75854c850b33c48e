"""What the games' rules of play have in common."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from deckmaker.messages import DeckmakerError

T = TypeVar("T")


class IllegalMoveError(DeckmakerError):
    """A move that the rules do not allow now."""


def shuffled(cards: Iterable[T], seed: int) -> tuple[T, ...]:
    """The same order for the same seed, in every version of Python."""
    rng = Random(seed).random
    return tuple(sorted(cards, key=lambda _: rng()))


def changed(values: Sequence[T], index: int, value: T) -> tuple[T, ...]:
    return (*values[:index], value, *values[index + 1 :])


def leaders(scores: Sequence[int]) -> tuple[int, ...]:
    """The players with the highest score."""
    return tuple(player for player, score in enumerate(scores) if score == max(scores))


def check_caller(player: int, players: int, waiting: frozenset[int], *, over: bool) -> None:
    if over:
        raise IllegalMoveError("The game is over.")
    if player not in range(players):
        raise IllegalMoveError(f"There is no player {player}; they are numbered from 0.")
    if player in waiting:
        raise IllegalMoveError("After a wrong call, wait until someone else has called.")


def after_wrong_call(player: int, players: int) -> frozenset[int]:
    """Who must now wait: the caller, unless there is nobody else to call."""
    return frozenset([player] if players > 1 else [])
