"""Hamilternion in the studio: its Cayley table, its products and its play."""

from dataclasses import replace
from typing import Any, ClassVar

from deckmaker.games.hamilternion import Cayley, Hamilternion
from deckmaker.games.hamilternion.how_to_play import Stage, guidance, rule_text
from deckmaker.games.hamilternion.notation import Palette
from deckmaker.games.hamilternion.rules import (
    PACK,
    SUIT_NAMES,
    SUIT_SIGNS,
    Call,
    HamilternionPlay,
    HamilternionRules,
    Move,
    PlayingCard,
    Product,
    computer_move,
)
from deckmaker.games.turns import IllegalMoveError
from deckmaker.handouts.rule_sheet import Section
from deckmaker.messages import DeckmakerError
from deckmaker.options import declared_options, options_from
from deckmaker.pipeline.documents import build_cayley, unused_by_cayley
from deckmaker.safe_write import Report
from deckmaker.studio.builders import Builder, Offer, Order, unused_note
from deckmaker.studio.forms import described
from deckmaker.studio.request_json import sent
from deckmaker.studio.views import Views, described_section, sent_cards, sent_players

_COMPUTER = 1


def _cayley(order: Order) -> Report:
    unused = unused_by_cayley(options_from(Cayley, order.values), None)
    values = {name: value for name, value in order.values.items() if name not in unused}
    report = build_cayley(order.folder, options_from(Cayley, values))
    return replace(report, notes=(*unused_note([*unused]), *report.notes))


_CAYLEY_OFFERS = (
    Offer("Cayley sheet", {}),
    Offer("Cayley sheet, large", {"large": True}),
    Offer("Cayley table as CSV", {"format": "csv"}),
)


class _Views(Views[Hamilternion]):
    tabs = ("explore", "play")
    up_front = ("courts", "four_colour", "plain")
    downloads: ClassVar = {"cayley": Builder(_cayley, _CAYLEY_OFFERS)}

    def rule_text(self, game: Hamilternion) -> list[Section]:
        return rule_text(replace(game, **_product_of(_sent_rules(game))))

    def schema(self) -> dict[str, Any]:
        return {
            "cayley": described(declared_options(Cayley)),
            "hamilternionRules": described(declared_options(HamilternionRules)),
        }

    def rules_of_play(self, game: Hamilternion) -> HamilternionRules:
        return options_from(HamilternionRules, vars(game))


views = _Views(Hamilternion)
routes = views.routes


@routes.post("/table")
def table() -> dict[str, Any]:
    """Products as card numbers, by row and column."""
    game, number = views.sent_game(), {card: n for n, card in enumerate(PACK, 1)}
    rows = [[number[game.working(left, right).result] for right in PACK] for left in PACK]
    suits = [[number[card] for card in PACK if card.suit == suit] for suit in SUIT_NAMES]
    return {
        "names": [written(card) for card in PACK],
        "suits": suits,
        "colours": list(map(Palette(game.four_colour, game.ink).colour, SUIT_NAMES)),
        "variation": game.variation,
        "rows": rows,
    }


@routes.post("/products")
def products() -> list[dict[str, Any]]:
    game = views.sent_game()
    cards = [PlayingCard.parse(*card.symbols) for card in sent_cards(game)]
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
        f"Suits: {SUIT_NAMES[left.suit]} · {SUIT_NAMES[right.suit]} is "
        f"{unit(left.suit)} · {unit(right.suit)} = {'−' * working.negative}"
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


@routes.post("/play")
def playing() -> dict[str, Any]:
    """A move is its place in the list of legal moves."""
    game = views.sent_game()
    play, tricks = HamilternionPlay.start(_sent_rules(game), seed=sent("seed", int)), 0
    for place in sent("moves", list):
        if not isinstance(place, int) or place not in range(len(play.moves())):
            raise IllegalMoveError("That move is not open to the leader now.")
        tricks += not play.trick
        play = play.play(play.moves()[place])
    product = _product_of(play.rules)
    guide = guidance(replace(game, **product), _stage(play)) if tricks <= 1 else None
    alone = sent_players() == 1
    computers_turn = alone and play.leader == _COMPUTER and not play.is_over
    return {
        "product": product,
        "guide": guide and described_section(guide),
        "leader": play.leader,
        "trickLeader": play.leader if play.trick else 1 - play.leader,
        "hand": _numbers(sorted(play.hands[0 if alone else play.leader], key=PACK.index)),
        "held": [len(hand) for hand in play.hands],
        "piles": [_numbers(sorted(pile, key=PACK.index)) for pile in play.piles],
        "trick": _numbers(play.trick or play.last_trick),
        "gathered": not play.trick,
        "calls": list(map(_described_call, play.calls)),
        "moves": [] if computers_turn else [_described_move(play, move) for move in play.moves()],
        "computerMove": play.moves().index(computer_move(play)) if computers_turn else None,
        "scores": play.scores,
        "winners": play.winners,
    }


def _sent_rules(game: Hamilternion) -> HamilternionRules:
    return options_from(HamilternionRules, vars(game) | sent("settings", dict))


def _product_of(rules: HamilternionRules) -> dict[str, Any]:
    return {option.name: getattr(rules, option.name) for option in declared_options(Product)}


def _stage(play: HamilternionPlay) -> Stage:
    if not play.trick:
        return "gathered" if play.last_trick else "lead"
    if not play.ordered:
        return "order"
    return "fourth" if play.calls else "third"


def _numbers(cards: list[PlayingCard] | tuple[PlayingCard, ...]) -> list[int]:
    return [PACK.index(card) + 1 for card in cards]


def _described_call(call: Call) -> dict[str, Any]:
    return {**explained(call.product, call.left, call.right), "source": call.source}


def _outlook(play: HamilternionPlay, move: Move) -> list[dict[str, Any]]:
    """The cards that an order or an operation would call for, up to the leader's next choice."""
    if move.action in ("lead", "pick"):
        return []
    after = play.play(move)
    while move.action == "first" and after.trick and len(after.moves()) == 1:
        after = after.play(after.moves()[0])
    calls = after.calls[len(play.calls) :] if len(play.moves()) > 1 else ()
    return [
        {"name": written(call.card), "number": _numbers([call.card])[0], "source": call.source}
        for call in calls
    ]


def _described_move(play: HamilternionPlay, move: Move) -> dict[str, Any]:
    order = sorted(play.trick[-2:], key=lambda card: card != move.card)
    return {
        "action": move.action,
        "card": _numbers([move.card])[0] if move.card else None,
        "cards": list(map(written, order)),
        "calls": _outlook(play, move),
    }
