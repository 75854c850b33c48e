"""Routes for editing one Spot It card. The edits themselves stay in the page's project."""

import math
from dataclasses import replace
from typing import Any

from flask import Blueprint

from deckmaker.cards.layouts import CardLayout, layouts_to_records
from deckmaker.deck import Card
from deckmaker.drawing.geometry import at
from deckmaker.drawing.graphics import Page, Placed
from deckmaker.drawing.ink import in_ink
from deckmaker.drawing.svg import path_data
from deckmaker.games.spotit import SpotIt
from deckmaker.games.spotit.faces import label
from deckmaker.games.spotit.placing import body
from deckmaker.items.symbols import Symbol
from deckmaker.messages import DeckmakerError
from deckmaker.packing.pack import printed_hull
from deckmaker.studio import previews
from deckmaker.studio.games.spotit import views
from deckmaker.studio.messages import for_the_page
from deckmaker.studio.request_json import sent

routes = Blueprint("card_editor", __name__)

_PICTURE_SIDE = 1.2
"""Of a symbol's square picture, in longer sides of its box. An outline may overhang the box."""


@routes.post("/editor/cards")
def cards() -> list[dict[str, Any]]:
    game = views.sent_game()
    return [{"number": card.number, "state": _state(game, card)} for card in game.deal().cards]


@routes.post("/editor/pictures")
def pictures() -> dict[str, Any]:
    """What does not change as the card is edited."""
    game, card = _sent_card()
    shape, selection = game.card_shape(), game.selection()
    symbols = zip(selection.shown(card), _layout(game, card).places, strict=True)
    return {
        "width": shape.width,
        "height": shape.height,
        "margin": path_data(shape.grown(-game.margin).outline),
        "blank": previews.card_image(label(game, selection, card, shape), shape, game.ink),
        "pictureSide": _PICTURE_SIDE,
        "symbols": [_picture(symbol, place.size, game.ink) for symbol, place in symbols],
    }


@routes.post("/editor/layout")
def layout() -> dict[str, Any]:
    """The card as it will print, and what is wrong with that."""
    game, card = _sent_card()
    return {
        "layout": _record(_layout(game, card)),
        "state": _state(game, card),
        "flaws": [
            {"positions": flaw.positions, "text": for_the_page(flaw.text)}
            for flaw in game.placer().flaws(card)
        ],
    }


@routes.post("/editor/repacked")
def repacked() -> dict[str, Any]:
    game, card = _sent_card()
    return _record(game.placer().repacked(card, sent("seed", int)))


@routes.post("/editor/shuffled")
def shuffled() -> dict[str, Any]:
    game, card = _sent_card()
    return _record(game.placer().shuffled(card, sent("seed", int)))


def _sent_card() -> tuple[SpotIt, Card]:
    game, number = views.sent_game(), sent("number", int)
    for card in game.deal().cards:
        if card.number == number:
            return game, card
    raise DeckmakerError(f"The deck has no card {number}.")


def _state(game: SpotIt, card: Card) -> str:
    if all(edit.number != card.number for edit in game.stored.edits):
        return "packed"
    if not (placer := game.placer()).is_edited(card):
        return "unused"
    return "flawed" if placer.flaws(card) else "edited"


def _layout(game: SpotIt, card: Card) -> CardLayout:
    return game.placer().layouts([card])[0]


def _record(layout: CardLayout) -> dict[str, Any]:
    return layouts_to_records([replace(layout, made_from="")])[0]


def _picture(symbol: Symbol, size: float, ink: str) -> dict[str, Any]:
    """The hull is about the centre of the artwork's box, in lengths of its longer side."""
    art, side = symbol.art, _PICTURE_SIDE * size
    unit = at(0, 0, scale=1 / max(art.width, art.height)) @ at(-art.width / 2, -art.height / 2)
    placed = Placed(art, at(side / 2, side / 2, scale=size) @ unit)
    return {
        "label": symbol.form.label or symbol.name,
        "image": previews.page_image(Page(side, side, in_ink((placed,), ink)), math.inf),
        "hull": [(round(x, 3), round(y, 3)) for x, y in printed_hull(body(art), unit)],
    }
