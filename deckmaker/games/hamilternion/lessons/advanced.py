"""The second lesson: the group behind the standard product."""

from deckmaker.games.hamilternion.lessons.kit import Cards, Kit, in_pen
from deckmaker.games.hamilternion.rules import PACK, SUITS, TRICK_LENGTH, PlayingCard, Product
from deckmaker.handouts.answers import blank, ringed, space
from deckmaker.handouts.lesson import WIDTH, Problem, Script
from deckmaker.typeset.boxes import Box, column, row, spread, table
from deckmaker.typeset.prose import BODY
from deckmaker.wording import wording

_IDENTITY = PlayingCard("A", "C")
_RULES = {"standard": Product(), "add": Product(values="add"), "invert": Product(sign="invert")}


def example(script: Script, kit: Kit) -> Problem:
    laws = wording("hamilternion/cayley")
    rule = " ".join([laws["values"]["multiply"], script.words["minus"], laws["sign"]["negate"]])
    worked = kit.worked(PlayingCard("3", "S"), PlayingCard("7", "D"))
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
        [script.say(name), *(space(in_pen(card), 20, 9) for card in both)]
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


PROBLEMS = example, group, inverses, commuting, brackets, choice
