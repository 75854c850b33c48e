"""The two forms that a list game shows of each row, and how they go on a card."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from deckmaker.deck import Card
from deckmaker.games.item_game import rows_of
from deckmaker.items.item import Form, Item, Word
from deckmaker.items.likeness import as_read, on_both_sides

Pair = tuple[Form, Form]
"""A question and its answer."""
_BLANK = Word("")


def pairs_of(item: Item) -> list[Pair]:
    """A pair for each of the item's rows. What a later row lacks, it shares with the first."""
    first, *others = item.forms
    answers = item.on_side(1)
    answer = (*answers, *others, first)[0]
    pairs = [(first, answer)]
    for row in rows_of(item)[1:]:
        if len(row) == 1 and row[0].is_illustration and row[0].label == first.name:
            continue  # A given deck has a word's picture in a place of its own.
        questions = [form for form in row if not form.side]
        own = [form for form in row if form.side] if answers else questions[1:]
        pairs.append(((*questions, first)[0], (*own, answer)[0]))
    return list(dict.fromkeys(pairs))


def with_frame(pair: Pair) -> Pair:
    """The pair with a frame to draw in as its question, under the same name."""
    return replace(pair[0], content=_BLANK), pair[1]


def card_of(number: int, *forms: Form, pile: str | None = None) -> Card:
    """A frame is shown as no name."""
    names = tuple(form.name for form in forms)
    shown = tuple("" if form.content == _BLANK else form.name for form in forms)
    return Card(number, names, pile, None if shown == names else shown)


def reading(form: Form) -> Hashable:
    """Equal for forms that a player cannot tell apart."""
    return form.content if form.is_picture else as_read(form.text)


def shared_words(items: Sequence[Item]) -> list[Pair]:
    """Each question with an answer of another item that reads the same."""
    pairs = [(number, *pair) for number, item in enumerate(items) for pair in pairs_of(item)]
    questions = ((reading(question), item, question) for item, question, _ in pairs)
    answers = ((reading(answer), item, answer) for item, _, answer in pairs if answer.side)
    return list(dict.fromkeys(on_both_sides(questions, answers)))
