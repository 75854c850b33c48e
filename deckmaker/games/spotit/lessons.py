"""Spot It's two worksheets. A problem is a function, named for its section of wording."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, pairwise, permutations, zip_longest
from math import isqrt
from random import Random
from string import ascii_uppercase

from deckmaker.cards.shapes import Face
from deckmaker.cards.slots import card_box
from deckmaker.deck import Card
from deckmaker.drawing.geometry import Point, circle, joined, line, polar, polygon, rectangle
from deckmaker.drawing.graphics import WHITE, Graphic, Shape
from deckmaker.games.spotit import SpotIt
from deckmaker.games.spotit.faces import draw, highlighted
from deckmaker.games.spotit.rules import FULL_PLANS, PILES, Plan, largest_plan
from deckmaker.games.spotit.selection import Selection
from deckmaker.handouts.gallery import equated, symbol_box
from deckmaker.handouts.lesson import (
    ANSWER,
    PEN,
    WIDTH,
    Lesson,
    Problem,
    Script,
    blank,
    compose,
    frame,
    key_only,
    ringed,
    space,
)
from deckmaker.items.symbols import Symbol, credits
from deckmaker.maths.projective_planes import plane_size, singer, translate
from deckmaker.messages import DeckmakerError
from deckmaker.options import refusal
from deckmaker.progress import unreported
from deckmaker.typeset.boxes import (
    INK,
    QUIET,
    RULE,
    TINT,
    Box,
    column,
    grid,
    label,
    row,
    spread,
    table,
)
from deckmaker.typeset.prose import BODY, HEADING, SMALL
from deckmaker.wording import in_alphabet, series, wording

_FEWEST_CARDS = 7
_TRIES = 60
"""How many draws of cards are compared, to find the one with the most different matches."""
_FANO_LINES = ((0, 3, 1), (1, 4, 2), (2, 5, 0), (0, 6, 4), (1, 6, 5), (2, 6, 3), (3, 4, 5))
"""The circle is last. Places 0 to 2 are corners, 3 to 5 the sides' middles, and 6 the centre."""

_SMALL_ORDER = 3
"""The plane that is small enough to draw whole: 13 points."""
_GIVEN_ROWS = 2
_GAPS_IN_TABLE = 10


def lesson(game: SpotIt, level: str, rng: Random) -> Lesson:
    intro = intro_example, matches, tally, seven_cards, fano, missing, own_deck
    advanced = [advanced_example, counting, turning, incidence, differences]
    advanced += [meeting, dull, seven, two_missing]
    if game.cards and game.cards < _FEWEST_CARDS:
        raise refusal("cards", f"a worksheet needs a deck of at least {_FEWEST_CARDS} cards.")
    own = selection = game.selection()
    if not (plan := plan_to_study(own)):
        raise DeckmakerError(
            f"A worksheet needs a deck of at least {FULL_PLANS[0].pictures} symbols and 3 cards."
        )
    if level != "intro" and not own.plane:
        selection = _full_deck(own, plan)
    applies = {"forms": selection.has_forms, "no_plane": not own.plane}
    return compose(
        f"spotit/lesson_{level}",
        intro if level == "intro" else advanced,
        Kit(game, selection, plan, rng),
        credits(own.all_symbols),
        [variant for variant in applies if applies[variant]],
        order=plan.order,
        line=plan.order + 1,
        size=plan.cards,
        symbols=plan.symbols,
    )


def plan_to_study(selection: Selection) -> Plan | None:
    """The deck's own plane, or else the largest that its symbols make. None if it is too small."""
    if len(selection.deck.cards) < 3:
        return None
    return selection.plane or largest_plan(len(selection.by_item))


def _full_deck(selection: Selection, plan: Plan) -> Selection:
    """The plane on a deck's first items, each in its first form."""
    symbols = selection.symbols()[: plan.cards]
    cards = tuple(
        Card(shift + 1, tuple(symbols[point].name for point in plan.points(shift)))
        for shift in range(plan.cards)
    )
    deck = replace(selection.deck, cards=cards, details={})
    return Selection(deck, selection.sources, plan, tuple((symbol,) for symbol in symbols))


