"""The worksheet on a list's own words, pictures or sums."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from random import Random

from deckmaker.handouts.lesson import Lesson, Script
from deckmaker.handouts.vocabulary.entries import Entry
from deckmaker.handouts.vocabulary.exercises import (
    Exercise,
    Fact,
    Kit,
    answer,
    articles,
    gaps,
    join,
    label,
    missing_number,
    right_or_wrong,
    search,
    unscramble,
)
from deckmaker.messages import DeckmakerError, counted, mention
from deckmaker.wording import wording

# Shares the entries out among the exercises, so that none prints what another asks for.

FEWEST = 3
"""Entries that make an exercise."""


Hands = dict[Exercise, list[Entry]]


def deal(exercises: Sequence[Exercise], entries: Sequence[Entry], rng: Random) -> Hands:
    """A long list is spread over the sheet. A short one is shared, or the last exercises go."""
    pack = rng.sample(entries, len(entries))
    suited = {exercise: list(filter(exercise.suits, pack)) for exercise in exercises}
    suited = {exercise: found for exercise, found in suited.items() if len(found) >= FEWEST}
    while True:
        for sharing in False, True:
            hands = _Table(suited, sharing).dealt()
            if not (short := [exercise for exercise in hands if len(hands[exercise]) < FEWEST]):
                return {exercise: rng.sample(hand, len(hand)) for exercise, hand in hands.items()}
        del suited[short[-1]]


class _Table:
    """One attempt. With `sharing`, exercises take the same entries wherever they may."""

    def __init__(self, suited: Hands, sharing: bool) -> None:
        self._suited, self._sharing = suited, sharing
        self._hands: Hands = {exercise: [] for exercise in suited}
        self._uses = Counter[Entry]()
        self._holders = defaultdict[Hashable, list[Exercise]](list)

    def dealt(self) -> Hands:
        waiting = list(self._hands)
        while waiting:
            exercise = min(waiting, key=self._fullness)
            if not self._give_one(exercise) or len(self._hands[exercise]) == exercise.most:
                waiting.remove(exercise)
        return self._hands

    def _fullness(self, exercise: Exercise) -> tuple[int, float]:
        held = len(self._hands[exercise])
        return min(held, FEWEST), held / exercise.most

    def _give_one(self, exercise: Exercise) -> bool:
        # One that asks nothing leaves the fresh entries to those that need them.
        used_first = self._sharing or not exercise.asks
        ranked = sorted(self._suited[exercise], key=self._uses.__getitem__, reverse=used_first)
        if not (entry := next((e for e in ranked if self._may_take(exercise, e)), None)):
            return False
        self._hands[exercise].append(entry)
        self._uses[entry] += 1
        for _, subject in _subjects(entry):
            self._holders[subject].append(exercise)
        return True

    def _may_take(self, exercise: Exercise, entry: Entry) -> bool:
        is_confusing = any(
            entry.meanings & held.meanings or exercise.clash(entry, held)
            for held in self._hands[exercise]
        )
        return not is_confusing and not any(
            facts & (exercise.asks & other.shows | exercise.shows & other.asks)
            for facts, subject in _subjects(entry)
            for other in self._holders[subject]
        )


def _subjects(entry: Entry) -> list[tuple[Fact, Hashable]]:
    """What its facts are about. Several entries may have one word as their answer."""
    word = entry.spelling.capitals
    return [(Fact.MEANING, entry), *([(Fact.WORD, word)] if word else [])]


# The worksheet on a list's own words, pictures or sums.

_EXERCISES = (
    *(join, label, answer, articles),
    *(gaps, unscramble, search),
    *(missing_number, right_or_wrong),
)
"""A short list does without the last of those that suit it."""


def vocabulary_lesson(kit: Kit, credit: str) -> Lesson:
    words = wording("vocabulary")
    hands = deal([exercise(kit) for exercise in _EXERCISES], kit.entries, kit.rng)
    made = (e.draw(Script(e.name, words[e.name], {}), entries) for e, entries in hands.items())
    if not (problems := tuple(filter(None, made))):
        raise DeckmakerError(
            f"No exercise suits the {counted(len(kit.entries), 'item')}. A worksheet needs at "
            f"least {FEWEST} different words of 3 to 15 letters, named pictures, sums or "
            f"{mention('pairs')}."
        )
    are_sums = 2 * sum(entry.is_sum for entry in kit.entries) > len(kit.entries)
    title = words["title_for_sums" if are_sums else "title"]
    return Lesson(title, problems, {}, {}, credit, has_example=False)
