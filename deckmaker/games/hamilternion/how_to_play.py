"""Hamilternion's rules for players, as cards and as a sheet."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from itertools import product as pairs
from typing import Any, Literal

from deckmaker.cards.shapes import CardShape
from deckmaker.cards.slots import card_box
from deckmaker.games.hamilternion import Hamilternion
from deckmaker.games.hamilternion.notation import EXAMPLE, VALUES, Notation, cayley_words
from deckmaker.games.hamilternion.rules import PlayingCard, Product, choices, variation_name
from deckmaker.handouts.rule_cards import SIZE, fits
from deckmaker.handouts.rule_sheet import Band, Paragraph, RuleSheet, Section, captioned, section
from deckmaker.typeset.boxes import Box, column, label, row, table
from deckmaker.units import Size
from deckmaker.wording import wording

Stage = Literal["lead", "order", "third", "fourth", "gathered"]

_VARIATIONS = {
    "add": (Product(values="add"), EXAMPLE),
    "invert": (Product(sign="invert"), (PlayingCard("2", "H"), PlayingCard("A", "H"))),
    "dihedral": (Product(group="dihedral"), EXAMPLE),
}
_TRICK_CARD = Size(18, 26)
_CELL = 1.14 * SIZE
"""Just wide enough for a 10."""
_HALVES = VALUES[:7], VALUES[7:]


def card_sections(game: Hamilternion, shape: CardShape) -> list[Section]:
    notation = Notation.of(game, SIZE)
    stretch = min(max(1, shape.height / shape.width), 1.3) if shape.is_box else 1
    value_tables = [notation.value_table(_CELL, stretch * _CELL)]
    sign_tables = [_sign_table(notation, VALUES)]
    if not fits(value_tables[0], shape):
        quarters = (notation.value_cells(*part) for part in pairs(_HALVES, repeat=2))
        value_tables = [table(cells, 1.2 * SIZE, 1.1 * SIZE) for cells in quarters]
        sign_tables = [_sign_table(notation, half) for half in _HALVES]
    value_heading = section(_words()["value_table"], operator=game.operator)
    return [
        _idea(game),
        section(_words()["trick"]),
        Section(None, _credits()),
        section(_words()["suits"]).opened_by(notation.suit_table(1.7 * SIZE)),
        _values(game),
        _sign(game).followed_by(*sign_tables),
        _examples(notation),
        *(value_heading.followed_by(part) for part in value_tables),
    ]


def rule_sheet(game: Hamilternion) -> RuleSheet:
    notation = Notation.of(game)
    idea = replace(_idea(game), heading=None)
    trick = replace(section(_words()["trick"]), heading=None)
    suits = section(_words()["suits"]).followed_by(
        notation.suit_table(6.4), Paragraph(_words()["meaning"][game.group], small_print=True)
    )
    values = _values(game).followed_by(replace(notation, size=3.2).value_table(5, 3.9))
    sign = _sign(game).followed_by(_sign_table(notation, VALUES))
    variations = [[_variation(notation, name)] for name in _VARIATIONS]
    bands = [
        Band([[idea, trick], [Section(None, (_both_orders(game, notation),))]], shares=(5, 3)),
        Band([[suits], [values], [sign, _examples(notation)]], _words()["product"], (4, 5, 5)),
    ]
    ways = [[section(way)] for way in _words()["plays"]["ways"]]
    aside = [Band(ways, _words()["variations"]), Band(variations, shares=(4, 5, 5))]
    return RuleSheet(_words()["title"], _words()["tagline"], bands, _credits(), aside)


def rule_text(game: Hamilternion) -> list[Section]:
    """The rules in words alone."""
    meaning = Paragraph(cayley_words()["group"][game.group])
    suits = replace(section(_words()["suits"]), blocks=(meaning,))
    ways = map(section, _words()["plays"]["ways"])
    return [
        *(_idea(game), section(_words()["trick"]), suits, _values(game), _sign(game)),
        *(section(_words()["plays"]), *ways, Section(None, _credits())),
    ]


def guidance(game: Hamilternion, stage: Stage) -> Section:
    """The part of the rules that a newcomer needs at one stage of a trick."""
    opening, product, supplying, ending, advice, _ = section(_words()["trick"]).blocks
    meaning = Paragraph(_words()["meaning"][game.group])
    blocks = {
        "lead": (*_idea(game).blocks, opening),
        "order": (product, advice),
        "third": (meaning, *_values(game).blocks),
        "fourth": (supplying,),
        "gathered": (ending,),
    }
    return Section(None, blocks[stage])


def _both_orders(game: Hamilternion, notation: Notation) -> Box:
    tricks = [_trick(game, notation, opening) for opening in (EXAMPLE, EXAMPLE[::-1])]
    return captioned(column(*tricks, gap=2), _words()["orders"]["caption"])


def _trick(game: Hamilternion, notation: Notation, opening: Sequence[PlayingCard]) -> Box:
    played = game.trick(*opening)
    captions = [label(text, 3) for text in _words()["orders"]["places"]]
    for left, right in pairwise(map(replace(notation, size=3).card, played[:-1])):
        captions.append(row(left, label("·", 3), right))
    shape = game.card_shape()
    faces = (game.face(card, shape) for card in played)
    boxes = [card_box(drawn, shape, _TRICK_CARD.height).within(*_TRICK_CARD) for drawn in faces]
    return row(
        *(column(*pair, gap=0.8, align=0.5) for pair in zip(boxes, captions, strict=True)), gap=2
    )


def _variation(notation: Notation, name: str) -> Section:
    """Explains one variation, with an example that varies nothing else."""
    product, cards = _VARIATIONS[name]
    words = _words()["products"][name]
    text = section(words, **replace(notation, product=product).steps(*cards))
    if name not in choices(notation.product):
        return text
    heading = Paragraph(_words()["products"]["in_use"], {"name": words["heading"]})
    return replace(text, heading=heading)


def _idea(game: Hamilternion) -> Section:
    idea, variation = section(_words()["idea"]), variation_name(game)
    if not variation:
        return idea
    rulings = [text for name, text in _words()["rulings"].items() if name in choices(game)]
    text = " ".join([_words()["variation"], *rulings])
    return idea.followed_by(Paragraph(text, {"variation": variation}))


def _words() -> dict[str, Any]:
    return wording("hamilternion/rules")


def _values(game: Hamilternion) -> Section:
    text = " ".join([cayley_words()["values"][game.values], _words()["values"]["mod"]])
    return section(_words()["values"]).followed_by(Paragraph(text))


def _sign(game: Hamilternion) -> Section:
    return section(_words()["sign"]).followed_by(Paragraph(cayley_words()["sign"][game.sign]))


def _examples(notation: Notation) -> Section:
    words, orders = _words()["example"], (EXAMPLE, EXAMPLE[::-1])
    examples = (Paragraph(words[notation.steps_key(*p)], notation.steps(*p)) for p in orders)
    return section(words).followed_by(*examples)


def _credits() -> tuple[Paragraph, ...]:
    return tuple(Paragraph(_words()[key], small_print=True) for key in ("credit", "thanks"))


def _sign_table(notation: Notation, values: Sequence[int]) -> Box:
    """A narrower table of signs than the Cayley sheet's, to go with a pocket table of values."""
    headers = Box(0, 0), label("−", notation.size, "bold")
    return table(notation.sign_cells(values, headers), 1.14 * notation.size, 1.4 * notation.size)