@dataclass(frozen=True)
class Kit:
    """Draws the cards, symbols and small decks that problems show.

    Symbols go by their point numbers. In diagrams, a pairs deck shows its questions.
    """

    game: SpotIt
    selection: Selection
    plan: Plan
    """The plane that the cards follow or, if there is none, one that their symbols could make."""
    rng: Random

    @property
    def dealt(self) -> tuple[Card, ...]:
        return self.selection.deck.cards

    def faces(self, cards: Sequence[Card]) -> dict[Card, Face]:
        drawn = draw(self.game, self.selection, cards, self.game.card_shape(), unreported).faces
        return {card: drawn[card.number] for card in cards}

    @cached_property
    def six_cards(self) -> dict[Card, Face]:
        """Cards with as many different matches as can be found, from the two piles by turns.

        A small deck may give fewer than six.
        """

        def drawn() -> list[Card]:
            piles = self.piles(self.dealt)
            drawn = (self.rng.sample(pile, min(len(pile), 6 // len(piles))) for pile in piles)
            return [card for turn in zip_longest(*drawn) for card in turn if card]

        def variety(cards: list[Card]) -> int:
            hands = [frozenset(self.selection.points(card)) for card in cards]
            return len({hand & other for hand, other in combinations(hands, 2)})

        return self.faces(max((drawn() for _ in range(_TRIES)), key=variety))

    def piles(self, cards: Sequence[Card]) -> list[list[Card]]:
        names = PILES if self.selection.has_piles else (None,)
        return [[card for card in cards if card.pile == name] for name in names]

    def card(self, face: Face, side: float) -> Box:
        return card_box(face, self.game.card_shape(), side)

    def symbol(self, point: int, height: float, width: float = 0, on: Card | None = None) -> Box:
        """A symbol in a box of fixed size, in the form that the card `on` shows, if given."""
        width = width or height * (2.6 if self.has_words else 1.15)
        symbol = self.selection.shown_as(on, point) if on else self.selection.symbols()[point]
        return symbol_box(symbol, height, width).sized(width, height)

    def forms(self, point: int) -> list[Symbol]:
        """The ways in which the deck shows an item, such as both halves of a pair."""
        printed = {s.form.key for card in self.dealt for s in self.selection.shown(card)}
        symbols = self.selection.by_item[point]
        return [s for s in symbols if s.form.key in printed or not self.selection.has_forms]

    def equation(self, symbols: Sequence[Symbol], height: float, width: float) -> Box:
        boxes = [symbol_box(s, height, width) for s in {s.form.key: s for s in symbols}.values()]
        return row(*equated(boxes, BODY.size), gap=1.5).within(width)

    @cached_property
    def has_words(self) -> bool:
        return any(symbol.is_word for symbol in self.selection.all_symbols)

    def some_points(self, count: int) -> list[int]:
        return self.rng.sample(range(self.plan.cards), count)

    def small_deck(self, order: int) -> list[list[int]]:
        """A shuffled plane of that order, on some of this deck's symbols."""
        size = plane_size(order)
        points = self.some_points(size)
        return [
            self.rng.sample([points[p] for p in translate(order, shift)], order + 1)
            for shift in self.rng.sample(range(size), size)
        ]

    def small_card(self, points: Sequence[int], side: float, hidden: int = 0) -> Box:
        """A card of a small deck, with frames to draw in for its last `hidden` symbols.

        Pictures stand in a ring. Words are listed, which lets them be larger.
        """
        count = len(points)
        width, height = (0.86 * side, 0.8 * side / count) if self.has_words else (0.31 * side,) * 2
        boxes = [self.symbol(point, height, width) for point in points]
        boxes[count - hidden :] = [frame(box, width, height) for box in boxes[count - hidden :]]
        middle = side / 2
        if self.has_words:
            edge = rectangle(0, 0, side, side, 2)
            graphics = [column(*boxes, gap=0.03 * side).centred_at(middle, middle)]
        else:
            edge = circle(middle, middle, middle)
            first = -90 if count == 3 else -135
            places = (polar(0.25 * side, first + 360 * n / count) for n in range(count))
            graphics = [
                box.centred_at(middle + x, middle + y)
                for box, (x, y) in zip(boxes, places, strict=True)
            ]
        return Box(side, side, (Shape(edge, WHITE, QUIET, 0.25), *graphics))


def _fano_plane(symbols: Sequence[Box], radius: float) -> Box:
    """Seven symbols, in the places that `_FANO_LINES` numbers. `radius` reaches to a corner."""
    corners = [polar(radius, 120 * n - 90) for n in range(3)]
    places = [*corners, *(polar(radius / 2, 120 * n - 30) for n in range(3)), (0, 0)]
    straight = joined(line(places[start], places[end]) for start, _, end in _FANO_LINES[:-1])
    graphics: list[Graphic] = [Shape(straight + circle(0, 0, radius / 2), None, INK, 0.5)]
    width, height = symbols[0].width + 2, symbols[0].height + 3
    for symbol, (x, y) in zip(symbols, places, strict=True):
        plate = rectangle(x - width / 2, y - height / 2, width, height, height / 3)
        graphics += [Shape(plate, WHITE, RULE, 0.25), symbol.centred_at(x, y)]
    across = 2 * corners[1][0] + width
    placed = Box(0, 0, tuple(graphics)).at(across / 2, radius + height / 2)
    return Box(across, 1.5 * radius + height, (placed,))


def _clock(size: int, marked: Sequence[int], radius: float, *, is_answer: bool = False) -> Box:
    """So many numbered points in a ring, with the marked ones joined up."""

    def place(point: int, distance: float = radius - 5) -> Point:
        return polar(distance, 360 * point / size - 90)

    figure = polygon(*map(place, sorted(marked)))
    shape = Shape(figure, TINT, PEN if is_answer else INK, 0.5, rounded=True)
    graphics: list[Graphic] = [
        Shape(circle(0, 0, radius - 5), None, RULE, 0.25),
        key_only(shape) if is_answer else shape,
    ]
    for point in range(size):
        number = label(str(point), 3.2).centred_at(*place(point, radius - 1.6))
        graphics += [Shape(circle(*place(point), 0.7), INK), number]
    return Box(2 * radius, 2 * radius, (Box(0, 0, tuple(graphics)).at(radius, radius),))


# The intro lesson: from spotting matches to making a deck.


def intro_example(script: Script, kit: Kit) -> Problem:
    cards = list(kit.six_cards)[:2]
    point = kit.selection.meeting(*cards)
    shown = [
        kit.card(highlighted(kit.six_cards[c], kit.selection.symbols(c.pile)[point].name), 52)
        for c in cards
    ]
    match = kit.selection.match(*cards)
    left, right = (symbol_box(symbol, 7, 30) for symbol in match)
    both = row(*shown, gap=3)
    differs = match[0].name != match[1].name
    key = "pairs" if kit.selection.has_piles else "unlike" if differs else "text"
    text = script.say(key, WIDTH - both.width - 7, left=left, right=right)
    return script.problem(row(both, text, gap=7))


def matches(script: Script, kit: Kit) -> Problem:
    piles = kit.piles(list(kit.six_cards))
    cards = [card for pile in piles for card in pile[-4 // len(piles) :]]
    letters = dict(
        zip(cards, "1234" if kit.selection.has_piles else in_alphabet("ABCD"), strict=False)
    )
    meetings = [(a, b) for a, b in combinations(cards, 2) if not a.pile or a.pile != b.pile]
    shown = [
        row(HEADING(letters[card]), kit.card(kit.six_cards[card], 54), align=0) for card in cards
    ]
    answers = [
        row(
            script.say("pair", first=letters[a], second=letters[b]),
            frame(kit.equation(kit.selection.match(a, b), 11, 30), 34, 15.5),
            gap=2,
        )
        for a, b in meetings
    ]
    square = column(row(*shown[:2], gap=3), row(*shown[2:], gap=3), gap=3)
    figure = spread(square, column(*answers, gap=3.4, align=1), width=WIDTH)
    return script.problem(script.say("pairs" if kit.selection.has_piles else "text"), figure)


def tally(script: Script, kit: Kit) -> Problem:
    held = (point for card in kit.dealt for point in kit.selection.points(card))
    uses = Counter(point for point in held if kit.selection.point_number(point) is not None)
    counts = {point: uses[point] for point in kit.rng.sample(sorted(uses), 3)}
    cells = [[*map(BODY, script.words["heads"])]]
    for point, count in counts.items():
        marks = "   ".join("/" * min(5, count - start) for start in range(0, count, 5))
        symbol = kit.equation(kit.forms(point), 8.5, 56)
        cells.append([symbol, space(marks, 70, 9), space(count, 20, 9)])
    return script.problem(
        script.say("pairs" if kit.selection.has_piles else "text", cards=len(kit.dealt)),
        table(cells, (60, 86, 26), 10),
        _about_the_tally(script, kit),
    )


def _about_the_tally(script: Script, kit: Kit) -> Box:
    if kit.selection.plane:
        is_whole = len(kit.dealt) == kit.plan.cards
        return script.ask("short" if not is_whole else "decoys" if kit.plan.has_decoys else "why")
    if kit.selection.has_piles:
        return script.ask("sum_of_pile", others=len(kit.piles(kit.dealt)[1]))
    return script.ask("sum", others=len(kit.dealt) - 1)


def seven_cards(script: Script, kit: Kit) -> Problem:
    deck = kit.small_deck(2)
    hub = deck[0][0]
    # Three cards through one symbol and any fourth leave just one way to finish.
    deck.sort(key=lambda card: hub not in card)
    hidden = (0, 0, 0, 0, 1, 1, 2)
    cards = [kit.small_card(card, 41, count) for card, count in zip(deck, hidden, strict=True)]
    return script.problem(script.say(), grid(cards, 4, WIDTH, 3), script.ask("why", 3))


def fano(script: Script, kit: Kit) -> Problem:
    points = kit.some_points(7)
    lines = [{points[place] for place in places} for places in _FANO_LINES]
    strays = [trio for trio in map(set, combinations(points, 3)) if trio not in lines]
    offered = [*kit.rng.sample(lines[:-1], 2), lines[-1], *kit.rng.sample(strays, 3)]
    cards = [kit.rng.sample(sorted(trio), 3) for trio in kit.rng.sample(offered, 6)]
    shown = [ringed(kit.small_card(card, 24), set(card) in lines) for card in cards]
    plane = _fano_plane([kit.symbol(p, 8, 17 if kit.has_words else 9) for p in points], 42)
    beside = WIDTH - plane.width - 12
    return script.problem(
        script.say(),
        spread(plane, grid(shown, 2, beside, 3), width=WIDTH),
        script.say("counts", through=blank(3), shared=blank(1)),
        script.ask(),
    )


def missing(script: Script, kit: Kit) -> Problem:
    order = min(3, kit.plan.order)
    *rest, lost = kit.small_deck(order)
    answer = kit.small_card(lost, 36, hidden=len(lost))
    why = script.ask("why", 3, WIDTH - answer.width - 8, each=order + 1, fewer=order)
    return script.problem(
        script.say(count=len(rest) + 1, each=order + 1),
        grid([kit.small_card(card, 27) for card in rest], 6, WIDTH, 1.5),
        spread(answer, why, width=WIDTH),
    )


def own_deck(script: Script, kit: Kit) -> Problem:
    side, letters = 55, in_alphabet(ascii_uppercase[:7])
    edge = Shape(circle(side / 2, side / 2, side / 2), WHITE, QUIET, 0.25, (1.5, 1))
    deck = [sorted(letters[point] for point in translate(2, shift)) for shift in range(7)]
    cards = [space(ANSWER(series(card)).scaled(1.4), side, side) for card in deck]
    cards = [replace(card, graphics=(edge, *card.graphics)) for card in cards]
    sketches = [row(BODY(letter), frame("", 19, 22), gap=1, align=0) for letter in letters]
    rows = [row(*cards[start:end], gap=3) for start, end in pairwise((0, 2, 5, 7))]
    honeycomb = column(*rows, gap=-0.09 * side, align=0.5).sized(WIDTH)
    return script.problem(script.say(), grid(sketches, 7, WIDTH), honeycomb)


# The advanced lesson: difference sets, and the planes that they deal.


def advanced_example(script: Script, kit: Kit) -> Problem:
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
    clocks = [column(_clock(size, members, 20), script.say("first").sized(height=7.5), align=0.5)]
    clocks += [
        column(
            _clock(size, card, 20, is_answer=True),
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
