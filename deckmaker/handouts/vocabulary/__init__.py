"""Makes a worksheet on a list's own words, pictures or sums, by dealing them to exercises."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from random import Random

from deckmaker.grouping import in_batches
from deckmaker.handouts.lesson import Lesson, Problem, Script
from deckmaker.handouts.vocabulary.entries import Entry
from deckmaker.handouts.vocabulary.exercises import (
    Exercise,
    Fact,
    Kit,
    answer,
    articles,
    copy,
    gaps,
    join,
    label,
    search,
    unscramble,
)
from deckmaker.handouts.vocabulary.maths import (
    draw_diagrams,
    inverse,
    missing_number,
    read_diagrams,
    right_or_wrong,
)
from deckmaker.handouts.vocabulary.phonics import copy_letters, families, own_words, spot
from deckmaker.messages import DeckmakerError, advice, counted
from deckmaker.wording import wording

_FEWEST = 3
"""The fewest entries that make an exercise."""

_Hands = dict[Exercise, list[Entry]]

_WORDS = join, label, answer, articles, gaps, unscramble, search
_SUMS = (
    (join, label, answer, missing_number),
    (join, label, answer, missing_number, inverse, right_or_wrong),
)
_DIAGRAMS = (join, read_diagrams), (read_diagrams, draw_diagrams)
_EXERCISES: dict[str, tuple[Sequence[Callable[[Kit], Exercise]], ...]] = {
    "words": (_WORDS, _WORDS),
    "phonics": ((join, families, search), (label, families, unscramble, search)),
    "letters": ((spot, copy_letters), (own_words,)),
    "sums": _SUMS,
    "tables": _SUMS,
    "bonds": ((join, missing_number), (missing_number, inverse)),
    "clocks": _DIAGRAMS,
    "fractions": ((*_DIAGRAMS[0], draw_diagrams), _DIAGRAMS[1]),
}
"""By subject, those of the easier level and of the harder. A short list does without the last."""


def vocabulary_lesson(kit: Kit, credit: str) -> Lesson:
    words = wording("vocabulary")

    def drawn(exercise: Exercise, hand: Sequence[Entry]) -> Problem | None:
        return exercise.draw(kit, Script(exercise.name, words[exercise.name], {}), hand)

    plan = _EXERCISES[kit.subject][not kit.is_intro]
    hands = _deal([exercise(kit) for exercise in plan], kit.entries, kit.rng)
    made = {
        exercise: problem for exercise in hands if (problem := drawn(exercise, hands[exercise]))
    }
    if not made:
        raise DeckmakerError(
            f"No exercise suits the {counted(len(kit.entries), 'item')}. A worksheet needs at "
            f"least {_FEWEST} different words of 3 to 15 letters, named pictures, sums or "
            + advice("--pairs.")
        )
    printed = {entry for exercise in made for entry in hands[exercise]}
    rest, last = [entry for entry in kit.entries if entry not in printed], copy()
    copied = (drawn(last, hand) for hand in in_batches(rest, last.most))
    problems = (*made.values(), *filter(None, copied))
    return Lesson(words["titles"][kit.subject], problems, {}, {}, credit, has_example=False)


def _deal(exercises: Sequence[Exercise], entries: Sequence[Entry], rng: Random) -> _Hands:
    """Gives each exercise its entries, so that none prints what another asks for.

    If the list is short, exercises share entries, and failing that the last ones are dropped.
    If it is long, they are repeated.
    """
    pack = rng.sample(entries, len(entries))
    suited = {exercise: list(filter(exercise.suits, pack)) for exercise in exercises}
    suited = {exercise: found for exercise, found in suited.items() if len(found) >= _FEWEST}
    while True:
        for sharing in False, True:
            dealer = _Dealer(suited, sharing)
            hands = dealer.dealt()
            if not (short := [exercise for exercise in hands if len(hands[exercise]) < _FEWEST]):
                hands = dealer.with_the_rest()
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

    def with_the_rest(self) -> _Hands:
        """Repeats the exercises in turn for the unused entries. The last few join any hand."""
        turns = list(self._suited)
        while turns:
            exercise = turns.pop(0)
            again = replace(exercise)
            if len(hand := self._unused_for(exercise)) >= _FEWEST:
                self._hands[again] = []
                for entry in hand:
                    self._give(again, entry)
                turns.append(exercise)
        for entry in dict.fromkeys(e for found in self._suited.values() for e in found):
            if not self._uses[entry]:
                able = (e for e in self._hands if e.suits(entry) and self._may_take(e, entry))
                if taker := min(able, key=self._fullness, default=None):
                    self._give(taker, entry)
        return self._hands

    def _unused_for(self, exercise: Exercise) -> list[Entry]:
        hand: list[Entry] = []
        for entry in self._suited[exercise]:
            is_wanted = len(hand) < exercise.most and not self._uses[entry]
            if is_wanted and exercise.admits(entry, hand) and not self._leaks(exercise, entry):
                hand.append(entry)
        return hand

    def _fullness(self, exercise: Exercise) -> tuple[int, float]:
        held = len(self._hands[exercise])
        return min(held, _FEWEST), held / exercise.most

    def _give_one(self, exercise: Exercise) -> bool:
        # One that asks nothing leaves the fresh entries to those that need them.
        used_first = self._sharing or not exercise.asks
        ranked = sorted(self._suited[exercise], key=self._uses.__getitem__, reverse=used_first)
        if not (entry := next((e for e in ranked if self._may_take(exercise, e)), None)):
            return False
        self._give(exercise, entry)
        return True

    def _give(self, exercise: Exercise, entry: Entry) -> None:
        self._hands[exercise].append(entry)
        self._uses[entry] += 1
        for _, subject in _subjects(entry):
            self._holders[subject].append(exercise)

    def _may_take(self, exercise: Exercise, entry: Entry) -> bool:
        return exercise.admits(entry, self._hands[exercise]) and not self._leaks(exercise, entry)

    def _leaks(self, exercise: Exercise, entry: Entry) -> bool:
        """Whether one exercise would then print what another asks for."""
        return any(
            facts & (exercise.asks & other.shows | exercise.shows & other.asks)
            for facts, subject in _subjects(entry)
            for other in self._holders[subject]
        )


def _subjects(entry: Entry) -> list[tuple[Fact, Hashable]]:
    """Pairs each fact with what it is about: the entry, or a word that others may share."""
    word = () if entry.is_sum else entry.spelling.capitals
    return [(Fact.MEANING, entry), *([(Fact.WORD, word)] if word else [])]
