"""The word search."""

from collections.abc import Sequence
from functools import partial

from deckmaker.drawing.geometry import rounded_polygon
from deckmaker.drawing.graphics import Shape
from deckmaker.handouts.answers import PEN, key_only
from deckmaker.handouts.lesson import WIDTH, Problem, Script
from deckmaker.handouts.vocabulary.dealing import Exercise, Fact
from deckmaker.handouts.vocabulary.entries import Entry
from deckmaker.handouts.vocabulary.kit import Kit, in_rows, instruction
from deckmaker.handouts.vocabulary.word_grid import ANY_WAY, FORWARDS, WordGrid, hide, holds
from deckmaker.typeset.boxes import Box, column, row

_CELL, _WIDEST_GRID = 8.5, 98.0
_PICTURE = 9.0


def search(kit: Kit) -> Exercise:
    clued = sum(bool(entry.clue) for entry in kit.entries)
    has_clues = not kit.is_intro and 2 * clued > len(kit.entries)
    return Exercise(
        "search",
        partial(_search, kit, has_clues),
        8 if kit.is_intro else 10,
        lambda entry: entry.spelling.is_for_puzzles and (entry.clue or not has_clues),
        asks=Fact.MEANING | Fact.WORD if has_clues else Fact.NONE,
        shows=Fact.NONE if has_clues else Fact.SPELLING,
        clash=lambda one, other: holds(one.spelling.capitals, other.spelling.capitals),
    )


def _search(kit: Kit, has_clues: bool, script: Script, entries: Sequence[Entry]) -> Problem | None:
    words = [entry.spelling.capitals for entry in entries]
    steps, side = (FORWARDS, 10) if kit.is_intro else (ANY_WAY, 12)
    if not (grid := hide(words, steps, side, kit.rng)):
        return None
    square = _square(grid, kit).within(_WIDEST_GRID)
    room = WIDTH - square.width - 8
    if has_clues:
        clues = kit.clues(entries, room / 2, _PICTURE)
        lines = [
            row(clue, kit.answer_line(entry, room - clue.width - 2), gap=2)
            for entry, clue in zip(entries, clues, strict=True)
        ]
    else:
        lines = [kit.text(entry.spelling.word, room) for entry in entries]
    spare = square.height - column(*lines).height
    beside = in_rows(lines, 1, room, gap=min(4, max(0.8, spare / len(lines))))
    sentences = {
        "clues" if has_clues else "words": True,
        "forwards" if kit.is_intro else "any_way": True,
        "no_articles": has_clues and any(entry.spelling.series for entry in entries),
        "no_spaces": any(set(entry.spelling.word) & set(" -'’") for entry in entries),
    }
    said = (key for key, applies in sentences.items() if applies)
    return script.problem(instruction(script, *said), row(square, beside, gap=8, align=0))


def _square(grid: WordGrid, kit: Kit) -> Box:
    def middle(cell: tuple[int, int]) -> tuple[float, float]:
        return (cell[0] + 0.5) * _CELL, (cell[1] + 0.5) * _CELL

    in_reading_order = sorted(grid.letters, key=lambda cell: cell[::-1])
    letters = [kit.text(grid.letters[cell]).centred_at(*middle(cell)) for cell in in_reading_order]
    rings = [
        Shape(rounded_polygon([middle(c[0]), middle(c[-1])], 0.38 * _CELL), stroke=PEN, weight=0.45)
        for c in grid.places.values()
    ]
    return Box(grid.side * _CELL, grid.side * _CELL, (*letters, key_only(*rings))).framed(1)
