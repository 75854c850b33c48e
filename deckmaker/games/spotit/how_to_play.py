"""Spot It's rules for players, as cards and as a sheet."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from deckmaker.cards.shapes import CardShape, Face
from deckmaker.cards.slots import card_box
from deckmaker.deck import Card
from deckmaker.games.spotit import SpotIt
from deckmaker.games.spotit.faces import highlighted
from deckmaker.games.spotit.rules import PILES
from deckmaker.handouts.gallery import symbol_box
from deckmaker.handouts.rule_sheet import Band, Paragraph, RuleSheet, Section, captioned, section
from deckmaker.items.item import Word
from deckmaker.items.symbols import credits
from deckmaker.progress import unreported
from deckmaker.typeset.boxes import QUIET, Box, label, row
from deckmaker.wording import wording

_CATALOGUE = "spotit/rules"
_EXAMPLE_SIDE, _DIAGRAM_SIDE = 56.0, 14.0
_CARDS_IN_A_STACK = 3


def card_sections(game: SpotIt, shape: CardShape) -> list[Section]:
    words = _words(game)
    ways = [section(words[way]) for way in words["on_cards"]]
    return [_idea(game), *ways, Section(None, _credits(game))]


def rule_sheet(game: SpotIt) -> RuleSheet:
    words, shape, cards = _words(game), game.card_shape(), _example_cards(game)
    drawn = game.draw(cards, shape, unreported).faces
    faces = [drawn[card.number] for card in cards]
    idea = replace(_idea(game), heading=None)
    ways = [
        [section(words[way]).opened_by(_diagram(words[way]["diagram"], faces, shape))]
        for way in words["on_sheet"]
    ]
    bands = [
        Band([[idea, _example(game, cards, faces, shape)]]),
        Band(ways[:3], wording(_CATALOGUE)["ways"]),
        Band(ways[3:]),
    ]
    answers = [_answer(game, "answer", cards[1], card) for card in cards[2:]]
    return RuleSheet(words["idea"]["heading"], words["tagline"], bands, [*answers, *_credits(game)])


def rule_text(game: SpotIt) -> list[Section]:
    """The rules in words alone."""
    ways = [section(_words(game)[way]) for way in ("collector", "clock")]
    return [_idea(game), *ways]


def _words(game: SpotIt) -> Any:
    return wording(_CATALOGUE)["pairs" if game.selection().has_piles else "single"]


def _idea(game: SpotIt) -> Section:
    words, selection = _words(game), game.selection()
    # The rule of a pairs deck counts the items on a card of the first pile.
    sizes = [len(card.symbols) for card in selection.deck.cards if card.pile != PILES[1]]
    fewest, most = min(sizes), max(sizes)
    between = wording(_CATALOGUE)["two_sizes" if most == fewest + 1 else "many_sizes"]
    idea = section(words["idea"], symbols=between.format(fewest, most) if fewest < most else most)
    if selection.has_forms:
        idea = idea.followed_by(Paragraph(words["forms"]))
    has_decoys = selection.plane and selection.plane.has_decoys
    return idea.followed_by(Paragraph(words["decoys"])) if has_decoys else idea


def _credits(game: SpotIt) -> tuple[Paragraph, ...]:
    credit = credits(game.selection().all_symbols)
    trademark = wording(_CATALOGUE)["trademark"]
    lines = ["{credit}", trademark] if credit else [trademark]
    return tuple(Paragraph(line, {"credit": credit}, small_print=True) for line in lines)


def _example_cards(game: SpotIt) -> list[Card]:
    """Two cards to compare and, if the deck has one, a third that matches the second otherwise."""
    cards = sorted(game.deal().cards, key=lambda card: card.pile or "")
    selection, second = game.selection(), cards[-1]
    others = [card for card in cards[:-1] if not card.pile or card.pile != second.pile]
    first = next((card for card in others if _is_unlike(game, card, second)), others[0])
    shared = selection.meeting(first, second)
    thirds = [card for card in others if selection.meeting(card, second) != shared]
    return [first, second, *thirds[:1]]


def _is_unlike(game: SpotIt, left: Card, right: Card) -> bool:
    """Whether two cards of a single pile show their match in different forms."""
    on_left, on_right = game.selection().match(left, right)
    return not left.pile and on_left.name != on_right.name


def _answer(game: SpotIt, key: str, left: Card, right: Card, then: str = "") -> Paragraph:
    words = _words(game)["unlike"] if _is_unlike(game, left, right) else _words(game)
    on_left, on_right = (
        symbol.name if isinstance(symbol.form.content, Word) else symbol_box(symbol, 5.5)
        for symbol in game.selection().match(left, right)
    )
    text = f"{words[key]} {then}".rstrip()
    return Paragraph(text, {"left": on_left, "right": on_right})


def _example(
    game: SpotIt, cards: Sequence[Card], faces: Sequence[Face], shape: CardShape
) -> Section:
    words = _words(game)
    point = game.selection().meeting(*cards[:2])
    matched = [game.selection().symbols(card.pile)[point] for card in cards[:2]]
    ringed = [highlighted(face, symbol.name) for face, symbol in zip(faces, matched, strict=False)]
    boxes = [card_box(face, shape, _EXAMPLE_SIDE) for face in (*ringed, *faces[2:])]
    text = _answer(game, "example", cards[0], cards[1], words["puzzle"] if cards[2:] else "")
    return Section(None, (row(*boxes, gap=5), text))


def _diagram(parts: Sequence[str | dict[str, Any]], faces: Sequence[Face], shape: CardShape) -> Box:
    """Draws the table for one way to play: named cards and stacks, with signs between them."""
    boxes = []
    for part in parts:
        if isinstance(part, str):
            boxes.append(label(part, 5, "bold", QUIET).sized(height=_DIAGRAM_SIDE))
            continue
        card = card_box(faces[part["card"] % len(faces)], shape, _DIAGRAM_SIDE)
        card = card.sized(height=_DIAGRAM_SIDE)
        if part.get("stack"):
            blank = card_box((), shape, _DIAGRAM_SIDE).sized(height=_DIAGRAM_SIDE)
            under = [blank.at(0.7 * n, 0) for n in range(_CARDS_IN_A_STACK, 0, -1)]
            card = Box(card.width + 0.7 * len(under), card.height, (*under, *card.graphics))
        boxes.append(captioned(card, part.get("name", "")))
    return row(*boxes, gap=1, align=0)
