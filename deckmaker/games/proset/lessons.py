"""ProSet's two worksheets. A problem is a function, named for its section of wording."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from string import ascii_uppercase

from deckmaker.cards.shapes import Face
from deckmaker.cards.slots import card_box
from deckmaker.drawing.geometry import circle
from deckmaker.drawing.graphics import WHITE, Shape
from deckmaker.games.proset import ProSet, face, places
from deckmaker.games.proset.rules import leftover, sets_among
from deckmaker.handouts.lesson import (
    PEN,
    WIDTH,
    Lesson,
    Problem,
    Script,
    blank,
    compose,
    key_only,
    ringed,
    sample_until,
    space,
)
from deckmaker.typeset.boxes import RULE, TINT, Box, column, grid, picture, row, spread, table
from deckmaker.typeset.prose import BODY, HEADING
from deckmaker.wording import in_alphabet, series

_CELL = 7.5


def lesson(game: ProSet, level: str, rng: Random) -> Lesson:
    intro = intro_example, third, layout, parity, binary, whole_deck
    advanced = advanced_example, vectors, counting, always, not_always, no_threes, last_card
    return compose(
        f"proset/lesson_{level}",
        intro if level == "intro" else advanced,
        Kit(game, rng),
        dots=game.dots,
        table=game.dots + 1,
        cards=2**game.dots - 1,
        patterns=2**game.dots,
        half=2 ** (game.dots - 1),
    )


@dataclass(frozen=True)
class Kit:
    """Deals and draws the cards that problems show."""

    game: ProSet
    rng: Random

    @property
    def bits(self) -> range:
        return range(self.game.dots)

    @property
    def deck(self) -> range:
        return range(1, 2**self.game.dots)

    def deal(self, count: int, suitable: Callable[[list[int]], bool]) -> list[int]:
        return sample_until(self.rng, self.deck, count, suitable)

    def deal_set(self, count: int) -> list[int]:
        cards = self.deal(count - 1, lambda cards: leftover(cards) not in (0, *cards))
        return [*cards, leftover(cards)]

    def dot(self, bit: int, side: float = 5) -> Box:
        return picture(self.game.dot(bit), side)

    def card(self, vector: int, side: float = 28) -> Box:
        return card_box(self._face(vector), self.game.card_shape(), side)

    def cards(self, vectors: Sequence[int], side: float = 28) -> Box:
        return row(*(self.card(vector, side) for vector in vectors), gap=2)

    def card_to_fill(self, answer: int, side: float = 28) -> Box:
        """A card with an empty ring in each place. The key draws the answer's dots in them."""
        shape = self.game.card_shape()
        found = places(self.game.dots, shape)
        rings = [circle(*centre, found.radius) for centre in found.centres]
        empty = [Shape(ring, WHITE, RULE, 0.06 * found.radius) for ring in rings]
        inked = [
            Shape(ring, None, PEN, 0.24 * found.radius)
            for bit, ring in enumerate(rings)
            if answer >> bit & 1
        ]
        return card_box(
            (*self._face(0), *empty, key_only(*self._face(answer), *inked)), shape, side
        )

    def _face(self, vector: int) -> Face:
        return face(vector, self.game, self.game.card_shape())


# The intro lesson: from the third card to odd and even, and binary numbers.


def intro_example(script: Script, kit: Kit) -> Problem:
    first, second = 0b011, 0b110
    cards = row(kit.cards([first, second], 30), HEADING("→"), kit.card(first ^ second, 30), gap=3)
    cards = cards.within(0.5 * WIDTH)
    dots = {"first": kit.dot(0, 4.5), "both": kit.dot(1, 4.5), "second": kit.dot(2, 4.5)}
    working = script.say("working", WIDTH - cards.width - 8, **dots)
    return script.problem(script.say(), row(cards, working, gap=8))


