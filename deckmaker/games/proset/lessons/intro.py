"""The first lesson: from the third card to odd and even, and binary numbers."""

from string import ascii_uppercase

from deckmaker.games.proset.lessons.kit import Kit
from deckmaker.games.proset.rules import leftover, sets_among
from deckmaker.handouts.answers import blank, ringed, space
from deckmaker.handouts.lesson import WIDTH, Problem, Script
from deckmaker.typeset.boxes import TINT, Box, column, grid, row, spread, table
from deckmaker.typeset.prose import BODY, HEADING
from deckmaker.wording import in_alphabet, series


def example(script: Script, kit: Kit) -> Problem:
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


PROBLEMS = example, third, layout, parity, binary, whole_deck
