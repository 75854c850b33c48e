"""Hamilternion's rules for players, as cards and as a sheet."""

from collections.abc import Sequence
from itertools import product as pairs

from deckmaker.games.hamilternion import Hamilternion
from deckmaker.games.hamilternion.rules import PlayingCard
from deckmaker.games.hamilternion.suits import Palette
from deckmaker.games.hamilternion.tables import VALUES, Notation, rank_of
from deckmaker.handouts.boxes import QUIET, Box, label, table
from deckmaker.handouts.rule_cards import SIZE, fits, lay_out_cards
from deckmaker.handouts.rule_text import Paragraph, Section, section
from deckmaker.layout.faces import Face
from deckmaker.layout.shapes import CardShape
from deckmaker.resources import wording

_WORDS = wording("hamilternion/rules")
_PRODUCT_WORDS = wording("hamilternion/cayley")
_OPENING = PlayingCard("3", "S"), PlayingCard("7", "D")
_HALVES = VALUES[:7], VALUES[7:]


def rule_cards(game: Hamilternion, shape: CardShape) -> list[Face]:
    notation = Notation(game, Palette(game.four_colour, game.ink), SIZE)
    value_tables = [notation.value_table(1.14 * SIZE, 1.14 * SIZE)]
    sign_tables = [_sign_table(notation, VALUES)]
    if not fits(value_tables[0], shape):
        value_tables = [_part_table(notation, *part) for part in pairs(_HALVES, repeat=2)]
        sign_tables = [_sign_table(notation, half) for half in _HALVES]
    value_heading = section(_WORDS["value_table"], operator=notation.operator)
    sections = [
        _idea(game),
        section(_WORDS["trick"]),
        section(_WORDS["suits"]).followed_by(notation.suit_table(1.7 * SIZE)),
        _values(game),
        _sign(game).followed_by(*sign_tables),
        _examples(notation),
        *(value_heading.followed_by(part) for part in value_tables),
        Section(None, _credits()),
    ]
    return lay_out_cards(sections, shape)


def _idea(game: Hamilternion) -> Section:
    variation = Paragraph(_WORDS["variation"], {"variation": game.variation})
    return section(_WORDS["idea"]).followed_by(*[variation] * bool(game.variation))


def _values(game: Hamilternion) -> Section:
    return section(_WORDS["values"]).followed_by(Paragraph(_PRODUCT_WORDS["values"][game.values]))


def _sign(game: Hamilternion) -> Section:
    return section(_WORDS["sign"]).followed_by(Paragraph(_PRODUCT_WORDS["sign"][game.sign]))


def _examples(notation: Notation) -> Section:
    words, examples = _WORDS["example"], []
    for left, right in _OPENING, _OPENING[::-1]:
        negative = notation.product.working(left, right).negative
        text = words["with_minus" if negative else "without_minus"]
        examples.append(Paragraph(text, notation.steps(left, right)))
    return section(words).followed_by(*examples)


def _credits() -> tuple[Paragraph, ...]:
    return tuple(Paragraph(_WORDS[key], small_print=True) for key in ("credit", "thanks"))


def _part_table(notation: Notation, rows: Sequence[int], columns: Sequence[int]) -> Box:
    """A part of the table of values, for a card too small for the whole."""
    size, combine = notation.size, notation.product.of_values
    cells = [[label(notation.operator, size, colour=QUIET), *_ranks(columns, size)]]
    for left, header in zip(rows, _ranks(rows, size), strict=True):
        cells.append([header, *(label(rank_of(combine(left, right)), size) for right in columns)])
    return table(cells, 1.2 * size, 1.1 * size)


def _sign_table(notation: Notation, values: Sequence[int]) -> Box:
    """Narrower than the Cayley sheet's, to go with a pocket table of values."""
    size = notation.size
    after = [label(rank_of(notation.product.under_minus(value)), size) for value in values]
    cells = [[Box(0, 0), *_ranks(values, size)], [label("−", size, "bold"), *after]]
    return table(cells, 1.14 * size, 1.4 * size)


def _ranks(values: Sequence[int], size: float) -> list[Box]:
    return [label(rank_of(value), size, "bold") for value in values]
