"""ProSet's cards are the nonzero vectors over GF(2), held as whole numbers with a bit to a dot."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import combinations
from operator import xor

from deckmaker.deck import Deck, Verdict
from deckmaker.messages import counted, listed

DOTS = ("red", "orange", "yellow", "green", "blue", "purple", "black")


def dots_of(vector: int) -> tuple[str, ...]:
    """The dots on a card. A card's number is its vector.

    >>> dots_of(0b101)
    ('red', 'yellow')
    """
    return tuple(dot for bit, dot in enumerate(DOTS) if vector >> bit & 1)


def vector_of(dots: Iterable[str]) -> int:
    return sum(1 << DOTS.index(dot) for dot in dots)


def table_size(dots: int, *, original: bool) -> int:
    """How many cards to lay out. One more than there are dots always holds a set of some size."""
    return 2 * dots if original else dots + 1


def leftover(vectors: Iterable[int]) -> int:
    """The dots that appear an odd number of times. Cards make a set when there are none."""
    return reduce(xor, vectors, 0)


def sets_among(vectors: Sequence[int], sizes: Iterable[int] = (3,)) -> Iterator[tuple[int, ...]]:
    """Every set of one of these sizes.

    >>> list(sets_among([1, 2, 3, 4]))
    [(1, 2, 3)]
    """
    return (cards for size in sizes for cards in combinations(vectors, size) if not leftover(cards))


def check(deck: Deck) -> Verdict:
    """Any two cards must have exactly one third that makes a set with them."""
    problems = []
    numbers: dict[frozenset[str], list[int]] = defaultdict(list)
    for card in deck.cards:
        if unknown := [name for name in card.symbols if name not in DOTS]:
            problems.append(
                f"Card {card.number} shows {listed(unknown)}; the dots are {listed(DOTS)}."
            )
        elif card.symbols:
            numbers[frozenset(card.symbols)].append(card.number)
    problems += [f"Cards {listed(n)} are the same." for n in numbers.values() if len(n) > 1]

    pairs = list(combinations(numbers, 2))
    thirds = {left ^ right: (numbers[left][0], numbers[right][0]) for left, right in pairs[::-1]}
    problems += [
        f"No card shows just {_named(third)}, which cards {listed(pair)} need for a set."
        for third, pair in thirds.items()
        if third not in numbers
    ]
    checked = f"each of the {counted(len(pairs), 'pair')} of cards has exactly one third"
    return Verdict(checked, tuple(problems))


def _named(dots: Iterable[str]) -> str:
    return listed(sorted(dots, key=DOTS.index))
