"""The second lesson: difference sets, and the planes that they deal."""

from collections.abc import Iterable
from itertools import permutations
from math import isqrt

from deckmaker.drawing.geometry import circle
from deckmaker.drawing.graphics import Shape
from deckmaker.games.spotit.lessons.kit import Kit, clock
from deckmaker.handouts.lesson import PEN, WIDTH, Problem, Script, blank, frame, space
from deckmaker.maths.difference_sets import plane_size, singer, translate
from deckmaker.typeset.boxes import INK, TINT, Box, column, grid, label, row, spread, table
from deckmaker.typeset.prose import BODY, SMALL
from deckmaker.wording import wording

_SMALL_ORDER = 3
"""The plane that is small enough to draw whole: 13 points."""
_GIVEN_ROWS = 2
_GAPS_IN_TABLE = 10


def example(script: Script, kit: Kit) -> Problem:
    symbols = [_numbered(kit, point, 7) for point in range(7)]
    cards = [
        column(kit.small_card(translate(2, j), 27), script.say("card", j=j), gap=0.5, align=0.5)
        for j in range(7)
    ]
    key = row(*symbols, gap=5).framed(1.5, TINT, None).within(WIDTH).sized(WIDTH)
    return script.problem(script.say(), key, grid(cards, 4, WIDTH * 0.8, 2).sized(WIDTH))


def _numbered(kit: Kit, point: int, height: float) -> Box:
    return row(label(str(point), BODY.size, "bold"), kit.symbol(point, height), gap=1.2)


def counting(script: Script, kit: Kit) -> Problem:
    orders = sorted({2, *kit.rng.sample([3, 4, 5, 8, 9, 11], 3), kit.plan.order})
    sizes = {order + 1: plane_size(order) for order in orders}
    cells = [
        [script.say("symbols"), *(BODY(str(symbols)) for symbols in sizes)],
        [script.say("cards"), *(space(cards, 16, 8) for cards in sizes.values())],
    ]
    figure = table(cells, [36] + [18] * len(sizes), 8).sized(WIDTH)
    return script.problem(script.ask("why", 5), figure)


def differences(script: Script, kit: Kit) -> Problem:
    members, size = singer(kit.plan.order), kit.plan.cards
    pairs = list(permutations(members, 2))
    gaps = kit.rng.sample(pairs, min(len(pairs), _GAPS_IN_TABLE))
    height = min(8, 66 / (len(members) + 1))

    def cell(left: int, right: int) -> Box:
        if (left, right) in gaps:
            return frame((left - right) % size, 9.4, height - 0.4)
        return SMALL(str((left - right) % size) if left != right else "·")

    heads = [label(str(member), SMALL.size, "bold") for member in members]
    rows = [[h, *(cell(a, b) for b in members)] for h, a in zip(heads, members, strict=True)]
    return script.problem(
        script.say("decoys" if kit.plan.has_decoys else "text", members=_written(members)),
        script.say("task"),
        table([[SMALL("−"), *heads], *rows], 10, height).sized(WIDTH),
        script.ask(last=size - 1),
    )


def meeting(script: Script, kit: Kit) -> Problem:
    cards = kit.rng.sample([card for card in kit.dealt if card.number > 1], 2)
    a, b = sorted(card.number - 1 for card in cards)
    point, size = kit.plan.meeting(a, b), kit.plan.cards
    answers = {"left": (point - a) % size, "right": (point - b) % size, "point": point}
    blanks = {name: blank(number, 12) for name, number in answers.items()}
    cards.sort(key=lambda card: card.number)
    shown = [
        column(kit.card(face, 48), script.say("card", j=card.number - 1), gap=0.5, align=0.5)
        for card, face in kit.faces(cards).items()
    ]
    both = row(*shown, gap=3)
    symbol = frame(kit.symbol(point, 8, 26, cards[0]), 30, 11)
    steps = script.say("steps", WIDTH - both.width - 6, a=a, b=b, gap=b - a, **blanks)
    steps = column(steps, row(script.say("symbol"), symbol, gap=2), gap=2)
    return script.problem(row(both, steps, gap=6), script.ask("why", 4))


