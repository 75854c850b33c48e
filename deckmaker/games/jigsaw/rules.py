"""The jigsaw as mathematics: compact patches of a lattice, and every way to fit pieces together."""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

Cell = tuple[int, int]
Strip = tuple[int, int]
Seam = tuple[tuple[int, int], tuple[int, int]]
"""Two edges that meet, each as the index of its piece and its index on that piece."""
Edge = frozenset[tuple[Hashable, int]]
"""What an edge stands for, each with 0 for a question or 1 for an answer. A blank has nothing."""
Piece = tuple[Edge, ...]
"""Its edges, clockwise."""

_MOST_STEPS = 8000
"""Of one search. Where no answer is repeated, it takes a step for each piece."""
_MOST_STEPS_TO_DEAL = 32_000
_STEPS_TO_BEGIN = 100
"""What setting up a search counts as."""
_NEXT_ISLAND = 3000
"""Out of any patch's reach."""


class Place(NamedTuple):
    cell: Cell
    heading: int
    """The direction that the piece's first edge faces."""


@dataclass(frozen=True)
class Lattice:
    """The middles of triangles or squares. Directions are counted clockwise, from downwards."""

    sides: int
    steps: tuple[Cell, ...]

    def neighbour(self, cell: Cell, direction: int) -> Cell:
        return cell[0] + self.steps[direction][0], cell[1] + self.steps[direction][1]

    def facing(self, heading: int, edge: int) -> int:
        return (heading + edge * len(self.steps) // self.sides) % len(self.steps)

    def opposite(self, direction: int) -> int:
        return (direction + len(self.steps) // 2) % len(self.steps)

    def degrees(self, direction: int) -> float:
        return 360 * direction / len(self.steps)

    def directions(self, cell: Cell) -> list[int]:
        """Those that its edges face. Every other triangle stands on its corner."""
        heading = (cell[0] - cell[1]) % 3 if self.sides == 3 else 0
        return [self.facing(heading, edge) for edge in range(self.sides)]

    def around(self, cell: Cell) -> list[Cell]:
        return [self.neighbour(cell, direction) for direction in self.directions(cell)]

    def middle(self, cell: tuple[float, float]) -> tuple[float, float]:
        """With y downwards, and neighbours 1 apart."""
        angle = math.radians(self.degrees(1))
        return -cell[1] * math.sin(angle), cell[0] + cell[1] * math.cos(angle)

    def strips(self, cell: Cell) -> dict[Strip, int]:
        """The straight strips of the lattice that a cell is in, with how far along each it lies."""
        a, b = cell
        if self.sides == 4:
            return {(0, a): b, (1, b): a}
        axes = a - b, a + 2 * b, -2 * a - b
        return {(n, axes[n] // 3): axes[n - 1] - axes[n - 2] for n in range(3)}

    def seams(self, places: Sequence[Place]) -> list[Seam]:
        edges = {
            (cell, self.facing(heading, edge)): (piece, edge)
            for piece, (cell, heading) in enumerate(places)
            for edge in range(self.sides)
        }
        return [
            (one, other)
            for (cell, way), one in edges.items()
            if (other := edges.get((self.neighbour(cell, way), self.opposite(way)))) and one < other
        ]


LATTICES = {
    3: Lattice(3, ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))),
    4: Lattice(4, ((1, 0), (0, 1), (-1, 0), (0, -1))),
}
_CENTRES = {3: ((0, 0), (0.5, 0), (0, 1)), 4: ((0, 0), (0.5, 0), (0.5, 0.5))}
"""The middle of a piece, the middle of an edge, and a corner."""
_LARGE_TRIANGLES = {9: 3, 18: 4}
"""The pairs that usually make one, and the pieces along its side."""


def patch(lattice: Lattice, pairs: int) -> list[Cell]:
    """A compact shape with exactly that many inner edges.

    >>> [len(patch(LATTICES[3], pairs)) for pairs in (6, 18, 30)]
    [6, 16, 24]
    """
    if lattice.sides == 3 and (side := _LARGE_TRIANGLES.get(pairs)):
        upright = [(row + n, row - 2 * n) for row in range(side) for n in range(row + 1)]
        return upright + [lattice.neighbour(cell, 0) for cell in upright[:-side]]

    def bulk(cells: Sequence[Cell]) -> tuple[int, float]:
        points = list(map(lattice.middle, cells))
        return len(cells), round(sum(math.dist(p, q) ** 2 for p in points for q in points), 6)

    return min((_grown(lattice, pairs, centre) for centre in _CENTRES[lattice.sides]), key=bulk)


def _grown(lattice: Lattice, pairs: int, centre: tuple[float, float]) -> list[Cell]:
    """Adds a piece at a time: one that closes a corner, or else the nearest to the centre."""
    cells = [(0, 0)]

    def distance(cell: Cell) -> float:
        return round(math.dist(lattice.middle(cell), lattice.middle(centre)), 6)

    while pairs:
        free = [near for cell in cells for near in lattice.around(cell) if near not in cells]
        fitting = (cell for cell in free if free.count(cell) <= pairs)
        cells.append(min(fitting, key=lambda cell: (-free.count(cell), distance(cell))))
        pairs -= free.count(cells[-1])
    return cells


@lru_cache(maxsize=1024)
def match(one: Edge, other: Edge) -> bool:
    return any((meaning, 1 - side) in other for meaning, side in one)


class Solved(NamedTuple):
    solutions: tuple[tuple[Place, ...], ...]
    """At most two, each with a place for every piece."""
    steps: int

    @property
    def is_complete(self) -> bool:
        return self.steps <= _MOST_STEPS

    @property
    def is_unique(self) -> bool:
        return self.is_complete and len(self.solutions) == 1


@lru_cache(maxsize=8)
def solve(pieces: tuple[Piece, ...]) -> Solved:
    """Looks for two ways to lay every piece so that each edge but the blanks faces a match.

    Any shape counts, and so do several islands. The first piece stays put, which leaves out turns
    of the whole.
    """
    search, solutions = _Search(pieces), []
    for solution in search.completions(_Laid({}, {}, [], search.every_move, {}, [])):
        solutions.append(solution)
        if len(solutions) == 2:
            break
    return Solved(tuple(solutions), search.steps)


class _Laid(NamedTuple):
    """Some of a solution. A move is a piece with a heading, and a set of them has a bit each."""

    places: dict[int, Place]
    fitting: dict[Cell, int]
    """For a cell, the moves that suit the edges around it."""
    wanting: list[Cell]
    """The empty cells that a question or an answer faces."""
    spare: int
    """The moves of the other pieces."""
    reach: dict[Strip, int]
    """How far along each strip the pieces and the wanting cells go."""
    stops: list[tuple[Strip, int]]
    """Where the cells lie that a blank faces, looking along a strip."""


class _Search:
    """Lays a piece at a time, in the empty cell that the fewest pieces fit."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.pieces, self.lattice, self.steps = pieces, LATTICES[len(pieces[0])], 0
        self.headings = len(self.lattice.steps)
        self.every_move = (1 << self.headings * len(pieces)) - 1
        self.blanks = sum(piece.count(Edge()) for piece in pieces)
        self.strips = cache(self.lattice.strips)
        self.answering = cache(self._answering)

    def completions(self, laid: _Laid) -> Iterator[tuple[Place, ...]]:
        self.steps += 1
        if not laid.spare:
            if not laid.wanting:
                yield tuple(laid.places[piece] for piece in range(len(self.pieces)))
            return
        moves = self._fewest_moves(laid)
        if len(moves) > 1 and self._least_perimeter(laid) > self.blanks:
            return
        for piece, place in moves:
            if self.steps > _MOST_STEPS:
                return
            yield from self.completions(self._with(laid, piece, place))

    def _with(self, laid: _Laid, piece: int, place: Place) -> _Laid:
        fitting, reach, stops = laid.fitting.copy(), laid.reach.copy(), laid.stops.copy()
        wanting = [cell for cell in laid.wanting if cell != place.cell]
        own = self.strips(place.cell)
        places, reached = laid.places | {piece: place}, [*own.items()]
        taken = {cell for cell, _ in places.values()}
        for index, edge in enumerate(self.pieces[piece]):
            way = self.lattice.facing(place.heading, index)
            cell = self.lattice.neighbour(place.cell, way)
            fitting[cell] = fitting.get(cell, self.every_move) & self.answering(edge, way)
            strips = self.strips(cell).items()
            if not edge:
                stops += ((s, along) for s, along in strips if along > own.get(s, along))
            elif cell not in taken and cell not in wanting:
                wanting.append(cell)
                reached += strips
        for strip, along in reached:
            reach[strip] = max(along, reach.get(strip, along))
        spare = laid.spare & ~((1 << self.headings) - 1 << piece * self.headings)
        return _Laid(places, fitting, wanting, spare, reach, stops)

    def _least_perimeter(self, laid: _Laid) -> float:
        """The fewest blanks that a solution could have.

        Each run of pieces along a strip ends in two blanks. There is a run for each strip that the
        shape reaches, and another for each blank that has more of the shape beyond it.
        """
        breaks = sum(along <= laid.reach[strip] for strip, along in laid.stops)
        if self.lattice.sides == 4:
            return 2 * (max(len(laid.reach), 2 * math.sqrt(len(self.pieces))) + breaks)
        # No shape reaches fewer strips than a hexagon, and a triangle's edge ends two.
        return max(len(laid.reach), math.sqrt(6 * len(self.pieces))) + breaks

    def _fewest_moves(self, laid: _Laid) -> list[tuple[int, Place]]:
        if not laid.wanting:
            spare = (piece for piece in range(len(self.pieces)) if piece not in laid.places)
            piece = min(spare, key=lambda piece: self.pieces[piece].count(Edge()))
            return [(piece, Place((_NEXT_ISLAND * len(laid.places), 0), 0))]
        cell = min(laid.wanting, key=lambda cell: (laid.fitting[cell] & laid.spare).bit_count())
        bits, moves = laid.fitting[cell] & laid.spare, []
        while bits:
            piece, heading = divmod(last := bits.bit_length() - 1, self.headings)
            moves.append((piece, Place(cell, heading)))
            bits ^= 1 << last
        return moves

    def _answering(self, edge: Edge, way: int) -> int:
        """The moves that suit the cell which an edge faces in that direction."""
        back = self.lattice.opposite(way)
        return sum(
            1 << number * self.headings + self.lattice.facing(back, -index)
            for number, piece in enumerate(self.pieces)
            for index, other in enumerate(piece)
            if match(edge, other) or not (edge or other)
        )


def deal(
    sides: int, pairs: Sequence[tuple[Edge, Edge]], rng: Random
) -> list[list[int | None]] | None:
    """Shuffled and turned pieces with one solution, if the search finds such.

    An edge is 2n for the question of pair n, 2n + 1 for its answer, or None for a blank.
    """
    lattice, halves = LATTICES[sides], [half for pair in pairs for half in pair]
    cells, steps = patch(lattice, len(pairs)), 0
    while steps < _MOST_STEPS_TO_DEAL:
        places = [
            Place(cell, rng.choice(lattice.directions(cell)))
            for cell in rng.sample(cells, len(cells))
        ]
        pieces: list[list[int | None]] = [[None] * sides for _ in cells]
        for number, seam in enumerate(rng.sample(lattice.seams(places), len(pairs))):
            for half, (piece, edge) in enumerate(rng.sample(seam, 2), 2 * number):
                pieces[piece][edge] = half
        solved = solve(
            tuple(tuple(Edge() if n is None else halves[n] for n in piece) for piece in pieces)
        )
        if solved.is_unique:
            return pieces
        steps += solved.steps + _STEPS_TO_BEGIN
    return None
