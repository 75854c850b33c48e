"""Hamilternion's two worksheets. A problem is a function, named for its section of wording."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import prod
from random import Random

from deckmaker.cards.slots import card_box
from deckmaker.drawing.geometry import arc, at, circle, polar, polygon
from deckmaker.drawing.graphics import Graphic, Shape
from deckmaker.games.hamilternion import Hamilternion
from deckmaker.games.hamilternion.notation import (
    EXAMPLE,
    Notation,
    cayley_words,
    pip,
    worked_example,
)
from deckmaker.games.hamilternion.rules import (
    MODULUS,
    PACK,
    SUITS,
    TRICK_LENGTH,
    PlayingCard,
    Product,
    rank_name,
)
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
    ringed,
    sample_until,
    space,
)
from deckmaker.typeset.boxes import INK, RULE, Box, column, grid, label, picture, row, spread, table
from deckmaker.typeset.prose import BODY, HEADING, SMALL

Cards = tuple[PlayingCard, ...]
_PLAIN = [card for card in PACK if card.value > 1]
"""Aces and Kings would make the arithmetic too easy."""

_DIAL = 44
_PAST_THE_CLOCK = [(a, b) for a in range(3, 8) for b in range(a + 2, 11) if a * b < 5 * MODULUS]

_IDENTITY = PlayingCard("A", "C")
_RULES = {"standard": Product(), "add": Product(values="add"), "invert": Product(sign="invert")}


def lesson(game: Hamilternion, level: str, rng: Random) -> Lesson:
    intro = intro_example, clock, wheel, minus, products, order, trick
    advanced = advanced_example, group, inverses, commuting, brackets, choice
    credit = cayley_words()["credit"]
    if level == "intro":
        return compose("hamilternion/lesson_intro", intro, Kit(game, rng), credit)
    # Only the standard product has the group structure that this lesson uncovers.
    kit = Kit(game, rng).standard()
    return compose("hamilternion/lesson_advanced", advanced, kit, credit)


@dataclass(frozen=True)
class Kit:
    """Deals and draws the cards and tricks that problems show."""

    game: Hamilternion
    rng: Random

    @property
    def notation(self) -> Notation:
        return Notation.of(self.game)

    def standard(self) -> Kit:
        """This kit with the standard product, whatever the deck's variation."""
        game = replace(self.game, values="multiply", sign="negate", group="quaternion")
        return replace(self, game=game)

    def deal(self, count: int, suitable: Callable[..., bool]) -> Cards:
        return tuple(sample_until(self.rng, _PLAIN, count, lambda cards: suitable(*cards)))

    def pair(self, *, commuting: bool) -> Cards:
        return self.deal(2, lambda x, y: (self.game(x, y) == self.game(y, x)) == commuting)

    def cards(self, *cards: PlayingCard) -> Box:
        shape = self.game.card_shape()
        faces = (self.game.face(card, shape) for card in cards)
        return row(*(card_box(f, shape, 26).within(20) for f in faces), gap=2)

    def product_row(self, x: PlayingCard, y: PlayingCard) -> Box:
        return row(self.cards(x, y), HEADING("→"), self.cards(self.game(x, y)), gap=3)

    def worked(self, x: PlayingCard, y: PlayingCard) -> Box:
        cards = self.product_row(x, y)
        return row(cards, worked_example(self.notation, x, y, WIDTH - cards.width - 8), gap=8)

    def answer(self, card: PlayingCard) -> Box:
        return frame(_in_pen(card), 15, 10)

    def equation(self, x: PlayingCard, y: PlayingCard) -> Box:
        names = self.notation.card(x), BODY("·"), self.notation.card(y), BODY("=")
        return row(*names, self.answer(self.game(x, y)), gap=1.2)

    def trick(self, x: PlayingCard, y: PlayingCard) -> Box:
        called = [self.answer(card) for card in self.game.trick(x, y)[2:]]
        unplayed = [frame("×", 15, 10)] * (TRICK_LENGTH - 2 - len(called))
        return row(self.cards(x, y), *called, *unplayed, gap=3)


def _in_pen(card: PlayingCard) -> Box:
    return row(ANSWER(rank_name(card.rank)), picture(pip(card.suit, PEN), 0.8 * ANSWER.size))


# The intro lesson: from the clock and the wheel to a whole trick.


def intro_example(script: Script, kit: Kit) -> Problem:
    """Uses a Club and small values, which need neither the clock nor the wheel."""
    x, y = PlayingCard("2", "C"), PlayingCard("3", "H")
    cards = kit.product_row(x, y)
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
    words = cayley_words()["key"]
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
    """A space for rough work, in which the key shows the steps."""
    words = script.words[kit.notation.steps_key(x, y)]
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


