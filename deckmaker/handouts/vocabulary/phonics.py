"""Exercises for early readers: on families of words that rhyme, and on letters alone."""

from collections.abc import Sequence
from dataclasses import replace

from deckmaker.grouping import grouped, in_batches
from deckmaker.handouts.lesson import PEN, WIDTH, Problem, Script, blank, ringed
from deckmaker.handouts.vocabulary.entries import Entry
from deckmaker.handouts.vocabulary.exercises import (
    Exercise,
    Fact,
    Kit,
    columns_for,
    copy,
    in_columns,
    in_rows,
)
from deckmaker.typeset.boxes import Box, column, row

_MOST_LETTERS = 28
_LOOKALIKES = 5


def families(kit: Kit) -> Exercise:
    """Beginners sort words by their endings. Others think of the words themselves."""
    shown = Fact.WORD if kit.is_intro else Fact.NONE
    return Exercise("families", _families, 20, lambda e: e.spelling.rime, Fact.NONE, shown)


def _families(kit: Kit, script: Script, entries: Sequence[Entry]) -> Problem:
    by_rime = grouped((entry.spelling.rime, entry) for entry in entries)
    across, width = columns_for(0, min(4, len(by_rime)))
    most = max(map(len, by_rime.values()))
    abreast, line = columns_for(0, 6 // across)[0], width / (6 // across)
    cells = []
    for rime, members in sorted(by_rime.items()):
        words = [kit.text(entry.spelling.word, colour=PEN) for entry in members]
        lines = [blank(word, line, 6) for word in (*words, *[Box(0, 0)] * (most - len(words)))]
        rows = (row(*batch) for batch in in_batches(lines, abreast))
        cells.append(column(kit.text(f"-{rime}").framed(1.5), *rows, gap=1))
    task = [script.say("sort"), kit.bank(entries)] if kit.is_intro else [script.say("think")]
    return script.problem(*task, in_rows(cells, across, width, gap=3))


def spot(kit: Kit) -> Exercise:
    return Exercise("spot", _spot, _MOST_LETTERS, lambda e: not e.clue, Fact.NONE, Fact.WORD)


def _spot(kit: Kit, script: Script, entries: Sequence[Entry]) -> Problem:
    texts = [entry.answer.text for entry in entries]
    width = min(WIDTH / 9, 2 + max(kit.text(text).width for text in texts))
    cells = []
    for text in texts:
        others = [other for other in kit.rng.sample(texts, len(texts)) if other != text]
        others.sort(key=lambda other: (-len({*other} & {*text}), abs(len(other) - len(text))))
        mixed = [text, text, *others[:_LOOKALIKES]]
        kit.rng.shuffle(mixed)
        choices = (ringed(kit.text(t).within(width), t == text).sized(width) for t in mixed)
        cells.append(row(kit.text(text).within(width).sized(width).framed(0.8), *choices, gap=1.5))
    return script.problem(script.say(), in_columns(cells, 2, gap=1.5))


def copy_letters(kit: Kit) -> Exercise:
    return replace(copy(), most=_MOST_LETTERS)


def own_words(kit: Kit) -> Exercise:
    return Exercise(
        "own_words", _own_words, _MOST_LETTERS, lambda e: not e.clue, Fact.NONE, Fact.WORD
    )


def _own_words(kit: Kit, script: Script, entries: Sequence[Entry]) -> Problem:
    models = [kit.form(entry.answer, WIDTH / 4, 0) for entry in entries]
    indent = max(model.width for model in models) + 2
    across, width = columns_for(indent + 60, 2)
    line = blank(Box(0, 0), (width - indent) / 2, 8)
    cells = [row(model.flush_left(indent), line, line) for model in models]
    return script.problem(script.say(), in_rows(cells, across, width))
