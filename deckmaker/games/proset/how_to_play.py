"""ProSet's rules for players, as cards and as a sheet."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from deckmaker.cards.shapes import CardShape
from deckmaker.cards.slots import card_box
from deckmaker.games.proset import ProSet, face
from deckmaker.games.proset.rules import DOTS, dots_of, leftover, sets_among, table_size
from deckmaker.handouts.rule_cards import SIZE
from deckmaker.handouts.rule_sheet import (
    HIGHLIGHT,
    Band,
    Paragraph,
    RuleSheet,
    Section,
    captioned,
    section,
)
from deckmaker.typeset.boxes import INK, Box, column, label, picture, row
from deckmaker.wording import Wording, wording

_USUAL_DOTS = 6
_EXAMPLE_SIDE, _TABLE_SIDE = 32.0, 16.0
_TABLE_WIDTH = 80.0
_SEED = 1


def card_sections(game: ProSet, shape: CardShape) -> list[Section]:
    example = row(*_cards(game, _three_card_set(game), shape, 5.4 * SIZE), gap=0.4 * SIZE)
    example = example.within(0.6 * shape.width)
    idea = section(_words()["idea"])
    meaning, *calling = idea.blocks
    caption = Paragraph(_words()["examples"]["set"])
    idea = Section(idea.heading, (meaning, example, caption, *calling))
    return [idea, *_ways_to_play(game), Section(None, _rulings(game))]


def rule_sheet(game: ProSet) -> RuleSheet:
    words, good = _words()["examples"], _three_card_set(game)
    bad = [*good[:2], good[2] | 1]
    odd = row(*(_dot(game, name, 4.2) for name in dots_of(leftover(bad))))
    examples = [
        [Section(None, (_with_dot_counts(game, good), Paragraph(words["set"])))],
        [Section(None, (_with_dot_counts(game, bad), Paragraph(words["not_set"], {"odd": odd})))],
    ]
    any_size, threes = _ways_to_play(game)
    tables = [
        [any_size.opened_by(_table(game, 4, words["any_size"], original=False))],
        [threes.opened_by(_table(game, 3, words["threes"], original=True))],
    ]
    tips = [
        [section(_words()["tips"][name], cards=2**game.dots - 1)]
        for name in ("third", "lonely", "last")
    ]
    bands = [
        Band([[replace(section(_words()["idea"]), heading=None)]]),
        Band(examples),
        Band(tables, _words()["ways"]),
        Band(tips, _words()["tips"]["heading"]),
    ]
    small_print = [Paragraph(_words()["about"]), *_rulings(game)]
    return RuleSheet(_words()["title"], _words()["tagline"], bands, small_print)


def rule_text(game: ProSet) -> list[Section]:
    """The rules in words alone."""
    return [section(_words()["idea"]), *_ways_to_play(game), Section(None, _rulings(game))]


def _words() -> dict[str, Any]:
    return wording("proset/rules")


def _ways_to_play(game: ProSet) -> list[Section]:
    table = table_size(game.dots, original=False)
    return [
        section(_words()["any_size"], table=table, Table=_words()["numbers"][str(table)]),
        section(_words()["threes"], spread=table_size(game.dots, original=True)),
    ]


def _rulings(game: ProSet) -> tuple[Paragraph, ...]:
    if game.dots == _USUAL_DOTS:
        return ()
    return (Paragraph.of(_words()["our_ruling"], {"dots": game.dots}, small_print=True),)


def _three_card_set(game: ProSet) -> list[int]:
    """An example set, with each dot on two cards. The last dot is left off if it can be spared."""
    shown = range(max(3, game.dots - 1))
    return [sum(1 << bit for bit in shown if bit % 3 != without) for without in (1, 2, 0)]


def _dot(game: ProSet, name: str, side: float) -> Box:
    return picture(game.dot(DOTS.index(name)), side)


def _with_dot_counts(game: ProSet, vectors: Sequence[int]) -> Box:
    """Cards, over a count of each kind of dot on them."""
    counts = [
        row(_dot(game, name, 5), label(f"{sum(v >> bit & 1 for v in vectors)}", 4, "bold"), gap=1)
        for bit, name in enumerate(DOTS[: game.dots])
    ]
    cards = row(*_cards(game, vectors, game.card_shape(), _EXAMPLE_SIDE), gap=2.5)
    return column(cards, row(*counts, gap=3.5), gap=2, align=0.5)


def _table(game: ProSet, set_size: int, caption: Wording, *, original: bool) -> Box:
    """The cards on the table, in two rows, with a set of that size marked."""
    count, shuffler = table_size(game.dots, original=original), Random(_SEED)
    found = None
    while not found:
        vectors = shuffler.sample(range(1, 2**game.dots), count)
        found = next(sets_among(vectors, [set_size]), None)
    cards = _cards(game, vectors, game.card_shape(), _TABLE_SIDE)
    boxes = [
        card.framed(1.1, HIGHLIGHT, INK) if vector in found else card.framed(1.1, stroke=None)
        for vector, card in zip(vectors, cards, strict=True)
    ]
    half = (count + 1) // 2
    rows = column(row(*boxes[:half], gap=0.6), row(*boxes[half:], gap=0.6), gap=0.6, align=0.5)
    return captioned(rows.within(_TABLE_WIDTH), caption, count=set_size)


def _cards(game: ProSet, vectors: Sequence[int], shape: CardShape, height: float) -> list[Box]:
    return [card_box(face(vector, game, shape), shape, height) for vector in vectors]
