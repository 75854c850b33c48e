"""Hides words in a square of letters, each exactly once whichever way the square is read.

No rude word turns up either, unless it is part of a hidden one.
"""

import tomllib
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import repeat
from math import ceil, sqrt
from random import Random

from deckmaker.resources import asset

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


def hide(
    words: Sequence[Letters], steps: Sequence[Cell], least_side: int, rng: Random
) -> WordGrid | None:
    """Makes the grid, or None if the words have too few different letters to be hidden once."""
    needed = ceil(sqrt(sum(map(len, words)) / _FULLEST))
    smallest = max(least_side, needed, *map(len, words))
    stock = {plain(letter) for word in words for letter in word}
    shunned = {"".join(map(plain, word)) for word in words}
    shunned |= rude_words_from(stock)
    shunned |= {word[::-1] for word in shunned}
    for attempt in range(_MOST_TRIES):
        grid = WordGrid(smallest + attempt // _TRIES_A_SIZE, {}, {})
        turns = rng.sample(steps, len(steps))
        longest_first = enumerate(sorted(words, key=len, reverse=True))
        placed = (_place(grid, w, turns[n % len(turns)], shunned, rng) for n, w in longest_first)
        if all(placed) and _fill(grid, words, shunned, rng):
            return grid
    return None


def holds(word: Letters, other: Letters) -> bool:
    """Whether either lies in the other, as EIS does in REIS, and so would be found twice."""
    short, long = sorted((tuple(map(plain, one)) for one in (word, other)), key=len)
    stretches = {long[n : n + len(short)] for n in range(len(long))}
    return short in stretches or short[::-1] in stretches


def rude_words_from(stock: set[str]) -> set[str]:
    """Those that these plain letters can spell."""
    return set(filter(stock.issuperset, rude_words()))


@cache
def rude_words() -> tuple[str, ...]:
    """What chance must not spell, in every language, since pupils may know several."""
    by_language = tomllib.loads(asset("rude_words.toml").read_text("utf-8"))
    return tuple(sorted({word for words in by_language.values() for word in words.split()}))


@cache
def plain(letter: str) -> str:
    """The letter in lower case, without its accent."""
    return unicodedata.normalize("NFD", letter)[0].lower()


def _place(grid: WordGrid, word: Letters, step: Cell, shunned: set[str], rng: Random) -> bool:
    starts = _cells(grid.side)
    for start in rng.sample(starts, len(starts)):
        cells = _line(start, step, len(word))
        spelt = dict(zip(cells, word, strict=True))
        is_inside = all(0 <= n < grid.side for n in cells[-1])
        if is_inside and all(grid.letters.get(cell, a) == a for cell, a in spelt.items()):
            grid.places[word] = cells
            if _write(grid, spelt, shunned):
                return True
    return False


def _fill(grid: WordGrid, words: Sequence[Letters], shunned: set[str], rng: Random) -> bool:
    """Fills the rest with the words' own letters, so that no Ü, Ñ or Ж shows where a word lies."""
    stock = [letter for word in words for letter in word]
    for cell in _cells(grid.side):
        choices = dict.fromkeys(rng.sample(stock, len(stock)))
        if cell not in grid.letters and not any(_write(grid, {cell: a}, shunned) for a in choices):
            return False
    return True


def _write(grid: WordGrid, letters: dict[Cell, str], shunned: set[str]) -> bool:
    """Writes them, unless that would spell a shunned word anywhere but within a hidden one."""
    new = [cell for cell in letters if cell not in grid.letters]
    grid.letters.update(letters)
    if not any(_spells_shunned(grid, cell, shunned) for cell in new):
        return True
    for cell in new:
        del grid.letters[cell]
    return False


def _spells_shunned(grid: WordGrid, cell: Cell, shunned: set[str]) -> bool:
    (x, y), side = cell, grid.side
    for dx, dy in ANY_WAY[:4]:  # The shunned words are also given backwards.
        through = _line((x - side * dx, y - side * dy), (dx, dy), 2 * side)
        read = "".join(map(plain, map(grid.letters.get, through, repeat(" "))))
        for word in filter(read.__contains__, shunned):
            for start in range(side - len(word) + 1, side + 1):
                span = slice(start, start + len(word))
                if read[span] == word and not _is_hidden(grid, through[span]):
                    return True
    return False


def _is_hidden(grid: WordGrid, cells: Sequence[Cell]) -> bool:
    return any(set(cells) <= set(place) for place in grid.places.values())


def _cells(side: int) -> list[Cell]:
    return [(x, y) for x in range(side) for y in range(side)]


@lru_cache(maxsize=4096)
def _line(start: Cell, step: Cell, length: int) -> tuple[Cell, ...]:
    return tuple((start[0] + n * step[0], start[1] + n * step[1]) for n in range(length))
