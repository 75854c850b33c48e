"""Routes that give a deck's cards to the views that explore and play it."""

from hashlib import sha256
from typing import Any

from flask import Blueprint

from deckmaker.drawing.svg import path_data
from deckmaker.studio import previews
from deckmaker.studio.games import views_of
from deckmaker.studio.request_json import sent_project
from deckmaker.studio.views import described_section, sent_cards

routes = Blueprint("explore", __name__)


@routes.post("/deck")
def deck() -> dict[str, Any]:
    views = views_of(type(sent_project().game))
    game = views.sent_game()
    dealt, shape = game.deal(), game.card_shape()
    deal = repr((dealt.cards, views.rules_of_play(game)))
    return {
        "fingerprint": sha256(deal.encode()).hexdigest(),
        "width": shape.width,
        "height": shape.height,
        "outline": path_data(shape.outline),
        "cards": [
            {"number": card.number, "symbols": views.symbol_names(game, card), "pile": card.pile}
            for card in dealt.cards
        ],
        "differenceSet": dealt.details.get("difference_set"),
    }


@routes.post("/faces")
def faces() -> list[dict[str, Any]]:
    views = views_of(type(sent_project().game))
    game = views.sent_game()
    cards = sent_cards(game)
    artwork = previews.artwork(game, cards)
    return [
        {
            "number": card.number,
            "image": previews.card_image(face, artwork.shape, game.ink),
            **views.about_face(game, card, face),
        }
        for card, face in zip(cards, (artwork.faces[card.number] for card in cards), strict=True)
    ]


@routes.post("/how-to-play")
def how_to_play() -> list[dict[str, Any]]:
    views = views_of(type(sent_project().game))
    return list(map(described_section, views.rule_text(views.sent_game())))
