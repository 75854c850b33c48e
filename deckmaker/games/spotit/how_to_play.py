"""Spot It's rules for players, as cards and as a sheet."""

from typing import Any

from deckmaker.games.spotit import SpotIt
from deckmaker.handouts.rule_cards import lay_out_cards
from deckmaker.handouts.rule_text import Paragraph, Section, section
from deckmaker.layout.faces import Face
from deckmaker.layout.shapes import CardShape
from deckmaker.resources import wording
from deckmaker.symbols.symbol import credits

_WORDS = wording("spotit/rules")


def rule_cards(game: SpotIt, shape: CardShape) -> list[Face]:
    words = _words(game)
    ways = [section(words[way]) for way in words["on_cards"]]
    return lay_out_cards([_idea(game), *ways, Section(None, _credits(game))], shape)


def _words(game: SpotIt) -> Any:
    return _WORDS["pairs" if game.pairs else "single"]


def _idea(game: SpotIt) -> Section:
    words, plan = _words(game), game.selection().plan
    idea = section(words["idea"], symbols=plan.symbols)
    return idea.followed_by(Paragraph(words["decoys"])) if plan.has_decoys else idea


def _credits(game: SpotIt) -> tuple[Paragraph, ...]:
    credit = credits(game.selection().all_symbols)
    lines = [_WORDS["art"]] * bool(credit) + [_WORDS["trademark"]]
    return tuple(Paragraph(line, {"credit": credit}, small_print=True) for line in lines)
