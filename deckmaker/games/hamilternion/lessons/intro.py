"""The first lesson: from the clock and the wheel to a whole trick."""

from collections.abc import Sequence
from dataclasses import replace
from math import prod

from deckmaker.drawing.geometry import arc, at, circle, polar, polygon
from deckmaker.drawing.graphics import Graphic, Shape
from deckmaker.games.hamilternion.lessons.kit import Kit
from deckmaker.games.hamilternion.rules import MODULUS, TRICK_LENGTH, PlayingCard, Product
from deckmaker.handouts.answers import ANSWER, blank, space
from deckmaker.handouts.lesson import WIDTH, Problem, Script
from deckmaker.typeset.boxes import INK, RULE, Box, column, grid, label, row, spread
from deckmaker.typeset.prose import BODY, SMALL
from deckmaker.wording import wording

_DIAL = 44
_PAST_THE_CLOCK = [(a, b) for a in range(3, 8) for b in range(a + 2, 11) if a * b < 5 * MODULUS]


def example(script: Script, kit: Kit) -> Problem:
    """A Club and small values, so that it needs neither the clock nor the wheel."""
    x, y = PlayingCard("2", "C"), PlayingCard("3", "H")
    cards = kit.making(x, y)
    working = script.say("working", WIDTH - cards.width - 8, **kit.notation.steps(x, y))
    return script.problem(script.say(), row(cards, working, gap=8), script.say("next"))


def wheel(script: Script, kit: Kit) -> Problem:
    standard = Product()
    pairs = kit.rng.sample([(x, y) for x in "HSD" for y in "HSD"], 9)
    named = [
        (standard.unit(x), standard.unit(y), ("−" if negative else "") + standard.unit(suit))
        for x, y in pairs
        for negative, suit in [standard.of_suits(x, y)]
    ]
    sums = [script.say("sum", x=x, y=y, z=blank(z)) for x, y, z in named]
    dial: list[Graphic] = []
    for n, suit in enumerate("HSD"):
        start = 120 * n - 90
        tip = at(*polar(17, start + 94), turn=start + 94)
        name = row(kit.notation.suit(suit), label(standard.unit(suit), 6.5, "italic"), gap=0.6)
        dial += [
            Shape(arc((0, 0), 17, start + 24, start + 94), None, INK, 0.5),
            Shape(polygon((-1.3, -1), (1.3, -1), (0, 2)).transformed(tip), INK),
            name.centred_at(*polar(17, start)),
        ]
    return script.problem(script.say(), _beside(dial, sums))


def clock(script: Script, kit: Kit) -> Problem:
    pairs = kit.rng.sample(_PAST_THE_CLOCK, 9)
    answers = [(a, b, a * b, a * b % MODULUS) for a, b in sorted(pairs, key=prod)]
    sums = [
        script.say("sum", a=a, b=b, whole=blank(whole, 10), left=blank(left, 9))
        for a, b, whole, left in answers
    ]
    dial: list[Graphic] = [Shape(circle(0, 0, 21), None, RULE, 0.5), Shape(circle(0, 0, 0.8), INK)]
    for hour in range(MODULUS):
        dial.append(label(str(hour), 3.8).centred_at(*polar(17, 360 * hour / MODULUS - 90)))
    return script.problem(script.say(), _beside(dial, sums))


def _beside(dial: Sequence[Graphic], sums: Sequence[Box]) -> Box:
    figure = Box(_DIAL, _DIAL, (Box(0, 0, tuple(dial)).at(_DIAL / 2, _DIAL / 2),))
    return spread(figure, *(column(*sums[n::3], gap=8, align=1) for n in range(3)), width=WIDTH)


def minus(script: Script, kit: Kit) -> Problem:
    standard = kit.standard()

    def is_small_and_negative(x: PlayingCard, y: PlayingCard) -> bool:
        working = standard.game.working(x, y)
        return working.negative and working.whole < MODULUS

    worked = standard.worked(PlayingCard("2", "S"), PlayingCard("3", "H"))
    values = kit.rng.sample([value for value in range(1, MODULUS) if value != 6], 4)
    sums = [script.say("sum", value=value, left=blank(MODULUS - value, 9)) for value in values]
    practice = spread(script.say("practice"), *sums, width=WIDTH)
    pairs = [standard.deal(2, is_small_and_negative) for _ in range(3)]
    equations = spread(*(standard.equation(*pair) for pair in pairs), width=WIDTH)
    return script.problem(script.say(), worked, practice, script.say("cards"), equations)


def products(script: Script, kit: Kit) -> Problem:
    pairs = [kit.pair(commuting=n == 0) for n in range(3)]
    shown = [
        column(kit.cards(*pair), kit.equation(*pair), _steps(script, kit, *pair), gap=2, align=0.5)
        for pair in pairs
    ]
    small = replace(kit.notation, size=3.2)
    words = wording("hamilternion/cayley")["key"]
    heads = BODY(words["value"]), BODY(words["becomes"])
    captioned = [
        column(script.say(name), figure, gap=1.5)
        for name, figure in (
            ("suits", kit.notation.suit_table(9)),
            ("values", small.value_table(7, 4.6)),
            ("minus", kit.notation.sign_table(9, 6.5, heads)),
        )
    ]
    return script.problem(
        script.say(),
        spread(*captioned[:2], width=WIDTH, align=0),
        captioned[2],
        Box(0, 1),
        grid(shown, 3, WIDTH, 3),
    )


def _steps(script: Script, kit: Kit, x: PlayingCard, y: PlayingCard) -> Box:
    """Room for rough work, where the key has its own."""
    working = kit.game.working(x, y)
    words = script.words["with_minus" if working.negative else "without_minus"]
    steps = replace(ANSWER, size=SMALL.size, align=0.5)(words, **kit.notation.steps(x, y))
    return space(steps, 52, 10)


def order(script: Script, kit: Kit) -> Problem:
    pairs = [kit.pair(commuting=n < 2) for n in kit.rng.sample(range(4), 4)]
    shown = [column(kit.equation(x, y), kit.equation(y, x), gap=3, align=1) for x, y in pairs]
    figure = spread(*shown, width=WIDTH)
    return script.problem(script.say(), figure, script.ask("why", 3))


def trick(script: Script, kit: Kit) -> Problem:
    game = kit.game

    def is_lively(x: PlayingCard, y: PlayingCard) -> bool:
        return len(game.trick(x, y)) == TRICK_LENGTH and game(y, x) not in game.trick(x, y)

    pairs = [kit.deal(2, is_lively) for _ in range(3)]
    return script.problem(
        script.say(),
        *(spread(kit.trick(x, y), kit.trick(y, x), width=WIDTH) for x, y in pairs),
        script.ask("why", 3),
    )


PROBLEMS = example, clock, wheel, minus, products, order, trick
