"""Hamilternion's worksheets."""

from random import Random

from deckmaker.games.hamilternion import Hamilternion
from deckmaker.games.hamilternion.lessons import advanced, intro
from deckmaker.games.hamilternion.lessons.kit import Kit
from deckmaker.handouts.lesson import Lesson, compose
from deckmaker.wording import wording


def lesson(game: Hamilternion, level: str, rng: Random) -> Lesson:
    credit = wording("hamilternion/cayley")["credit"]
    if level == "intro":
        return compose("hamilternion/lesson_intro", intro.PROBLEMS, Kit(game, rng), credit)
    # Only the standard product has the group structure that this lesson uncovers.
    kit = Kit(game, rng).standard()
    return compose("hamilternion/lesson_advanced", advanced.PROBLEMS, kit, credit)
