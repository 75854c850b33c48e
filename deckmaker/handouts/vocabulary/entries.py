"""Items become entries: something for a pupil to write, and the clue that asks for it."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from deckmaker.handouts.vocabulary.spelling import Spelling, spellings
from deckmaker.items.item import Form, Formula, Item, Word, word_form
from deckmaker.items.likeness.words import caseless
from deckmaker.items.sums import OPERATION, RowValues
from deckmaker.maths.arithmetic import values

_CAMERA_NAME = re.compile(r"\d{3}")
_NUMBER = re.compile(r"[-−]?(\d+ )?[\d.,]+(/\d+| ?%)?")


@dataclass(frozen=True, eq=False)
class Entry:
    clue: tuple[Form, ...]
    """A picture, a question, both or neither."""
    answer: Form
    spelling: Spelling

    @property
    def is_pictured(self) -> bool:
        """Whether the answer is what its clue shows, and so a label for it."""
        return self.is_asked and not any(form.is_type for form in self.clue)

    @property
    def is_asked(self) -> bool:
        """Whether there is a clue, with an answer that can be written."""
        return bool(self.clue) and self.answer.is_type

    @cached_property
    def is_sum(self) -> bool:
        row = RowValues.of((*self.clue, self.answer))
        return row.is_equation and not row.disagrees

    @property
    def is_conversion(self) -> bool:
        """Whether it asks for a number in another form, as 1/2 may ask for 50% or for 2/4."""
        return self.is_sum and bool(_NUMBER.fullmatch(self.clue[-1].name))

    @cached_property
    def meanings(self) -> frozenset[Hashable]:
        """Two entries that share one of these could be taken for each other."""
        shown = ((0, form) for form in self.clue)
        seen = {
            (side, caseless(form.text) if form.is_type else form.content)
            for side, form in (*shown, (1, self.answer))
        }
        return frozenset(seen | (values(self.answer.name) if self.is_sum else set()))


def entries_of(items: Sequence[Item], language: str) -> tuple[list[Entry], list[Item]]:
    """The entries, and the pictures that make none for want of a name."""
    by_item = [list(_clues_and_answers(item)) for item in items]
    pairs = [pair for found in by_item for pair in found]
    texts = [answer.text if isinstance(answer.content, Word) else "" for _, answer in pairs]
    entries = [Entry(*pair, s) for pair, s in zip(pairs, spellings(texts, language), strict=True)]
    return entries, [item for item, found in zip(items, by_item, strict=True) if not found]


def _clues_and_answers(item: Item) -> Iterator[tuple[tuple[Form, ...], Form]]:
    texts = [form for form in item.forms if form.is_type]
    if len({form.text for form in texts}) == 1:
        texts = texts[:1]  # A word that stands in for its own picture is no clue to itself.
    pictures = [form for form in item.forms if not form.is_type]
    if len(texts) > 1:
        answer = next((form for form in texts if form.side), texts[1])
        # An item that was merged from several rows has each row's question.
        questions = [form for form in texts if not form.side] if answer.side else texts[:1]
        yield from (((*pictures[:1], question), answer) for question in questions)
    elif texts and pictures:
        yield (pictures[0],), texts[0]
    elif texts:
        result = _result(texts[0])
        yield ((texts[0],), result) if result else ((), texts[0])
    elif answers := item.on_side(1):
        yield (pictures[0],), answers[0]
    elif _has_a_name(pictures[0]):
        yield (pictures[0],), word_form(item.label, pictures[0].place)


def _result(form: Form) -> Form | None:
    """What a sum that stands alone comes to, if that is a whole number."""
    found = values(form.name) if OPERATION.search(form.name) else ()
    whole = [str(value) for value in found if value.denominator == 1]
    return word_form(whole[0].replace("-", "−"), form.place) if len(found) == 1 and whole else None


def _has_a_name(picture: Form) -> bool:
    if isinstance(picture.content, Formula) or not picture.label:
        return False
    return picture.has_own_label or not _CAMERA_NAME.search(picture.label)
