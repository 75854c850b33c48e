"""Routes that show a deck's cards and the mathematics in them."""

from typing import Any, TypeVar

from flask import Blueprint

from deckmaker.cards.faces import Face
from deckmaker.deck import Card
from deckmaker.drawing.graphics import Page, Placed
from deckmaker.drawing.ink import in_ink
from deckmaker.drawing.svg import path_data
from deckmaker.errors import DeckmakerError
from deckmaker.games import check
from deckmaker.games.game import Game
from deckmaker.games.hamilternion import Hamilternion
from deckmaker.games.hamilternion.rules import PACK, SUIT_NAMES, SUIT_SIGNS, PlayingCard, Product
from deckmaker.games.proset import ProSet
from deckmaker.games.proset.dots import dot
from deckmaker.games.proset.rules import DOTS, dots_of, leftover, vector_of
from deckmaker.games.spotit import SpotIt
from deckmaker.games.spotit.rules import match
from deckmaker.packing.pack import printed_hull
from deckmaker.studio import previews
from deckmaker.studio.design import sent, sent_design

routes = Blueprint("explore", __name__)

G = TypeVar("G", bound=Game)


def sent_game(kind: type[G]) -> G:
    game = sent_design().game
    if not isinstance(game, kind):
        raise DeckmakerError(f"This needs a {kind.label} deck.")
    return game


def _sent_cards(game: Game) -> list[Card]:
    """The cards whose numbers were sent, in that order."""
    cards = game.deal().cards
    return [card for number in sent("numbers", list) for card in cards if card.number == number]


@routes.post("/deck")
def deck() -> dict[str, Any]:
    game = sent_design().game
    dealt, shape = game.deal(), game.card_shape()
    return {
        "width": shape.width,
        "height": shape.height,
        "outline": path_data(shape.outline),
        "cards": [
            {"number": card.number, "symbols": card.symbols, "pile": card.pile}
            for card in dealt.cards
        ],
        "differenceSet": dealt.details.get("difference_set"),
    }


@routes.post("/faces")
def faces() -> list[dict[str, Any]]:
    game = sent_design().game
    cards = _sent_cards(game)
    artwork = previews.artwork(game, cards)
    return [
        {
            "number": card.number,
            "image": previews.card_image(face, artwork.shape, game.ink),
            **(_spots(game, card, face) if isinstance(game, SpotIt) else {}),
        }
        for card, face in zip(cards, (artwork.faces[card.number] for card in cards), strict=True)
    ]


def _spots(game: SpotIt, card: Card, face: Face) -> dict[str, Any]:
    """Where each symbol lies, and which point of the plane it is."""
    selection, shift = game.selection(), card.number - 1
    placed = (graphic for graphic in face if isinstance(graphic, Placed))
    spots = [
        {
            "name": graphic.name,
            "label": selection.symbols(card.pile)[point].caption or graphic.name,
            "point": selection.point_number(point),
            "hull": [
                (round(x, 2), round(y, 2)) for x, y in printed_hull(graphic.art, graphic.matrix)
            ],
        }
        for graphic, point in zip(placed, selection.points(card), strict=True)
    ]
    return {"spots": spots, "line": f"D + {shift}" if selection.plane else ""}


@routes.post("/spotit/match")
def matching() -> dict[str, Any]:
    game = sent_game(SpotIt)
    cards = _sent_cards(game)
    if len(set(cards)) != 2 or len(cards) != 2:
        raise DeckmakerError("Choose two different cards.")
    return {"symbols": match(game.deal(), *cards)}


@routes.post("/spotit/check")
def checking() -> dict[str, Any]:
    game = sent_game(SpotIt)
    dealt, selection = game.deal(), game.selection()
    verdict = check(dealt)
    return {
        "ok": verdict.ok,
        "findings": [*(verdict.problems or [f"Checked: {verdict.checked}."]), *verdict.remarks],
        "points": [symbol.name for symbol in selection.symbols()],
        "rows": [{"number": c.number, "points": selection.points(c)} for c in dealt.cards],
    }


@routes.post("/proset/parity")
def parity() -> dict[str, Any]:
    game = sent_game(ProSet)
    cards = set(_sent_cards(game))
    odd = leftover(vector_of(card.symbols) for card in cards)
    counts = {dot: sum(dot in card.symbols for card in cards) for dot in DOTS[: game.dots]}
    return {
        "dots": [
            {
                "name": dot,
                "count": count,
                "odd": dot in dots_of(odd),
                "image": _dot_image(game, dot),
            }
            for dot, count in counts.items()
        ],
        "isSet": bool(cards) and not odd,
        "missing": odd or None,
        "isChosen": odd in [card.number for card in cards],
    }


def _dot_image(game: ProSet, name: str) -> str:
    art = dot(name, hollow=game.ink == "outline")
    return previews.page_image(Page(art.width, art.height, in_ink([Placed(art)], game.ink)))


@routes.post("/hamilternion/table")
def table() -> dict[str, Any]:
    """Products as card numbers, by row and column."""
    game, number = sent_game(Hamilternion), {card: n for n, card in enumerate(PACK, 1)}
    rows = [[number[game.working(left, right).result] for right in PACK] for left in PACK]
    suits = [[number[card] for card in PACK if card.suit == suit] for suit in SUIT_NAMES]
    return {"names": [written(card) for card in PACK], "suits": suits, "rows": rows}


@routes.post("/hamilternion/products")
def products() -> list[dict[str, Any]]:
    game = sent_game(Hamilternion)
    cards = [PlayingCard.parse(*card.symbols) for card in _sent_cards(game)]
    if len(cards) != 2:
        raise DeckmakerError("Choose two cards.")
    return [explained(game, *cards), explained(game, *reversed(cards))]


def written(card: PlayingCard) -> str:
    # The selector asks for the plain sign, not an emoji.
    return f"{card.rank}{SUIT_SIGNS[card.suit]}\ufe0e"


def explained(product: Product, left: PlayingCard, right: PlayingCard) -> dict[str, Any]:
    working, unit = product.working(left, right), product.unit
    result = working.result
    steps = [
        f"Suits: {unit(left.suit)} · {unit(right.suit)} = {'−' * working.negative}"
        f"{unit(result.suit)}, so {SUIT_NAMES[result.suit]}.",
        f"Values: {product.arithmetic(left, right)}.",
    ]
    if working.negative:
        steps.append(f"The minus sign turns {working.residue} into {result.value}.")
    return {
        "cards": [PACK.index(card) + 1 for card in (left, right, result)],
        "sum": f"{written(left)} · {written(right)} = {written(result)}",
        "steps": steps,
    }