def third(script: Script, kit: Kit) -> Problem:
    sets: list[list[int]] = []
    while len(sets) < 6:
        first, second, last = cards = kit.deal_set(3)
        if first & second and all(last != earlier[-1] for earlier in sets):
            sets.append(cards)
    shown = [
        row(kit.cards(cards[:2], 32), HEADING("→"), kit.card_to_fill(cards[2], 32), gap=2)
        for cards in sets
    ]
    figure = grid([puzzle.within(0.45 * WIDTH) for puzzle in shown], 2, WIDTH, 6)
    return script.problem(script.say(), figure, script.ask())


def layout(script: Script, kit: Kit) -> Problem:
    # Fewer than seven cards cannot hold exactly three sets.
    count = kit.game.dots + 2
    wanted = 2 if count < 7 else 3
    cards = kit.deal(count, lambda cards: len(list(sets_among(cards))) == wanted)
    letters = dict(zip(cards, in_alphabet(ascii_uppercase), strict=False))
    found = [[letters[card] for card in cards] for cards in sets_among(cards)]
    shown = [column(kit.card(c, 32), HEADING(letters[c]), gap=0.5, align=0.5) for c in cards]
    across = (count + 1) // 2
    answers = row(*(blank(series(names), 30) for names in found), gap=6)
    return script.problem(
        script.say(count=wanted),
        grid(shown, across, min(WIDTH, across * (shown[0].width + 5)), 2).sized(WIDTH),
        script.say("answer", sets=answers),
    )


def parity(script: Script, kit: Kit) -> Problem:
    verdicts = kit.rng.sample([True, True, False, False], 3)
    groups: list[list[int]] = []
    while len(groups) < len(verdicts):
        is_set = verdicts[len(groups)]
        cards = kit.deal_set(4) if is_set else kit.deal(4, lambda c: leftover(c).bit_count() == 1)
        if set(cards) not in map(set, groups):
            groups.append(cards)
    counts = [[sum(card >> bit & 1 for card in cards) for bit in kit.bits] for cards in groups]

    def line(cards: list[int], tallies: list[int], is_set: bool) -> Box:
        cells = [[kit.dot(bit, 6) for bit in kit.bits], [space(n, 8, 8) for n in tallies]]
        words = (ringed(script.say(w), is_set == (w == "yes"), 1.2) for w in ("yes", "no"))
        counted = table(cells, 8.5, 9, lambda row, column: None)
        return spread(kit.cards(cards, 25).within(80), counted, row(*words, gap=5), width=WIDTH - 2)

    lines = map(line, groups, counts, verdicts)
    return script.problem(script.say(), *lines, script.ask())


def binary(script: Script, kit: Kit) -> Problem:
    numbers = kit.rng.sample([n for n in kit.deck if n.bit_count() > 1 or kit.game.dots < 4], 6)
    worth = [row(kit.dot(bit, 7), BODY("= {n}", n=2**bit), gap=1.2) for bit in kit.bits]
    shown = [column(kit.card(n, 32), blank(n, 16), gap=2, align=0.5) for n in numbers[:3]]
    shown += [
        column(kit.card_to_fill(n, 32), HEADING(str(n)).sized(height=7.5), gap=2, align=0.5)
        for n in numbers[3:]
    ]
    values = row(*worth, gap=5).framed(2, TINT, None).sized(WIDTH)
    return script.problem(script.say(), values, grid(shown, 6, WIDTH), script.ask("why", 3))


def whole_deck(script: Script, kit: Kit) -> Problem:
    kinds = range(1, kit.game.dots + 1)
    counts = [2**n - 1 for n in kinds]
    cells = [
        [script.say("kinds"), *(BODY(str(n)) for n in kinds)],
        [script.say("cards"), BODY(str(counts[0])), *(space(n, 14, 8) for n in counts[1:])],
    ]
    figure = table(cells, [34] + [16] * len(kinds), 10).sized(WIDTH)
    return script.problem(script.say(), figure, Box(0, 30), script.ask("why", 3))


