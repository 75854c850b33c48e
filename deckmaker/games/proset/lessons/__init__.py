"""ProSet's worksheets."""

from random import Random

from deckmaker.games.proset import ProSet
from deckmaker.games.proset.lessons import advanced, intro
from deckmaker.games.proset.lessons.kit import Kit
from deckmaker.handouts.lesson import Lesson, compose


def lesson(game: ProSet, level: str, rng: Random) -> Lesson:
    return compose(
        f"proset/lesson_{level}",
        (intro if level == "intro" else advanced).PROBLEMS,
        Kit(game, rng),
        dots=game.dots,
        table=game.dots + 1,
        cards=2**game.dots - 1,
        patterns=2**game.dots,
        half=2 ** (game.dots - 1),
    )
