"""Bingo boards: their winning lines, how they are dealt, and the check."""

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from functools import cache, lru_cache
from itertools import chain
from random import Random

from deckmaker.deck import Deck, Verdict, repeated
from deckmaker.messages import counted, listed

GRIDS = (3, 4, 5)
FREE = ""
"""A free square's symbol."""

COLUMNS = {letter: range(15 * n + 1, 15 * n + 16) for n, letter in enumerate("BINGO")}
"""The numbers of each column in the ordinary game."""
LETTERS = {str(number): letter for letter, numbers in COLUMNS.items() for number in numbers}

Board = list[int | None]
"""Row by row, an item's number, or None for a free square."""

_MOST_TRIES = 50
_MOST_SWAPS = 30_000
_STEP_BACK = 0.003
"""The chance of keeping a swap that makes things worse, to get out of a dead end."""


@lru_cache(maxsize=8)
def deal_boards(items: int, count: int, grid: int, free_centre: bool, seed: int) -> list[Board]:
    """Deals different boards that use the items evenly. Printed boards depend on every step."""
    rng, uses, boards = Random(seed), Counter[int](), list[Board]()
    for _ in range(count):
        chosen = sorted(rng.sample(range(items), items), key=uses.__getitem__)
        del chosen[grid * grid - free_centre :]
        uses.update(chosen)
        while (board := _shuffled(chosen, free_centre, rng)) in boards:
            pass
        boards.append(board)
    _separate_lines(boards, items, rng)
    return boards


def deal_columns(count: int, seed: int) -> list[tuple[str, ...]]:
    """Deals boards of the ordinary game, using each column's numbers evenly."""
    rng, uses, boards = Random(seed), Counter[str](), list[tuple[str, ...]]()
    lines = set[frozenset[Hashable]]()

    def column(letter: str) -> list[str]:
        least_used = sorted(map(str, rng.sample(COLUMNS[letter], 15)), key=uses.__getitem__)
        numbers = rng.sample(least_used[: 5 - (letter == "N")], 5 - (letter == "N"))
        return [*numbers[:2], FREE, *numbers[2:]] if letter == "N" else numbers

    for _ in range(count):
        for _ in range(_MOST_TRIES):
            board = tuple(chain(*zip(*map(column, COLUMNS), strict=True)))
            if lines.isdisjoint(_lines_of(board)):
                break
        uses.update(board)
        lines.update(_lines_of(board))
        boards.append(board)
    return boards


def is_in_columns(board: Sequence[str]) -> bool:
    """Whether it is a board of the ordinary game."""
    return "".join(LETTERS.get(name, "N" if name == FREE else "") for name in board) == "BINGO" * 5


def check(deck: Deck) -> Verdict:
    problems, first = [], dict[tuple[str, ...], int]()
    for card in deck.cards:
        if len(card.symbols) not in [grid * grid for grid in GRIDS]:
            problems.append(f"Board {card.number} needs 9, 16 or 25 squares.")
        elif len(card.symbols) != len(deck.cards[0].symbols):
            problems.append(f"Board {card.number} has another grid than the first.")
        if twice := repeated(name for name in card.symbols if name != FREE):
            problems.append(f"Board {card.number} shows {listed(twice)} more than once.")
        if (same := first.setdefault(card.symbols, card.number)) != card.number:
            problems.append(f"Boards {same} and {card.number} are the same.")
    rule = "the boards all differ"
    if problems:
        return Verdict(rule, tuple(problems))
    if shared := repeated(line for card in deck.cards for line in _lines_of(card.symbols)):
        remark = (
            f"Boards share {counted(len(shared), 'winning line')}, so players may tie more "
            "often. More items or fewer boards would avoid that."
        )
        return Verdict(rule, remarks=(remark,))
    return Verdict(f"{rule}, and no two share a winning line")


@cache
def _winning_lines(grid: int) -> tuple[range, ...]:
    """The squares of each row, column and diagonal.

    >>> [list(line) for line in _winning_lines(3)[2:4] + _winning_lines(3)[-2:]]
    [[6, 7, 8], [0, 3, 6], [0, 4, 8], [2, 4, 6]]
    """
    squares = grid * grid
    rows = (range(start, start + grid) for start in range(0, squares, grid))
    columns = (range(start, squares, grid) for start in range(grid))
    return *rows, *columns, range(0, squares, grid + 1), range(grid - 1, squares - 1, grid - 1)


def _lines_of(board: Sequence[Hashable]) -> list[frozenset[Hashable]]:
    lines = _winning_lines(math.isqrt(len(board)))
    return [frozenset(board[line.start : line.stop : line.step]) for line in lines]


def _shuffled(items: Sequence[int], free_centre: bool, rng: Random) -> Board:
    board: Board = [*rng.sample(items, len(items))]
    if free_centre:
        board.insert(len(board) // 2, None)
    return board


def _separate_lines(boards: list[Board], items: int, rng: Random) -> None:
    """Swaps squares, on a board or between two, until no line is shared or the tries run out."""
    lines_on = list(map(_lines_of, boards))
    lines = Counter(chain(*lines_on))
    total, squares = lines.total(), [n for n, item in enumerate(boards[0]) if item is not None]
    # With too few items, the best to hope for is that every possible line is used.
    grid, free_lines = math.isqrt(len(boards[0])), 4 * len(boards) * (None in boards[0])
    best = min(total - free_lines, math.comb(items, grid))
    best += min(free_lines, math.comb(items, grid - 1))

    def put(number: int, board: Board) -> None:
        for line in lines_on[number]:
            lines[line] -= 1
            if not lines[line]:
                lines.pop(line)
        boards[number], lines_on[number] = board, _lines_of(board)
        lines.update(lines_on[number])

    for _ in range(_MOST_SWAPS):
        if (before := len(lines)) == best:
            return
        one = rng.randrange(len(boards))
        if all(lines[line] == 1 for line in lines_on[one]):
            continue
        other = rng.choice([one, rng.randrange(len(boards))])
        here, there = rng.sample(squares, 2)
        old = {one: boards[one], other: boards[other]}
        new = {number: list(board) for number, board in old.items()}
        new[one][here], new[other][there] = old[other][there], old[one][here]
        if any(len(set(board)) < len(board) or board in boards for board in new.values()):
            continue
        for number, board in new.items():
            put(number, board)
        if len(lines) < before and rng.random() > _STEP_BACK ** (before - len(lines)):
            for number, board in old.items():
                put(number, board)
