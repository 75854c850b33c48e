"""Which of a jigsaw's edges match: deals a list's rows onto pieces, and checks a deck of them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from random import Random

from deckmaker.deck import Card, Deck
from deckmaker.games.jigsaw.rules import LATTICES, Edge, Place, Seam, Solved, deal, match, solve
from deckmaker.games.list_game.pairs import Pair, card_of
from deckmaker.grouping import grouped
from deckmaker.items.item import Key, word_form
from deckmaker.items.likeness import as_read
from deckmaker.items.merging import OPERATION
from deckmaker.items.records import records_in
from deckmaker.maths.algebra import row_values
from deckmaker.maths.arithmetic import values
from deckmaker.messages import DeckmakerError, Message, advice, listed

FEWEST_PAIRS, MOST_PAIRS = 6, 60
_USUAL_PAIRS = 30
_MOST_PIECES = 200
_BLANK = word_form("", "")


def pieces_for(items: Sequence[Sequence[Pair]], sides: int, seed: int) -> list[Card]:
    pairs = [pair for rows in items for pair in rows]
    if len(pairs) > MOST_PAIRS:  # A built-in set gives only as many as are wanted.
        pairs = [p for n, p in enumerate(pairs) if n < _USUAL_PAIRS or not p[0].icon_set]
    if not FEWEST_PAIRS <= len(pairs) <= MOST_PAIRS:
        text = Message(
            f"A jigsaw takes {FEWEST_PAIRS} to {MOST_PAIRS} pairs, and the list has {len(pairs)}. "
        )
        fewer = advice("Choose some of a file's rows, as with --rows=1-30.")
        raise DeckmakerError(text + ("Add some more." if len(pairs) < FEWEST_PAIRS else fewer))
    forms = [form for pair in pairs for form in pair]
    keys = ([form.key for pair in rows for form in pair] for rows in items)
    edge = _edges(keys, (form.name for form in forms))
    pieces = deal(sides, [(edge(q.name), edge(a.name)) for q, a in pairs], Random(seed))
    if pieces is None:
        raise _too_repetitive(pairs, edge, sides)
    return [
        card_of(number, *(_BLANK if n is None else forms[n] for n in piece))
        for number, piece in enumerate(pieces, 1)
    ]


def _too_repetitive(
    pairs: Sequence[Pair], edge: Callable[[str], Edge], sides: int
) -> DeckmakerError:
    alike = grouped((edge(pair[1].name), pair) for pair in pairs)
    shared = sorted((rows for rows in alike.values() if rows[1:]), key=len, reverse=True)
    named = listed((f"{rows[0][1].name} ({len(rows)} rows)" for rows in shared), most=4)
    text = Message(
        "Found no jigsaw with only one solution, as too many rows match each other"
        + (f": {named}" if shared else "")
        + ". Give more of them different answers"
    ) + (advice(", or try --shape=square.") if sides == 3 else ".")
    rows = (question.row for rows in shared for question, _ in rows)
    return DeckmakerError(Message(text, rows=rows, mark="repeated"))


def problems(deck: Deck) -> Iterator[str]:
    sides = Counter(len(card.symbols) for card in deck.cards)
    if len(sides) != 1 or not sides.keys() <= LATTICES.keys():
        yield 'Every piece needs three symbols, or every piece four, with "" for a blank edge.'
    elif len(deck.cards) > _MOST_PIECES:
        yield f"A jigsaw has at most {_MOST_PIECES} pieces."
    elif lonely := list(_unmatched(deck)):
        yield from lonely
    elif len((solved := _solved(deck)).solutions) > 1:
        one, other = ({*_seams(deck, places)} for places in solved.solutions)
        moved = sorted({deck.cards[piece].number for seam in one ^ other for piece, _ in seam})
        yield f"There is more than one solution: cards {listed(moved, most=8)} fit in two ways."
    elif not solved.is_complete:
        yield "Too many edges match each other to prove that there is only one solution."
    elif not solved.solutions:
        yield "The pieces cannot all be laid so that each question faces its answer."
    elif not _is_one_shape(deck):
        yield "The pieces do not join up into one shape."


def solution(deck: Deck) -> tuple[Place, ...]:
    """The place of each card of a sound deck."""
    return _solved(deck).solutions[0]


def neighbours(deck: Deck) -> list[Card]:
    """Two cards that meet in the solution."""
    return [deck.cards[piece] for piece, _ in _seams(deck, solution(deck))[0]]


def answer_edges(deck: Deck) -> set[tuple[int, int]]:
    """Each as its card's number and its index. A picture and its word may have one name."""
    records, answers = records_in(deck), set()
    for number, seam in enumerate(_seams(deck, solution(deck))):
        # Where either could be the answer, they take turns.
        edges = [(deck.cards[piece], index) for piece, index in seam][:: (-1) ** number]
        one, other = (card.symbols[index] for card, index in edges)
        is_asking = any((0, one) in forms and (1, other) in forms for forms in records)
        card, index = edges[is_asking]
        answers.add((card.number, index))
    return answers


def _unmatched(deck: Deck) -> Iterator[str]:
    edge = _edges_of(deck)
    edges = [(card, name, edge(name)) for card in deck.cards for name in card.symbols if name]
    for card, name, one in edges:
        if not any(match(one, other) for owner, _, other in edges if owner is not card):
            yield f"Nothing on another card matches {name} on card {card.number}."


def _is_one_shape(deck: Deck) -> bool:
    seams, joined = _seams(deck, solution(deck)), {0}
    for _ in deck.cards:
        joined |= {p for (a, _), (b, _) in seams if a in joined or b in joined for p in (a, b)}
    return bool(seams) and len(joined) == len(deck.cards)


def _seams(deck: Deck, places: Sequence[Place]) -> list[Seam]:
    """Those that are not blank."""
    seams = LATTICES[len(deck.cards[0].symbols)].seams(places)
    return [((p, e), other) for (p, e), other in seams if deck.cards[p].symbols[e]]


def _solved(deck: Deck) -> Solved:
    edge = _edges_of(deck)
    return solve(tuple(tuple(map(edge, card.symbols)) for card in deck.cards))


def _edges_of(deck: Deck) -> Callable[[str], Edge]:
    return _edges(records_in(deck), (name for card in deck.cards for name in card.symbols))


def _edges(items: Iterable[Collection[Key]], printed: Iterable[str]) -> Callable[[str], Edge]:
    """A name stands for every question and answer that a player cannot tell it from."""
    roles: dict[Hashable, set[tuple[Hashable, int]]] = defaultdict(set)
    printed = set(printed)
    for number, keys in enumerate(items):
        has_answers = any(side for side, _ in keys)
        for side, name in keys:
            if name in printed:
                roles[_reading(name)] |= {(number, s) for s in ([side] if has_answers else (0, 1))}

    def edge(name: str) -> Edge:
        if not name:
            return Edge()
        if role := roles.get(_reading(name)):
            return Edge(role)
        # In a deck that was typed with no items, equal things match.
        worth = row_values([name])[0] or as_read(name)
        return Edge({(worth, 0), (worth, 1)})

    return edge


@lru_cache(maxsize=1024)
def _reading(name: str) -> Hashable:
    """1/2 passes for 0.5, but 3 × 4 is plainly a question, and does not pass for 12."""
    return (not OPERATION.search(name) and values(name)) or as_read(name)