# The advanced lesson: the group behind the standard product.


def advanced_example(script: Script, kit: Kit) -> Problem:
    laws = cayley_words()
    rule = " ".join([laws["values"]["multiply"], script.words["minus"], laws["sign"]["negate"]])
    worked = kit.worked(*EXAMPLE)
    return script.problem(script.say(), BODY(rule, WIDTH), worked)


def group(script: Script, kit: Kit) -> Problem:
    # As cards, an Ace is a unit and a Queen is its negative.
    names = {
        PlayingCard(rank, suit): sign + kit.game.unit(suit)
        for rank, sign in (("A", ""), ("Q", "−"))
        for suit in SUITS
    }
    heads = [BODY("*{unit}*" if n[-1] != "1" else "{unit}", unit=n) for n in names.values()]
    rows = [[names[kit.game(x, y)] for y in names] for x in names]
    cells = [[h, *(space(z, 12, 7) for z in r)] for h, r in zip(heads, rows, strict=True)]
    figure = table([[BODY("·"), *heads], *cells], 14, 8).sized(WIDTH)
    return script.problem(script.ask("why", 3), script.say(), figure)


def inverses(script: Script, kit: Kit) -> Problem:
    cards = kit.deal(4, lambda *cards: len({card.suit for card in cards}) == len(SUITS))
    found = [(x, y) for x in cards for y in PACK if kit.game(x, y) == _IDENTITY]
    shown = spread(*(row(kit.cards(x), kit.answer(y), gap=2) for x, y in found), width=WIDTH)
    return script.problem(script.say(), shown, script.ask("why", 5))


def commuting(script: Script, kit: Kit) -> Problem:
    product = kit.game.working
    count = sum(product(x, y).result == product(y, x).result for x in PACK for y in PACK)
    king = PlayingCard("K", "S"), *kit.deal(1, lambda card: card.suit in "HD")
    pairs = kit.rng.sample([king, kit.pair(commuting=True), kit.pair(commuting=False)], 3)
    shown = [column(kit.equation(x, y), kit.equation(y, x), gap=2, align=1) for x, y in pairs]
    return script.problem(
        script.say(),
        spread(*shown, width=WIDTH - 20).sized(WIDTH),
        script.ask("why", 5, count=blank(count, 18)),
    )


def brackets(script: Script, kit: Kit) -> Problem:
    def bracketed(times: Product, x: PlayingCard, y: PlayingCard, z: PlayingCard) -> Cards:
        return times(times(x, y), z), times(x, times(y, z))

    _, *variations = _RULES.values()
    triple = kit.deal(3, lambda *cards: all(len({*bracketed(v, *cards)}) > 1 for v in variations))
    results = {name: bracketed(rule, *triple) for name, rule in _RULES.items()}
    cells = [
        [script.say(name), *(space(_in_pen(card), 20, 9) for card in both)]
        for name, both in results.items()
    ]
    answers = table([[*map(BODY, script.words["heads"])], *cells], (46, 26, 26), 9)
    figure = spread(kit.cards(*triple), answers, width=WIDTH)
    return script.problem(script.say(), figure, script.ask("why", 4))


def choice(script: Script, kit: Kit) -> Problem:
    puzzles = [_puzzle(kit, held) for held in (1, 2)]

    def shown(best: Cards, hand: Cards) -> Box:
        orders = kit.rng.sample([best, best[::-1]], 2)
        tricks = (ringed(kit.trick(*order), order == best, 1.2) for order in orders)
        held = row(script.say("hand"), *map(kit.notation.card, hand), gap=3)
        return column(held, spread(*tricks, width=WIDTH - 2), gap=3)

    return script.problem(
        script.say(), column(*(shown(*puzzle) for puzzle in puzzles), gap=6), script.ask()
    )


def _puzzle(kit: Kit, held: int) -> tuple[Cards, Cards]:
    """An opening, and a hand with `held` of the cards it calls for, but one fewer if reversed."""
    trick = kit.game.trick
    x, y = kit.deal(2, lambda x, y: len({*trick(x, y), *trick(y, x)}) == 2 * TRICK_LENGTH - 2)
    hand = kit.rng.sample(trick(x, y)[2:], held) + kit.rng.sample(trick(y, x)[2:], held - 1)
    others = [card for card in PACK if card not in (*trick(x, y), *trick(y, x))]
    hand += kit.rng.sample(others, 8 - len(hand))
    return (x, y), tuple(sorted(hand, key=PACK.index))
