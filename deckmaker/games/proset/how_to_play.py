"""ProSet's rules for players, as cards and as a sheet."""

from collections.abc import Sequence

from deckmaker.games.proset import ProSet
from deckmaker.handouts.boxes import Box, row
from deckmaker.handouts.rule_cards import SIZE, lay_out_cards
from deckmaker.handouts.rule_text import Paragraph, Section, card_box, section
from deckmaker.layout.faces import Face
from deckmaker.layout.shapes import CardShape
from deckmaker.progress import unreported
from deckmaker.resources import wording

_WORDS = wording("proset/rules")
_USUAL_DOTS = 6


def rule_cards(game: ProSet, shape: CardShape) -> list[Face]:
    example = row(*_cards(game, _set(game, 3), shape, 4.6 * SIZE), gap=0.4 * SIZE)
    idea = section(_WORDS["idea"])
    meaning, *calling = idea.blocks
    idea = Section(idea.heading, (meaning, example, Paragraph(_WORDS["examples"]["set"]), *calling))
    return lay_out_cards([idea, *_games(game), Section(None, _rulings(game))], shape)


def _games(game: ProSet) -> list[Section]:
    """One card more than there are dots always holds a set; twice as many hold three or four."""
    table = game.dots + 1
    return [
        section(_WORDS["any_size"], table=table, Table=_WORDS["numbers"][str(table)]),
        section(_WORDS["threes"], spread=2 * game.dots),
    ]


def _rulings(game: ProSet) -> tuple[Paragraph, ...]:
    ruling = Paragraph(_WORDS["our_ruling"], {"dots": game.dots}, small_print=True)
    return (ruling,) * (game.dots != _USUAL_DOTS)


def _set(game: ProSet, size: int) -> list[int]:
    """A set of cards, each of which shares a dot with the next, round in a ring."""
    cards = [0] * size
    for bit in range(max(size, game.dots - 1)):
        for place in bit, bit + 1:
            cards[place % size] |= 1 << bit
    return cards


def _cards(game: ProSet, vectors: Sequence[int], shape: CardShape, height: float) -> list[Box]:
    cards = [card for card in game.deal().cards if card.number in vectors]
    faces = game.draw(cards, shape, unreported).faces
    return [card_box(faces[vector], shape, height) for vector in vectors]
