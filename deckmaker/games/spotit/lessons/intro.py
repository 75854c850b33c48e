"""The first lesson: from spotting matches to making a deck."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise
from string import ascii_uppercase

from deckmaker.drawing.geometry import circle
from deckmaker.drawing.graphics import WHITE, Shape
from deckmaker.games.spotit.faces import highlighted
from deckmaker.games.spotit.lessons.kit import FANO_LINES, Kit, fano_plane
from deckmaker.handouts.gallery import symbol_box
from deckmaker.handouts.lesson import ANSWER, WIDTH, Problem, Script, blank, frame, ringed, space
from deckmaker.maths.difference_sets import translate
from deckmaker.typeset.boxes import QUIET, Box, column, grid, row, spread, table
from deckmaker.typeset.prose import BODY, HEADING
from deckmaker.wording import in_alphabet, series


def example(script: Script, kit: Kit) -> Problem:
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
    lines = [{points[place] for place in places} for places in FANO_LINES]
    strays = [trio for trio in map(set, combinations(points, 3)) if trio not in lines]
    offered = [*kit.rng.sample(lines[:-1], 2), lines[-1], *kit.rng.sample(strays, 3)]
    cards = [kit.rng.sample(sorted(trio), 3) for trio in kit.rng.sample(offered, 6)]
    shown = [ringed(kit.small_card(card, 24), set(card) in lines) for card in cards]
    plane = fano_plane([kit.symbol(p, 8, 17 if kit.has_words else 9) for p in points], 42)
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


PROBLEMS = example, matches, tally, seven_cards, fano, missing, own_deck
