"""The first lesson: from the wheel and the clock to a whole trick."""

from random import Random

from deckmaker.drawing.geometry import arc, at, circle, polar, polygon
from deckmaker.drawing.items import Item, Shape
from deckmaker.games.hamilternion.cayley import worked_example
from deckmaker.games.hamilternion.lessons import puzzles
from deckmaker.games.hamilternion.lessons.setting import Setting
from deckmaker.games.hamilternion.rules import MODULUS, PlayingCard, Product
from deckmaker.handouts.answers import blank
from deckmaker.handouts.boxes import INK, RULE, Box, column, label, row, spread
from deckmaker.handouts.lesson import WIDTH, Problem
from deckmaker.handouts.prose import BODY
from deckmaker.resources import wording

_DIAL = 44


def problems(page: Setting, chance: Random) -> tuple[Problem, ...]:
    makers = _wheel, _clock, _products, _order, _trick
    return (example(page), *(make(page, chance) for make in makers))


def example(page: Setting) -> Problem:
    game, rules = page.game, wording("hamilternion/cayley")
    x, y = PlayingCard("3", "S"), PlayingCard("7", "D")
    steps = [rules["values"][game.values], page.words["example"]["minus"]]
    text = BODY(f"{' '.join(steps)} {rules['sign'][game.sign]}", WIDTH)
    cards = row(page.cards(x, y), BODY("→"), page.cards(game(x, y)), gap=3)
    working = worked_example(page.notation, x, y, WIDTH - cards.width - 8)
    return page.problem("example", text, spread(cards, working, width=WIDTH))


def _wheel(page: Setting, chance: Random) -> Problem:
    units = [PlayingCard("A", suit) for suit in "HSD"]
    pairs = chance.sample([(x, y) for x in units for y in units], 9)
    named = [[puzzles.unit_name(c) for c in (x, y, Product()(x, y))] for x, y in pairs]
    sums = [BODY("*{x}* × *{y}* = {z}", x=x, y=y, z=blank(z)) for x, y, z in named]
    items: list[Item] = []
    for n, unit in enumerate(units):
        angle = 120 * n - 90
        head = polygon((-1.3, -1), (1.3, -1), (0, 2)).transformed(
            at(*polar(17, angle + 97), turn=angle + 97)
        )
        items += [Shape(arc((0, 0), 17, angle + 20, angle + 97), None, INK, 0.5), Shape(head, INK)]
        items.append(label(puzzles.unit_name(unit), 7, "italic").centred_at(*polar(17, angle)))
    return page.problem("wheel", _beside(items, sums), units=named)


def _clock(page: Setting, chance: Random) -> Problem:
    pairs = chance.sample([(a, b) for a in range(3, 10) for b in range(a + 2, 13)], 9)
    answers = [(a, b, a * b % MODULUS) for a, b in pairs]
    sums = [BODY("{a} × {b} → {c}", a=a, b=b, c=blank(c)) for a, b, c in answers]
    items: list[Item] = [Shape(circle(0, 0, 21), None, RULE, 0.5), Shape(circle(0, 0, 0.8), INK)]
    for hour in range(MODULUS):
        items.append(label(str(hour), 3.8).centred_at(*polar(17, 360 * hour / MODULUS - 90)))
    return page.problem("clock", _beside(items, sums), remainders=answers)


def _beside(dial: list[Item], sums: list[Box]) -> Box:
    figure = Box(_DIAL, _DIAL, (Box(0, 0, tuple(dial)).at(_DIAL / 2, _DIAL / 2),))
    return spread(figure, *(column(*sums[n::3], gap=6, align=1) for n in range(3)), width=WIDTH)


def _products(page: Setting, chance: Random) -> Problem:
    game = page.game
    pairs = [puzzles.pair(game, chance, commuting=n < 3) for n in range(6)]
    shown = [column(page.cards(*p), page.equation(*p), gap=3, align=0.5) for p in pairs]
    rows = spread(*shown[::2], width=WIDTH), spread(*shown[1::2], width=WIDTH)
    words = wording("hamilternion/cayley")["key"]
    signs = page.notation.sign_table(7.5, 7, (BODY(words["value"]), BODY(words["becomes"])))
    minus = column(BODY(page.words["products"]["minus"]), signs, gap=1.5)
    figures = spread(page.notation.suit_table(7), minus, width=WIDTH), *rows
    return page.problem("products", *figures, products=[(*p, game(*p)) for p in pairs])


def _order(page: Setting, chance: Random) -> Problem:
    game = page.game
    pairs = [puzzles.pair(game, chance, commuting=n < 2) for n in chance.sample(range(4), 4)]
    shown = [column(page.equation(x, y), page.equation(y, x), gap=3, align=1) for x, y in pairs]
    products = [(*order, game(*order)) for p in pairs for order in (p, p[::-1])]
    return page.problem("order", spread(*shown, width=WIDTH), products=products)


def _trick(page: Setting, chance: Random) -> Problem:
    x, y = puzzles.lively_opening(page.game, chance)
    both = spread(page.trick(x, y), page.trick(y, x), width=WIDTH)
    return page.problem("trick", both, tricks=[page.game.trick(x, y), page.game.trick(y, x)])
