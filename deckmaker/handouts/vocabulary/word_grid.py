"""Hides words in a square of letters, each exactly once whichever way the square is read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import ceil, sqrt
from random import Random

Cell = tuple[int, int]
"""A column and a row, or a step from one cell to the next."""
Letters = tuple[str, ...]

FORWARDS = ((1, 0), (0, 1))
ANY_WAY = (*FORWARDS, (1, 1), (1, -1), (-1, 0), (0, -1), (-1, -1), (-1, 1))
_FULLEST = 0.6
"""The share of the cells that the words may take."""
_TRIES_A_SIZE, _MOST_TRIES = 5, 30


@dataclass(frozen=True)
class WordGrid:
    side: int
    letters: dict[Cell, str]
    places: dict[Letters, tuple[Cell, ...]]


def holds(word: Letters, other: Letters) -> bool:
    """Whether either lies in the other, as EIS does in REIS, and so would be found twice."""
    short, long = sorted((word, other), key=len)
    stretches = {long[n : n + len(short)] for n in range(len(long))}
    return short in stretches or short[::-1] in stretches


def hide(
    words: Sequence[Letters], steps: Sequence[Cell], least_side: int, rng: Random
) -> WordGrid | None:
    """None if the words have too few different letters to keep them from turning up again."""
    needed = ceil(sqrt(sum(map(len, words)) / _FULLEST))
    smallest = max(least_side, needed, *map(len, words))
    for attempt in range(_MOST_TRIES):
        grid = WordGrid(smallest + attempt // _TRIES_A_SIZE, {}, {})
        turns = rng.sample(steps, len(steps))
        longest_first = enumerate(sorted(words, key=len, reverse=True))
        placed = (_place(grid, w, turns[n % len(turns)], words, rng) for n, w in longest_first)
        if all(placed) and _fill(grid, words, rng):
            return grid
    return None


def _place(
    grid: WordGrid, word: Letters, step: Cell, words: Sequence[Letters], rng: Random
) -> bool:
    starts = _cells(grid.side)
    for start in rng.sample(starts, len(starts)):
        cells = _line(start, step, len(word))
        spelt = dict(zip(cells, word, strict=True))
        is_inside = all(0 <= n < grid.side for n in cells[-1])
        if is_inside and all(grid.letters.get(cell, a) == a for cell, a in spelt.items()):
            grid.places[word] = cells
            if _write(grid, spelt, words):
                return True
    return False


def _fill(grid: WordGrid, words: Sequence[Letters], rng: Random) -> bool:
    """With the words' own letters, so that no Ü, Ñ or Ж shows where a word lies."""
    stock = [letter for word in words for letter in word]
    for cell in _cells(grid.side):
        choices = dict.fromkeys(rng.sample(stock, len(stock)))
        if cell not in grid.letters and not any(_write(grid, {cell: a}, words) for a in choices):
            return False
    return True


def _write(grid: WordGrid, letters: dict[Cell, str], words: Sequence[Letters]) -> bool:
    """Writes them, unless that would spell a word anywhere but in its place."""
    new = [cell for cell in letters if cell not in grid.letters]
    grid.letters.update(letters)
    if not any(True for cell in new for _ in _strays(grid, cell, words)):
        return True
    for cell in new:
        del grid.letters[cell]
    return False


def _strays(grid: WordGrid, cell: Cell, words: Sequence[Letters]) -> Iterator[Letters]:
    for word in words:
        indices = (n for n, letter in enumerate(word) if letter == grid.letters[cell])
        for index, (dx, dy) in product(indices, ANY_WAY):
            cells = _line((cell[0] - index * dx, cell[1] - index * dy), (dx, dy), len(word))
            is_spelt = tuple(map(grid.letters.get, cells)) == word
            if is_spelt and set(cells) != set(grid.places.get(word, ())):
                yield word


def _cells(side: int) -> list[Cell]:
    return [(x, y) for x in range(side) for y in range(side)]


def _line(start: Cell, step: Cell, length: int) -> tuple[Cell, ...]:
    return tuple((start[0] + n * step[0], start[1] + n * step[1]) for n in range(length))
