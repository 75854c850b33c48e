"""Searches for the decks in assets/every_item.tsv, by simulated annealing. It needs numba.

    python -m tests.maths.search_designs single|pairs STEPS SEED COUNT...

It prints a score and a row for each count. The file has the best of a few runs of 150,000 to
1,500,000 steps; 111 single items took runs without the cost of unfairness.
Printed decks depend on it, so a released row must never change.
"""

import sys

import numpy as np
from numba import njit

from deckmaker.maths.projective_planes import plane_size, translate

ORDERS = (2, 3, 4, 5, 7, 8, 9, 11)
MOST_SYMBOLS = 12
RAREST_SHARE = 1 / 8
"""In a fair deck, every item is the match at least this share as often as the average one."""
WIDEST_RATIO = 3
"""In a fair deck, no item is on more than this many times as many cards as another."""


@njit
def pieces(a, b, split, paired):
    """What becomes of a point on a cards of one pile and b of the other.

    Its number of items, what it adds to a card of each pile, the fewest matches of any of its
    items, and the fewest and the most cards that any of them is on.
    """
    if not paired:
        if a == 3 and split:
            return 3, 2, 0, 1, 2, 2
        return (1, 1, 0, a * (a - 1) // 2, a, a) if a > 1 else (0, 0, 0, 0, 0, 0)
    if a == 0 or b == 0:
        return 0, 0, 0, 0, 0, 0
    if split == 1 and a > 1:
        return 2, 1, 2, a // 2 * b, a // 2 + b, a - a // 2 + b
    if split == 2 and b > 1:
        return 2, 2, 1, b // 2 * a, b // 2 + a, b - b // 2 + a
    return 1, 1, 1, a * b, a + b, a + b


@njit
def anneal(lines, through, table, items, least_cards, size, paired, steps, seed):
    """The best deck found with cards of `size` or one more: its score, piles and splits."""
    np.random.seed(seed)
    total = len(lines)
    pile, split = np.zeros(total, np.int64), np.zeros(total, np.int64)
    on, sizes = np.zeros((total, 3), np.int64), np.zeros((total, 3), np.int64)
    on[:, 0] = lines.shape[1]
    counted = np.zeros((total, 6), np.int64)

    def recount(point):
        new = table[on[point, 1], on[point, 2], split[point]]
        a, b = new[1] - counted[point, 1], new[2] - counted[point, 2]
        if a or b:
            for line in through[point]:
                sizes[line, 1] += a
                sizes[line, 2] += b
        for n in range(6):
            counted[point, n] = new[n]

    def put(line, to):
        for point in lines[line]:
            on[point, pile[line]] -= 1
            on[point, to] += 1
            recount(point)
        pile[line] = to

    def judged():
        a = b = found = faults = unfair = 0
        fewest, most, spread = total, 0, 0.0
        for n in range(total):
            if pile[n]:
                a, b = a + (pile[n] == 1), b + (pile[n] == 2)
                faults += max(0, size - sizes[n, pile[n]], sizes[n, pile[n]] - size - 1)
            if counted[n, 0]:
                found += counted[n, 0]
                fewest, most = min(fewest, counted[n, 4]), max(most, counted[n, 5])
        average = max(1, a * b if paired else a * (a - 1) // 2) / items
        for n in range(total):
            if counted[n, 0]:
                unfair += counted[n, 3] < RAREST_SHARE * average
                unfair += max(0, counted[n, 5] - WIDEST_RATIO * fewest)
                spread += counted[n, 0] * (counted[n, 3] / average - 1) ** 2
        faults += 2 * abs(found - items) + max(0, least_cards - a - b)
        if paired:
            faults += max(0, 2 * max(a, b) - 3 * min(a, b))
        # An even seed cares less for cards, which helps where any deck is hard to find.
        cost = faults + 0.5 * unfair - (0.25 if seed % 2 else 0.05) * (a + b) + 0.05 * spread
        score = -1000.0 * (unfair > 0) + (a + b) * (-1 if unfair else 1) - (most - fewest) / 20
        score -= spread / items / 50 + 0.3 * unfair
        return cost, -np.inf if faults else score

    for line in range(total):
        if np.random.random() < 0.6:
            put(line, 1 + (paired and line % 2))
    cost, best = judged()[0], (-np.inf, pile.copy(), split.copy())
    undo = np.zeros((lines.shape[1], 2), np.int64)
    for step in range(steps):
        heat, kind = 0.7 * (0.1 / 0.7) ** (step / steps), np.random.random()
        point, moved = np.random.randint(total), 0
        old_split = split[point]
        if kind < 0.2:
            split[point] = np.random.randint(2 + paired)
            recount(point)
        elif kind < 0.23:  # Single moves seldom clear a point of all its cards.
            emptied, spared = (
                np.random.randint(1, 2 + paired),
                np.random.randint(lines.shape[1] + 2),
            )
            for n, line in enumerate(through[point]):
                if pile[line] == emptied and n != spared:
                    undo[moved], moved = (line, emptied), moved + 1
                    put(line, np.random.randint(2) * (3 - emptied) if paired else 0)
        else:
            for _ in range(1 + (kind < 0.7)):
                line = np.random.randint(total)
                undo[moved], moved = (line, pile[line]), moved + 1
                put(line, (pile[line] + np.random.randint(1, 2 + paired)) % (2 + paired))
        new_cost, score = judged()
        if score > best[0]:
            best = score, pile.copy(), split.copy()
        if new_cost - cost < -heat * np.log(np.random.random()):
            cost = new_cost
            continue
        split[point] = old_split
        recount(point)
        for n in range(moved - 1, -1, -1):
            put(undo[n, 0], undo[n, 1])
    return best


def _allowed(size, items, paired):
    """Seven pairs cannot all come up unless some cards have just two."""
    return (2 if paired and items == 7 else 3) <= size < MOST_SYMBOLS


def search(items, paired, steps, seed):
    """The score and the row of the best deck found."""
    least_cards = -(-items * (44 if items <= 57 else 40) // 100)
    cases = np.ndindex(13, 13, 3)
    table = np.array([pieces(*case, paired) for case in cases]).reshape(13, 13, 3, 6)
    above = next(n for n, order in enumerate(ORDERS) if plane_size(order) > items)
    found = []
    for order, sizes in (ORDERS[above], (0, -1)), (ORDERS[above - 1], (1, 2, 0)):
        points = range(plane_size(order))
        lines = np.array([translate(order, shift) for shift in points])
        through = np.array([np.nonzero(lines == point)[0] for point in points])
        for size in (order + more for more in sizes if _allowed(order + more, items, paired)):
            score, pile, split = anneal(
                lines, through, table, items, least_cards, size, paired, steps, seed
            )
            piles = [np.flatnonzero(pile == n).tolist() for n in (1, 2)]
            on = [[np.isin(through[p], cards).sum() for cards in piles] for p in points]
            splits = [
                [p for p in points if split[p] == n and table[(*on[p], n)][0] > 1] for n in (1, 2)
            ]
            found.append((score, [items, order, *piles, *splits]))
    return max(found)


if __name__ == "__main__":
    kind, steps, seed, *counts = sys.argv[1:]
    for count in counts:
        score, (_, order, *lists) = search(int(count), kind == "pairs", int(steps), int(seed))
        cells = (" ".join(map(str, numbers)) for numbers in lists)
        print(f"{score:.2f}", kind, count, order, *cells, sep="\t")