def turning(script: Script, kit: Kit) -> Problem:
    size = plane_size(_SMALL_ORDER)
    members = _other_difference_set(kit)
    shifts = sorted(kit.rng.sample(range(2, size), 3))
    cards = {j: sorted((member + j) % size for member in members) for j in shifts}
    clocks = [column(clock(size, members, 20), script.say("first").sized(height=7.5), align=0.5)]
    clocks += [
        column(
            clock(size, card, 20, is_answer=True),
            script.say("card", j=j, points=blank(_written(card), 25)),
            align=0.5,
        )
        for j, card in cards.items()
    ]
    text = script.say(members=_written(members))
    return script.problem(text, grid(clocks, 4, WIDTH))


def incidence(script: Script, kit: Kit) -> Problem:
    size, members, cell = plane_size(_SMALL_ORDER), singer(_SMALL_ORDER), 5.2
    cards = [translate(_SMALL_ORDER, shift) for shift in range(size)]

    def mark(shift: int, point: int) -> Box:
        if point not in cards[shift]:
            return Box(0, 0)
        is_given = shift < _GIVEN_ROWS
        spot = Box(3, 3, (Shape(circle(1.5, 1.5, 1.5), INK if is_given else PEN),))
        return spot if is_given else space(spot, cell, cell)

    cells = [[Box(0, 0), *(SMALL(str(point)) for point in range(size))]]
    cells += [
        [SMALL(script.words["card"], j=j), *(mark(j, point) for point in range(size))]
        for j in range(size)
    ]
    figure = table(cells, [13] + [cell] * size, cell)
    counts = {"row": len(members), "column": len(members), "shared": 1}
    beside = WIDTH - figure.width - 7
    text = column(
        script.say("text", beside, members=_written(members)),
        script.say("counts", beside, **{name: blank(count) for name, count in counts.items()}),
        gap=3,
    )
    return script.problem(spread(text, figure, width=WIDTH, align=0), script.ask("why", 3))


def _other_difference_set(kit: Kit) -> list[int]:
    """A multiple of Singer's set that is none of its translates, so the grid gives nothing away."""
    size = plane_size(_SMALL_ORDER)
    translates = [set(translate(_SMALL_ORDER, shift)) for shift in range(size)]
    multiples = ({unit * d % size for d in singer(_SMALL_ORDER)} for unit in range(1, size))
    return sorted(kit.rng.choice([m for m in multiples if m not in translates]))


def dull(script: Script, kit: Kit) -> Problem:
    hub, *others = kit.some_points(7)
    cards = row(*(kit.small_card([hub, *others[n : n + 2]], 22) for n in (0, 2, 4)), gap=2)
    needed = 1 + kit.plan.cards * kit.plan.order
    text = script.say("text", WIDTH - cards.width - 6, needed=blank(needed))
    return script.problem(spread(text, cards, width=WIDTH), script.ask(needed=needed))


def seven(script: Script, kit: Kit) -> Problem:
    orders = sorted([6, 10, *kit.rng.sample([5, 9, 13], 1), kit.rng.choice([14, 21, 22])])
    squares = {n: _two_squares(n) for n in orders}
    words = script.words
    written = [words["sum"].format(*pair) if pair else words["none"] for pair in squares.values()]
    cells = [
        [script.say("order"), *(BODY(str(n)) for n in orders)],
        [script.say("squares"), *(space(text, 24, 7) for text in written)],
        [script.say("out"), *(space(words["no" if p else "yes"], 24, 7) for p in squares.values())],
    ]
    figure = table(cells, [46] + [26] * len(orders), 7.5).sized(WIDTH)
    return script.problem(script.say(), figure, script.ask("why", 3))


def _two_squares(number: int) -> tuple[int, int] | None:
    roots = range(isqrt(number) + 1)
    return next(((a, b) for a in roots for b in roots if a * a + b * b == number), None)


def two_missing(script: Script, kit: Kit) -> Problem:
    plan = kit.plan
    shifts = sorted(kit.rng.sample(range(1, plan.cards), 2))
    short = sorted({point for shift in shifts for point in translate(plan.order, shift)})
    across = min(len(short), 6 if kit.has_words else 8)
    first, second = (blank(shift, 12) for shift in shifts)
    point = plan.meeting(*shifts)
    return script.problem(
        script.say(left=plan.cards - 2),
        grid([_numbered(kit, p, 7) for p in short], across, WIDTH, 2),
        script.say("steps", first=first, second=second, point=blank(point, 12)),
        script.ask("why", 3),
    )


def _written(points: Iterable[int]) -> str:
    separator: str = wording("language")["lists"]["members"]
    return "{" + separator.join(map(str, points)) + "}"


PROBLEMS = example, counting, turning, incidence, differences, meeting, dull, seven, two_missing
