"""Hamilternion's worksheets."""

from dataclasses import replace
from random import Random

from deckmaker.games.hamilternion import Hamilternion
from deckmaker.games.hamilternion.lessons import advanced, intro
from deckmaker.games.hamilternion.lessons.setting import Setting
from deckmaker.handouts.lesson import Lesson
from deckmaker.resources import wording


def lesson(game: Hamilternion, level: str, chance: Random) -> Lesson:
    words = wording(f"hamilternion/lesson_{level}")
    if level == "intro":
        problems = intro.problems(Setting(game, words), chance)
    else:
        # Only the standard product has the group structure that this lesson uncovers.
        standard = replace(game, values="multiply", sign="negate", group="quaternion")
        problems = advanced.problems(Setting(standard, words), chance)
    credit = wording("hamilternion/cayley")["credit"]
    return Lesson(words["title"], problems, words["notes"], credit=credit)
