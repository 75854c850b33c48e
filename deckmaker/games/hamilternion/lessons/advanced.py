"""The second lesson: the group behind the standard product."""

from random import Random

from deckmaker.games.hamilternion.lessons import puzzles
from deckmaker.games.hamilternion.lessons.intro import example
from deckmaker.games.hamilternion.lessons.setting import Setting
from deckmaker.games.hamilternion.rules import PACK, PlayingCard, Product
from deckmaker.handouts.answers import blank, ringed, space
from deckmaker.handouts.boxes import column, row, spread, table
from deckmaker.handouts.lesson import WIDTH, Problem
from deckmaker.handouts.prose import BODY

_IDENTITY = PlayingCard("A", "C")


def problems(page: Setting, chance: Random) -> tuple[Problem, ...]:
    opening = example(page), _group(page), _inverses(page, chance), _commuting(page)
    return (*opening, _brackets(page, chance), _choice(page, chance))


def _group(page: Setting) -> Problem:
    units, name = list(puzzles.signed_units()), puzzles.unit_name
    rows = [[(name(x), name(y), name(page.game(x, y))) for y in units] for x in units]
    heads = [BODY("*{unit}*", unit=name(unit)) for unit in units]
    cells = [[h, *(space(z, 12, 7) for *_, z in r)] for h, r in zip(heads, rows, strict=True)]
    grid = table([[BODY("·"), *heads], *cells], 14, 8).sized(WIDTH)
    return page.problem("group", grid, units=[entry for r in rows for entry in r])


def _inverses(page: Setting, chance: Random) -> Problem:
    cards = puzzles.drawn(chance, 4, lambda *cards: len({c.suit for c in cards}) == 4)
    found = [(x, y, _IDENTITY) for x in cards for y in PACK if page.game(x, y) == _IDENTITY]
    shown = [row(page.cards(x), page.answer(y), gap=2) for x, y, _ in found]
    return page.problem("inverses", spread(*shown, width=WIDTH), products=found)


def _commuting(page: Setting) -> Problem:
    product = page.game.working
    count = sum(product(x, y).result == product(y, x).result for x in PACK for y in PACK)
    question = BODY(page.words["commuting"]["count"], WIDTH, count=blank(count, 20))
    return page.problem("commuting", question, commuting=count)


def _brackets(page: Setting, chance: Random) -> Problem:
    rules = {"standard": Product(), "add": Product(values="add"), "invert": Product(sign="invert")}
    _, *variations = rules.values()
    x, y, z = puzzles.drawn(
        chance, 3, lambda x, y, z: all(p(p(x, y), z) != p(x, p(y, z)) for p in variations)
    )
    results = {name: (p(p(x, y), z), p(x, p(y, z))) for name, p in rules.items()}
    words = page.words["brackets"]
    cells = [
        [BODY(words[name]), *(space(page.notation.card(card), 20, 9) for card in both)]
        for name, both in results.items()
    ]
    grid = table([[BODY(head) for head in words["heads"]], *cells], (46, 26, 26), 10)
    figure = spread(page.cards(x, y, z), grid, width=WIDTH)
    return page.problem("brackets", figure, triple=(x, y, z), brackets=results)


def _choice(page: Setting, chance: Random) -> Problem:
    game = page.game
    best = puzzles.opening(game, chance)
    hand, orders = puzzles.hand_for(game, chance, best), chance.sample([best, best[::-1]], 2)
    shown = spread(*(ringed(page.trick(*order), order == best) for order in orders), width=WIDTH)
    figure = column(row(BODY(page.words["choice"]["hand"]), page.cards(*hand), gap=3), shown, gap=5)
    tricks = [game.trick(*order) for order in orders]
    return page.problem("choice", figure, tricks=tricks, hand=hand, best=best)
