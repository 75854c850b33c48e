"""The second lesson: cards are vectors over GF(2), and sets are dependences."""

from collections.abc import Sequence

from deckmaker.games.proset.lessons.kit import Kit
from deckmaker.games.proset.rules import leftover, sets_among
from deckmaker.handouts.answers import blank, ringed, space
from deckmaker.handouts.lesson import WIDTH, Problem, Script
from deckmaker.typeset.boxes import Box, grid, row, spread, table
from deckmaker.typeset.prose import BODY, HEADING

_CELL = 7.5


def example(script: Script, kit: Kit) -> Problem:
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


PROBLEMS = example, vectors, counting, always, not_always, no_threes, last_card
