"""Makes a worksheet on a list's own words, pictures or sums, by dealing them to exercises."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from random import Random

from deckmaker.handouts.lesson import Lesson, Script
from deckmaker.handouts.vocabulary.entries import Entry
from deckmaker.handouts.vocabulary.exercises import EXERCISES, Exercise, Fact, Kit
from deckmaker.messages import DeckmakerError, advice, counted
from deckmaker.wording import wording

_FEWEST = 3
"""The fewest entries that make an exercise."""

_Hands = dict[Exercise, list[Entry]]


def vocabulary_lesson(kit: Kit, credit: str) -> Lesson:
    words = wording("vocabulary")
    hands = _deal([exercise(kit) for exercise in EXERCISES], kit.entries, kit.rng)
    made = (e.draw(kit, Script(e.name, words[e.name], {}), entries) for e, entries in hands.items())
    if not (problems := tuple(filter(None, made))):
        raise DeckmakerError(
            f"No exercise suits the {counted(len(kit.entries), 'item')}. A worksheet needs at "
            f"least {_FEWEST} different words of 3 to 15 letters, named pictures, sums or "
            + advice("--pairs.")
        )
    are_sums = 2 * sum(entry.is_sum for entry in kit.entries) > len(kit.entries)
    title = words["title_for_sums" if are_sums else "title"]
    return Lesson(title, problems, {}, {}, credit, has_example=False)


def _deal(exercises: Sequence[Exercise], entries: Sequence[Entry], rng: Random) -> _Hands:
    """Gives each exercise its entries, so that none prints what another asks for.

    If the list is short, exercises share entries, and failing that the last ones are dropped.
    """
    pack = rng.sample(entries, len(entries))
    suited = {exercise: list(filter(exercise.suits, pack)) for exercise in exercises}
    suited = {exercise: found for exercise, found in suited.items() if len(found) >= _FEWEST}
    while True:
        for sharing in False, True:
            hands = _Dealer(suited, sharing).dealt()
            if not (short := [exercise for exercise in hands if len(hands[exercise]) < _FEWEST]):
                return {exercise: rng.sample(hand, len(hand)) for exercise, hand in hands.items()}
        del suited[short[-1]]


class _Dealer:
    """One attempt at dealing. With `sharing`, exercises take the same entries wherever they may."""

    def __init__(self, suited: _Hands, sharing: bool) -> None:
        self._suited, self._sharing = suited, sharing
        self._hands: _Hands = {exercise: [] for exercise in suited}
        self._uses = Counter[Entry]()
        self._holders = defaultdict[Hashable, list[Exercise]](list)

    def dealt(self) -> _Hands:
        waiting = list(self._hands)
        while waiting:
            exercise = min(waiting, key=self._fullness)
            if not self._give_one(exercise) or len(self._hands[exercise]) == exercise.most:
                waiting.remove(exercise)
        return self._hands

    def _fullness(self, exercise: Exercise) -> tuple[int, float]:
        held = len(self._hands[exercise])
        return min(held, _FEWEST), held / exercise.most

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
    """Pairs each fact with what it is about: the entry, or a word that others may share."""
    word = entry.spelling.capitals
    return [(Fact.MEANING, entry), *([(Fact.WORD, word)] if word else [])]
