"""The worksheet on a list's own words, pictures or sums."""

from deckmaker.handouts.lesson import Lesson, Script
from deckmaker.handouts.vocabulary.dealing import FEWEST, deal
from deckmaker.handouts.vocabulary.kit import Kit
from deckmaker.handouts.vocabulary.letters import gaps, unscramble
from deckmaker.handouts.vocabulary.meanings import answer, articles, join, label
from deckmaker.handouts.vocabulary.sums import missing_number, right_or_wrong
from deckmaker.handouts.vocabulary.word_search import search
from deckmaker.messages import DeckmakerError, counted, mention
from deckmaker.wording import wording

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
