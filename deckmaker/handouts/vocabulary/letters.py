"""Exercises on how the words are spelt."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import partial
from random import Random

import regex

from deckmaker.handouts.lesson import PEN, WIDTH, Problem, Script, blank
from deckmaker.handouts.vocabulary.dealing import Exercise, Fact
from deckmaker.handouts.vocabulary.entries import Entry, capital
from deckmaker.handouts.vocabulary.kit import Kit, columns_for, evenly, in_rows, instruction
from deckmaker.handouts.vocabulary.word_search import Letters, plain, rude_words
from deckmaker.typeset.boxes import QUIET, Box, column, row
from deckmaker.typeset.twemoji import letters

_PICTURE = 12.0
_TRIES = 50
_PART = regex.compile(r"[\p{L}\p{M}]+")


def gaps(kit: Kit) -> Exercise:
    """For words without clues, which have few other exercises."""

    def suits(entry: Entry) -> bool:
        return entry.spelling.is_for_puzzles and not entry.clue

    return Exercise("gaps", partial(_gaps, kit), 9, suits, asks=Fact.SPELLING, shows=Fact.WORD)


def _gaps(kit: Kit, script: Script, entries: Sequence[Entry]) -> Problem | None:
    words = {entry.spelling.word.lower() for entry in kit.entries}
    cells = []
    for spelling in (entry.spelling for entry in entries):
        spelt = letters(spelling.word)
        places = [n for n, letter in enumerate(spelt) if n and letter[0].isalpha()]
        hidden = kit.rng.sample(places, max(1, len(spelt) // (4 if kit.is_intro else 2)))
        others = [letters(word) for word in words - {spelling.word.lower()}]
        while hidden and any(_fits(other, spelt, hidden) for other in others):
            hidden.pop()
        boxes = [
            blank(kit.text(letter, colour=PEN), 6) if n in hidden else _letter(kit, letter)
            for n, letter in enumerate(spelt)
        ]
        if hidden:
            cells.append(row(*_article(kit, spelling.lead), *boxes, gap=0.5))
    if not cells:
        return None
    across, width = columns_for(max(cell.width for cell in cells), 3)
    return script.problem(script.say(), in_rows(cells, across, width, gap=3))


def _fits(word: list[str], spelt: list[str], hidden: Collection[int]) -> bool:
    shown = (n for n in range(len(spelt)) if n not in hidden)
    return len(word) == len(spelt) and all(word[n] == spelt[n].lower() for n in shown)


def unscramble(kit: Kit) -> Exercise:
    words = {entry.spelling.capitals for entry in kit.entries}
    anagrams = Counter(tuple(sorted(word)) for word in words)

    def suits(entry: Entry) -> bool:
        is_alone = anagrams[tuple(sorted(entry.spelling.capitals))] == 1
        return entry.spelling.is_for_puzzles and (is_alone or bool(entry.clue))

    has_bank = kit.is_intro and not all(entry.clue for entry in filter(suits, kit.entries))
    draw = partial(_unscramble, kit, words, has_bank)
    if has_bank:
        return Exercise("unscramble", draw, 6, suits, Fact.NONE, Fact.MEANING | Fact.WORD)
    return Exercise("unscramble", draw, 6, suits, Fact.SPELLING, Fact.MEANING | Fact.ARTICLE)


def _unscramble(
    kit: Kit, words: Collection[Letters], has_bank: bool, script: Script, entries: Sequence[Entry]
) -> Problem:
    clues = kit.clues(entries, WIDTH / 2, _PICTURE)
    puzzles = [_spaced(kit, _scrambled(e.spelling.word, words, kit.rng)) for e in entries]
    room = max(kit.room_to_write(entries), *(puzzle.width for puzzle in puzzles))
    indent = clues[0].width and clues[0].width + 3
    across, width = columns_for(indent + room, evenly(len(entries), 3))
    cells = []
    for entry, clue, puzzle in zip(entries, clues, puzzles, strict=True):
        article = row(*_article(kit, entry.spelling.lead))
        line = blank(kit.text(entry.spelling.word, colour=PEN), width - indent - article.width)
        work = column(puzzle, row(article, line), gap=1)
        cells.append(row(Box(indent, clue.height, clue.graphics), work))
    return script.problem(
        instruction(script, "text", has_bank=has_bank),
        *([kit.bank(entries)] if has_bank else []),
        in_rows(cells, across, width, gap=3),
    )


def _scrambled(word: str, words: Collection[Letters], rng: Random) -> list[str]:
    """Each part of it by itself, with few letters left in place, as no rude word or listed one."""
    spelt = letters(word)

    def mixed(part: regex.Match[str]) -> str:
        own = letters(part[0])
        return "".join(rng.sample(own, len(own)))

    def likeness(attempt: list[str]) -> tuple[bool, bool, int]:
        capitals = tuple(capital(letter) for letter in attempt if letter[0].isalpha())
        text = "".join(map(plain, capitals))
        is_rude = any(rude in text for rude in rude_words())
        return is_rude, capitals in words, sum(a == b for a, b in zip(attempt, spelt, strict=True))

    return min((letters(_PART.sub(mixed, word)) for _ in range(_TRIES)), key=likeness)


def _spaced(kit: Kit, spelt: list[str]) -> Box:
    """A beginner keeps the capital, which shows where a name or a German noun starts."""
    shown = spelt if kit.is_intro else map(capital, spelt)
    return row(*(_letter(kit, letter) for letter in shown), gap=1.4)


def _letter(kit: Kit, letter: str) -> Box:
    return Box(3, 0) if letter == " " else kit.text(letter)


def _article(kit: Kit, lead: str) -> list[Box]:
    return [kit.text(lead.strip(), colour=QUIET), Box(1.2 * lead.endswith(" "), 0)] if lead else []