# The advanced lesson: cards are vectors over GF(2), and sets are dependences.


def advanced_example(script: Script, kit: Kit) -> Problem:
    return script.problem(script.say(), _addition(script, kit, [0b011, 0b110], solved=True))


def vectors(script: Script, kit: Kit) -> Problem:
    *cards, _ = kit.deal_set(4)
    figure = _addition(script, kit, cards, solved=False)
    return script.problem(script.say(), figure, script.ask("why", 5))


def _addition(script: Script, kit: Kit, cards: Sequence[int], *, solved: bool) -> Box:
    """Cards and their sum, beside the same sum in columns."""
    total = leftover(cards)
    names = [*map(BODY, script.words["rows"])]
    cells = [[Box(0, 0), *map(kit.dot, kit.bits)]]
    for name, vector in zip(names, [*cards, total], strict=True):
        digits = (str(vector >> bit & 1) for bit in kit.bits)
        cells.append([name, *(BODY(d) if solved else space(d, _CELL, _CELL) for d in digits)])
    columns = table(cells, [16] + [_CELL] * kit.game.dots, _CELL)
    terms = [box for card in cards for box in (HEADING("+"), kit.card(card))][1:]
    result = kit.card(total) if solved else kit.card_to_fill(total)
    equation = row(*terms, HEADING("="), result, gap=1.5).within(WIDTH - columns.width - 6)
    return spread(equation, columns, width=WIDTH)


def counting(script: Script, kit: Kit) -> Problem:
    cards = len(kit.deck)
    counts = {
        "choices": cards * (cards - 1),
        "orders": 6,
        "sets": cards * (cards - 1) // 6,
        "through": (cards - 1) // 2,
    }
    steps = script.say("steps", **{name: blank(count, 20) for name, count in counts.items()})
    return script.problem(script.say(), steps, script.ask(others=cards - 1, **counts))


def always(script: Script, kit: Kit) -> Problem:
    count = kit.game.dots + 1

    def sets_in(cards: list[int]) -> list[tuple[int, ...]]:
        return list(sets_among(cards, range(3, count + 1)))

    cards = kit.deal(count, lambda cards: [len(found) for found in sets_in(cards)] == [4])
    (found,) = sets_in(cards)
    shown = [ringed(kit.card(card, 30), card in found).framed(1, stroke=None) for card in cards]
    counts = {"subsets": 2**count, "sums": 2**kit.game.dots}
    return script.problem(
        script.say(),
        grid(shown, count, WIDTH),
        script.say("steps", **{name: blank(n) for name, n in counts.items()}),
        script.ask("why", 4),
    )


def not_always(script: Script, kit: Kit) -> Problem:
    cards = [1 << bit for bit in kit.bits]
    figure = grid([kit.card_to_fill(card, 30) for card in cards], len(cards), WIDTH)
    return script.problem(script.say(), figure, script.ask())


def no_threes(script: Script, kit: Kit) -> Problem:
    bit = kit.rng.choice(kit.bits)
    heap = [card for card in kit.deck if card >> bit & 1]
    blanks = {"dot": kit.dot(bit, 4.5)}
    shown = row(kit.cards(kit.rng.sample(heap, 3), 24), HEADING("…"), gap=2).within(WIDTH / 2)
    text = script.say("text", WIDTH - shown.width - 8, count=blank(len(heap)), **blanks)
    return script.problem(
        spread(text, shown, width=WIDTH),
        script.ask("why", 2, **blanks),
        script.ask("most", 5, **blanks),
    )


def last_card(script: Script, kit: Kit) -> Problem:
    *cards, hidden = kit.deal_set(kit.game.dots + 1)
    shown = [*(kit.card(card, 30) for card in cards), kit.card_to_fill(hidden, 30)]
    figure = grid(shown, len(shown), WIDTH)
    return script.problem(script.say(), figure, script.ask("why", 5))
